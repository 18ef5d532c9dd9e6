"""Expectiminimax: game trees in which chance moves too."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.game_tree import Kind, Path, Tree

Average = Callable[[Sequence[Q], Sequence[Q]], Q]
"""A chance node's value, from its probabilities and its children's values."""


def expectation(probabilities: Sequence[Q], values: Sequence[Q]) -> Q:
    return sum([p * value for p, value in zip(probabilities, values, strict=True)], Q(0))


def expectiminimax(
    tree: Tree, layers: Sequence[Kind], odds: Mapping[Path, Sequence[Q]], average: Average = expectation
) -> dict[Path, Q]:
    """The value of every node and leaf, children first. The layers repeat if the tree is deeper."""
    values: dict[Path, Q] = {}

    def value(node: Tree, path: Path) -> Q:
        if isinstance(node, tuple):
            below = [value(child, (*path, index)) for index, child in enumerate(node)]
            kind = layers[len(path) % len(layers)]
            node = (
                average(odds[path], below)
                if kind == "chance"
                else max(below)
                if kind == "max"
                else min(below)
            )
        values[path] = node
        return node

    value(tree, ())
    return values


class Line(NamedTuple):
    """A move's value as a function of an unknown probability p."""

    at_zero: Q
    at_one: Q

    @property
    def slope(self) -> Q:
        return self.at_one - self.at_zero

    def at(self, p: Q) -> Q:
        return self.at_zero + self.slope * p

    def meets(self, other: "Line") -> Q | None:
        gap = self.slope - other.slope
        return (other.at_zero - self.at_zero) / gap if gap else None


class Switch(NamedTuple):
    p: Q
    before: int  # the first of the moves that are best just below p
    after: list[int]  # all that are best just above it


def best_just_above(lines: Sequence[Line], p: Q, maximizing: bool) -> list[int]:
    worth = [(line.at(p), line.slope) for line in lines]
    best = max(worth) if maximizing else min(worth)
    return [move for move, one in enumerate(worth) if one == best]


def first_switch(lines: Sequence[Line], maximizing: bool) -> Switch | None:
    """Where the best move first changes as p rises from 0 to 1, if it does."""
    leader = best_just_above(lines, Q(0), maximizing)[0]
    crossings = [p for line in lines if (p := line.meets(lines[leader])) is not None and 0 < p < 1]
    if not crossings:
        return None
    return Switch(min(crossings), leader, best_just_above(lines, min(crossings), maximizing))
