"""Which student, and which printed paper, each row of responses belongs to."""

from collections import Counter, defaultdict
from typing import NamedTuple

from exactam.errors import InputError
from exactam.exam.roster import Student
from exactam.marks.library import Library, Printed, Rows, Students
from exactam.marks.mixups import Mixups
from exactam.marks.responses import Column, Response, is_blank


class Finding(NamedTuple):
    """Something for the instructor to look at."""

    kind: str
    student: str
    problem: str
    cause: str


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


def match(rows: Rows, library: Library, roster: list[Student]) -> Matched:
    used = [printed for _, printed in rows if printed]
    if not used:
        cause = "no row has the code, id or version of a paper in the manifest."
        if any(build.has_versions for build in library.builds.values()):
            cause += ' Papers built with --versions need a column "version" or "code".'
        raise InputError(cause, file=rows[0][0].file)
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
    mixups = Mixups(library)
    with_zeros = {row.file for row, _ in rows if row.ids and row.ids[0].startswith("0")}
    for response, printed in rows:
        if response.ids and not response.is_absent and response.file not in with_zeros:
            response = _with_its_zeros(response, printed, known)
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
        elif doubt := mixups.doubt(response, printed):
            matched.findings.append(Finding("which paper", student.id, "", f"{response.where}: {doubt}"))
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


def _with_its_zeros(response: Response, printed: Printed | None, known: Students) -> Response:
    """In a file that has lost its leading zeros, only a code tells 012 from 12."""
    typed = response.ids[0].casefold()
    alike = known.padded(typed)
    if not alike or typed not in known.by_id:
        return response
    owner = printed.paper.student if printed and response.code else None
    if owner and owner.id.casefold() in (typed, *alike):
        return response._replace(ids=(owner.id,))
    return response._replace(fault=f'this id may be {alike[0]} without its zeros. Add a column "code".')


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
        cause = (
            'no paper was made for this id or version. Correct it, or give the paper\'s code under "code".'
        )
        note("unknown student", cause)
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
    files = {row.file for row, _ in rows}
    codes = {printed.paper.code for _, printed in rows}
    if len(codes) > 1 or len(dict(filled)) < len(filled) or len(files) < len(rows):
        places = " and ".join(row.where + f" ({one.paper.code})" * (len(codes) > 1) for row, one in rows[:4])
        matched.findings.append(Finding("duplicate", student.id, "", f"in {places}. Delete all but one."))
        matched.withheld.add(student.id)
        return
    cells = {column: cell for row, _ in rows for column, cell in row.cells.items()} | dict(filled)
    matched.scripts[student.id] = Script(student, rows[0][1], cells)
