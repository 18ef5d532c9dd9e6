"""Inference in a hidden Markov model. States and symbols are indices."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.probability import Table, Update, bayes_rule, expectation


class Model(NamedTuple):
    """``initial`` is the distribution of the first emitting state. Each matrix has one row for a state."""

    initial: Sequence[Q]
    transition: Table
    emission: Table


class FilterStep(NamedTuple):
    predicted: tuple[Q, ...]
    update: Update


class Cell(NamedTuple):
    """A node of the Viterbi trellis. ``arrivals`` has one value for each previous state, before emission."""

    value: Q
    arrivals: tuple[Q, ...]

    @property
    def best_previous(self) -> list[int]:
        return _argmax(self.arrivals)


def path_factors(model: Model, path: Sequence[int], symbols: Sequence[int]) -> list[tuple[Q, Q]]:
    """For each step, the probability of entering its state and of emitting its symbol there."""
    entering = [model.initial[path[0]], *(model.transition[old][new] for old, new in pairwise(path))]
    emitting = [model.emission[state][symbol] for state, symbol in zip(path, symbols, strict=True)]
    return list(zip(entering, emitting, strict=True))


def predict(belief: Sequence[Q], transition: Table) -> tuple[Q, ...]:
    """The distribution one step later."""
    return tuple(expectation(column, belief) for column in zip(*transition, strict=True))


def forward(model: Model, symbols: Sequence[int]) -> list[FilterStep]:
    """The belief before and after each symbol. The symbols must have a positive probability."""
    steps: list[FilterStep] = []
    for symbol in symbols:
        predicted = predict(steps[-1].update.posterior, model.transition) if steps else tuple(model.initial)
        steps.append(FilterStep(predicted, bayes_rule(predicted, [row[symbol] for row in model.emission])))
    return steps


def backward(model: Model, symbols: Sequence[int]) -> list[list[Q]]:
    """For each step and state, the probability of all later symbols."""
    messages = [[Q(1)] * len(model.initial)]
    for symbol in reversed(symbols[1:]):
        ahead = [row[symbol] * later for row, later in zip(model.emission, messages[0], strict=True)]
        messages.insert(0, [expectation(ahead, row) for row in model.transition])
    return messages


def smooth(model: Model, symbols: Sequence[int]) -> list[tuple[Q, ...]]:
    """The distribution of each step's state, given all the symbols."""
    both = zip(forward(model, symbols), backward(model, symbols), strict=True)
    return [bayes_rule(step.update.posterior, message).posterior for step, message in both]


def viterbi(model: Model, symbols: Sequence[int]) -> list[list[Cell]]:
    """For each step and state, the largest joint probability of a path that ends there, and its symbols."""
    states = range(len(model.initial))
    trellis = [[Cell(model.initial[state] * model.emission[state][symbols[0]], ()) for state in states]]
    for symbol in symbols[1:]:
        column = []
        for state in states:
            arrivals = tuple(trellis[-1][old].value * model.transition[old][state] for old in states)
            column.append(Cell(max(arrivals) * model.emission[state][symbol], arrivals))
        trellis.append(column)
    return trellis


def best_path(trellis: Sequence[Sequence[Cell]]) -> tuple[list[int], bool]:
    """A likeliest path, and whether it is the only one. Tracing back, a tie goes to the earlier state."""
    candidates = _argmax([cell.value for cell in trellis[-1]])
    path, unique = [candidates[0]], len(candidates) == 1
    for column in reversed(trellis[1:]):
        candidates = column[path[0]].best_previous
        path.insert(0, candidates[0])
        unique = unique and len(candidates) == 1
    return path, unique


def _argmax(values: Sequence[Q]) -> list[int]:
    best = max(values, default=None)
    return [index for index, value in enumerate(values) if value == best]
