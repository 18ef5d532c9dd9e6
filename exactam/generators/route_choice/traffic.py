"""Many drivers on unequal routes: the instance's checks, its sampler's routes and its wording."""

from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Limit,
    Option,
    Q,
    Rng,
    Table,
    counted,
    frac,
    listed,
    literal,
    table,
)
from exactam.generators.route_choice.roads import Minutes, route_names
from exactam.solvers.congestion import Road, Split

MAX_DRIVERS = 30
Roads = Annotated[tuple[tuple[Minutes, Minutes], ...], Limit(2, 4)]
"""For each route, its fixed minutes and the minutes that each driver on it adds."""

_SIZES = {"easy": (2, 7), "medium": (3, 10), "hard": (4, 12)}


class Rules(NamedTuple):
    route_count: Annotated[
        int | None, Option("How many routes. By default, set by difficulty."), Limit(2, 4)
    ] = None
    difficulty: Difficulty = "medium"

    def size(self) -> tuple[int, int]:
        """The numbers of routes and of drivers."""
        routes, drivers = _SIZES[self.difficulty]
        return self.route_count or routes, drivers


def some_roads(rng: Rng, count: int) -> Roads:
    """A route that is shorter when empty tends to clog sooner, or nobody would take the others."""
    slopes = rng.sample(range(1, 8), count)
    return tuple((Q(rng.between(1, 14) + 2 * (max(slopes) - slope)), Q(slope)) for slope in slopes)


class Network(NamedTuple):
    roads: list[Road]
    names: list[str]  # ready to print

    @staticmethod
    def of(roads: Roads, routes: tuple[str, ...]) -> "Network":
        return Network(
            [Road(*road) for road in roads], [literal(name) for name in route_names(routes, len(roads))]
        )

    def in_words(self, split: Split) -> str:
        counts = [counted(split[0], "driver"), *split[1:]]
        return listed(f"{count} on {name}" for count, name in zip(counts, self.names, strict=True))

    def describe(self, drivers: int) -> Content:
        yield (
            f"Each of {drivers} drivers takes one of {len(self.roads)} routes across town and wants the "
            "trip to be short. If $n$ drivers take a route, each of them needs the time shown."
        )
        times = [
            f"${frac(base)} + {'' if slope == 1 else frac(slope)}n$" if slope else f"${frac(base)}$"
            for base, slope in self.roads
        ]
        yield table([["Route", *self.names], ["Minutes", *times]], header_columns=1)

    def ladder(self, costs: list[list[Q]], split: Split) -> Table:
        """Each route's cost for 1, 2, ... drivers, with the places that the split takes starred."""
        rows = [
            [name, *(f"${frac(cost)}{'^*' * (place < taken)}$" for place, cost in enumerate(line))]
            for name, line, taken in zip(self.names, costs, split, strict=True)
        ]
        return table([["$n$", *(str(place + 1) for place in range(len(costs[0])))], *rows], header_columns=1)
