"""Which independences a directed acyclic graph guarantees. An edge is a pair (parent, child)."""

from collections import deque
from collections.abc import Collection, Sequence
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
    """Every path between two nodes, shortest first."""
    return paths_from(edges, first, given).get(second, [])


def paths_from(edges: Edges, source: str, given: Collection[str] = ()) -> dict[str, list[Path]]:
    """Every path from a node, by its other end and shortest first. Their number can be exponential."""
    opened = with_ancestors(edges, given)
    links: dict[str, list[tuple[str, bool]]] = {source: []}  # each neighbour, and whether it is a parent
    for parent, child in edges:
        links.setdefault(parent, []).append((child, False))
        links.setdefault(child, []).append((parent, True))
    for neighbours in links.values():
        neighbours.sort()
    found: dict[str, list[Path]] = {}
    # Each path so far, and whether its last arrow points at its last node.
    queue = deque((Path((source, node), ()), not is_parent) for node, is_parent in links[source])
    while queue:
        path, pointed_at = queue.popleft()
        here = path.nodes[-1]
        found.setdefault(here, []).append(path)
        for node, is_parent in links[here]:
            if node not in path.nodes:
                if pointed_at and is_parent:
                    junction = Junction(here, "collider", here not in opened)
                else:
                    junction = Junction(here, "chain" if pointed_at or is_parent else "fork", here in given)
                queue.append((Path((*path.nodes, node), (*path.junctions, junction)), not is_parent))
    return found
