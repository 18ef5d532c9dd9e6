"""Discrete probability: joint tables, independence, Bayes' rule and expectation."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from exactam.rational import Q

Table = Sequence[Sequence[Q]]
Cell = tuple[int, int]


class Filled(NamedTuple):
    """A missing entry. Its ``sources``, if any, are the cells in its row, in its column and opposite."""

    value: Q
    sources: tuple[Cell, ...]


class Update(NamedTuple):
    """Bayes' rule, with one entry for each hypothesis."""

    joint: tuple[Q, ...]
    evidence: Q
    posterior: tuple[Q, ...]

    @property
    def likeliest(self) -> list[int]:
        best = max(self.joint)
        return [index for index, weight in enumerate(self.joint) if weight == best]


def total(terms: Iterable[Q]) -> Q:
    return sum(terms, Q(0))


def product(factors: Iterable[Q]) -> Q:
    result = Q(1)
    for factor in factors:
        result *= factor
    return result


def row_sums(table: Table) -> list[Q]:
    return [total(row) for row in table]


def column_sums(table: Table) -> list[Q]:
    return [total(column) for column in zip(*table, strict=True)]


def dependent_cells(table: Table) -> list[Cell]:
    """Where an entry is not the product of its marginals. The table need not be normalised."""
    rows, columns = row_sums(table), column_sums(table)
    whole = total(rows)
    return [
        (r, c)
        for r, row in enumerate(table)
        for c, entry in enumerate(row)
        if entry * whole != rows[r] * columns[c]
    ]


def independent(table: Table) -> bool:
    return not dependent_cells(table)


def complete(known: Mapping[Cell, Q], blanks: Sequence[Cell]) -> dict[Cell, Filled]:
    """As many blanks as independence fixes by proportion, in the order found. Consistency is not checked."""
    entries, found = dict(known), dict[Cell, Filled]()
    while waiting := [blank for blank in blanks if blank not in entries]:
        more = _by_rectangle(entries, waiting) or _by_remainder(entries, waiting)
        if not more:
            break
        found |= more
        entries |= {place: step.value for place, step in more.items()}
    return found


def _by_rectangle(entries: Mapping[Cell, Q], blanks: Sequence[Cell]) -> dict[Cell, Filled]:
    for row, column in blanks:
        for (r, c), opposite in entries.items():
            if opposite and (row, c) in entries and (r, column) in entries:
                value = entries[row, c] * entries[r, column] / opposite
                return {(row, column): Filled(value, ((row, c), (r, column), (r, c)))}
    return {}


def _by_remainder(entries: Mapping[Cell, Q], blanks: Sequence[Cell]) -> dict[Cell, Filled]:
    """Blanks in one row or column share what is left of 1, as the entries beside them share their sum."""
    left = 1 - total(entries.values())
    if len(blanks) == 1:
        return {blanks[0]: Filled(left, ())}
    for along in (0, 1):
        beside = [
            total(p for place, p in entries.items() if place[along] == blank[along]) for blank in blanks
        ]
        if len({blank[1 - along] for blank in blanks}) == 1 and any(beside):
            shares = normalise(beside).posterior
            return {blank: Filled(left * share, ()) for blank, share in zip(blanks, shares, strict=True)}
    return {}


def normalise(weights: Iterable[Q]) -> Update:
    """Scale weights, which must not all be zero, so that they add up to 1."""
    joint = tuple(weights)
    evidence = total(joint)
    return Update(joint, evidence, tuple(weight / evidence for weight in joint))


def bayes_rule(priors: Sequence[Q], likelihoods: Sequence[Q]) -> Update:
    return normalise(prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True))


def expectation(values: Iterable[Q | int], probabilities: Sequence[Q]) -> Q:
    return total(value * probability for value, probability in zip(values, probabilities, strict=True))


def variance(values: Sequence[Q | int], probabilities: Sequence[Q]) -> Q:
    mean = expectation(values, probabilities)
    return expectation([value * value for value in values], probabilities) - mean * mean


def smoothed(count: int, observations: int, outcomes: int, k: Q | int) -> Q:
    """The Laplace estimate of one outcome's probability; ``k = 0`` gives maximum likelihood."""
    return (Q(count) + k) / (observations + k * outcomes)
