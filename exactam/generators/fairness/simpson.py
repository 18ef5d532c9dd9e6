"""Admission rates within departments and overall: Simpson's paradox."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Cosmetic,
    InputError,
    Limit,
    Mistake,
    Name,
    Number,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    frac,
    literal,
    table,
)
from exactam.generators.fairness.wording import GROUPS, Count
from exactam.solvers.fairness import Admissions, pooled, standardized

Column = list[Admissions]
_DEPARTMENTS = ("Astronomy", "Botany", "Drama", "Geology", "History", "Law", "Music", "Pharmacy", "Zoology")
_PATTERNS = ("first-both", "first-within", "second-both", "second-within", "neither")


class Rules(NamedTuple):
    department_count: Annotated[int, Option("How many departments there are."), Limit(2, 4)] = 2


class Decisions(NamedTuple):
    yes: Count
    no: Count


class Intake(NamedTuple):
    strata: Annotated[dict[Name, Annotated[dict[Name, Decisions], Limit(2, 2)]], Limit(2, 20)]
    invented: Annotated[bool, Cosmetic] = False

    def check(self) -> None:
        for department, groups in self.strata.items():
            if set(groups) != set(self.names()):
                raise InputError(
                    f"every department needs the groups {' and '.join(self.names())}.", f"strata.{department}"
                )
            for name, decisions in groups.items():
                if not any(decisions):
                    raise InputError("nobody applied, so there is no rate.", f"strata.{department}.{name}")

    def names(self) -> list[str]:
        return list(next(iter(self.strata.values())))

    def columns(self) -> list[Column]:
        return [[Admissions(*groups[name]) for groups in self.strata.values()] for name in self.names()]


def intakes(rng: Rng, rules: Rules) -> Iterator[Intake]:
    """Twins differ in pattern, or the size of the other parts' choices would hint at it."""
    departments = sorted(rng.sample(_DEPARTMENTS, rules.department_count))
    tens = [rng.choice((10, 20, 20, 25, 40, 50)) for _ in range(2)]
    while True:
        first, second = _showing(rng, rng.choice(_PATTERNS), len(departments), tens)
        rows = (
            {GROUPS[0]: Decisions(*one), GROUPS[1]: Decisions(*other)}
            for one, other in zip(first, second, strict=True)
        )
        yield Intake(dict(zip(departments, rows, strict=True)), invented=True)


def _showing(rng: Rng, pattern: str, count: int, tens: list[int]) -> tuple[Column, Column]:
    """Two groups, of so many tens of applicants, whose rates follow the pattern."""
    if pattern != "neither":
        leads = [-1 if pattern.startswith("second") else 1]
    else:
        leads = rng.choice(([0], [-1, 1]))  # with no lead, admission is independent of group given department
    while True:
        tenths = rng.sample(range(1, 10), count)
        others = [own - rng.between(1, 2) * rng.choice(leads) for own in tenths]
        if min(others) < 1 or max(others) > 9:
            continue
        first, second = (
            [
                Admissions(size * rate, size * (10 - rate))
                for size, rate in zip(rng.split(total, count), rates, strict=True)
            ]
            for total, rates in zip(tens, (tenths, others), strict=True)
        )
        if _pattern(first, second) == pattern and pooled(first).rate != pooled(second).rate:
            return first, second


def _pattern(first: Column, second: Column) -> str:
    for name, own, other in (("first", first, second), ("second", second, first)):
        if all(one.rate > two.rate for one, two in zip(own, other, strict=True)):
            return f"{name}-{'both' if pooled(own).rate > pooled(other).rate else 'within'}"
    return "neither"


def facts(intake: Intake, rules: Rules) -> dict[str, Any]:
    names, (first, second) = intake.names(), intake.columns()
    rates = {
        department: dict(zip(names, (one.rate, other.rate), strict=True))
        for department, one, other in zip(intake.strata, first, second, strict=True)
    }
    return {
        "overall": dict(zip(names, (pooled(first).rate, pooled(second).rate), strict=True)),
        "by_stratum": rates,
        "conditionally_independent": all(len(set(pair.values())) == 1 for pair in rates.values()),
    }


