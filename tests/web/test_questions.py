"""The built questions, run as PrairieLearn runs them."""

import json
from pathlib import Path

import lxml.html
import pytest

from exactam.problem.structure import is_choice
from tests.web.blueprints import (
    FORMATS,
    FORMS,
    build,
    compiled_for_this_python,
    every_form,
    own_questions,
    questions,
    run_questions,
)
from tests.web.standin import STAFF

HERE = Path(__file__).parent
QID = "exactam/main/exam-3/"
SEED = 2**32 - 5
# As release 0.1.0 stored it, with a = 7 and b = 50. It must keep working, so never make it again.
STORED = json.loads((HERE / "stored_variant.json").read_text("utf-8"))
# Likewise, with the options as PrairieLearn's own pl-multiple-choice stored them.
STORED_CHOICE = json.loads((HERE / "stored_choice_variant.json").read_text("utf-8"))
RIGHT = {
    "answer-sums.sum": "57",
    "answer-sums.double": "114",
    "answer-even": "b",
    "answer-parity.a": "odd",
    "answer-parity.b": "even",
    "answer-order": "a, b, (a, b)",
}
SUBTRACTED = RIGHT | {"answer-sums.sum": "43", "answer-sums.double": "86"}
SOLUTION = "by counting on"


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    with compiled_for_this_python():
        plan, written = build(tmp_path_factory.mktemp("all"), every_form(), kind="homework")
    tests = ["correct", "incorrect", "invalid"]
    jobs = [{"qid": f"{QID}{one.id}", "seed": SEED, "tests": tests} for one in questions(plan)]
    results, compiled_now = run_questions(written.folder, jobs)
    assert not any(compiled_now.values())
    asked = [(entry["form"], entry["format"]) for entry in every_form()]
    return dict(zip(asked, zip(questions(plan), results, strict=True), strict=True))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_generated_rendered_and_marked(everything, form, format):
    question, result = everything[form, format]
    problem = question.recipe.draw(SEED).problem
    assert json.loads(result["variant"]["params"]["problem"]) == problem
    assert "Solution" in result["answer"] and "Solution</h3>" not in result["question"]
    if format == "choice":
        boxes = [part["boxes"][0] for part in problem["parts"] if is_choice(part)]
        assert len(result["choices"]) == len(boxes)
        for box in boxes:
            options = result["choices"][name := f"answer-{box['id']}"]
            assert [one["key"].upper() for one in options] == [letter for letter, _ in box["options"]]
            assert [one["key"].upper() for one in options if one["score"]] == box["keys"]
            assert result["variant"]["correct_answers"][name]["key"].upper() == box["keys"][0]
            assert len({one["html"] for one in options}) == len(options)
        assert result["question"].count("<pl-multiple-choice") == len(problem["parts"])
        return
    for expected, found in result["tests"].values():
        assert found == expected
    assert result["tests"]["invalid"][1]["errors"]
    scores = [part["score"] for part in result["tests"]["correct"][1]["scores"].values()]
    assert scores == [1] * len(problem["parts"])


def answered(folder, jobs, **settings):
    """Run jobs on the stored variant. The question that they go through is of another form altogether."""
    _, written = build(folder, own_questions(), **settings)
    return run_questions(written.folder, [{"qid": f"{QID}typed", "variant": STORED} | job for job in jobs])


def scores(result):
    return {
        name.removeprefix("answer-"): part["score"] for name, part in result["data"]["partial_scores"].items()
    }


def test_homework_marks_a_stored_variant_without_any_family(tmp_path):
    posts = [RIGHT, SUBTRACTED, RIGHT | {"answer-sums.sum": "<b>5"}, {}, {"answer-even": ["a", "b"]}]
    (right, subtracted, unreadable, blank, ticked), modules = answered(
        tmp_path, [{"posted": posted} for posted in posts], kind="homework"
    )
    assert not [name for name in modules if name.split(".")[1:2] in (["solvers"], ["generators"], ["forms"])]
    assert scores(right) == {"sums": 1, "even": 1, "parity": 1, "order": 1}
    assert 'value="57"' in right["question"] and ">57<" in right["submission"] and SOLUTION in right["answer"]
    assert scores(subtracted)["sums"] == 0.5
    assert "This is the difference." in subtracted["submission"] and "114" not in subtracted["submission"]
    assert list(unreadable["data"]["format_errors"]) == ["answer-sums.sum"] and not scores(unreadable)
    for panel in ("question", "submission"):
        assert (
            "&lt;b&gt;5&quot; cannot be read as a number" in unreadable[panel]
            and "<b>5" not in unreadable[panel]
        )
    assert blank["data"]["format_errors"] and "Nothing was entered." in blank["question"]
    assert scores(ticked) == {"sums": 0, "even": 0, "parity": 0, "order": 0}


