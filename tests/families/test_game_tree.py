import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from exactam import InputError, solve
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.problem.responses import read_response
from exactam.quality.faults import key_faults, page_faults
from exactam.testing import assert_agrees
from tests.oracles import game_tree as oracle

EXAMPLES = Path(__file__).parents[2] / "examples" / "instances"

# UIUC CS440/ECE448 Spring 2022: practice exam 3, question 12, and exam 3, question 7.
UIUC_PRACTICE = [[3, 10, 5, 4], [15, 6, 2, 1], [6, 2, 8, 5], [11, 5, 7, 6]]
UIUC_MIN_ROOT = [[[3, -8], [-9, -5]], [[8, -3], [2, 0]]]
# The Berkeley CS188 textbook's two-ply game.
BERKELEY = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
# MIT 6.034 lab 3, the tree that tests pruning on equality.
MIT = [[[[3, 17], [2, 12]], [[15], [25, 0]]], [[[2, 5], [3]], [[2, 14]]]]


def facts(form, options=None, **instance):
    return solve({"form": f"game-tree/{form}", "options": options or {}, "instance": instance}).facts


def test_the_lectures_question_3():
    found = solve(EXAMPLES / "lecture-question-3.toml").facts
    assert found["node_values"] == {"A": "5", "B": "3", "C": "1", "D": "2", "E": "5"}
    assert (found["keys"]["play"], found["keys"]["pruned"]) == (["A4", "E2"], ["C4", "D3", "D4"])
    assert (found["value"], found["leaves_evaluated"], found["leaves_evaluated_best_order"]) == ("5", 13, 7)


@pytest.mark.parametrize(
    ("tree", "root", "cutoff", "value", "leaves", "pruned", "fewest"),
    [
        (BERKELEY, "max", "equal", "3", 7, [[1, 1], [1, 2]], 5),
        (UIUC_MIN_ROOT, "min", "equal", "-8", 5, [[0, 1, 1], [1, 1]], 5),
        (MIT, "max", "equal", "3", 6, [[0, 0, 1, 1], [0, 1, 1], [1, 0, 0, 1], [1, 1]], 5),
        (MIT, "max", "strict", "3", 7, [[0, 0, 1, 1], [0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]], 5),
    ],
)
def test_published_searches(tree, root, cutoff, value, leaves, pruned, fewest):
    found = facts("pruning", {"cutoff": cutoff}, tree=tree, root=root)
    assert (found["value"], found["leaves_evaluated"], found["pruned"]) == (value, leaves, pruned)
    assert found["leaves_evaluated_best_order"] == fewest


def test_published_windows_and_returned_values():
    found = facts("windows", tree=UIUC_MIN_ROOT, root="min")
    assert (found["windows"]["E"], found["windows"]["C"]) == (["-8", "inf"], ["-inf", "-8"])
    assert "G" not in found["windows"]
    for returns, value in ("fail-soft", "2"), ("fail-hard", "3"):
        returned = facts("windows", {"returns": returns}, tree=UIUC_PRACTICE)["returned"]
        assert returned == {"A": "5", "B": "3", "C": value, "D": value, "E": "5"}


@pytest.mark.parametrize(
    ("branching", "depth", "leaves"), [(2, 2, 3), (4, 2, 7), (2, 3, 5), (2, 4, 7), (3, 4, 17), (4, 4, 31)]
)
def test_the_best_case_is_knuth_and_moores_count(branching, depth, leaves):
    keys = facts("ordering", tree=UIUC_PRACTICE, larger={"branching": branching, "depth": depth})["keys"]
    assert (keys["larger"], keys["best-case"]) == (str(leaves), "7")


def test_the_example_of_a_hidden_leaf():
    keys = solve(EXAMPLES / "game-tree.toml").facts["keys"]
    assert keys == {"pruned.relation": "at-most", "pruned.bound": "3", "root.low": "3", "root.high": "4"}


def test_a_leaf_above_the_depth_limit_keeps_its_payoff():
    keys = facts("depth-limit", tree=[6, [9, [1, 2]]], estimates={"C": 7}, limit=2)["keys"]
    assert keys == {"value": "7", "move": "A2", "outcome": "2"}


def test_two_piles_of_two_are_a_win_for_the_second_player():
    found = facts("nim", piles=[2, 2], takes=[1, 2], last_move_wins=False)
    assert (found["value"], found["winning_moves"]) == (-1, [])


def ragged(rng, depth):
    """Tied, negative and fractional leaves at any level, and nodes with one child."""
    leaves = ["-12", "-1", "0", "1/2", "1", "1", "2", "3", "140"]
    return [
        ragged(rng, depth - 1) if depth > 1 and rng.random() < 0.65 else rng.choice(leaves)
        for _ in range(rng.randint(1, 3))
    ]


