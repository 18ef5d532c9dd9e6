import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import exactam.api as exactam
from exactam.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "instances" / "mdp.toml"
LOOP = {"gamma": 0.5, "transitions": {"A": {"go": [{"p": 1, "to": "A"}]}}}


def facts(instance):
    return exactam.solve({"family": "mdp", "instance": instance}).facts


def with_outcomes(*outcomes):
    return {**LOOP, "transitions": {"A": {"go": list(outcomes)}}}


def test_the_racecar_of_the_berkeley_cs188_textbook():
    found = exactam.solve(EXAMPLE).facts
    assert [[table["cool"], table["warm"]] for table in found["iterates"][1:]] == [
        ["2", "1"],
        ["11/4", "7/4"],
    ]
    assert found["optimal_values"] == {"cool": "7/2", "warm": "5/2", "overheated": "0"}
    transitions = tomllib.loads(EXAMPLE.read_text())["instance"]["transitions"]
    found = facts({"gamma": 0.5, "transitions": transitions, "policy": {"cool": "slow", "warm": "slow"}})
    assert found["policy_values"] == {"cool": "2", "warm": "2", "overheated": "0"}
    assert found["improved_policy"] == {"cool": "fast", "warm": "slow"}


def test_two_rooms():
    """UIUC CS440 Spring 2022 Practice Exam 3, question 19c."""

    def to_first(p):
        return [{"p": f"{p}/3", "to": "s1"}, {"p": f"{3 - p}/3", "to": "s2"}]

    rooms = {
        "gamma": "3/4",
        "rewards": {"s1": 2, "s2": 5},
        "transitions": {
            "s1": {"purr": to_first(2), "walk": to_first(1)},
            "s2": {"purr": to_first(1), "walk": to_first(2)},
        },
    }
    found = facts({**rooms, "policy": {"s1": "purr", "s2": "walk"}})
    assert found["policy_values"] == {"s1": "11", "s2": "14"}
    assert found["improved_policy"] == {"s1": "walk", "s2": "purr"}
    assert facts(rooms)["optimal_values"] == {"s1": "14", "s2": "17"}


def test_the_discount_that_flips_the_101_by_3_world():
    """The exercises of Russell and Norvig, chapter 17, exercise 11."""
    plans = {"up": {"first": [50] + [-1] * 100}, "down": {"first": [-50] + [1] * 100}}
    [change] = facts({"plans": plans, "gamma": 0.9})["best_changes"]
    low, high = map(Fraction, change["gamma_between"])
    assert 0.984397 < low < high < 0.984398
    assert (change["below"], change["above"]) == ("up", "down")


def test_actions_with_the_same_effect_leave_the_value_equation_linear():
    stay = [{"p": 1, "to": "A"}]
    equations = [{"of": "optimal", "state": "A"}, {"of": "optimal", "state": "A", "action": "go"}]
    found = facts({"transitions": {"A": {"go": stay, "wait": stay}}, "equations": equations})
    assert found["keys"]["linear"] == ["optimal-A"]


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        (with_outcomes({"p": 0.9, "to": "A"}), "transitions.A.go: the probabilities must sum to 1"),
        (with_outcomes({"p": 1, "to": "B"}), '"B" is not a state'),
        ({**with_outcomes({"p": 1, "to": "A", "reward": 1}), "rewards": {"A": 1}}, "not both"),
        ({**LOOP, "transitions": {"A": {}}}, "no state has an action"),
        ({**LOOP, "rewards": {"B": 1}}, "rewards: give one entry for each"),
        ({**LOOP, "policy": {"A": "fly"}}, 'no action "fly"'),
        ({**LOOP, "gamma": 1, "policy": {"A": "go"}}, "never ends"),
        ({"gamma": 1, "plans": {"a": {"first": [1]}, "b": {"first": [1], "cycle": [1]}}}, "gamma below 1"),
        ({"depends": {"X": [["Z", 0]], "Y": []}, "rewarded": "X", "proposal": [["X", 0]]}, '"Z" is not one'),
    ],
)
def test_bad_instances(instance, message):
    with pytest.raises(InputError, match=message):
        facts(instance)
