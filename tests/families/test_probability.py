from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare

EXAMPLE = Path(__file__).parents[2] / "examples/instances/probability.toml"
AXES = {"rows": {"name": "X", "values": [0, 1]}, "columns": {"name": "Y", "values": [0, 1]}}
JOINT = {**AXES, "table": [[0.1, 0.2], [0.3, 0.4]], "query": {"X": 0}, "given": {"Y": 1}}
CAUSES = {"hypotheses": ["a", "b"], "priors": [0.1, 0.9], "likelihoods": [0.9, 0.2], "query": "a"}


def keys(instance):
    return solve({"family": "probability", "instance": instance}).facts["keys"]


def test_the_example():
    assert solve(EXAMPLE).facts["keys"] == {"marginal": "11/20", "conditional": "4/5", "either": "11/20"}


def test_the_moments_of_a_fair_die():
    found = keys({"values": [1, 2, 3, 4, 5, 6], "probabilities": ["1/6"] * 6})
    assert (found["mean"], found["variance"]) == ("7/2", "35/12")


def test_the_choice_format_asks_for_the_posterior_and_not_the_step_before_it():
    [form] = Catalogue().matching("probability/bayes-rule")
    assert prepare(form, format="choice").parts == ("posterior",)


@pytest.mark.parametrize(
    "name",
    [
        "naive-bayes/texts",
        "naive-bayes/tipping-prior",
        "bayes-net/inference",
        "hmm/path-probability",
        "hmm/viterbi",
    ],
)
def test_the_rounding_of_a_product_does_not_hint_at_its_size(name):
    [form] = Catalogue().matching(name)
    recipe = prepare(form, {"difficulty": "hard"})
    problems = [recipe.draw(seed, solved=False).problem for seed in range(20)]
    assert (
        len({tuple(box["places"] for part in one["parts"] for box in part["boxes"]) for one in problems}) == 1
    )


def test_a_certain_event_has_no_question_about_its_absence():
    assert keys({**CAUSES, "likelihoods": [1, 1]}) == {"evidence": "1", "posterior": "1/10"}


def test_a_constant_variable_is_independent_of_any_other():
    assert keys({"tables": [[[0.5, 0], [0, 0.5]], [[0.3, 0.7], [0, 0]]]}) == {"independent": ["II"]}


@pytest.mark.parametrize(
    ("table", "entries"),
    [
        ([[0.1, 0.3], ["?", "?"]], ["3/20", "9/20"]),
        ([[0.1, "?"], [0.15, "?"]], ["3/10", "9/20"]),
        ([[0, 0], [0.4, "?"]], ["3/5"]),
    ],
)
def test_a_missing_line_shares_what_is_left(table, entries):
    assert list(keys({**AXES, "table": table}).values()) == entries


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({**JOINT, "table": [[0.1, 0.2], [0.3, 0.3]]}, "table: .* sum to 9/10"),
        ({**JOINT, "table": [[0.1, 0.2], [0.7]]}, r"table\[1\]: this needs 2 items"),
        ({**JOINT, "table": [[0.5, 0], [0.5, 0]]}, "given: this has probability 0"),
        ({**JOINT, "given": {"X": 1}}, "given: .* other variable"),
        ({**JOINT, "query": {"X": 2}}, 'query.X: unknown value "2"'),
        ({**AXES, "table": [["?", 0.1], [0.1, "?"]]}, "table: too few entries"),
        ({**AXES, "table": [[0.1, 0.2], [0.3, "?"]]}, "table: no missing entries make"),
        ({**AXES, "table": [[0.6, 0.6], ["?", "?"]]}, "table: no missing entries make"),
        ({**CAUSES, "likelihoods": [0, 0]}, "likelihoods: the event has probability 0"),
        ({**CAUSES, "likelihoods": [1.5, 0]}, r"likelihoods\[0\]: this must be at most 1"),
        ({"values": [1, 1], "probabilities": [0.5, 0.5]}, 'values: "1" is given twice'),
    ],
)
def test_bad_instances_get_their_message(instance, message):
    with pytest.raises(InputError, match=message):
        keys(instance)
