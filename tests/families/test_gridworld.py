from fractions import Fraction
from pathlib import Path

import pytest

import exactam.api as exactam
from exactam.errors import InputError
from exactam.forms.preparing import prepare
from exactam.generators.gridworld.teleport import teleport
from exactam.problem.plain import plain_blocks

EXAMPLES = Path(__file__).parents[2] / "examples" / "instances"
QUESTION_14 = {
    "rewards": [[-0.04, -0.04], [-1, 1], [0, -0.04]],
    "terminals": [[1, 0], [1, 1]],
    "start": [2, 0],
}
CORRIDOR = {"rewards": [[0, 0, 1]], "terminals": [[0, 2]]}
RING = {"rewards": [[0, -1, 9], [0, 0, 0]], "labels": {"A": [0, 0], "B": [0, 1], "G": [0, 2]}}
FORK = {"rewards": [[1, 0, 0, 0, 2]], "start": [0, 1], "prizes": [[0, 0], [0, 4]]}


def facts(instance, **options):
    return exactam.solve({"family": "gridworld", "options": options, "instance": instance}).facts


def decimals(grid, places):
    return [[value and round(float(Fraction(value)), places) for value in row] for row in grid]


def test_question_14_of_the_uiuc_lecture():
    found = exactam.solve(EXAMPLES / "lecture-question-14.toml").facts
    assert decimals(found["iterates"][2], 6) == [[-0.08, 0.752], [-1, 1], [-0.032, 0.752]]
    assert found["keys"]["first-positive"] == "3"
    assert found["optimal_values"] == [["9/10", "19/20"], ["-1", "1"], ["19/20", "19/20"]]


def test_question_14_with_bumping():
    """UIUC CS440 Spring 2022 Practice Exam 3, question 18. Its key's 0.96 for round 3 is wrong."""
    found = facts(QUESTION_14, gamma=1, intended=0.8, each_side=0, stay=0.2, off_grid="stay")
    assert decimals(found["iterates"][2], 6) == [[-0.08, 0.752], [-1, 1], [0, 0.752]]
    assert (found["iterates"][3][2][0], found["first_positive_round"]) == ("376/625", 3)
    assert (found["optimal_values"][2][0], found["optimal_policy"][2][0]) == ("19/20", "right")


def test_the_4_by_3_world_of_russell_and_norvig():
    found = exactam.solve(EXAMPLES / "gridworld.toml").facts
    published = [[0.812, 0.868, 0.918, 1], [0.762, None, 0.660, -1], [0.705, 0.655, 0.611, 0.388]]
    assert decimals(found["optimal_values"], 3) == published
    [changes] = decimals([found["policy_changes"]], 4)
    assert (len(changes), changes[4], changes[7]) == (8, -0.0850, -0.0221)


def test_the_five_questions_of_the_uw_lecture():
    found = exactam.solve(EXAMPLES / "gridworld-teleport.toml").facts
    gamma, values = Fraction(9, 10), {name: Fraction(x) for name, x in found["labelled_values"].items()}
    assert values["A"] == gamma**16 / (1 - gamma**17)
    assert round(float(values["A"]), 2) == 0.22
    assert values["G"] == 1 + gamma * values["A"] == Fraction(found["keys"]["values.G"])
    assert values["B3"] == -1 + gamma * values["G"]
    assert len(found["route"]) == 17
    assert [4, 5] not in found["route"]
    assert [found["keys"][part] for part in ("compare", "route", "changed")] == ["less", "no", "yes"]
    assert round(float(Fraction(found["break_even_reward"])), 6) == -0.506108


def test_a_sampled_teleport_needs_no_calculator():
    recipe = prepare(teleport, parts=["values", "break-even"])
    boxes = [
        box for seed in range(30) for part in recipe.draw(seed).problem["parts"] for box in part["boxes"]
    ]
    assert {Fraction(box["keys"][0]).denominator for box in boxes} == {1}


def test_a_drawn_wall_is_explained():
    data = {"family": "gridworld", "instance": {"values": [[5, 0, 3], ["#", 1, 2]]}}
    assert "Dark cells are walls." in plain_blocks(exactam.solve(data).problem["statement"])


def test_value_iteration_takes_teleports():
    found = facts({"rewards": [[0, 0, 7]], "teleports": [[[0, 2], [0, 0]]]}, gamma=0.5, intended=1)
    assert found["optimal_values"] == [["2", "4", "8"]]


def test_a_rewarding_loop_has_no_optimal_values():
    found = facts({**CORRIDOR, "rewards": [[1, 1, 1]]}, gamma=1)
    assert found["optimal_values"] is None
    assert "[0, 0], [0, 1] gains reward without bound" in found["no_optimal_values"]


def test_a_start_that_never_turns_positive_is_not_asked_about():
    found = facts({**CORRIDOR, "rewards": [[-1, -1, 1]], "start": [0, 0]})
    assert found["first_positive_round"] is None
    assert "first-positive" not in found["keys"]


def test_an_irrational_discount_is_rounded():
    assert float(Fraction(facts(FORK)["keys"]["discount"])) == pytest.approx(0.5**0.5)


def test_tied_arrows_are_all_right():
    data = {"family": "gridworld", "instance": {"values": [[5, 0, 5]], "terminals": [[0, 0], [0, 2]]}}
    assert exactam.solve(data).problem["parts"][0]["boxes"][0]["keys"] == ["left", "right"]


@pytest.mark.parametrize(
    ("instance", "options", "message"),
    [
        (CORRIDOR, {"intended": 0.8, "stay": 0.1}, "must sum to 1"),
        (CORRIDOR, {"intended": 0.8, "slip": "none"}, "every move goes as chosen"),
        ({"rewards": [[0, 0], [0]]}, {}, r"rewards\[1\]: this row has 1 cell"),
        ({"rewards": [[0, "#"]]}, {}, "at least two cells"),
        ({**CORRIDOR, "terminals": [[0, 3]]}, {}, "terminals: .* off the grid"),
        ({**CORRIDOR, "rewards": [[0, 0, "#"]]}, {}, "is a wall"),
        ({**CORRIDOR, "start": [0, 2]}, {}, "start: this cannot be a terminal"),
        ({**CORRIDOR, "step_rewards": [-1, 1]}, {}, "must end at 0 or below"),
        ({"rewards": [[0, 1]], "values": [[0]], "cell": [0, 0]}, {}, "values: this needs the same size"),
        ({"rewards": [[0, 1]], "policy": [["up", "end"]]}, {}, r"policy\[0\]\[0\]: this leaves the grid"),
        ({"rewards": [[0, 1]], "policy": [["right", "left"]]}, {}, "never ends"),
        ({**RING, "through": "X"}, {}, "not one of the labels"),
        (RING, {"gamma": 1}, "needs a discount"),
        ({**RING, "rewards": [[0, -1, 9]]}, {}, "a way to avoid it"),
        ({**FORK, "rewards": [[2, 0, 0, 0, 1]]}, {}, "farther and larger"),
        ({**FORK, "rewards": [[1, 0, "#", 0, 2]]}, {}, "no way to"),
    ],
)
def test_bad_instances(instance, options, message):
    with pytest.raises(InputError, match=message):
        facts(instance, **options)
