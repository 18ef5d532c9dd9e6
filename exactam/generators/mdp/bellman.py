"""Bellman backups as students meet them, on a grid or a diagram: notation, working and wrong methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from exactam.authoring import (
    Convention,
    Mistake,
    Number,
    Q,
    Rounded,
    Term,
    dec,
    entered,
    factor,
    frac,
    greatest,
    total,
)
from exactam.rational import decimal_places, to_decimal
from exactam.solvers.mdp import (
    MDP,
    ONE,
    ZERO,
    Action,
    Policy,
    Values,
    evaluate,
    expected_value,
    never_ending,
    q_value,
    value_iteration,
)

Letter = Annotated[
    Literal["U", "V"], Convention("The letter for a state's value.", {"uw-cs540": "V", "berkeley-cs188": "V"})
]

NO_DISCOUNT = r"This leaves out the discount. What comes after the step is multiplied by $\gamma$."
REWARD_DISCOUNTED = (
    r"This multiplies the immediate reward by $\gamma$ too. Only what comes later is discounted."
)
NO_REWARD = "This leaves out the immediate reward."


@lru_cache(maxsize=256)
def short(value: Q) -> str:
    """Maths for a number in a working: exact if that is short, and otherwise four places and dots."""
    if value.denominator == 1:
        return str(value)
    if 10_000 % value.denominator == 0:
        return to_decimal(value, 4).rstrip("0")
    if value.denominator < 100 and decimal_places(value, 6) is None:
        return frac(value)
    return to_decimal(value, 12)[:-8] + r"\ldots"


def value_answer(value: Q, label: str = "") -> Number:
    """A decimal or a fraction where that is short, and otherwise a rounded number."""
    if value.denominator < 1000 or decimal_places(value, 6) is not None:
        return Number(value, label, decimal=True)
    return Rounded(value, label)


def signed(reward: Q) -> str:
    return f"+{dec(reward)}" if reward > 0 else dec(reward)


def weighted(action: Action, values: Values) -> str:
    """The expected value after the action, written out."""
    return " + ".join(
        short(values[state]) if chance == 1 else rf"{short(chance)} \cdot {factor(short(values[state]))}"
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


def q_working(action: Action, values: Values, gamma: Q) -> str:
    """Maths for a Q-value, from the numbers to the result."""
    mean = weighted(action, values)
    held = f"({mean})" if len(action.outcomes) > 1 else factor(mean)
    return rf"{dec(action.reward)} + {dec(gamma)} \cdot {held} = {short(q_value(action, values, gamma))}"


def q_mistakes(
    actions: Sequence[Action], values: Values, gamma: Q, answer: Callable[[list[Q]], object]
) -> Iterator[Mistake]:
    pairs = [(action.reward, expected_value(action, values)) for action in actions]
    yield Mistake("no-discount", NO_DISCOUNT, answer([now + later for now, later in pairs]))
    yield Mistake(
        "reward-discounted", REWARD_DISCOUNTED, answer([gamma * (now + later) for now, later in pairs])
    )
    yield Mistake("no-reward", NO_REWARD, answer([gamma * later for _, later in pairs]))
    likeliest = [
        action.reward + gamma * values[max(action.outcomes)[1]] * max(action.outcomes)[0]
        for action in actions
    ]
    yield Mistake(
        "outcome-dropped",
        "This counts only one outcome of the action. Add up all of them.",
        answer(likeliest),
    )


def equation(action: Action, gamma: Q, unknown: Mapping[int, str], values: Values) -> str:
    """The right side of a policy's equation, with symbols for the ``unknown`` values."""
    terms = [
        rf"{dec(gamma * chance)} \cdot {unknown.get(state) or factor(short(values[state]))}"
        for chance, state in action.outcomes
    ]
    return " + ".join([dec(action.reward), *terms])


def _leaving(state: int, action: Action) -> Action:
    return action._replace(outcomes=tuple(pair for pair in action.outcomes if pair[1] != state))


def solved_for(policy: Policy, gamma: Q, boxes: Mapping[int, str], known: Mapping[int, Q]) -> dict[str, Term]:
    """Follow-through for a policy's values: each box's equation, solved for that box."""
    rules = {}
    for state, box in boxes.items():
        onward = _leaving(state, policy[state])
        kept = 1 - sum((chance for chance, _ in onward.outcomes), ZERO)
        rule = q_term(onward, gamma, lambda after: known[after] if after in known else entered(boxes[after]))
        rules[box.partition(".")[2]] = rule / (1 - gamma * kept)
    return rules


def evaluation_mistakes(policy: Policy, gamma: Q, asked: Sequence[int]) -> Iterator[Mistake]:
    def changed(change: Callable[[int, Action], Action], gamma: Q = gamma) -> list[Q]:
        wrong = [change(state, action) if action.outcomes else action for state, action in enumerate(policy)]
        values = evaluate(wrong, gamma)
        return [values[state] for state in asked]

    yield Mistake(
        "reward-discounted", REWARD_DISCOUNTED, changed(lambda _, a: a._replace(reward=gamma * a.reward))
    )
    feedback = (
        "This leaves out the chance of staying, which puts a state's own value on both sides of its equation."
    )
    yield Mistake("stay-dropped", feedback, changed(_leaving))
    yield Mistake("no-reward", NO_REWARD, changed(lambda _, action: action._replace(reward=ZERO)))
    if not never_ending(policy):
        yield Mistake("no-discount", NO_DISCOUNT, changed(lambda _, action: action, ONE))
