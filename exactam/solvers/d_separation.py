"""Which independences a directed acyclic graph guarantees. An edge is a pair (parent, child)."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

Edge = tuple[str, str]
Edges = Sequence[Edge]


class Junction(NamedTuple):
    """An inner node of a path, and what it does to that path."""

    node: str
    kind: Literal["chain", "fork", "collider"]
    blocks: bool


class Path(NamedTuple):
    """A path that may follow edges in either direction."""

    nodes: tuple[str, ...]
    junctions: tuple[Junction, ...]

    @property
    def active(self) -> bool:
        return not any(junction.blocks for junction in self.junctions)


def with_ancestors(edges: Edges, nodes: Collection[str]) -> set[str]:
    """The nodes, and every node from which a directed path leads to one of them."""
    found = set(nodes)
    while more := {parent for parent, child in edges if child in found} - found:
        found |= more
    return found


def has_cycle(edges: Edges) -> bool:
    """Whether some directed path returns to its start."""
    return any(child in with_ancestors(edges, [parent]) for parent, child in edges)


def d_connected(edges: Edges, source: str, given: Collection[str] = ()) -> set[str]:
    """The unobserved nodes that an active path joins to ``source``, by the Bayes-ball algorithm."""
    visited: set[tuple[str, bool]] = set()
    frontier = [(source, True)]
    while frontier:
        visit = frontier.pop()
        if visit in visited:
            continue
        visited.add(visit)
        node, from_child = visit
        observed = node in given
        if not observed:
            frontier += [(child, False) for parent, child in edges if parent == node]
        # The ball climbs through an unobserved node, and bounces back up from an observed one.
        if from_child != observed:
            frontier += [(parent, True) for parent, child in edges if child == node]
    return {node for node, _ in visited if node != source and node not in given}


def d_separated(edges: Edges, first: str, second: str, given: Collection[str] = ()) -> bool:
    """Whether ``given`` blocks every path between two different nodes outside it."""
    return second not in d_connected(edges, first, given)


def paths(edges: Edges, first: str, second: str, given: Collection[str] = ()) -> list[Path]:
    """Every path between two nodes, shortest first. Their number can be exponential in the graph's size."""
    opened = with_ancestors(edges, given)

    def junction(before: str, node: str, after: str) -> Junction:
        arrows_in = ((before, node) in edges) + ((after, node) in edges)
        if arrows_in == 2:
            return Junction(node, "collider", node not in opened)
        return Junction(node, "chain" if arrows_in else "fork", node in given)

    routes = sorted(_routes(edges, (first,), second), key=lambda route: (len(route), route))
    return [Path(route, tuple(map(junction, route, route[1:], route[2:]))) for route in routes]


def _routes(edges: Edges, route: tuple[str, ...], goal: str) -> Iterator[tuple[str, ...]]:
    here = route[-1]
    if here == goal:
        yield route
        return
    for parent, child in edges:
        if parent == here and child not in route:
            yield from _routes(edges, (*route, child), goal)
        elif child == here and parent not in route:
            yield from _routes(edges, (*route, parent), goal)
