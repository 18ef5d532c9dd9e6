"""Discrete probability: joint tables, independence, Bayes' rule and expectation."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from exactam.rational import Q

Table = Sequence[Sequence[Q]]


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


def independent(table: Table) -> bool:
    """Whether the row and column variables are independent. The table need not be normalised."""
    rows, columns = row_sums(table), column_sums(table)
    whole = total(rows)
    return all(
        entry * whole == row_sum * column_sum
        for row, row_sum in zip(table, rows, strict=True)
        for entry, column_sum in zip(row, columns, strict=True)
    )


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
