import pytest

import exactam
from exactam import InputError

# The 8-queens figure of Russell and Norvig, "Artificial Intelligence: A Modern Approach".
QUEENS = ["24748552", "32752411", "24415124", "32543213"]


def solve(instance, **options):
    return exactam.solve({"family": "genetic", "instance": instance, "options": options}).facts


def test_selection_of_queens():
    facts = solve({"population": QUEENS})
    assert facts["fitness"] == [24, 23, 20, 11]
    assert facts["selection"] == ["4/13", "23/78", "10/39", "11/78"]


def test_crossover_of_queens():
    crossovers = [{"parents": [1, 0], "cut": 3}, {"parents": [1, 2], "cut": 5}]
    facts = solve({"population": QUEENS, "crossovers": crossovers}, fitness="queens")
    assert facts["children"] == ["32748552", "24752411", "32752124", "24415411"]


def test_a_draw_on_a_boundary_goes_to_the_later_share():
    assert solve({"population": ["01", "00", "10"], "draw": 0.5}, fitness="ones")["keys"]["picked"] == "C"


def test_a_child_may_be_typed_with_no_spaces():
    problem = exactam.variant("genetic/generation", 1, {"fitness": "ones"}, parts=["children"])
    typed = {box["id"]: "".join(box["keys"][0]) for box in problem["parts"][0]["boxes"]}
    assert exactam.mark(problem, typed).score == 1


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"population": ["123", "12"]}, r"population\[1\]: this has 2 digits"),
        ({"population": ["123", "124"]}, "only the digits 1 to 3"),
        ({"population": ["11", "22"]}, "every fitness is 0"),
        ({"population": QUEENS, "draw": 1}, "less than 1"),
        ({"population": QUEENS, "crossovers": [{"parents": [0, 4], "cut": 3}]}, "from 0 to 3"),
        ({"population": QUEENS, "crossovers": [{"parents": [0, 1], "cut": 8}]}, "from 1 to 7"),
        ({"population": ["1111", "2222"], "child": "1122"}, "in 2 ways"),
    ],
)
def test_bad_instances(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)
