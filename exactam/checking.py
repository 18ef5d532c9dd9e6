"""``exactam check``: what to measure, and the findings as a table, as JSON and as a web page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

from exactam import __version__
from exactam.building import load_plan
from exactam.errors import InputError
from exactam.exam.evenness import MAX_STUDENTS, Papers, measure_papers, subjects_of
from exactam.exam.plan import Plan
from exactam.forms.catalogue import Catalogue
from exactam.forms.fields import Preset
from exactam.forms.preparing import Format, prepare
from exactam.quality.report import Row, Subject, sweep
from exactam.targets.job import Progress

COLUMNS = {
    "workload": "Steps in the solver's trace: 5th percentile, median and 95th. Limit: 15% or one step.",
    "distinct": "Variants that repeat no other, names and story aside. Limit: 99%, or a declared count.",
    "top key": "The share of the commonest key, among parts with more than three answers. Limit: a third.",
    "guessing": "Points over chance of the best strategy that ignores the problem. Limit: 5.",
    "mistake": "Variants that offer a named mistake's answer. Limit: half, over a form's usual parts.",
    "filling": "Marks for the best constant filling, or for ticking all or none. Limit: 15%.",
    "ms": "Median CPU milliseconds to draw a variant, in each format.",
}


class Findings(NamedTuple):
    rows: list[Row]
    papers: list[Papers]

    @property
    def passed(self) -> bool:
        return not any(row.breaches for row in self.rows)


def gather(
    names: Sequence[str],
    catalogue: Catalogue,
    options: Mapping[str, object],
    preset: Preset | None,
    sitting: str,
) -> tuple[list[Subject], list[Plan]]:
    """The rows to measure, and the blueprints among the names. No name means every form."""
    files = [name for name in names if "." in Path(name).name or Path(name).is_file()]
    if files and (options or preset):
        raise InputError("a blueprint is checked with its own options. Leave out --set and --preset.")
    plans = [load_plan(Path(name), sitting) for name in files]
    forms = [form for name in names if name not in files for form in catalogue.matching(name)]
    subjects = [
        Subject(
            form.name, {one: prepare(form, options, format=one, preset=preset) for one in get_args(Format)}
        )
        for form in dict.fromkeys(forms if names else catalogue.all())
    ]
    return subjects + [subject for plan in plans for subject in subjects_of(plan)], plans


def measure(
    subjects: list[Subject], plans: list[Plan], count: int, jobs: int, progress: Progress
) -> Findings:
    students, done = min(count, MAX_STUDENTS), Counter[str]()
    totals = {
        "Variants": count * sum(len(one.recipes) for one in subjects),
        "Papers": (students - 1) * len(plans),
    }

    def advance(what: str, steps: int) -> None:
        done[what] += steps
        progress(what, done[what], totals[what])

    rows = sweep(subjects, count, jobs, lambda steps: advance("Variants", steps))
    return Findings(
        rows, [measure_papers(plan, students, jobs, lambda n: advance("Papers", n)) for plan in plans]
    )


def cells(row: Row) -> list[str]:
    """The row's figures, in the order of ``COLUMNS``."""

    def share(value: float | None, places: int = 0) -> str:
        return "" if value is None else f"{value:.{places}%}"

    guess = row.best_guess
    return [
        "/".join(f"{steps:g}" for steps in row.workload or ()),
        f"of {row.declared_variants}" if row.declared_variants else share(row.distinct, 1),
        share(row.commonest_key),
        f"{100 * (guess.observed - guess.baseline):+.1f}" if guess else "",
        share(row.mistake_offered),
        share(row.blind_score),
        "/".join(f"{median:.1f}" for median, _ in row.milliseconds.values()),
    ]


def remarks(findings: Findings) -> list[str]:
    lines = [
        f"{row.name}, part {part}: its answer counts steps, and is {low:g} to {high:g} in 90% of variants."
        for row in findings.rows
        for part, (low, _, high) in row.step_counts.items()
    ]
    for papers in findings.papers:
        low, median, high = papers.workload
        lines.append(
            f"{papers.title}: over {papers.students} papers, workload runs from {low / median - 1:+.1%} to "
            f"{high / median - 1:+.1%} of the median (5th to 95th percentile). Copying a neighbour's "
            f"right answers earns {papers.copying:.1%}, where chance gives {papers.chance:.1%}."
        )
    return lines


def as_data(findings: Findings) -> dict[str, Any]:
    def fields(record: Row | Papers) -> dict[str, Any]:
        return {k: v for k, v in record._asdict().items() if k not in ("workloads", "key_positions")}

    rows = [
        fields(row)
        | {
            "passed": not row.breaches,
            "breaches": [breach._asdict() for breach in row.breaches],
            "best_guess": row.best_guess and row.best_guess._asdict(),
        }
        for row in findings.rows
    ]
    return {"passed": findings.passed, "forms": rows, "blueprints": list(map(fields, findings.papers))}


def as_page(findings: Findings) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    pages = Environment(loader=PackageLoader("exactam"), autoescape=True, undefined=StrictUndefined)
    return pages.get_template("quality/report.html.jinja").render(
        findings=findings,
        columns=COLUMNS,
        cells=cells,
        remarks=remarks(findings),
        bars=_bars,
        version=__version__,
    )


def _bars(values: Sequence[float]) -> list[tuple[int, float]]:
    """Each value from the least to the greatest, with its share of them all."""
    counts = Counter(map(round, values))
    return [(value, counts[value] / len(values)) for value in range(min(counts), max(counts) + 1)]
