"""From which starts hill climbing reaches the global optimum, and what that means for random restarts."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Limit,
    Mistake,
    Number,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    entered,
    form,
    frac,
    listed,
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
    names,
    optima,
)
from exactam.solvers.local_search import Cell, Grid, neighbours, next_cell, summits


class Rules(NamedTuple):
    rows: Annotated[int, Option("Rows of the grid."), Limit(3, 6)] = 4
    columns: Annotated[int, Option("Columns of the grid."), Limit(4, 6)] = 4
    aim: AimRule = "maximize"
    neighbours: NeighbourRule = 4
    move: MoveRule = "best"


class Landscape(NamedTuple):
    grid: Values

    def check(self) -> None:
        check_grid(self.grid)


def landscapes(rng: Rng, rules: Rules) -> Iterator[Landscape]:
    """Twins share the values and the place of the best one."""
    size = rules.rows * rules.columns
    *others, best = sorted(rng.sample(range(1, 100), size), reverse=rules.aim == "minimize")
    place = rng.below(size)
    while True:
        values = rng.shuffled(others)
        values.insert(place, best)
        yield Landscape(tuple(tuple(values[at : at + rules.columns]) for at in range(0, size, rules.columns)))


def _good(stops: dict[Cell, Cell], best: list[Cell]) -> list[Cell]:
    return [cell for cell, stop in stops.items() if stop in best]


@form("local-search/good-starts", "Which starts reach the optimum?", sample=landscapes)
def good_starts(landscape: Landscape, rules: Rules) -> Problem:
    """Inverse: the starts from which hill climbing reaches the optimum, and a random start's chance."""
    grid, climber = landscape.grid, Climber(rules.aim, rules.neighbours == 8, rules.move)
    cells, stops, best = cells_of(grid), summits(grid, *climber), optima(grid, rules.aim)
    good = _good(stops, best)
    near = {cell for top in best for cell in [top, *neighbours(grid, top, climber.diagonals)]}
    goal = "the global optimum" if len(best) == 1 else "a global optimum"
    parts = [
        Part(
            "starts",
            f"From which starting cells does hill climbing end at {goal}? Include a start at the "
            "optimum itself.",
            lambda: Subset(names(good), names(cells)),
            _mistakes(grid, climber, good, near, names),
            weight=3,
        ),
        Part(
            "chance",
            "Hill climbing starts at a cell chosen uniformly at random. What is the probability that it "
            f"ends at {goal}?",
            Number(Q(len(good), len(cells)), within=(Q(1, len(cells)), 1)),
            _mistakes(grid, climber, good, near, lambda wrong: Q(len(wrong), len(cells))),
            reveals=["starts"],
        ),
        Part(
            "runs",
            "Hill climbing is run from uniformly random starts, chosen independently, until a run ends at "
            f"{goal}. What is the expected number of runs, including the last?",
            Number(Q(len(cells), len(good)), within=(1, len(cells))),
            _mistakes(grid, climber, good, near, lambda wrong: Q(len(cells), len(wrong)) if wrong else None),
            follows=lambda: 1 / entered("chance"),
            reveals=["starts", "chance"],
            default=False,
        ),
    ]

    def statement() -> Content:
        yield climber.describe(grid)
        yield draw(grid, ticks="starts")

    return Problem(
        statement=statement(),
        parts=parts,
        solution=_explain(grid, climber, good),
        workload=len(cells) - len(set(stops.values())),  # the arrows to draw
        worthwhile=len(near) < len(good) < len(cells),
    )


def _mistakes(
    grid: Grid, climber: Climber, good: list[Cell], near: set[Cell], answer: Callable[[list[Cell]], object]
) -> Iterator[Mistake]:
    yield Mistake("one-step-only", "A climb may take several steps to get there.", answer(sorted(near)))
    best = optima(grid, climber.aim)
    feedback = "A climb that starts at the optimum also ends there."
    yield Mistake("optimum-left-out", feedback, answer([cell for cell in good if cell not in best]))
    reached = list(best)
    sign = 1 if climber.aim == "maximize" else -1
    for row, column in reached:
        around = neighbours(grid, (row, column), climber.diagonals)
        reached += [
            (r, c) for r, c in around if sign * (grid[row][column] - grid[r][c]) > 0 and (r, c) not in reached
        ]
    feedback = (
        "From at least one of these cells an improving path leads there, but it is not the path that the "
        "rule takes."
    )
    yield Mistake("any-improving-path", feedback, answer(reached))
    for cell in [cell for cell in reached if cell not in good][:6]:
        yield Mistake("any-improving-path", feedback, answer([*good, cell]))
    for mistake, feedback, wrong in climber.wrong_ways():
        yield Mistake(mistake, feedback, answer(_good(summits(grid, *wrong), best)))


def _explain(grid: Grid, climber: Climber, good: list[Cell]) -> Content:
    cells, best = cells_of(grid), optima(grid, climber.aim)
    following = {cell: next_cell(grid, cell, *climber) for cell in cells}
    traps = [cell for cell in cells if following[cell] is None and cell not in best]
    yield (
        f"Draw an arrow from each cell to the one that hill climbing moves to. The best value is at "
        f"{listed(names(best))}."
        + f" A climb can also get stuck at {listed(names(traps), 'or')}, where no arrow leads out."
        * bool(traps)
    )
    yield draw(grid, shaded=good, moves=[(here, there) for here, there in following.items() if there])
    chance = Q(len(good), len(cells))
    yield (
        "Following the arrows backwards from the best value gives the shaded starts: "
        f"{listed(names(good))}. That is {len(good)} of {len(cells)} cells, so a random start succeeds "
        f"with probability $p = {frac(chance)}$, and random restarts need $1/p = {frac(1 / chance)}$ runs "
        "on average."
    )
