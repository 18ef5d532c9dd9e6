"""Telling independent variables from dependent ones by their joint tables."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    form,
    listed,
    side_by_side,
)
from exactam.generators.probability import joints
from exactam.generators.probability.chances import (
    Probability,
    Size,
    check_distribution,
    check_length,
    sized,
    tenth,
    tenths,
)
from exactam.generators.probability.joints import Side, Variable
from exactam.generators.probability.working import cell, equals, num, times
from exactam.solvers.probability import Table, column_sums, dependent_cells, row_sums

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")

Entries = Annotated[tuple[Annotated[tuple[Probability, ...], Side], ...], Side]


class Candidates(NamedTuple):
    tables: Annotated[tuple[Entries, ...], Limit(1, len(_NUMERALS))]

    def check(self) -> None:
        for index, entries in enumerate(self.tables):
            for row, line in enumerate(entries):
                check_length(line, len(entries[0]), "column", f"tables[{index}][{row}]")
            check_distribution(row_sums(entries), f"tables[{index}]")


def candidates(rng: Rng, size: Size) -> Iterator[Candidates]:
    count = sized(size.difficulty, 3, 4, 5)
    while True:
        yield Candidates(tuple(_table(rng, dependent=rng.chance(1, 2)) for _ in range(count)))


def _table(rng: Rng, dependent: bool) -> Entries:
    """A dependent table moves a little probability round a rectangle, which leaves its marginals round."""
    while True:
        share, across = tenth(rng), tenths(rng, 3)
        top, bottom = ([weight * one for one in across] for weight in (share, 1 - share))
        if dependent:
            gains, loses = rng.sample(range(3), 2)
            shift = Q(rng.between(1, 4), 100)
            for column, change in ((gains, shift), (loses, -shift)):
                top[column] += change
                bottom[column] -= change
        if min(top + bottom) > 0:
            return tuple(top), tuple(bottom)


@form("probability/independence", "Independence", sample=candidates)
def independence(given: Candidates, size: Size) -> Problem:
    """In which of several joint tables are the two variables independent?"""
    tables: dict[str, Table] = dict(zip(_NUMERALS, given.tables, strict=False))
    failures = {name: dependent_cells(entries) for name, entries in tables.items()}
    key = [name for name, cells in failures.items() if not cells]
    part = Part(
        "independent",
        "In which tables are $X$ and $Y$ independent?",
        Subset(key, list(tables)),
        _mistakes(tables, failures),
        weight=2,
        choice_prompt="Which is the complete list of the tables in which $X$ and $Y$ are independent?",
    )
    return Problem(
        statement=_statement(tables),
        parts=[part],
        solution=_explain(tables, failures),
        workload=sum(len(row) for entries in given.tables for row in entries),
    )


def _mistakes(tables: dict[str, Table], failures: dict[str, list[tuple[int, int]]]) -> Iterator[Mistake]:
    yield Mistake(
        "one-entry-checked",
        "This tests the first entry only. The product rule must hold for every entry.",
        [name for name, cells in failures.items() if (0, 0) not in cells],
    )
    yield Mistake(
        "equal-rows",
        "This looks for equal rows. Under independence the rows need only be in proportion.",
        [name for name, entries in tables.items() if all(row == entries[0] for row in entries)],
    )
    yield Mistake(
        "test-reversed",
        "These are the tables that fail the product rule. Independence means that it holds.",
        [name for name, cells in failures.items() if cells],
    )


def _axes(entries: Table) -> tuple[Variable, Variable]:
    values = tuple("012345")
    return Variable("X", values[: len(entries)]), Variable("Y", values[: len(entries[0])])


def _statement(tables: dict[str, Table]) -> Content:
    yield "Each table is a joint distribution $P(X, Y)$ of two random variables."
    shown = [
        joints.plain_table(entries, *_axes(entries), f"Table {name}") for name, entries in tables.items()
    ]
    yield from (side_by_side(*shown[at : at + 2]) for at in range(0, len(shown), 2))


def _explain(tables: dict[str, Table], failures: dict[str, list[tuple[int, int]]]) -> Content:
    yield (
        "$X$ and $Y$ are independent exactly when every entry is the product of its row's sum and its "
        "column's sum: $P(x, y) = P(x) P(y)$. One entry that fails is enough to make them dependent."
    )
    for name, entries in tables.items():
        down, across = row_sums(entries), column_sums(entries)
        row, column = (failures[name] or [(0, 0)])[0]
        sums = f"Its rows sum to {listed(map(cell, down))}, and its columns to {listed(map(cell, across))}."
        test = equals(
            f"P(X = {row}) P(Y = {column})",
            times([down[row], across[column]]),
            num(down[row] * across[column]),
        )
        if failures[name]:
            yield (
                f"**Table {name}: dependent.** {sums} {test}, but that entry is "
                f"${num(entries[row][column])}$."
            )
        else:
            yield (
                f"**Table {name}: independent.** {sums} {test} matches its entry, and so does every other "
                "product."
            )
