"""From tables of responses to the files of scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located
from exactam.exam.manifest import find_manifests
from exactam.exam.output import Output
from exactam.exam.papers import student_seat
from exactam.exam.roster import read_roster
from exactam.exam.tables import csv_text, read_table
from exactam.forms.blocks import counted
from exactam.marks import gradebook, pages, standing
from exactam.marks.adjustments import HEADER, Rulings, chosen_parts, read_adjustments
from exactam.marks.library import Library, Rows, with_shared_codes
from exactam.marks.matching import Finding, Matched, match
from exactam.marks.mixups import Mixups
from exactam.marks.responses import read_responses
from exactam.marks.scoring import NO_COLUMN, Score, score_script
from exactam.marks.standing import ADJUSTMENTS, Standing
from exactam.targets.job import Written

_SCORES = "scores.csv"
_TO_CHECK = "to-check.csv"
_SHOWN = 8


class Request(NamedTuple):
    built: Path
    responses: Sequence[Path]
    folder: Path | None = None
    manifests: Sequence[Path] = ()
    roster: Path | None = None
    id_column: str | None = None
    adjustments: Path | None = None
    drop: Sequence[str] = ()
    give: Sequence[str] = ()
    undo: Sequence[str] = ()
    column: str | None = None
    force: bool = False


def mark_exam(request: Request) -> Written:
    matched = _matched(request)
    folder = request.folder or find_manifests(request.built)[0].parent.parent / "marks" / matched.exam
    if request.adjustments and request.adjustments.resolve() == (folder / _TO_CHECK).resolve():
        cause = f"each run replaces this file. Copy its rows into {folder / ADJUSTMENTS}."
        raise InputError(cause, file=str(request.adjustments))
    last = Standing.load(folder).updated(request.adjustments, request.drop, request.give, request.undo)
    if not request.force:
        _check_replaces_its_own(folder, matched)
    files, notes = last.files(folder), last.notes()
    adjusted, waiting = read_adjustments(files, matched)
    notes += waiting
    rulings = Rulings(
        adjusted, chosen_parts(matched, last.drop, "--drop"), chosen_parts(matched, last.give, "--give")
    )
    if rulings.dropped & rulings.given:
        both = f"dropped ({', '.join(last.drop)}) and given to all ({', '.join(last.give)})"
        raise InputError(f"a problem cannot be both {both}. --undo ends one from an earlier run.", "--drop")
    scores = {student: score_script(script, rulings) for student, script in matched.scripts.items()}
    findings = _findings(matched, list(scores.values()))
    column = request.column or gradebook.canvas_column(matched.title)
    texts = {
        _SCORES: csv_text(gradebook.scores_table(matched, scores)),
        "canvas.csv": csv_text(gradebook.canvas_table(matched, scores, column)),
        _TO_CHECK: csv_text(gradebook.findings_table(findings)),
        "report.html": pages.report(matched, list(scores.values()), findings),
        standing.FILE: last.text(),
    }
    with Output(force=request.force) as output:
        staged = output.stage(folder, "marks").staged
        # This is the instructor's from now on. It has an owner of its own, so that no later run removes it.
        if not (folder / ADJUSTMENTS).exists():
            blank = output.stage(folder, "adjustments").staged / ADJUSTMENTS
            blank.write_text(csv_text([HEADER]), "utf-8", newline="\n")
        (staged / "students").mkdir()
        for name, text in texts.items():
            (staged / name).write_text(text, "utf-8", newline="\n")
        for score in scores.values():
            sheet = staged / "students" / f"{student_seat(score.script.student).file}.html"
            sheet.write_text(pages.student_sheet(matched.title, score), "utf-8", newline="\n")
    if adjusted:
        notes.append(f"{counted(len(adjusted), 'adjustment')} applied from {' and '.join(map(str, files))}.")
    done = sum(score.total is not None for score in scores.values())
    held = len(scores) - done + len(matched.withheld)
    summary = (
        f"{counted(done, 'student')} marked, {held} held back, {len(matched.students) - done - held} absent"
    )
    step = (
        f'import {folder / "canvas.csv"} into Canvas (column "{column}"), and read {folder / "report.html"}.'
    )
    if held:
        step = f"correct the responses, or give points in {folder / ADJUSTMENTS}, and mark again."
    return Written(folder, summary, step, (*_listed(findings, folder), *notes))


def _check_replaces_its_own(folder: Path, matched: Matched) -> None:
    """Marks of another sitting, section or term would be lost, and their rulings applied to these papers."""
    if not (folder / _SCORES).exists():
        return
    with located(file=folder / _SCORES):
        table = read_table(folder / _SCORES, lambda cells: cells[:4] == gradebook.WHO, "Move it away.")
    now = {(student, script.printed.paper.code) for student, script in matched.scripts.items()}
    kept: dict[str, list[bool]] = defaultdict(list)
    for student, _, sitting, code in (row.cells[:4] for row in table.rows if row.cells[3]):
        kept[sitting].append((student, code) in now or student in matched.withheld)
    for sitting, stays in kept.items():
        if stays.count(False) > stays.count(True):
            raise InputError(
                f'this holds marks for {counted(stays.count(False), "paper")} of the sitting "{sitting}" '
                "that these responses lack. Give all the files, for one gradebook; or choose another folder "
                "with -o; or add --force to replace the marks.",
                file=str(folder),
            )


def _matched(request: Request) -> Matched:
    count, found = len(request.responses), find_manifests(request.built)
    if len(request.manifests) not in (0, 1, count):
        raise InputError("give it once for each file of responses, in their order.", "--manifest")
    named = [
        next((one for one in found if one.resolve() == path.resolve()), path) for path in request.manifests
    ]
    tables = with_shared_codes([read_responses(path, request.id_column) for path in request.responses])
    roster = read_roster(request.roster).students if request.roster else []
    library = Library([*found, *named])
    if len(named) == 1 and sum(any(not (row.code or row.is_absent) for row in table) for table in tables) > 1:
        exam = library.builds[named[0]].exam
        if len({build.sitting for build in library.builds.values() if build.exam == exam}) > 1:
            cause = "this exam has several sittings. Give it once for each file of responses, in their order."
            raise InputError(cause, "--manifest")
    rows: Rows = []
    for at, table in enumerate(tables):
        manifest = named[at % len(named)] if named else None
        papers = [(row, library.paper_for(row, manifest)) for row in table]
        if manifest:
            library.check_named(papers, manifest)
        if not request.force:
            Mixups(library).check_build(papers)
        rows += papers
    return match(rows, library, roster)


def _findings(matched: Matched, scores: list[Score]) -> list[Finding]:
    """A missing column is said once, and what needs no action comes last."""
    findings = matched.findings + [finding for score in scores for finding in score.findings]
    once = dict.fromkeys(one._replace(student="") if one.kind == NO_COLUMN else one for one in findings)
    return sorted(once, key=lambda one: {"absent": 1, "blank": 2}.get(one.kind, 0))


def _listed(findings: list[Finding], folder: Path) -> Iterator[str]:
    if findings:
        counts = ", ".join(f"{kind} {count}" for kind, count in Counter(one.kind for one in findings).items())
        yield f"Listed in {folder / _TO_CHECK}: {counts}."
    seen = Counter[str]()
    for one in findings:
        seen[one.kind] += 1
        if seen[one.kind] <= _SHOWN and one.kind != "blank":
            about = ", ".join(filter(None, (one.student, one.problem and f"problem {one.problem}")))
            yield f"  {one.kind}: {about}: {one.cause}"
