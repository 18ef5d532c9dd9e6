"""Zero-sum or not, dominant routes and pure equilibria, from two drivers' travel times."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Problem,
    Q,
    Rng,
    form,
    frac,
    listed,
    literal,
    table,
)
from exactam.generators.matrix_game import pure
from exactam.generators.matrix_game.named import Named, Players, check_names, game_facts, two_players
from exactam.generators.route_choice.roads import MAX_ROUTES, Minutes, Routes, route_names, some_routes
from exactam.solvers.matrix_game import COL, PLAYERS, ROW, Cell, Game, best_responses

Times = Annotated[tuple[tuple[Minutes, Minutes], ...], Limit(2, MAX_ROUTES)]
"""For each route, a driver's time alone on it and with the other driver."""
Scoring = Literal["even race", "uneven race", "deadline"]

_SIZES = {"easy": (2, 1, 4), "medium": (2, 10, 8), "hard": (3, 10, 8)}  # routes, least time, spread


class Rules(NamedTuple):
    dominance: pure.DominanceRule = "never-worse"
    difficulty: Difficulty = "medium"


class Journeys(NamedTuple):
    times: tuple[Times, Times]
    deadline: Q | None = None  # each scores the minutes to spare
    stakes: tuple[Minutes, Minutes] | None = None  # what the earlier wins and the later loses, a minute
    drivers: Players = ("Alice", "Bob")
    routes: Routes = ()

    def check(self) -> None:
        count = len(self.times[0])
        if len(self.times[1]) != count:
            raise InputError(
                f"this has {len(self.times[1])} routes, but the first driver has {count}.", "times[1]"
            )
        if (self.deadline is None) == (self.stakes is None):
            raise InputError('give either "deadline" or "stakes", to say how the drivers score.')
        check_names(self.drivers, 2, "drivers")
        check_names(route_names(self.routes, count), count, "routes")

    def minutes(self, cell: Cell) -> tuple[Q, Q]:
        i, j = cell
        return self.times[ROW][i][i == j], self.times[COL][j][i == j]

    def score(self, own: Q, other: Q) -> Q:
        if self.stakes:
            return (other - own) * self.stakes[own > other]
        assert self.deadline is not None
        return self.deadline - own

    def game(self) -> Game:
        routes = range(len(self.times[0]))
        minutes = [[self.minutes((i, j)) for j in routes] for i in routes]
        return Game(
            [[self.score(a, b) for a, b in row] for row in minutes],
            [[self.score(b, a) for a, b in row] for row in minutes],
        )


def journeys(rng: Rng, rules: Rules) -> Iterator[Journeys]:
    """One game in five has no dominant route.

    With two routes, such a game has two pure equilibria under a deadline and none in a race. The other games
    lean the other way, so that neither choice being on offer hints at whether the game is zero-sum.
    """
    count, least, spread = _SIZES[rules.difficulty]
    drivers, routes = two_players(rng), some_routes(rng, count)
    undominated: Scoring = "even race" if rng.chance(1, 2) else "deadline"

    def times() -> Times:
        alone = [least + rng.below(spread + 1) for _ in range(count)]
        return tuple((Q(time), Q(time + rng.between(1, spread))) for time in alone)

    while True:
        wanted = rng.choice([[True, True], [True, True], [True, False], [False, True], [False, False]])
        scoring = undominated
        if any(wanted):
            even = rng.chance(5 if undominated == "deadline" else 3, 8)
            scoring = "even race" if even else "uneven race" if rng.chance(1, 2) else "deadline"
        won, lost = rng.sample((1, 2, 3), 2)
        stakes = None if scoring == "deadline" else (Q(won), Q(won if scoring == "even race" else lost))
        deadline = None if stakes else Q(least + spread + rng.between(0, 4))
        while True:
            drawn = Journeys((times(), times()), deadline, stakes, drivers, routes)
            game = drawn.game()
            if all(_has_dominant(game, player) is wanted[player] for player in PLAYERS):
                yield drawn
                break


def _has_dominant(game: Game, player: int) -> bool | None:
    """None if a best reply is tied, which would make the answer turn on a definition."""
    replies = best_responses(game, player)
    return None if max(map(len, replies)) > 1 else replies.count(replies[0]) == len(replies)


def facts(trip: Journeys, rules: Rules) -> dict[str, Any]:
    return game_facts(trip.game())


@form("route-choice/pure-equilibria", "Dominant routes and pure equilibria", sample=journeys, facts=facts)
def pure_equilibria(trip: Journeys, rules: Rules) -> Problem:
    """From travel times and a scoring rule: zero-sum or not, dominant routes and pure equilibria."""
    routes = [literal(route) for route in route_names(trip.routes, len(trip.times[0]))]
    named = Named(trip.game(), [literal(driver) for driver in trip.drivers], (routes, routes))
    digits = sum(len(str(time)) for cell in named.game.cells() for time in trip.minutes(cell))
    return Problem(
        statement=_statement(trip, named),
        parts=[
            pure.zero_sum_part(named.game),
            pure.dominant_part(named, rules.dominance),
            pure.nash_part(named, weight=2),
        ],
        solution=_explain(trip, named, rules),
        workload=digits,
    )


def _points(amount: Q) -> str:
    return f"${frac(amount)}$ point{'s' * (amount != 1)}"


def _statement(trip: Journeys, named: Named) -> Content:
    yield (
        f"{listed(named.players)} are couriers who leave one depot together for the same address. Each "
        "picks a route without seeing the other's choice. The table gives each courier's time in minutes "
        "when alone on a route, and when sharing it with the other."
    )
    header = ["", *(f"{driver} {case}" for driver in named.players for case in ("alone", "sharing"))]
    rows = [
        [route, *(f"${frac(time)}$" for own in trip.times for time in own[place])]
        for place, route in enumerate(named.actions[0])
    ]
    yield table([header, *rows], header_columns=1)
    if trip.stakes:
        rule = (
            f"For each minute between their arrivals, the earlier courier wins {_points(trip.stakes[0])} and "
            f"the later one loses {_points(trip.stakes[1])}."
        )
    else:
        rule = (
            f"Each is due in ${frac(trip.score(Q(0), Q(0)))}$ minutes, and wins 1 point for each minute "
            "early or loses 1 for each minute late."
        )
    yield f"{rule} The payoffs are these points, not the times, and each courier wants a high payoff."


def _explain(trip: Journeys, named: Named, rules: Rules) -> Content:
    first, second = named.players
    own, other = trip.minutes((0, 1))
    yield (
        f"**Payoffs.** At {named.outcome((0, 1))}, {first} takes ${frac(own)}$ minutes and {second} takes "
        f"${frac(other)}$, so their payoffs are ({named.pair((0, 1))}). The other outcomes are found in the "
        "same way, with the times for sharing where the routes are the same."
    )
    yield from pure.explain_nash(named)
    yield f"**Dominance.** {pure.explain_dominant(named, rules.dominance)}"
    yield f"**Sum.** {pure.explain_zero_sum(named)}"
