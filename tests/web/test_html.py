import copy

import lxml.html
import pytest

from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.preview.pages import mathml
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
