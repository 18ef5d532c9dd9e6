import random
from itertools import combinations

import networkx as nx

from exactam.solvers.d_separation import Junction, d_separated, has_cycle, paths


def test_both_routes_agree_with_networkx():
    rng = random.Random(1)
    verdicts = set()
    for _ in range(600):
        nodes = rng.sample("ABCDEFG", rng.randint(3, 7))
        edges = [pair for pair in combinations(nodes, 2) if rng.random() < 0.35]
        graph = nx.DiGraph(edges)
        graph.add_nodes_from(nodes)
        first, second, *others = rng.sample(nodes, len(nodes))
        given = others[: rng.randint(0, 3)]
        expected = nx.is_d_separator(graph, {first}, {second}, set(given))
        found = paths(edges, first, second, given)
        assert d_separated(edges, first, second, given) == expected
        assert all(not path.active for path in found) == expected
        every_path = nx.all_simple_paths(graph.to_undirected(), first, second)
        assert sorted(path.nodes for path in found) == sorted(map(tuple, every_path))
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_an_observed_descendant_opens_a_collider():
    edges = [("A", "C"), ("B", "C"), ("C", "D")]
    assert paths(edges, "A", "B")[0].junctions == (Junction("C", "collider", True),)
    assert paths(edges, "A", "B", ["D"])[0].junctions == (Junction("C", "collider", False),)


def test_chains_and_forks_are_told_apart():
    [path] = paths([("B", "A"), ("B", "C"), ("C", "D")], "A", "D", ["C"])
    assert path.junctions == (Junction("B", "fork", False), Junction("C", "chain", True))


def test_cycles_agree_with_networkx():
    rng = random.Random(2)
    for _ in range(200):
        edges = [(a, b) for a in "ABCD" for b in "ABCD" if rng.random() < 0.15]
        assert has_cycle(edges) != nx.is_directed_acyclic_graph(nx.DiGraph(edges))
