"""Payoffs straight from each story, and equilibria by trying every deviation."""

from fractions import Fraction
from itertools import permutations, product

from tests.oracles.matrix_game import by_definition, mixed


def commute(instance, options):
    def payoff(driver, choices):
        route = choices[driver]
        value, amount = Fraction(instance["alone"][driver][route]), Fraction(instance["crowding"][route])
        if choices.count(route) == 1:
            return value
        return {"share": value * amount, "loss": value - amount}[instance["congestion"]]

    game = {cell: (payoff(0, cell), payoff(1, cell)) for cell in product(range(2), repeat=2)}
    matrix = {
        f"{side}{i + 1}{j + 1}": pair[player]
        for (i, j), pair in game.items()
        for player, side in enumerate(["row", "col"])
    }
    return {"matrix": matrix, **by_definition(game, options["dominance"]), **mixed(game, options["mixing"])}


def journeys(instance, options):
    game = {}
    for cell in product(range(len(instance["times"][0])), repeat=2):
        a, b = (Fraction(instance["times"][d][route][cell.count(route) - 1]) for d, route in enumerate(cell))
        if "deadline" in instance:
            game[cell] = Fraction(instance["deadline"]) - a, Fraction(instance["deadline"]) - b
        else:
            won, lost = (Fraction(stake) * abs(a - b) for stake in instance["stakes"])
            game[cell] = (won, -lost) if a < b else (-lost, won)
    return by_definition(game, options["dominance"])


def times(instance, split):
    return [int(base) + int(slope) * n for (base, slope), n in zip(instance["roads"], split, strict=True)]


def settled(instance, split, toll=0):
    def cost(route, counts):
        return times(instance, counts)[route] + toll * (route == instance.get("tolled"))

    return not any(
        split[a]
        and cost(b, [n - (route == a) + (route == b) for route, n in enumerate(split)]) < cost(a, split)
        for a, b in permutations(range(len(split)), 2)
    )


def social_cost(instance, options):
    drivers, count = instance["driver_count"], len(instance["roads"])
    splits = [split for split in product(range(drivers + 1), repeat=count) if sum(split) == drivers]
    totals = {
        split: sum(n * time for n, time in zip(split, times(instance, split), strict=True))
        for split in splits
    }
    [stable] = [split for split in splits if settled(instance, split)]
    [best] = [split for split in splits if totals[split] == min(totals.values())]
    return {
        "equilibrium": {str(route): n for route, n in enumerate(stable, 1)},
        "optimum": {str(route): n for route, n in enumerate(best, 1)},
        "equilibrium-time": totals[stable],
        "optimum-time": totals[best],
        "anarchy": Fraction(totals[stable], totals[best]),
    }


def toll(instance, options):
    working = [amount for amount in range(60) if settled(instance, instance["split"], amount)]
    return {"smallest": working[0], "largest": working[-1]}


ORACLES = {
    "route-choice/mixed-equilibrium": commute,
    "route-choice/pure-equilibria": journeys,
    "route-choice/social-cost": social_cost,
    "route-choice/toll": toll,
}
SETTINGS = {
    f"route-choice/{name}": [{"route_count": 2}, {"route_count": 4}] for name in ("social-cost", "toll")
}
