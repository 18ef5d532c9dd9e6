"""Gridworlds by definition: recursion over what can happen next, on coordinates, with no table of states."""

import string
from fractions import Fraction
from functools import cache

import networkx as nx

from exactam.testing import AnyOf
from tests.oracles.mdp import solve_linear

STEPS = {"up": -1, "down": 1, "left": -1j, "right": 1j}


def point(cell):
    return complex(*cell)


class Grid:
    def __init__(self, instance, options):
        rows = instance.get("rewards") or instance["values"]
        self.inside = {complex(r, c) for r, row in enumerate(rows) for c in range(len(row))}
        self.reward = {
            complex(r, c): Fraction(x) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"
        }
        self.ends = set(map(point, instance.get("terminals", [])))
        self.name = dict(
            zip((p for p in self.reward if p not in self.ends), string.ascii_uppercase, strict=False)
        )
        self.gamma = Fraction(instance.get("gamma", 1))
        self.intended = Fraction(instance.get("intended", 1))
        sideways = (1 - self.intended) / 2 if options.get("slip") == "sideways" else 0
        self.side = Fraction(instance.get("each_side", sideways))
        self.bumps = options.get("off_grid") == "stay"

    def moves(self, p):
        return [move for move, step in STEPS.items() if self.bumps or p + step in self.inside]

    def mean(self, p, move, value):
        step = STEPS[move]
        chances = {step: self.intended, step * 1j: self.side, step * -1j: self.side}
        chances[0] = 1 - sum(chances.values())
        return sum(x * value(p + d if p + d in self.reward else p) for d, x in chances.items() if x)


def value_iteration(instance, options):
    grid = Grid(instance, options)

    @cache
    def best(p, steps):
        if steps == 0:
            return 0
        if p in grid.ends:
            return grid.reward[p]
        return grid.reward[p] + grid.gamma * max(
            grid.mean(p, move, lambda q: best(q, steps - 1)) for move in grid.moves(p)
        )

    last = options.get("rounds") or (2 if options["difficulty"] == "easy" else 3)
    return {
        "tables": {f"{name}-{k}": best(p, k) for p, name in grid.name.items() for k in range(1, last + 1)},
        "value": best(point(instance["cell"]), last),
        "first-positive": next(k for k in range(50) if best(point(instance["start"]), k) > 0),
    }


def lookup(rows):
    return lambda p: rows[int(p.real)][int(p.imag)]


def bellman_backup(instance, options):
    grid, p, value = Grid(instance, options), point(instance["cell"]), lookup(instance["values"])
    q = {
        move: grid.reward[p] + grid.gamma * grid.mean(p, move, lambda to: Fraction(value(to)))
        for move in grid.moves(p)
    }
    return {"q-values": q, "backup": max(q.values())}


def policy_from_values(instance, options):
    grid, policy = Grid(instance, options), {}
    for p, name in grid.name.items():
        means = {move: grid.mean(p, move, grid.reward.get) for move in grid.moves(p)}
        policy[name] = AnyOf(move for move in means if means[move] == max(means.values()))
    return {"policy": policy}


def policy_evaluation(instance, options):
    grid, arrow = Grid(instance, options), lookup(instance["policy"])
    free = [p for p in grid.reward if arrow(p) != "end"]

    def update(guess):
        known = grid.reward | dict(zip(free, guess, strict=True))
        return [grid.reward[p] + grid.gamma * grid.mean(p, arrow(p), known.get) for p in free]

    return {"values": dict(zip(string.ascii_uppercase, solve_linear(update, len(free)), strict=False))}


def floor_plan(cells):
    return nx.Graph((p, p + step) for p in cells for step in STEPS.values() if p + step in cells)


def teleport(instance, options):
    """Every simple route to the goal, repeated for ever. Staying away for ever earns 0."""
    grid, at = Grid(instance, options), {name: point(cell) for name, cell in instance["labels"].items()}
    plan, gamma = floor_plan(grid.reward), grid.gamma

    def routes(p):
        return [[p]] if p == at["G"] else list(nx.all_simple_paths(plan, p, at["G"]))

    def trip(route, reward):
        return sum(gamma**t * reward[p] for t, p in enumerate(route) if reward[p])

    def lap(route, reward=grid.reward):
        return trip(route, reward) / (1 - gamma ** len(route))

    laps = routes(at["A"])
    start, around = max(map(lap, laps)), max(lap(route) for route in laps if at["B"] not in route)
    value = {
        name: max(0, *(trip(r, grid.reward) + gamma ** len(r) * start for r in routes(at[name])))
        for name in "GCD"
    }
    value["B"] = max(trip(r, grid.reward) + gamma ** len(r) * start for r in routes(at["B"]))
    through = [route for route in laps if at["B"] in route]
    free = grid.reward | {at["B"]: 0}
    return {
        "values": {name: value[name] for name in "GB"},
        "compare": "greater" if value["C"] > value["D"] else "less" if value["C"] < value["D"] else "equal",
        "route": max(map(lap, through)) > around,
        "changed": max(lap(r, free | {at["B"]: Fraction(instance["new_reward"])}) for r in through) > around,
        "break-even": min(
            (around * (1 - gamma ** len(r)) - trip(r, free)) / gamma ** r.index(at["B"]) for r in through
        ),
    }


def route_change(instance, options):
    """Search small fractions for the ones at which the two routes' sums are equal."""
    grid, prizes = Grid(instance, options), list(map(point, instance["prizes"]))
    routes = [
        nx.shortest_path(floor_plan(set(grid.reward) - {other}), point(instance["start"]), prize)
        for prize, other in (prizes, prizes[::-1])
    ]

    def lead(gamma, step):
        one, other = (sum(gamma**t * (grid.reward[p] or step) for t, p in enumerate(r)) for r in routes)
        return one - other

    [discount] = [g for g in {Fraction(p, q) for q in (4, 6, 10) for p in range(1, q)} if lead(g, 0) == 0]
    return {"discount": discount, "step-reward": lead(1, 0) / (lead(1, 0) - lead(1, 1))}


ORACLES = {
    "gridworld/value-iteration": value_iteration,
    "gridworld/bellman-backup": bellman_backup,
    "gridworld/policy-from-values": policy_from_values,
    "gridworld/policy-evaluation": policy_evaluation,
    "gridworld/teleport": teleport,
    "gridworld/route-change": route_change,
}
SETTINGS = {
    "gridworld/value-iteration": [
        {
            "layout": "textbook",
            "rounds": 5,
            "step_reward": 0,
            "prize": 20,
            "each_side": "0.1",
            "off_grid": "stay",
        },
        {"gamma": 1, "intended": "0.7", "each_side": "0.1", "stay": "0.1", "rows": 2, "columns": 2},
    ],
    "gridworld/policy-evaluation": [{"gamma": 1}],
    "gridworld/teleport": [{"gamma": "0.9"}],
}
