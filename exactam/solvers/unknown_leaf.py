"""Game trees in which the payoff of one leaf, x, is unknown."""

from math import inf
from typing import Any, NamedTuple

from exactam.rational import Q
from exactam.solvers.game_tree import Cutoff, Path, clamped, crossed, elders

UNKNOWN = "x"


class Range(NamedTuple):
    """A node's minimax value is always x clamped to some range, which may be a single number."""

    low: Any  # a rational, or an infinite float
    high: Any

    @property
    def varies(self) -> bool:
        return bool(self.low != self.high)


class Threshold(NamedTuple):
    """x prunes a branch when it is past the bound or, under the rule "equal", on it."""

    upward: bool
    bound: Q


def ranges(tree: Any, maximizing: bool) -> dict[Path, Range]:
    """The range of every node and leaf, children before their parent."""
    found: dict[Path, Range] = {}

    def span(node: Any, path: Path, maximizing: bool) -> Range:
        if not isinstance(node, tuple):
            return Range(-inf, inf) if isinstance(node, str) else Range(node, node)
        below = []
        for index, child in enumerate(node):
            found[*path, index] = one = span(child, (*path, index), not maximizing)
            below.append(one)
        lows, highs = zip(*below, strict=True)
        return Range(_extreme(lows, maximizing), _extreme(highs, maximizing))

    found[()] = span(tree, (), maximizing)
    return found


def _extreme(values: tuple[Any, ...], greatest: bool) -> Any:
    """At most one value is infinite, and without gmpy2 it cannot be compared with the others."""
    for value in values:
        if isinstance(value, float):
            others = tuple(other for other in values if other is not value)
            return value if (value > 0) == greatest or not others else _extreme(others, greatest)
    return max(values) if greatest else min(values)


def pruning_threshold(
    spans: dict[Path, Range], branch: Path, root_maximizes: bool, cutoff: Cutoff
) -> Threshold | bool:
    """When alpha-beta never examines the branch; True or False if x makes no difference.

    Alpha and beta are the best values among each player's elders, and at most one elder depends on x.
    """
    maxes, mins = ([spans[path] for path in elders(branch, root_maximizes, side)] for side in (True, False))
    alpha = max((span.low for span in maxes if not isinstance(span.low, float)), default=None)
    beta = min((span.high for span in mins if not isinstance(span.high, float)), default=None)
    if crossed(alpha, beta, cutoff):
        return True
    if beta is not None and any(crossed(clamped(beta + 1, *span), beta, cutoff) for span in maxes):
        return Threshold(True, beta)
    if alpha is not None and any(crossed(alpha, clamped(alpha - 1, *span), cutoff) for span in mins):
        return Threshold(False, alpha)
    return False
