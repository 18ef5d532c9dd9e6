"""The joint table of two variables, which several forms share."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import Cosmetic, InputError, Limit, Q, Rng, Symbol, Table, literal, table
from exactam.generators.probability.chances import Story, Values, check_distinct, check_length
from exactam.generators.probability.working import alike, word
from exactam.solvers.probability import column_sums, row_sums


class Variable(NamedTuple):
    name: Symbol
    values: Values
    meaning: Story = ""

    def check(self) -> None:
        check_distinct(self.values, "values")

    def has(self, index: int) -> str:
        """Maths for the event that it takes that value."""
        return f"{word(self.name)} = {word(self.values[index])}"


Axis = Annotated[Variable, Cosmetic]
Side = Limit(2, 6)

_PAIRS = (
    ("W", "sun rain fog snow", "the weather", "B", "early punctual late cancelled", "how the bus runs"),
    ("D", "tea coffee juice cocoa", "a customer's drink", "S", "small medium large giant", "its size"),
    ("C", "red green blue white", "a toy block's colour", "S", "cube cone ball ring", "its shape"),
    ("T", "bus bike foot tram", "how a visitor travels", "G", "north east south west", "the gate they use"),
    ("G", "jazz folk rock pop", "a song's genre", "D", "phone radio laptop tablet", "the device it plays on"),
    ("F", "apple pear plum peach", "the fruit in a crate", "M", "road rail sea air", "how it is shipped"),
)


def variables(rng: Rng, rows: int, columns: int) -> tuple[Variable, Variable]:
    first, down, first_meaning, second, across, second_meaning = rng.choice(_PAIRS)
    return (
        Variable(first, tuple(down.split()[:rows]), first_meaning),
        Variable(second, tuple(across.split()[:columns]), second_meaning),
    )


def check_shape(entries: Sequence[Sequence[object]], rows: Variable, columns: Variable) -> None:
    if rows.name == columns.name:
        raise InputError(f'both variables are named "{rows.name}".', "columns.name")
    check_length(entries, len(rows.values), f"value of {rows.name}", "table")
    for index, row in enumerate(entries):
        check_length(row, len(columns.values), f"value of {columns.name}", f"table[{index}]")


def introduce(rows: Variable, columns: Variable) -> str:
    first, second = word(rows.name), word(columns.name)
    meanings = [f"${word(one.name)}$ be {literal(one.meaning)}" for one in (rows, columns) if one.meaning]
    opening = f"Let {' and '.join(meanings)}. " if meanings else ""
    return f"{opening}The table gives the joint distribution $P({first}, {second})$."


def labelled(cells: Sequence[Sequence[str]], rows: Variable, columns: Variable, caption: str = "") -> Table:
    header = ["", *(f"${columns.has(index)}$" for index in range(len(columns.values)))]
    body = [[f"${rows.has(index)}$", *row] for index, row in enumerate(cells)]
    return table([header, *body], header_columns=1, caption=caption)


def plain_table(
    entries: Sequence[Sequence[Q]], rows: Variable, columns: Variable, caption: str = ""
) -> Table:
    cell = alike(entry for row in entries for entry in row)
    return labelled([list(map(cell, row)) for row in entries], rows, columns, caption)


def with_margins(entries: Sequence[Sequence[Q]], rows: Variable, columns: Variable) -> Table:
    cell = alike(entry for row in entries for entry in row)
    header, *body = plain_table(entries, rows, columns)["rows"]
    summed = [[*row, cell(whole)] for row, whole in zip(body, row_sums(entries), strict=True)]
    last = ["Sum", *map(cell, column_sums(entries)), "$1$"]
    return table([[*header, "Sum"], *summed, last], header_columns=1)
