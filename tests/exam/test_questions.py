"""An instructor's fixed questions."""

import pytest

from exactam import mark
from exactam.problem.text import runs


def question(plan_of, body, student="ann"):
    [item] = plan_of(f"[[problems]]\n{body}").deal(student)
    return item.problem


@pytest.mark.parametrize("answer", ['"B"', '"b"', '"$2$"', "2"])
def test_the_key_is_a_choice_or_its_letter(plan_of, answer):
    problem = question(
        plan_of, f'question = "?"\nchoices = ["one", "$2$", "all of the above"]\nanswer = {answer}'
    )
    assert [mark(problem, {"answer": letter}).score for letter in "ABC"] == [0, 1, 0]


def test_shuffled_choices_keep_their_key(plan_of):
    body = 'question = "?"\nchoices = ["w", "x", "y", "z"]\nanswer = "x"\nshuffle = true'
    boxes = [question(plan_of, body, str(student))["parts"][0]["boxes"][0] for student in range(12)]
    assert {dict(box["options"])[box["keys"][0]] for box in boxes} == {"x"}
    assert len({box["keys"][0] for box in boxes}) > 2


def test_a_number_is_exact_or_rounded_as_asked(plan_of):
    exact = question(plan_of, 'question = "?"\nanswer = 0.1')
    rounded = question(plan_of, 'question = "?"\nanswer = 2.71828\nplaces = 2')
    assert [mark(exact, {"answer": text}).score for text in ("1/10", "0.1001")] == [1, 0]
    assert [mark(rounded, {"answer": text}).score for text in ("2.72", "2.718", "2.7")] == [1, 1, 0]


def test_only_maths_and_bold_are_markup(plan_of):
    problem = question(plan_of, r"question = 'Pay $5 or $10, [[x]] a*b \ **not** $\alpha$'" + "\nanswer = 1")
    assert list(runs(problem["parts"][0]["prompt"])) == [
        ("text", "Pay $5 or $10, [[x]] a*b \\ ", False),
        ("text", "not", True),
        ("text", " ", False),
        ("math", r"\alpha", False),
    ]