@pytest.mark.parametrize("name", ["game-tree/pruning", "game-tree/windows"])
def test_ragged_trees_are_solved_and_drawn_cleanly(name):
    rng, form = random.Random(1), Catalogue().form(name)
    for _ in range(25):
        instance = {"tree": ragged(rng, 4), "root": rng.choice(["max", "min"])}
        options = {"cutoff": rng.choice(["equal", "strict"])}
        recipe = prepare(form, options, parts="all", instance=instance)
        assert_agrees(form, oracle.ORACLES[name], [0], options, instance=instance)
        problem = recipe.draw(0).problem
        assert [*key_faults(problem), *page_faults(problem)] == [], instance


def test_a_wide_tree_is_split_into_figures_that_hold_every_leaf_once():
    tree = [[list(range(start, start + 6)) for start in range(top, top + 24, 6)] for top in (100, 200, 300)]
    problem = solve({"family": "game-tree", "instance": {"tree": tree}}).problem
    figures = [block for block in problem["statement"] if block["type"] == "figure"]
    texts = [shape["text"] for figure in figures for shape in figure["shapes"] if shape["type"] == "label"]
    leaves = [f"${leaf}$" for top in (100, 200, 300) for leaf in range(top, top + 24)]
    assert sorted(text for text in texts if "$" in text) == leaves
    assert max(figure["width"] for figure in figures) < 600
    assert list(page_faults(problem)) == []


@pytest.mark.parametrize(
    ("form", "options", "instance", "message"),
    [
        ("pruning", {}, {"tree": 3}, "instance.tree: the root needs a list"),
        ("pruning", {}, {"tree": [[1, 2], []]}, "instance.tree[1]: a node needs from 1 to 12"),
        ("pruning", {}, {"tree": [[[1] * 12] * 12] * 2}, "the limits are 256 leaves"),
        ("windows", {"returns": "fail-hard", "cutoff": "strict"}, {"tree": BERKELEY}, "fail-hard needs"),
        ("depth-limit", {}, {"tree": BERKELEY, "estimates": {"B": 1}, "limit": 1}, "estimate for C and D"),
        ("depth-limit", {}, {"tree": BERKELEY, "estimates": {"Z": 1}, "limit": 1}, "there is no node Z"),
        ("unknown-leaf", {}, {"tree": BERKELEY, "branch": "C2"}, 'exactly one leaf must be "x", not 0'),
        ("unknown-leaf", {}, {"tree": [[1, "x"], [2, 3]], "branch": "C9"}, "there is no branch C9"),
        ("unknown-leaf", {}, {"tree": [[1, "x"], [2, 3]], "branch": "C2"}, "C2 is examined whatever x is"),
        ("nim", {}, {"piles": [2], "takes": [3]}, "instance.takes: no pile is large enough"),
        ("nim", {}, {"piles": [9, 9, 9], "takes": [1]}, "more than 200 ways"),
    ],
)
def test_bad_instances_get_their_message(form, options, instance, message):
    with pytest.raises(InputError, match=re.escape(message)):
        facts(form, options, **instance)


@pytest.mark.parametrize(
    ("form", "box", "typed", "meant"),
    [
        ("nim", "value", "−1", "loss"),
        ("nim", "value", "-1", "loss"),
        ("unknown-leaf", "pruned.relation", ">=", "at-least"),
        ("unknown-leaf", "pruned.relation", "<=", "at-most"),
        ("unknown-leaf", "pruned.relation", ">", "above"),
    ],
)
def test_signs_are_read_as_printed_and_as_typed(form, box, typed, meant):
    problem = prepare(Catalogue().form(f"game-tree/{form}"), parts="all").draw(0).problem
    boxes = {one["id"]: one for part in problem["parts"] for one in part["boxes"]}
    assert read_response(boxes[box], typed) == meant


@pytest.mark.parametrize(("branching", "depth", "gap"), [(3, 2, 6), (4, 2, 6), (2, 4, 3), (3, 3, 2)])
def test_ticks_stand_apart_in_a_figure_that_fits_the_page(branching, depth, gap):
    recipe = prepare(Catalogue().form("game-tree/pruning"), {"branching": branching, "depth": depth})
    [figure] = [block for block in recipe.draw(0).problem["statement"] if block["type"] == "figure"]
    ticks = [shape for shape in figure["shapes"] if shape["type"] == "slot" and shape["option"]]
    rows = sorted((tick["y"], tick["x"]) for tick in ticks)
    spacing = min(right - left for (y, left), (row, right) in pairwise(rows) if y == row)
    assert spacing >= ticks[0]["width"] + gap
    assert figure["width"] <= 480
