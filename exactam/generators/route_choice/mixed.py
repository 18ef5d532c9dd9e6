"""From a story of two drivers and two routes to the payoff matrix and its mixed equilibrium."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from math import gcd
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Mistake,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    Whole,
    entered,
    form,
    frac,
    listed,
    literal,
)
from exactam.generators.matrix_game import pure
from exactam.generators.matrix_game.mixing import (
    DEFINITION,
    DENOMINATORS,
    Mix,
    Mixing,
    chance_part,
    explain_mix,
    payoff_part,
)
from exactam.generators.matrix_game.named import Named, Players, check_names, game_facts, two_players
from exactam.generators.route_choice.roads import Routes, some_routes
from exactam.solvers.equilibria import fully_mixed
from exactam.solvers.matrix_game import COL, ROW, Game, pure_nash

Congestion = Literal["share", "loss"]
Pair = tuple[Q, Q]
Ratio = tuple[int, int]

_SHARES = ((1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (1, 5), (2, 5), (3, 5))
_LOSSES = tuple((loss, 1) for loss in range(1, 9))
_ENOUGH_VALUES = 12  # a rule for sharing that allows fewer would make variants repeat
_BOXES = [f"{side}{i}{j}" for i in "12" for j in "12" for side in ("row", "col")]


class Rules(NamedTuple):
    congestion: Annotated[
        Congestion | None, Option("A shared route pays a share of its value, or its value less a loss.")
    ] = None
    mixing: Mixing = "second"
    dominance: pure.DominanceRule = "never-worse"
    difficulty: Difficulty = "medium"


class Commute(NamedTuple):
    alone: tuple[Pair, Pair]  # for each driver, what each route pays when the other driver is not on it
    crowding: Pair  # for each route, the share that is kept or the amount that is lost when both take it
    congestion: Congestion = "share"
    drivers: Players = ("Alice", "Bob")
    routes: Routes = ("R1", "R2")

    def check(self) -> None:
        check_names(self.drivers, 2, "drivers")
        check_names(self.routes, 2, "routes")
        for route, amount in enumerate(self.crowding):
            if amount < 0 or (self.congestion == "share" and amount > 1):
                wanted = (
                    "a share must be from 0 to 1"
                    if self.congestion == "share"
                    else "a loss cannot be negative"
                )
                raise InputError(f"{wanted}, but this is {amount}.", f"crowding[{route}]")

    def shared(self, driver: int, route: int) -> Q:
        value, amount = self.alone[driver][route], self.crowding[route]
        return value * amount if self.congestion == "share" else value - amount

    def game(self) -> Game:
        (a, b), (c, d) = self.alone
        return Game(
            ((self.shared(ROW, 0), a), (b, self.shared(ROW, 1))),
            ((self.shared(COL, 0), d), (c, self.shared(COL, 1))),
        )


def commutes(rng: Rng, rules: Rules) -> Iterator[Commute]:
    drivers, routes = two_players(rng), some_routes(rng, 2)
    congestion: Congestion = rules.congestion or ("share" if rng.chance(1, 3) else "loss")
    amounts = _SHARES if congestion == "share" else _LOSSES
    while True:
        first, second = rng.sample(amounts, 2)
        values = _values(congestion, first, second, rules.difficulty)
        if len(values) >= _ENOUGH_VALUES:
            (own, q), (other, p) = rng.choice(values), rng.choice(values)
            if p != q:
                alone = (Q(own[0]), Q(own[1])), (Q(other[0]), Q(other[1]))
                yield Commute(alone, (Q(*first), Q(*second)), congestion, drivers, routes)


@cache
def _values(congestion: Congestion, first: Ratio, second: Ratio, level: str) -> list[tuple[Ratio, Ratio]]:
    """A driver's values for the two routes that give whole payoffs, each with the mix that balances them."""

    def payoffs(top: int, bottom: int) -> list[tuple[int, int]]:
        if congestion == "share":
            return [(units * bottom, units * top) for units in range(1, 40 // bottom + 1)]
        return [(shared + top, shared) for shared in range(1, 17)]

    found = []
    for (alone, shared), (other_alone, other_shared) in product(payoffs(*first), payoffs(*second)):
        gain, other_gain = other_alone - shared, alone - other_shared
        if gain > 0 and other_gain > 0:
            divisor = gcd(gain, other_gain)
            if (denominator := (gain + other_gain) // divisor) in DENOMINATORS[level]:
                found.append(((alone, other_alone), (gain // divisor, denominator)))
    return found


def facts(commute: Commute, rules: Rules) -> dict[str, Any]:
    return game_facts(commute.game())


@form("route-choice/mixed-equilibrium", "Two drivers, two routes", sample=commutes, facts=facts, primary=True)
def mixed_equilibrium(commute: Commute, rules: Rules) -> Problem:
    """Write the payoff matrix for two drivers on congested routes, and find the mixed equilibrium."""
    game, routes = commute.game(), [literal(route) for route in commute.routes]
    named = Named(game, [literal(driver) for driver in commute.drivers], (routes, routes))
    found, payoffs = fully_mixed(game), _in_box_order(game)
    mix = Mix(named, found, rules.mixing, "takes") if found else None
    parts = [
        Part(
            "matrix",
            f"Fill in the payoff matrix. In each cell, give {named.players[0]}'s payoff first.",
            lambda: _matrix_answer(named, payoffs),
            _matrix_mistakes(commute, game),
            weight=2,
            blocks=_blank_matrix(named),
            choice_prompt=f"What is {named.players[0]}'s payoff if both take {routes[0]}?",
            choice_box="row11",
            choices=4,  # fewer than p and q have, so that an exam of one part a problem asks one of those
        ),
        pure.zero_sum_part(game, default=False),
        pure.dominant_part(named, rules.dominance, default=False),
        pure.nash_part(named, default=False),
    ]
    if mix:
        parts += [
            chance_part(mix, player, partial(_from_matrix, player, rules.mixing)) for player in (ROW, COL)
        ]
        parts += [payoff_part(mix, ROW, default=False), payoff_part(mix, COL, default=False)]
    return Problem(
        statement=_statement(commute, named, mix),
        parts=parts,
        solution=_explain(commute, named, mix, rules),
        workload=len(payoffs) + (mix.workload() if mix else 0),
    )


def _in_box_order(game: Game) -> list[Q]:
    return [side[i][j] for i in (0, 1) for j in (0, 1) for side in game]


def _matrix_answer(named: Named, payoffs: list[Q]) -> Boxes:
    labels = [
        f"{player} at ({a}, {b})"
        for a in named.actions[0]
        for b in named.actions[1]
        for player in named.players
    ]
    return Boxes(
        {box: Whole(payoff, label) for box, payoff, label in zip(_BOXES, payoffs, labels, strict=True)},
        lambda *texts: "({}, {}), ({}, {}); ({}, {}), ({}, {})".format(*texts),
    )


@cache
def _from_matrix(player: int, mixing: Mixing) -> Term:
    """The player's chance, from the opponent's payoffs as the student entered them."""
    w, x, y, z = (
        entered(f"matrix.{box}")
        for box in (
            ("col11", "col21", "col12", "col22") if player == ROW else ("row11", "row12", "row21", "row22")
        )
    )
    first, second = z - x, w - y
    return (second if mixing == "second" else first) / (first + second)


def _blank_matrix(named: Named) -> Content:
    yield named.grid(
        lambda cell: "[[matrix.row{0}{1}]] [[matrix.col{0}{1}]]".format(cell[0] + 1, cell[1] + 1)
    )


def _matrix_mistakes(commute: Commute, game: Game) -> Iterator[Mistake]:
    feedback = "The two drivers' payoffs are the wrong way round."
    yield Mistake("drivers-swapped", feedback, _in_box_order(pure.exchanged(game)))
    swapped = commute._replace(crowding=(commute.crowding[1], commute.crowding[0]))
    yield Mistake("wrong-route", "Each route has its own rule for sharing.", _in_box_order(swapped.game()))


def _statement(commute: Commute, named: Named, mix: Mix | None) -> Content:
    routes = named.actions[0]
    values = [
        f"{driver} gets ${frac(first)}$ on {routes[0]} or ${frac(second)}$ on {routes[1]}"
        for driver, (first, second) in zip(named.players, commute.alone, strict=True)
    ]
    first, second = (f"${frac(amount)}$" for amount in commute.crowding)
    changes = "is multiplied by" if commute.congestion == "share" else "falls by"
    yield (
        f"{listed(named.players)} each drive to work by {routes[0]} or {routes[1]}. Neither sees the other's "
        f"choice, and each wants a high payoff. Alone on a route, {values[0]}, and {values[1]}."
    )
    yield (
        f"If both take {routes[0]}, each driver's payoff there {changes} {first}. "
        f"If both take {routes[1]}, each driver's payoff there {changes} {second}."
    )
    if mix:
        yield DEFINITION


def _explain(commute: Commute, named: Named, mix: Mix | None, rules: Rules) -> Content:
    sign = r"\times" if commute.congestion == "share" else "-"
    amount = frac(commute.crowding[0])
    sums = [
        f"${frac(commute.alone[driver][0])} {sign} {amount} = {frac(commute.shared(driver, 0))}$"
        for driver in (ROW, COL)
    ]
    yield (
        "**Payoffs.** On different routes, each driver gets the full value. If both take "
        f"{named.actions[0][0]}, {named.players[0]} gets {sums[0]} and {named.players[1]} gets {sums[1]}; "
        f"likewise for {named.actions[0][1]}."
    )
    yield named.grid(named.pair)
    dominance = (
        "Each driver's better route depends on the other's choice, so no route is dominant."
        if mix
        else pure.explain_dominant(named, rules.dominance)
    )
    yield (
        f"{pure.explain_zero_sum(named)} {dominance} The pure equilibria, where neither gains by switching "
        f"alone: {named.outcomes(pure_nash(named.game))}."
    )
    if mix:
        yield from explain_mix(mix)
    else:
        yield "No single pair of probabilities strictly between 0 and 1 leaves both drivers indifferent."
