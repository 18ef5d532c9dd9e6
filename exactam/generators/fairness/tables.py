"""Building groups' counts from their rates, so that a chosen set of criteria holds."""

from collections.abc import Sequence
from math import gcd

from exactam.authoring import Rng
from exactam.solvers.fairness import Confusion

Share = tuple[int, int]
"""A numerator and denominator. Whole numbers keep the many rejected draws cheap."""

SHARES: list[Share] = [
    (n, d) for d in (2, 3, 4, 5, 6, 7, 8, 9, 10) for n in range(1, d) if gcd(n, d) == 1 and 5 * n >= d
]
_LARGEST_GROUP = 150


def _scaled(rng: Rng, counts: Sequence[int]) -> Confusion | None:
    common = gcd(*counts)
    size = sum(counts) // common
    if counts[3] <= 0 or size > _LARGEST_GROUP:
        return None
    times = rng.between(-(-20 // size), _LARGEST_GROUP // size)
    return Confusion(*(count // common * times for count in counts))


def _from_rates(rng: Rng, positive_rate: Share, precision: Share, recall: Share) -> Confusion | None:
    """A group of workable size with these rates, if there is one."""
    (a, b), (c, d), (e, f) = positive_rate, precision, recall
    tp, fp, fn = a * c * e, a * (d - c) * e, a * c * (f - e)
    return _scaled(rng, (tp, fp, fn, b * d * e - tp - fp - fn))


def _too_alike(one: Confusion, other: Confusion, count: int) -> bool:
    """Of just two groups, one that is a multiple of the other would give every verdict away."""
    small, large = sorted((one, other), key=sum)
    times = large.total() // small.total()
    return small.total() == large.total() or (count == 2 and large == tuple(times * cell for cell in small))


def agreeing(rng: Rng, count: int, equal: Sequence[bool]) -> list[Confusion]:
    """Groups of different sizes that agree in just those of positive rate, precision and recall."""
    while True:
        shared = [rng.choice(SHARES) for _ in equal]
        groups: list[Confusion] = []
        for attempt in range(4 * count):
            own = [
                share if same or not groups else rng.choice(SHARES)
                for share, same in zip(shared, equal, strict=True)
            ]
            if groups and any(not same and a == b for same, a, b in zip(equal, own, shared, strict=True)):
                continue
            group = _from_rates(rng, *own)
            if group and not any(_too_alike(group, other, count) for other in groups):
                groups.append(group)
                if len(groups) == count:
                    return rng.shuffled(groups)
            elif attempt == 0:
                break


def with_equal_odds(
    rng: Rng, count: int, equal_positive_rate: bool, equal_precision: bool
) -> list[Confusion]:
    """Groups that agree in recall and false-positive rate, but not in base rate.

    Their positive rates then agree only if the classifier is useless, and their precisions only if it
    makes no false positives.
    """
    while True:
        (c, d), (e, f) = rng.sample(SHARES, 2)
        e, f = (c, d) if equal_positive_rate else (0, 1) if equal_precision else (e, f)
        groups = [
            _scaled(rng, (a * c * f, (b - a) * e * d, a * (d - c) * f, (b - a) * (f - e) * d))
            for a, b in rng.sample(SHARES, count)
        ]
        if all(groups):
            return [group for group in groups if group]
