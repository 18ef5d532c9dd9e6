"""From tables of responses to the files of scores."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located
from exactam.exam.files import load
from exactam.exam.manifest import find_manifests
from exactam.exam.output import Output
from exactam.exam.papers import student_seat
from exactam.exam.roster import read_roster
from exactam.exam.tables import csv_text
from exactam.forms.blocks import counted
from exactam.forms.reading import read
from exactam.marks import gradebook, pages
from exactam.marks.adjustments import HEADER, Rulings, chosen_parts, read_adjustments
from exactam.marks.matching import Finding, Library, Matched, match
from exactam.marks.responses import read_responses
from exactam.marks.scoring import NO_COLUMN, Score, score_script
from exactam.targets.job import Written

_ADJUSTMENTS = "adjustments.csv"
_CHOICES = "last-run.json"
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
    column: str | None = None
    force: bool = False


class _Choices(NamedTuple):
    """What a run was told, kept so that leaving out an option next time changes no mark unnoticed."""

    adjustments: str = ""
    drop: tuple[str, ...] = ()
    give: tuple[str, ...] = ()

    @staticmethod
    def load(folder: Path) -> "_Choices":
        with located(file=folder / _CHOICES):
            return read(_Choices, load(folder / _CHOICES)) if (folder / _CHOICES).exists() else _Choices()

    def save(self, folder: Path) -> None:
        (folder / _CHOICES).write_text(json.dumps(self._asdict()) + "\n", "utf-8")

    def updated(self, request: Request, folder: Path) -> tuple["_Choices", list[str]]:
        if request.adjustments is None and self.adjustments and not Path(self.adjustments).is_file():
            cause = f"{self.adjustments} is gone. Name it anew with --adjustments, or delete this file."
            raise InputError(cause, file=str(folder / _CHOICES))
        named = str(request.adjustments.resolve()) if request.adjustments else self.adjustments
        gone = [f"--drop {name}" for name in self.drop if name not in request.drop]
        gone += [f"--give {name}" for name in self.give if name not in request.give]
        notes = [f"Unlike the last run, this one is marked without {' '.join(gone)}."] if gone else []
        return _Choices(named, tuple(request.drop), tuple(request.give)), notes

    def files(self, folder: Path) -> list[Path]:
        own = [(folder / _ADJUSTMENTS).resolve()] * (folder / _ADJUSTMENTS).exists()
        return list(dict.fromkeys(own + [Path(self.adjustments)] * bool(self.adjustments)))


def mark_exam(request: Request) -> Written:
    matched = _matched(request)
    folder = request.folder or find_manifests(request.built)[0].parent.parent / "marks" / matched.exam
    last, notes = _Choices.load(folder).updated(request, folder)
    files = last.files(folder)
    adjusted, waiting = read_adjustments(files, matched)
    notes += waiting
    rulings = Rulings(
        adjusted, chosen_parts(matched, request.drop, "--drop"), chosen_parts(matched, request.give, "--give")
    )
    if rulings.dropped & rulings.given:
        raise InputError("a problem cannot be both dropped and given to all.", "--drop")
    scores = {student: score_script(script, rulings) for student, script in matched.scripts.items()}
    findings = _findings(matched, list(scores.values()))
    column = request.column or gradebook.canvas_column(matched.title)
    texts = {
        "scores.csv": csv_text(gradebook.scores_table(matched, scores)),
        "canvas.csv": csv_text(gradebook.canvas_table(matched, scores, column)),
        "to-check.csv": csv_text(gradebook.findings_table(findings)),
        "report.html": pages.report(matched, list(scores.values()), findings),
    }
    with Output(force=request.force) as output:
        staged = output.stage(folder, "marks").staged
        (staged / "students").mkdir()
        for name, text in texts.items():
            (staged / name).write_text(text, "utf-8", newline="\n")
        for score in scores.values():
            sheet = staged / "students" / f"{student_seat(score.script.student).file}.html"
            sheet.write_text(pages.student_sheet(matched.title, score), "utf-8", newline="\n")
    # This is the instructor's, so it stays out of the record of files that may be replaced.
    if not (folder / _ADJUSTMENTS).exists():
        (folder / _ADJUSTMENTS).write_text(csv_text([HEADER]), "utf-8", newline="\n")
    last.save(folder)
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
        step = f"correct the responses, or give points in {folder / _ADJUSTMENTS}, and mark again."
    return Written(folder, summary, step, (*_listed(findings, folder), *notes))


def _matched(request: Request) -> Matched:
    if len(request.manifests) not in (0, 1, len(request.responses)):
        raise InputError("give it once, or once for each file of responses, in their order.", "--manifest")
    paths = list(request.manifests) or find_manifests(request.built)
    tables = [read_responses(path, request.id_column) for path in request.responses]
    roster = read_roster(request.roster).students if request.roster else []
    library = Library(dict.fromkeys(paths))
    rows = [
        (response, library.paper_for(response, [paths[at]] if len(request.manifests) > 1 else paths))
        for at, table in enumerate(tables)
        for response in table
    ]
    return match(rows, library, roster)


def _findings(matched: Matched, scores: list[Score]) -> list[Finding]:
    """A missing column is said once, and what needs no action comes last."""
    findings = matched.findings + [finding for score in scores for finding in score.findings]
    once = dict.fromkeys(one._replace(student="") if one.kind == NO_COLUMN else one for one in findings)
    return sorted(once, key=lambda one: {"absent": 1, "blank": 2}.get(one.kind, 0))


def _listed(findings: list[Finding], folder: Path) -> Iterator[str]:
    if findings:
        counts = ", ".join(f"{kind} {count}" for kind, count in Counter(one.kind for one in findings).items())
        yield f"Listed in {folder / 'to-check.csv'}: {counts}."
    seen = Counter[str]()
    for one in findings:
        seen[one.kind] += 1
        if seen[one.kind] <= _SHOWN and one.kind != "blank":
            about = ", ".join(filter(None, (one.student, one.problem and f"problem {one.problem}")))
            yield f"  {one.kind}: {about}: {one.cause}"
