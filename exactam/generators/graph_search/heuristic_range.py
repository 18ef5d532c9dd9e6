"""The values of one missing estimate that keep a heuristic admissible, or consistent."""

from collections.abc import Iterator
from typing import NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Mistake,
    Part,
    Problem,
    Rng,
    Symbol,
    Whole,
    bullets,
    dec,
    form,
)
from exactam.generators.graph_search.graphs import (
    Edges,
    Estimates,
    Positions,
    check_ends,
    check_graph,
    check_heuristic,
    edge_rule,
    graph_of,
    show,
)
from exactam.generators.graph_search.heuristics import cost_mistakes
from exactam.generators.graph_search.sampling import Directed, States, heuristic, mesh, named, priced
from exactam.solvers.graph_search import (
    Bounds,
    Cost,
    Graph,
    consistency_bounds,
    costs_to_goal,
    inconsistencies,
    search,
)

_LEAST_COST = 7  # a smaller choice would so seldom be right that it could be ruled out unread


class Rules(NamedTuple):
    states: States = 8
    directed: Directed = False
    difficulty: Difficulty = "medium"


class Gap(NamedTuple):
    edges: Edges
    h: Estimates  # for every state but ``state``
    state: Symbol
    goal: Symbol = "G"
    directed: bool = False
    positions: Positions = None

    def check(self) -> None:
        check_graph(self)
        graph = graph_of(self)
        if self.state not in graph or self.state == self.goal:
            raise InputError("this must be a state of the graph other than the goal.", "state")
        check_ends(graph, self.state, self.goal)
        check_heuristic(self.h, [state for state in graph if state != self.state], self.goal, "h")
        lowest = consistency_bounds(graph, self.h, self.state).low
        for tail, head in inconsistencies(graph, self.h | {self.state: lowest}):
            raise InputError(
                f"no value at {self.state} makes this consistent: see the edge from {tail} to {head}.", "h"
            )


def gaps(rng: Rng, rules: Rules) -> Iterator[Gap]:
    shape, names = mesh(rng, rules.states), named(rng, rules.states)
    pairs, positions = shape.thinned(rng, rules.states // 4), shape.positions(names)
    degree = {"easy": 2, "medium": 3, "hard": 4}[rules.difficulty]
    inner = [at for at in range(1, rules.states - 1) if (at, rules.states - 1) not in pairs]
    suitable = [names[at] for at in inner if sum(at in pair for pair in pairs) == degree]
    if not suitable:
        return
    state = rng.choice(suitable)
    while True:
        edges = priced(rng, pairs, names)
        h = heuristic(rng, edges, rules.directed)
        del h[state]
        yield Gap(edges, h, state, directed=rules.directed, positions=positions)


@form("graph-search/heuristic-range", "The missing heuristic value", sample=gaps)
def heuristic_range(given: Gap, _: Rules) -> Problem:
    """Inverse: the range of one state's h that keeps the heuristic admissible, and consistent."""
    graph, state = graph_of(given), given.state
    bounds = consistency_bounds(graph, given.h, state)
    true = costs_to_goal(graph, given.goal)[state]
    ends = {"low": Whole(bounds.low, "smallest"), "high": Whole(bounds.high, "largest")}
    parts = [
        Part(
            "consistent",
            f"What are the smallest and largest values of $h$ at {state} for which the heuristic is "
            "consistent?",
            Boxes(ends, lambda low, high: f"{low} and {high}"),
            _range_mistakes(bounds, true),
            weight=2,
            main=True,
        ),
        Part(
            "admissible",
            f"What is the largest value of $h$ at {state} for which the heuristic is admissible?",
            Whole(true, within=(min(_LEAST_COST, true), None)),
            _limit_mistakes(given, graph, bounds),
        ),
    ]

    def statement() -> Content:
        yield (
            f"The goal in this graph is {given.goal}. {edge_rule(given)} The heuristic $h$ is given for "
            f"every state but {state}. The missing value may be any number that is not negative."
        )
        yield from show(given, given.h)

    return Problem(
        statement=statement(),
        parts=parts,
        solution=_explain(given, graph, bounds, true),
        workload=len({*bounds.at_least, *bounds.at_most}),
        worthwhile=0 < bounds.low < bounds.high < true and true >= _LEAST_COST,
    )


def _range_mistakes(bounds: Bounds, true: Cost) -> Iterator[Mistake]:
    feedback = "A step into the state sets a bound too: $h$ must not fall too fast along it."
    yield Mistake("no-lower-bound", feedback, (0, bounds.high))
    feedback = (
        "The upper end here is that of admissibility. Consistency compares $h$ with each neighbour's $h$."
    )
    yield Mistake("admissible-upper-bound", feedback, (bounds.low, true))
    feedback = "Every edge's bound must hold, so the tightest one decides."
    yield Mistake("loosest-upper-bound", feedback, (bounds.low, max(bounds.at_most.values())))
    yield Mistake(
        "loosest-lower-bound", feedback, (max(0, min(bounds.at_least.values(), default=0)), bounds.high)
    )


def _limit_mistakes(given: Gap, graph: Graph, bounds: Bounds) -> Iterator[Mistake]:
    feedback = (
        "This uses the neighbours' estimates. Admissibility compares $h$ with the true cost to the goal."
    )
    yield Mistake("consistent-upper-bound", feedback, bounds.high)
    yield from cost_mistakes(graph, given.goal, lambda cost: cost(given.state))


def _explain(given: Gap, graph: Graph, bounds: Bounds, true: Cost) -> Content:
    state, h = given.state, given.h
    cheapest = search(graph, state, given.goal, "ucs", {}).path or ()
    yield f"**Consistent.** No step may lower $h$ by more than it costs. Write $x$ for the value at {state}."
    into = [
        rf"From {tail} to {state}: ${dec(h[tail])} - x \le {dec(graph[tail][state])}$, so "
        rf"$x \ge {dec(bound)}$."
        for tail, bound in bounds.at_least.items()
    ]
    out = [
        rf"From {state} to {head}: $x - {dec(h[head])} \le {dec(graph[state][head])}$, so "
        rf"$x \le {dec(bound)}$."
        for head, bound in bounds.at_most.items()
    ]
    yield bullets(into + out)
    yield (
        r"The other edges already pass. With $x \ge 0$, the tightest bounds give "
        rf"${dec(bounds.low)} \le x \le {dec(bounds.high)}$."
    )
    yield (
        f"**Admissible.** $x$ may not exceed the cost of the cheapest path to the goal. That path is "
        f"{', '.join(cheapest)}, so the largest value is ${dec(true)}$."
    )
    for figure in show(given, h, path=cheapest):
        yield "That path is bold."
        yield figure
