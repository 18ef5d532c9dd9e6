"""Value iteration on a state diagram."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    bullets,
    dec,
    entered,
    form,
    formula,
    listed,
    table,
)
from exactam.generators.mdp.bellman import backup_term, iteration_mistakes, short, value_answer
from exactam.generators.mdp.diagram import bracket, describe, each_action, label, mean_rewards
from exactam.generators.mdp.process import (
    Discount,
    Model,
    Rules,
    StateRewards,
    Transitions,
    chain,
    check_process,
    drawn_process,
    setting,
)
from exactam.solvers.mdp import Action, Values, best_actions, value_iteration

_SIZES = {"easy": ("ABT", 2), "medium": ("ABT", 3), "hard": ("ABCT", 3)}


class Process(NamedTuple):
    transitions: Transitions
    gamma: Discount
    rewards: StateRewards = None
    rounds: Annotated[int, Limit(1, 10)] = 3

    def check(self) -> None:
        check_process(self.transitions, self.rewards)


def processes(rng: Rng, rules: Rules) -> Iterator[Process]:
    """Twins share the states' rewards, whose signs and sizes would otherwise rule out choices at a glance."""
    (gamma, actions), (names, rounds) = setting(rng, rules.gamma), _SIZES[rules.difficulty]
    _, rewards = drawn_process(rng, rules, names, actions, gamma)
    while True:
        yield Process(chain(rng, names, actions, gamma, paid=rewards is None), gamma, rewards, rounds)


def facts(process: Process, rules: Rules) -> dict[str, Any]:
    # Only `solve` needs this solver, and PrairieLearn imports everything afresh.
    from exactam.solvers.optimal_values import NoOptimum, optimal_values

    model = Model(process.transitions, process.rewards, process.gamma)
    names, optimum = model.names, optimal_values(model.mdp)
    tables = value_iteration(model.mdp, process.rounds)
    found: dict[str, Any] = {"iterates": [dict(zip(names, values, strict=True)) for values in tables]}
    if isinstance(optimum, NoOptimum):
        return found | {"optimal_values": None, "no_optimal_values": optimum.why(names.__getitem__)}
    return found | {
        "optimal_values": {
            name: "-inf" if v is None else v for name, v in zip(names, optimum.values, strict=True)
        },
        "optimal_actions": {
            names[state]: [action.name for action in optimum.best[state]] for state in model.free
        },
    }


@form(
    "mdp/value-iteration", "Value iteration on a state diagram", sample=processes, facts=facts, primary=True
)
def iteration(process: Process, rules: Rules) -> Problem:
    """The value of each state after each round of value iteration."""
    model, last = Model(process.transitions, process.rewards, process.gamma), process.rounds
    tables = value_iteration(model.mdp, last + 1)
    boxes = {(k, state): f"{model.names[state]}-{k}" for k in range(1, last + 1) for state in model.free}

    def name(round: int, state: int) -> str:
        return label(f"{rules.symbol}_{{{round}}}", model.names[state])

    def before(round: int) -> Callable[[int], Term | Q]:
        return lambda at: entered(f"values.{boxes[round, at]}") if (round, at) in boxes else tables[round][at]

    def blank(round: int, state: int) -> str:
        return (
            f"[[values.{boxes[round, state]}]]"
            if (round, state) in boxes
            else f"${dec(tables[round][state])}$"
        )

    focus = model.free[len(model.free) // 2]
    part = Part(
        "values",
        "Fill in the table.",
        lambda: Boxes(
            {box: value_answer(tables[k][at], f"${name(k, at)}$") for (k, at), box in boxes.items()}
        ),
        _mistakes(model, tables, lambda wrong: [wrong[k][state] for k, state in boxes]),
        weight=3,
        blocks=_rounds(model, rules.symbol, last, blank),
        follows=lambda: {box: backup_term(model.mdp, at, before(k - 1)) for (k, at), box in boxes.items()},
        choice_prompt=f"What is ${name(last, focus)}$?",
        choice_box=boxes[last, focus],
    )
    return Problem(
        statement=_statement(model, rules.symbol),
        parts=[part],
        solution=_explain(model, tables[:-1], name),
        workload=len(boxes),
        worthwhile=all(len(best_actions(model.mdp, state, tables[last - 1])) == 1 for state in model.free),
    )


def _mistakes(
    model: Model, tables: Sequence[Values], answer: Callable[[Sequence[Values]], object]
) -> Iterator[Mistake]:
    mdp, rounds = model.mdp, len(tables) - 2
    yield from iteration_mistakes(mdp, tables, answer)

    def mixed(actions: Sequence[Action]) -> list[Action]:
        outcomes = tuple((p / len(actions), to) for action in actions for p, to in action.outcomes)
        return [Action("", sum((action.reward for action in actions), Q(0)) / len(actions), outcomes)]

    def sure(actions: Sequence[Action]) -> list[Action]:
        return [a._replace(outcomes=tuple((Q(1), to) for _, to in sorted(a.outcomes)[-1:])) for a in actions]

    one_action = "Work out every action in every round, and take the best."
    for name, feedback, actions in (
        ("average-of-actions", "This averages over the actions. Take the best one.", map(mixed, mdp.actions)),
        ("first-action", one_action, (each[:1] for each in mdp.actions)),
        ("last-action", one_action, (each[-1:] for each in mdp.actions)),
        (
            "likeliest-outcome",
            "This follows only the likeliest outcome. Weigh them all.",
            map(sure, mdp.actions),
        ),
    ):
        yield Mistake(name, feedback, answer(value_iteration(mdp._replace(actions=list(actions)), rounds)))


def _rounds(model: Model, letter: str, last: int, cell: Callable[[int, int], str]) -> Content:
    rows = [
        [f"${letter}_{{{k}}}$", *(cell(k, state) for state in range(len(model.names)))]
        for k in range(last + 1)
    ]
    yield table([["Values", *model.names], *rows], header_columns=1)


def _statement(model: Model, letter: str) -> Content:
    yield from describe(model)
    ending = " A terminal state also starts from 0, and has its reward from round 1 on."
    yield (
        f"Value iteration starts from ${letter}_0(s) = 0$."
        + ending * bool(model.rewards and len(model.free) < len(model.names))
        + " Each round computes new values from those of the round before:"
    )
    later = letter + "_k(s')"
    yield formula(rf"{letter}_{{k+1}}(s) = \max_a \left( {bracket(model, later)} \right)")


def _explain(model: Model, tables: Sequence[Values], name: Callable[[int, int], str]) -> Content:
    yield from mean_rewards(model)
    first = listed(f"${name(1, state)} = {short(value)}$" for state, value in enumerate(tables[1]))
    yield f"**Round 1.** Every value in round 0 is 0, so only the immediate reward counts: {first}."
    for round in range(2, len(tables)):
        yield f"**Round {round}.** Work out each action from round {round - 1}, and keep the best."
        yield bullets(
            f"{each_action(model, state, tables[round - 1])} "
            f"So ${name(round, state)} = {short(tables[round][state])}$."
            for state in model.free
        )
