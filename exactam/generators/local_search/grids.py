"""A grid of values to climb on: its conventions, its cells' names, its rules in words and its figure."""

from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import XY, Convention, Drawing, Figure, InputError, Limit, Q, between, text_width
from exactam.generators.graph_search.graphs import inline
from exactam.solvers.local_search import Aim, Cell, Grid, Move

Value = Annotated[int | Q, Limit(-(10**6), 10**6)]
Values = Annotated[tuple[Annotated[tuple[Value, ...], Limit(1, 12)], ...], Limit(1, 12)]
AimRule = Annotated[Aim, Convention("Whether high or low values are sought.")]
NeighbourRule = Annotated[Literal[4, 8], Convention("Whether diagonal cells are neighbours too.")]
MoveRule = Annotated[Move, Convention("Move to the best neighbour, or to the first better one.")]


class Climber(NamedTuple):
    aim: Aim
    diagonals: bool
    move: Move

    def describe(self, grid: Grid) -> str:
        better, best = ("higher", "highest") if self.aim == "maximize" else ("lower", "lowest")
        around = "the cells around it, diagonals included"
        if not self.diagonals:
            around = "the cells above, below, left and right of it"
        order = "in reading order (row by row from the top, left to right)"
        values = [value for row in grid for value in row]
        step = f"Each step moves to the {best} neighbour, if that is strictly {better}."
        if self.move == "first":
            step = f"Each step moves to the **first** neighbour that is strictly {better}, {order}."
        elif len(set(values)) < len(values):
            step += f" Ties go to the first {order}."
        return (
            f"Hill climbing seeks the **{best}** value in this grid. A cell's neighbours are {around}. "
            f"{step} The climb stops when no neighbour is {better}. A cell is named by its column and row, "
            "so A1 is at the top left."
        )

    def wrong_ways(self) -> Iterable[tuple[str, str, "Climber"]]:
        yield (
            "wrong-neighbours",
            "Read again whether diagonal cells are neighbours.",
            self._replace(diagonals=not self.diagonals),
        )
        if self.move == "best":
            feedback = "This takes the first better neighbour. Compare them all before moving."
            yield "first-better", feedback, self._replace(move="first")
        else:
            feedback = "This takes the best neighbour, where the first better one is wanted."
            yield "best-neighbour", feedback, self._replace(move="best")


def check_grid(grid: Grid) -> None:
    if len(set(map(len, grid))) > 1:
        raise InputError("the rows must have the same length.", "grid")
    if len(grid) * len(grid[0]) < 2:
        raise InputError("a grid needs at least two cells.", "grid")


def cells_of(grid: Grid) -> list[Cell]:
    return [(row, column) for row in range(len(grid)) for column in range(len(grid[0]))]


def name(cell: Cell) -> str:
    return f"{ascii_uppercase[cell[1]]}{cell[0] + 1}"


def names(cells: Iterable[Cell]) -> list[str]:
    return [name(cell) for cell in cells]


def optima(grid: Grid, aim: Aim) -> list[Cell]:
    best = (max if aim == "maximize" else min)(value for row in grid for value in row)
    return [(row, column) for row, column in cells_of(grid) if grid[row][column] == best]


def draw(
    grid: Grid, *, shaded: Collection[Cell] = (), moves: Sequence[tuple[Cell, Cell]] = (), ticks: str = ""
) -> Figure:
    drawing = Drawing()
    texts = [[f"${inline(value)}$" for value in row] for row in grid]
    width, height = max(40, *(text_width(text) + 24 for row in texts for text in row)), 36

    def centre(cell: Cell) -> XY:
        return cell[1] * width, cell[0] * height

    for row, column in cells_of(grid):
        x, y = centre((row, column))
        drawing.rectangle((x, y), width, height, fill=15 if (row, column) in shaded else None)
        drawing.label((x, y), texts[row][column])
        if ticks:
            drawing.tick((x + width / 2 - 7, y - height / 2 + 7), ticks, name((row, column)))
        if row == 0:
            drawing.label((x, -height / 2 - 9), f"**{ascii_uppercase[column]}**", size=9)
        if column == 0:
            drawing.label((-width / 2 - 10, y), f"**{row + 1}**", size=9)
    for here, there in moves:
        reach = 9 / (width if here[0] == there[0] else height)
        drawing.arrow(*(between(centre(here), centre(there), 0.5 + side * reach) for side in (-1, 1)))
    rows = " ".join(f"Row {number}: {', '.join(row)}." for number, row in enumerate(texts, 1))
    arrows = "; ".join(f"{name(here)} to {name(there)}" for here, there in moves)
    return drawing.figure(
        f"A grid with columns lettered from A on the left. {rows}" + f" Arrows: {arrows}." * bool(moves)
    )
