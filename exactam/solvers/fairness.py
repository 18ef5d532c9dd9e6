"""Rates of a binary classifier within groups, and the fairness criteria that compare them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q

Cell = Literal["tp", "fp", "fn", "tn"]
CELLS: tuple[Cell, ...] = ("tp", "fp", "fn", "tn")


class Confusion(NamedTuple):
    """One group's counts of true and false positives and negatives."""

    tp: int
    fp: int
    fn: int
    tn: int

    def total(self, cells: Iterable[Cell] = CELLS) -> int:
        return sum(self[CELLS.index(cell)] for cell in cells)

    def with_count(self, cell: Cell, count: int) -> "Confusion":
        return self._replace(**{cell: count})


class Rate(NamedTuple):
    """The share that the ``counted`` cells have ``among`` some cells that include them."""

    counted: tuple[Cell, ...]
    among: tuple[Cell, ...]

    def of(self, group: Confusion) -> Q | None:
        """None where the rate is conditioned on nobody."""
        population = group.total(self.among)
        return Q(group.total(self.counted), population) if population else None


POSITIVE_RATE = Rate(("tp", "fp"), CELLS)
BASE_RATE = Rate(("tp", "fn"), CELLS)
ACCURACY = Rate(("tp", "tn"), CELLS)
PRECISION = Rate(("tp",), ("tp", "fp"))
RECALL = Rate(("tp",), ("tp", "fn"))
FALSE_POSITIVE_RATE = Rate(("fp",), ("fp", "tn"))
FALSE_NEGATIVE_RATE = Rate(("fn",), ("tp", "fn"))


def parity(rate: Rate, groups: Iterable[Confusion], margin: Q | int = 0) -> bool | None:
    """Whether no two groups differ in the rate by more than the margin; None if one has no such rate."""
    values = []
    for group in groups:
        value = rate.of(group)
        if value is None:
            return None
        values.append(value)
    return max(values) - min(values) <= margin


def count_for_rate(rate: Rate, group: Confusion, cell: Cell, target: Q) -> Q | None:
    """The one value of a cell, the others staying, that gives the rate its target. It may be no count."""
    others = group.with_count(cell, 0)
    # (counted + a x) = target (among + b x), where a and b say whether the cell is in each sum.
    slope = int(cell in rate.counted) - target * int(cell in rate.among)
    if slope == 0:
        return None
    value = (target * others.total(rate.among) - others.total(rate.counted)) / slope
    population = others.total(rate.among) + value * int(cell in rate.among)
    return value if population != 0 else None


def shares_from_rates(rates: Iterable[tuple[Rate, Q]]) -> list[Q] | None:
    """Each cell's share of a group that has these three rates; None if they do not settle it.

    A rate r says counted - r * among = 0. Three such equations leave a line of solutions, whose direction
    is their signed minors, and the shares sum to 1. A negative share means that no group has the rates.
    """
    rows = [
        [
            int(value.denominator) * (cell in rate.counted) - int(value.numerator) * (cell in rate.among)
            for cell in CELLS
        ]
        for rate, value in rates
    ]
    direction = []
    for place in range(len(CELLS)):
        (a, b, c), (d, e, f), (g, h, i) = (row[:place] + row[place + 1 :] for row in rows)
        direction.append((-1) ** place * (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)))
    whole = sum(direction)
    return [Q(share, whole) for share in direction] if whole else None


class Admissions(NamedTuple):
    """One group's decisions within one stratum, such as a department."""

    yes: int
    no: int

    @property
    def applied(self) -> int:
        return self.yes + self.no

    @property
    def rate(self) -> Q:
        return Q(self.yes, self.applied)


def pooled(strata: Sequence[Admissions]) -> Admissions:
    return Admissions(sum(stratum.yes for stratum in strata), sum(stratum.no for stratum in strata))


def standardized(strata: Sequence[Admissions], mix: Sequence[Admissions]) -> Q:
    """The overall rate that a group would have if it were spread over the strata as ``mix`` is."""
    admitted = sum((own.rate * other.applied for own, other in zip(strata, mix, strict=True)), Q(0))
    return admitted / pooled(mix).applied
