import copy
from pathlib import Path

import lxml.html
import pytest

from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.preview.pages import mathml
from exactam.problem.text import literal
from exactam.targets.html.attempt import Attempt, all_boxes, as_posted, read_posted
from exactam.targets.html.inline import field_name, mathjax
from exactam.targets.html.panels import question_panel, submission_panel
from exactam.targets.html.solution import answer_panel
from tests.web import students
from tests.web.blueprints import FORMATS, FORMS


@pytest.fixture(scope="module", params=[(form, format) for form in FORMS for format in FORMATS], ids="-".join)
def problem(request):
    form, format = request.param
    return prepare(Catalogue().form(form), format=format).draw(3).problem


def without_secrets(problem):
    """The problem with everything removed that depends on a key."""
    bare = copy.deepcopy(problem)
    del bare["solution"], bare["workload"]
    for part in bare["parts"]:
        del part["key"], part["mistakes"]
        for box in part["boxes"]:
            del box["keys"], box["follows"], box["free"]
    return bare


def test_the_students_page_is_the_same_whatever_the_key(problem):
    attempt = Attempt(read_posted(problem, as_posted(problem, students.right(problem))))
    for panel in (question_panel, submission_panel):
        for state in (Attempt(), attempt):
            assert panel(without_secrets(problem), mathjax, state) == panel(problem, mathjax, state)


def test_each_box_has_one_input_or_one_for_each_option(problem):
    page = lxml.html.fragment_fromstring(question_panel(problem, mathjax, Attempt()))
    for box_id, box in all_boxes(problem).items():
        inputs = page.xpath("//*[@name=$name]", name=field_name(box_id))
        toggles = sorted(one.get("value") for one in inputs if one.get("type") in ("radio", "checkbox"))
        options = [option for option, _ in box["options"]] + ["none"] * (box["kind"] == "subset")
        assert toggles == sorted(options) if toggles else len(inputs) == 1, box_id


def test_all_maths_becomes_mathml(problem):
    assert "<code>" not in question_panel(problem, mathml, Attempt()) + answer_panel(problem, mathml)


def test_nobodys_text_can_pass_for_maths():
    """MathJax reads the whole page, so only our own formulas may hold its delimiters in the open."""
    text = r"$5, $6 \(x\)"
    recipe = prepare(Catalogue([Path(__file__).with_name("own_family.py")]).form("kinds/all"))
    problem = recipe.draw(1).problem
    problem["statement"][1]["alt"] = problem["solution"][0]["text"] = literal(text)
    for part in problem["parts"]:
        part["prompt"] = part["key"] = literal(text)
        for box in part["boxes"]:
            box["label"] = literal(text)
            box["options"] = [[option, literal(text)] for option, _ in box["options"]]
    typed = dict.fromkeys(all_boxes(problem), text)
    attempt = Attempt(typed, errors=typed, notice=text)
    for html in (
        question_panel(problem, mathjax, attempt),
        submission_panel(problem, mathjax, attempt),
        answer_panel(problem, mathjax),
    ):
        page = lxml.html.fragment_fromstring(html)
        assert text in page.text_content()
        exposed = "".join(page.xpath('//text()[not(ancestor::*[@class="mathjax_ignore"])]'))
        assert "$" not in exposed and r"\(x" not in exposed
