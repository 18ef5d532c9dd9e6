import tomllib
from pathlib import Path

import pytest

from exactam import solve
from exactam.errors import InputError
from exactam.problem.plain import plain_blocks
from exactam.quality.faults import page_faults

# UIUC CS440/ECE448, Spring 2022, practice exam 1, question 11a
PUBLISHED = [[-1, 0, 0], [0, 3, 2], [-1, -1, -3], [0, 2, 1], [0, 2, 1]]
SQUARE = {
    "and": {"positive": [[1, 1]], "negative": [[0, 0], [0, 1], [1, 0]]},
    "xor": {"positive": [[0, 1], [1, 0]], "negative": [[0, 0], [1, 1]]},
}


def facts(instance, **options):
    return solve({"family": "perceptron", "instance": instance, "options": options}).facts


def test_the_published_pass_with_the_bias_implied_or_written_out():
    data = tomllib.loads((Path(__file__).parents[2] / "examples/instances/perceptron.toml").read_text())
    written = [{**example, "x": [1, *example["x"]]} for example in data["instance"]["examples"]]
    for found in (solve(data).facts, facts({"weights": [-1, 0, 0], "examples": written}, bias="none")):
        assert [list(map(int, weights)) for weights in found["weights_after_each"]] == PUBLISHED


@pytest.mark.parametrize(("zero", "bias"), [("error", "-1"), ("positive", "-1"), ("negative", "0")])
def test_a_zero_score_follows_the_convention(zero, bias):
    instance = {"weights": [0, 0], "examples": [{"x": [2], "label": 0}]}
    assert facts(instance, zero_score=zero)["final_weights"][0] == bias


def test_a_multiclass_tie_goes_to_the_first_name_in_the_alphabet():
    instance = {"class_weights": {"Dog": [0, 0], "cat": [0, 0]}, "examples": [{"x": [2], "label": "Dog"}]}
    assert facts(instance)["final_weights"] == {"cat": ["-1", "-2"], "Dog": ["1", "2"]}


def test_and_is_separable_and_xor_is_not():
    assert facts({"sets": list(SQUARE.values())})["separable"] == [True, False]
    assert facts({"sets": [SQUARE["xor"]]})["keys"] == {"separable": "no"}


def test_crossing_segments_are_the_reason_given_even_where_a_point_touches_a_segment():
    data = {"positive": [[2, 0], [3, 5], [5, 3]], "negative": [[1, 2], [2, 3], [4, 2]]}
    solution = solve({"family": "perceptron", "instance": {"sets": [data]}}).problem["solution"]
    assert plain_blocks(solution).count("the segment joining") == 2


def test_a_plot_with_negative_coordinates_keeps_its_labels_apart():
    data = {"positive": [[-10, 1]], "negative": [[10, 10]]}
    assert list(page_faults(solve({"family": "perceptron", "instance": {"sets": [data]}}).problem)) == []


def test_boundaries_along_an_axis():
    assert facts({"w": [0, 2], "b": -1, "points": [[0, 0], [3, 1]]})["keys"] == {
        "x2-crossing": "1/2",
        "positive": ["Q"],
    }
    found = facts({"through": [[2, -4], [2, 4]], "inside": [0, 0]})
    assert (found["w"], found["b"]) == (["-1", "0"], "2")


@pytest.mark.parametrize(
    ("instance", "options", "message"),
    [
        ({"weights": [0, 0], "examples": [{"x": [1, 1], "label": 1}]}, {}, r"examples\[0\].x: .*bias"),
        ({"weights": [0, 0], "examples": [{"x": [1], "label": 2}]}, {}, "label: this must be at most 1"),
        ({"weights": [0, 0], "examples": [{"x": [1], "label": 1}]}, {"rate": 0}, "above 0"),
        (
            {"class_weights": {"P": [0, 0], "Q": [0, 0]}, "examples": [{"x": [1], "label": "R"}]},
            {},
            "no class",
        ),
        ({"w": [0, 0], "b": 1, "points": [[0, 0]]}, {}, "no boundary"),
        ({"through": [[0, 0], [1, 1]], "inside": [2, 2]}, {}, "inside: this lies on the line"),
        ({"through": [[1, 1], [1, 1]], "inside": [2, 2]}, {}, "two different points"),
        ({"sets": [{"positive": [[0, 0]], "negative": [[0, 0]]}]}, {}, "in both classes"),
    ],
)
def test_bad_instances_are_refused(instance, options, message):
    with pytest.raises(InputError, match=message):
        facts(instance, **options)
