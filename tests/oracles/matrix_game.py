"""Games as dicts from a pair of actions to a pair of payoffs, answered from the definitions."""

from fractions import Fraction

import nashpy
import numpy as np


def actions(game, player):
    return sorted({cell[player] for cell in game})


def switched(cell, player, action):
    return (action, cell[1]) if player == 0 else (cell[0], action)


def cell_ids(cells):
    return {f"r{i + 1}c{j + 1}" for i, j in cells}


def action_ids(pairs):
    return {f"{'rc'[player]}{action + 1}" for player, action in pairs}


def beats(game, player, one, other, kind):
    gains = [
        game[cell][player] - game[switched(cell, player, other)][player]
        for cell in game
        if cell[player] == one
    ]
    return {"strict": min(gains) > 0, "weak": min(gains) >= 0 < max(gains), "never-worse": min(gains) >= 0}[
        kind
    ]


def stable(game):
    return [
        cell
        for cell in game
        if not any(game[switched(cell, p, a)][p] > game[cell][p] for p in (0, 1) for a in actions(game, p))
    ]


def dominant(game, kind):
    return [
        (p, a)
        for p in (0, 1)
        for a in actions(game, p)
        if all(beats(game, p, a, b, kind) for b in actions(game, p) if b != a)
    ]


def by_definition(game, kind):
    return {
        "zero-sum": all(a == -b for a, b in game.values()),
        "dominant": action_ids(dominant(game, kind)),
        "pure": cell_ids(stable(game)),
        "pareto": cell_ids(
            cell
            for cell, (a, b) in game.items()
            if not any(c >= a and d >= b and c + d > a + b for c, d in game.values())
        ),
    }


def mixed(game, mixing):
    sides = [np.array([[float(game[i, j][p]) for j in (0, 1)] for i in (0, 1)]) for p in (0, 1)]
    [found] = [pair for pair in nashpy.Game(*sides).support_enumeration() if np.min(pair) > 1e-9]
    x, y = ([Fraction(chance).limit_denominator(10**4) for chance in side] for side in found)
    first, second = (sum(x[i] * y[j] * game[i, j][p] for i, j in game) for p in (0, 1))
    place = ["first", "second"].index(mixing)
    return {"p": x[place], "q": y[place], "row-payoff": first, "col-payoff": second}
