"""Inverse: the tolls at which selfish drivers keep to a wanted split."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    bullets,
    form,
    frac,
    listed,
)
from exactam.generators.matrix_game.named import check_names
from exactam.generators.route_choice.roads import Routes, route_names, some_routes
from exactam.generators.route_choice.traffic import MAX_DRIVERS, Network, Roads, Rules, some_roads
from exactam.solvers.congestion import Road, Switch, equilibrium_splits, switches, tolls_that_hold


class Tolled(NamedTuple):
    roads: Roads
    split: tuple[Annotated[int, Limit(0, MAX_DRIVERS)], ...]  # the drivers wanted on each route
    tolled: int  # the route with the toll, from 0
    routes: Routes = ()

    def check(self) -> None:
        count = len(self.roads)
        check_names(route_names(self.routes, count), count, "routes")
        if len(self.split) != count or sum(self.split) < 2:
            raise InputError(
                f"give a number for each of the {count} routes, with 2 or more drivers in all.", "split"
            )
        if not 0 <= self.tolled < count:
            raise InputError(f"this must be from 0 to {count - 1}.", "tolled")


def tolled_towns(rng: Rng, rules: Rules) -> Iterator[Tolled]:
    """The wanted split is where the drivers settle under some toll."""
    count, drivers = rules.size()
    routes, tolled = some_routes(rng, count), rng.below(count)
    while True:
        roads, toll = some_roads(rng, count), rng.between(3, 14)
        charged = [Road(base + toll * (place == tolled), slope) for place, (base, slope) in enumerate(roads)]
        split = equilibrium_splits(charged, drivers)[0]
        if all(split):
            yield Tolled(roads, split, tolled, routes)


def facts(town: Tolled, rules: Rules) -> dict[str, Any]:
    return {"tolls": tolls_that_hold(switches(Network.of(town.roads, ()).roads, town.split), town.tolled)}


@form("route-choice/toll", "A toll that steers the traffic", sample=tolled_towns, facts=facts)
def toll(town: Tolled, rules: Rules) -> Problem:
    """Inverse: the smallest and largest toll on one route at which a given split is an equilibrium."""
    network = Network.of(town.roads, town.routes)
    moves = switches(network.roads, town.split)
    allowed = tolls_that_hold(moves, town.tolled)
    if allowed is None:
        raise InputError("no toll on that route makes this split an equilibrium.", "split")
    low, high = allowed
    parts = [
        Part(
            extreme,
            f"What is the {extreme} toll $t$ at which this split is an equilibrium?",
            Whole(key, "$t$", within=(0, None)),
            _mistakes(town, network.roads, moves, end),
            reveals=["smallest"] if end else [],
        )
        for end, (extreme, key) in enumerate((("smallest", low), ("largest", high)))
        if key is not None
    ]
    return Problem(
        statement=_statement(town, network),
        parts=parts,
        solution=_explain(town, network, moves, allowed),
        workload=2 * len(town.roads) + len(moves),  # two times for each route, and a test for each switch
        worthwhile=high is not None and 0 < low < high,
    )


def _mistakes(town: Tolled, roads: list[Road], moves: list[Switch], end: int) -> Iterator[Mistake]:
    def bounds(imagined: list[Switch], end: int) -> list[Q]:
        if end:
            return sorted(move.then - move.now for move in imagined if move.origin == town.tolled)
        return sorted((move.now - move.then for move in imagined if move.target == town.tolled), reverse=True)

    uncounted = [move._replace(then=move.then - roads[move.target].per_driver) for move in moves]
    for value in bounds(uncounted, end)[:1]:
        yield Mistake(
            "self-not-counted", "A driver who switches makes the new route one driver busier.", value
        )
    for value in bounds(moves, 1 - end)[:1]:
        yield Mistake("other-end", "This limits the toll from the other side.", value)
    for value in bounds(moves, end)[1:]:
        yield Mistake("route-missed", "Compare the tolled route with each of the others.", value)
    for value in bounds(moves, end)[:1]:
        yield Mistake(
            "tie-refused", "A driver who would do just as well by switching may stay.", value + 1 - 2 * end
        )


def _statement(town: Tolled, network: Network) -> Content:
    yield from network.describe(sum(town.split))
    yield (
        f"The town wants this split: {network.in_words(town.split)}. It puts a toll on "
        rf"{network.names[town.tolled]}, which drivers treat as $t \ge 0$ extra minutes. The split is an "
        "**equilibrium** if no driver can get a strictly lower cost (time plus toll) by switching alone."
    )


def _explain(town: Tolled, network: Network, moves: list[Switch], allowed: tuple[Q, Q | None]) -> Content:
    def cost(route: int, minutes: Q) -> str:
        return frac(minutes) + " + t" * (route == town.tolled)

    now = listed(
        f"${cost(route, network.roads[route].time(count))}$ on {network.names[route]}"
        for route, count in enumerate(town.split)
        if count
    )
    yield f"With this split, a driver's cost is {now}."
    yield "Staying must cost no more than switching, and a driver who switches adds 1 to the new route's $n$."
    yield bullets(
        f"From {network.names[move.origin]} to {network.names[move.target]}, where $n$ becomes "
        rf"{town.split[move.target] + 1}: ${cost(move.origin, move.now)} \le {cost(move.target, move.then)}$."
        for move in moves
    )
    low, high = allowed
    upper = "" if high is None else rf" \le {frac(high)}"
    yield rf"All of these hold just when ${frac(low)} \le t{upper}$."