def test_a_stored_choice_variant_opens_and_a_new_one_is_stored_in_its_shape(tmp_path):
    fee = {
        "id": "fee",
        "question": "What do two tickets cost?",
        "choices": ["$5 and $10", r"$2 \cdot 10$ dollars", "$15"],
        "answer": "B",
    }
    _, written = build(tmp_path, [fee], kind="homework")
    job = {"qid": f"{QID}fee", "seed": 1, "posted": {"answer-answer": "b"}}
    (old, new), _ = run_questions(written.folder, [job | {"variant": STORED_CHOICE}, job])
    assert not old["data"]["format_errors"] and "two Sunday tickets" in old["question"]
    assert '<div class="mathjax_ignore"><pl-multiple-choice answers-name="answer-answer"' in old["question"]

    def shape(result):
        stored = [*result["choices"]["answer-answer"], result["variant"]["correct_answers"]["answer-answer"]]
        return [one | {"html": lxml.html.fromstring(one["html"]).text_content()} for one in stored]

    assert shape(new) == shape(old)
    assert new["choices"]["answer-answer"][0]["html"] == '<span class="mathjax_ignore">$5 and $10</span>'


def test_an_exam_shows_its_solution_to_staff_only(tmp_path):
    pages = [{}, {"base_url": "/pl/public/course/1"}, {"base_url": STAFF}, {"manual_grading": True}]
    unreadable = [{"posted": RIGHT | {"answer-sums.double": "1,000"}}, {"posted": {"answer-sums.sum": "x"}}]
    results, _ = answered(tmp_path, [{"posted": SUBTRACTED, "page": page} for page in pages] + unreadable)
    for result, is_staff in zip(results, [False, False, True, True], strict=False):
        assert (SOLUTION in result["question"]) == (SOLUTION in result["answer"]) == is_staff
        assert ("This is the difference." in result["submission"]) == is_staff
    one_box, only_box = results[-2:]
    assert scores(one_box) == {"sums": 0.5, "even": 1, "parity": 1, "order": 1}
    assert "could mean 1000 or 1.000" in one_box["question"]
    assert only_box["data"]["format_errors"]


@pytest.mark.parametrize(("year", "shown"), [(2020, True), (2120, False)])
def test_solutions_wait_for_their_date(tmp_path, year, shown):
    dates = {
        "opens": f"{year}-03-01T09:00",
        "closes": f"{year}-03-01T10:00",
        "solutions": f"{year}-03-02T00:00",
    }
    [result], _ = answered(tmp_path, [{}], online={"timezone": "Asia/Tokyo", **dates})
    assert (SOLUTION in result["answer"]) == shown


def test_own_families_and_fixed_questions_run_from_the_course_alone(tmp_path):
    problems = [
        *own_questions(),
        {"id": "own", "form": "kinds/all"},
        {"id": "instance", "form": "kinds/all", "instance": {"a": 7, "b": 50}},
        {"id": "choices", "form": "kinds/all", "format": "choice", "parts": ["sums", "order"]},
    ]
    plan, written = build(tmp_path, problems, code=[HERE / "own_family.py"])
    posts = [{"answer-answer": "33.333"}, {}, {}, RIGHT, {"answer-order": "a"}]
    jobs = [
        {"qid": QID + one.id, "seed": 1, "posted": posted}
        for one, posted in zip(questions(plan), posts, strict=True)
    ]
    (typed, chosen, own, instance, choices), _ = run_questions(written.folder, jobs)
    assert scores(typed) == {"answer": 1}
    offered = [(one["html"], one["score"]) for one in chosen["choices"]["answer-answer"]]
    assert offered == [(r"\(a&lt;b\)", 0), ("&lt;i&gt;&amp;", 1), ("{{y}}", 0)]
    assert "&lt;b&gt;{{x}}" in chosen["question"] and chosen["data"]["format_errors"]
    assert json.loads(own["variant"]["params"]["problem"]) == questions(plan)[2].recipe.draw(1).problem
    assert set(scores(instance).values()) == {1}
    assert not choices["data"]["format_errors"], "one blank choice part must not void the other"
