"""Checks against a real PrairieLearn. docs/prairielearn.md says how to run them."""

from collections import Counter

import pytest

from exactam.problem.marking import as_responses, mark
from exactam.problem.text import plain
from tests.web import live, students
from tests.web.blueprints import FORMATS, FORMS, build, questions

pytestmark = pytest.mark.skipif(not live.URL, reason="PRAIRIELEARN_URL is not set")

GRADE, SAVE = "button[value=grade]", "button[value=save]"
QUALITIES = (students.right, students.slipped, students.partly, students.wrong)


@pytest.fixture
def staff(playwright):
    staff = live.Staff(playwright)
    staff.issues_before = None
    yield staff
    assert staff.issues_before is None or staff.issues_before == staff.open_issues(), (
        "a course issue was logged"
    )


def publish(staff, title, problems, online=None, **settings):
    """Build and sync an assessment. Returns its groups and recipes by QID."""
    plan, _ = build(
        live.FOLDER, problems, title=title, online=live.OPEN | (online or {}), force=True, **settings
    )
    log = staff.sync()
    assert "✓ Course sync successful" in log
    assert not any(sign in log for sign in "⚠✖"), log
    if staff.issues_before is None:
        staff.issues_before = staff.open_issues()
    prefix = f"exactam/{live.INSTANCE}/{plan.blueprint.name}"
    return {f"{prefix}/{one.id}": (group, one.recipe) for group in plan.groups for one in group.questions}


def open_question(student, url, asked):
    """The student's problem, drawn again here from its seed, as ``exactam show --seed`` would."""
    student.page.goto(url)
    qid, seed, _ = student.staff.variant(url)
    group, recipe = asked[qid]
    return recipe.draw(seed).problem, group.points


def answer(student, problem, responses, button):
    students.click_in(student.page, problem, responses, stock=True)
    student.press(button)
    return student.page.locator("main").inner_text()


def test_prairielearns_own_question_tests_pass(staff):
    failed = {}
    for qid in publish(staff, "Question tests", kind="homework", **live.chosen_blueprint()):
        try:
            assert staff.test_question(qid).count("Success: no issues during test") == 3
        except AssertionError as error:
            failed[qid] = str(error)[-500:]
    assert not failed


@pytest.mark.parametrize("kind", ["homework", "exam"])
def test_a_student_gets_the_expected_marks(kind, staff, browser):
    """Between the two assessments, each form is answered once in each format."""
    blueprint, exam, title = live.chosen_blueprint(), kind == "exam", f"Whole {kind}"
    if not live.BLUEPRINT:
        blueprint["problems"] = [
            {"form": form, "format": FORMATS[(at + exam) % 2]} for at, form in enumerate(FORMS)
        ]
    online = {"password": "sesame", "time_limit": 600, "extra_time": {"Extra time": 1.5}} if exam else {}
    asked = publish(staff, title, kind=kind, online=online, **blueprint)
    student = live.Student(browser, staff)
    expected, used, points = {}, Counter(), 0
    for url in student.start(title, online.get("password")):
        problem, worth = open_question(student, url, asked)
        possible = {quality: responses for quality in QUALITIES if (responses := quality(problem))}
        quality = min(possible, key=used.__getitem__)
        used[quality] += 1
        score = mark(problem, possible[quality]).score
        assert {students.right: score == 1, students.wrong: score == 0}.get(quality, 0 < score < 1)
        assert student.page.locator(GRADE).count() == (not exam)
        answer(student, problem, possible[quality], SAVE if exam else GRADE)
        student.page.evaluate("MathJax.startup.promise")
        assert not student.page.locator("mjx-merror").count(), problem["form"]
        assert not (exam and student.page.locator(".xm-heading, .xm-result, .xm-sign, .xm-staff").count())
        # The address now names the variant. Without that, homework would show a new one.
        expected[student.page.url], points = (problem["form"], float(score)), points + worth * score
    if exam:
        student.finish()
        assert student.page.goto(url).status == 403
    for url, (form, score) in expected.items():
        assert abs(staff.score(url) - 100 * score) <= 1, form
    assert staff.gradebook(student.uid, title)["points"] == pytest.approx(float(points))
    assert not student.script_errors
    print({quality.__name__: count for quality, count in used.items()}, f"{float(points):g} points")


