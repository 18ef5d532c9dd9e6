"""Which Bellman equations are linear: those in which no choice between actions is left."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    Symbol,
    bullets,
    form,
    formula,
    listed,
)
from exactam.generators.mdp.bellman import Letter
from exactam.generators.mdp.diagram import describe, label
from exactam.generators.mdp.process import Discount, Model, Transitions, chain, check_process, setting

_STATES = "ABCD"
_OPTIMAL = {"easy": 3, "medium": 4, "hard": 6}


class Rules(NamedTuple):
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"


class Unknown(NamedTuple):
    """A state's value or, with an action, a Q-value."""

    of: Literal["optimal", "policy"]
    state: Symbol
    action: Symbol | None = None

    def id(self) -> str:
        return "-".join(filter(None, self))


class Equations(NamedTuple):
    transitions: Transitions
    equations: Annotated[tuple[Unknown, ...], Limit(2, 12)]
    gamma: Discount = Q(1, 2)

    def check(self) -> None:
        check_process(self.transitions)
        if not self.gamma:
            raise InputError("with a discount of 0 no equation has an unknown on its right side.", "gamma")
        for index, (_, state, action) in enumerate(self.equations):
            choices = self.transitions.get(state)
            if (
                not choices
                or action not in (None, *choices)
                or self.equations.index(self.equations[index]) < index
            ):
                cause = (
                    "each equation must be new, and name a state that has actions and, if any, one of them."
                )
                raise InputError(cause, f"equations[{index}]")

    def choosing(self, unknown: Unknown) -> list[str]:
        """The states whose choice of action leaves a real maximum in the optimality equation."""
        choices = self.transitions[unknown.state]
        if unknown.action:
            reached = dict.fromkeys(outcome.to for outcome in choices[unknown.action])
            return [state for state in reached if len(self.transitions[state]) > 1]
        effects = {
            tuple(sum(o.p for o in outcomes if o.to == state) for state in self.transitions)
            for outcomes in choices.values()
        }
        return [unknown.state] * (len(effects) > 1)


def equation_lists(rng: Rng, rules: Rules) -> Iterator[Equations]:
    """Twins list the same equations, over diagrams in which other states have a choice."""
    gamma, actions = setting(rng, None)
    places = [(state, action) for state in _STATES for action in (None, actions[0])]
    optimal = [Unknown("optimal", *place) for place in rng.sample(places, _OPTIMAL[rules.difficulty])]
    fixed = [Unknown("policy", rng.choice(_STATES), action) for action in (None, actions[0])]
    equations = tuple(rng.shuffled(optimal + fixed))
    while True:
        transitions = chain(rng, _STATES, actions, gamma)
        for state in rng.sample(_STATES, rng.between(2, 3)):
            del transitions[state][actions[1]]
        yield Equations(transitions, equations, gamma)


@form("mdp/linear-equations", "Which equations are linear", sample=equation_lists)
def linear_equations(given: Equations, rules: Rules) -> Problem:
    """Which Bellman equations of a drawn MDP, for a fixed policy or the optimal one, are linear."""

    def those(linear: Callable[[Unknown], bool]) -> list[str]:
        return [unknown.id() for unknown in given.equations if linear(unknown)]

    names = {unknown.id(): _name(unknown, rules.symbol) for unknown in given.equations}
    key, fixed = those(lambda u: u.of == "policy" or not given.choosing(u)), those(lambda u: u.of == "policy")
    mistakes = [
        Mistake("optimal-never-linear", "A maximum over a single action is just that action's term.", fixed),
        Mistake(
            "policy-has-a-maximum",
            "A fixed policy leaves no choice to maximize over.",
            those(lambda u: not given.choosing(u)),
        ),
        Mistake(
            "wrong-state",
            "In the equation of a Q-value, the maximum is over the actions of the next state.",
            those(lambda u: u.of == "policy" or not given.choosing(u._replace(action=None))),
        ),
        Mistake(
            "q-always-linear",
            "A Q-value fixes the first action, but the next one is still chosen.",
            those(lambda u: u.id() in key or bool(u.action)),
        ),
    ]
    part = Part(
        "linear",
        "Each quantity below has a Bellman equation for this process. Which of those equations are linear "
        "in the unknowns?",
        Subset(key, names),
        mistakes,
        weight=2,
        choice_prompt=f"Consider the Bellman equations of {listed(names.values())} for this process. "
        "Exactly which of them are linear in the unknowns?",
    )
    return Problem(
        statement=_statement(given, rules.symbol),
        parts=[part],
        solution=_explain(given, names),
        workload=len(names),
        worthwhile=len(fixed) < len(key) < len(names),
    )


def _name(unknown: Unknown, letter: str) -> str:
    symbol = ("Q" if unknown.action else letter) + ("^*" if unknown.of == "optimal" else r"^\pi")
    return f"${label(symbol, *filter(None, unknown[1:]))}$"


def _statement(given: Equations, letter: str) -> Content:
    yield from describe(Model(given.transitions, None, given.gamma), rewarded=False)
    yield (
        rf"The rewards $R(s)$ and a fixed policy $\pi$ are known. Every ${letter}$ and $Q$ is an unknown. "
        "Each maximum runs over the actions that its state has."
    )
    mean = r"\sum_{{s'}} P(s' \mid s, {}) \,".format
    yield formula(rf"{letter}^*(s) = R(s) + \gamma \max_a {mean('a')} {letter}^*(s')")
    yield formula(rf"Q^*(s, a) = R(s) + \gamma {mean('a')} \max_{{a'}} Q^*(s', a')")
    yield (
        rf"${letter}^\pi$ and $Q^\pi$ are the values of following $\pi$, and have Bellman equations of "
        r"their own."
    )


def _explain(given: Equations, names: dict[str, str]) -> Content:
    def reason(unknown: Unknown) -> str:
        if unknown.of == "policy":
            return r"linear. $\pi$ picks the action, so there is no maximum."
        choosing = given.choosing(unknown)
        if unknown.action and choosing:
            return f"not linear. The action may lead to {listed(choosing, 'or')}, where there is a choice."
        if unknown.action:
            return "linear. No state that the action may lead to has a choice."
        if choosing:
            return f"not linear. It takes the maximum over the different actions of {unknown.state}."
        if len(given.transitions[unknown.state]) == 1:
            return f"linear. {unknown.state} has only one action, so the maximum has only one term."
        return f"linear. The actions of {unknown.state} all have the same effect."

    yield (
        "Sums of unknowns with known weights are linear, however random the outcomes are. Only a maximum "
        "of two or more such terms is not."
    )
    yield bullets(f"{names[unknown.id()]}: {reason(unknown)}" for unknown in given.equations)
