"""What holds for every form. New forms are found by themselves.

SEEDS=10000 turns the first test into the long sweep, which is what `make sweep` does.
"""

import os

import pytest

from exactam.errors import InputError
from exactam.exam.solving import solve
from exactam.forms.catalogue import Catalogue
from exactam.forms.describing import describe_form
from exactam.forms.preparing import example_parts, options_used, prepare
from exactam.forms.reading import to_data
from exactam.forms.recipe import Recipe
from exactam.problem.plain import plain_blocks
from exactam.quality.faults import key_faults, page_faults
from exactam.testing import assert_agrees
from tests.oracles import oracle_for, settings_for

SEEDS = int(os.environ.get("SEEDS", 20))
FAMILY = os.environ.get("FAMILY")
CATALOGUE = Catalogue()

pytestmark = pytest.mark.parametrize(
    "form", CATALOGUE.matching(FAMILY) if FAMILY else CATALOGUE.all(), ids=lambda form: form.name
)


def faults(recipe, seeds):
    problems = {seed: recipe.draw(seed).problem for seed in seeds}
    return [
        (seed, fault) for seed, one in problems.items() for fault in [*key_faults(one), *page_faults(one)]
    ]


def test_keys_agree_with_the_oracle(form):
    assert_agrees(form, oracle_for(form), range(SEEDS))


def test_keys_agree_under_other_options(form):
    for options in settings_for(form):
        assert_agrees(form, oracle_for(form), range(max(3, SEEDS // 100)), options)
        assert faults(prepare(form, options, format="choice"), [0]) == [], options


def test_every_part_is_sound_together_and_alone(form):
    recipe = prepare(form, parts="all")
    assert faults(recipe, range(4)) == []
    for part in example_parts(recipe):
        for format in ("entry", "choice"):
            assert faults(prepare(form, format=format, parts=[part.id]), [0]) == [], (part.id, format)


def test_difficulty_moves_the_workload(form):
    easy, medium, hard = (
        prepare(form, {"difficulty": level}).band.median for level in ("easy", "medium", "hard")
    )
    assert easy <= medium <= hard
    assert easy < hard


def test_solve_takes_what_show_prints(form):
    recipe = prepare(form, parts="all")
    for seed in range(2):
        instance, problem = recipe.draw(seed)
        data = {
            "family": form.family,
            "options": options_used(recipe, instance),
            "instance": to_data(instance),
        }
        assert solve({**data, "form": form.name}, CATALOGUE).problem == problem
        assert solve(data, CATALOGUE).form.startswith(form.family)


def test_a_recipe_survives_as_data(form):
    recipe = prepare(form, format="choice")
    assert Recipe.from_data(recipe.to_data()).draw(5) == recipe.draw(5)


def test_a_convention_that_changes_the_key_changes_the_wording(form):
    recipe = prepare(form, parts="all")
    conventions = {name for name, option in describe_form(form)["options"].items() if option["convention"]}
    for options in (one for one in settings_for(form) if set(one) <= conventions):
        other = prepare(form, options, parts="all")
        for seed in range(3):
            instance = recipe.draw(seed).instance
            changed = instance._replace(
                **{k: getattr(other.options, k) for k in options if k in instance._fields}
            )
            before = recipe._replace(band=None, instance=instance).draw(0).problem
            try:
                after = other._replace(band=None, instance=changed).draw(0).problem
            except InputError:
                continue  # this instance has no meaning under the other convention
            for one, two in zip(before["parts"], after["parts"], strict=False):
                if [box["keys"] for box in one["boxes"]] != [box["keys"] for box in two["boxes"]]:
                    assert wording(before, one) != wording(after, two), (options, seed, one["id"])


def wording(problem, part):
    return plain_blocks(problem["statement"] + part["blocks"]), part["prompt"]
