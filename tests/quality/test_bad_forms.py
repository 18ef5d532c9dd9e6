"""The report and the oracle sweep must fail on forms that are bad on purpose."""

from typing import NamedTuple

import pytest

from exactam.authoring import Boxes, Mistake, Number, OneOf, Part, Problem, Whole, YesNo, form
from exactam.errors import InputError
from exactam.forms import choices
from exactam.forms.preparing import prepare
from exactam.quality.report import Subject, sweep
from exactam.testing import assert_agrees
from tests.oracles import oracle_for


class Options(NamedTuple):
    pass


class Sum(NamedTuple):
    a: int
    b: int


def pairs(rng, options):
    while True:
        yield Sum(rng.between(100, 999), rng.between(100, 999))


def addition(
    answer=lambda a, b: Whole(a + b),
    wrong=lambda a, b: [a + b - 10, a + b + 10],
    sample=pairs,
    more=(),
    **changes,
):
    def pose(pair: Sum, options: Options) -> Problem:
        mistakes = [Mistake(f"slip {n}", "A slip.", value) for n, value in enumerate(wrong(*pair))]
        parts = [
            Part("sum", f"Add {pair.a} and {pair.b}.", answer(*pair), mistakes),
            *(make(*pair) for make in more),
        ]
        fields = {"workload": 10} | {name: change(*pair) for name, change in changes.items()}
        return Problem(["Add."], parts, ["So."], **fields)

    return form("toy/sum", "Sums", sample=sample)(pose)


def breaches(bad, format="choice", change=lambda recipe: recipe):
    [row] = sweep([Subject("toy", {format: change(prepare(bad, format=format))})], 300, jobs=1)
    return " | ".join(breach.cause for breach in row.breaches)


@pytest.mark.parametrize("format", ["entry", "choice"])
def test_a_fair_form_passes(format):
    assert breaches(addition(), format) == ""


def test_a_key_always_in_the_middle(monkeypatch):
    def around(part, twins, rng):
        return rng.shuffled(part.answer.key + step for step in (-20, -10, 0, 10, 20))

    monkeypatch.setattr(choices, "offer", around)
    assert "right by guessing" in breaches(addition())


def test_a_constant_answer():
    assert "variants whose key is" in breaches(addition(lambda a, b: Whole(7)), "entry")


def test_a_lopsided_yes_or_no():
    lopsided = addition(more=[lambda a, b: Part("big", "Over 800?", YesNo(a + b > 800))])
    assert "variants whose key is yes" in breaches(lopsided)


def test_duplicate_choices():
    twice = addition(more=[lambda a, b: Part("odd", "?", OneOf("ab"[a % 2], {"a": "$1$", "b": "1"}))])
    assert "offered twice" in breaches(twice)


def test_a_wide_workload():
    def unmatched(recipe):
        return recipe._replace(band=recipe.band._replace(slack=500))

    wide = addition(workload=lambda a, b: a)
    assert breaches(wide, "entry") == ""
    assert "beside the median workload" in breaches(wide, "entry", unmatched)


def test_too_few_variants():
    def few(rng, options):
        while True:
            yield Sum(rng.between(1, 20), rng.between(1, 20))

    assert "repeat an earlier one" in breaches(addition(sample=few), "entry")


def test_a_key_in_another_prompt():
    told = addition(
        lambda a, b: Whole(a * 1000 + b), more=[lambda a, b: Part("half", f"Halve {a}{b}.", Number(a))]
    )
    assert "stands in the prompt of half" in breaches(told, "entry")


def test_boxes_that_are_mostly_zero():
    sparse = addition(lambda a, b: Boxes({"x": Whole(a), "y": Whole(0)}), lambda a, b: [(1, 1), (2, 2)])
    assert "marks for 0 in every box" in breaches(sparse, "entry")


def test_a_sampler_that_never_succeeds_is_refused():
    def endless(rng, options):
        while rng.below(2) < 2:
            pass
        yield

    for hopeless in (addition(sample=endless), addition(worthwhile=lambda a, b: False)):
        with pytest.raises(InputError, match="no worthwhile problem"):
            prepare(hopeless)


def test_the_oracle_catches_a_rare_wrong_key():
    def oracle(instance, options):
        return {"sum": instance["a"] + instance["b"]}

    assert_agrees(addition(), oracle, range(300))
    with pytest.raises(AssertionError, match=r"seed \d+, part sum"):
        assert_agrees(addition(lambda a, b: Whole(a + b + (a % 50 == 0))), oracle, range(300))


@pytest.mark.parametrize("name", ["toy/sum", "game-tree/sum"])
def test_a_form_without_an_oracle_fails(name):
    with pytest.raises((AssertionError, ImportError)):
        oracle_for(addition()._replace(name=name))
