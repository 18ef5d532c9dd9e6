"""A table of responses: Gradescope's bubble-sheet export, or one that somebody filled in."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from exactam.errors import InputError, located
from exactam.exam.roster import EMAILS, IDS, LOGINS, is_filler, name_columns, named_column
from exactam.exam.tables import Row, Table, heading, read_table

Column = tuple[Literal["answer", "points", "row"], str]
"""What a column holds, and for which problem or part (``3``, ``3a``) or row of the answer sheet."""

_CODES = ("code", "paper code", "paper")
_BUBBLES = re.compile(r"question(\d{1,4})studentresponses?")
_GRADESCOPE_SCORE = re.compile(r"question\d+score")
# Among this many students, a column without one answer has not been typed in or scanned.
_SOMEONE_ANSWERS = 5
_PLAIN = re.compile(
    r"(?:q|question|problem|p)?0*(\d{1,4})([a-z]{0,2}?)(?:(points?|pts|score|marks?)|answer|response)?"
)
_ABSENT = re.compile("missing|absent", re.I)
_WANTED = 'It needs a column "code" or "id", and columns such as "Q1", "Q2a" or "Q3 points".'


class Response(NamedTuple):
    file: str
    line: int
    code: str
    ids: tuple[str, ...]  # the id first, then logins and addresses
    name: str
    version: str
    cells: dict[Column, str]
    is_absent: bool
    fault: str  # why the row cannot be marked

    @property
    def where(self) -> str:
        return f"{self.file}, row {self.line}"

    @property
    def who(self) -> str:
        return next(iter(self.ids), "") or self.name or self.code


def is_blank(cell: str) -> bool:
    return not cell.strip("-–— ")


def _column(cell: str) -> Column | None:
    name = heading(cell)
    if bubbles := _BUBBLES.fullmatch(name):
        return "row", str(int(bubbles[1]))
    # "1.2" is not problem 12.
    if (found := _PLAIN.fullmatch(name)) and len(re.findall(r"\d+", cell)) == 1:
        return "points" if found[3] else "answer", found[1] + found[2]
    return None


def read_responses(path: Path, id_column: str | None = None) -> list[Response]:
    known = set(map(heading, (*_CODES, *IDS, *LOGINS, *EMAILS, id_column or "id")))
    with located(file=path):
        table = read_table(
            path,
            lambda cells: any(map(_column, cells)) and not known.isdisjoint(map(heading, cells)),
            _WANTED,
        )
        responses = _responses(path, table, _question_columns(table), id_column)
        if not responses:
            raise InputError("there are no responses under the header row.")
        return _without_empty_columns(responses)


def _without_empty_columns(responses: list[Response]) -> list[Response]:
    """They would count as blank answers, and score 0."""
    present = [one for one in responses if not one.is_absent]
    answers = [column for column in responses[0].cells if column[0] != "points"]
    empty = {column for column in answers if all(is_blank(one.cells[column]) for one in present)}
    if len(present) < _SOMEONE_ANSWERS and len(empty) < len(answers):
        return responses
    return [
        one._replace(cells={column: cell for column, cell in one.cells.items() if column not in empty})
        for one in responses
    ]


def _question_columns(table: Table) -> dict[Column, int]:
    found = [(column, at) for at, cell in enumerate(table.header) if (column := _column(cell))]
    if any(kind == "row" for (kind, _), _ in found):
        # Gradescope's own scores come from a key that is not this student's.
        found = [(one, at) for one, at in found if not _GRADESCOPE_SCORE.fullmatch(heading(table.header[at]))]
    columns: dict[Column, int] = {}
    for column, at in found:
        if columns.setdefault(column, at) != at:
            twins = f'"{table.header[columns[column]]}" and "{table.header[at]}"'
            raise InputError(f"the columns {twins} are for the same question. Delete or rename one.")
    return columns


def _responses(path: Path, table: Table, columns: dict[Column, int], id_column: str | None) -> list[Response]:
    id_at = [named_column(table, id_column)] if id_column else table.columns((*IDS, *LOGINS, *EMAILS))
    name_at = name_columns(table, id_at[0] if id_at else -1)
    code_at, version_at, status_at = map(table.columns, (_CODES, ["version"], ["status"]))
    responses = []
    for row in sorted(table.rows + table.ragged):
        cells = row.cells + [""] * len(table.header)

        def filled(places: list[int], cells: list[str] = cells) -> list[str]:
            return [cells[at] for at in places if not is_blank(cells[at])]

        given = {column: cells[at] for column, at in columns.items()}
        is_empty = all(map(is_blank, given.values())) and not any(row.cells[len(table.header) :])
        response = Response(
            str(path),
            row.line,
            "".join(filled(code_at)[:1]),
            tuple(filled(id_at)),
            " ".join(filled(name_at)),
            "".join(filled(version_at)[:1]),
            given,
            is_empty or any(map(_ABSENT.fullmatch, filled(status_at))),
            "" if is_empty else _fault(table, row, max(columns.values()), filled(status_at)),
        )
        if not _is_note(row, response, is_empty):
            responses.append(response)
    return responses


def _is_note(row: Row, response: Response, is_empty: bool) -> bool:
    first = next(cell for cell in row.cells if cell)
    others = {response.code, response.name, *response.ids} - {"", first}
    if is_filler(first) and not re.fullmatch(r"#\w+", first):
        return is_empty or all(re.fullmatch(r"[\d.,]{1,4}", other) for other in others)
    return is_empty and not response.who


def _fault(table: Table, row: Row, last: int, statuses: list[str]) -> str:
    if len(row.cells) <= last or any(row.cells[len(table.header) :]):
        return f"there are {len(row.cells)} cells under {len(table.header)} headings."
    return "it has answers, but says that the student was absent." * any(map(_ABSENT.fullmatch, statuses))
