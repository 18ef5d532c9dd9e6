"""From responses to the gradebook."""

import json
import random
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from exactam.building import load_plan
from exactam.marks.analysis import correlation, histogram, is_significant

FIXTURES = Path(__file__).parent / "fixtures"
MARKS = "output/marks/exam-3"


def choices(desk, count, points=2):
    fixed = 'question = "Which?"\nchoices = ["right", "b", "c", "d"]\nanswer = "right"\nshuffle = true\n'
    return f"[[problems]]\n{fixed}points = {points}\n" * count


def written(desk):
    return desk.tree + 'parts = ["values", "play"]\npoints = 4\n'


@pytest.fixture
def keys(desk):
    """Five students with two choices worth 2 points each, and a written problem worth 3 + 1."""
    desk.blueprint(choices(desk, 2) + written(desk))
    desk.roster(["01", "02", "03", "04", "05"])
    desk.build("--roster class.csv --spares 1 --only keys")
    return {row["id"] or "spare": row for row in desk.read("output/marking/*.keys.csv")}


HEADER = ["id", "Q1", "Q2", "Q3a points", "Q3b points"]


def perfect(keys, student, **changes):
    cells = dict(zip(HEADER, [student, keys[student]["Q1"], keys[student]["Q2"], "3", "1"], strict=True))
    return [changes.get(name.removesuffix(" points"), cell) for name, cell in cells.items()]


def wrong(letter):
    return "B" if letter == "A" else "A"


def marked(desk, rows, options="", header=HEADER):
    desk.write("responses.csv", [header, *rows])
    desk.run(f"mark output responses.csv {options}")
    return {row["id"]: row["total"] or row["status"] for row in desk.read(f"{MARKS}/scores.csv")}


def listed(desk):
    return {(row["student"], row["reason"].partition(":")[0]) for row in desk.read(f"{MARKS}/to-check.csv")}


