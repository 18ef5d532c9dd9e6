from typing import NamedTuple

import pytest

from exactam.authoring import Problem, Q, form
from exactam.forms.reading import read
from exactam.forms.recipe import Recipe


class Options(NamedTuple):
    rate: Q = 3
    costs: dict[str, int] = {"A": 1, "B": 2}  # noqa: RUF012


@form("recipes/any", "Any", sample=None)
def never_posed(instance: int, options: Options) -> Problem:
    raise AssertionError


@pytest.mark.parametrize("given", [{}, {"rate": 3}, {"rate": "1/2"}, {"costs": {"B": 2, "A": 1}}])
def test_options_come_back_as_they_were_even_where_they_equal_their_defaults(given):
    recipe = Recipe(never_posed, read(Options, given), "medium", (), (), None)
    assert list(recipe.to_data()["options"]) == list(given)
    assert repr(Recipe.from_data(recipe.to_data()).options) == repr(recipe.options)
