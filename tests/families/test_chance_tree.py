import re
from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.quality.faults import key_faults, page_faults

EXAMPLE = Path(__file__).parents[2] / "examples" / "instances" / "chance-tree.toml"


def solved(form="expectiminimax", **instance):
    solution = solve({"form": f"chance-tree/{form}", "instance": instance})
    assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []
    return solution.facts


def test_uiuc_spring_2022_practice_exam_3_question_9():
    facts = solve(EXAMPLE).facts
    assert facts["node_values"] == {"A": "4", "B": "4", "C": "21/4", "D": "22/5"}
    assert facts["best_moves"] == [0]


@pytest.mark.parametrize("form", ["expectiminimax", "expectimax"])
def test_uiuc_spring_2022_practice_exam_3_question_11(form):
    odds = dict.fromkeys("BC", ("1/2", "1/4", "1/4"))
    facts = solved(form, layers=["max", "chance"], tree=[[2, 0, -3], [-3, 0, 4]], probabilities=odds)
    assert facts["node_values"] == {"A": "1/4", "B": "1/4", "C": "-1/2"}
    assert facts["keys"]["move"] == "A1"


def test_tied_moves_are_all_best_in_a_ragged_tree():
    assert solved(layers=["min", "chance"], tree=[2, 5, [0, 4]])["best_moves"] == [0, 2]


def test_chance_may_move_first():
    facts = solved(layers=["chance", "max"], tree=[[1, 4], [2, [0, 6, 9]], 0])
    assert (facts["value"], facts["best_moves"]) == ("3", [])
    assert "move" not in facts["keys"]


def test_a_gamble_overtakes_a_known_lottery():
    instance = {"tree": [[10, 0], [2, 7]], "unknown": ["B"], "probabilities": {"C": [0.8, 0.2]}}
    keys = solved("break-even", layers=["max", "chance"], **instance)["keys"]
    assert keys == {"probability": "3/10", "move": "A1", "value": "3"}


@pytest.mark.parametrize(
    ("form", "changes", "message"),
    [
        ("expectiminimax", {"probabilities": {"B": [0.5, 0.6]}}, "probabilities.B: these sum to 11/10"),
        ("expectiminimax", {"probabilities": {"B": [1]}}, "B has 2 branches, not 1"),
        ("expectiminimax", {"probabilities": {"A": [0.5, 0.5]}}, "no chance node. Those are B, C"),
        ("expectiminimax", {"probabilities": {"B": [1.5, -0.5]}}, "must be at most 1"),
        ("expectiminimax", {"layers": ["max", "min"]}, 'no node is at a "chance" level'),
        ("expectimax", {"layers": ["min", "chance"]}, "expectimax has no MIN nodes"),
        ("break-even", {"unknown": ["A"]}, "A is not a chance node with two branches"),
        ("break-even", {"unknown": ["B"]}, "one move is best for every p"),
    ],
)
def test_bad_instances_get_their_message(form, changes, message):
    with pytest.raises(InputError, match=re.escape(message)):
        solved(form, **{"layers": ["max", "chance"], "tree": [[1, 2], [3, 4]], **changes})
