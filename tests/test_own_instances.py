"""An instructor's instance may be anything. Each form's own instances are damaged at random, and solved."""

import copy
import os
import random

import pytest

from exactam.errors import InputError
from exactam.exam.solving import solve
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import options_used, prepare
from exactam.forms.reading import to_data
from exactam.problem.marking import as_responses, mark
from exactam.quality.faults import maths_faults

TRIES = int(os.environ.get("EXAMPLES", 100)) // 10
FAMILY = os.environ.get("FAMILY")
CATALOGUE = Catalogue()
ODD = [0, 0, 1, 1, -1, 2, "1/2", "-7/3", 1000, 10**20, "", "x", "$a_#\\", None, True, [], {}]


def places(data):
    """Every (container, key) in the data."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def damage(data, rng):
    container, key = rng.choice(list(places(data)))
    siblings = list(container.values()) if isinstance(container, dict) else container
    match rng.randrange(6):
        case 0:
            del container[key]
        case 1 if isinstance(container, list):
            container.append(copy.deepcopy(container[key]))
        case 2 if isinstance(container, list):
            container[:] = [copy.deepcopy(container[key]) for _ in container]
        case 3:
            container[key] = copy.deepcopy(rng.choice(siblings))
        case _:
            container[key] = copy.deepcopy(rng.choice(ODD))


@pytest.mark.parametrize(
    "form", CATALOGUE.matching(FAMILY) if FAMILY else CATALOGUE.all(), ids=lambda form: form.name
)
def test_a_damaged_instance_is_solved_or_refused(form):
    recipe, rng = prepare(form), random.Random(form.name)
    for seed in range(TRIES):
        instance = recipe.draw(seed % 50, solved=False).instance
        data = {"form": form.name, "options": options_used(recipe, instance), "instance": to_data(instance)}
        damage(data["instance"] if seed % 5 else data["options"], rng)
        try:
            problem = solve(data, CATALOGUE).problem
        except InputError as error:
            assert error.cause, data
        except Exception as error:
            pytest.fail(f"{error!r} on {data}")
        else:
            assert list(maths_faults(problem)) == [], data
            for part in problem["parts"]:
                assert mark(problem, as_responses(part)).parts[part["id"]].score == 1, data
