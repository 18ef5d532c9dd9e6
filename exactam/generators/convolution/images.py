"""Convolution in two dimensions."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Limit,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    bullets,
    dec,
    form,
    formula,
    side_by_side,
    table,
)
from exactam.generators.convolution import filters
from exactam.generators.convolution.filters import Cell, Kernel, Picture, Rules
from exactam.solvers.convolution import apply_filter, weights

_SIDE = 4


class Filtering(NamedTuple):
    image: Picture
    kernel: Kernel
    cells: Annotated[tuple[Cell, ...], Limit(0, 20)] = ()  # the outputs that are asked; all, if none is named

    def check(self) -> None:
        filters.require_rectangle(self.image, "image")
        filters.require_rectangle(self.kernel, "kernel")
        if len(set(self.cells)) < len(self.cells):
            raise InputError("a cell is listed twice.", "cells")

    def outputs(self, rules: Rules) -> tuple[range, range]:
        return rules.outputs(len(self.image), len(self.kernel)), rules.outputs(
            len(self.image[0]), len(self.kernel[0])
        )


def filterings(rng: Rng, rules: Rules) -> Iterator[Filtering]:
    """Unless only valid outputs exist, two of the three that are asked need the padding."""
    taps = [
        Q(rng.choice((-2, -1, -1, 1, 1, 2, 3)))
        for _ in range({"easy": 3, "medium": 5, "hard": 8}[rules.difficulty])
    ]
    flat = rng.shuffled([*taps, *[Q(0)] * (9 - len(taps))])
    kernel = tuple(tuple(flat[at : at + 3]) for at in (0, 3, 6))
    inner, rim = (1, _SIDE - 2), (0, _SIDE - 1)
    if rules.extent == "valid":
        cells = rng.sample(product(inner, inner), 3)
    else:
        edge = rng.choice([*product(inner, rim), *product(rim, inner)])
        cells = [edge, (rng.choice(inner), rng.choice(inner)), (rng.choice(rim), rng.choice(rim))]
    while True:
        image = tuple(tuple(Q(rng.below(10)) for _ in range(_SIDE)) for _ in range(_SIDE))
        yield Filtering(image, kernel, tuple(cells))


def facts(given: Filtering, rules: Rules) -> dict[str, Any]:
    return {"output": apply_filter(given.image, given.kernel, rules.operation, rules.extent, rules.padding)}


@form("convolution/image", "Filtering an image", sample=filterings, facts=facts, primary=True)
def filtered(given: Filtering, rules: Rules) -> Problem:
    """Convolution in two dimensions: outputs inside an image and at its border, with stated padding."""
    image, kernel, (rows, columns) = given.image, given.kernel, given.outputs(rules)
    for place, (row, column) in enumerate(given.cells):
        if row not in rows or column not in columns:
            raise InputError(
                f"the output has rows {rows[0]} to {rows[-1]} and columns {columns[0]} to {columns[-1]}.",
                f"cells[{place}]",
            )
    cells = given.cells or tuple(product(rows, columns))
    output = rules.at(image, kernel, cells)

    def blanks() -> Content:
        if not given.cells:
            boxes = (
                [f"[[output.y{at * len(columns) + place}]]" for place in range(len(columns))]
                for at in range(len(rows))
            )
            yield filters.grid_table("y", rows, columns, boxes)

    part = Part(
        "output",
        "Find these entries of the output.",
        Boxes(
            {
                f"y{place}": Whole(value, f"${_named(cells[place])}$", decimal=True)
                for place, value in enumerate(output)
            }
        ),
        rules.mistakes(image, kernel, cells),
        weight=3,
        blocks=blanks(),
        choice_prompt=f"What is ${_named(cells[0])}$?",
        choice_box="y0",
    )
    workload = len(cells) * sum(map(bool, (weight for row in kernel for weight in row)))
    return Problem(_statement(given, rules), [part], _explain(given, rules, cells), workload, all(output))


def _named(cell: Cell) -> str:
    return f"y[{cell[0]}, {cell[1]}]"


def _statement(given: Filtering, rules: Rules) -> Content:
    yield f"The {rules.operation} of an image $x$ with a kernel $h$ is"
    yield formula(filters.definition(rules.operation, 2))
    yield f"{filters.INDICES} The kernel has only the weights shown. {rules.outside()}"
    yield side_by_side(filters.image_table(given.image), filters.kernel_table(given.kernel, rules.operation))


def _explain(given: Filtering, rules: Rules, cells: tuple[Cell, ...]) -> Content:
    yield f"{filters.method(rules.operation)} The weights lie like this, with $h[0, 0]$ over $x[m, n]$:"
    yield table(
        ([f"${dec(weight)}$" for weight in row] for row in weights(given.kernel, rules.operation)),
        header_rows=0,
    )
    yield f"Row by row, take each non-zero weight times the entry beneath it. {rules.outside()}"
    yield bullets(
        f"${_named(cell)} =$ {filters.products(rules.terms(given.image, given.kernel, cell))}"
        for cell in cells
    )
