"""When an outcome is an equilibrium of a game in which some payoffs are one unknown number, x."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from exactam.rational import Q
from exactam.solvers.matrix_game import COL, ROW, Cell

Entry: TypeAlias = Q | Literal["x"]
Entries = Sequence[Sequence[Entry]]


class Comparison(NamedTuple):
    """A player who could switch to the outcome ``to`` stays only if ``stay >= switch``."""

    player: int
    to: Cell
    stay: Entry
    switch: Entry


def comparisons(first: Entries, second: Entries, cell: Cell) -> list[Comparison]:
    i, j = cell
    return [
        *(Comparison(ROW, (k, j), first[i][j], row[j]) for k, row in enumerate(first) if k != i),
        *(Comparison(COL, (i, k), second[i][j], entry) for k, entry in enumerate(second[i]) if k != j),
    ]


def values_allowed(tests: Iterable[Comparison]) -> tuple[Q | float, Q | float] | None:
    """The closed range of x that passes every test, or None if it is empty."""
    lower, upper = [], []
    for _, _, stay, switch in tests:
        if isinstance(stay, str):
            lower += [] if isinstance(switch, str) else [switch]
        elif isinstance(switch, str):
            upper.append(stay)
        elif stay < switch:
            return None
    if lower and upper and max(lower) > min(upper):
        return None
    return max(lower, default=-inf), min(upper, default=inf)
