"""Marginal and conditional probabilities from a joint table."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import Content, InputError, Limit, Mistake, Part, Problem, Q, Rng, form, frac
from exactam.generators.probability import joints
from exactam.generators.probability.chances import (
    Decimal,
    Probability,
    Size,
    check_distribution,
    check_known,
    fraction,
    ratio,
    sized,
)
from exactam.generators.probability.joints import Axis, Side
from exactam.generators.probability.working import equals, num, over, plus
from exactam.solvers.probability import column_sums, independent, row_sums, total

Event = Annotated[dict[str, str], Limit(1, 1)]
"""A variable and its value."""


class Line(NamedTuple):
    """The row or column of the table in which an event holds."""

    maths: str
    cells: dict[tuple[int, int], Q]

    @property
    def probability(self) -> Q:
        return total(self.cells.values())

    def shared(self, other: "Line") -> Q:
        return total(entry for place, entry in self.cells.items() if place in other.cells)


class Joint(NamedTuple):
    rows: Axis
    columns: Axis
    table: Annotated[tuple[tuple[Probability, ...], ...], Side]
    query: Event
    given: Event
    marginal: Event | None = None
    either: Annotated[dict[str, str], Limit(2, 2)] | None = None

    def check(self) -> None:
        joints.check_shape(self.table, self.rows, self.columns)
        check_distribution(row_sums(self.table), "table")
        values = {one.name: one.values for one in (self.rows, self.columns)}
        for place in ("query", "given", "marginal", "either"):
            for name, value in (getattr(self, place) or {}).items():
                check_known([name], values, "variable", place)
                check_known([value], values[name], "value", f"{place}.{name}")
        if self.query.keys() == self.given.keys():
            raise InputError("this must be about the other variable than the query.", "given")
        if not self.lines(self.given)[0].probability:
            raise InputError("this has probability 0, so nothing can be conditioned on it.", "given")

    def lines(self, events: dict[str, str]) -> list[Line]:
        found = []
        for name, value in events.items():
            if name == self.rows.name:
                row = self.rows.values.index(value)
                found.append(Line(self.rows.has(row), {(row, c): p for c, p in enumerate(self.table[row])}))
            else:
                column = self.columns.values.index(value)
                cells = {(r, column): entries[column] for r, entries in enumerate(self.table)}
                found.append(Line(self.columns.has(column), cells))
        return found


def tables(rng: Rng, size: Size) -> Iterator[Joint]:
    """Twins ask about one of two arrangements of the same entries, so their keys look like misreadings."""
    height, width = sized(size.difficulty, (2, 3), (3, 3), (4, 4))
    axes = joints.variables(rng, height, width)
    entries = [Q(share + 1, 100) for share in rng.split(100 - height * width, height * width)]
    arrangements = [rng.shuffled(entries), rng.shuffled(entries)]
    while True:
        mixed = rng.choice(arrangements)
        first, second = rng.shuffled(axes)
        # The three questions are about different lines, as far as the table has enough.
        query, marginal = rng.sample(first.values, 2)
        given, other = rng.sample(second.values, 2)
        yield Joint(
            *axes,
            tuple(tuple(mixed[at : at + width]) for at in range(0, len(mixed), width)),
            {first.name: query},
            {second.name: given},
            {first.name: marginal},
            {first.name: query, second.name: other},
        )


def facts(joint: Joint, size: Size) -> dict[str, Any]:
    return {
        "row_marginals": row_sums(joint.table),
        "column_marginals": column_sums(joint.table),
        "independent": independent(joint.table),
    }


@form("probability/joint-table", "Reading a joint distribution", sample=tables, facts=facts, primary=True)
def joint_table(joint: Joint, size: Size) -> Problem:
    """A marginal, a conditional and the probability of either of two events, from a joint table."""
    [query], [given] = joint.lines(joint.query), joint.lines(joint.given)
    alone, pair = joint.lines(joint.marginal or {}), joint.lines(joint.either or {})
    conditional = query.shared(given) / given.probability
    parts = [
        Part(
            "marginal",
            f"What is $P({line.maths})$?",
            Decimal(line.probability),
            _marginal_mistakes(joint, line),
        )
        for line in alone
    ]
    parts.append(
        Part(
            "conditional",
            rf"What is $P({query.maths} \mid {given.maths})$?",
            fraction(conditional),
            _conditional_mistakes(query, given),
            weight=2,
            main=True,
        )
    )
    if pair:
        prompt = f"What is the probability that ${pair[0].maths}$ or ${pair[1].maths}$, or both?"
        parts.append(Part("either", prompt, Decimal(_either(*pair)), _either_mistakes(*pair)))
    return Problem(
        statement=_statement(joint),
        parts=parts,
        solution=_explain(joint, query, given, alone, pair),
        workload=sum(len(line.cells) for line in [given, *alone, *pair]),
        worthwhile=conditional != query.probability,
    )


def _either(one: Line, other: Line) -> Q:
    return one.probability + other.probability - one.shared(other)


def _marginal_mistakes(joint: Joint, line: Line) -> Iterator[Mistake]:
    (row, column), (next_row, _), *_ = line.cells
    across, index = (column_sums(joint.table), row) if row == next_row else (row_sums(joint.table), column)
    feedback = "This sums the table in the wrong direction. Check which variable labels the rows."
    yield Mistake("wrong-direction", feedback, across[index] if index < len(across) else None)
    feedback = "This is a single entry. A marginal sums over every value of the other variable."
    yield Mistake("one-entry", feedback, max(line.cells.values()))
    feedback = "This averages the entries. They are probabilities of disjoint events, so they add."
    yield Mistake("averaged", feedback, ratio(line.probability, len(line.cells)))


def _conditional_mistakes(query: Line, given: Line) -> Iterator[Mistake]:
    both = query.shared(given)
    feedback = "This conditions the other way round. Divide by the probability of what is given."
    yield Mistake("reversed", feedback, ratio(both, query.probability))
    feedback = "This is the joint probability. It has not been divided by the probability of what is given."
    yield Mistake("not-normalised", feedback, both)
    yield Mistake(
        "condition-ignored", "This is the marginal, which ignores what is given.", query.probability
    )
    feedback = "This divides one marginal by the other. On top belongs the entry in which both hold."
    yield Mistake("marginals-divided", feedback, ratio(query.probability, given.probability))
    feedback = "This is the probability of the other values, given the same condition."
    yield Mistake("complement", feedback, 1 - both / given.probability)
    feedback = "This divides by the probability that either holds. Divide by that of what is given."
    yield Mistake("divided-by-either", feedback, both / _either(query, given))
    feedback = "This divides by the other entries only. What is given includes the entry on top as well."
    yield Mistake("odds", feedback, ratio(both, given.probability - both))


def _either_mistakes(one: Line, other: Line) -> Iterator[Mistake]:
    added, both = one.probability + other.probability, one.shared(other)
    yield Mistake("counted-twice", "This counts twice the entry in which both events hold.", added)
    yield Mistake("both-left-out", "This leaves out the entry in which both events hold.", added - 2 * both)
    yield Mistake("and-for-or", "This is the probability that both events hold.", both)


def _statement(joint: Joint) -> Content:
    yield joints.introduce(joint.rows, joint.columns)
    yield joints.plain_table(joint.table, joint.rows, joint.columns)


def _explain(joint: Joint, query: Line, given: Line, alone: list[Line], pair: list[Line]) -> Content:
    yield "The sum of a row or column is the marginal probability of its value."
    yield joints.with_margins(joint.table, joint.rows, joint.columns)
    for line in alone:
        yield f"**Marginal.** {equals(f'P({line.maths})', plus(line.cells.values()), num(line.probability))}."
    both = query.shared(given)
    quotient = equals(
        rf"P({query.maths} \mid {given.maths})", over(both, given.probability), frac(both / given.probability)
    )
    yield f"**Conditional.** Divide the entry in which both hold by $P({given.maths})$: {quotient}."
    if pair:
        added = f"{plus(line.probability for line in pair)} - {num(pair[0].shared(pair[1]))}"
        yield (
            f"**Either event.** Add $P({pair[0].maths})$ and $P({pair[1].maths})$, and take away the entry "
            f"that both include: {equals(added, num(_either(*pair)))}."
        )
