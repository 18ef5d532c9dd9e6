"""Uninformed and informed search on an explicit graph, and the tests of a heuristic."""

from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from exactam.errors import InputError
from exactam.rational import Q

Cost = Q | int
Graph = Mapping[str, Mapping[str, Cost]]
"""Each state's successors, in the order in which they are generated, with the cost of each step."""
Heuristic = Mapping[str, Cost]

Algorithm = Literal["bfs", "dfs", "ucs", "greedy", "astar"]
Ties = Literal["state", "path", "oldest"]
Repeats = Literal["closed", "reopen", "path"]
GoalTest = Literal["expansion", "generation"]

BY_PRIORITY = ("ucs", "greedy", "astar")
# Search without a closed set can take exponentially many steps on a small graph.
MOST_STEPS = 2000
_TOO_LONG = f"the search takes more than {MOST_STEPS} steps on this graph."


Node = tuple[Cost, tuple[str, ...], int, tuple[str, ...], Cost]
"""A path on the frontier: its priority, what breaks a tie, its age, its states and its cost.

The least goes first. It is a plain tuple because making nodes is most of the cost of a variant.
"""


class Search(NamedTuple):
    """Each path that was expanded, the frontier that this left, and the path found, if any."""

    paths: list[tuple[str, ...]]
    frontiers: list[list[Node]]
    path: tuple[str, ...] | None

    @property
    def expanded(self) -> list[str]:
        return [path[-1] for path in self.paths]


class Deepening(NamedTuple):
    """The states visited under each depth limit from 0 on, and the path found in the last round."""

    rounds: list[list[str]]
    path: tuple[str, ...] | None


def make_graph(edges: Iterable[tuple[str, str, Cost]], directed: bool) -> Graph:
    """The graph with those edges, with states and successors in alphabetical order."""
    arcs = list(edges)
    backward = [(head, tail, cost) for tail, head, cost in arcs]
    graph: dict[str, dict[str, Cost]] = {state: {} for state in sorted({arc[0] for arc in arcs + backward})}
    for tail, head, cost in sorted(arcs if directed else arcs + backward):
        graph[tail][head] = cost
    return graph


def path_cost(graph: Graph, path: tuple[str, ...]) -> Cost:
    return sum(graph[path[index]][head] for index, head in enumerate(path[1:]))


def search(
    graph: Graph,
    start: str,
    goal: str,
    algorithm: Algorithm,
    h: Heuristic,
    ties: Ties = "state",
    repeats: Repeats = "closed",
    goal_test: GoalTest = "expansion",
    *,
    replace: bool = True,
) -> Search:
    """Expand the first node of the frontier until the goal is found or the frontier is empty.

    Under ``closed`` no state is expanded twice and the frontier holds one path to each state. ``reopen``
    differs in that a search by priority takes an expanded state back when it finds a cheaper path to it.
    Under ``path`` nothing is remembered, and only a path that would repeat one of its own states is dropped.
    Unless ``replace``, the frontier keeps the first path to a state even when a better one turns up.
    """
    by_priority = algorithm in BY_PRIORITY
    reopens, remembers = repeats == "reopen" and by_priority, repeats != "path"
    uses_g, uses_h = algorithm in ("ucs", "astar"), algorithm in ("greedy", "astar")
    by_state, by_path = by_priority and ties == "state", by_priority and ties == "path"
    dives, early = algorithm == "dfs", goal_test == "generation"
    frontier: list[Node] = [(0, (), 0, (start,), 0)]
    closed: dict[str, Cost] = {}
    waiting: dict[str, Node] = {}
    paths: list[tuple[str, ...]] = []
    frontiers, age = [], 0
    while len(paths) < MOST_STEPS:
        (_, _, _, path, g), *frontier = frontier
        paths.append(path)
        frontiers.append(frontier)
        here = path[-1]
        if here == goal:
            return Search(paths, frontiers, path)
        if remembers:
            closed[here] = g
            waiting.pop(here, None)
        for state, step in graph[here].items():
            if state in closed:
                if not (reopens and g + step < closed[state]):
                    continue
            elif not remembers and state in path:
                continue
            longer, cost, age = (*path, state), g + step, age + 1
            if early and state == goal:
                return Search(paths, frontiers, longer)
            priority = -len(path) if dives else (cost if uses_g else 0) + (h[state] if uses_h else 0)
            node = priority, (state,) if by_state else longer if by_path else (), age, longer, cost
            if state in waiting:
                old = waiting[state]
                if not (replace and (cost < old[-1] if by_priority and cost != old[-1] else node < old)):
                    continue
                frontier.remove(old)
            if remembers:
                waiting[state] = node
            insort(frontier, node)
        if not frontier:
            return Search(paths, frontiers, None)
    raise InputError(_TOO_LONG)


def depth_limited(graph: Graph, path: tuple[str, ...], limit: int) -> Iterator[tuple[str, ...]]:
    """The path and its extensions of up to ``limit`` steps in all, depth first. None repeats a state."""
    yield path
    if len(path) <= limit:
        for state in graph[path[-1]]:
            if state not in path:
                yield from depth_limited(graph, (*path, state), limit)


def iterative_deepening(graph: Graph, start: str, goal: str) -> Deepening:
    """Depth-limited search with limits 0, 1, 2 and so on."""
    rounds: list[list[str]] = []
    while len(rounds) < 2 or len(rounds[-1]) > len(rounds[-2]):
        visited: list[str] = []
        for path in depth_limited(graph, (start,), len(rounds)):
            if len(visited) == MOST_STEPS:
                raise InputError(_TOO_LONG)
            visited.append(path[-1])
            if path[-1] == goal:
                return Deepening([*rounds, visited], path)
        rounds.append(visited)
    return Deepening(rounds, None)


def costs_to_goal(graph: Graph, goal: str) -> dict[str, Cost]:
    """The true cost h* of each state that can reach the goal, nearest first (Dijkstra, backwards)."""
    settled: dict[str, Cost] = {}
    waiting: dict[str, Cost] = {goal: 0}
    while waiting:
        head = min(waiting, key=waiting.__getitem__)
        settled[head] = rest = waiting.pop(head)
        for tail, successors in graph.items():
            if head in successors and tail not in settled:
                cost = successors[head] + rest
                if tail not in waiting or cost < waiting[tail]:
                    waiting[tail] = cost
    return settled


def overestimates(graph: Graph, goal: str, h: Heuristic) -> list[str]:
    """The states at which h is above the true cost. It is admissible if there are none."""
    true = costs_to_goal(graph, goal)
    return [state for state in graph if state in true and h[state] > true[state]]


def inconsistencies(graph: Graph, h: Heuristic) -> list[tuple[str, str]]:
    """The steps along which h falls by more than the step costs. It is consistent if there are none."""
    return [(tail, head) for tail in graph for head, cost in graph[tail].items() if h[tail] > cost + h[head]]


class Bounds(NamedTuple):
    """What consistency asks of one state's h: each neighbour, with the bound that it sets."""

    at_least: dict[str, Cost]
    at_most: dict[str, Cost]

    @property
    def low(self) -> Cost:
        return max([0, *self.at_least.values()])

    @property
    def high(self) -> Cost:
        return min(self.at_most.values())


def consistency_bounds(graph: Graph, h: Heuristic, state: str) -> Bounds:
    """The bounds on h(state) from the steps into and out of it. Its own entry in ``h`` is not read."""
    return Bounds(
        {tail: h[tail] - graph[tail][state] for tail in graph if state in graph[tail]},
        {head: cost + h[head] for head, cost in graph[state].items()},
    )
