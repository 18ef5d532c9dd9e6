import itertools
import random

import networkx as nx
import pytest

from exactam.errors import InputError
from exactam.solvers import graph_search as gs


def random_graphs(count=150):
    rng = random.Random(1)
    for index in range(count):
        directed = index % 2 == 0
        network = nx.gnp_random_graph(7, 0.4, seed=index, directed=directed)
        network = nx.relabel_nodes(network, dict(enumerate("ABCDEGS")))
        edges = sorted((u, v, rng.randint(1, 6)) for u, v in network.edges)
        network.add_weighted_edges_from(edges)
        if nx.has_path(network, "S", "G"):
            yield gs.make_graph(edges, directed), network, rng


def test_blind_searches_follow_the_networkx_traversals():
    for graph, network, _ in random_graphs():
        breadth = ["S", *(v for _, v in nx.bfs_edges(network, "S", sort_neighbors=sorted))]
        depth = list(nx.dfs_preorder_nodes(network, "S", sort_neighbors=sorted))
        for algorithm, order in (("bfs", breadth), ("dfs", depth)):
            assert gs.search(graph, "S", "G", algorithm, {}).expanded == order[: order.index("G") + 1]


def test_uniform_cost_expands_by_distance_then_name():
    for graph, network, _ in random_graphs():
        distance = nx.single_source_dijkstra_path_length(network, "S")
        order = sorted(distance, key=lambda state: (distance[state], state))
        result = gs.search(graph, "S", "G", "ucs", {})
        assert result.expanded == order[: order.index("G") + 1]
        assert gs.path_cost(graph, result.path) == distance["G"]


@pytest.mark.parametrize("repeats", ["reopen", "path"])
@pytest.mark.parametrize("ties", ["state", "path", "oldest"])
def test_a_star_is_optimal_with_any_admissible_heuristic(repeats, ties):
    for graph, network, rng in random_graphs(60):
        true = dict(nx.shortest_path_length(network, target="G", weight="weight"))
        assert gs.costs_to_goal(graph, "G") == true
        h = {state: rng.randint(0, true.get(state, 20)) for state in graph}
        assert gs.overestimates(graph, "G", h) == []
        assert gs.overestimates(graph, "G", h | {"S": true["S"] + 1}) == ["S"]
        assert gs.path_cost(graph, gs.search(graph, "S", "G", "astar", h, ties, repeats).path) == true["S"]


def test_deepening_finds_the_first_of_the_shallowest_paths():
    for graph, network, _ in random_graphs():
        result = gs.iterative_deepening(graph, "S", "G")
        assert list(result.path) == min(nx.all_shortest_paths(network, "S", "G"))
        assert len(result.rounds) == len(result.path)


def test_bounds_are_exactly_the_values_that_keep_a_heuristic_consistent():
    for graph, network, _ in random_graphs():
        true = dict(nx.shortest_path_length(network, target="G", weight="weight"))
        h = {state: true.get(state, 80) // 2 for state in graph}
        bounds = gs.consistency_bounds(graph, h, "S")
        allowed = [value for value in range(50) if not gs.inconsistencies(graph, h | {"S": value})]
        assert allowed == list(range(bounds.low, bounds.high + 1))


def test_an_unreachable_goal_ends_the_search():
    graph = gs.make_graph([("S", "A", 1), ("A", "S", 1), ("G", "A", 1)], directed=True)
    assert gs.search(graph, "S", "G", "dfs", {}, repeats="path").path is None
    assert gs.iterative_deepening(graph, "S", "G").path is None


def test_an_exploding_tree_search_is_refused():
    edges = [(u, v, 1) for u, v in itertools.combinations("ABCDEFHS", 2)]
    graph = gs.make_graph([*edges, ("G", "Z", 1)], directed=False)
    with pytest.raises(InputError, match="more than"):
        gs.search(graph, "S", "G", "dfs", {}, repeats="path")
