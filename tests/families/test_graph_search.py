import itertools
import random

import pytest

import exactam
from exactam.errors import InputError
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.problem.plain import all_blocks
from exactam.quality.faults import key_faults, page_faults
from tests.oracles.graph_search import ORACLES, verdict


def edges(text):
    return [item.split() for item in text.split(",")]


def solve(instance, form=None, **options):
    named = {"form": f"graph-search/{form}"} if form else {"family": "graph-search"}
    return exactam.solve({**named, "instance": instance, "options": options})


def figures(problem):
    return [block for block in problem["statement"] if block["type"] == "figure"]


# The map of Romania and its straight-line distances, from Russell and Norvig by way of aima-python.
ROMANIA = {
    "start": "Arad",
    "goal": "Bucharest",
    "edges": edges("""
Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Bucharest Urziceni 85, Bucharest Pitesti 101,
Bucharest Giurgiu 90, Bucharest Fagaras 211, Craiova Drobeta 120, Craiova Rimnicu 146,
Craiova Pitesti 138, Drobeta Mehadia 75, Eforie Hirsova 86, Fagaras Sibiu 99, Hirsova Urziceni 98,
Iasi Vaslui 92, Iasi Neamt 87, Lugoj Timisoara 111, Lugoj Mehadia 70, Oradea Zerind 71,
Oradea Sibiu 151, Pitesti Rimnicu 97, Rimnicu Sibiu 80, Urziceni Vaslui 142"""),
}
STRAIGHT_LINE = dict(
    edges("""
Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176, Giurgiu 77, Hirsova 151,
Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100, Rimnicu 193, Sibiu 253,
Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374""")
)
CHEAPEST = ["Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"]
DIAMOND = {"directed": True, "edges": edges("S A 1, S B 1, A C 1, B C 2, C G 3")}


def test_romania_without_a_heuristic():
    runs = solve(ROMANIA, goal_test="generation-in-bfs").facts["runs"]
    assert runs["bfs"]["order"] == ["Arad", "Sibiu", "Timisoara", "Zerind", "Fagaras"]
    assert runs["bfs"]["path"] == ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    assert (runs["ucs"]["path"], runs["ucs"]["cost"]) == (CHEAPEST, "418")


def test_romania_with_straight_line_distances_is_solved_and_drawn():
    solution = solve({**ROMANIA, "h": STRAIGHT_LINE})
    order = ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]
    assert solution.facts["runs"]["astar"] == {"order": order, "path": CHEAPEST, "cost": "418"}
    assert solution.facts["runs"]["greedy"]["cost"] == "450"
    assert solution.facts["consistent"]
    assert figures(solution.problem)
    assert list(page_faults(solution.problem)) == []


@pytest.mark.parametrize(("repeats", "path", "cost"), [("closed", "SBCG", "6"), ("reopen", "SACG", "5")])
def test_a_closed_set_needs_consistency(repeats, path, cost):
    """From the informed search chapter of the Berkeley CS188 textbook."""
    run = solve({**DIAMOND, "h": dict(zip("SABCG", "24110", strict=True))}, repeats=repeats).facts["runs"][
        "astar"
    ]
    assert (run["path"], run["cost"]) == (list(path), cost)


def test_six_states():
    """Question 8 of the UIUC CS440/ECE448 Spring 2022 practice exam 2."""
    graph = {"directed": True, "edges": edges("S A 1, S G 12, A B 3, A C 1, B D 3, C D 1, C G 2, D G 3")}
    paths = {method: "".join(run["path"]) for method, run in solve(graph).facts["runs"].items()}
    assert paths == {"bfs": "SG", "dfs": "SABDG", "ucs": "SACG"}
    heuristics = [dict(zip("SABCDG", values, strict=True)) for values in ("536230", "426130")]
    facts = solve({**graph, "heuristics": heuristics}).facts
    assert (facts["admissible"], facts["consistent"]) == ([False, True], [False, False])