def test_an_exam_keeps_its_keys_until_their_date_but_not_from_staff(staff, browser):
    problems = [{"form": FORMS[0]}, {"form": FORMS[0], "format": "choice"}]
    later = {"attempts": 2, "closes": "2099-01-01T00:00:00", "solutions": "2099-01-02T00:00:00"}
    asked = publish(staff, "Two tries", problems, later)
    student = live.Student(browser, staff)
    url, choice = student.start("Two tries")
    student.page.goto(choice)
    assert not student.page.locator(GRADE).count()
    problem, _ = open_question(student, url, asked)
    answer(student, problem, students.wrong(problem), GRADE)
    student.press(GRADE)
    assert "The solution has not been released." in student.page.content()
    assert not student.page.locator(".xm-heading, .xm-staff").count()
    teacher = browser.new_context(base_url=live.URL).new_page()
    teacher.goto(staff.variant(url)[2])
    teacher.click(".xm-staff > summary")
    teacher.wait_for_selector(".xm-staff mjx-container")
    assert teacher.locator(".xm-staff .xm-heading").inner_text() == "Solution"
    student.finish()
    assert student.page.goto(url).status == 403

    publish(
        staff, "Two tries", problems, later | {"closes": "2021-01-01T00:00", "solutions": "2021-01-02T00:00"}
    )
    student.page.goto(url)
    assert student.page.locator(".xm-heading").inner_text() == "Solution"


def test_dollar_signs_stay_text_and_a_wrong_choice_is_named(staff, browser):
    money = {"question": "Is $5 or $10 worth $2^3$?", "choices": ["$5 or $6", "$2^3$"], "answer": "B"}
    asked = publish(staff, "Choices", [money, {"form": FORMS[0], "format": "choice"}], kind="homework")
    student = live.Student(browser, staff)
    fixed, drawn = student.start("Choices")
    student.page.goto(fixed)
    student.page.evaluate("MathJax.startup.promise")
    assert all(text in student.page.inner_text(".xm") for text in ("Is $5 or $10 worth", "$5 or $6"))
    assert student.page.locator(".xm mjx-container").count() == 2
    for _ in range(20):
        problem, _ = open_question(student, drawn, asked)
        part = next((part for part in problem["parts"] if part["mistakes"]), None)
        responses = as_responses(part, part["mistakes"][0]["values"]) if part else students.wrong(problem)
        answer(student, problem, responses, GRADE)
        if part:
            break
    said = student.page.locator(".pl-multiple-choice-feedback").first.inner_text()
    assert said.split()[:2] == plain(part["mistakes"][0]["feedback"]).split()[:2]


def test_without_dates_students_see_nothing(staff, browser):
    publish(staff, "Dated", [{"form": FORMS[0]}])
    publish(staff, "Undated", [{"form": FORMS[0]}], {"opens": None})
    page = live.Student(browser, staff).page
    page.goto(f"{staff.instance}/assessments")
    assert "Dated" in page.content() and "Undated" not in page.content()
    assert page.goto(f"{staff.instance}/assessment/{staff.assessment_id('Undated')}").status == 403


def test_open_variants_outlive_a_rebuild_and_unreadable_text_costs_one_box(staff, browser):
    def numbers(problem):
        return [box["id"] for part in problem["parts"] for box in part["boxes"] if box["kind"] == "number"]

    plan, _ = build(live.FOLDER / "scratch", [{"form": form} for form in FORMS[:12]])
    form = next(
        one.recipe.form.name for one in questions(plan) if len(numbers(one.recipe.draw(0).problem)) > 2
    )
    asked = publish(staff, "Rebuilt", [{"form": form}])
    student = live.Student(browser, staff)
    [url] = student.start("Rebuilt")
    problem, worth = open_question(student, url, asked)
    publish(staff, "Rebuilt", [{"form": form, "format": "choice", "points": str(worth)}])
    student.page.reload()
    box = numbers(problem)[-1]
    responses = students.right(problem) | {box: "1,000"}
    assert "could mean 1000 or 1.000" in answer(student, problem, responses, SAVE)
    student.page.goto(url)
    assert student.page.input_value(f'[name="answer-{box}"]') == "1,000"
    student.finish()
    score = mark(problem, responses).score
    assert 0 < score < 1
    assert staff.gradebook(student.uid, "Rebuilt")["points"] == pytest.approx(float(worth * score))
