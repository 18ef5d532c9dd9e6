from fractions import Fraction
from itertools import product

import pytest

import exactam
from exactam import InputError
from exactam.problem.text import plain


def solve(instance, **options):
    return exactam.solve({"family": "fairness", "instance": instance, "options": options})


def counts(*values):
    return dict(zip(("tp", "fp", "fn", "tn"), values, strict=True))


def strata(**departments):
    return {
        "strata": {
            name: {"male": {"yes": a, "no": b}, "female": {"yes": c, "no": d}}
            for name, (a, b, c, d) in departments.items()
        }
    }


def test_compas():
    """ProPublica's two-year recidivism tables and published rates (propublica/compas-analysis)."""
    facts = solve(
        {"groups": {"black": counts(1369, 805, 532, 990), "white": counts(505, 349, 461, 1139)}}
    ).facts
    names = "false_positive_rate", "false_negative_rate", "precision", "base_rate"
    for group, published in (
        ("black", (0.4485, 0.2799, 0.63, 0.51)),
        ("white", (0.2345, 0.4772, 0.59, 0.39)),
    ):
        assert [float(Fraction(facts["rates"][group][name])) for name in names] == pytest.approx(
            published, abs=0.005
        )
    assert facts["rates"]["black"]["positive_rate"] == "1087/1848"
    for criterion in ("demographic_parity", "predictive_parity", "equal_recall", "equalized_odds"):
        assert facts[criterion] is False


def test_berkeley_admissions():
    """Bickel, Hammel and O'Connell's 1973 counts, as in R's UCBAdmissions."""
    facts = solve(
        strata(
            A=(512, 313, 89, 19),
            B=(353, 207, 17, 8),
            C=(120, 205, 202, 391),
            D=(138, 279, 131, 244),
            E=(53, 138, 94, 299),
            F=(22, 351, 24, 317),
        )
    ).facts
    assert facts["overall"] == {"male": "1198/2691", "female": "557/1835"}
    favour_women = [
        name
        for name, rates in facts["by_stratum"].items()
        if Fraction(rates["female"]) > Fraction(rates["male"])
    ]
    assert favour_women == list("ABDF")
    assert facts["conditionally_independent"] is False


@pytest.mark.parametrize("balance", ["recall", "both"])
def test_every_combination_of_criteria_occurs(balance):
    keys = {
        exactam.variant("fairness/parity", seed, {"balance": balance}, parts=["criteria"])["parts"][0]["key"]
        for seed in range(150)
    }
    assert len(keys) == 8


def test_a_criterion_with_an_undefined_rate_is_not_asked():
    solution = solve({"groups": {"a": counts(0, 0, 2, 2), "b": counts(0, 1, 3, 4)}})
    assert solution.facts["predictive_parity"] is None
    assert "rates.precision-1" not in solution.facts["keys"]
    assert [option for option, _ in solution.problem["parts"][1]["boxes"][0]["options"]] == [
        "demographic",
        "balance",
    ]


def test_the_other_forms_are_found_by_their_keys():
    rates = {"base_rate": 0.4, "recall": 0.75, "false_positive_rate": 0.1}
    assert solve({"people": 200, "rates": rates, "wanted": "precision"}).facts["keys"]["rate"] == "5/6"
    gap = {"complete": counts(6, 2, 3, 9), "incomplete": {"fp": 5, "fn": 4, "tn": 7}, "equal": "recall"}
    assert solve(gap).facts["keys"]["count"] == "8"
    chain = solve({"variables": ["A", "X", "D"], "edges": [["A", "X"], ["X", "D"]]}).facts["keys"]
    assert chain == {"proxies": ["X"], "screens": ["X"], "link": "cause"}


def test_any_small_table_is_solved():
    for values in product((0, 2), repeat=4):
        if any(values):
            assert (
                solve({"groups": {"a": counts(*values), "b": counts(*values)}}).facts["demographic_parity"]
                is True
            )


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"groups": {"a": counts(0, 0, 0, 0), "b": counts(1, 1, 1, 1)}}, "groups.a: this group is empty"),
        ({"groups": {"a": counts(1, -1, 0, 3), "b": counts(1, 1, 1, 1)}}, "groups.a.fp: a count must be"),
        ({"groups": {"a": counts(1, 1, 1, 1)}}, "at least 2"),
        (
            {
                "people": 100,
                "rates": {"base_rate": 0.5, "recall": 0.8, "positive_rate": 0.1},
                "wanted": "precision",
            },
            "negative",
        ),
        (
            {
                "people": 7,
                "rates": {"base_rate": 0.5, "recall": 0.8, "positive_rate": 0.5},
                "wanted": "precision",
            },
            "whole counts",
        ),
        (
            {"complete": counts(1, 2, 2, 9), "incomplete": {"fp": 5, "fn": 5, "tn": 7}, "equal": "recall"},
            "tp = 5/2",
        ),
        (
            {"complete": counts(1, 2, 2, 9), "incomplete": {"tp": 5, "fn": 5, "fp": 7}, "equal": "recall"},
            "no single value",
        ),
        (strata(A=(1, 1, 0, 0), B=(1, 1, 1, 1)), "strata.A.female: nobody applied"),
        ({"variables": ["A", "X", "D"], "edges": [["A", "X"], ["X", "A"]]}, "cycle"),
        ({"variables": ["A", "X", "D"], "edges": [["A", "Q"]]}, '"Q" is not one of'),
    ],
)
def test_bad_instances(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)


def derived(people, wanted, **rates):
    solution = solve({"people": people, "rates": rates, "wanted": wanted}).problem["solution"]
    return [plain(item).replace(" ", "") for item in solution[1]["items"]]


def test_each_step_to_the_counts_uses_only_earlier_ones():
    lines = derived(200, "recall", base_rate=0.4, positive_rate=0.15, false_positive_rate=0.1)
    assert [line.rpartition("=")[2] for line in lines] == ["80.", "30.", "120.", "12.", "18.", "62.", "108."]


def test_rates_that_give_no_first_step_are_solved_together():
    [line] = derived(200, "positive_rate", recall=0.75, precision="5/6", false_positive_rate=0.1)
    assert "together" in line
