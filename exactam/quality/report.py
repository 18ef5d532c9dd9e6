"""Sweeping recipes on all cores, and the report that comes of it."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from exactam.forms.preparing import asks_usual_parts, example_parts, show_command
from exactam.forms.recipe import Recipe
from exactam.quality import judging
from exactam.quality.judging import Breach, Rate
from exactam.quality.observing import Seen, observe
from exactam.workers import mapped

_BATCH = 100


class Subject(NamedTuple):
    """One row of the report: a form under some options, in one format or both."""

    name: str
    recipes: Mapping[str, Recipe]  # by format


class Row(NamedTuple):
    name: str
    breaches: list[Breach]
    variants: int
    declared_variants: int | None = None
    workload: tuple[float, float, float] | None = None  # 5th percentile, median, 95th
    distinct: float | None = None
    commonest_key: float | None = None  # the share of the commonest key, over parts with more than 3 answers
    best_guess: Rate | None = None
    mistake_offered: float | None = None
    blind_score: float | None = None
    step_counts: Mapping[str, tuple[float, float, float]] = {}
    milliseconds: Mapping[str, tuple[float, float]] = {}  # by format: median and worst
    workloads: Sequence[int] = ()
    key_positions: Sequence[int] = ()


def sweep(
    subjects: Sequence[Subject], count: int, jobs: int, advance: Callable[[int], None] = lambda _: None
) -> list[Row]:
    """``count`` variants of each recipe, from seed 0. ``advance`` hears of each batch that is done."""
    batches = [range(start, min(count, start + _BATCH)) for start in range(0, count, _BATCH)]
    work = [
        (recipe, seeds) for subject in subjects for recipe in subject.recipes.values() for seeds in batches
    ]
    results = mapped(observe, work, min(jobs, len(work) // 4))
    measured = []
    for subject in subjects:
        seen: dict[str, list[Seen]] = {format: [] for format in subject.recipes}
        for format in subject.recipes:
            for seeds in batches:
                seen[format] += next(results)
                advance(len(seeds))
        measured.append(_measure(subject, seen, count))
    tests = sum(len(rates) for _, rates in measured)
    rows = []
    for subject, (row, rates) in zip(subjects, measured, strict=True):
        breaches = [
            breach._replace(command=show_command(subject.recipes[breach.format], breach.format, breach.seed))
            for breach in row.breaches + _worst_breaches(rates, tests)
        ]
        rows.append(row._replace(breaches=breaches))
    return rows


def _worst_breaches(rates: list[Rate], tests: int) -> list[Breach]:
    breached = sorted(
        (rate for rate in rates if rate.breached(tests)), key=lambda rate: rate.observed - rate.limit
    )
    return [rate.breach() for rate in {(rate.measure, rate.part): rate for rate in breached}.values()]


def _measure(subject: Subject, seen: dict[str, list[Seen]], count: int) -> tuple[Row, list[Rate]]:
    recipe = next(iter(subject.recipes.values()))
    faults = [breach for format in seen for breach in judging.faults(seen[format], format)]
    seen = {format: [one for one in variants if one.parts] for format, variants in seen.items()}
    if recipe.band is None or not all(seen.values()):
        return Row(subject.name, faults, count), []  # a fixed instance has nothing to spread
    rates = [rate for format in seen for rate in judging.rates(seen[format], format, recipe.form.variants)]
    first = next(iter(seen.values()))

    def worst(measure: str, limit: float = 1) -> float | None:
        return max(
            (rate.observed for rate in rates if rate.measure == measure and rate.limit <= limit), default=None
        )

    bare = worst("bare")
    counted = [part.id for part in example_parts(recipe) if part.counts_steps and part.id in recipe.parts]
    row = Row(
        subject.name,
        faults,
        count,
        recipe.form.variants,
        judging.spread([one.workload for one in first]),
        1 - fmean(judging.repeats(first)),
        worst("commonest", 1 / 3),
        max(
            (rate for rate in rates if rate.measure == "guess"),
            key=lambda r: r.observed - r.baseline,
            default=None,
        ),
        None if bare is None else 1 - bare,
        worst("blind"),
        {part: judging.spread(steps) for part in counted if (steps := _step_counts(first, part))},
        {
            format: (median(one.milliseconds for one in variants), max(one.milliseconds for one in variants))
            for format, variants in seen.items()
        },
        [one.workload for one in first],
        [
            part.position
            for variants in seen.values()
            for one in variants
            for part in one.parts.values()
            if len(part.choices) == 5
        ],
    )
    # Named mistakes are promised for a form's parts together. For fewer parts the share is only shown.
    return row, [
        rate for rate in rates if rate.measure != "bare" or asks_usual_parts(subject.recipes["choice"])
    ]


def _step_counts(seen: list[Seen], part: str) -> list[int]:
    keys = (one.parts[part].key.strip("[']") for one in seen)
    return [int(key) for key in keys if key.isdecimal()]
