"""Minimax and alpha-beta search on an explicit tree."""

from collections.abc import Mapping
from functools import cache
from math import inf
from typing import Literal, NamedTuple, TypeAlias, Union

from exactam.rational import Q

Tree: TypeAlias = Union[Q, tuple["Tree", ...]]  # noqa: UP007  # gmpy2's type has no | operator
Path: TypeAlias = tuple[int, ...]
"""A node, as the index of the child taken at each step from the root."""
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


def minimax(tree: Tree, maximizing: bool, *, opposed: bool = True) -> dict[Path, Q]:
    """The value of every node and leaf, children first. Unless ``opposed``, one player makes every move."""
    values: dict[Path, Q] = {}

    def value(node: Tree, path: Path, maximizing: bool) -> Q:
        if isinstance(node, tuple):
            below = []
            for index, child in enumerate(node):
                if isinstance(child, tuple):
                    child = value(child, (*path, index), maximizing != opposed)
                values[*path, index] = child
                below.append(child)
            return max(below) if maximizing else min(below)
        return node

    values[()] = value(tree, (), maximizing)
    return values


def optimal_lines(tree: Tree, values: dict[Path, Q], path: Path = ()) -> list[Path]:
    """The leaves that optimal play can reach, leftmost first."""
    if not isinstance(tree, tuple):
        return [path]
    return [
        leaf
        for index, child in enumerate(tree)
        if values[*path, index] == values[path]
        for leaf in optimal_lines(child, values, (*path, index))
    ]


def crossed(alpha: Q | None, beta: Q | None, cutoff: Cutoff) -> bool:
    """A bound of None is infinite: without gmpy2, a rational cannot be compared with a float."""
    return alpha is not None and beta is not None and (alpha >= beta if cutoff == "equal" else alpha > beta)


def alpha_beta(tree: Tree, maximizing: bool, cutoff: Cutoff = "equal", *, deep: bool = True) -> Search:
    """Search from left to right. Unless ``deep``, a node sees only its parent's bound."""
    visits: list[Visit] = []
    pruned: list[Path] = []
    leaves = 0

    def search(node: tuple[Tree, ...], path: Path, maximizing: bool, alpha: Q | None, beta: Q | None) -> Q:
        nonlocal leaves
        if not deep:
            alpha, beta = (None, beta) if maximizing else (alpha, None)
        low, high = -inf if alpha is None else alpha, inf if beta is None else beta
        returned: list[Q] = []
        for value in node:
            if isinstance(value, tuple):
                value = search(value, (*path, len(returned)), not maximizing, alpha, beta)
            else:
                leaves += 1
            returned.append(value)
            if maximizing and (alpha is None or value > alpha):
                alpha = value
            elif not maximizing and (beta is None or value < beta):
                beta = value
            else:
                continue
            if crossed(alpha, beta, cutoff):
                pruned.extend([(*path, skipped) for skipped in range(len(returned), len(node))])
                break
        best = max(returned) if maximizing else min(returned)
        visits.append(Visit(path, low, high, returned, best))
        return best

    assert isinstance(tree, tuple)
    value = search(tree, (), maximizing, None, None)
    return Search(value, visits, pruned, leaves)


def clamped(value: Q, low: Q | float, high: Q | float) -> Q:
    """The nearest number to ``value`` from ``low`` to ``high``: what a fail-hard search returns."""
    value = value if isinstance(low, float) else max(value, low)
    return value if isinstance(high, float) else min(value, high)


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
    order = sorted(range(len(tree)), key=lambda index: values[(*path, index)] != values[path])
    return tuple(best_first(tree[index], values, (*path, index)) for index in order)


def fewest_leaves(tree: Tree, maximizing: bool, cutoff: Cutoff = "equal") -> int:
    """The leaves that alpha-beta evaluates under the best of all orderings.

    On a ragged tree, best child first need not be best. A narrower window never costs more, so it is enough
    to choose which children to examine while they still improve the bound, and to leave the rest till last.
    """
    values = minimax(tree, maximizing)

    @cache
    def cost(path: Path, floor: Q | None, ceiling: Q | None) -> int:
        """The window is seen by the player to move, who wants more, as in negamax."""
        if (*path, 0) not in values:
            return 1
        sign = 1 if maximizing == (len(path) % 2 == 0) else -1
        worth = {node: sign * value for node, value in values.items() if node and node[:-1] == path}
        best = max(worth.values())
        cuts = crossed(best, ceiling, cutoff)

        def examine(child: Path, bound: Q | None) -> int:
            return cost(child, None if ceiling is None else -ceiling, None if bound is None else -bound)

        last = best if floor is None else max(best, floor)
        anyway = {child: 0 if cuts else examine(child, last) for child in worth}

        @cache
        def extra(bound: Q | None) -> int:
            if bound is not None and (crossed(bound, ceiling, cutoff) or bound >= best):
                return 0
            better = (child for child in worth if bound is None or worth[child] > bound)
            return min(examine(child, bound) - anyway[child] + extra(worth[child]) for child in better)

        return sum(anyway.values()) + extra(floor)

    return cost((), None, None)


def fewest_leaves_uniform(branching: int, depth: int) -> int:
    """Knuth and Moore's count for a full tree with distinct leaves and the best move always first."""
    return int(branching ** ((depth + 1) // 2) + branching ** (depth // 2) - 1)
