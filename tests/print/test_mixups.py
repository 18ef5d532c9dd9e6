"""Answers are never marked against a paper that the student did not have."""

import re
from pathlib import Path

import pytest

MARKS = "output/marks/exam-3"
COUNT = 24
QUESTIONS = [f"Q{n + 1}" for n in range(COUNT)]
CHOICE = (
    '[[problems]]\nquestion = "Which?"\nchoices = ["v", "w", "x", "y", "z"]\nanswer = "v"\nshuffle = true\n'
)
IDS = [f"s{n}" for n in range(6)]


def built(desk, options, problems=CHOICE * COUNT, **blueprint):
    """The manifest, and by id or version each paper's row of the table of keys."""
    desk.blueprint(problems, **blueprint)
    manifest = re.search(r"Keep (\S+):", desk.build(f"{options} --only papers"))[1]
    keys = desk.read(manifest.replace(".manifest.json", ".keys.csv"))
    return manifest, {row["id"] or row["version"]: row for row in keys}


@pytest.fixture
def main(desk):
    desk.roster(IDS)
    return built(desk, "--roster class.csv --spares 1")


def letters(row):
    return [row[question] for question in QUESTIONS]


def bubbles(desk, name, papers, count=COUNT):
    header = ["Student ID", *(f"Question {n + 1} Student Response(s)" for n in range(count))]
    desk.write(name, [header, *([student, *letters(row)[:count]] for student, row in papers.items())])


def totals(desk):
    return {row["id"]: row["total"] or row["status"] for row in desk.read(f"{MARKS}/scores.csv")}


def test_the_table_of_a_build_that_was_not_printed_is_refused(desk, main):
    manifest, printed = main
    later, edited = built(desk, "--roster class.csv", seed="edited")
    desk.write("r.csv", [["code", *QUESTIONS], *([edited[s]["code"], *letters(printed[s])] for s in IDS)])
    assert f"fit the papers of {manifest} better" in desk.run("mark output r.csv", 1)
    assert "codes of another build" in desk.run(f"mark output r.csv --manifest {manifest}", 1)
    bubbles(desk, "r.csv", {s: printed[s] for s in IDS})
    assert f"fit the papers of {manifest} better" in desk.run(f"mark output r.csv --manifest {later}", 1)
    desk.run(f"mark output r.csv --manifest {manifest}")
    assert set(totals(desk).values()) == {"24"}


def test_bubbles_from_a_spare_wait_for_its_code(desk, main):
    papers = main[1]
    bubbles(desk, "b.csv", {"s0": papers["spare 1"], "s1": papers["s1"]})
    assert f"fit paper {papers['spare 1']['code']} (spare 1)" in desk.run("mark output b.csv")
    assert (totals(desk)["s0"], totals(desk)["s1"]) == ("to check", "24")
    desk.write("hand.csv", [["code", "id", "Q1 points"], [papers["spare 1"]["code"], "S0", "0.5"]])
    desk.run("mark output b.csv hand.csv")
    assert totals(desk)["s0"] == "23.5"


def test_the_wrong_version_is_held_back(desk):
    _, papers = built(desk, "--versions 2")
    rows = [[student, version, *letters(papers["A"])] for student, version in (("s0", "A"), ("s1", "B"))]
    desk.write("r.csv", [["id", "version", *QUESTIONS], *rows])
    desk.run("mark output r.csv")
    assert totals(desk) == {"s0": "24", "s1": "to check"}


def test_versions_without_their_column_are_not_taken_for_a_roster_build(desk):
    manifest, papers = built(desk, "--versions 2")
    bubbles(desk, "b.csv", {"s0": papers["A"]})
    assert 'need a column "version"' in desk.run("mark output b.csv", 1)
    desk.roster(IDS)
    built(desk, "--roster class.csv")
    assert f"--manifest {manifest}   (main, versions" in desk.run("mark output b.csv", 1)


def test_a_makeup_without_codes(desk, main):
    manifest, papers = main
    desk.roster(["s0"], "late.csv")
    makeup, late = built(desk, "--roster late.csv --sitting makeup")
    first = {s: papers[s] for s in IDS[1:]}
    bubbles(desk, "main.csv", first)
    bubbles(desk, "makeup.csv", late)
    bubbles(desk, "both.csv", first | late)
    assert 'also has a paper in the sitting "makeup"' in desk.run(
        f"mark output both.csv --manifest {manifest}"
    )
    assert totals(desk)["s0"] == "to check"
    assert "once for each file" in desk.run(f"mark output main.csv makeup.csv --manifest {manifest}", 1)
    desk.run(f"mark output main.csv makeup.csv --manifest {manifest} --manifest {makeup}")
    assert set(totals(desk).values()) == {"24"}
    before = desk.files()
    assert '5 papers of the sitting "main"' in desk.run(f"mark output makeup.csv --manifest {makeup}", 1)
    assert desk.files() == before


def test_a_question_that_nobody_has_an_answer_to_is_not_scored(desk, main):
    papers = {s: main[1][s] for s in IDS}
    desk.write("r.csv", [["id", *QUESTIONS], *([s, *letters(papers[s])[:-1], ""] for s in IDS)])
    assert 'no file has answers under "Q24"' in desk.run("mark output r.csv")
    assert set(totals(desk).values()) == {"to check"}
    bubbles(desk, "b.csv", {"s0": papers["s0"]}, COUNT - 1)
    desk.write("hand.csv", [["id", *QUESTIONS, "Q1 points"], ["s0", *[""] * COUNT, "1"]])
    desk.run("mark output b.csv hand.csv -o other")
    assert desk.read("other/scores.csv")[0]["status"] == "to check"


def test_points_added_to_a_gradescope_export_count(desk, main):
    bubbles(desk, "b.csv", {"s0": main[1]["s0"]})
    header, row = Path("b.csv").read_text().splitlines()
    Path("b.csv").write_text(f"{header},Question 2 Score,Q1 points\n{row},0,0.5\n")
    desk.run("mark output b.csv")
    assert totals(desk)["s0"] == "23.5"


def test_ids_that_differ_only_in_leading_zeros(desk):
    desk.roster(["012", "12"])
    _, papers = built(desk, "--roster class.csv", CHOICE)
    desk.write("r.csv", [["id", "Q1"], ["12", papers["012"]["Q1"]]])
    assert "may be 012 without its zeros" in desk.run("mark output r.csv")
    desk.write("r.csv", [["code", "id", "Q1"], [papers["012"]["code"], "12", papers["012"]["Q1"]]])
    desk.run("mark output r.csv")
    assert totals(desk) == {"012": "1", "12": "absent"}


def test_a_number_that_stands_for_several_problems_cannot_be_dropped(desk):
    desk.roster(IDS)
    forms = '["fairness/parity", "pinhole/projection", "game-tree/pruning"]'
    _, papers = built(desk, "--roster class.csv", f"[[problems]]\nforms = {forms}\npick = 2\npoints = 2\n")
    desk.write("r.csv", [["id", "Q1 points", "Q2 points"], *([s, "2", "2"] for s in IDS)])
    said = desk.run("mark output r.csv --drop 1", 1)
    assert "not the same problem on every paper" in said
    desk.run("mark output r.csv --drop " + re.search(r"its id \(([\w-]+)", said)[1])
    assert set(totals(desk).values()) == {"2", "4"} and len(papers) == len(IDS)
