import pytest

import exactam
from exactam.errors import InputError
from exactam.problem.marking import mark
from exactam.problem.plain import plain_blocks
from exactam.quality.faults import key_faults, page_faults

RUN = {"values": [5, 4, 9], "start": "A", "temperature": 2, "moves": ["right"], "draws": ["0.5"]}
TRAP = {"values": [1, 4, 4, 2, 6, 9], "stuck": "B", "remedies": ["sideways", "wider", "restart", "annealing"]}


def solve(instance, **options):
    solution = exactam.solve({"family": "local-search", "instance": instance, "options": options})
    assert [*key_faults(solution.problem), *page_faults(solution.problem)] == []
    return solution


def test_peak_finding():
    """From the tests of aima-python."""
    facts = solve({"grid": [[0, 5, 10, 20], [-3, 7, 11, 5]], "start": [0, 0]}).facts
    assert facts["path"] == [[0, 0], [0, 1], [0, 2], [0, 3]]


def test_a_plateau_stops_the_climb_and_tied_optima_all_count():
    assert solve({"grid": [[1, 3, 3, 9]], "start": [0, 0]}).facts["keys"]["path"] == ["A1", "B1"]
    assert solve({"grid": [[9, 1, 2, 2, 9]]}).facts["keys"]["starts"] == ["A1", "B1", "D1", "E1"]
    assert solve({"grid": [[2, 2]]}).facts["keys"]["chance"] == "1"


def test_the_acceptance_rule_of_the_uw_cs540_lecture():
    pairs = [(7, 2), (7, "1/2"), (10, 1), (12, 1)]
    solution = solve({"moves": [{"current": 10, "proposed": f, "temperature": t} for f, t in pairs]})
    assert solution.facts["log_probabilities"] == ["-3/2", "-6", "0", "0"]
    assert solution.facts["probabilities"] == ["0.223130", "0.002479", "1.000000", "1.000000"]
    from_the_table = ["0.2231", "0.0025", "1", "1"]
    assert all(text in plain_blocks(solution.problem["statement"]) for text in from_the_table)
    responses = {f"probabilities.{n}": text for n, text in enumerate(from_the_table, 1)}
    assert mark(solution.problem, responses).score == 1


def test_when_cooling_happens_decides_a_move():
    assert solve(RUN, cooling="after").facts["keys"]["states"] == ["B"]  # exp(-1/2) is above 0.5
    assert solve(RUN, cooling="before").facts["keys"]["states"] == ["A"]  # exp(-1) is below it


def test_a_close_draw_is_printed_to_enough_places():
    problem = solve({**RUN, "draws": ["0.3679"]}).problem
    assert "0.99994" in plain_blocks(problem["statement"])
    assert problem["parts"][0]["boxes"][0]["keys"] == [["A"]]


def test_a_very_cold_run_ends():
    assert solve({**RUN, "values": [10**6, 0, 1], "factor": "1e-9"}).facts["keys"]["states"] == ["A"]


def test_remedies_follow_from_the_landscape():
    assert solve(TRAP).facts["keys"]["remedies"] == ["4"]
    assert solve({**TRAP, "reach": 3, "restart": "D"}).facts["keys"]["remedies"] == ["2", "3", "4"]
    assert solve({**TRAP, "values": [1, 4, 4, 4, 6, 9]}).facts["keys"]["remedies"] == ["1", "4"]


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"grid": [[1, 2], [3]], "start": [0, 0]}, "grid: the rows must have the same length"),
        ({"grid": [[1, 2]], "start": [1, 0]}, r"start: .* to \[0, 1\]"),
        ({"moves": [{"current": 1, "proposed": 0, "temperature": 0}]}, "must be above 0"),
        ({"moves": [{"current": 99, "proposed": 0, "temperature": 1}]}, "at most 20 times"),
        ({**RUN, "draws": [1]}, "draws: give one number for each move"),
        ({**RUN, "start": "D"}, "named from A to C"),
        ({**TRAP, "stuck": "A"}, "must be a local maximum"),
        ({**TRAP, "stuck": "F"}, "not the global one"),
    ],
)
def test_a_bad_instance_gets_its_message(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)
