from pathlib import Path

import pytest

from exactam import InputError, solve

EXAMPLE = Path(__file__).parents[2] / "examples/instances/naive-bayes.toml"
TEXTS = {"texts": {"a": ["x x y"], "b": ["y z", "z"]}, "query": "x"}


def facts(instance, **options):
    return solve({"family": "naive-bayes", "instance": instance, "options": options}).facts


def test_the_example():
    # 3/5 * 2/12 * (2/12)^2 against 2/5 * 2/9 * (3/9)^2
    assert solve(EXAMPLE).facts["posterior"] == {"work": "9/41", "home": "32/41"}


def test_published_binary_features():
    # UIUC CS440/ECE448, Spring 2022 Practice Exam 2 solutions, question 24.
    no, yes = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]], [[0, 0, 1], [1, 0, 1], [1, 1, 0]]
    found = facts({"examples": {"no": no, "yes": yes}, "query": [0, 1, 1]})
    assert found["likelihoods"] == {"no": ["1/2", "1/2", "1/4"], "yes": ["2/3", "1/3", "2/3"]}
    assert found["posterior"] == {"no": "9/17", "yes": "8/17"}


def test_published_smoothing_with_a_slot_for_unseen_words():
    # UIUC CS440/ECE448, Spring 2022 Exam 1 solutions, question 2, with k = 1: 9/84, 49/84, 25/84 and 1/84.
    found = facts({"counts": {"c": {"w1": 8, "w2": 48, "w3": 24}}, "k": 1})
    assert found["likelihoods"] == {"c": {"w1": "3/28", "w2": "7/12", "w3": "25/84"}}
    assert found["unseen"] == {"c": "1/84"}


def test_a_new_word_takes_the_slot_or_is_ignored():
    instance = {"texts": {"a": ["x x y y"], "b": ["y"]}, "query": "x new"}
    assert facts(instance)["keys"]["joint.1"] == "3/98"  # 1/2 * 3/7 * 1/7
    assert facts(instance, unseen_slot=False)["keys"]["joint.1"] == "1/4"  # 1/2 * 3/6


def test_tied_labels_are_both_right_unless_no_label_is_wrong():
    texts = {"a": ["x y"], "b": ["y x"]}
    assert "label" not in facts({"texts": texts, "query": "x"})["keys"]
    solved = solve({"family": "naive-bayes", "instance": {"texts": {**texts, "c": ["y"]}, "query": "x"}})
    assert solved.problem["parts"][-1]["boxes"][0]["keys"] == ["1", "2"]


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({**TEXTS, "query": "x z", "k": 0}, "query: this has probability 0 in every class"),
        ({**TEXTS, "query": "x, y"}, 'query: write "x," in lower case with no punctuation'),
        ({**TEXTS, "query": "new", "k": 0}, "query: none of these words"),
        ({"counts": {"a": {"x": 0}}, "k": 0}, "counts.a: this class has no words"),
        ({"counts": {"a": {"x": 1}}, "label": "b"}, 'label: unknown class "b"'),
        ({"examples": {"a": [[0, 1]], "b": [[1]]}, "query": [0, 1]}, r"examples.b\[0\]: this needs 2 items"),
        ({"likelihoods": {"a": [1], "b": [0.5]}, "query": [0]}, 'query: this is impossible in the class "a"'),
    ],
)
def test_bad_instances_get_their_message(instance, message):
    with pytest.raises(InputError, match=message):
        facts(instance)
