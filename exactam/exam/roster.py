"""The class list, as exported from Canvas, PrairieLearn or Moodle, or typed in a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located, unknown
from exactam.exam.tables import Row, Table, heading, read_table

MAX_STUDENTS = 5_000
MAX_ID = 100
MAX_NAME = 150

IDS = (
    *("id", "student id", "id number", "student number", "student no", "student id number", "sid", "uin"),
    *("sis user id", "sis id", "university id", "candidate number", "matriculation number", "roll number"),
)
# These identify a student too, but serve as the id only where there is no column of the kind above.
LOGINS = ("sis login id", "uid", "netid", "username", "user id", "login", "login id")
EMAILS = ("email", "email address")
CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")

_FULL_NAMES = ("name", "full name", "student name", "student")
_FIRST_NAMES = ("first name", "given name", "given names", "forename", "first")
_LAST_NAMES = ("last name", "surname", "family name", "last")
_ROLES = re.compile(r"staff|teach|instructor|\bta\b|tutor|grader|observer|designer|manager|^none$", re.I)
_GONE = re.compile(r"dropped|withdr|removed|blocked|rejected|^left$|inactive|suspended|deleted", re.I)
_FILLER = re.compile(
    r"(points possible|(grand |sub)?totals?|count|sum|average|mean)\W*(\d+( \w+)?)?"
    r"|\d+ (students|rows|records)|\W+"
    r"|(#|(exported|generated|printed|source|notes?|end of)\b).*",
    re.I,
)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


class Student(NamedTuple):
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    """Logins and addresses, by which a response file may know the student."""
    canvas: tuple[str, ...] = ()
    """The cells under ``CANVAS_COLUMNS``, if the roster came from Canvas: its gradebook wants them back."""


class Roster(NamedTuple):
    students: list[Student]
    skipped: list[str]


def read_roster(path: Path, id_column: str | None = None, named: Sequence[str] = ()) -> Roster:
    """The students in the file's order, and a line about each row that was left out."""
    known = {heading(name) for name in (*IDS, *LOGINS, *EMAILS, *named, id_column or "id")}
    with located(file=path):
        table = read_table(
            path,
            lambda cells: any(cell and heading(cell) in known for cell in cells),
            'One column must be headed "id", or be named with --id-column.',
        )
        return _students(table, _id_column(table, id_column), named)


def is_filler(text: str) -> bool:
    """Whether a row's only text is a total or a note, not a student."""
    return bool(_FILLER.fullmatch(text))


def _students(table: Table, id_at: int, named: Sequence[str]) -> Roster:
    name_at = [named_column(table, name) for name in named] or name_columns(table, id_at)
    alias_at, role_at = table.columns((*LOGINS, *EMAILS)), table.columns(("role", "roles"))
    status_at = table.columns(("enrollment", "enrolment", "status"))
    canvas_at = [table.columns([name]) for name in CANVAS_COLUMNS] if _is_canvas(table) else []
    key_at = table.columns(["id"])
    roster, first_row = Roster([], []), dict[str, int]()
    for row in sorted(table.rows + table.ragged):
        cells = row.cells + [""] * len(table.header)
        student_id, name = cells[id_at], " ".join(cells[i] for i in name_at if cells[i])
        reasons = [
            cells[i] for i in role_at if _ROLES.search(cells[i]) and "student" not in heading(cells[i])
        ]
        reasons += [cells[i] for i in status_at if _GONE.search(cells[i])]
        if heading(name) in ("teststudent", "studenttest") and (canvas_at or not student_id):
            reasons.append("the test student")
        # Everyone in a Canvas export has an id of some kind, whatever the language of its other rows.
        identified = student_id or any(cells[i] for i in alias_at + key_at) or (name and not canvas_at)
        if not identified or _is_note(row, student_id, name):
            reasons.append("not a student")
        if reasons:
            shown = name or next(cell for cell in row.cells if cell)
            roster.skipped.append(f'{row.place}: skipped "{shown[:60]}" ({reasons[0][:40]})')
            continue
        with located(row.place):
            _check(row, student_id, name, table, id_at)
            if (earlier := first_row.setdefault(student_id.casefold(), row.line)) != row.line:
                raise InputError(f'the id "{student_id}" is also in row {earlier}.')
        canvas = [cells[at[0]] if at else "" for at in canvas_at]
        if canvas:
            canvas[0] = canvas[0] or name
            if name.count(",") == 1 and not named:
                name = " ".join(reversed(name.split(","))).strip()
        aliases = tuple(cells[i] for i in alias_at if cells[i] and i != id_at)
        roster.students.append(Student(student_id, name, aliases, tuple(canvas)))
    if not roster.students:
        raise InputError("there are no students under the header row.")
    if len(roster.students) > MAX_STUDENTS:
        raise InputError(f"there are {len(roster.students):,} students; the limit is {MAX_STUDENTS:,}.")
    return roster


def _is_note(row: Row, student_id: str, name: str) -> bool:
    first = next(cell for cell in row.cells if cell)
    has_both = student_id and name and not re.fullmatch(r"[\d.,]+", name)
    return is_filler(first) and not has_both and not re.fullmatch(r"#\w+", student_id)


def _check(row: Row, student_id: str, name: str, table: Table, id_at: int) -> None:
    if any(row.cells[len(table.header) :]):
        raise InputError(
            f"there are {len(row.cells)} cells under {len(table.header)} headings. "
            "Give each column a heading, and put quotation marks around a name with a comma."
        )
    if not student_id:
        raise InputError(
            f'{name[:60] or "this student"} has nothing under "{table.header[id_at]}". '
            "Fill it in, delete the row, or choose another column with --id-column."
        )
    if _ROUNDED.fullmatch(student_id):
        raise InputError(f'a spreadsheet has rounded the id to "{student_id}". Format the column as text.')
    if len(student_id) > MAX_ID or len(name) > MAX_NAME:
        raise InputError(f"an id may have {MAX_ID} characters and a name {MAX_NAME}.")


def _is_canvas(table: Table) -> bool:
    return bool(table.columns(["id"]) and table.columns(["sis user id", "sis login id"]))


def named_column(table: Table, name: str) -> int:
    """The one column that an option names."""
    found = table.columns([name])
    if not found:
        raise unknown("column", name, table.header)
    if len(found) > 1:
        raise InputError(f'{len(found)} columns are headed "{name}". Rename all but one.')
    return found[0]


def _id_column(table: Table, chosen: str | None) -> int:
    if chosen:
        return named_column(table, chosen)
    # Canvas's own "ID" is a database key that no student knows.
    kinds = [["sis user id"], ["sis login id"], ["id"]] if _is_canvas(table) else [IDS, LOGINS, EMAILS]
    rows = table.rows + table.ragged
    if not rows:
        raise InputError("there are no students under the header row.")
    for names in kinds:
        found = [i for i in table.columns(names) if any(any(row.cells[i : i + 1]) for row in rows)]
        if len(found) > 1:
            listed = " and ".join(f'"{table.header[i]}"' for i in sorted(found))
            raise InputError(f"{listed} could each be the student id. Choose one with --id-column.")
        if found:
            return found[0]
    raise InputError("no column holds student ids. Fill one in, or name it with --id-column.")


def name_columns(table: Table, id_at: int) -> list[int]:
    first, last = table.columns(_FIRST_NAMES)[:1], table.columns(_LAST_NAMES)[:1]
    full = [i for i in table.columns(_FULL_NAMES) if i != id_at][:1]
    if first and last:
        return first + last
    # Beside a surname, "Name" is the given name.
    if full and last and heading(table.header[full[0]]) == "name":
        return full + last
    return full or first + last
