"""Bellman backups as students meet them, on a grid or a diagram: notation, working and wrong methods."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from exactam.authoring import Convention, Mistake, Q, Term, dec, factor, frac, greatest, total
from exactam.rational import decimal_places, to_decimal
from exactam.solvers.mdp import MDP, ONE, Action, Values, value_iteration

Letter = Annotated[
    Literal["U", "V"], Convention("The letter for a state's value.", {"uw-cs540": "V", "berkeley-cs188": "V"})
]

NO_DISCOUNT = r"This leaves out the discount. What comes after the step is multiplied by $\gamma$."
REWARD_DISCOUNTED = (
    r"This multiplies the immediate reward by $\gamma$ too. Only what comes later is discounted."
)
NO_REWARD = "This leaves out the immediate reward."


def short(value: Q) -> str:
    """Maths for a number in a working: exact if that is short, and otherwise four places and dots."""
    if value.denominator == 1:
        return str(value)
    if 10_000 % value.denominator == 0:
        return to_decimal(value, 4).rstrip("0")
    if value.denominator < 100 and decimal_places(value, 6) is None:
        return frac(value)
    return to_decimal(value, 12)[:-8] + r"\ldots"


def weighted(action: Action, values: Values) -> str:
    """The expected value after the action, written out."""
    return " + ".join(
        short(values[state]) if chance == 1 else rf"{dec(chance)} \cdot {factor(short(values[state]))}"
        for chance, state in action.outcomes
    )


def q_term(action: Action, gamma: Q, values: Callable[[int], Term | Q]) -> Term:
    """The action's Q-value as a follow-through rule."""
    return total([action.reward, *(values(state) * (gamma * chance) for chance, state in action.outcomes)])


def backup_term(mdp: MDP, state: int, values: Callable[[int], Term | Q]) -> Term:
    return greatest(q_term(action, mdp.gamma, values) for action in mdp.actions[state])


def reward_discounted(mdp: MDP) -> MDP:
    """Terminal states keep their rewards."""
    actions = [
        [action._replace(reward=mdp.gamma * action.reward) if action.outcomes else action for action in each]
        for each in mdp.actions
    ]
    return mdp._replace(actions=actions)


def iteration_mistakes(
    mdp: MDP, tables: Sequence[Values], answer: Callable[[Sequence[Values]], object]
) -> Iterator[Mistake]:
    """Wrong ways to get ``tables``, which run from round 0 to one round past the last that is asked."""
    rounds = len(tables) - 2
    yield Mistake(
        "round-short",
        "This is one round behind. The table of zeros is round 0.",
        answer([tables[0], *tables]),
    )
    yield Mistake(
        "round-ahead",
        "This is one round ahead. Round 1 is computed from the table of zeros.",
        answer(tables[1:]),
    )
    yield Mistake("no-discount", NO_DISCOUNT, answer(value_iteration(mdp._replace(gamma=ONE), rounds)))
    yield Mistake(
        "in-place",
        "This uses values from the round that is being computed. Each round reads only the round before.",
        answer(value_iteration(mdp, rounds, in_place=True)),
    )
    yield Mistake(
        "reward-discounted", REWARD_DISCOUNTED, answer(value_iteration(reward_discounted(mdp), rounds))
    )
