"""Hill climbing on a grid of values, and simulated annealing with exact decisions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Literal, NamedTuple

from exactam.rational import Q, to_decimal

Value = Q | int
Cell = tuple[int, int]
Grid = Sequence[Sequence[Value]]
Aim = Literal["maximize", "minimize"]
Move = Literal["best", "first"]
Moves = Literal["best", "higher", "level", "any"]

_ZERO, _ONE = Q(0), Q(1)


def gain(current: Value, proposed: Value, aim: Aim) -> Value:
    """How much better the proposed value is. It is negative for a worse one."""
    return proposed - current if aim == "maximize" else current - proposed


def neighbours(grid: Grid, cell: Cell, diagonals: bool) -> list[Cell]:
    """The adjacent cells, in reading order."""
    row, column = cell
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(grid)))
        for c in range(max(column - 1, 0), min(column + 2, len(grid[0])))
        if (r, c) != cell and (diagonals or r == row or c == column)
    ]


def next_cell(grid: Grid, cell: Cell, aim: Aim, diagonals: bool, move: Move) -> Cell | None:
    """The best, or the first, strictly better neighbour. A tie goes to the first in reading order."""
    here = grid[cell[0]][cell[1]]
    gains = {(r, c): gain(here, grid[r][c], aim) for r, c in neighbours(grid, cell, diagonals)}
    better = [other for other in gains if gains[other] > 0]
    if not better:
        return None
    return max(better, key=gains.__getitem__) if move == "best" else better[0]


def hill_climb(grid: Grid, start: Cell, aim: Aim, diagonals: bool, move: Move) -> list[Cell]:
    """The cells visited, from the start to the first that has no strictly better neighbour."""
    path = [start]
    while (cell := next_cell(grid, path[-1], aim, diagonals, move)) is not None:
        path.append(cell)
    return path


def summits(grid: Grid, aim: Aim, diagonals: bool, move: Move) -> dict[Cell, Cell]:
    """Where hill climbing stops from each cell, in reading order."""
    cells = [(row, column) for row in range(len(grid)) for column in range(len(grid[0]))]
    stops: dict[Cell, Cell] = {}
    # Best cells first, so that the cell moved to has always been settled.
    for cell in sorted(cells, key=lambda cell: gain(grid[cell[0]][cell[1]], 0, aim)):
        following = next_cell(grid, cell, aim, diagonals, move)
        stops[cell] = cell if following is None else stops[following]
    return {cell: stops[cell] for cell in cells}


def exponent(current: Value, proposed: Value, temperature: Value, aim: Aim) -> Q:
    """The x for which annealing accepts the move with probability exp(-x): 0 unless the move is worse."""
    loss = -gain(current, proposed, aim)
    return _ONE * loss / temperature if loss > 0 else _ZERO


def _decay_bounds(x: Q) -> Iterator[tuple[Q, Q]]:
    """Ever closer bounds on exp(-x), x >= 0, from the series for exp(x) and a bound on its tail."""
    total = term = Q(1)
    for n in count(1):
        term = term * x / n
        total += term
        ratio = x / (n + 1)
        yield (1 / (total + term * ratio / (1 - ratio)) if ratio < 1 else Q(0)), 1 / total


def below_decay(u: Value, x: Q) -> bool:
    """Whether u < exp(-x). This ends because exp(-x) is irrational for every rational x > 0."""
    if u < (least := 1 - x) or u * (2 - least) > 1:  # 1 - x <= exp(-x) <= 1 / (1 + x)
        return u < least
    return next(u < high for low, high in _decay_bounds(x) if not low < u < high)


@lru_cache(maxsize=256)
def decay(x: Q) -> Q:
    """exp(-x), correctly rounded to 24 places."""
    rounded = ((to_decimal(low, 24), to_decimal(high, 24)) for low, high in _decay_bounds(x))
    return Q(int(next(low for low, high in rounded if low == high).replace(".", "")), 10**24)


class Trial(NamedTuple):
    """One step of annealing. States are positions in the list of values."""

    current: int
    proposed: int
    temperature: Value
    exponent: Q
    draw: Value
    accepted: bool

    @property
    def after(self) -> int:
        return self.proposed if self.accepted else self.current


def anneal(
    values: Sequence[Value],
    start: int,
    moves: Sequence[int],
    temperatures: Sequence[Value],
    draws: Sequence[Value],
    aim: Aim,
) -> list[Trial]:
    """Annealing on a ring. A move is an offset, and a worse one is taken if its draw is below exp(-x)."""
    trials: list[Trial] = []
    current = start
    for move, temperature, draw in zip(moves, temperatures, draws, strict=True):
        proposed = (current + move) % len(values)
        x = exponent(values[current], values[proposed], temperature, aim)
        trials.append(Trial(current, proposed, temperature, x, draw, x == 0 or below_decay(draw, x)))
        current = trials[-1].after
    return trials


def reachable(values: Sequence[Value], start: int, reach: int, moves: Moves) -> list[int]:
    """The states on a line that a maximizing search can visit, if its random choices fall luckily.

    Its neighbours are the states up to ``reach`` places away. It moves to a ``best`` one if that is
    higher, to any ``higher`` one, to a best one even if that is only ``level``, or to ``any``.
    """
    found = [start]
    for here in found:
        around = [at for at in range(max(0, here - reach), min(len(values), here + reach + 1)) if at != here]
        floor = values[here] if moves == "higher" else max(values[at] for at in [here, *around])
        for at in around:
            allowed = values[at] >= floor and (moves == "level" or values[at] > values[here])
            if at not in found and (allowed or moves == "any"):
                found.append(at)
    return sorted(found)
