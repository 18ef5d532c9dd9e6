from itertools import product

import pytest

import exactam
from exactam.errors import InputError
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import prepare
from exactam.forms.reading import to_data
from exactam.quality.faults import key_faults, page_faults
from tests.oracles.csp import agree

# Map colouring from the constraint satisfaction chapter of Russell and Norvig.
RED, GREEN, BLUE = 1, 2, 3
BORDERS = ["WA NT", "WA SA", "NT SA", "NT Q", "SA Q", "SA NSW", "SA V", "Q NSW", "NSW V"]
AUSTRALIA = {
    "domains": {state: [RED, GREEN, BLUE] for state in ["WA", "NT", "SA", "Q", "NSW", "V", "T"]},
    "constraints": [border.replace(" ", " != ").split() for border in BORDERS],
}
PAIR = {"domains": {"X": [1, 2], "Y": [1, 2]}, "constraints": [["X", "<", "Y"]]}


def solve(instance):
    solution = exactam.solve({"family": "csp", "instance": instance})
    assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []
    return solution.facts


def test_forward_checking_misses_the_conflict_that_arc_consistency_finds():
    left = solve({**AUSTRALIA, "assigned": {"WA": RED, "Q": GREEN}})["domains"]
    assert (left["NT"], left["SA"], left["NSW"], left["V"]) == (
        [BLUE],
        [BLUE],
        [RED, BLUE],
        [RED, GREEN, BLUE],
    )
    propagated = solve({**AUSTRALIA, "domains": left})["domains"]
    assert (propagated["SA"], propagated["T"]) == ([], [RED, GREEN, BLUE])


def test_the_heuristics_pick_south_australia_and_red_for_queensland():
    assert solve({**AUSTRALIA, "variable": "Q"})["keys"]["variable"] == "SA"
    keys = solve({**AUSTRALIA, "assigned": {"WA": RED, "NT": GREEN}, "variable": "Q"})["keys"]
    assert keys == {"variable": "SA", "values": [str(RED), str(BLUE)]}


def test_distance_constraints():
    instance = {
        "domains": {"X": [1, 2, 3], "Y": [1, 2, 3], "Z": [1, 2, 3, 40]},
        "constraints": [["X", "apart", "Y"], ["Y", "adjacent", "Z"]],
    }
    assert solve(instance)["domains"] == {"X": [1, 3], "Y": [1, 3], "Z": [2]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"constraints": [["X", "<", "Z"]]}, r"constraints\[0\]: .* among X and Y"),
        ({"constraints": [["X", "<", "Y"], ["Y", "!=", "X"]]}, "only one constraint"),
        ({"domains": {"X": [1, 1], "Y": [1]}}, "domains.X: a value is given twice"),
        ({"assigned": {"X": 3}}, "X is not a variable that has the value 3"),
        ({"assigned": {"X": 1, "Y": 2}}, "at least one variable unassigned"),
        ({"assigned": {"X": 2}, "variable": "Y"}, "leaves no value for Y"),
        ({"assigned": {"X": 1}, "variable": "X"}, "must be an unassigned variable"),
        ({**AUSTRALIA, "assigned": {"WA": RED, "NT": RED}}, "WA and NT break their constraint"),
    ],
)
def test_a_bad_instance_gets_its_message(changes, message):
    with pytest.raises(InputError, match=message):
        solve({**PAIR, **changes})


@pytest.mark.parametrize("form", ["forward-checking", "arc-consistency", "next-choice"])
def test_a_sampled_problem_has_a_solution(form):
    recipe = prepare(Catalogue().form(f"csp/{form}"))
    for seed in range(10):
        given = to_data(recipe.draw(seed, solved=False).instance)
        domains = given["domains"] | {x: [a] for x, a in given.get("assigned", {}).items()}
        assert any(agree(given, dict(zip(domains, one, strict=True))) for one in product(*domains.values()))
