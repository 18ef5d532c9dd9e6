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


def reverses(first: Sequence[Admissions], second: Sequence[Admissions]) -> bool:
    """Simpson's paradox: one group has the higher rate in every stratum and the lower rate overall."""
    overall = pooled(first).rate - pooled(second).rate
    return all((one.rate - other.rate) * overall < 0 for one, other in zip(first, second, strict=True))
