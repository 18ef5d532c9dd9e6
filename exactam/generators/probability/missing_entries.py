"""Inverse: the entries that make two variables independent."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    entered,
    form,
    steps,
)
from exactam.generators.probability import joints
from exactam.generators.probability.chances import Decimal, Probability, Size, ratio, sized, tenths
from exactam.generators.probability.joints import Axis, Side
from exactam.generators.probability.working import alike, equals, num, over
from exactam.solvers.probability import Cell, Filled, complete, independent, row_sums, total

BLANK: Literal["?"] = "?"
MAX_BLANKS = 8


class Gapped(NamedTuple):
    rows: Axis
    columns: Axis
    table: Annotated[tuple[tuple[Probability | Literal["?"], ...], ...], Side]

    def check(self) -> None:
        joints.check_shape(self.table, self.rows, self.columns)
        if not 1 <= len(self.letters()) <= MAX_BLANKS:
            raise InputError(f'write "?" for each missing entry, from 1 to {MAX_BLANKS} of them.', "table")

    def known(self) -> dict[Cell, Q]:
        entries = (((r, c), entry) for r, row in enumerate(self.table) for c, entry in enumerate(row))
        return {place: entry for place, entry in entries if not isinstance(entry, str)}

    def letters(self) -> dict[Cell, str]:
        blanks = [
            (r, c) for r, row in enumerate(self.table) for c, one in enumerate(row) if isinstance(one, str)
        ]
        return dict(zip(blanks, ascii_lowercase, strict=False))

    def grid(self, entries: dict[Cell, Q]) -> list[list[Q]]:
        return [[entries[r, c] for c in range(len(row))] for r, row in enumerate(self.table)]


def gapped_tables(rng: Rng, size: Size) -> Iterator[Gapped]:
    """One row and one column stay whole, so the missing entries are always determined."""
    height, width, count = sized(size.difficulty, (2, 4, 2), (3, 4, 3), (4, 4, 5))
    axes = joints.variables(rng, height, width)
    while True:
        down, across = tenths(rng, height), tenths(rng, width)
        if len(set(down)) < min(height, 3) or len(set(across)) < 3:
            continue
        whole_row, whole_column = rng.below(height), rng.below(width)
        free = [(r, c) for r in range(height) for c in range(width) if r != whole_row and c != whole_column]
        blanks = rng.sample(free, count)
        yield Gapped(
            *axes,
            tuple(
                tuple(BLANK if (r, c) in blanks else p * q for c, q in enumerate(across))
                for r, p in enumerate(down)
            ),
        )


@form("probability/missing-entries", "Completing an independent table", sample=gapped_tables)
def missing_entries(gapped: Gapped, size: Size) -> Problem:
    """Inverse: the missing entries of a joint table that make its two variables independent."""
    known, letters = gapped.known(), gapped.letters()
    found = complete(known, list(letters))
    if len(found) < len(letters):
        cause = "too few entries are known to find the others by proportion. Give a whole row or column."
        raise InputError(cause, "table")
    entries = known | {place: step.value for place, step in found.items()}
    grid = gapped.grid(entries)
    if total(row_sums(grid)) != 1 or not independent(grid) or min(entries.values()) < 0:
        raise InputError("no missing entries make this a distribution of independent variables.", "table")
    first = next(iter(letters))
    part = Part(
        "entries",
        "Find the missing entries." if len(letters) > 1 else "Find the missing entry.",
        Boxes({letter: Decimal(entries[place], f"${letter}$") for place, letter in letters.items()}),
        _mistakes(known, entries, {place: found[place] for place in letters}),
        weight=len(letters),
        follows=lambda: _last_from_the_others(known, list(letters.values())),
        choice_prompt="What is $a$?",
        choice_box="a",
    )
    return Problem(
        statement=_statement(gapped),
        parts=[part],
        solution=_explain(gapped, entries, found),
        workload=2 * len(found),
        worthwhile=all(entries[first] != known[place] for place in found[first].sources),
    )


def _last_from_the_others(known: dict[Cell, Q], letters: list[str]) -> dict[str, Term]:
    *others, last = letters
    if not others:
        return {}
    first, *rest = (entered(f"entries.{letter}") for letter in others)
    return {last: 1 - total(known.values()) - sum(rest, first)}


def _mistakes(known: dict[Cell, Q], entries: dict[Cell, Q], found: dict[Cell, Filled]) -> Iterator[Mistake]:
    yield Mistake(
        "shared-equally",
        "This shares out what is left equally. The entries then sum to 1, but the rows are out of "
        "proportion.",
        [(1 - total(known.values())) / len(found)] * len(found),
    )
    corners = [[entries[place] for place in step.sources] for step in found.values()]
    if all(len(three) == 3 and all(three) for three in corners):
        yield Mistake(
            "rows-equal",
            "This copies another row. Under independence the rows are in proportion, but need not be equal.",
            [above for _, above, _ in corners],
        )
        yield Mistake(
            "equal-differences",
            "This keeps the difference between two rows constant. It is their ratio that is constant.",
            [beside + above - opposite for beside, above, opposite in corners],
        )
        yield Mistake(
            "ratio-inverted",
            "This scales by the ratio of two rows upside down. Check which row is the larger.",
            [ratio(above * opposite, beside) for beside, above, opposite in corners],
        )


def _statement(gapped: Gapped) -> Content:
    known, letters = gapped.known(), gapped.letters()
    yield (
        f"{joints.introduce(gapped.rows, gapped.columns)} The two variables are **independent**. "
        "A letter stands for a missing entry."
    )
    cell = alike(known.values())
    texts = {place: cell(p) for place, p in known.items()} | {at: f"${name}$" for at, name in letters.items()}
    cells = [[texts[r, c] for c in range(len(row))] for r, row in enumerate(gapped.table)]
    yield joints.labelled(cells, gapped.rows, gapped.columns)


def _explain(gapped: Gapped, entries: dict[Cell, Q], found: dict[Cell, Filled]) -> Content:
    yield (
        "Under independence each entry is its row's probability times its column's. So any two rows are in "
        "the same ratio in every column, and likewise any two columns."
    )
    yield steps(_step(gapped, entries, place, step) for place, step in found.items())
    yield "As a check, the entries sum to 1, and each is the product of its row's sum and its column's sum."
    yield joints.with_margins(gapped.grid(entries), gapped.rows, gapped.columns)


def _step(gapped: Gapped, entries: dict[Cell, Q], place: Cell, step: Filled) -> str:
    letter = gapped.letters()[place]
    if not step.sources:
        return (
            f"The entries sum to 1, so the rest of this line shares what is left, in the proportions of a "
            f"complete line beside it: ${letter} = {num(step.value)}$."
        )
    beside, above, opposite = (entries[source] for source in step.sources)
    row, column = step.sources[2]
    scaled = rf"{num(above)} \times {over(beside, opposite)}"
    return (
        f"Column ${gapped.columns.has(column)}$ gives the ratio of row ${gapped.rows.has(place[0])}$ to row "
        f"${gapped.rows.has(row)}$. Apply it in column ${gapped.columns.has(place[1])}$: "
        f"{equals(letter, scaled, num(step.value))}."
    )
