"""Tables as people save them (CSV, TSV or xlsx), read as text; and CSV that spreadsheets open safely."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError

MAX_BYTES = 50_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000
HEADER_WITHIN = 30
SEPARATORS = ",;\t|"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

# Controls, and the invisible marks that come along with pasted text. Joiners stay: Persian spells with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_PLAIN_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"row {self.line}"


class Table(NamedTuple):
    """Every row has as many cells as the header, except the ``ragged`` ones, which are as in the file."""

    header: list[str]
    rows: list[Row]
    ragged: list[Row]

    def columns(self, names: Iterable[str]) -> list[int]:
        """The columns with these headings, in the order of the names."""
        headings = [heading(cell) for cell in self.header]
        return [i for name in names for i, found in enumerate(headings) if found == heading(name)]


def heading(cell: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def tidy(text: str) -> str:
    """One line of text, in composed form, without invisible characters or stray spaces."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def read_table(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Table:
    """The table under the first row that ``is_header`` accepts; ``wanted`` describes that row."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is larger than {MAX_BYTES // 10**6} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.") from None
    is_workbook = path.suffix.lower() in (".xlsx", ".xlsm")
    tables = []
    for rows in _sheets(data) if is_workbook else [_delimited(data, is_header)]:
        for _, row in zip(range(HEADER_WITHIN), rows, strict=False):
            if is_header(row.cells):
                tables.append(_under(row.cells, rows))
                break
    if not tables:
        raise InputError(f"no header row was found. {wanted}")
    if len(tables) > 1:
        raise InputError(f"{len(tables)} sheets of the workbook could be meant. Save the right one as CSV.")
    return tables[0]


def _under(header: list[str], rows: Iterator[Row]) -> Table:
    while not header[-1]:
        header = header[:-1]
    table, width = Table(header, [], []), len(header)
    for row in rows:
        if (len(table.rows) + len(table.ragged)) * width > MAX_CELLS:
            raise InputError(f"the table has more than {MAX_CELLS:,} cells.")
        if len(row.cells) < width or any(row.cells[width:]):
            table.ragged.append(row)
        elif row.cells[:width] != header:  # Joined exports repeat the header.
            table.rows.append(Row(row.line, row.cells[:width]))
    return table


def _numbered(records: Iterable[Sequence[str]]) -> Iterator[Row]:
    for line, record in enumerate(records, 1):
        if len(record) > MAX_COLUMNS:
            raise InputError(f"there are more than {MAX_COLUMNS:,} columns.", f"row {line}")
        if any(record) and any(cells := [_unguarded(tidy(cell)) for cell in record]):
            if line > MAX_ROWS:
                raise InputError(f"there are more than {MAX_ROWS:,} rows.")
            yield Row(line, cells)


def _delimited(data: bytes, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError('this is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.') from None

    def header_width(separator: str) -> int:
        try:
            top = zip(range(HEADER_WITHIN), _numbered(_records(text, separator, strict=False)), strict=False)
            return next((len(row.cells) for _, row in top if is_header(row.cells)), 0)
        except InputError:
            return 0

    return _numbered(_records(text, max(SEPARATORS, key=header_width), strict=True))


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    # Spaces after a closing quote are harmless, but would fail the strict reading that finds an unclosed one.
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    done = 0
    try:
        for record in reader:
            done += 1
            yield record
    except csv.Error as error:
        raise InputError(f"a quotation mark is unclosed or misplaced ({error}).", f"row {done + 1}") from None


def _sheets(data: bytes) -> list[Iterator[Row]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * MAX_BYTES:
                raise InputError(f"the workbook unpacks to more than {4 * MAX_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    cells = ([_shown(c.value, c.number_format) for c in row] for row in sheet.iter_rows())
                    rows = list(_numbered(cells))
                    # A workbook does not store the empty cells at the end of a row.
                    width = max((len(row.cells) for row in rows), default=0)
                    if width * len(rows) > MAX_CELLS:
                        raise InputError(f"the table has more than {MAX_CELLS:,} cells.")
                    sheets.append([Row(n, row + [""] * (width - len(row))) for n, row in rows])
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of zipfile, zlib and its XML parser through.
        raise InputError(f"this is not a readable .xlsx workbook ({error}).") from None
    return [iter(rows) for rows in sheets]


def _shown(value: object, number_format: str | None) -> str:
    """A cell as its owner sees it. A date stays recognisable, because it may once have been a fraction."""
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, bool | time | timedelta) or not isinstance(value, int | float):
        return str(value)
    text = f"{value:.15g}"
    return text.zfill(len(number_format)) if number_format and set(number_format) == {"0"} else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell is a formula. The byte-order mark makes Excel read it as UTF-8."""

    def guarded(cell: str) -> str:
        return f"'{cell}" if cell.startswith(FORMULA_STARTS) and not _PLAIN_NUMBER.fullmatch(cell) else cell

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([guarded(str(cell)) for cell in row] for row in rows)
    return "\ufeff" + out.getvalue()