def test_a_class_of_400_goes_from_roster_to_gradebook(desk):
    rng, ids = random.Random(7), [f"{n:07}" for n in range(1, 401)]
    desk.blueprint(choices(desk, 2, 1.5) + written(desk))
    canvas = [[f"Last{one}, First", str(n), one, f"login{n}", "A"] for n, one in enumerate(ids, 500)]
    desk.write("class.csv", [["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], *canvas])
    desk.build("--roster class.csv --only papers")
    expected = {}
    bubbles = [["First Name", "Student ID", "Status"]]
    bubbles[0] += [f"Question {n} {what}" for n in (1, 2) for what in ("Score", "Student Response(s)")]
    by_hand = desk.read("output/marking/*.responses.csv")
    for student, row in zip(ids, by_hand, strict=True):
        if rng.random() < 0.05:
            bubbles.append(["", student, "Missing", "", "--", "", "--"])
            continue
        printed = Path(f"output/latex/papers/exam-3_{student}.tex").read_text("utf-8")
        right = re.findall(r"\\bubble\{(.)\}\}\{right\}", printed)
        given = [key if rng.random() < 0.5 else rng.choice("ABCD") for key in right]
        bubbles.append(["", student.lstrip("0"), "Graded", "9", given[0], "9", given[1].lower()])
        halves = rng.randint(0, 6), rng.randint(0, 2)
        row["Q3a points"], row["Q3b points"] = (str(half / 2) for half in halves)
        expected[student] = Fraction(3 * sum(map(str.__eq__, given, right)) + sum(halves), 2)
    desk.write("bubbles.csv", [bubbles[0], *rng.sample(bubbles[1:], 400)])
    desk.write("hand.csv", [list(by_hand[0]), *(row.values() for row in by_hand)])

    said = desk.run("mark output bubbles.csv hand.csv")

    assert f"{len(expected)} students marked, 0 held back, {400 - len(expected)} absent" in said
    possible, *grades = desk.read(f"{MARKS}/canvas.csv")
    assert (possible["Student"].strip(), possible["Exam 3"]) == ("Points Possible", "7")
    assert {row["SIS User ID"]: Fraction(row["Exam 3"]) for row in grades} == expected
    assert all(list(row.values())[:5] in canvas for row in grades)
    assert len(list(Path(MARKS, "students").iterdir())) == len(expected)
    assert desk.run("mark output bubbles.csv hand.csv") == said
    mean = float(sum(expected.values()) / len(expected) / 7)
    assert f"{mean:.1%}" in Path(MARKS, "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"Q1": "A;B"}, "double mark"),
        ({"Q1": "AB"}, "double mark"),
        ({"Q1": "?"}, "unreadable"),
        ({"Q3a": "4"}, "unreadable"),
        ({"Q3a": "2/3"}, "unreadable"),
        ({"Q1": "2027-03-04"}, "date"),
        ({"Q3a": "2-Mar"}, "date"),
        ({"Q3a": "2027-02-03"}, "date"),
        ({"Q3a": ""}, "not marked"),
        ({"Q1": "", "Q2": ""}, "not marked"),
    ],
)
def test_what_cannot_be_read_is_listed_and_never_scored(desk, keys, change, kind):
    totals = marked(desk, [perfect(keys, "01", **change), perfect(keys, "02")])
    assert (totals["01"], totals["02"], totals["03"]) == ("to check", "8", "absent")
    assert {("01", kind), ("03", "absent")} <= listed(desk)
    assert [row["SIS User ID"] for row in desk.read(f"{MARKS}/canvas.csv")] == ["", "02"]


def test_bad_rows_are_listed(desk, keys):
    rows = [perfect(keys, "01"), perfect(keys, "01"), perfect(keys, "02")[:-1], [*perfect(keys, "03"), "A"]]
    totals = marked(desk, [*rows, ["99", "A", "A", "1", "1"], perfect(keys, "04", Q1="")])
    assert totals == {"01": "to check", "02": "to check", "03": "to check", "04": "6", "05": "absent"}
    kinds = {"01": "duplicate", "02": "unusable row", "03": "unusable row", "99": "unknown student"}
    assert listed(desk) == {*kinds.items(), ("04", "blank"), ("05", "absent")}


def test_too_few_or_too_many_questions(desk, keys):
    assert marked(desk, [perfect(keys, "01")[:-1]], header=HEADER[:-1])["01"] == "to check"
    assert ("", "no column") in listed(desk)
    assert marked(desk, [[*perfect(keys, "01"), "A"]], header=[*HEADER, "Q4"])["01"] == "to check"
    assert ("01", "extra column") in listed(desk)


def test_typed_answers_are_marked_as_online_and_mistakes_are_named(desk, keys):
    item = load_plan(Path("exam.toml")).deal("01")[2]
    values, play = item.problem["parts"]
    mistake = values["mistakes"][0]
    row = ["01", keys["01"]["Q1"], keys["01"]["Q2"], "; ".join(box["keys"][0] for box in values["boxes"])]
    header = ["id", "1", "2", "3a", "3b"]
    assert marked(desk, [[*row, keys["01"]["Q3b"]]], header=header)["01"] == "8"
    total = marked(desk, [[*row[:3], "; ".join(mistake["values"]), keys["01"]["Q3b"]]], header=header)["01"]
    assert 5 <= float(total) < 8 and play["weight"] == 1
    for page in ("students/01.html", "report.html"):
        assert mistake["feedback"].split("$")[0][:12] in Path(MARKS, page).read_text("utf-8")


def test_spares_and_swapped_papers_go_by_their_code(desk, keys):
    rows = [
        [keys["spare"]["code"].lower(), *perfect(keys, "spare", id="01")],
        [keys["03"]["code"], *perfect(keys, "03", id="02")],
        [keys["04"]["code"], *perfect(keys, "04", id="")],
    ]
    totals = marked(desk, rows, header=["code", *HEADER])
    assert totals == {"01": "8", "02": "8", "03": "absent", "04": "8", "05": "absent"}
    assert ("02", "another's paper") in listed(desk)
    desk.write("responses.csv", [["code", *HEADER], ["AAA-AAA-AAA", *perfect(keys, "01")]])
    assert 'row 2: the paper code "AAA-AAA-AAA" is in no manifest' in desk.run("mark output responses.csv", 1)


def test_dropping_and_giving(desk, keys):
    rows = [perfect(keys, "01", Q1=wrong(keys["01"]["Q1"]), Q2="A;B", Q3b="0")]
    assert marked(desk, rows, "--drop 2")["01"] == "3"
    assert desk.read(f"{MARKS}/scores.csv")[0]["out of"] == "6"
    assert marked(desk, rows)["01"] == "3"
    assert "Dropped, until you add --undo: problem 2." in desk.run("mark output responses.csv")
    assert marked(desk, rows, "--give 2 --give Q3b")["01"] == marked(desk, rows)["01"] == "6"
    assert "--undo ends one" in desk.run("mark output responses.csv --drop 3", 1)
    assert marked(desk, rows, "--undo Q3b --undo 2 --drop 3 --give 1 --give main:2")["01"] == "4"
    assert 'no paper has a problem "9"' in desk.run("mark output responses.csv --drop 9", 1)
    assert "Choose from: 3, 1, main:2" in desk.run("mark output responses.csv --undo 9", 1)


def test_adjustments_survive_marking_again(desk, keys):
    rows = [perfect(keys, "01", Q1="A;B"), perfect(keys, "02")]
    assert marked(desk, rows)["01"] == "to check"
    header = ["student", "problem", "points", "reason"]
    desk.write(f"{MARKS}/adjustments.csv", [header, ["1", "1", "1.5", "One was <erased>"]])
    desk.write("more.csv", [header, ["02", "3", "0", "Copied"]])
    for options in ("--adjustments more.csv", "", "--force"):
        totals = marked(desk, rows, options)
        assert (totals["01"], totals["02"]) == ("7.5", "4")
    desk.write("later.csv", [header, ["02", "1", "1", ""]])
    assert marked(desk, rows, "--adjustments later.csv")["02"] == "3"
    assert marked(desk, rows, "--undo later.csv")["02"] == "4"
    assert "each run replaces" in desk.run(f"mark output responses.csv --adjustments {MARKS}/to-check.csv", 1)
    assert "One was &lt;erased&gt;" in Path(MARKS, "students/01.html").read_text("utf-8")
    for row, cause in [
        (["77", "1", "1", ""], "not a student"),
        (["02", "1", "3", ""], "not from 0 to 2"),
        (["02", "1", "+1", ""], "not a change"),
        (["01", "1", "2", ""], "also adjusted"),
    ]:
        desk.write("more.csv", [header, row])
        assert cause in desk.run("mark output responses.csv", 1)


def test_without_codes_it_asks_which_build_was_printed(desk, keys):
    [first] = Path("output/marking").glob("*.manifest.json")
    desk.roster(["01", "02", "03", "04", "05", "06"])
    desk.build("--roster class.csv --only keys")
    assert marked(desk, [perfect(keys, "01")])["01"] == "8"
    desk.blueprint(choices(desk, 2) + written(desk), seed="another seed")
    desk.build("--roster class.csv --only keys")
    assert f"--manifest {first}" in desk.run("mark output responses.csv", 1)
    assert marked(desk, [perfect(keys, "01")], f"--manifest {first}")["01"] == "8"
    assert marked(desk, [[keys["01"]["code"], *perfect(keys, "01")]], header=["code", *HEADER])["01"] == "8"


def test_sittings_share_one_gradebook(desk, keys):
    desk.roster(["02", "03"], "late.csv")
    assert 'Sitting "makeup"' in desk.build("--roster late.csv --sitting makeup --only keys")
    late = {row["id"]: row for row in desk.read("output/marking/*makeup*.keys.csv")}
    desk.write("late.csv", [["code", *HEADER], *([late[one]["code"], *perfect(late, one)] for one in late)])
    rows = [[keys[one]["code"], *perfect(keys, one, Q3a="1")] for one in ("01", "03")]
    totals = marked(desk, [*rows, [keys["02"]["code"], "02", "", "", "", ""]], "late.csv", ["code", *HEADER])
    assert totals == {"01": "6", "02": "8", "03": "to check", "04": "absent", "05": "absent"}


def test_versions_are_marked_by_their_letter(desk):
    desk.blueprint(choices(desk, 2))
    desk.build("--versions 2 --only keys")
    a, b = desk.read("output/marking/*.keys.csv")
    desk.roster(["s1", "s2", "s3", "s4"])
    rows = [["s1", "a", a["Q1"], a["Q2"]], ["s2", "B", b["Q1"], wrong(b["Q2"])], ["s3", "", "A", "A"]]
    totals = marked(desk, rows, "--roster class.csv", ["Student ID", "Version", "Q1", "Q2"])
    assert totals == {"s1": "4", "s2": "2", "s3": "to check", "s4": "absent"}


def test_a_manifest_of_format_1_is_still_marked(desk):
    shutil.copytree(FIXTURES, "old")
    desk.run("mark old old/responses.csv -o marks")
    assert [row["total"] for row in desk.read("marks/scores.csv")] == ["6", "2.5"]
    [manifest] = Path("old").glob("*.json")
    manifest.write_bytes(manifest.read_bytes().replace(b'["D"]', b'["E"]'))
    assert "has changed since it was built" in desk.run("mark old old/responses.csv -o marks", 1)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), ("[]", "damaged"), (json.dumps({"format": 2}), "later release")]
)
def test_a_manifest_that_cannot_be_read(desk, text, cause):
    Path("a.manifest.json").write_text(text)
    desk.write("responses.csv", [["id", "Q1"], ["1", "A"]])
    assert cause in desk.run("mark . responses.csv", 1)


def test_statistics():
    assert histogram([0, 9.9, 10, 95, 100]) == [2, 1, 0, 0, 0, 0, 0, 0, 0, 2]
    assert correlation([1] * 20, list(range(20))) is None
    # With 30 pairs, the tables' critical correlation at 5% is 0.361.
    assert is_significant(0.37, 30, 1) and not is_significant(0.35, 30, 1)
    assert not is_significant(0.37, 30, 24)
