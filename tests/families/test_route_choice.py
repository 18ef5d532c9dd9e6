import random
import tomllib
from itertools import product
from pathlib import Path

import pytest

from exactam import solve
from exactam.errors import InputError
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.problem.marking import mark
from tests.oracles import route_choice as oracle


def example(name):
    return solve(tomllib.loads((Path(__file__).parents[2] / f"examples/instances/{name}.toml").read_text()))


def facts(instance, **options):
    return solve({"family": "route-choice", "instance": instance, "options": options}).facts


def test_question_10_of_the_uiuc_cs440_exam_3_review():
    keys = example("lecture-question-10").facts["keys"]
    matrix = [keys[f"matrix.{side}{cell}"] for cell in ("11", "12", "21", "22") for side in ("row", "col")]
    assert matrix == ["1/2", "1/2", "1", "1", "1", "1", "1/2", "1/2"]
    assert (keys["zero-sum"], keys["dominant"], keys["pure"]) == ("no", [], ["r1c2", "r2c1"])
    assert (keys["p"], keys["q"], keys["row-payoff"], keys["col-payoff"]) == ("1/2", "1/2", "3/4", "3/4")


def test_a_route_that_is_better_even_when_shared_leaves_no_mix_to_ask_for():
    found = facts({"alone": [[10, 1], [10, 1]], "crowding": ["1/2", "1/2"]})
    assert found["keys"]["dominant"] == ["r1", "c1"]
    assert "p" not in found["keys"]
    assert len(found["equilibria"]) == 1


def test_a_slip_in_the_matrix_is_followed_through():
    instance = {"alone": [[8, 6], [6, 6]], "crowding": ["1/2", "1/3"]}
    problem = prepare(Catalogue().form("route-choice/mixed-equilibrium"), instance=instance).draw(0).problem
    slipped = {"matrix.col11": "4", "matrix.col12": "6", "matrix.col21": "6", "matrix.col22": "2"}
    verdicts = [mark(problem, {**slipped, "p": p}).parts["p"].verdicts["p"] for p in ("3/7", "1/3", "2/3")]
    assert verdicts == ["right", "follows", "wrong"]


def test_a_route_of_fixed_time_draws_too_few_drivers():
    found = example("route-choice").facts
    assert found["equilibria"] == [{"split": [3, 4, 0], "total_time": "110"}]
    assert (found["optima"], found["least_total_time"]) == ([[2, 2, 3]], "197/2")


def test_tied_routes_give_every_equilibrium_and_every_range_of_tolls():
    rng = random.Random(1)
    for _ in range(25):
        roads = [[rng.randint(0, 4), rng.randint(0, 2)] for _ in range(3)]
        splits = [list(split) for split in product(range(5), repeat=3) if sum(split) == 4]
        found = facts({"driver_count": 4, "roads": roads})["equilibria"]
        assert [one["split"] for one in found] == [s for s in splits if oracle.settled({"roads": roads}, s)]
        town = {"roads": roads, "split": rng.choice(splits), "tolled": 0}
        if working := [toll for toll in range(30) if oracle.settled(town, town["split"], toll)]:
            assert facts(town)["tolls"] == [str(working[0]), None if 29 in working else str(working[-1])]
        else:
            with pytest.raises(InputError, match="no toll"):
                facts(town)


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"alone": [[1, 1], [1, 1]], "crowding": [1, 2]}, r"crowding\[1\]: a share must be from 0 to 1"),
        ({"alone": [[1, 1], [1, 1]], "crowding": [1, 1], "routes": ["A"]}, "routes: expected 2 names"),
        ({"times": [[[1, 2]] * 2] * 2}, 'either "deadline" or "stakes"'),
        ({"times": [[[1, 2]] * 2, [[1, 2]] * 3], "deadline": 3}, r"times\[1\]: this has 3 routes"),
        ({"driver_count": 3, "roads": [[1, -1], [1, 1]]}, "at least 0"),
        ({"roads": [[1, 1], [1, 1]], "split": [1, 1], "tolled": 2}, "tolled: this must be from 0 to 1"),
    ],
)
def test_bad_instances_are_refused(instance, message):
    with pytest.raises(InputError, match=message):
        facts(instance)
