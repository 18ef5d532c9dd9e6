"""Chance trees by whole strategies: fix every choice in advance, and add up the leaves' probabilities."""

import itertools
from fractions import Fraction

from exactam.testing import AnyOf
from tests.oracles.game_tree import Game, number


class Lottery:
    def __init__(self, instance, layers=None, odds=None):
        self.game = Game({"root": "max", "tree": instance["tree"]})
        self.layers = layers or instance["layers"]
        self.odds = {**instance["probabilities"], **(odds or {})}

    def kind(self, path):
        return self.layers[len(path) % len(self.layers)]

    def plans(self, player, path):
        """Every way to fix the player's choices at the nodes that can then be reached."""
        children = self.game.children.get(path, [])
        below = [self.plans(player, child) for child in children]
        if children and self.kind(path) == player:
            return [{child} | plan for child, plans in zip(children, below, strict=True) for plan in plans]
        return [set().union(*plans) for plans in itertools.product(*below)]

    def payoff(self, path, chosen):
        if path not in self.game.children:
            return self.game.value[path]
        children = self.game.children[path]
        if self.kind(path) != "chance":
            [child] = chosen.intersection(children)
            return self.payoff(child, chosen)
        payoffs = [self.payoff(child, chosen) for child in children]
        if odds := self.odds.get(self.game.name[path]):
            return sum(number(p) * payoff for p, payoff in zip(odds, payoffs, strict=True))
        return sum(payoffs) / len(payoffs)

    def value(self, path=()):
        theirs = self.plans("min", path)
        return max(
            min(self.payoff(path, mine | other) for other in theirs) for mine in self.plans("max", path)
        )

    def best_moves(self):
        worth = {self.game.branch(move): self.value(move) for move in self.game.children[()]}
        best = (max if self.kind(()) == "max" else min)(worth.values())
        return [move for move in worth if worth[move] == best], best


def expectiminimax(instance, options):
    tree = Lottery(instance)
    return {
        "values": {name: tree.value(path) for path, name in tree.game.name.items()},
        "move": AnyOf(tree.best_moves()[0]),
    }


def expectimax(instance, options):
    return {**expectiminimax(instance, options), "minimax": Lottery(instance, ["max", "min"]).value()}


def break_even(instance, options):
    """Bisect on p: a move is best on an interval, and the end of that is a simple fraction."""

    def best(p):
        return Lottery(instance, odds=dict.fromkeys(instance["unknown"], (p, 1 - p))).best_moves()

    low, high = Fraction(1, 10**6), Fraction(1)
    leader = best(low)[0][0]
    for _ in range(11):
        middle = (low + high) / 2
        low, high = (middle, high) if leader in best(middle)[0] else (low, middle)
    p = low.limit_denominator(24)
    return {"probability": p, "move": AnyOf(best(p + Fraction(1, 10**6))[0]), "value": best(p)[1]}


ORACLES = {
    "chance-tree/expectiminimax": expectiminimax,
    "chance-tree/expectimax": expectimax,
    "chance-tree/break-even": break_even,
}
SETTINGS = {"chance-tree/expectiminimax": [{"moves": 4}], "chance-tree/expectimax": [{"moves": 3}]}
