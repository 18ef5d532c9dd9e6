"""Working backwards from a child to its parents, the cut and the mutation."""

from collections.abc import Iterator
from typing import NamedTuple

from exactam.authoring import Content, Difficulty, InputError, Mistake, Order, Part, Problem, Rng, Whole, form
from exactam.generators.genetic import population as strings
from exactam.generators.genetic.population import NAMES, Individual, Population
from exactam.solvers.genetic import Origin, crossover, mutate, origins

_DIGITS = "1234"


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Descent(NamedTuple):
    population: Population
    child: Individual

    def check(self) -> None:
        strings.check_strings(self.population, "digit-sum")
        if len(self.child) != len(self.population[0]) or not (self.child.isascii() and self.child.isdigit()):
            raise InputError(f"this must be a string of {len(self.population[0])} digits.", "child")
        if (ways := len(origins(self.population, self.child))) != 1:
            raise InputError(
                f"one crossover and one mutation give this child in {ways} ways; the problem needs just one.",
                "child",
            )


def descents(rng: Rng, rules: Rules) -> Iterator[Descent]:
    length = {"easy": 8, "medium": 10, "hard": 12}[rules.difficulty]
    while True:
        population = tuple(strings.random_string(rng, _DIGITS, length) for _ in range(4))
        head, tail = rng.sample(population, 2)
        crossed, at = crossover(head, tail, rng.between(2, length - 2))[0], rng.below(length)
        child = mutate(crossed, at, rng.choice(_DIGITS.replace(crossed[at], "")))
        if len(origins(population, child)) == 1:
            yield Descent(population, child)


@form("genetic/ancestry", "Where a child came from", sample=descents)
def ancestry(given: Descent, rules: Rules) -> Problem:
    """Inverse: the parents, the cut and the mutation that made a child."""
    [origin] = origins(given.population, given.child)
    head, tail, length = NAMES[origin.head], NAMES[origin.tail], len(given.child)
    cut, position = origin.cut, origin.mutated + 1
    parts = [
        Part(
            "parents",
            "Which individual was the first parent, and which the second?",
            Order([head, tail], list(NAMES[: len(given.population)])),
            [Mistake("parents-exchanged", "The first parent gives the child its start.", [tail, head])],
        ),
        Part(
            "cut",
            "After which position was the cut?",
            Whole(cut, within=(1, length - 1)),
            [
                Mistake("cut-misplaced", "This is the first position after the cut.", cut + 1),
                Mistake("tail-counted", "This counts the digits after the cut.", length - cut),
                Mistake(
                    "mutation-as-cut",
                    "A mismatch with the first parent may be the mutation, not the cut.",
                    position - 1 if position <= cut else None,
                ),
            ],
        ),
        Part(
            "mutated",
            "At which position was the mutation?",
            Whole(position, within=(1, length)),
            [Mistake("counted-from-zero", "Positions are counted from 1.", position - 1)],
        ),
    ]
    return Problem(_statement(given), parts, _explain(given, origin), length * len(given.population))


def _rows(given: Descent) -> dict[str, str]:
    return {**dict(zip(NAMES, given.population, strict=False)), "Child": given.child}


def _statement(given: Descent) -> Content:
    yield (
        "A genetic algorithm made the child below from two different "
        "individuals of this population. A crossover took the "
        "first parent's digits before a cut and the second parent's after it, at least one digit from each. "
        "Then a mutation changed exactly one digit."
    )
    yield strings.digit_table(_rows(given))


def _explain(given: Descent, origin: Origin) -> Content:
    head, tail, cut, at = origin
    yield (
        "Mark where each individual matches the child (bold below). The "
        "first parent must match up to the cut and the second "
        "after it, with just one miss between them."
    )
    rows = _rows(given)
    yield strings.digit_table(
        rows,
        {
            name: [place for place, digit in enumerate(one) if digit == given.child[place]]
            for name, one in rows.items()
        },
    )
    crossed = crossover(given.population[head], given.population[tail], cut)[0]
    yield (
        f"Only one choice does that: {crossed[:cut]} from {NAMES[head]}, then "
        f"{crossed[cut:]} from {NAMES[tail]}. So the cut came after "
        f"position {cut}, and the mutation changed position {at + 1} from {crossed[at]} to {given.child[at]}."
    )
