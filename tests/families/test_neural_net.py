from pathlib import Path

import pytest

import exactam.api as exactam
from exactam.errors import InputError
from exactam.problem.plain import plain_blocks
from exactam.quality.faults import key_faults, page_faults

EXAMPLE = Path(__file__).parents[2] / "examples" / "instances" / "neural-net.toml"


def chain(*weights):
    return {"inputs": [2], "layers": [{"weights": [[weight]], "biases": [0]} for weight in weights]}


def solve(instance):
    return exactam.solve({"family": "neural-net", "instance": instance})


def test_the_example():
    """h = (2, 0), so y = 5 and the error is 3. The second unit passes nothing back."""
    found = exactam.solve(EXAMPLE).facts
    assert found["keys"] == {"outer.y": "3", "outer.v": "6", "inner": "-12", "input": "6"}
    assert found["layers_after_step"][0] == {
        "weights": [["12/5", "11/5"], ["1", "2"]],
        "biases": ["2/5", "-1"],
    }


def test_a_deeper_network():
    forward, backward = solve(chain(3, 5, 7)), solve({**chain(3, 5, 7), "target": 200})
    assert forward.facts["keys"] == {"hidden.h1": "6", "hidden.g1": "30", "output": "210"}
    assert backward.facts["keys"] == {"outer.y": "10", "outer.v": "300", "inner": "700", "input": "1050"}
    for solution in (forward, backward):
        assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []


def test_the_slope_at_zero_is_stated_when_it_matters():
    solution = solve({**chain(0, 1), "target": 1})
    assert "slope to be 0" in plain_blocks(solution.problem["statement"])
    assert solution.facts["keys"]["inner"] == "0"


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({**chain(1, 1), "inputs": [1, 2]}, r"layers\[0\].weights\[0\]: this unit needs 2 weights"),
        ({"inputs": [1], "layers": [{"weights": [[1]], "biases": []}] * 2}, "biases: this layer needs"),
        ({**chain(1, 1), "target": 1, "unit": 2}, "unit: "),
        ({"exponentials": [1, 0], "label": 1}, "must be positive"),
        ({"exponentials": [1, 2], "label": 3}, "only 2 classes"),
    ],
)
def test_bad_instances(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)
