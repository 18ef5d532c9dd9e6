import datetime

import openpyxl
import pytest

from exactam.errors import InputError
from exactam.exam.roster import read_roster
from exactam.exam.tables import csv_text, read_table

CLASS = [("0071", "Ada Okoro"), ("0072", "Zoë D'Arcy"), ("0073", "明 王")]

SAVED = {
    "plain": "id,name\n0071,Ada Okoro\n0072,Zoë D'Arcy\n0073,明 王\n",
    "canvas": "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Okoro, Ada",11,0071,ao,A,8\n"D\'Arcy, Zoë",12,0072,zd,A,EX\n'
    '"王, 明",13,0073,mw,B,\n"Student, Test",99,,9f2c41,A,\n',
    "canvas split": "LastName;FirstName;ID;SIS User ID;SIS Login ID\nOkoro;Ada;11;0071;ao\n"
    "D'Arcy;Zoë;12;0072;zd\n王;明;13;0073;mw\nStudent;Test;99;;9f\n",
    "prairielearn": "UID,Name,UIN,Role,Enrollment\nao@x.edu,Ada Okoro,0071,Student,joined\n"
    "zd@x.edu,Zoë D'Arcy,0072,Student,joined\nmw@x.edu,明 王,0073,Student,joined\n"
    "t@x.edu,Pat Lee,0099,Staff,joined\ng@x.edu,Gone Away,0098,Student,removed\n",
    "moodle": '"First name",Surname,"ID number","Email address"\nAda,Okoro,0071,a@x.edu\n'
    "Zoë,D'Arcy,0072,z@x.edu\n明,王,0073,m@x.edu\n",
    "typed": "AI 101, spring\r\n\r\n STUDENT_ID \t Full Name\t\r\n0071 \tAda\xa0 Okoro\u200b\r\n\t\r\n"
    "0072\tZoe\u0308 D'Arcy\t\r\n0073\t明 王\r\nTotal: 3\r\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, *options):
        path = tmp_path / "class.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_roster(path, *options)

    return read


@pytest.mark.parametrize("kind", SAVED)
def test_every_export_gives_the_same_class(read, kind):
    assert [student[:2] for student in read(SAVED[kind]).students] == CLASS


def test_skipped_rows_are_reported(read):
    assert read(SAVED["canvas"]).skipped == [
        'row 2: skipped "Manual Posting" (not a student)',
        'row 3: skipped "Points Possible" (not a student)',
        'row 7: skipped "Student, Test" (the test student)',
    ]
    assert read(SAVED["prairielearn"]).skipped == [
        'row 5: skipped "Pat Lee" (Staff)',
        'row 6: skipped "Gone Away" (removed)',
    ]


def test_canvas_cells_are_kept_for_its_gradebook(read):
    assert read(SAVED["canvas"]).students[0].canvas == ("Okoro, Ada", "11", "0071", "ao", "A")


def test_a_student_may_be_called_like_a_filler_row(read):
    assert [student.name for student in read("name,id\nSum,1\nMean,2\n").students] == ["Sum", "Mean"]


def test_names_are_optional_and_columns_can_be_named(read):
    assert [student[:2] for student in read("id\n01\n02\n").students] == [("01", ""), ("02", "")]
    roster = read("Nachname;Vorname;Matrikel\nOkoro;Ada;0071\n", "matrikel", ["Vorname", "Nachname"])
    assert roster.students[0][:2] == CLASS[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,A\nA1,B\n", 'row 3: the id "A1" is also in row 2'),
        ("id,student number\n1,2\n", '"id" and "student number" could each be the student id'),
        ("id,name\n1,A\n,B\n", 'row 3: B has nothing under "id"'),
        ("id,name\n1,Okoro, Ada\n", "row 2: there are 3 cells under 2 headings"),
        ("id,name\n1.23E+11,A\n", "row 2: a spreadsheet has rounded the id"),
        ('id,name\n1,"A\n2,B\n', "row 2: a quotation mark is unclosed"),
        ("id,name\n1,Zoë\n".encode("cp1252"), "not UTF-8"),
        ("1,A\n2,B\n", "no header row"),
        ("", "no header row"),
        ("id,name\nTotal,\n", "no students"),
        pytest.param("id\n" + "".join(f"{n}\n" for n in range(5001)), "the limit is 5,000", id="too many"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(read, text, message):
    with pytest.raises(InputError, match=r"class\.csv") as caught:
        read(text)
    assert message in str(caught.value)


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Class list"], [], ["ID", "Name", "Note"], [71, "Ada Okoro"], ["0072", "Zoë D'Arcy"]):
        book.active.append(row)
    book.active["A4"].number_format = "0000"
    book.active["C4"] = datetime.datetime(2027, 3, 4)
    book.create_sheet("Notes").append(["nothing here"])
    book.save(path := tmp_path / "class.xlsx")
    assert [student[:2] for student in read_roster(path).students] == CLASS[:2]
    assert read_table(path, lambda cells: "ID" in cells, "").rows[0].cells[2] == "2027-03-04"
    path.write_text("id\n1\n")
    with pytest.raises(InputError, match="not a readable"):
        read_roster(path)


def test_written_cells_are_never_formulas_and_read_back(tmp_path):
    cells = ["=1+1", "@x", "-1/2", "+A", "-2.5"]
    text = csv_text([list("abcde"), cells])
    assert text.splitlines()[1] == "'=1+1,'@x,'-1/2,'+A,-2.5"
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert read_table(tmp_path / "t.csv", lambda row: "a" in row, "").rows[0].cells == cells
