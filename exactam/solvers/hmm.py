"""Inference in a hidden Markov model. States and symbols are indices."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.probability import Table, Update, bayes_rule, expectation, total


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


Trellis = list[list[Cell]]


def path_factors(model: Model, path: Sequence[int], symbols: Sequence[int]) -> tuple[list[Q], list[Q]]:
    """The probabilities of entering each state of the path, and those of emitting each symbol there."""
    entering = [model.initial[path[0]], *(model.transition[old][new] for old, new in pairwise(path))]
    emitting = [model.emission[state][symbol] for state, symbol in zip(path, symbols, strict=True)]
    return entering, emitting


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


def joint_forward(model: Model, symbols: Sequence[int]) -> list[list[Q]]:
    """For each step and state, the joint probability of the state and the symbols so far."""
    columns: list[list[Q]] = []
    for symbol in symbols:
        arriving = predict(columns[-1], model.transition) if columns else model.initial
        columns.append([weight * row[symbol] for weight, row in zip(arriving, model.emission, strict=True)])
    return columns


def likelihood(model: Model, symbols: Sequence[int]) -> Q:
    return total(joint_forward(model, symbols)[-1])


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


def viterbi(model: Model, symbols: Sequence[int]) -> Trellis:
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


def best_paths(trellis: Trellis) -> Iterator[list[int]]:
    """Every likeliest path, found lazily, since ties can make very many."""

    def ending(time: int, state: int) -> Iterator[list[int]]:
        if time == 0:
            yield [state]
        for old in trellis[time][state].best_previous:
            yield from ([*path, state] for path in ending(time - 1, old))

    for last in _argmax([cell.value for cell in trellis[-1]]):
        yield from ending(len(trellis) - 1, last)


def _argmax(values: Sequence[Q]) -> list[int]:
    best = max(values, default=None)
    return [index for index, value in enumerate(values) if value == best]
