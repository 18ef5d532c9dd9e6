"""Q-values from the values of states, and the action that they pick."""

from collections.abc import Iterator
from typing import NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    argmax,
    bullets,
    dec,
    entered,
    form,
    formula,
    listed,
)
from exactam.generators.mdp.bellman import q_mistakes, q_working
from exactam.generators.mdp.diagram import bracket, describe, label, mean_rewards, policy_boxes
from exactam.generators.mdp.process import (
    Discount,
    Model,
    Rules,
    StateRewards,
    Transitions,
    check_process,
    check_states,
    drawn_process,
    setting,
)
from exactam.solvers.mdp import ZERO, Values, best_actions, q_value

_STATES = {"easy": "AT", "medium": "ABT", "hard": "ABCT"}


class Estimated(NamedTuple):
    transitions: Transitions
    gamma: Discount
    values: dict[Symbol, Q]  # of the states that are not terminal
    rewards: StateRewards = None

    def check(self) -> None:
        check_process(self.transitions, self.rewards)
        check_states(self.values, [name for name, choices in self.transitions.items() if choices], "values")


def estimated(rng: Rng, rules: Rules) -> Iterator[Estimated]:
    (gamma, actions), names = setting(rng, rules.gamma), _STATES[rules.difficulty]
    while True:
        transitions, rewards = drawn_process(rng, rules, names, actions, gamma)
        yield Estimated(transitions, gamma, {name: Q(rng.between(1, 20)) for name in names[:-1]}, rewards)


@form("mdp/q-values", "Q-values", sample=estimated)
def q_values(process: Estimated, rules: Rules) -> Problem:
    """The Q-value of each action from given values of the states, and the greedy policy."""
    model = Model(process.transitions, process.rewards, process.gamma)
    values = [process.values.get(name, (process.rewards or {}).get(name, ZERO)) for name in model.names]
    pairs = {
        f"{model.names[at]}-{a.name}": (model.names[at], a)
        for at in model.free
        for a in model.mdp.actions[at]
    }
    labels = {box: label("Q", name, action.name) for box, (name, action) in pairs.items()}
    actions = [action for _, action in pairs.values()]
    best = {state: [action.name for action in best_actions(model.mdp, state, values)] for state in model.free}
    tied = any(len(names) > 1 for names in best.values())
    focus = max(reversed(pairs), key=lambda box: len(pairs[box][1].outcomes))
    parts = [
        Part(
            "q-values",
            "Find the Q-value of each action in each state.",
            lambda: Boxes(
                {
                    box: Number(q_value(a, values, model.gamma), f"${labels[box]}$", decimal=True)
                    for box, (_, a) in pairs.items()
                }
            ),
            q_mistakes(actions, values, model.gamma, list),
            weight=2,
            choice_prompt=f"What is ${labels[focus]}$?",
            choice_box=focus,
        ),
        Part(
            "greedy",
            "Which action has the highest Q-value in each state?"
            + " If actions tie, any of them will do." * tied,
            lambda: policy_boxes(model, best),
            follows=lambda: {
                name: argmax(
                    {action: entered(f"q-values.{name}-{action}") for action in process.transitions[name]}
                )
                for name in process.values
            },
            choices=min(4, 2 ** len(model.free)),
        ),
    ]
    return Problem(
        statement=_statement(process, model, rules.symbol),
        parts=parts if model.has_choice else parts[:1],
        solution=_explain(model, values, list(labels.values()), best),
        workload=len(pairs),
        worthwhile=not tied,
    )


def _statement(process: Estimated, model: Model, letter: str) -> Content:
    yield from describe(model)
    estimates = listed(f"${label(letter, name)} = {dec(value)}$" for name, value in process.values.items())
    yield (
        f"The current estimate{'s are' if len(process.values) > 1 else ' is'} {estimates}. The Q-value of "
        "an action is"
    )
    yield formula("Q(s, a) = " + bracket(model, letter + "(s')"))


def _explain(model: Model, values: Values, labels: list[str], best: dict[int, list[str]]) -> Content:
    yield from mean_rewards(model)
    yield "To the immediate reward, add the discounted expected value of the next state."
    actions = [action for state in model.free for action in model.mdp.actions[state]]
    yield bullets(
        f"${name} = {q_working(a, values, model.gamma)}$" for name, a in zip(labels, actions, strict=True)
    )
    picks = listed(f"**{listed(tied, 'or')}** in {model.names[state]}" for state, tied in best.items())
    yield f"The highest Q-values are those of {picks}."
