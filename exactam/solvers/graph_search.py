"""Uninformed and informed search on an explicit graph, and the tests of a heuristic."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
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


class Node(NamedTuple):
    """A path on the frontier. ``age`` counts the nodes that were generated before it."""

    path: tuple[str, ...]
    g: Cost
    priority: Cost
    age: int

    @property
    def state(self) -> str:
        return self.path[-1]


class Step(NamedTuple):
    """A node taken off the frontier, and the frontier once it is expanded, the next to go first."""

    node: Node
    frontier: list[Node]


class Search(NamedTuple):
    steps: list[Step]
    found: Node | None

    @property
    def expanded(self) -> list[str]:
        return [step.node.state for step in self.steps]


class Deepening(NamedTuple):
    """The states visited under each depth limit from 0 on, and the path found in the last round."""

    rounds: list[list[str]]
    path: tuple[str, ...] | None


def make_graph(edges: Iterable[tuple[str, str, Cost]], directed: bool) -> Graph:
    """The graph with those edges, with states and successors in alphabetical order."""
    graph: dict[str, dict[str, Cost]] = {}
    for tail, head, cost in edges:
        graph.setdefault(tail, {})[head] = cost
        graph.setdefault(head, {})
        if not directed:
            graph[head][tail] = cost
    return {state: dict(sorted(graph[state].items())) for state in sorted(graph)}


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
    ages = count()

    def generate(path: tuple[str, ...], g: Cost) -> Node:
        priority: Cost = 0
        if algorithm == "dfs":
            priority = -len(path)
        if algorithm in ("ucs", "astar"):
            priority += g
        if algorithm in ("greedy", "astar"):
            priority += h[path[-1]]
        return Node(path, g, priority, next(ages))

    def rank(node: Node) -> tuple[Cost, tuple[str, ...], int]:
        if not by_priority or ties == "oldest":
            return node.priority, (), node.age
        return node.priority, node.path if ties == "path" else node.path[-1:], node.age

    def replaces(new: Node, old: Node) -> bool:
        return new.g < old.g if by_priority and new.g != old.g else rank(new) < rank(old)

    frontier = [generate((start,), 0)]
    closed: dict[str, Cost] = {}
    waiting: dict[str, Node] = {}
    reopens = repeats == "reopen" and by_priority
    steps: list[Step] = []
    while frontier:
        _limit(len(steps))
        node, *frontier = frontier
        here = node.state
        if here == goal:
            return Search([*steps, Step(node, frontier)], node)
        if repeats != "path":
            closed[here] = node.g
            waiting.pop(here, None)
        for state, cost in graph[here].items():
            if state in node.path or (state in closed and not (reopens and node.g + cost < closed[state])):
                continue
            child = generate((*node.path, state), node.g + cost)
            if state == goal and goal_test == "generation":
                return Search([*steps, Step(node, frontier)], child)
            if state in waiting:
                if not (replace and replaces(child, waiting[state])):
                    continue
                frontier.remove(waiting[state])
            if repeats != "path":
                waiting[state] = child
            frontier.append(child)
        frontier.sort(key=rank)
        steps.append(Step(node, frontier))
    return Search(steps, None)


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
            _limit(len(visited))
            visited.append(path[-1])
            if path[-1] == goal:
                return Deepening([*rounds, visited], path)
        rounds.append(visited)
    return Deepening(rounds, None)


def _limit(steps: int) -> None:
    if steps >= MOST_STEPS:
        raise InputError(f"the search takes more than {MOST_STEPS} steps on this graph.")


def costs_to_goal(graph: Graph, goal: str) -> dict[str, Cost]:
    """The true cost h* of each state that can reach the goal, nearest first (Dijkstra, backwards)."""
    settled: dict[str, Cost] = {}
    waiting: dict[str, Cost] = {goal: 0}
    while waiting:
        head = min(waiting, key=waiting.__getitem__)
        settled[head] = waiting.pop(head)
        for tail, successors in graph.items():
            if head in successors and tail not in settled:
                cost = successors[head] + settled[head]
                waiting[tail] = min(cost, waiting.get(tail, cost))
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
