"""Minimax and alpha-beta search on an explicit tree."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias, Union

from exactam.rational import Q

Tree: TypeAlias = Union[Q, tuple["Tree", ...]]  # noqa: UP007  # gmpy2's type has no | operator
Path: TypeAlias = tuple[int, ...]
"""A node, as the index of the child taken at each step from the root."""
Cutoff: TypeAlias = Literal["equal", "strict"]


class Visit(NamedTuple):
    """One call of alpha-beta on an inner node. A bound of None is infinite."""

    node: Path
    alpha: Q | None  # on entry
    beta: Q | None
    returned: list[Q]  # by the children that were examined, in order
    value: Q  # the best of those: the fail-soft result


class Search(NamedTuple):
    value: Q
    visits: list[Visit]  # in order of return
    pruned: list[Path]  # the topmost nodes that are never examined
    leaves_evaluated: int


def minimax(tree: Tree, maximizing: bool) -> dict[Path, Q]:
    """The value of every node, leaves included."""
    values: dict[Path, Q] = {}

    def value(node: Tree, path: Path, maximizing: bool) -> Q:
        if isinstance(node, tuple):
            below = [value(child, (*path, index), not maximizing) for index, child in enumerate(node)]
            node = max(below) if maximizing else min(below)
        values[path] = node
        return node

    value(tree, (), maximizing)
    return values


def optimal_lines(tree: Tree, values: dict[Path, Q], path: Path = ()) -> list[Path]:
    """The leaves that optimal play can reach, leftmost first."""
    if not isinstance(tree, tuple):
        return [path]
    return [
        leaf
        for index, child in enumerate(tree)
        if values[(*path, index)] == values[path]
        for leaf in optimal_lines(child, values, (*path, index))
    ]


def crossed(alpha: Q | None, beta: Q | None, cutoff: Cutoff) -> bool:
    if alpha is None or beta is None:
        return False
    return alpha >= beta if cutoff == "equal" else alpha > beta


def alpha_beta(
    tree: Tree, maximizing: bool, cutoff: Cutoff = "equal", *, backwards: bool = False, deep: bool = True
) -> Search:
    """Search from left to right, or ``backwards``. Unless ``deep``, a node sees only its parent's bound."""
    visits: list[Visit] = []
    pruned: list[Path] = []
    leaves = 0

    def search(node: Tree, path: Path, maximizing: bool, alpha: Q | None, beta: Q | None) -> Q:
        nonlocal leaves
        if not isinstance(node, tuple):
            leaves += 1
            return node
        if not deep:
            alpha, beta = (None, beta) if maximizing else (alpha, None)
        window, returned = (alpha, beta), []
        order = range(len(node))[:: -1 if backwards else 1]
        for done, index in enumerate(order, 1):
            value = search(node[index], (*path, index), not maximizing, alpha, beta)
            returned.append(value)
            if maximizing and (alpha is None or value > alpha):
                alpha = value
            elif not maximizing and (beta is None or value < beta):
                beta = value
            if crossed(alpha, beta, cutoff):
                pruned.extend((*path, skipped) for skipped in order[done:])
                break
        best = max(returned) if maximizing else min(returned)
        visits.append(Visit(path, *window, returned, best))
        return best

    value = search(tree, (), maximizing, None, None)
    return Search(value, visits, pruned, leaves)


def best_first(tree: Tree, values: dict[Path, Q], path: Path = ()) -> Tree:
    """The tree with each node's first best child moved to the front."""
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
