"""An MDP with named states and actions, as the forms on state diagrams read and sample it."""

from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import Convention, Difficulty, InputError, Limit, Option, Q, Rng, Symbol
from exactam.generators.mdp.bellman import Letter
from exactam.solvers.mdp import MDP, ONE, ZERO, Action


class Outcome(NamedTuple):
    p: Annotated[Q, Limit(0, 1)]
    to: Symbol
    reward: Q | None = None


Choices = dict[Symbol, tuple[Outcome, ...]]
Transitions = Annotated[dict[Symbol, Annotated[Choices, Limit(0, 8)]], Limit(1, 30)]
"""The actions of each state. A terminal state has none."""
StateRewards = dict[Symbol, Q] | None
Discount = Annotated[Q, Limit(0, 1)]

ACTION_NAMES = (("walk", "run"), ("slow", "fast"), ("hold", "push"), ("rest", "work"), ("sail", "row"))
_CHANCES = {Q(1, 2): (Q(1, 5), Q(2, 5)), Q(4, 5): (Q(1, 4), Q(1, 2))}
"""For each discount, probabilities whose product with it has one decimal place."""


class Rules(NamedTuple):
    gamma: Annotated[Discount | None, Option("The discount. Drawn unless set.")] = None
    reward_on: Annotated[
        Literal["state", "transition"],
        Convention(
            "R(s) or R(s, a, s'). An own instance shows which it has.", {"berkeley-cs188": "transition"}
        ),
    ] = "state"
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"


def check_process(transitions: Transitions, rewards: StateRewards = None) -> None:
    if not any(transitions.values()):
        raise InputError("no state has an action.", "transitions")
    for state, choices in transitions.items():
        for action, outcomes in choices.items():
            place = f"transitions.{state}.{action}"
            for outcome in outcomes:
                if outcome.to not in transitions:
                    raise InputError(
                        f'"{outcome.to}" is not a state. List a terminal state with no actions.', place
                    )
                if not outcome.p:
                    raise InputError("leave out an outcome whose probability is 0.", place)
                if rewards is not None and outcome.reward is not None:
                    raise InputError("give rewards either for states or for transitions, not both.", place)
            if (whole := sum(outcome.p for outcome in outcomes)) != 1:
                raise InputError(f"the probabilities must sum to 1, but they sum to {whole}.", place)
    if rewards is not None:
        check_states(rewards, list(transitions), "rewards")


def check_states(given: Collection[str], states: list[str], place: str) -> None:
    if set(given) != set(states):
        raise InputError(
            f"give one entry for each of these states, and no other: {', '.join(states)}.", place
        )


class Model:
    """The named MDP, with its numbered twin for the solvers. ``free`` states are those that have actions."""

    def __init__(self, transitions: Transitions, rewards: StateRewards, gamma: Q) -> None:
        self.transitions, self.rewards, self.gamma = transitions, rewards, gamma
        self.names = list(transitions)
        self.free = [state for state, name in enumerate(self.names) if transitions[name]]
        number = {name: state for state, name in enumerate(self.names)}
        actions = []
        for name, choices in transitions.items():
            own = rewards[name] if rewards else ZERO
            available = [
                Action(
                    action,
                    sum((p * reward for p, _, reward in outcomes if reward), own),
                    tuple((p, number[to]) for p, to, _ in outcomes),
                )
                for action, outcomes in choices.items()
            ]
            actions.append(available or [Action("", own)])
        self.mdp = MDP(actions, gamma)
        self.has_choice = any(len(available) > 1 for available in actions)


def setting(rng: Rng, gamma: Q | None) -> tuple[Q, tuple[str, str]]:
    return rng.choice(list(_CHANCES)) if gamma is None else gamma, rng.choice(ACTION_NAMES)


def chain(rng: Rng, names: str, actions: tuple[str, ...], gamma: Q, *, paid: bool = False) -> Transitions:
    """States in a row, each of which leads to itself and its neighbours. One named T is terminal."""
    chances = _CHANCES.get(gamma, (Q(1, 5), Q(1, 2)))

    def outcomes(near: str) -> list[tuple[Q, str]]:
        if rng.chance(1, 5):
            return [(ONE, rng.choice(near))]
        chance = rng.choice(chances)
        return sorted(zip((chance, 1 - chance), rng.sample(near, 2), strict=True), key=lambda pair: pair[1])

    transitions: Transitions = {}
    for place, name in enumerate(names):
        near = names[max(0, place - 1) : place + 2]
        drawn: list[list[tuple[Q, str]]] = []
        while name != "T" and (not drawn or drawn[0] == drawn[1] or not _reaches_all(drawn, near, name)):
            drawn = [outcomes(near), outcomes(near)]
        transitions[name] = {
            action: tuple(Outcome(p, to, reward(rng) if paid else None) for p, to in pairs)
            for action, pairs in zip(actions, drawn, strict=False)
        }
    return transitions


def _reaches_all(drawn: list[list[tuple[Q, str]]], near: str, name: str) -> bool:
    return {name, *(to for pairs in drawn for _, to in pairs)} == set(near)


def reward(rng: Rng) -> Q:
    return Q(rng.between(-4, 9))


def drawn_process(
    rng: Rng, rules: Rules, names: str, actions: tuple[str, str], gamma: Q
) -> tuple[Transitions, StateRewards]:
    paid = rules.reward_on == "transition"
    return chain(rng, names, actions, gamma, paid=paid), None if paid else {
        name: reward(rng) for name in names
    }
