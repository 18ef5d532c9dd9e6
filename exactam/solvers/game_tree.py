"""Minimax and alpha-beta search on an explicit tree."""

import operator
from collections.abc import Mapping
from functools import cache
from itertools import count, takewhile
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias, Union

from exactam.rational import Q

Tree: TypeAlias = Union[Q, tuple["Tree", ...]]  # noqa: UP007  # gmpy2's type has no | operator
Path: TypeAlias = tuple[int, ...]
"""A node, as the index of the child taken at each step from the root."""
Kind: TypeAlias = Literal["max", "min", "chance"]
Cutoff: TypeAlias = Literal["equal", "strict"]


class Visit(NamedTuple):
    """One call of alpha-beta on an inner node. The only floats are the two infinities."""

    node: Path
    alpha: Q | float  # on entry
    beta: Q | float
    returned: list[Q]  # by the children that were examined, in order
    value: Q  # the best of those: the fail-soft result


class Search(NamedTuple):
    value: Q
    visits: list[Visit]  # in order of return
    pruned: list[Path]  # the topmost nodes that are never examined
    leaves_evaluated: int


def minimax(tree: Tree, maximizing: bool) -> dict[Path, Q]:
    """The value of every node and leaf, children before their parent."""
    values: dict[Path, Q] = {}

    def value(node: Any, path: Path, maximizing: bool) -> Q:
        below: list[Q] = []
        for child in node:
            at = (*path, len(below))
            values[at] = result = value(child, at, not maximizing) if type(child) is tuple else child
            below.append(result)
        return max(below) if maximizing else min(below)

    values[()] = value(tree, (), maximizing)
    return values


def optimal_lines(values: Mapping[Path, Q], path: Path = ()) -> list[Path]:
    """The leaves that optimal play can reach, leftmost first."""
    ends, index = [], 0
    while (child := (*path, index)) in values:
        if values[child] == values[path]:
            ends += optimal_lines(values, child)
        index += 1
    return ends or [path]


def crossed(alpha: Q | int | None, beta: Q | int | None, cutoff: Cutoff) -> bool:
    """A bound of None is infinite: without gmpy2, a rational cannot be compared with a float."""
    return alpha is not None and beta is not None and (alpha >= beta if cutoff == "equal" else alpha > beta)


def alpha_beta(
    tree: Tree, maximizing: bool, cutoff: Cutoff = "equal", *, deep: bool = True, traced: bool = True
) -> Search:
    """Search from left to right. Unless ``deep``, a node sees only its parent's bound.

    The visits cost more than the search itself, so they are kept only if ``traced``.
    """
    visits: list[Visit] = []
    pruned: list[Path] = []
    leaves, reaches = 0, operator.ge if cutoff == "equal" else operator.gt

    def search(node: Any, path: Path, maximizing: bool, alpha: Q | None, beta: Q | None) -> Q:
        nonlocal leaves
        if not deep:
            alpha, beta = (None, beta) if maximizing else (alpha, None)
        low, high = alpha, beta
        best: Q | None = None
        returned: list[Q] = []
        for value in node:
            if type(value) is tuple:
                value = search(value, (*path, len(returned)), not maximizing, alpha, beta)
            else:
                leaves += 1
            returned.append(value)
            if best is None or (value > best if maximizing else value < best):
                best = value
                if maximizing and (alpha is None or value > alpha):
                    alpha = value
                elif not maximizing and (beta is None or value < beta):
                    beta = value
                if alpha is not None and beta is not None and reaches(alpha, beta):
                    for skipped in range(len(returned), len(node)):
                        pruned.append((*path, skipped))
                    break
        assert best is not None
        if traced:
            visits.append(
                Visit(path, -inf if low is None else low, inf if high is None else high, returned, best)
            )
        return best

    value = search(tree, (), maximizing, None, None)
    return Search(value, visits, pruned, leaves)


def clamped(value: Q, low: Q | float, high: Q | float) -> Q:
    """The nearest number to ``value`` from ``low`` to ``high``: what a fail-hard search returns."""
    value = value if isinstance(low, float) else max(value, low)
    return value if isinstance(high, float) else min(value, high)


def elders(branch: Path, root_maximizes: bool, maximizing: bool) -> list[Path]:
    """The earlier branches by which one player could leave the path to this one."""
    start = 0 if root_maximizes == maximizing else 1
    return [
        (*branch[:depth], index) for depth in range(start, len(branch), 2) for index in range(branch[depth])
    ]


def truncated(tree: Tree, estimates: Mapping[Path, Q], limit: int, path: Path = ()) -> Tree:
    """The tree as a search to depth ``limit`` sees it: an inner node there is a leaf with its estimate."""
    if not isinstance(tree, tuple):
        return tree
    if len(path) == limit:
        return estimates[path]
    return tuple(truncated(child, estimates, limit, (*path, index)) for index, child in enumerate(tree))


def best_first(tree: Tree, values: dict[Path, Q], path: Path = ()) -> Tree:
    """The tree with each node's best children moved to the front."""
    if not isinstance(tree, tuple):
        return tree
    best: list[Tree] = []
    rest: list[Tree] = []
    for index, child in enumerate(tree):
        at = (*path, index)
        ordered = best_first(child, values, at) if isinstance(child, tuple) else child
        (best if values[at] == values[path] else rest).append(ordered)
    return (*best, *rest)


def fewest_leaves(tree: Tree, maximizing: bool, cutoff: Cutoff = "equal") -> int:
    """The leaves that alpha-beta evaluates under the best of all orderings.

    On a ragged tree, best child first need not be best. A narrower window never costs more, so it is enough
    to choose which children to examine while they still improve the bound, and to leave the rest till last.
    """
    exact = minimax(tree, maximizing)
    # Only the values' order matters, and their ranks are far quicker to hash and compare.
    ranks = {value: rank for rank, value in enumerate(sorted(set(exact.values())))}
    values = {path: ranks[value] for path, value in exact.items()}

    @cache
    def cost(path: Path, floor: int | None, ceiling: int | None) -> int:
        """The window is seen by the player to move, who wants more, as in negamax."""
        if (*path, 0) not in values:
            return 1
        sign = 1 if maximizing == (len(path) % 2 == 0) else -1
        children = takewhile(values.__contains__, ((*path, index) for index in count()))
        worth = {child: sign * values[child] for child in children}
        best = max(worth.values())
        cuts = crossed(best, ceiling, cutoff)

        def examine(child: Path, bound: int | None) -> int:
            return cost(child, None if ceiling is None else -ceiling, None if bound is None else -bound)

        last = best if floor is None else max(best, floor)
        anyway = {child: 0 if cuts else examine(child, last) for child in worth}

        @cache
        def extra(bound: int | None) -> int:
            if bound is not None and (crossed(bound, ceiling, cutoff) or bound >= best):
                return 0
            better = (child for child in worth if bound is None or worth[child] > bound)
            return min(examine(child, bound) - anyway[child] + extra(worth[child]) for child in better)

        return sum(anyway.values()) + extra(floor)

    return cost((), None, None)


def fewest_leaves_uniform(branching: int, depth: int) -> int:
    """Knuth and Moore's count for a full tree with distinct leaves and the best move always first."""
    return int(branching ** ((depth + 1) // 2) + branching ** (depth // 2) - 1)
