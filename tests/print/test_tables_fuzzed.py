"""Rosters and responses in any shape give the clean result or a message. EXAMPLES=N tries more."""

import csv
import io
import shutil
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactam.errors import InputError
from exactam.exam.roster import read_roster
from exactam.exam.tables import tidy
from exactam.marks.marking import Request, mark_exam
from exactam.marks.responses import read_responses

FIXTURES = Path(__file__).parent / "fixtures"
WORDS = [
    *(
        "id",
        "ID",
        "name",
        "Student",
        "SIS User ID",
        "SIS Login ID",
        "role",
        "status",
        "email",
        "code",
        "version",
    ),
    *("Q1", "Q2", "Q2a", "Q1 points", "Q3a points", "Question 1 Student Response(s)", "Question 1 Score"),
    *(
        "",
        " ",
        "--",
        "0",
        "007",
        "7",
        "A",
        "A;B",
        "1/0",
        "1e999",
        "-1",
        "2-Mar",
        "Total",
        "Missing",
        '"',
        "=1",
    ),
]
CELLS = st.sampled_from(WORDS) | st.text(max_size=6)
SEPARATORS = st.sampled_from(",;\t|")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Path(shutil.copytree(FIXTURES, tmp_path_factory.mktemp("fuzzed") / "built"))


@st.composite
def saved(draw, rows):
    """The table as someone might save it, with nothing changed that a reader of it would mind."""
    order = draw(st.permutations(range(len(rows[0]))))
    case, pad = draw(st.sampled_from([str, str.upper, str.title])), draw(st.sampled_from(["", " ", "\xa0"]))
    rows = [[pad + row[at] + pad for at in order] for row in (list(map(case, rows[0])), *rows[1:])]
    rows.insert(draw(st.integers(0, len(rows))), [""] * draw(st.sampled_from([0, len(order)])))
    rows = [["Spring term"]] * draw(st.booleans()) + rows
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=draw(SEPARATORS),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    ).writerows(rows)
    return text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig"])))


def written(folder, content, name="table.csv"):
    (folder / name).write_bytes(content)
    return folder / name


NAMES = st.from_regex(r"""[A-ZÉЖ李][a-zñ,;|"']{0,6}( [A-Z][a-z,;|"']{0,5})?""", fullmatch=True)


@given(
    st.dictionaries(st.from_regex(r"[a-z]?[0-9]{1,8}", fullmatch=True), NAMES, min_size=1, max_size=4),
    st.data(),
)
def test_a_roster_is_the_same_however_it_is_saved(folder, students, data):
    content = data.draw(saved([["student id", "name"], *students.items()]))
    assert [one[:2] for one in read_roster(written(folder, content)).students] == list(students.items())


@given(
    st.lists(
        st.tuples(st.sampled_from(["A", "A;B", "1, 2", "-3/4"]), st.sampled_from(["", "1,5"])),
        min_size=1,
        max_size=3,
    ),
    st.data(),
)
def test_responses_are_the_same_however_they_are_saved(folder, answers, data):
    rows = [[f"0{n}", *cells] for n, cells in enumerate(answers)]
    content = data.draw(saved([["id", "Q1", "Q2b points"], *rows]))
    read = read_responses(written(folder, content))
    assert [[*one.ids, one.cells["answer", "1"], one.cells["points", "2b"]] for one in read] == rows


@given(st.lists(st.lists(CELLS, max_size=5), max_size=5), SEPARATORS, st.binary(max_size=3))
def test_any_table_is_read_or_refused_with_its_name(folder, rows, separator, tail):
    text = "\n".join(separator.join(row) for row in [["id", "Q1", *rows[0]], *rows[1:]]) if rows else ""
    for content in (text.encode(), text.encode().partition(b"\n")[2] + tail):
        for reader in (read_roster, read_responses):
            try:
                reader(written(folder, content))
            except InputError as error:
                assert "table.csv" in str(error)


@pytest.fixture(scope="module")
def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["id", "name"])
    book.active.append(["007", "Ada"])
    book.save(content)
    return content.getvalue()


@given(st.integers(0, 5000), st.binary(max_size=3))
def test_a_damaged_workbook_is_read_rightly_or_refused(folder, workbook, at, junk):
    with suppress(InputError):
        roster = read_roster(written(folder, workbook[:at] + junk + workbook[at + 2 :], "class.xlsx"))
        assert [one[:2] for one in roster.students] == [("007", "Ada")]


@given(st.integers(0, 99), CELLS)
def test_a_stray_cell_never_moves_another_students_mark(folder, at, cell):
    header, first, second = csv.reader(io.StringIO((FIXTURES / "responses.csv").read_text("utf-8-sig")))
    first[at % len(first)] = cell
    text = io.StringIO()
    csv.writer(text).writerows([header, first, second])
    with suppress(InputError):
        mark_exam(Request(folder, [written(folder, text.getvalue().encode())], folder / "marks", force=True))
        with (folder / "marks" / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
            totals = [row["total"] for row in csv.DictReader(file)]
        is_duplicate = tidy(first[1]).lstrip("0") == "2"
        assert totals[1] == ("" if is_duplicate else "2.5")
        assert all(0 <= float(total or 0) <= 6 for total in totals)
