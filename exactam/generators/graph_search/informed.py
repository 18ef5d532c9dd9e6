"""Searching a drawn graph with a heuristic, and telling from its trace which search was run."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    form,
    listed,
    table,
)
from exactam.generators.graph_search import wording
from exactam.generators.graph_search.graphs import (
    Edges,
    Estimates,
    Positions,
    check_graph,
    check_heuristic,
    graph_of,
)
from exactam.generators.graph_search.runs import (
    TITLES,
    GoalRule,
    Method,
    RepeatRule,
    Task,
    TieRule,
    asked,
    path_asked,
)
from exactam.generators.graph_search.sampling import Directed, Quality, States, heuristic, mesh, named, priced
from exactam.solvers.graph_search import costs_to_goal, inconsistencies, overestimates

SUSPECTS: list[Method] = ["bfs", "dfs", "ucs", "greedy", "astar"]


class Rules(NamedTuple):
    algorithm: Annotated[
        Literal["greedy", "astar"] | None, Option("Ask about one algorithm instead of both.")
    ] = None
    heuristic: Annotated[Quality, Option('Of what kind h is; "admissible" is not consistent.')] = "consistent"
    states: States = 9
    directed: Directed = False
    ties: TieRule = "state"
    repeats: RepeatRule = "closed"
    goal_test: GoalRule = "expansion"

    @property
    def methods(self) -> list[Method]:
        return [self.algorithm] if self.algorithm else ["greedy", "astar"]


class TraceRules(NamedTuple):
    states: States = 8
    directed: Directed = False
    ties: TieRule = "state"
    repeats: RepeatRule = "closed"

    @property
    def goal_test(self) -> GoalRule:
        return "expansion"  # a trace that lacked the goal would name its algorithm


class Guided(NamedTuple):
    edges: Edges
    h: Estimates
    start: Symbol = "S"
    goal: Symbol = "G"
    directed: bool = False
    positions: Positions = None

    def check(self) -> None:
        _check(self)


class Traced(NamedTuple):
    edges: Edges
    h: Estimates
    trace: Annotated[tuple[Symbol, ...], Limit(2, 200)]
    start: Symbol = "S"
    goal: Symbol = "G"
    directed: bool = False
    positions: Positions = None

    def check(self) -> None:
        _check(self)


def _check(given: Guided | Traced) -> None:
    check_graph(given, given.start)
    check_heuristic(given.h, graph_of(given), given.goal, "h")


def _task(given: Guided | Traced, rules: Rules | TraceRules) -> Task:
    return Task(graph_of(given), given.start, given.goal, given.h, rules)


def guided(rng: Rng, rules: Rules) -> Iterator[Guided]:
    """Twins share the edges and names, so every order offered is one that this graph allows."""
    shape, names = mesh(rng, rules.states), named(rng, rules.states)
    pairs, positions = shape.thinned(rng, rules.states // 6), shape.positions(names)
    while True:
        edges = priced(rng, pairs, names)
        h = heuristic(rng, edges, rules.directed, rules.heuristic)
        yield Guided(edges, h, directed=rules.directed, positions=positions)


def facts(given: Guided, rules: Rules) -> dict[str, Any]:
    task = _task(given, rules)
    return {
        "optimal_cost": Q(1) * costs_to_goal(task.graph, task.goal)[task.start],
        "admissible": not overestimates(task.graph, task.goal, task.h),
        "consistent": not inconsistencies(task.graph, task.h),
        "runs": {method: task.outcome(task.run(method)) for method in rules.methods},
    }


@form("graph-search/informed", "Informed search", sample=guided, facts=facts)
def informed(given: Guided, rules: Rules) -> Problem:
    """Expansion order, path and cost for greedy best-first search and A*."""
    task = _task(given, rules)
    runs = {method: task.run(method) for method in rules.methods}
    parts, last = [asked(task, method, run) for method, run in runs.items()], rules.methods[-1]
    return Problem(
        statement=wording.statement(given, task, rules.methods),
        parts=[*parts, path_asked(task, last, runs[last])],
        solution=wording.solution(given, task, rules.methods),
        workload=sum(run.work for run in runs.values()),
        worthwhile=len({tuple(run.order) for run in runs.values()}) == len(runs),
    )


def traces(rng: Rng, rules: TraceRules) -> Iterator[Traced]:
    method = rng.choice(SUSPECTS)
    while True:
        given = next(guided(rng, Rules(states=rules.states, directed=rules.directed)))
        trace = tuple(_task(given, rules).run(method).order)
        yield Traced(given.edges, given.h, trace, directed=given.directed, positions=given.positions)


@form("graph-search/which-algorithm", "Which search made this trace?", sample=traces)
def which_algorithm(given: Traced, rules: TraceRules) -> Problem:
    """Inverse: name the algorithm from the order in which it expanded the states."""
    task = _task(given, rules)
    orders = {method: task.run(method).order for method in SUSPECTS}
    fits = [method for method in SUSPECTS if tuple(orders[method]) == given.trace]
    if not fits:
        made = "; ".join(f"{method}: {', '.join(order)}" for method, order in orders.items())
        raise InputError(f"no algorithm expands the states in this order. They give {made}.", "trace")
    shared = {method: _agreed(order, given.trace) for method, order in orders.items() if method not in fits}
    part = Part(
        "algorithm",
        f"One of these five searches expanded the states in the order {', '.join(given.trace)}. Which one?",
        OneOf(fits[0], {method: TITLES[method] for method in SUSPECTS}, also=fits[1:]),
        (
            Mistake(
                f"taken-for-{method}",
                f"This search would not expand {given.trace[count]} at step {count + 1}.",
                method,
            )
            for method, count in shared.items()
            if count < len(given.trace)
        ),
        weight=2,
    )

    def solution() -> Content:
        yield "Run each search until it departs from the given order."
        rows = [["Search", "Its order", "First difference"]]
        for method, order in orders.items():
            step = f"step {shared[method] + 1}" if method in shared else "**none**"
            rows.append([TITLES[method], ", ".join(order), step])
        yield table(rows, header_columns=1)
        yield f"So it was {listed((TITLES[method] for method in fits), 'or')}."
        yield from wording.explain(task, fits[0])

    return Problem(
        statement=wording.statement(given, task, SUSPECTS),
        parts=[part],
        solution=solution(),
        workload=len(given.trace) + sum(count + 1 for count in shared.values()),
        worthwhile=len(fits) == 1,
    )


def _agreed(order: Sequence[str], trace: Sequence[str]) -> int:
    """The length of the opening that the two share."""
    return next(
        (at for at, (a, b) in enumerate(zip(order, trace, strict=False)) if a != b),
        min(len(order), len(trace)),
    )
