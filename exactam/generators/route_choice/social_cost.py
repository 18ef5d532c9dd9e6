"""Where selfish drivers settle, against the split that is best for them all."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Limit,
    Mistake,
    Number,
    Part,
    Problem,
    Rng,
    Term,
    Whole,
    coordinates,
    entered,
    form,
    frac,
    total,
)
from exactam.generators.matrix_game.named import check_names
from exactam.generators.route_choice.roads import Routes, route_names, some_routes
from exactam.generators.route_choice.traffic import MAX_DRIVERS, Network, Roads, Rules, some_roads
from exactam.solvers.congestion import Road, Split, equilibrium_splits, optimal_splits, total_time

_LADDER_AT_MOST = 12  # columns that fit across a page


class Traffic(NamedTuple):
    driver_count: Annotated[int, Limit(2, MAX_DRIVERS)]
    roads: Roads
    routes: Routes = ()

    def check(self) -> None:
        check_names(route_names(self.routes, len(self.roads)), len(self.roads), "routes")


def towns(rng: Rng, rules: Rules) -> Iterator[Traffic]:
    count, drivers = rules.size()
    routes = some_routes(rng, count)
    while True:
        yield Traffic(drivers, some_roads(rng, count), routes)


def facts(town: Traffic, rules: Rules) -> dict[str, Any]:
    roads = Network.of(town.roads, town.routes).roads
    settled, best = equilibrium_splits(roads, town.driver_count), optimal_splits(roads, town.driver_count)
    return {
        "equilibria": [{"split": split, "total_time": total_time(roads, split)} for split in settled],
        "optima": best,
        "least_total_time": total_time(roads, best[0]),
    }


@form("route-choice/social-cost", "Selfish routes and the social optimum", sample=towns, facts=facts)
def social_cost(town: Traffic, rules: Rules) -> Problem:
    """The equilibrium on unequal routes, and its total time against the social optimum's."""
    network, drivers = Network.of(town.roads, town.routes), town.driver_count
    roads = network.roads
    settled, best = equilibrium_splits(roads, drivers), optimal_splits(roads, drivers)
    worst = max(settled, key=lambda split: total_time(roads, split))
    cost, least = total_time(roads, worst), total_time(roads, best[0])
    which = "the equilibrium" if len(settled) == 1 else "the worst equilibrium"
    optimum = "the social optimum" if len(best) == 1 else "a social optimum"

    def mistakes(selfish: bool, answer: Callable[[Split], object]) -> Iterator[Mistake]:
        return _mistakes(roads, worst if selfish else best[0], best[0] if selfish else worst, selfish, answer)

    def split_part(name: str, where: str, split: Split) -> Part:
        return Part(
            name,
            f"How many drivers take each route in {where}?",
            lambda: _split_answer(network, split),
            mistakes(name == "equilibrium", tuple),
            choice_prompt=f"How many drivers take ({', '.join(network.names)}) in {where}?",
        )

    def time_part(name: str, where: str, split: Split, split_asked: bool) -> Part:
        return Part(
            f"{name}-time",
            f"What is the total time of all the drivers, in minutes, in {where}?",
            Whole(total_time(roads, split), within=(0, None)),
            mistakes(name == "equilibrium", lambda wrong: total_time(roads, wrong)),
            follows=(lambda: _total_from(name, roads)) if split_asked else None,
        )

    parts = []
    for name, where, splits, split in (
        ("equilibrium", which, settled, worst),
        ("optimum", optimum, best, best[0]),
    ):
        parts += [split_part(name, where, split)] if len(splits) == 1 else []
        parts.append(time_part(name, where, split, len(splits) == 1))
    if least:
        parts.append(
            Part(
                "anarchy",
                f"What is the price of anarchy: the total time in {which} divided by that in {optimum}?",
                lambda: Number(cost / least, within=(1, None)),
                follows=lambda: entered("equilibrium-time") / entered("optimum-time"),
                default=False,
            )
        )
    return Problem(
        statement=_statement(network, drivers),
        parts=parts,
        solution=_explain(network, settled, worst, best),
        workload=2 * (drivers + len(roads)),  # for each split, every driver is placed and every route summed
        worthwhile=len(settled) == len(best) == 1 and cost > least and all(best[0]),
    )


