"""Working backwards: the count that makes two groups agree in a rate."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    Whole,
    entered,
    form,
    formula,
    frac,
)
from exactam.generators.fairness import wording
from exactam.generators.fairness.tables import agreeing
from exactam.generators.fairness.wording import COMPARED, CRITERIA, MEASURES, SLIPS, Compared, Count
from exactam.solvers.fairness import CELLS, Cell, Confusion, Rate, count_for_rate

Counts = dict[Cell, Count]
_TIMES = {"easy": 1, "medium": 1, "hard": 3}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Gap(NamedTuple):
    complete: Annotated[Counts, Limit(4, 4)]
    incomplete: Annotated[Counts, Limit(3, 3)]
    equal: Compared
    story: wording.Story = "plain"

    def check(self) -> None:
        name, _, rate = MEASURES[self.equal]
        if rate.of(self.groups()[0]) is None:
            raise InputError(f"this group's {name} is undefined.", "complete")
        count = self.needed(rate)
        if count is None:
            raise InputError(
                f"no single value of {self.cell()} gives the groups the same {name}.", "incomplete"
            )
        if count < 0 or count.denominator != 1:
            raise InputError(
                f"the same {name} needs {self.cell()} = {count}, which is not a count.", "incomplete"
            )

    def cell(self) -> Cell:
        return next(cell for cell in CELLS if cell not in self.incomplete)

    def groups(self) -> tuple[Confusion, Confusion]:
        """The missing count stands as 0."""
        first, second = (
            Confusion(*(one.get(cell, 0) for cell in CELLS)) for one in (self.complete, self.incomplete)
        )
        return first, second

    def needed(self, rate: Rate) -> Q | None:
        complete, incomplete = self.groups()
        target = rate.of(complete)
        return None if target is None else count_for_rate(rate, incomplete, self.cell(), target)


def gaps(rng: Rng, rules: Rules) -> Iterator[Gap]:
    equal, story = rng.choice(COMPARED), rng.choice(wording.STORIES)
    missing, times = rng.choice(MEASURES[equal].rate.among), _TIMES[rules.difficulty]
    while True:
        complete, other = (
            {cell: count * times for cell, count in zip(CELLS, group, strict=True)}
            for group in agreeing(rng, 2, [one == equal for one in COMPARED])
        )
        hidden = other.pop(missing)
        if (
            hidden > 2
            and hidden != complete[missing]
            and (rules.difficulty != "easy" or sum(complete.values()) < 70)
        ):
            yield Gap(complete, other, equal, story)


@form("fairness/missing-count", "The count that gives parity", sample=gaps)
def missing_count(gap: Gap, rules: Rules) -> Problem:
    """Inverse: the count at which two groups meet a fairness criterion."""
    name, _, rate = MEASURES[gap.equal]
    complete, incomplete = gap.groups()
    target, count = rate.of(complete) or Q(0), gap.needed(rate) or Q(0)

    def from_target() -> Term:
        own, counted = entered("target"), int(gap.cell() in rate.counted)
        return (own * incomplete.total(rate.among) - incomplete.total(rate.counted)) / (counted - own)

    parts = [
        Part(
            "target",
            f"What is the {name} of the Blue group?",
            Number(target, within=(0, 1)),
            (Mistake(slip.name, slip.feedback, slip.rate(gap.equal).of(complete)) for slip in SLIPS),
            choices=4,  # so that a multiple-choice exam asks for the count
        ),
        Part(
            "count",
            f"Which value of $x$ gives both groups exactly the same {name}?",
            Whole(count, "$x$", within=(0, None)),
            _mistakes(gap, target),
            weight=2,
            follows=from_target,
            main=True,
        ),
    ]
    workload = wording.digits([rate], [complete, incomplete.with_count(gap.cell(), int(count))])
    workload += sum(len(str(one)) for one in (*complete, *incomplete))
    return Problem(_statement(gap), parts, _explain(gap, target, count), workload)


def _mistakes(gap: Gap, target: Q) -> Iterator[Mistake]:
    rate, cell = MEASURES[gap.equal].rate, gap.cell()
    complete, incomplete = gap.groups()
    yield Mistake(
        "counts-compared",
        "This copies the Blue group's count. It is the rates that must agree.",
        gap.complete[cell],
    )
    for slip in SLIPS:
        yield Mistake(slip.name, slip.feedback, gap.needed(slip.rate(gap.equal)))
    if cell in rate.counted:
        fixed = target * incomplete.total(rate.among) - incomplete.total(rate.counted)
        yield Mistake("denominator-fixed", "This leaves $x$ out of the denominator.", fixed)
        yield Mistake(
            "counts-compared",
            "This makes the numerators equal. It is the rates that must agree.",
            complete.total(rate.counted) - incomplete.total(rate.counted),
        )
    if count := gap.needed(rate):
        yield Mistake(
            "total-given",
            "This is the whole denominator, of which $x$ is only a part.",
            count + incomplete.total(rate.among),
        )


def _statement(gap: Gap) -> Content:
    yield (
        f"{wording.setting(gap.story)} The table counts the people "
        f"in each group, but one count, $x$, is missing."
    )
    yield wording.counts_table(
        {"Blue": gap.groups()[0], "Green": [gap.incomplete.get(cell, "$x$") for cell in CELLS]}
    )
    yield (
        f"{CRITERIA[gap.equal].capitalize()} needs both groups to have the same {wording.defined(gap.equal)}."
    )


def _explain(gap: Gap, target: Q, count: Q) -> Content:
    name, _, rate = MEASURES[gap.equal]
    complete, incomplete = gap.groups()
    yield (
        f"The Blue group's {name} is "
        f"{wording.worked(rate, complete)}. Write the Green group's with $x$ in it:"
    )
    top, bottom = (" + ".join(str(gap.incomplete.get(cell, "x")) for cell in cells) for cells in rate)
    yield formula(rf"\frac{{{top}}}{{{bottom}}} = {frac(target)}")
    above, below = int(target.numerator), int(target.denominator)

    def side(times: int, cells: tuple[Cell, ...]) -> str:
        terms = [f"{times if times != 1 else ''}x"] if gap.cell() in cells and times else []
        constant = times * incomplete.total(cells)
        return " + ".join([*terms, str(constant)] if constant or not terms else terms)

    yield (
        f"Multiplying out gives ${side(below, rate.counted)} = "
        f"{side(above, rate.among)}$, so $x = {frac(count)}$."
    )
