from fractions import Fraction

import pytest

from exactam import mark, solve
from exactam.authoring import Number, Order, Part, Problem, Q, Subset, Whole, YesNo
from exactam.forms.finishing import finish
from exactam.forms.question import fixed
from exactam.problem.marking import as_responses
from exactam.problem.rounding import instruction


def problem_with(answer):
    return finish(fixed, Problem([], [Part("x", "?", answer)], [], 1), ["x"], {})


def score(answer, response):
    return Fraction(str(mark(problem_with(answer), {"x": response}).score))


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (Q(100), ["100", "100.0", "1e2"], ["101", "100.0001", "99.9999"]),
        (Q(1, 3), ["1/3", "0.333", "0.3333333", "33.3%"], ["0.33", "0.334", "0.332"]),
        (Q(1, 16), ["0.0625", "0.063", "0.062"], ["0.06", "0.064"]),
        (Q(1, 8), ["0.125"], ["0.1251", "0.13"]),
        (Q(1, 3000), ["0.00033"], ["0", "0.0003"]),
        (float("-inf"), ["-inf", "−∞"], ["inf", "-999999"]),
    ],
)
def test_numbers(key, right, wrong):
    assert [score(Number(key), text) for text in right + wrong] == [1] * len(right) + [0] * len(wrong)


def test_the_rounding_rule_is_stated_whether_or_not_the_key_needs_it():
    [short], [endless] = (problem_with(Number(key))["parts"] for key in (Q(1, 2), Q(1, 3)))
    assert instruction(short) == instruction(endless)
    assert "3 decimal places" in instruction(short)
    assert instruction(problem_with(Whole(4))["parts"][0]) == ""


def test_unreadable_text_is_an_error_and_a_blank_is_not():
    problem = problem_with(Number(1))
    assert "could mean" in mark(problem, {"x": "1,000"}).errors["x"]
    assert mark(problem, {"x": " "})[2:] == ({}, True)


@pytest.mark.parametrize(
    ("ticked", "expected"),
    [
        ("a b", 1),
        ("B and A", 1),
        ("a, b, f", 1),
        ("a", "1/2"),
        ("a b c", "1/2"),
        ("a b c d e", 0),
        ("none", 0),
    ],
)
def test_subsets(ticked, expected):
    assert score(Subset("ab", list("abcdef"), free="f"), ticked) == Fraction(expected)


def test_an_empty_set_must_be_said():
    assert [score(Subset([], ["a", "b"]), response) for response in ("none", "", "a")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("given", "expected"), [("S->a->b->g", 1), ("SBAG", 1), ("S A G", "1/3"), ("S", 0), ("S A B G G", "3/4")]
)
def test_orders(given, expected):
    assert score(Order("SABG", list("ABGS"), also=["SBAG"], given=1), given) == Fraction(expected)


@pytest.mark.parametrize("typed", ["W1, V_(t-1)", "w_1 Vₜ₋₁", "W₁ V_{t−1}"])
def test_subscripts_may_be_typed_on_the_line(typed):
    assert score(Subset("ac", {"a": "$W_1$", "b": "$V_t$", "c": "$V_{t-1}$"}), typed) == 1


def test_two_options_at_once_are_not_marked():
    assert "more than one" in mark(problem_with(YesNo(True)), {"x": "yes no"}).errors["x"]


@pytest.fixture(scope="module")
def tree():
    """A = 6 over B = 6 and C = 2; B over D = 6 and E = 9; C over F = 2 and G = 7."""
    instance = {"tree": [[[5, 6], [9, 4]], [[1, 2], [7, 0]]]}
    return solve({"form": "game-tree/pruning", "instance": instance}).problem


def values(tree, **changes):
    key = as_responses(tree["parts"][0])
    return mark(tree, key | {f"values.{node}": text for node, text in changes.items()}).parts["values"]


def test_one_slip_costs_one_box(tree):
    marks = values(tree, D="5", B="5", A="5")
    assert marks.score == Q(6, 7)
    assert [marks.verdicts[f"values.{node}"] for node in "DBA"] == ["wrong", "follows", "follows"]


@pytest.mark.parametrize("earlier", ["", "what", "inf"])
def test_nothing_follows_from_a_box_with_no_number(tree, earlier):
    assert values(tree, D=earlier, B="5").verdicts["values.B"] == "wrong"


def test_nothing_follows_from_one_number_throughout(tree):
    assert values(tree, **dict.fromkeys("ABCDEFG", "0")).score == 0


def test_a_named_mistake_is_recognised(tree):
    marks = values(tree, **dict(zip("ABCDEFG", "1515410", strict=True)))
    assert marks.mistake["name"] == "players-swapped"
    assert values(tree).mistake is None
