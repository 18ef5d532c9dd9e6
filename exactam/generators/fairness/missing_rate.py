"""One rate of a group from three others."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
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
    Table,
    Term,
    Whole,
    bullets,
    dec,
    entered,
    form,
    steps,
    table,
    total,
)
from exactam.generators.fairness import wording
from exactam.generators.fairness.derivation import Rates, derivation
from exactam.generators.fairness.wording import CRITERIA, MEASURES, SLIPS, Compared, MeasureName
from exactam.solvers.fairness import CELLS, Cell, Confusion, shares_from_rates

# With the base rate, each pair gives the four counts one step at a time.
_QUESTIONS: list[tuple[MeasureName, MeasureName, Compared]] = [
    ("recall", "false_positive_rate", "precision"),
    ("recall", "false_positive_rate", "positive_rate"),
    ("recall", "positive_rate", "precision"),
    ("recall", "precision", "positive_rate"),
    ("positive_rate", "precision", "recall"),
    ("positive_rate", "false_positive_rate", "recall"),
]
_HUNDREDS = {
    "easy": (1, 2, 3, 4, 5),
    "medium": (2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20),
    "hard": (14, 18, 24, 25, 28, 32, 36, 40, 48, 60),
}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Report(NamedTuple):
    people: Annotated[int, Limit(1, wording.MAX_COUNT)]
    rates: Annotated[dict[MeasureName, Annotated[Q, Limit(0, 1)]], Limit(3, 3)]
    wanted: Compared
    story: wording.Story = "plain"

    def check(self) -> None:
        if self.wanted in self.rates:
            raise InputError("this rate is one of those given.", "wanted")
        shares = _shares(self.rates)
        if shares is None:
            raise InputError("these three rates do not settle the counts.", "rates")
        if min(shares) < 0:
            raise InputError("no group has these three rates: one count would be negative.", "rates")
        if any((share * self.people).denominator != 1 for share in shares):
            raise InputError(f"these rates do not give whole counts in a group of {self.people}.", "people")
        for measure in (*self.rates, self.wanted):
            if MEASURES[measure].rate.of(self.group()) is None:
                raise InputError(f"these rates leave the {MEASURES[measure].name} undefined.", "rates")

    def group(self) -> Confusion:
        return Confusion(*(int(share * self.people) for share in _shares(self.rates) or ()))


def _shares(rates: Rates) -> list[Q] | None:
    return shares_from_rates((MEASURES[measure].rate, value) for measure, value in rates.items())


def reports(rng: Rng, rules: Rules) -> Iterator[Report]:
    """Twins share the size and the base rate, so that each one's counts would fit in the others."""
    *given, wanted = rng.choice(_QUESTIONS)
    people, story = 100 * rng.choice(_HUNDREDS[rules.difficulty]), rng.choice(wording.STORIES)
    base: Rates = {"base_rate": Q(rng.between(2, 14), 20)}

    @cache
    def report(*twentieths: int) -> Report | None:
        rates = base | {measure: Q(count, 20) for measure, count in zip(given, twentieths, strict=True)}
        tp, fp, fn, tn = shares = _shares(rates) or [Q(0)] * 4
        beats_chance = min(shares) > 0 and tp * tn > fp * fn
        whole = all(people % share.denominator == 0 for share in shares)
        return Report(people, rates, wanted, story) if beats_chance and whole else None

    misses = 0
    while (misses := misses + 1) < 400:  # some settings admit almost no whole counts
        if found := report(*(rng.between(*_twentieths(measure)) for measure in given)):
            misses = 0
            yield found


def _twentieths(measure: MeasureName) -> tuple[int, int]:
    """The plausible range of a rate."""
    return {"recall": (5, 19), "precision": (5, 19), "false_positive_rate": (1, 12)}.get(measure, (2, 16))


