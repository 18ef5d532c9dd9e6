"""Probabilities as head counts in a population, and independence as a matrix of rank one."""

from fractions import Fraction
from itertools import combinations, product
from statistics import mean, pvariance


def copies(probability, out_of):
    count = Fraction(probability) * out_of
    assert count.denominator == 1
    return range(int(count))


def share(population, test):
    return Fraction(sum(map(test, population)), len(population))


def joint_table(instance, options):
    rows, columns = instance["rows"], instance["columns"]
    people = [
        {(rows["name"], x), (columns["name"], y)}
        for x, row in zip(rows["values"], instance["table"], strict=True)
        for y, entry in zip(columns["values"], row, strict=True)
        for _ in copies(entry, 100)
    ]

    def meets(event):
        return lambda person: bool(person & instance[event].items())

    return {
        "marginal": share(people, meets("marginal")),
        "conditional": share(list(filter(meets("given"), people)), meets("query")),
        "either": share(people, meets("either")),
    }


def minors_vanish(table):
    """Every 2 by 2 determinant that has no unknown in it is zero."""
    return all(
        None in (a, b, c, d) or a * d == b * c
        for top, bottom in combinations(table, 2)
        for (a, c), (b, d) in combinations(zip(top, bottom, strict=True), 2)
    )


def hundredths(table):
    return [[None if entry == "?" else len(copies(entry, 100)) for entry in row] for row in table]


def independence(instance, options):
    tables = zip(["I", "II", "III", "IV", "V"], instance["tables"], strict=False)
    return {"independent": {name for name, table in tables if minors_vanish(hundredths(table))}}


def missing_entries(instance, options):
    table = hundredths(instance["table"])
    blanks = [(r, c) for r, c in product(range(len(table)), range(len(table[0]))) if table[r][c] is None]

    def fits(r, c, value):
        table[r][c] = value
        return minors_vanish(table)

    for r, c in blanks:
        [table[r][c]] = [value for value in range(100) if fits(r, c, value)]
    assert sum(map(sum, table)) == 100
    return {
        "entries": {name: Fraction(table[r][c], 100) for name, (r, c) in zip("abcde", blanks, strict=False)}
    }


def bayes_rule(instance, options):
    trials = [
        (name == instance["query"], draw in copies(likelihood, 20))
        for name, prior, likelihood in zip(
            instance["hypotheses"], instance["priors"], instance["likelihoods"], strict=True
        )
        for _ in copies(prior, 10)
        for draw in range(20)
    ]
    return {
        "evidence": share([happens for _, happens in trials], bool),
        "posterior": share([asked for asked, happens in trials if happens], bool),
        "absent": share([asked for asked, happens in trials if not happens], bool),
    }


def expectation(instance, options):
    pairs = zip(instance["values"], instance["probabilities"], strict=True)
    draws = [Fraction(value) for value, probability in pairs for _ in copies(probability, 10)]
    return {
        "mean": mean(draws),
        "linear": mean(Fraction(instance["scale"]) * x + Fraction(instance["shift"]) for x in draws),
        "square": mean(x * x for x in draws),
        "variance": pvariance(draws),
    }


ORACLES = {
    "probability/joint-table": joint_table,
    "probability/independence": independence,
    "probability/missing-entries": missing_entries,
    "probability/bayes-rule": bayes_rule,
    "probability/expectation": expectation,
}
