"""What a student can see in a list of choices without reading the problem."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from exactam.problem.model import Text
from exactam.problem.text import plain

_NUMBER = re.compile(r"(?<![\w.])(-?)(∞|[0-9]+)(?:\.([0-9]+)|/([0-9]+))?")
_WORD = re.compile(r"[\w.]+|[↑↓←→∞]")
_UNIT = 720720 * 10**6  # values are whole multiples of 1/_UNIT, so comparing them involves no float


class Look(NamedTuple):
    length: int
    values: tuple[int, ...]
    denominator: int
    words: tuple[str, ...]
    bag: frozenset[tuple[str, int]]


@lru_cache(maxsize=4096)
def look(choice: Text) -> Look:
    text = plain(choice)
    values, denominator = [], 0
    for sign, digits, decimals, bottom in _NUMBER.findall(text):
        below = int(bottom or 0) or 10 ** len(decimals)
        size = 10**12 * _UNIT if digits == "∞" else int(digits + decimals) * _UNIT // below
        values.append(-size if sign else size)
        denominator += below
    words = tuple(_WORD.findall(text))
    bag = frozenset((word, repeat) for word, count in Counter(words).items() for repeat in range(count))
    return Look(len(text), tuple(values), denominator, words, bag)


def _gap(looks: Sequence[Look]) -> list[int]:
    totals = [sum(one.values) for one in looks]
    return [sorted(abs(total - other) for other in totals)[1] for total in totals]


def _mirrored(looks: Sequence[Look]) -> list[int]:
    """Whether another choice is this one's negative, or its complement to 1."""
    singles = {one.values[0] for one in looks if len(one.values) == 1}

    def has_mirror(value: int) -> bool:
        return any(min(abs(value + other), abs(value + other - _UNIT)) <= 1 for other in singles - {value})

    return [len(one.values) == 1 and has_mirror(one.values[0]) for one in looks]


def _shared(looks: Sequence[Look]) -> list[int]:
    return [sum(len(one.bag & other.bag) for other in looks) - len(one.bag) for one in looks]


def _aligned(looks: Sequence[Look]) -> list[int]:
    counts = Counter(item for one in looks for item in enumerate(one.words))
    return [sum(counts[item] - 1 for item in enumerate(one.words)) for one in looks]


TRAITS: dict[str, Callable[[Sequence[Look]], list[int]]] = {
    "value": lambda looks: [sum(one.values) for one in looks],
    "length": lambda looks: [one.length for one in looks],
    "denominator": lambda looks: [one.denominator for one in looks],
    "gap to nearest": _gap,
    "mirror image": _mirrored,
    "shared words": _shared,
    "words in the same place": _aligned,
}
"""Each scores every choice. A guesser picks the choice of some fixed rank, and breaks ties at random."""


def rank(scores: Sequence[int], index: int) -> tuple[int, int]:
    """How many choices score below this one, and how many score the same (itself included)."""
    return sum(score < scores[index] for score in scores), scores.count(scores[index])