@form("fairness/simpson", "Admission rates by department", sample=intakes, facts=facts)
def simpson(intake: Intake, rules: Rules) -> Problem:
    """Simpson's paradox: rates within departments and overall, and under the other group's mix."""
    one, other = names = list(map(literal, intake.names()))
    first, second = intake.columns()
    pattern = _pattern(first, second)
    claims = {
        f"{place}-{kind}": f"{name} has the higher rate in every department, {tail} overall"
        for place, name in (("first", one), ("second", other))
        for kind, tail in (("both", "and also"), ("within", "but not"))
    }
    parts = [
        Part(
            "overall",
            "What is each group's overall admission rate?",
            Boxes({"first": _rate(pooled(first).rate, one), "second": _rate(pooled(second).rate, other)}),
            _overall_mistakes(first, second),
            choice_prompt=f"What is the overall admission rate of the {one} group?",
            choice_box="first",
        ),
        Part(
            "pattern",
            "Which statement about the admission rates is true?",
            OneOf(pattern, {**claims, "neither": "Neither group has the higher rate in every department"}),
            [
                Mistake(
                    "paradox-missed",
                    "The overall rates need not follow those of the departments. Work them out.",
                    pattern.replace("within", "both"),
                )
            ],
            main=True,
        ),
        Part(
            "adjusted",
            f"Suppose that the {one} group kept its rate in each "
            f"department, but applied to the departments in the same "
            f"proportions as the {other} group. What would its overall rate be?",
            _rate(standardized(first, second)),
            _adjusted_mistakes(first, second),
            main=True,
        ),
    ]
    workload = sum(
        len(f"{cell.yes}{cell.applied}") for cell in (*first, *second, pooled(first), pooled(second))
    )
    return Problem(_statement(intake, names), parts, _explain(intake, names, pattern), workload)


def _rate(value: Q, label: str = "") -> Number:
    return Number(value, label, decimal=True, within=(0, 1))


def _mean(column: Sequence[Admissions]) -> Q:
    return sum((cell.rate for cell in column), Q(0)) / len(column)


_UNWEIGHTED = "This averages the departments' rates as if each had equally many applicants."


def _overall_mistakes(first: Column, second: Column) -> Iterator[Mistake]:
    yield Mistake("unweighted-mean", _UNWEIGHTED, (_mean(first), _mean(second)))
    both = pooled(first + second)
    yield Mistake(
        "divided-by-everyone",
        "This divides by the applicants of both groups.",
        [Q(pooled(column).yes, both.applied) for column in (first, second)],
    )
    yield Mistake(
        "condition-reversed",
        "This is the group's share of those admitted, not the share of the group that is admitted.",
        [Q(pooled(column).yes, both.yes) for column in (first, second)] if both.yes else None,
    )


def _adjusted_mistakes(first: Column, second: Column) -> Iterator[Mistake]:
    yield Mistake("unweighted-mean", _UNWEIGHTED, _mean(first))
    yield Mistake(
        "groups-exchanged",
        "This takes the rates and the proportions from the wrong groups.",
        standardized(second, first),
    )
    yield Mistake("own-mix-kept", "This keeps the group's own proportions.", pooled(first).rate)
    yield Mistake(
        "other-rates-used",
        "This takes the other group's rates as well as its proportions.",
        pooled(second).rate,
    )


def _statement(intake: Intake, names: list[str]) -> Content:
    yield (
        f"{'An imaginary' if intake.invented else 'A'} college reports its "
        f"admissions for two groups, {names[0]} and {names[1]}. "
        "Each applicant applied to one department. An admission rate is "
        "the number admitted divided by the number who applied."
    )
    heads = [f"{name}: {what}" for name in names for what in ("applied", "admitted")]
    rows = (
        [literal(department), *map(str, (one.applied, one.yes, other.applied, other.yes))]
        for department, one, other in zip(intake.strata, *intake.columns(), strict=True)
    )
    yield table([["Department", *heads], *rows], header_columns=1)


def _explain(intake: Intake, names: list[str], pattern: str) -> Content:
    first, second = intake.columns()
    yield "**Rates.** For an overall rate, add up the counts first and then divide."
    rows = zip(
        [*map(literal, intake.strata), "Overall"],
        [*first, pooled(first)],
        [*second, pooled(second)],
        strict=True,
    )
    worked = (
        [name, *(f"${cell.yes}/{cell.applied} = {dec(cell.rate)}$" for cell in cells)]
        for name, *cells in rows
    )
    yield table([["Department", *names], *worked], header_columns=1)
    leader = names[pattern.startswith("second")]
    if pattern.endswith("both"):
        verdict = f"{leader} has the higher rate in every department and overall, so there is no paradox."
    elif pattern.endswith("within"):
        verdict = (
            f"{leader} has the higher rate in every department, but not overall. This is Simpson's paradox: "
            "that group applied more often where it is harder to get in."
        )
    elif all(one.rate == other.rate for one, other in zip(first, second, strict=True)):
        verdict = (
            "The rates are equal within each department, so neither group "
            "is higher. Admission is independent of group, "
            "given the department; any gap overall comes from where people applied."
        )
    else:
        verdict = "Neither group has the higher rate in every department."
    yield f"**Pattern.** {verdict}"
    terms = (
        rf"{dec(own.rate)} \times {frac(Q(other.applied, pooled(second).applied))}"
        for own, other in zip(first, second, strict=True)
    )
    yield (
        f"**The same proportions.** Weight each rate of {names[0]} by that "
        f"department's share of the {names[1]} applicants: "
        f"{' + '.join(f'${term}$' for term in terms)} $= {dec(standardized(first, second))}$."
    )
