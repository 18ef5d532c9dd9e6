"""Fairness by listing the people and counting them."""

from fractions import Fraction

import networkx as nx
import numpy as np

PEOPLE = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}  # truth, decision
DEFINITIONS = {  # event, condition
    "positive_rate": (lambda y, d: d, lambda y, d: True),
    "base_rate": (lambda y, d: y, lambda y, d: True),
    "precision": (lambda y, d: y, lambda y, d: d),
    "recall": (lambda y, d: d, lambda y, d: y),
    "false_positive_rate": (lambda y, d: d, lambda y, d: not y),
}


def rate(name, counts):
    event, condition = DEFINITIONS[name]
    people = [PEOPLE[cell] for cell in counts if condition(*PEOPLE[cell]) for _ in range(counts[cell])]
    return Fraction(sum(event(*person) for person in people), len(people)) if people else None


def parity(instance, options):
    groups = list(instance["groups"].values())
    balance = ["recall", "false_positive_rate"] if options["balance"] == "both" else ["recall"]
    needs = {"demographic": ["positive_rate"], "predictive": ["precision"], "balance": balance}
    rates = {name: [rate(name, group) for group in groups] for names in needs.values() for name in names}
    margin = Fraction(options["margin"])
    return {
        "rates": {f"{name}-{i}": value for name in rates for i, value in enumerate(rates[name], 1)},
        "criteria": {
            criterion
            for criterion, names in needs.items()
            if all(a - b <= margin for name in names for a in rates[name] for b in rates[name])
        },
    }


def missing_rate(instance, options):
    """Floating-point elimination proposes the counts, and counting people confirms them."""
    rows = [[1] * 4]
    for name, value in instance["rates"].items():
        event, condition = DEFINITIONS[name]
        rows.append([condition(*kind) * (event(*kind) - float(Fraction(value))) for kind in PEOPLE.values()])
    found = np.linalg.solve(np.array(rows, float), [instance["people"], 0, 0, 0])
    counts = dict(zip(PEOPLE, map(round, found), strict=True))
    assert all(rate(name, counts) == Fraction(value) for name, value in instance["rates"].items())
    return {"counts": counts, "rate": rate(instance["wanted"], counts)}


def missing_count(instance, options):
    target, known = rate(instance["equal"], instance["complete"]), instance["incomplete"]
    [cell] = PEOPLE.keys() - known.keys()
    event, condition = DEFINITIONS[instance["equal"]]

    def fits(x):
        kinds = [
            (PEOPLE[name], count) for name, count in {**known, cell: x}.items() if condition(*PEOPLE[name])
        ]
        hits = sum(count for kind, count in kinds if event(*kind))
        return hits * target.denominator == target.numerator * sum(count for _, count in kinds)

    [count] = filter(fits, range(500))
    return {"target": target, "count": count}


def simpson(instance, options):
    strata = list(instance["strata"].values())
    first, second = strata[0]

    def applicants(group, departments):
        return [
            admitted for one in departments for admitted in [1] * one[group]["yes"] + [0] * one[group]["no"]
        ]

    def share(group, departments):
        people = applicants(group, departments)
        return Fraction(sum(people), len(people))

    pattern = "neither"
    for name, own, other in (("first", first, second), ("second", second, first)):
        if min(share(own, [one]) - share(other, [one]) for one in strata) > 0:
            pattern = name + ("-both" if share(own, strata) > share(other, strata) else "-within")
    expected = sum(share(first, [one]) * len(applicants(second, [one])) for one in strata)
    return {
        "overall": {"first": share(first, strata), "second": share(second, strata)},
        "pattern": pattern,
        "adjusted": expected / len(applicants(second, strata)),
    }


def causal_graph(instance, options):
    graph, a, d = nx.DiGraph(list(map(tuple, instance["edges"]))), instance["protected"], instance["decision"]
    others = set(graph) - {a, d}
    apart = nx.is_d_separator(graph, a, d, set())
    return {
        "proxies": {one for one in others if not nx.is_d_separator(graph, a, one, set())},
        "screens": {one for one in others if nx.is_d_separator(graph, a, d, {one})},
        "link": "cause" if nx.has_path(graph, a, d) else "independent" if apart else "associated",
    }


ORACLES = {
    "fairness/parity": parity,
    "fairness/missing-rate": missing_rate,
    "fairness/missing-count": missing_count,
    "fairness/simpson": simpson,
    "fairness/causal-graph": causal_graph,
}
SETTINGS = {
    "fairness/parity": [{"group_count": 4}, {"group_count": 3, "balance": "both"}, {"margin": "0.1"}],
    "fairness/simpson": [{"department_count": 4}],
    "fairness/causal-graph": [{"other_variables": 4}, {"other_variables": 6}],
}
