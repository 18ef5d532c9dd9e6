import random
import tomllib
from pathlib import Path

import pytest

from exactam import solve
from exactam.errors import InputError
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.generators.matrix_game.implications import _CLAIMS
from exactam.solvers.game_kinds import kinds
from tests.oracles import matrix_game as oracle


def facts(instance, form=None, **options):
    name = {"form": f"matrix-game/{form}"} if form else {"family": "matrix-game"}
    return solve({**name, "instance": instance, "options": options}).facts


def game(rows, columns):
    return {"row_payoffs": rows, "col_payoffs": columns}


@pytest.mark.parametrize(
    ("rows", "columns", "betray", "optimal"),
    [
        # UW CS540, "Review for Search, Game and RL"
        ([[-1, -3], [0, -2]], [[-1, 0], [-3, -2]], 1, [[0, 0], [0, 1], [1, 0]]),
        # UIUC CS440, "Exam 3 Review"
        ([[-5, 0], [-10, -1]], [[-5, -10], [0, -1]], 0, [[0, 1], [1, 0], [1, 1]]),
    ],
)
def test_the_lectures_prisoners_dilemmas(rows, columns, betray, optimal):
    found = facts(game(rows, columns))
    assert found["dominant"]["strict"] == {"row": [betray], "col": [betray]}
    assert found["pure_nash"] == [[betray, betray]]
    assert found["pareto_optimal"] == optimal
    assert len(found["equilibria"]) == 1
    assert not found["zero_sum"]


def test_the_degenerate_game_of_nashpys_tests_has_three_extreme_equilibria():
    found = facts(game([[3, 3], [2, 5], [0, 6]], [[3, 3], [2, 6], [3, 1]]))
    assert found["equilibria"] == [
        {"row": ["0", "1/3", "2/3"], "col": ["1/3", "2/3"], "payoffs": ["4", "8/3"]},
        {"row": ["1", "0", "0"], "col": ["2/3", "1/3"], "payoffs": ["3", "3"]},
        {"row": ["1", "0", "0"], "col": ["1", "0"], "payoffs": ["3", "3"]},
    ]
    assert found["degenerate"] and found["infinitely_many_equilibria"]


def test_the_example_file():
    path = Path(__file__).parents[2] / "examples/instances/matrix-game.toml"
    assert solve(tomllib.loads(path.read_text())).facts["pure_nash"] == [[0, 0], [1, 1]]


def test_own_games_full_of_ties_agree_with_the_definitions():
    rng = random.Random(1)
    for _ in range(40):
        m, n = rng.randint(1, 4), rng.randint(1, 4)
        instance = game(*([[rng.randint(0, 2) for _ in range(n)] for _ in range(m)] for _ in range(2)))
        kind, removal = rng.choice(["strict", "weak", "never-worse"]), rng.choice(["strict", "weak"])
        keys = facts(instance, dominance=kind)["keys"] | facts(instance, removal=removal)["keys"]
        expected = oracle.by_definition(oracle.matrix(instance), kind)
        expected |= oracle.removal(instance, {"removal": removal})
        assert (keys.pop("zero-sum") == "yes") == expected.pop("zero-sum")
        assert {part: set(key) for part, key in keys.items()} == expected


def test_every_tied_cautious_choice_is_accepted():
    problem = solve({"family": "matrix-game", "instance": {"payoffs": [[1, 1], [1, 2]]}}).problem
    keys = {box["id"]: box["keys"] for part in problem["parts"] for box in part["boxes"]}
    assert keys["choices.row"] == ["r1", "r2"]
    assert keys["saddle"] == [["r1c1", "r2c1"]]


def test_an_unknown_payoff_with_one_bound_asks_for_that_bound():
    found = facts({**game([["x", 0], ["5/2", 0]], [[1, 0], [0, 0]]), "cell": [0, 0]})
    assert found == {"range": ["5/2", "inf"], "keys": {"smallest": "5/2"}}


def test_an_empty_threat_is_an_equilibrium_but_not_subgame_perfect():
    found = facts({"leaves": [[[0, 4], [0, 4]], [[-1, -1], [2, 2]]]})
    assert found["pure_nash"] == [[0, 0], [0, 2], [1, 1], [1, 3]]
    assert found["subgame_perfect"] == [[1, 1], [1, 3]]


def test_hard_implications_have_six_statements_and_none_denies_another():
    recipe = prepare(Catalogue().form("matrix-game/implications"), {"difficulty": "hard"})
    for seed in range(200):
        situation = recipe.draw(seed).instance
        claims = {situation.known, *situation.claims}
        assert len(claims) == 7
        assert not claims & {f"no-{claim[5:]}" for claim in claims if claim.startswith("some-")}


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4)])
def test_the_kinds_of_game_are_those_that_random_games_show(size):
    claimed = {
        frozenset(name for name, (_, holds) in _CLAIMS.items() if holds(kind)) for kind in kinds(*size)
    }
    assert claimed == oracle.seen_in_games(*size)


@pytest.mark.parametrize(
    ("form", "instance", "message"),
    [
        (None, game([[1, 2], [3]], [[1, 2], [3, 4]]), r"row_payoffs\[1\]: every row needs 2 payoffs"),
        (None, game([[1, 2]], [[1, 2], [3, 4]]), "col_payoffs: expected 1 row"),
        (None, game([[0] * 11], [[0] * 11]), "at most 10"),
        (
            None,
            {**game([[1, 2]], [[1, 2]]), "col_actions": ["L", "L"]},
            "col_actions: the names must all differ",
        ),
        (None, {"payoffs": [[1], [2, 3]]}, r"instance.payoffs\[1\]"),
        ("mixed-equilibrium", game([[1, 1], [0, 0]], [[1, 0], [1, 0]]), "both players mix"),
        (None, {**game([["x"], [1]], [[0], [0]]), "cell": [2, 0]}, "cell: this must lie between"),
        (None, {**game([[0, "x"], [1, 0]], [[0, 0], [0, 0]]), "cell": [0, 0]}, "no value of x"),
        (None, {"leaves": [[[0, 0]] * 2, [[0, 0]] * 3]}, "same number of replies"),
        (None, {"leaves": [[[0, 0]] * 2] * 2, "moves": ["In"]}, "moves: expected 2 names"),
        (
            None,
            {"size": [2, 2], "known": "no-equilibrium", "claims": ["no-pure", "one-pure"]},
            "no game fits",
        ),
    ],
)
def test_bad_instances_are_refused(form, instance, message):
    with pytest.raises(InputError, match=message):
        facts(instance, form)
