import re
from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.quality.faults import key_faults, page_faults

EXAMPLE = Path(__file__).parents[2] / "examples" / "instances" / "reinforcement.toml"


def solved(form, options=None, **instance):
    solution = solve({"form": f"reinforcement/{form}", "options": options or {}, "instance": instance})
    assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []
    return solution.facts


def steps(*rows):
    names = "state", "action", "reward", "next_state", "next_action"
    return [dict(zip(names, row.split(), strict=False)) for row in rows]


def zeros(states, actions):
    return {state: dict.fromkeys(actions.split(), 0) for state in states.split()}


def test_uiuc_spring_2022_practice_exam_3_question_19a():
    seen = steps("1 walk 2 2", "2 purr 5 2")
    facts = solved("updates", table=zeros("1 2", "purr walk"), steps=seen, alpha=0.05, gamma=0.75)
    assert facts["q-learning"]["updates"] == ["1/10", "1/4"]
    assert "sarsa" not in facts


def test_uiuc_spring_2022_exam_3_question_12():
    """The published key is symbolic; the learning rate and the discount are ours."""
    run = {"table": zeros("431 1024 516", "L R"), "steps": steps("431 L -0.04 1024 R", "1024 R 0.5 516 R")}
    facts = solved("updates", {"updating": "batch"}, alpha=0.5, gamma=0.9, passes=2, **run)
    assert facts["sarsa"]["updates"] == ["-1/50", "1/4", "33/400", "3/8"]


def test_the_berkeley_cs188_textbooks_model_and_direct_evaluation():
    east = ["C east -1 D", "D exit 10 x"]
    episodes = [
        steps("B east -1 C", *east),
        steps("B east -1 C", *east),
        steps("E north -1 C", *east),
        steps("E north -1 C", "C east -1 A", "A exit -10 x"),
    ]
    facts = solved("replay-model", episodes=episodes, state="C", action="east", next_state="D")
    assert facts["transitions"]["C,east"] == {"D": "3/4", "A": "1/4"}
    assert facts["values"] == {"A": "-10", "B": "8", "C": "4", "D": "10", "E": "-2"}
    assert facts["keys"] == {"transition": "3/4", "smoothed": "2/5", "reward": "-1", "value": "4"}


def test_the_example_does_not_look_past_a_terminal_state():
    facts = solve(EXAMPLE).facts
    assert facts["q-learning"]["updates"] == ["11/2", "15/2", "6"]
    assert facts["sarsa"]["updates"] == ["19/10", "15/2", "6"]


def test_when_every_action_is_greedy_all_are_equally_likely():
    keys = solved("epsilon-greedy", {"explores": "others"}, values={"a": 2, "b": 2}, epsilon=0.3)["keys"]
    assert keys == {"policy.a": "1/2", "policy.b": "1/2", "value": "2"}


def test_epsilon_first_can_start_with_nothing_tried():
    keys = solved("epsilon-first", seen={"a": [], "b": []}, epsilon=1, rewards=[1, 3, -3, 0])["keys"]
    assert keys == {"actions": ["a", "b", "b", "a"], "estimate": "1/2"}


RUN = {"table": zeros("A B", "x y"), "alpha": 0.5, "gamma": 1}
LOG = {"table": zeros("A B", "x y"), "gamma": 1, "first_reward": 2}
LINE = {"state": "A", "action": "x", "next_state": "B", "new": 3}
ASKED = {"state": "A", "action": "x", "next_state": "B"}
NETWORK = {"features": [1, 2], "next_features": [0, 1], "reward": 1, "gamma": 1, "rate": 0.1, "action": "x"}


@pytest.mark.parametrize(
    ("form", "instance", "message"),
    [
        ("updates", {**RUN, "steps": steps("A x 1 C")}, 'steps[0]: the table has no row for the state "C"'),
        ("updates", {**RUN, "steps": steps("A z 1 B")}, 'no action "z" in the state "A"'),
        ("updates", {**RUN, "steps": steps("A x 1 B"), "terminals": ["B"]}, '"B" is terminal'),
        ("updates", {**RUN, "steps": steps("A x 1 B") * 5, "passes": 5}, "more than 24 updates"),
        ("hidden-update", {**LOG, "first": LINE, "second": LINE}, "first.new: no single learning rate"),
        ("hidden-update", {**LOG, "first": LINE, "second": LINE, "method": "sarsa"}, "SARSA needs"),
        ("replay-model", {**ASKED, "episodes": [steps("A y 1 B")]}, '"x" is never taken in "A"'),
        ("replay-model", {**ASKED, "episodes": [steps("A x 1 B", "A x 1 B")]}, 'before ended in "B"'),
        ("deep-q", {**NETWORK, "weights": {"x": [1]}}, "weights.x: this has 1 number, but features has 2"),
        ("actor-critic", {"exponentials": {"a": 1, "b": 0}, "critic": {"a": 1, "b": 2}}, "more than 0"),
        (
            "actor-critic",
            {"exponentials": {"a": 1, "b": 2}, "critic": {"a": 1, "c": 2}},
            "just these actions",
        ),
    ],
)
def test_bad_instances_get_their_message(form, instance, message):
    with pytest.raises(InputError, match=re.escape(message)):
        solved(form, **instance)