def test_any_graph_is_drawn_cleanly_or_tabled_and_agrees_with_the_oracle():
    rng, drawn = random.Random(1), []
    for size in [2, 3, 4, 5, 6, 7, 8, 9] * 2:
        names, directed = ["S", *"ABCDEFH"[: size - 2], "G"], rng.random() < 0.5
        every = list((itertools.permutations if directed else itertools.combinations)(names, 2))
        pairs = dict.fromkeys([*itertools.pairwise(names), *rng.sample(every, size // 2)])
        graph = {"directed": directed, "edges": [[a, b, rng.choice([0, 1, 2, "5/2", 30])] for a, b in pairs]}
        solution = solve(graph)
        assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []
        expected = ORACLES[solution.form](solution.instance, solution.options)
        for method in ("bfs", "dfs", "ucs"):
            assert solution.facts["runs"][method] == {
                **expected[method],
                "cost": str(expected[method]["cost"]),
            }
        drawn.append(bool(figures(solution.problem)))
    assert sum(drawn) >= 14


def test_a_crowded_graph_becomes_a_table():
    problem = solve({"edges": [[a, b, 1] for a, b in itertools.combinations("SABCDEFHJKG", 2)]}).problem
    [table] = [block for block in problem["statement"] if block["type"] == "table"]
    assert len(table["rows"]) == 12
    assert not [block for block in all_blocks(problem) if block["type"] == "figure"]


@pytest.mark.parametrize("form", ["uninformed", "informed", "iterative-deepening", "heuristic-range", "maze"])
def test_sampled_figures_keep_one_size(form):
    recipe = prepare(Catalogue().form(f"graph-search/{form}"))
    drawn = [figures(recipe.draw(seed, solved=False).problem)[0] for seed in range(12)]
    assert len({(figure["width"], figure["height"]) for figure in drawn}) == 1


def test_a_maze_with_blocked_cells():
    solution = solve({"cells": [list("SA#"), list("B#G"), list("CDE")]}, algorithm="astar")
    assert solution.facts["keys"]["astar.order"] == list("SABCDEG")
    assert solution.facts["keys"]["astar.cost"] == "5"
    assert list(page_faults(solution.problem)) == []


def test_every_guarantee_matches_the_counterexamples():
    spaces, costs = ["acyclic", "cyclic", "infinite"], ["equal", "positive", "non-negative"]
    searches = [{"algorithm": name} for name in ("bfs", "dfs", "ucs", "ids")]
    for name, heuristic in itertools.product(["greedy", "astar"], ["consistent", "admissible", "any"]):
        searches.append({"algorithm": name, "heuristic": heuristic})
    for search, closed in itertools.product(searches, [False, True]):
        if not (closed and search["algorithm"] == "ids"):
            cases = [{**search, "space": s, "costs": c, "closed_set": closed} for s in spaces for c in costs]
            keys = solve({"cases": cases}).facts["keys"]
            assert list(keys.values()) == [verdict(**case) for case in cases], search


def test_a_trace_that_two_searches_share_accepts_both():
    instance = {**DIAMOND, "h": dict.fromkeys("SABCG", 0), "trace": list("SABCG")}
    assert solve(instance).problem["parts"][0]["boxes"][0]["keys"] == ["bfs", "ucs", "greedy", "astar"]


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"edges": edges("S G 1, G S 2")}, r"edges\[1\]: the edge from G to S is given twice"),
        ({"edges": edges("S G 1, S S 2")}, "cannot join S to itself"),
        ({"edges": edges("S G -1")}, "at least 0"),
        ({"edges": edges("S A 1, B G 1")}, "no path leads from S to G"),
        ({"edges": edges("A G 1")}, "start: S is not one of the states"),
        ({"edges": edges("S a 1, a G 1")}, "order of .* is open to doubt"),
        ({"edges": edges("S N2 1, N2 N10 1, N10 G 1")}, "open to doubt"),
        ({**DIAMOND, "h": {"S": 1, "G": 0}}, "h: nothing is given for A, B and C"),
        ({**DIAMOND, "h": dict.fromkeys("SABCG", 1)}, "must be 0 at the goal"),
        ({**DIAMOND, "h": dict.fromkeys("SABCG", 0), "trace": list("SCG")}, "no algorithm expands"),
        (
            {**DIAMOND, "h": {"S": 9, "B": 1, "C": 1, "G": 0}, "state": "A"},
            "no value at A makes this consistent",
        ),
        ({"edges": edges("S G 1"), "positions": {"S": [0, 0], "G": [0, 0]}}, "the same point"),
        ({"cells": [list("S#G")]}, "no path leads"),
        ({"cells": [list("SAG")], "walls": [["S", "G"]]}, "not cells that share a side"),
        ({"cells": [list("SAAG")]}, "a name of its own"),
        ({"branching": 2, "depth": 3, "route": [1, 3]}, "numbered from 1 to 2"),
        ({"cases": [{"algorithm": "astar", "space": "cyclic", "costs": "equal"}]}, "heuristic: give this"),
    ],
)
def test_a_bad_instance_gets_its_message(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)
