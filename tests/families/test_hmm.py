import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.problem.structure import flattened
from exactam.quality.faults import page_faults

EXAMPLE = Path(__file__).parents[2] / "examples/instances/hmm.toml"
UMBRELLA = tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))["instance"]["model"]
WEEK = ["umbrella", "umbrella", "none", "umbrella", "umbrella"]
EVEN = {"transition": [[0.5, 0.5]] * 2, "emission": [[0.5, 0.5]] * 2}


def solved(form, observations, model=None, **more):
    instance = {"model": UMBRELLA | (model or {}), "observations": observations, **more}
    return solve({"form": f"hmm/{form}", "instance": instance})


def test_the_example():
    found = solve(EXAMPLE).facts["keys"]
    assert (found["belief"], found["predicted"], found["filtered"]) == ("9/11", "69/110", "621/703")


def test_published_umbrella_world():
    # Russell and Norvig's model, with the values in aima-python's tests/test_probability.py.
    facts = solved("filtering", WEEK).facts
    rain = [float(Fraction(belief[0])) for belief in facts["smoothed"]]
    assert rain == pytest.approx([0.8673, 0.8204, 0.3075, 0.8204, 0.8673], abs=0.00005)
    assert facts["viterbi_path"] == ["rain", "rain", "dry", "rain", "rain"]
    assert (facts["likelihood"], facts["viterbi_joint"]) == ("68607401/2000000000", "2893401/250000000")


def test_the_trellis_is_answered_on_its_figure():
    problem = solved("viterbi", WEEK).problem
    [figure] = (block for block in flattened(problem["statement"]) if block["type"] == "figure")
    slots = [shape["box"] for shape in figure["shapes"] if shape["type"] == "slot"]
    assert slots == [box["id"] for box in problem["parts"][0]["boxes"]]
    assert len(slots) == 10
    assert list(page_faults(problem)) == []


def test_every_tied_path_is_right():
    assert len(solved("viterbi", WEEK[:2], EVEN).problem["parts"][1]["boxes"][0]["keys"]) == 4


def test_nothing_is_conditioned_on_an_impossible_path():
    found = solved("path-probability", WEEK[:2], {"initial": [1, 0]}, path=["dry", "dry"])
    assert found.facts["keys"] == {"states": "0", "joint": "0"}


@pytest.mark.parametrize(
    ("form", "observations", "model", "more", "message"),
    [
        ("filtering", ["hat"], {}, {}, 'observations: unknown symbol "hat"'),
        ("filtering", ["none"], {"emission": [[1, 0]] * 2}, {}, "observations: these have probability 0"),
        (
            "viterbi",
            WEEK,
            {"transition": [[0.7, 0.7], [0.3, 0.3]]},
            {},
            r"model.transition\[0\]: .* sum to 7/5",
        ),
        ("viterbi", WEEK, {"emission": [[0.5, 0.5]]}, {}, "model.emission: this needs 2 items"),
        ("viterbi", WEEK + WEEK[:2], EVEN, {}, "model: more than 64 paths tie"),
        ("viterbi", WEEK * 2, {}, {}, "observations: the number of items must be at most 8"),
        ("path-probability", WEEK, {}, {"path": ["rain"]}, "path: this needs 5 items"),
        (
            "unknown-transition",
            WEEK[:2],
            EVEN,
            {"source": "dry", "targets": ["rain", "dry"]},
            "does not depend",
        ),
    ],
)
def test_bad_instances_get_their_message(form, observations, model, more, message):
    with pytest.raises(InputError, match=message):
        solved(form, observations, model, **more)
