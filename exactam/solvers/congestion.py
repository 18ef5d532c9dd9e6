"""Identical drivers on parallel routes, where a route's travel time grows with the number who take it."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from exactam.rational import Q

Split = tuple[int, ...]  # the number of drivers on each route


class Road(NamedTuple):
    base: Q
    per_driver: Q

    def time(self, drivers: int) -> Q:
        return self.base + self.per_driver * drivers

    def added(self, drivers: int) -> Q:
        """What the last of these drivers adds to the total: their own time, and a delay to the others."""
        return self.time(drivers) + self.per_driver * (drivers - 1)


def total_time(roads: Sequence[Road], split: Split) -> Q:
    return sum((road.time(drivers) * drivers for road, drivers in zip(roads, split, strict=True)), Q(0))


def equilibrium_splits(roads: Sequence[Road], drivers: int) -> list[Split]:
    """Nobody gains by switching just when no free place is quicker than one that is taken."""
    return _cheapest([[road.time(place + 1) for place in range(drivers)] for road in roads])


def optimal_splits(roads: Sequence[Road], drivers: int) -> list[Split]:
    return _cheapest([[road.added(place + 1) for place in range(drivers)] for road in roads])


def _cheapest(ladders: list[list[Q]]) -> list[Split]:
    """Every way to take the cheapest places, one for each driver, from each route's rising costs."""
    drivers = len(ladders[0])
    last = sorted(cost for ladder in ladders for cost in ladder)[drivers - 1]
    *ranges, final = (
        range(sum(cost < last for cost in ladder), sum(cost <= last for cost in ladder) + 1)
        for ladder in ladders
    )
    return [(*start, drivers - sum(start)) for start in product(*ranges) if drivers - sum(start) in final]


class Switch(NamedTuple):
    """A driver on ``origin`` who takes ``now`` would take ``then`` after moving alone to ``target``."""

    origin: int
    target: int
    now: Q
    then: Q


def switches(roads: Sequence[Road], split: Split) -> list[Switch]:
    return [
        Switch(origin, target, roads[origin].time(split[origin]), road.time(split[target] + 1))
        for origin in range(len(roads))
        for target, road in enumerate(roads)
        if split[origin] and target != origin
    ]


def tolls_that_hold(moves: Sequence[Switch], tolled: int) -> tuple[Q, Q | None] | None:
    """The least and greatest toll on one route at which none of the moves pays, if any toll does that."""
    low = max([Q(0), *(move.now - move.then for move in moves if move.target == tolled)])
    high = min((move.then - move.now for move in moves if move.origin == tolled), default=None)
    if any(move.then < move.now for move in moves if tolled not in (move.origin, move.target)):
        return None
    return (low, high) if high is None or low <= high else None
