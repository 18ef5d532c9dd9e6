"""Which student, and which printed paper, each row of responses belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError
from exactam.exam.manifest import Recorded, read_manifest
from exactam.exam.roster import Student
from exactam.exam.tables import heading
from exactam.marks.responses import Column, Response, is_blank


class Finding(NamedTuple):
    """Something for the instructor to look at."""

    kind: str
    student: str
    problem: str
    cause: str


class Printed(NamedTuple):
    exam: str
    title: str
    sitting: str
    paper: Recorded


class Script(NamedTuple):
    """What one student handed in."""

    student: Student
    printed: Printed
    cells: dict[Column, str]


class Matched(NamedTuple):
    exam: str
    title: str
    students: list[Student]  # in roster order, with or without a script
    scripts: dict[str, Script]  # by student id
    withheld: set[str]  # ids of students who have rows that cannot be used
    findings: list[Finding]


class Students:
    """Finds a student by id, login or address, even if a spreadsheet has dropped the id's leading zeros."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.by_id = {student.id.casefold(): student for student in students}
        self._others: dict[str, set[str]] = defaultdict(set)
        for key, student in self.by_id.items():
            for name in (student.id, *student.aliases):
                self._others[name.casefold().lstrip("0")].add(key)

    def find(self, names: Iterable[str]) -> Student | None:
        for name in map(str.casefold, names):
            others = self._others.get(name.lstrip("0"), set())
            if name in self.by_id or len(others) == 1:
                return self.by_id.get(name) or self.by_id[min(others)]
        return None


class _Build(NamedTuple):
    """One manifest, as the codes of its papers."""

    students: Students
    by_id: dict[str, str]
    by_version: dict[str, str]
    codes: set[str]

    def code_for(self, response: Response) -> str | None:
        student = self.students.find(response.ids)
        version = heading(response.version).removeprefix("version").lstrip("0")
        by_version = self.by_version.get(version) or self.by_version.get("")
        return by_version or (self.by_id[student.id] if student else None)


