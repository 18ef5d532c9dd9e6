"""Gridworlds by definition: recursion over what can happen next, on coordinates, with no table of states."""

import string
from fractions import Fraction
from functools import cache

STEPS = {"up": -1, "down": 1, "left": -1j, "right": 1j}


def point(cell):
    return complex(*cell)


class Grid:
    def __init__(self, instance, options):
        rows = instance["rewards"]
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


ORACLES = {"gridworld/value-iteration": value_iteration}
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
}
