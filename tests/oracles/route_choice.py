"""Payoffs straight from each story, and equilibria by trying every deviation."""

from fractions import Fraction
from itertools import product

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


ORACLES = {"route-choice/mixed-equilibrium": commute, "route-choice/pure-equilibria": journeys}