class Library:
    """The papers of some manifests. One that is in several of them is held once."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.papers: dict[str, Printed] = {}
        self.builds: dict[Path, _Build] = {}
        for path in paths:
            manifest = read_manifest(path)
            coded = {heading(paper.code): paper for paper in manifest.papers}
            for code, paper in coded.items():
                self.papers.setdefault(code, Printed(manifest.exam, manifest.title, manifest.sitting, paper))
            self.builds[path] = _Build(
                Students(paper.student for paper in coded.values() if paper.student),
                {paper.student.id: code for code, paper in coded.items() if paper.student},
                {heading(paper.version): code for code, paper in coded.items() if not paper.student},
                set(coded),
            )

    def paper_for(self, response: Response, among: Sequence[Path]) -> Printed | None:
        if response.code:
            if not any(heading(response.code) in self.builds[path].codes for path in among):
                cause = f'the paper code "{response.code[:40]}" is in no manifest here. Look at the paper.'
                raise InputError(cause, response.where)
            return self.papers[heading(response.code)]
        codes = {path: code for path in among if (code := self.builds[path].code_for(response))}
        if len(set(codes.values())) > 1:
            listed = "".join(
                f"\n  --manifest {path}   ({self.papers[code].sitting}, {self.papers[code].paper.code})"
                for path, code in codes.items()
            )
            cause = (
                f"there is no paper code, and {response.who[:60]} has different papers in several manifests."
            )
            raise InputError(f"{cause} Which was printed? Add one of:{listed}", response.where)
        return next((self.papers[code] for code in codes.values()), None)

    def class_of(self, used: Iterable[Printed]) -> list[Student]:
        """The students of the builds that, sitting by sitting, printed most of these papers."""
        sittings: dict[str, set[str]] = defaultdict(set)
        for printed in used:
            sittings[printed.sitting].add(heading(printed.paper.code))
        students: list[Student] = []
        for codes in sorted(sittings.values(), key=len, reverse=True):
            left = set(codes)
            while left:
                shares = [(len(build.codes & left), build) for build in self.builds.values()]
                most = max(share for share, _ in shares)
                for build in sorted((b for share, b in shares if share == most), key=lambda b: -len(b.codes)):
                    students += build.students.by_id.values()
                    left -= build.codes
        return students


def match(rows: list[tuple[Response, Printed | None]], library: Library, roster: list[Student]) -> Matched:
    used = [printed for _, printed in rows if printed]
    if not used:
        raise InputError("no row has the code, id or version of a paper in the manifest.", rows[0][0].where)
    if len(exams := Counter(printed.exam for printed in used)) > 1:
        raise InputError(f"these responses are to different exams ({', '.join(exams)}). Mark each by itself.")
    listed = Students(roster)
    # The roster given now may know a student by another id, and has the newer Canvas columns.
    renamed = [(listed.find((one.id, *one.aliases)) or one, one) for one in library.class_of(used)]
    known = Students(
        [*roster, *(new._replace(aliases=(*new.aliases, old.id, *old.aliases)) for new, old in renamed)]
    )
    matched = Matched(used[0].exam, used[0].title, list(known.by_id.values()), {}, set(), [])
    found: dict[str, list[tuple[Response, Printed]]] = defaultdict(list)
    strangers: dict[str, Student] = {}
    for response, printed in rows:
        student = _student(response, printed, known, matched.findings)
        if student is None:
            continue
        if student.id.casefold() not in known.by_id:
            student = strangers.setdefault(student.id.casefold().lstrip("0"), student)
        if response.fault:
            matched.findings.append(
                Finding("unusable row", student.id, "", f"{response.where}: {response.fault}")
            )
            matched.withheld.add(student.id)
        elif printed and not response.is_absent:
            found[student.id].append((response, printed))
        elif not response.is_absent:
            matched.withheld.add(student.id)
    matched.students.extend(strangers.values())
    for student in matched.students:
        if student.id not in matched.withheld:
            _collect(student, found[student.id], matched)
    return matched


def _student(
    response: Response, printed: Printed | None, known: Students, findings: list[Finding]
) -> Student | None:
    student, owner = (
        known.find(response.ids),
        printed and printed.paper.student and known.find([printed.paper.student.id]),
    )

    def note(kind: str, cause: str) -> None:
        findings.append(
            Finding(kind, student.id if student else response.who, "", f"{response.where}: {cause}")
        )

    if response.is_absent and not response.fault:
        return (
            student or owner or (Student(response.who, response.name, response.ids) if response.ids else None)
        )
    if printed is None:
        note("unknown student", "no paper was made for this id or version, so the row is not marked.")
        return student
    if owner and not response.ids:
        return owner
    if owner and student is None:
        note(
            "unknown student",
            f"this id is not on the roster, and the paper is {owner.id}'s, so the row is not marked.",
        )
        return None
    if owner and student != owner:
        note(
            "another's paper", f"marked against paper {printed.paper.code}, which was printed for {owner.id}."
        )
    if student is None and (known.by_id or not response.ids):
        note(
            "unknown student",
            "marked, but " + ("not on the roster." if response.ids else "it has no student id."),
        )
    return student or Student(response.who, response.name, response.ids)


def _collect(student: Student, rows: list[tuple[Response, Printed]], matched: Matched) -> None:
    """Files may each hold some of a student's answers to one paper, but no answer twice."""
    if not rows:
        matched.findings.append(
            Finding("absent", student.id, "", "no responses, so left out of the gradebook file.")
        )
        return
    filled = [(column, cell) for row, _ in rows for column, cell in row.cells.items() if not is_blank(cell)]
    files = {row.where.rpartition(",")[0] for row, _ in rows}
    if (
        len({printed.paper.code for _, printed in rows}) > 1
        or len(dict(filled)) < len(filled)
        or len(files) < len(rows)
    ):
        places = " and ".join(row.where for row, _ in rows[:4])
        matched.findings.append(Finding("duplicate", student.id, "", f"in {places}. Delete all but one."))
        matched.withheld.add(student.id)
        return
    cells = {column: cell for row, _ in rows for column, cell in row.cells.items()} | dict(filled)
    matched.scripts[student.id] = Script(student, rows[0][1], cells)
