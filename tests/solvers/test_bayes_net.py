import random
from itertools import product

from exactam.rational import Q
from exactam.solvers.bayes_net import Node, edges_of, free_parameters, posterior, probability, tally

NAMES = "ABCDE"


def random_net(rng):
    net = {}
    for name in NAMES:
        parents = rng.sample(list(net), min(len(net), rng.randint(0, 3)))
        net[name] = Node(parents, [Q(rng.randint(1, 9), 10) for _ in range(2 ** len(parents))])
    return net


def from_full_joint(net, event):
    result = Q(0)
    for values in product((True, False), repeat=len(NAMES)):
        world = dict(zip(NAMES, values, strict=True))
        weight = Q(all(world[name] == value for name, value in event.items()) * 1)
        for name, (parents, p_true) in net.items():
            rows = dict(zip(product((True, False), repeat=len(parents)), p_true, strict=True))
            p = rows[tuple(world[parent] for parent in parents)]
            weight *= p if world[name] else 1 - p
        result += weight
    return result


def test_inference_agrees_with_the_full_joint():
    rng = random.Random(1)
    for _ in range(100):
        net = random_net(rng)
        query, *observed = rng.sample(NAMES, rng.randint(1, 4))
        evidence = {name: rng.random() < 0.5 for name in observed}
        assert probability(net, evidence) == from_full_joint(net, evidence)
        expected = from_full_joint(net, {**evidence, query: True}) / from_full_joint(net, evidence)
        assert posterior(net, query, evidence).posterior == (expected, 1 - expected)
        counts = free_parameters(dict.fromkeys(NAMES, 2), edges_of(net))
        assert counts == {name: len(node.p_true) for name, node in net.items()}


def test_a_complete_graph_has_as_many_parameters_as_the_joint_table():
    counts = free_parameters({"A": 3, "B": 4, "C": 5}, [("A", "B"), ("A", "C"), ("B", "C")])
    assert sum(counts.values()) == 3 * 4 * 5 - 1


def test_tally_counts_only_matching_records():
    records = [({"A": a == "T", "B": b == "T"}, n) for (a, b), n in {"TT": 2, "TF": 1, "FT": 1}.items()]
    assert tally(records, "B", {"A": True}) == (2, 3)
    assert tally(records, "B", {}) == (3, 4)
