import random
import tomllib
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.generators.bayes_net.graphs import draw
from exactam.quality.geometry import collisions

EXAMPLE = Path(__file__).parents[2] / "examples/instances/bayes-net.toml"
BURGLARY = tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))["instance"]
CHAIN = {"A": {"p_true": 1}, "B": {"parents": ["A"], "p_true": {"T": 1, "F": 0.5}}}
ASKED = {"nodes": CHAIN, "query": {"A": True}, "given": {"B": True}}
DATA = {"variables": ["A", "B"], "edges": [["A", "B"]], "counts": {"TT": 3, "TF": 1}, "node": "B"}


def keys(instance):
    return solve({"family": "bayes-net", "instance": instance}).facts["keys"]


@pytest.mark.parametrize(
    ("callers", "exact", "published"),
    [
        ("JM", "592242590/2084100239", 0.284),
        ("J", "8490170/521389757", 0.0163),
        ("M", "32930690/586817249", 0.0561),
    ],
)
def test_published_burglary_posteriors(callers, exact, published):
    # Russell and Norvig's network, with the values in aima-python's tests/test_probability.py.
    assert keys({**BURGLARY, "given": dict.fromkeys(callers, True)})["posterior"] == exact
    assert Fraction(exact) == pytest.approx(published, abs=0.0005)


def test_published_collider():
    # UIUC CS440/ECE448, Spring 2022 Exam 2 solutions, question 4.
    wet = {"parents": ["D", "R"], "p_true": {"FT": "1/3", "TT": "2/3", "TF": "2/3", "FF": "2/3"}}
    nodes = {"D": {"p_true": 0.5}, "R": {"p_true": 0.5}, "W": wet}
    assert keys({"nodes": nodes, "query": {"D": True}, "given": {"W": True}}) == {"posterior": "4/7"}


def test_an_observed_descendant_opens_a_collider():
    net = {"edges": [["A", "C"], ["B", "C"], ["C", "D"], ["X", "Y"]], "source": "A"}
    assert keys(net) == {"independent": ["B", "X", "Y"]}
    assert keys({**net, "given": ["D"]}) == {"independent": ["X", "Y"]}


def test_an_unseen_setting_has_only_a_smoothed_estimate():
    assert keys({**DATA, "row": "F"}) == {"table.T": "3/4", "smoothed": "1/2"}


def test_arrows_go_round_the_nodes_of_any_small_graph():
    rng = random.Random(1)
    for _ in range(100):
        names = rng.sample(["A", "B", "C", "D", "E", "Rain", "Sprinkler"], rng.randint(4, 7))
        edges = rng.sample(list(combinations(names, 2)), len(names) + 1)
        assert list(collisions(draw(sorted(names), edges, None))) == [], edges


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({**ASKED, "given": {"B": False}}, "given: this has probability 0"),
        ({**ASKED, "given": {"A": True}}, "given: the query's variable cannot also be given"),
        ({**ASKED, "joint": {"A": True}}, "joint: this needs a value for every variable"),
        (
            {**ASKED, "nodes": {**CHAIN, "A": {**CHAIN["B"], "parents": ["B"]}}},
            "nodes: the arrows form a cycle",
        ),
        ({**ASKED, "nodes": {**CHAIN, "A": {**CHAIN["B"], "parents": ["Q"]}}}, 'nodes: unknown variable "Q"'),
        (
            {**ASKED, "nodes": {**CHAIN, "B": {"parents": ["A"], "p_true": 1}}},
            "nodes.B.p_true: .* each of T, F",
        ),
        ({**ASKED, "nodes": {**CHAIN, "a": {"p_true": 1}}}, "nodes: two variables have the same name"),
        ({**ASKED, "places": {"A": [0, 0], "B": [0, 0]}}, "places: give every variable a different"),
        ({"edges": [["A", "B"], ["B", "C"]], "source": "A", "given": ["A"]}, 'given: "A" is given twice'),
        ({"edges": [["A", "B"]], "pair": ["A", "B"]}, "no other variable to ask about"),
        ({**DATA, "counts": {"TX": 1}}, 'counts: "TX" needs one T or F'),
        ({**DATA, "k": 0}, "k: some setting of the parents is never seen"),
    ],
)
def test_bad_instances_get_their_message(instance, message):
    with pytest.raises(InputError, match=message):
        keys(instance)
