"""Exact node counts for search on a uniform tree, with children taken from left to right.

A node is visited when it is taken off the frontier and tested, so the root and the goal both count.
A route says which child leads to the goal at each level, counting from 0.
"""

from collections.abc import Sequence


def tree_size(b: int, depth: int) -> int:
    """The nodes at depths 0 to ``depth``."""
    return sum(b**level for level in range(depth + 1))


def nodes_to_the_left(b: int, route: Sequence[int]) -> int:
    """The nodes at the goal's depth that lie to its left."""
    return sum(child * b**below for below, child in enumerate(reversed(route)))


def breadth_first_visits(b: int, route: Sequence[int]) -> int:
    return tree_size(b, len(route) - 1) + nodes_to_the_left(b, route) + 1


def depth_first_visits(b: int, m: int, route: Sequence[int]) -> int:
    """The nodes on the route, and the whole of each subtree that hangs to its left."""
    return len(route) + 1 + sum(child * tree_size(b, m - depth) for depth, child in enumerate(route, 1))


def deepening_rounds(b: int, route: Sequence[int]) -> list[int]:
    """The visits under each depth limit from 0 to the goal's depth."""
    d = len(route)
    return [*(tree_size(b, limit) for limit in range(d)), depth_first_visits(b, d, route)]


def breadth_first_frontier(b: int, m: int, route: Sequence[int]) -> int:
    """The largest frontier. Each expansion above the leaves takes one node off and puts b on."""
    expansions = min(breadth_first_visits(b, route) - 1, tree_size(b, m - 1))
    return 1 + (b - 1) * expansions


def depth_first_frontier(b: int, m: int, route: Sequence[int]) -> int:
    """The largest frontier, which is reached at the bottom of the first dive."""
    return 1 + (b - 1) * (m if any(route) else len(route))