@form("fairness/missing-rate", "One rate from the others", sample=reports, variants=8000)
def missing_rate(report: Report, rules: Rules) -> Problem:
    """A group's counts from three of its rates, and the rate that a fairness criterion compares."""
    group, wanted = report.group(), MEASURES[report.wanted]
    key = wanted.rate.of(group) or Q(0)

    def entries(cells: tuple[Cell, ...]) -> Term:
        return total(entered(f"counts.{cell}") for cell in cells)

    counts = Part(
        "counts",
        "How many people of the Blue group belong in each cell?",
        Boxes(
            {
                cell: Whole(count, f"count with ${wording.CELL_MATHS[cell]}$", within=(0, report.people))
                for cell, count in zip(CELLS, group, strict=True)
            }
        ),
        _count_mistakes(report),
        weight=2,
        blocks=[_two_by_two([f"[[counts.{cell}]]" for cell in CELLS])],
        choice_prompt=r"How many people in the Blue group have $Y = 0$ and $\hat{Y} = 1$?",
        choice_box="fp",
    )
    rate = Part(
        "rate",
        f"{CRITERIA[report.wanted].capitalize()} needs every group to "
        f"have the same {wording.defined(report.wanted)}. "
        f"If it holds, what is the {wanted.name} of the Green group?",
        Number(key, within=(0, 1)),
        _rate_mistakes(report, group),
        follows=lambda: entries(wanted.rate.counted) / entries(wanted.rate.among),
        main=True,
    )
    workload = sum(2 + len(str(count)) for count in group)  # each count is set up, worked out and written
    return Problem(
        _statement(report),
        [counts, rate],
        _explain(report, group),
        workload,
        key not in report.rates.values(),
    )


def _count_mistakes(report: Report) -> Iterator[Mistake]:
    for slip in SLIPS[:2]:
        if shares := shares_from_rates(
            (slip.rate(measure), value) for measure, value in report.rates.items()
        ):
            yield Mistake(slip.name, slip.feedback, [share * report.people for share in shares])
    tp, fp, fn, tn = report.group()
    yield Mistake(
        "errors-exchanged",
        r"A false positive has $\hat{Y} = 1$; a false negative has $\hat{Y} = 0$.",
        (tp, fn, fp, tn),
    )
    yield Mistake(
        "complement-taken",
        r"This exchanges the people with $\hat{Y} = 1$ and those with $\hat{Y} = 0$.",
        (fn, tn, tp, fp),
    )


def _rate_mistakes(report: Report, group: Confusion) -> Iterator[Mistake]:
    for slip in SLIPS:
        yield Mistake(slip.name, slip.feedback, slip.rate(report.wanted).of(group))
    recall, false_alarms = report.rates.get("recall"), report.rates.get("false_positive_rate")
    if recall and false_alarms:
        yield Mistake(
            "base-rate-ignored",
            "This treats $Y = 1$ and $Y = 0$ as equally common. Weight each by its share of the group.",
            recall / (recall + false_alarms) if report.wanted == "precision" else (recall + false_alarms) / 2,
        )


def _two_by_two(cells: list[str]) -> Table:
    tp, fp, fn, tn = cells
    return table(
        [["Blue group", r"$\hat{Y} = 1$", r"$\hat{Y} = 0$"], ["$Y = 1$", tp, fn], ["$Y = 0$", fp, tn]],
        header_columns=1,
    )


def _statement(report: Report) -> Content:
    yield wording.setting(report.story)
    yield f"There are two groups, Blue and Green. The Blue group has {report.people} people, and within it:"
    yield bullets(
        f"the {MEASURES[measure].name} is ${MEASURES[measure].maths} = {dec(value)}$"
        for measure, value in report.rates.items()
    )


def _explain(report: Report, group: Confusion) -> Content:
    yield (
        r"**Counts.** Write TP and FP for the right and wrong "
        r"decisions $\hat{Y} = 1$, and TN and FN for the right "
        r"and wrong decisions $\hat{Y} = 0$. Each rate is a share of some of these people."
    )
    yield steps(derivation(report.rates, group))
    yield _two_by_two([f"{cell.upper()} = {count}" for cell, count in zip(CELLS, group, strict=True)])
    wanted = MEASURES[report.wanted]
    yield (
        f"**Rate.** The Blue group's {wanted.name} is "
        f"{wording.worked(wanted.rate, group)}, and Green's must be the same."
    )
