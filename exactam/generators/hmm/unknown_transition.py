"""Inverse: the transition probability behind the likelihood of two observations."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    form,
    listed,
)
from exactam.generators.hmm import models
from exactam.generators.hmm.models import Hmm, Letters, Rules
from exactam.generators.probability.chances import check_distinct, check_known, ratio, sized
from exactam.generators.probability.working import cell, equals, num, times, weighted
from exactam.solvers.hmm import Model, likelihood
from exactam.solvers.probability import expectation

_TENTHS = [Q(tenths, 10) for tenths in range(1, 10)]


class Notation(NamedTuple):
    letters: Letters = "yx"
    difficulty: Difficulty = "medium"


class Puzzle(NamedTuple):
    """The student sees the model without the transitions from ``source`` to the two ``targets``."""

    model: Hmm
    observations: tuple[Symbol, Symbol]
    source: Symbol
    targets: tuple[Symbol, Symbol]

    def check(self) -> None:
        check_known([self.source], self.model.states, "state", "source")
        check_known(self.targets, self.model.states, "state", "targets")
        check_distinct(self.targets, "targets")
        row, first, second = self.places()
        before, after = self.emitted()
        if not self.model.initial[row] * before[row] * self.shared or after[first] == after[second]:
            raise InputError(
                "the probability of these does not depend on the hidden transitions.", "observations"
            )

    def places(self) -> tuple[int, int, int]:
        index = self.model.states.index
        return index(self.source), index(self.targets[0]), index(self.targets[1])

    def emitted(self) -> list[list[Q]]:
        """For each observation, its probability in each state."""
        return [
            [row[symbol] for row in self.model.emission] for symbol in self.model.indices(self.observations)
        ]

    @property
    def shared(self) -> Q:
        """What the two hidden entries sum to."""
        row, first, second = self.places()
        return self.model.transition[row][first] + self.model.transition[row][second]

    def assuming(self, p: Q) -> Model:
        row, first, second = self.places()
        transition = [list(moves) for moves in self.model.transition]
        transition[row][first], transition[row][second] = p, self.shared - p
        return Model(self.model.initial, transition, self.model.emission)

    def solved(self, target: Q, symbols: Sequence[int]) -> Q | None:
        """Over two steps the likelihood is linear in ``p``, so its two ends fix it."""
        low, high = (likelihood(self.assuming(p), symbols) for p in (Q(0), Q(1)))
        return ratio(target - low, high - low)


def puzzles(rng: Rng, notation: Notation) -> Iterator[Puzzle]:
    """Twins' answers come from three pairs that sum to 1, so that the row's other entry is often a choice."""
    count = sized(notation.difficulty, 2, 2, 3)
    answers = [Q(tenths, 10) for low in rng.sample(range(1, 5), 3) for tenths in (low, 10 - low)]
    for hmm in models.hmms(rng, count):
        first, second = rng.sample(hmm.states, 2)
        observations = rng.choice(hmm.symbols), rng.choice(hmm.symbols)
        source = rng.below(count)
        if hmm.transition[source][hmm.states.index(first)] in answers:
            yield Puzzle(hmm, observations, hmm.states[source], (first, second))


@form("hmm/unknown-transition", "An unknown transition probability", sample=puzzles)
def unknown_transition(puzzle: Puzzle, notation: Notation) -> Problem:
    """Inverse: the transition probability that gives two observations a stated probability."""
    rules, (row, first, _) = Rules(letters=notation.letters), puzzle.places()
    key = puzzle.model.transition[row][first]
    target = likelihood(puzzle.model.model(rules), puzzle.model.indices(puzzle.observations))
    # The table's entries are tenths, so a choice that is not would be ruled out at a glance.
    answer = Number(key, decimal=True, among=[key, *(p for p in _TENTHS if p <= puzzle.shared)])
    return Problem(
        statement=_statement(puzzle, rules, target),
        parts=[Part("p", "What is $p$?", answer, _mistakes(puzzle, target, key), weight=2)],
        solution=_explain(puzzle, rules, target, key),
        workload=len(puzzle.model.states) * (len(puzzle.model.states) + 2),
    )


def _mistakes(puzzle: Puzzle, target: Q, key: Q) -> Iterator[Mistake]:
    symbols, (row, first, second) = puzzle.model.indices(puzzle.observations), puzzle.places()
    before, after = puzzle.emitted()
    yield Mistake("other-entry", "This is the other unknown entry of the row.", puzzle.shared - key)
    feedback = "This takes the observations in the wrong order."
    yield Mistake("order-swapped", feedback, puzzle.solved(target, symbols[::-1]))
    weight = puzzle.model.initial[row] * before[row]
    feedback = "This counts one path only. Every path of two states can give these observations."
    yield Mistake("one-path", feedback, ratio(target, weight * after[first]))
    feedback = "This holds the other unknown entry at 0, but it depends on $p$ too."
    yield Mistake(
        "other-entry-dropped",
        feedback,
        ratio(key * after[first] + (puzzle.shared - key) * after[second], after[first]),
    )


def _statement(puzzle: Puzzle, rules: Rules, target: Q) -> Content:
    row, first, second = puzzle.places()
    cells = [list(map(cell, moves)) for moves in puzzle.model.transition]
    cells[row][first], cells[row][second] = "$p$", f"${num(puzzle.shared)} - p$"
    yield from models.describe(puzzle.model, rules, cells)
    yield f"The number $p$ is unknown, but $P({rules.evidence(puzzle.observations)}) = {num(target)}$."


def _explain(puzzle: Puzzle, rules: Rules, target: Q, key: Q) -> Content:
    hmm, (row, first, second), (before, after) = puzzle.model, puzzle.places(), puzzle.emitted()
    weights = [prior * emission for prior, emission in zip(hmm.initial, before, strict=True)]
    starts = (
        f"{equals(times([prior, emission]), num(weight))} for {name}"
        for name, prior, emission, weight in zip(hmm.states, hmm.initial, before, weights, strict=True)
    )
    yield (
        f"**First step.** The joint probability of each state and ${rules.seen(1, puzzle.observations[0])}$ "
        f"is {listed(starts)}."
    )
    constants, slope = (
        [expectation(after, moves) for moves in puzzle.assuming(Q(0)).transition],
        after[first] - after[second],
    )
    sums = [weighted(moves, after) for moves in hmm.transition]
    entries = list(map(num, hmm.transition[row]))
    entries[first], entries[second] = "p", f"({num(puzzle.shared)} - p)"
    sums[row] = " + ".join(
        rf"{entry} \times {num(emission)}" for entry, emission in zip(entries, after, strict=True)
    )
    ahead = list(map(num, constants))
    ahead[row] = _linear(constants[row], slope)
    chances = (
        f"{equals(worked, result)} from {name}"
        for name, worked, result in zip(hmm.states, sums, ahead, strict=True)
    )
    yield f"**Second step.** The chance of then observing {puzzle.observations[1]} is {listed(chances)}."
    ahead[row] = f"({ahead[row]})"
    whole = " + ".join(
        rf"{num(weight)} \times {chance}" for weight, chance in zip(weights, ahead, strict=True)
    )
    equation = equals(whole, _linear(expectation(constants, weights), weights[row] * slope), num(target))
    yield f"**Solve.** Sum over the first state: {equation}. So $p = {num(key)}$."


def _linear(constant: Q, slope: Q) -> str:
    return rf"{num(constant)} {'-' if slope < 0 else '+'} {num(abs(slope))} \, p"
