"""Turning observations of a form into figures and breaches."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from statistics import NormalDist, fmean, median
from typing import NamedTuple

import numpy as np

from exactam.quality.guessing import chance, strategies, told_by
from exactam.quality.observing import Seen

MARGIN = 0.05
WORKLOAD_SPREAD = 0.15
BLIND_SCORE = 0.15
DISTINCT = 0.99
DISTINCT_OF = 1000
FALSE_ALARMS = 0.01


class Breach(NamedTuple):
    part: str
    format: str
    seed: int
    cause: str
    command: str = ""  # shows that variant


class Rate(NamedTuple):
    """A share that should not pass a limit. It is a breach only if luck cannot explain the excess."""

    measure: str
    what: str
    part: str
    format: str
    seed: int  # a variant that shows it
    observed: float
    limit: float
    trials: int
    baseline: float = 0

    def breached(self, tests: int) -> bool:
        """One-sided, with Bonferroni's allowance for the number of tests and a continuity correction."""
        bar = NormalDist().inv_cdf(1 - FALSE_ALARMS / tests)
        excess = self.observed - self.limit - 1 / self.trials
        return excess > bar * math.sqrt(self.limit * (1 - self.limit) / self.trials)

    def breach(self) -> Breach:
        cause = f"{self.what}: {self.observed:.0%}, where the limit is {self.limit:.0%}"
        return Breach(self.part, self.format, self.seed, cause)


def faults(seen: Sequence[Seen], format: str) -> list[Breach]:
    """The first few distinct faults of single variants."""
    first: dict[tuple[str, str], int] = {}
    for one in seen:
        for fault in one.faults:
            first.setdefault(fault, one.seed)
    return [Breach(part, format, seed, cause) for (part, cause), seed in list(first.items())[:3]]


def spread(values: Sequence[float]) -> tuple[float, float, float]:
    """The 5th percentile, the median and the 95th percentile."""
    low, middle, high = np.percentile(values, [5, 50, 95], method="nearest")
    return float(low), float(middle), float(high)


def rates(seen: Sequence[Seen], format: str, declared_variants: int | None) -> Iterator[Rate]:
    def rate(
        measure: str, what: str, part: str, hits: Sequence[float], limit: float, baseline: float = 0
    ) -> Rate:
        seed = seen[hits.index(max(hits))].seed
        return Rate(measure, what, part, format, seed, fmean(hits), limit, len(hits), baseline)

    middle = median(one.workload for one in seen)
    slack = max(1, WORKLOAD_SPREAD * middle)
    for side, sign in (("light", -1), ("heavy", 1)):
        outside = [sign * (one.workload - middle) > slack for one in seen]
        yield rate(
            "workload", f"variants far too {side} beside the median workload of {middle:g}", "", outside, 0.05
        )
    allowed = 1 - DISTINCT if declared_variants is None else _repeats_expected(declared_variants / 2, seen)
    yield rate("repeats", "variants that repeat an earlier one", "", repeats(seen), allowed)
    by_part = {part: [one.parts[part] for one in seen] for part in seen[0].parts}
    for part, column in by_part.items():
        keys = Counter(one.key for one in column)
        top = keys.most_common(1)[0][0]
        exist = max(2, column[0].options or len(column[0].choices) or len(keys))
        limit = 1 / exist + MARGIN if exist <= 3 else 1 / 3
        yield rate(
            "commonest", f"variants whose key is {top[:60]}", part, [one.key == top for one in column], limit
        )
        if column[0].choices:
            luck = chance(column)
            for name, hits in strategies(column).items():
                yield rate("guess", f"right by guessing ({name})", part, hits, luck + MARGIN, luck)
    choice_parts = {part: column for part, column in by_part.items() if column[0].choices}
    for (source, clues), (part, column) in permutations(choice_parts.items(), 2):
        luck = chance(column)
        yield rate(
            "guess", f"right from the choices of {source}", part, told_by(clues, column), luck + MARGIN, luck
        )
    if choice_parts:
        bare = [not any(one.parts[part].mistakes for part in choice_parts) for one in seen]
        yield rate("bare", "variants that offer no named mistake", "", bare, 0.5)
    close = [one for one in seen if one.blind]
    for filling in close[0].blind if close else ():
        score = fmean(one.blind.get(filling, 0) for one in close)
        yield Rate("blind", f"marks for {filling}", "", format, close[0].seed, score, BLIND_SCORE, len(close))


def repeats(seen: Sequence[Seen]) -> list[bool]:
    first: dict[int, int] = {}
    return [first.setdefault(one.fingerprint, one.seed) != one.seed for one in seen[:DISTINCT_OF]]


def _repeats_expected(variants: float, seen: Sequence[Seen]) -> float:
    """The share of repeats if that many variants were equally likely."""
    draws = min(len(seen), DISTINCT_OF)
    return max(1 - DISTINCT, float(1 - variants * (1 - (1 - 1 / max(variants, 1)) ** draws) / draws))
