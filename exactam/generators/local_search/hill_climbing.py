"""Where hill climbing goes from one start."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Option,
    Order,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    dec,
    form,
    listed,
    table,
)
from exactam.generators.local_search.grids import (
    AimRule,
    Climber,
    MoveRule,
    NeighbourRule,
    Values,
    cells_of,
    check_grid,
    draw,
    name,
    names,
    optima,
)
from exactam.solvers.local_search import Cell, Grid, Value, hill_climb, neighbours

_PEAKS = 5


class Rules(NamedTuple):
    rows: Annotated[int, Option("Rows of the grid."), Limit(4, 8)] = 5
    columns: Annotated[int, Option("Columns of the grid."), Limit(5, 8)] = 6
    aim: AimRule = "maximize"
    neighbours: NeighbourRule = 4
    move: MoveRule = "best"
    difficulty: Difficulty = "medium"

    @property
    def climber(self) -> Climber:
        return Climber(self.aim, self.neighbours == 8, self.move)


class Climb(NamedTuple):
    grid: Values
    start: tuple[int, int]  # row and column from the top left, from 0

    def check(self) -> None:
        check_grid(self.grid)
        if self.start not in cells_of(self.grid):
            last = [len(self.grid) - 1, len(self.grid[0]) - 1]
            raise InputError(f"this must be a [row, column] from [0, 0] to {last}.", "start")


def climbs(rng: Rng, rules: Rules) -> Iterator[Climb]:
    """Twins share the start and the values. A random grid's climbs are very short, so each one is planted."""
    blank = [[0] * rules.columns] * rules.rows
    around = {cell: neighbours(blank, cell, rules.neighbours == 8) for cell in cells_of(blank)}
    values = sorted(rng.sample(range(1, 100), len(around)), reverse=rules.aim == "minimize")
    start = rng.between(1, rules.rows - 2), rng.between(1, rules.columns - 2)
    moves = {"easy": 3, "medium": 4, "hard": 6}[rules.difficulty]
    while True:
        path = [start]
        passed = {start}  # the path may not come back beside itself, or the climb would cut the corner
        while len(path) <= moves and (onward := [cell for cell in around[path[-1]] if cell not in passed]):
            passed.update(onward)
            path.append(rng.choice(onward))
        if len(path) > moves and (ranks := _ranks(rng, path, around, rules.move == "first")):
            rows = ((values[ranks[r, c]] for c in range(rules.columns)) for r in range(rules.rows))
            yield Climb(tuple(map(tuple, rows)), start)


def _ranks(rng: Rng, path: list[Cell], around: dict[Cell, list[Cell]], first: bool) -> dict[Cell, int] | None:
    """Each cell's place in the order from worst to best, such that the climb follows the path, or None.

    Where there is room, the best few values stand apart and the climb ends on one of them. They are the
    choices offered, so a look at a choice's neighbours does not rule it out.
    """
    size = len(around)
    room = size - len({cell for here in path for cell in around[here]})
    peaks = range(size - _PEAKS if room >= _PEAKS else size, size)
    rising = sorted(rng.sample(range(size // 5, peaks[0] if peaks else size - 1), len(path)))
    ranks = dict(zip(path, [*rising[:-1], rng.choice(peaks or rising[-1:])], strict=True))
    ceilings = dict.fromkeys(around, size)
    for here, there in zip(path, [*path[1:], path[-1]], strict=True):
        for cell in around[here]:
            if not first or cell < there or here == there:
                ceilings[cell] = min(ceilings[cell], ranks[here if first else there])
    free = rng.shuffled(cell for cell in around if ceilings[cell] == size and cell not in ranks)
    for peak in reversed(peaks):
        if free and peak != ranks[path[-1]]:
            top = free.pop()
            ranks[top], free = peak, [cell for cell in free if cell not in around[top]]
    spare = [rank for rank in range(size) if rank not in ranks.values()]
    for cell in sorted(rng.shuffled(cell for cell in around if cell not in ranks), key=ceilings.__getitem__):
        low_enough = bisect_left(spare, ceilings[cell])
        if not low_enough:
            return None
        ranks[cell] = spare.pop(rng.below(low_enough))
    return ranks


def facts(climb: Climb, rules: Rules) -> dict[str, Any]:
    path = hill_climb(climb.grid, climb.start, *rules.climber)
    return {
        "path": path,
        "value": Q(1) * _at(climb.grid, path[-1]),
        "global": path[-1] in optima(climb.grid, rules.aim),
    }


def _at(grid: Grid, cell: Cell) -> Value:
    return grid[cell[0]][cell[1]]


@form("local-search/hill-climbing", "Hill climbing", sample=climbs, facts=facts, primary=True)
def hill_climbing(climb: Climb, rules: Rules) -> Problem:
    """The cells that hill climbing visits on a grid, and the value at which it stops."""
    grid, climber = climb.grid, rules.climber
    path = hill_climb(grid, climb.start, *climber)
    stop = _at(grid, path[-1])
    values = sorted({value for row in grid for value in row}, reverse=rules.aim == "maximize")
    parts = [
        Part(
            "stop",
            "What is the value of the cell where the climb stops?",
            Whole(stop, among=values[:_PEAKS] if stop in values[:_PEAKS] else values),
            _mistakes(climb, climber, path, lambda wrong: _at(grid, wrong[-1]), jump=True),
        ),
        Part(
            "path",
            f"Name the cells that the climb visits, in order, beginning with {name(climb.start)}.",
            lambda: Order(names(path), names(cells_of(grid)), given=1),
            _mistakes(climb, climber, path, names, jump=False),
            weight=2,
            reveals=["stop"],
        ),
    ]

    def statement() -> Content:
        yield f"{climber.describe(grid)} The climb starts at the shaded cell, {name(climb.start)}."
        yield draw(grid, shaded=[climb.start])

    return Problem(statement(), parts, _explain(grid, climber, path), workload=len(path))


def _mistakes(
    climb: Climb, climber: Climber, path: list[Cell], answer: Callable[[list[Cell]], object], *, jump: bool
) -> Iterator[Mistake]:
    if jump:
        feedback = "This is the best value in the whole grid, but hill climbing sees only its neighbours."
        yield Mistake("global-optimum", feedback, answer(optima(climb.grid, climber.aim)))
    for mistake, feedback, wrong in climber.wrong_ways():
        yield Mistake(mistake, feedback, answer(hill_climb(climb.grid, climb.start, *wrong)))
    for early in (path[:2], path[:-1] or path):
        yield Mistake("stopped-early", "This cell still has a better neighbour.", answer(early))


def _explain(grid: Grid, climber: Climber, path: list[Cell]) -> Content:
    def valued(cell: Cell) -> str:
        return f"{name(cell)} (${dec(_at(grid, cell))}$)"

    yield "Compare each cell with its neighbours."
    rows = [["At", "Neighbours", "Move to"]]
    for here, there in zip(path, [*names(path[1:]), "none is better: stop"], strict=True):
        rows.append([valued(here), ", ".join(map(valued, neighbours(grid, here, climber.diagonals))), there])
    yield table(rows)
    yield draw(grid, shaded=path, moves=list(pairwise(path)))
    best = optima(grid, climber.aim)
    verdict = f"only a local optimum: the best value is at {listed(map(valued, best))}"
    yield f"It stops at {valued(path[-1])}, which is {'a global optimum' if path[-1] in best else verdict}."
