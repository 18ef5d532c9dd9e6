"""Local search by scanning every cell, with floats for exponentials and networkx for what can be reached."""

import itertools
import math
import string
from fractions import Fraction

import networkx as nx

LETTERS = string.ascii_uppercase


def sign(options):
    return 1 if options["aim"] == "maximize" else -1


def heights(instance, options):
    return {(r, c): sign(options) * v for r, row in enumerate(instance["grid"]) for c, v in enumerate(row)}


def climb(height, cell, options):
    reach = 1.5 if options["neighbours"] == 8 else 1
    better = [other for other in height if math.dist(other, cell) <= reach and height[other] > height[cell]]
    if options["move"] == "best":
        better.sort(key=lambda other: -height[other])
    return [cell, *climb(height, better[0], options)] if better else [cell]


def name(cell):
    return LETTERS[cell[1]] + str(cell[0] + 1)


def hill_climbing(instance, options):
    height = heights(instance, options)
    path = climb(height, tuple(instance["start"]), options)
    return {"path": list(map(name, path)), "stop": sign(options) * height[path[-1]]}


def good_starts(instance, options):
    height = heights(instance, options)
    good = {name(cell) for cell in height if height[climb(height, cell, options)[-1]] == max(height.values())}
    chance = Fraction(len(good), len(height))
    return {"starts": good, "chance": chance, "runs": 1 / chance}


def probability(current, proposed, temperature, options):
    return math.exp(min(0, sign(options) * (proposed - current) / temperature))


def acceptance(instance, options):
    loss, wanted = instance["inverse"]["loss"], math.exp(-Fraction(instance["inverse"]["exponent"]))
    return {
        "probabilities": {
            str(n): probability(**move, options=options) for n, move in enumerate(instance["moves"], 1)
        },
        "temperature": next(t for t in range(1, 100) if math.isclose(math.exp(-loss / t), wanted)),
    }


def annealing_run(instance, options):
    f, at, temperature = instance["values"], LETTERS.index(instance["start"]), instance["temperature"]
    factor, states = Fraction(instance["factor"]), []
    for move, draw in zip(instance["moves"], instance["draws"], strict=True):
        temperature *= factor if options["cooling"] == "before" else 1
        proposed = (at + {"left": -1, "right": 1}[move]) % len(f)
        if Fraction(draw) < probability(f[at], f[proposed], temperature, options):
            at = proposed
        temperature *= factor if options["cooling"] == "after" else 1
        states.append(LETTERS[at])
    return {"states": states}


def escapes(instance, remedy):
    f = [value * (2 if remedy == "rescaled" else 1) for value in instance["values"]]
    reach = instance["reach"] if remedy == "wider" else 1
    moves = nx.empty_graph(len(f), nx.DiGraph)
    for a, b in itertools.permutations(moves, 2):
        if abs(a - b) <= reach:
            beaten = any(f[c] > f[b] for c in moves if 0 < abs(a - c) <= reach)
            rules = {"annealing": True, "stochastic": f[b] > f[a], "sideways": f[b] >= f[a] and not beaten}
            if rules.get(remedy, f[b] > f[a] and not beaten):
                moves.add_edge(a, b)
    start = LETTERS.index(instance["restart" if remedy == "restart" else "stuck"])
    starts = moves if remedy == "random-restarts" else [start]
    return any(nx.has_path(moves, a, b) for a in starts for b in moves if f[b] == max(f))


def escape(instance, options):
    return {"remedies": {str(n) for n, one in enumerate(instance["remedies"], 1) if escapes(instance, one)}}


ORACLES = {
    "local-search/hill-climbing": hill_climbing,
    "local-search/good-starts": good_starts,
    "local-search/acceptance": acceptance,
    "local-search/annealing-run": annealing_run,
    "local-search/escape": escape,
}
SETTINGS = {
    "local-search/hill-climbing": [
        {"rows": 4, "columns": 5, "neighbours": 8, "difficulty": "hard"},
        {"rows": 8, "columns": 8},
    ],
    "local-search/good-starts": [{"rows": 3, "neighbours": 8}, {"rows": 6, "columns": 6}],
    "local-search/annealing-run": [{"steps": 4}, {"steps": 7}],
}
