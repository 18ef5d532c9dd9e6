"""Expectiminimax: game trees in which chance moves too."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q

Kind = Literal["max", "min", "chance"]
Path = tuple[int, ...]


class Node(NamedTuple):
    """An inner node; a leaf is its utility. A chance node has one probability for each child."""

    kind: Kind
    children: "tuple[Node | Q, ...]"
    probabilities: tuple[Q, ...] = ()


def back_up(node: Node, values: Sequence[Q]) -> Q:
    """A node's value, from those of its children."""
    if node.kind == "chance":
        return sum((p * value for p, value in zip(node.probabilities, values, strict=True)), Q(0))
    return max(values) if node.kind == "max" else min(values)


def expectiminimax(node: Node | Q, path: Path = ()) -> dict[Path, Q]:
    """The value of every node and leaf, children before their parent. A path lists child positions."""
    if not isinstance(node, Node):
        return {path: node}
    values: dict[Path, Q] = {}
    for move, child in enumerate(node.children):
        values |= expectiminimax(child, (*path, move))
    values[path] = back_up(node, [values[*path, move] for move in range(len(node.children))])
    return values


def best_moves(root: Node, values: dict[Path, Q]) -> list[int]:
    return [move for move in range(len(root.children)) if values[(move,)] == values[()]]


class Line(NamedTuple):
    """A move's value as a function of an unknown probability p."""

    at_zero: Q
    at_one: Q

    @property
    def slope(self) -> Q:
        return self.at_one - self.at_zero

    def at(self, p: Q) -> Q:
        return self.at_zero + self.slope * p


def best_between(lines: Sequence[Line], move: int, player: Kind) -> tuple[Q, Q] | None:
    """The closed range of p in which no other move is better, or None if there is no such p."""
    sign = 1 if player == "max" else -1
    low, high = Q(0), Q(1)
    for rival in lines:
        lead = Line(sign * (lines[move].at_zero - rival.at_zero), sign * (lines[move].at_one - rival.at_one))
        if lead.slope > 0:
            low = max(low, -lead.at_zero / lead.slope)
        elif lead.slope < 0:
            high = min(high, -lead.at_zero / lead.slope)
        elif lead.at_zero < 0:
            return None
    return (low, high) if low <= high else None
