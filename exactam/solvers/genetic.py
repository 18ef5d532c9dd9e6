"""The steps of a genetic algorithm on strings of digits, with every random draw given."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, combinations, permutations
from typing import Literal, NamedTuple

from exactam.rational import Q

Fitness = Literal["ones", "digit-sum", "binary", "queens"]
Selection = Literal["proportional", "rank"]


def attacking_pairs(board: str) -> list[tuple[int, int]]:
    """The pairs of columns, from 0, whose queens share a row or a diagonal. Digit i is column i's row."""
    rows = [int(digit) for digit in board]
    return [(i, j) for i, j in combinations(range(len(rows)), 2) if abs(rows[i] - rows[j]) in (0, j - i)]


def fitness(individual: str, measure: Fitness) -> int:
    if measure == "ones":
        return individual.count("1")
    if measure == "digit-sum":
        return sum(int(digit) for digit in individual)
    if measure == "binary":
        return int(individual, 2)
    pairs = len(individual) * (len(individual) - 1) // 2
    return pairs - len(attacking_pairs(individual))


def ranks(scores: Sequence[int]) -> list[Q]:
    """From 1 for the least fit. Equally fit individuals share the mean of their ranks."""
    return [sum(other < score for other in scores) + Q(scores.count(score) + 1, 2) for score in scores]


def selection_weights(scores: Sequence[int], selection: Selection) -> list[Q]:
    return ranks(scores) if selection == "rank" else [Q(score) for score in scores]


def selection_probabilities(scores: Sequence[int], selection: Selection) -> list[Q]:
    """Each individual's chance in one draw. Under ``proportional`` some score must be positive."""
    weights = selection_weights(scores, selection)
    total = sum(weights, Q(0))
    return [weight / total for weight in weights]


def spin(probabilities: Sequence[Q], draw: Q) -> int:
    """The roulette wheel: the first individual whose cumulative probability exceeds a draw from [0, 1)."""
    return next(index for index, bound in enumerate(accumulate(probabilities)) if draw < bound)


def crossover(first: str, second: str, cut: int) -> tuple[str, str]:
    """Each child keeps one parent's first ``cut`` digits and takes the rest from the other."""
    return first[:cut] + second[cut:], second[:cut] + first[cut:]


def mutate(individual: str, index: int, digit: str) -> str:
    return individual[:index] + digit + individual[index + 1 :]


class Origin(NamedTuple):
    """The parents' places in the population, the cut, and the one index that then mutated."""

    head: int
    tail: int
    cut: int
    mutated: int


def origins(population: Sequence[str], child: str) -> list[Origin]:
    """Every way to get the child from two different individuals by one crossover and one changed digit."""
    misses = [[at for at, digit in enumerate(one) if digit != child[at]] for one in population]
    found = []
    for (head, early), (tail, late) in permutations(enumerate(misses), 2):
        for cut in range(1, len(child)):
            changed = early[: bisect_left(early, cut)] + late[bisect_left(late, cut) :]
            if len(changed) == 1:
                found.append(Origin(head, tail, cut, changed[0]))
    return found
