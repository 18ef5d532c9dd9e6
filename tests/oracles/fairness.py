"""Fairness by listing the people and counting them."""

from fractions import Fraction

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


ORACLES = {"fairness/parity": parity}
SETTINGS = {"fairness/parity": [{"group_count": 4}, {"group_count": 3, "balance": "both"}, {"margin": "0.1"}]}
