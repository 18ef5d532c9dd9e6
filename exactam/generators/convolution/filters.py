"""The conventions, indexing, tables and mistakes that the convolution forms share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import Convention, Difficulty, InputError, Limit, Mistake, Q, Table, dec, factor, table
from exactam.solvers import convolution
from exactam.solvers.convolution import Extent, Grid, Operation, Padding, Term, weighted_sum, weights, window

Cell = tuple[int, int]
Row = Annotated[tuple[Q, ...], Limit(1, 12)]
Picture = Annotated[tuple[Row, ...], Limit(1, 12)]
Kernel = Annotated[tuple[Annotated[tuple[Q, ...], Limit(1, 7)], ...], Limit(1, 7)]
Flip = Annotated[Operation, Convention("A convolution flips the kernel; a correlation does not.")]

FLIP = "Check the sign of the index in the formula: it decides whether the kernel is flipped."
INDICES = "The bold numbers are indices: the first index is the row, and the second is the column."


class Rules(NamedTuple):
    operation: Flip = "convolution"
    extent: Annotated[
        Extent, Convention("The output is as large as the input, covers every overlap, or needs no padding.")
    ] = "same"
    padding: Annotated[Padding, Convention("What lies outside the input.")] = "zeros"
    difficulty: Difficulty = "medium"

    def outputs(self, length: int, width: int) -> range:
        """The output's indices along one axis, counted as the input's are."""
        starts = convolution.window_starts(length, width, self.extent)
        if not starts:
            raise InputError("the kernel is larger than the input, so there is no valid output.", "kernel")
        return range(starts.start + width // 2, starts.stop + width // 2)

    def terms(self, image: Grid, kernel: Grid, cell: Cell) -> list[Term]:
        top, left = cell[0] - len(kernel) // 2, cell[1] - len(kernel[0]) // 2
        return window(image, weights(kernel, self.operation), top, left, self.padding)

    def at(self, image: Grid, kernel: Grid, cells: Iterable[Cell]) -> list[Q]:
        return [weighted_sum(self.terms(image, kernel, cell)) for cell in cells]

    def mistakes(self, image: Grid, kernel: Grid, cells: Sequence[Cell]) -> Iterator[Mistake]:
        yield Mistake("flip-mishandled", FLIP, self.at(image, convolution.flipped(kernel), cells))
        other = self._replace(padding="nearest" if self.padding == "zeros" else "zeros")
        yield Mistake(
            "wrong-padding", "Read again what lies outside the input.", other.at(image, kernel, cells)
        )
        if len(kernel) > 1:
            for half in (kernel[::-1], [row[::-1] for row in kernel]):
                feedback = "The kernel is flipped both up-down and left-right, or not at all."
                yield Mistake("one-axis-flipped", feedback, self.at(image, half, cells))
        for shift in (-1, 1):
            moved = [(row + shift * (len(kernel) > 1), column + shift) for row, column in cells]
            feedback = "The window is one place off. Index 0 of the kernel lies over the entry wanted."
            yield Mistake("shifted-by-one", feedback, self.at(image, kernel, moved))
        unsigned = [[abs(weight) for weight in row] for row in kernel]
        yield Mistake(
            "signs-dropped", "This treats the negative weights as positive.", self.at(image, unsigned, cells)
        )

    def outside(self) -> str:
        return {
            "zeros": "Outside the range shown, $x$ is 0.",
            "nearest": "Outside the range shown, $x$ takes the value of the nearest entry.",
            "reflect": "Outside the range shown, $x$ is mirrored: $a, b, c$ continues as $c, b, a$.",
        }[self.padding]


def require_rectangle(grid: Grid, place: str) -> None:
    for index, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise InputError(
                f"this row has {len(row)} entries, but the first has {len(grid[0])}.", f"{place}[{index}]"
            )


def offsets(width: int, operation: Operation) -> range:
    """A kernel's indices along one axis. An even kernel has one more on the side that reads earlier input."""
    first = -((width - 1) // 2) if operation == "convolution" else -(width // 2)
    return range(first, first + width)


def definition(operation: Operation, dimensions: int) -> str:
    sign = "-" if operation == "convolution" else "+"
    if dimensions == 1:
        return rf"y[n] = \sum_{{m}} h[m] \, x[n {sign} m]"
    return rf"y[m, n] = \sum_{{i}} \sum_{{j}} h[i, j] \, x[m {sign} i, n {sign} j]"


def method(operation: Operation) -> str:
    if operation == "correlation":
        return "A correlation lays the kernel over the input as it stands, then multiplies and adds."
    return (
        "The minus sign in the formula flips the kernel. Lay the "
        "flipped kernel over the input, then multiply and add."
    )


def series(index: str, name: str, indices: Iterable[int], cells: Iterable[Q | str]) -> Table:
    return table(
        [[f"${index}$", *(f"${one}$" for one in indices)], [f"${name}[{index}]$", *map(_cell, cells)]],
        header_columns=1,
    )


def grid_table(
    name: str, rows: range, columns: range, grid: Iterable[Iterable[Q | str]], caption: str = ""
) -> Table:
    """The indices are bold, since they would otherwise pass for entries."""
    body = ([_bold(index), *map(_cell, row)] for index, row in zip(rows, grid, strict=True))
    return table([[f"${name}$", *map(_bold, columns)], *body], header_columns=1, caption=caption)


def _bold(index: int) -> str:
    return rf"$\mathbf{{{index}}}$"


def image_table(image: Grid) -> Table:
    return grid_table("x", range(len(image)), range(len(image[0])), image, "Image $x[m, n]$")


def kernel_table(kernel: Grid, operation: Operation, name: str = "h", kind: str = "Kernel") -> Table:
    rows, columns = offsets(len(kernel), operation), offsets(len(kernel[0]), operation)
    return grid_table(name, rows, columns, kernel, f"{kind} ${name}[i, j]$")


def _cell(value: Q | str) -> str:
    return value if isinstance(value, str) else f"${dec(value)}$"


def products(terms: Sequence[Term]) -> str:
    """Weights times pixels, and their sum. Each product is maths of its own, so that the line can break."""
    written = [rf"${factor(dec(weight))} \cdot {factor(dec(pixel))}$" for weight, pixel in terms]
    return f"{' $+$ '.join(written)} $= {dec(weighted_sum(terms))}$" if terms else "$0$"
