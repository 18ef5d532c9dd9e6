"""Whether a heuristic is admissible and consistent."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Whole,
    bullets,
    dec,
    form,
    listed,
    table,
)
from exactam.generators.graph_search.graphs import (
    Edges,
    Estimates,
    Positions,
    check_graph,
    check_heuristic,
    edge_rule,
    graph_of,
    show,
)
from exactam.generators.graph_search.sampling import Directed, Quality, States, heuristic, mesh, named, priced
from exactam.solvers.graph_search import (
    Cost,
    Graph,
    Heuristic,
    costs_to_goal,
    inconsistencies,
    make_graph,
    overestimates,
    path_cost,
    search,
)

VERDICTS: dict[Quality, str] = {
    "consistent": "both",
    "admissible": "admissible only",
    "inadmissible": "neither",
}


class Rules(NamedTuple):
    states: States = 6
    directed: Directed = False
    difficulty: Difficulty = "medium"


class Rivals(NamedTuple):
    edges: Edges
    heuristics: Annotated[tuple[Estimates, ...], Limit(1, 4)]
    goal: Symbol = "G"
    directed: bool = False
    positions: Positions = None

    def check(self) -> None:
        check_graph(self)
        graph = graph_of(self)
        if len(costs_to_goal(graph, self.goal)) == 1:
            raise InputError(f"no edge leads to {self.goal}.", "goal")
        for index, h in enumerate(self.heuristics):
            check_heuristic(h, graph, self.goal, f"heuristics[{index}]")


def rivals(rng: Rng, rules: Rules) -> Iterator[Rivals]:
    shape, names = mesh(rng, rules.states), named(rng, rules.states)
    dropped = {"easy": 2, "medium": 1, "hard": 0}[rules.difficulty] * (rules.states // 6)
    pairs, positions = shape.thinned(rng, dropped), shape.positions(names)
    while True:
        edges = priced(rng, pairs, names)
        first, second = (heuristic(rng, edges, rules.directed, rng.choice(list(VERDICTS))) for _ in range(2))
        if first != second:
            yield Rivals(edges, (first, second), directed=rules.directed, positions=positions)


def _quality(graph: Graph, goal: str, h: Heuristic) -> Quality:
    if not inconsistencies(graph, h):
        return "consistent"
    return "inadmissible" if overestimates(graph, goal, h) else "admissible"


def facts(given: Rivals, _: Rules) -> dict[str, Any]:
    graph = graph_of(given)
    qualities = [_quality(graph, given.goal, h) for h in given.heuristics]
    return {
        "true_costs": {state: Q(1) * cost for state, cost in costs_to_goal(graph, given.goal).items()},
        "admissible": [quality != "inadmissible" for quality in qualities],
        "consistent": [quality == "consistent" for quality in qualities],
    }


@form("graph-search/admissibility", "Admissible and consistent heuristics", sample=rivals, facts=facts)
def admissibility(given: Rivals, _: Rules) -> Problem:
    """The true cost to the goal from each state, and whether each heuristic is admissible and consistent."""
    graph, goal = graph_of(given), given.goal
    true = costs_to_goal(graph, goal)
    states = [state for state in graph if state in true and state != goal]
    far = "S" if "S" in states else max(states, key=true.__getitem__)
    qualities = [_quality(graph, goal, h) for h in given.heuristics]
    verdicts = {f"h{n}": OneOf(quality, _options(), f"$h_{n}$") for n, quality in enumerate(qualities, 1)}
    parts = [
        Part(
            "verdicts",
            "Is each heuristic both admissible and consistent, admissible only, or neither?",
            Boxes(verdicts),
            _verdict_mistakes(given, graph, true, qualities),
            weight=2,
            main=True,
        ),
        Part(
            "costs",
            f"Give the cost $h^*$ of the cheapest path to {goal} from each of these states.",
            lambda: Boxes({state: Whole(true[state], within=(0, None)) for state in states}),
            cost_mistakes(graph, goal, lambda cost: [cost(state) for state in states]),
            weight=2,
            choice_prompt=f"What is the cost of the cheapest path from {far} to {goal}?",
            choice_box=far,
        ),
    ]
    return Problem(
        statement=_statement(given, graph),
        parts=parts,
        solution=_explain(given, graph, true),
        workload=len(states) + len(given.edges) * len(qualities),
        worthwhile=true[far] >= 8,
    )


def _options() -> dict[str, str]:
    return {str(quality): text for quality, text in VERDICTS.items()}


def cost_mistakes(
    graph: Graph, goal: str, answer: Callable[[Callable[[str], Cost]], object]
) -> Iterator[Mistake]:
    def shortest(state: str) -> tuple[str, ...]:
        path = search(graph, state, goal, "bfs", {}).path
        assert path
        return path

    feedback = "This follows the path with the fewest edges, which need not be the cheapest."
    yield Mistake("fewest-edges", feedback, answer(lambda state: path_cost(graph, shortest(state))))
    feedback = "This counts edges instead of adding their costs."
    yield Mistake("edges-counted", feedback, answer(lambda state: len(shortest(state)) - 1))


def _verdict_mistakes(
    given: Rivals, graph: Graph, true: Heuristic, qualities: list[Quality]
) -> Iterator[Mistake]:
    yield Mistake(
        "admissible-taken-for-consistent",
        "An admissible heuristic need not be consistent. Check it along every edge.",
        ["consistent" if quality == "admissible" else quality for quality in qualities],
    )
    yield Mistake(
        "overestimate-missed",
        "Admissibility must hold at every state, against the cheapest path from there.",
        ["admissible" if quality == "inadmissible" else quality for quality in qualities],
    )
    pairs = list(zip(given.heuristics, qualities, strict=True))
    yield Mistake(
        "equality-refused",
        "A heuristic may equal the true cost and still be admissible.",
        [
            "inadmissible" if any(h[s] == true[s] for s in true if s != given.goal) else was
            for h, was in pairs
        ],
    )
    yield Mistake(
        "tight-edge-refused",
        "A consistent heuristic may fall along an edge by exactly the edge's cost.",
        [
            "admissible" if was == "consistent" and any(h[a] - h[b] == c for a, b, c in given.edges) else was
            for h, was in pairs
        ],
    )
    one_way = make_graph(given.edges, directed=True)
    yield Mistake(
        "one-direction-checked",
        "An edge that can be followed both ways must be checked both ways.",
        [
            "consistent" if was == "admissible" and not inconsistencies(one_way, h) else was
            for h, was in pairs
        ],
    )


def _rows(given: Rivals, graph: Graph) -> list[list[str]]:
    rows = [[f"$h_{n}$", *(f"${dec(h[s])}$" for s in graph)] for n, h in enumerate(given.heuristics, 1)]
    return [["State", *graph], *rows]


def _by_state(rows: list[list[str]]) -> Content:
    """A column for each state or, if those would not fit across the page, a row."""
    fits = sum(len(name) + 3 for name in rows[0]) <= 60
    yield table(rows if fits else zip(*rows, strict=True), header_columns=1)


def _statement(given: Rivals, graph: Graph) -> Content:
    what = "a heuristic's" if len(given.heuristics) == 1 else "each heuristic's"
    yield (
        f"The goal in this graph is {given.goal}. {edge_rule(given)} The table gives {what} "
        f"estimate of the cost to {given.goal}."
    )
    yield from show(given)
    yield from _by_state(_rows(given, graph))


def _explain(given: Rivals, graph: Graph, true: Heuristic) -> Content:
    yield f"**True costs.** Work outward from {given.goal}, always settling the nearest state that is left."
    sums = []
    for state in list(true)[1:]:
        step = graph[state]
        via = next(head for head in true if head in step and step[head] + true[head] == true[state])
        sums.append(f"{state}, by way of {via}: ${dec(step[via])} + {dec(true[via])} = {dec(true[state])}$.")
    yield bullets(sums)
    costs = [f"${dec(true[state])}$" if state in true else r"$\infty$" for state in graph]
    yield from _by_state([*_rows(given, graph), ["$h^*$", *costs]])
    yield (
        r"A heuristic is admissible if $h \le h^*$ at every state. It is consistent if no step lowers $h$ "
        "by more than the step costs. With $h = 0$ at the goal, a consistent heuristic is always "
        "admissible."
    )
    for n, h in enumerate(given.heuristics, 1):
        over = [f"{s} (${dec(h[s])} > {dec(true[s])}$)" for s in overestimates(graph, given.goal, h)]
        drops = [
            f"from {a} to {b} (${dec(h[a])} - {dec(h[b])} > {dec(graph[a][b])}$)"
            for a, b in inconsistencies(graph, h)
        ]
        first = f"overestimates at {listed(over)}" if over else "never overestimates"
        second = f"falls too fast {listed(drops)}" if drops else "never falls too fast"
        yield f"$h_{n}$ {first}, and {second}: **{VERDICTS[_quality(graph, given.goal, h)]}**."
