"""Games as dicts from a pair of actions to a pair of payoffs, answered from the definitions."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import nashpy
import numpy as np

from exactam.testing import AnyOf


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


def game_of(first, second):
    return {(i, j): (Fraction(first[i][j]), Fraction(second[i][j])) for i, j in np.ndindex(np.shape(first))}


def matrix(instance):
    return game_of(instance["row_payoffs"], instance["col_payoffs"])


def removal(instance, options):
    def dominated(game):
        return [
            (p, a)
            for p in (0, 1)
            for a in actions(game, p)
            if any(beats(game, p, b, a, options["removal"]) for b in actions(game, p))
        ]

    game = matrix(instance)
    first = dominated(game)
    while gone := dominated(game):
        game = {(i, j): pair for (i, j), pair in game.items() if (0, i) not in gone and (1, j) not in gone}
    return {
        "dominated": action_ids(first),
        "survivors": action_ids((p, cell[p]) for cell in game for p in (0, 1)),
    }


def maximin(instance, options):
    """A player's security level is the highest payoff that some action never falls below."""
    game = {cell: (a, -a) for cell, (a, _) in game_of(instance["payoffs"], instance["payoffs"]).items()}
    levels, picks = [], []
    for p in (0, 1):
        for level in sorted((pair[p] for pair in game.values()), reverse=True):
            if safe := set(actions(game, p)) - {cell[p] for cell in game if game[cell][p] < level}:
                levels.append(level)
                picks.append(AnyOf(action_ids((p, a) for a in safe)))
                break
    return {
        "maximin": levels[0],
        "minimax": -levels[1],
        "choices": {"row": picks[0], "col": picks[1]},
        "saddle": cell_ids(stable(game)),
    }


def unknown_payoff(instance, options):
    """Sampled payoffs are whole numbers from 0, so whole values of x find both ends."""
    sides = [np.array(instance[side], dtype=object) for side in ("row_payoffs", "col_payoffs")]
    i, j = instance["cell"]
    working = []
    for x in range(-1, 2 * sides[0].size + 6):
        first, second = (np.where(side == "x", x, side).astype(int) for side in sides)
        if first[i, j] == first[:, j].max() and second[i, j] == second[i].max():
            working.append(x)
    return {"smallest": working[0], "largest": working[-1]}


def sequential(instance, options):
    leaves = [[tuple(map(Fraction, pair)) for pair in row] for row in instance["leaves"]]
    plans = list(product(range(len(leaves[0])), repeat=len(leaves)))
    game = {(i, j): leaves[i][plan[i]] for i in range(len(leaves)) for j, plan in enumerate(plans)}
    credible = [
        (i, j) for i, j in stable(game) if all(game[k, j][1] >= game[k, other][1] for k, other in game)
    ]
    return {
        "table": {
            f"{side}-r{i + 1}c{j + 1}": game[i, j][p]
            for i, j in game
            for p, side in enumerate(["row", "col"])
        },
        "pure": cell_ids(stable(game)),
        "perfect": AnyOf(cell_ids(credible)),
    }


def properties(instance, options):
    """The game is infinite if it outlasts every bound when the players win by turns."""
    count, target = instance["player_count"], instance["target"]
    wins, ended = [0] * count, False
    for played in range(1, count * target + 1):
        wins[played % count] += 1
        *_, second, first = sorted(wins)
        reached = {"rounds": played, "wins": first, "streak": 1, "lead": first - second}[instance["ending"]]
        ended |= reached >= target
    holds = {
        "discrete": instance["numbers"] != "real",
        "finite": ended,
        "deterministic": instance["bonus"] not in ("die", "coin"),
        "zero-sum": sum([instance["prize"]] + [-instance["penalty"]] * (count - 1)) == 0,
        "simultaneous": instance["picking"] in ("together", "hidden turns"),
    }
    return {"properties": {name for name in holds if holds[name]}}


@cache
def seen_in_games(rows, columns):
    """The sets of claims that are true together in some of 6,000 random games, solved support by support."""
    rng = random.Random(rows * 10 + columns)
    a, b = np.array([rng.random() for _ in range(12000 * rows * columns)]).reshape(2, -1, rows, columns)
    a[::2, 0] += 0.5  # or dominant actions would be too rare to meet
    b[::3, :, 0] += 0.5
    best_a, best_b = a == a.max(axis=1, keepdims=True), b == b.max(axis=2, keepdims=True)
    mixes = np.zeros(len(a), dtype=bool)
    for size in range(2, min(rows, columns) + 1):
        for used, replies in product(combinations(range(rows), size), combinations(range(columns), size)):
            mixes |= can_balance(a, used, replies) & can_balance(b.transpose(0, 2, 1), replies, used)
    found = set()
    kinds = zip(best_a.all(2).any(1), best_b.all(1).any(1), (best_a & best_b).sum((1, 2)), mixes, strict=True)
    for row, col, pure, mix in set(kinds):
        names = ["some-dominant" if row or col else "no-dominant", "some-mixed" if mix else "no-mixed"]
        names += (
            ["row-dominant"] * int(row) + ["col-dominant"] * int(col) + ["both-dominant"] * int(row and col)
        )
        names += ["some-pure", "one-pure" if pure == 1 else "several-pure"] if pure else ["no-pure"]
        found.add(frozenset([*names, "some-equilibrium" if pure or mix else "no-equilibrium"]))
    return found


def can_balance(own, used, replies):
    """For each game, whether some mix of the replies makes all the used actions best responses."""
    against = own[:, :, replies]
    system = against[:, used] - against[:, used[:1]]
    system[:, 0] = 1
    chances = np.linalg.inv(system)[:, :, 0]
    earned = np.einsum("gij,gj->gi", against, chances)
    return (chances > 0).all(1) & (earned.max(1) < earned[:, used[0]] + 1e-9)


def implications(instance, options):
    fitting = [true for true in seen_in_games(*instance["size"]) if instance["known"] in true]
    claims = {str(place): claim for place, claim in enumerate(instance["claims"], 1)}
    return {
        "true": {place for place, claim in claims.items() if all(claim in true for true in fitting)},
        "false": {place for place, claim in claims.items() if not any(claim in true for true in fitting)},
    }


ORACLES = {
    "matrix-game/pure-equilibria": lambda instance, options: by_definition(
        matrix(instance), options["dominance"]
    ),
    "matrix-game/iterated-removal": removal,
    "matrix-game/mixed-equilibrium": lambda instance, options: mixed(matrix(instance), options["mixing"]),
    "matrix-game/maximin": maximin,
    "matrix-game/unknown-payoff": unknown_payoff,
    "matrix-game/sequential": sequential,
    "matrix-game/properties": properties,
    "matrix-game/implications": implications,
}
SIZES = [{"rows": 2, "columns": 2}, {"rows": 5, "columns": 2}, {"rows": 5, "columns": 5}]
SETTINGS = {
    f"matrix-game/{name}": SIZES
    for name in ("pure-equilibria", "iterated-removal", "maximin", "unknown-payoff")
}