def _split_answer(network: Network, split: Split) -> Boxes:
    return coordinates(
        {
            str(place + 1): Whole(split[place], name, within=(0, sum(split)))
            for place, name in enumerate(network.names)
        }
    )


def _total_from(part: str, roads: list[Road]) -> Term:
    counts = [entered(f"{part}.{place + 1}") for place in range(len(roads))]
    return total(
        count * (count * road.per_driver + road.base) for count, road in zip(counts, roads, strict=True)
    )


def _mistakes(
    roads: list[Road], key: Split, other: Split, selfish: bool, answer: Callable[[Split], object]
) -> Iterator[Mistake]:
    drivers = sum(key)
    feedback = (
        "A driver counts only their own time; the social optimum also counts the delay that they cause "
        "others."
    )
    yield Mistake("selfish-for-social", feedback, answer(other))
    even = tuple((drivers + place) // len(roads) for place in reversed(range(len(roads))))
    yield Mistake("even-split", "The routes differ, so an even split is not the rule.", answer(even))
    by_slope = (equilibrium_splits if selfish else optimal_splits)(
        [road._replace(base=0 * road.base) for road in roads], drivers
    )
    yield Mistake("fixed-time-ignored", "Each route's fixed minutes matter too.", answer(by_slope[0]))
    if selfish:
        uncounted = equilibrium_splits(
            [road._replace(base=road.base - road.per_driver) for road in roads], drivers
        )
        feedback = "A driver who switches makes the new route one driver busier."
        yield Mistake("self-not-counted", feedback, answer(uncounted[0]))


def _statement(network: Network, drivers: int) -> Content:
    yield from network.describe(drivers)
    yield (
        "In an **equilibrium**, each driver picks one route for certain, and none can get a strictly "
        "shorter trip by switching alone. In a **social optimum**, the sum of all the drivers' times is "
        "as small as possible."
    )


def _sum(network: Network, split: Split) -> str:
    terms = [rf"{n} \times {frac(road.time(n))}" for road, n in zip(network.roads, split, strict=True) if n]
    return f"${' + '.join(terms)} = {frac(total_time(network.roads, split))}$"


def _explain(network: Network, settled: list[Split], worst: Split, best: list[Split]) -> Content:
    drivers, roads = sum(worst), network.roads
    places = range(1, min(drivers, max(*worst, *best[0]) + 1) + 1)
    yield (
        "**Equilibrium.** Let the drivers choose one at a time, each taking the route that is quickest "
        f"once they have joined it. They take the {drivers} smallest of the times for "
        r"$n = 1, 2, \ldots$, and no free place is then quicker than a taken one."
        + " Stars mark the places taken."
        * (len(places) <= _LADDER_AT_MOST)
    )
    if len(places) <= _LADDER_AT_MOST:
        yield network.ladder([[road.time(n) for n in places] for road in roads], worst)
    ties = f"Ties allow {len(settled)} equilibria. The worst has" if settled[1:] else "That puts"
    yield f"{ties} {network.in_words(worst)}, for a total of {_sum(network, worst)} minutes."
    yield (
        "**Social optimum.** On a route that takes $a + bn$ minutes, driver number $n$ adds their own "
        "time to the total, and $b$ minutes for each of the others: $a + b(2n - 1)$ in all. Take the "
        f"{drivers} smallest of these."
    )
    if len(places) <= _LADDER_AT_MOST:
        yield network.ladder([[road.added(n) for n in places] for road in roads], best[0])
    yield f"That puts {network.in_words(best[0])}, for a total of {_sum(network, best[0])} minutes."
    if least := total_time(roads, best[0]):
        yield (
            "The ratio of the two totals, the price of anarchy, is "
            f"${frac(total_time(roads, worst) / least)}$."
        )
