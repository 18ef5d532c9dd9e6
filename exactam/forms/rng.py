"""Randomness that is the same on every Python version: only ``Random.random`` promises that."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 20_000


class Stuck(Exception):
    """A sampler has drawn many numbers without producing an instance."""


def derive(*keys: object) -> int:
    """A seed that depends on every key and reveals none. It fits in a JSON number."""
    digest = hashlib.sha256("\0".join(map(str, keys)).encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest[:8]) >> 11


class Rng:
    def __init__(self, *keys: object) -> None:
        self._random = random.Random(derive(*keys)).random
        self.renew()

    def renew(self) -> None:
        """Allow a fresh run of draws. Running out raises ``Stuck``, so no sampler can loop for ever."""
        self._left = _PATIENCE

    def below(self, limit: int) -> int:
        self._left -= 1
        if self._left < 0:
            raise Stuck
        return int(self._random() * limit)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, times: int, out_of: int) -> bool:
        return self.below(out_of) < times

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """``count`` of the items, in random order. Never pass a set: its order varies."""
        pool = list(items)
        if count > len(pool):
            raise ValueError(f"cannot take {count} of {len(pool)} items")
        self._left -= count
        if self._left < 0:
            raise Stuck
        size, uniform = len(pool), self._random
        for place in range(count):
            other = place + int(uniform() * (size - place))
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))

    def split(self, total: int, count: int) -> list[int]:
        """``count`` positive whole numbers that sum to ``total``."""
        cuts = [0, *sorted(self.sample(range(1, total), count - 1)), total]
        return [cuts[place + 1] - cuts[place] for place in range(count)]
