"""Game trees by definition: no search with a window, only minimax values and what they imply."""

import functools
import itertools
import json
import math
import operator
import re
import string
from fractions import Fraction

from exactam.testing import AnyOf

LETTERS = [*string.ascii_uppercase, *map("".join, itertools.product(string.ascii_uppercase, repeat=2))]
number = functools.cache(Fraction)


class Game:
    def __init__(self, instance):
        self.first = 1 if instance["root"] == "max" else -1
        self.children, self.value = {}, {}
        self._walk(instance["tree"], ())
        self.name = dict(zip(sorted(self.children, key=lambda p: (len(p), p)), LETTERS, strict=False))

    def sign(self, path):
        return self.first * (-1) ** len(path)

    def _walk(self, node, path):
        if not isinstance(node, list):
            self.value[path] = number(node)
            return
        self.children[path] = [(*path, i) for i in range(len(node))]
        for child, below in zip(node, self.children[path], strict=True):
            self._walk(child, below)
        self.value[path] = (max if self.sign(path) > 0 else min)(self.value[c] for c in self.children[path])

    def branch(self, path):
        return f"{self.name[path[:-1]]}{path[-1] + 1}"

    def skipped(self, path, cutoff):
        """Knuth and Moore's condition, from the elder siblings of the node and its ancestors."""
        elders = [(*path[:d], i) for d in range(len(path)) for i in range(path[d])]
        alpha = max((self.value[e] for e in elders if self.sign(e[:-1]) > 0), default=-math.inf)
        beta = min((self.value[e] for e in elders if self.sign(e[:-1]) < 0), default=math.inf)
        return alpha >= beta if cutoff == "equal" else alpha > beta


def fewest_leaves(game, cutoff):
    """Try every order of children at every node, remembering each window."""
    memo = {}

    def cost(path, alpha, beta):
        if path not in game.children:
            return 1
        if (path, alpha, beta) not in memo:
            orders = itertools.permutations(game.children[path])
            memo[path, alpha, beta] = min(run(path, order, alpha, beta) for order in orders)
        return memo[path, alpha, beta]

    def run(path, order, alpha, beta):
        total = 0
        for child in order:
            total += cost(child, alpha, beta)
            if game.sign(path) > 0:
                alpha = max(alpha, game.value[child])
            else:
                beta = min(beta, game.value[child])
            if alpha > beta or (cutoff == "equal" and alpha == beta):
                break
        return total

    return cost((), -math.inf, math.inf)


def pruning(instance, options):
    game = Game(instance)
    skipped = {path for path in game.value if game.skipped(path, options["cutoff"])}
    leaves = [path for path in game.value if path not in game.children]
    lines = [[leaf[: d + 1] for d in range(len(leaf))] for leaf in leaves]
    return {
        "values": {name: game.value[path] for path, name in game.name.items()},
        "play": AnyOf(
            map(game.branch, line) for line in lines if all(game.value[p] == game.value[()] for p in line)
        ),
        "pruned": {game.branch(path) for path in skipped if path[:-1] not in skipped},
        "leaves": len(set(leaves) - skipped),
        "reorder": {
            name for path, name in game.name.items() if game.value[game.children[path][0]] != game.value[path]
        },
        "best-case": fewest_leaves(game, options["cutoff"]),
    }


def windows(instance, options):
    """The textbook procedures, with the bounds noted on the way in and on the way out."""
    game, noted, returned = Game(instance), {}, {}

    def search(path, alpha, beta):
        if path not in game.children:
            return game.value[path]
        on_entry, seen = (alpha, beta), []
        for child in game.children[path]:
            seen.append(search(child, alpha, beta))
            alpha, beta = (max(alpha, *seen), beta) if game.sign(path) > 0 else (alpha, min(beta, *seen))
            if alpha > beta or (alpha == beta and options["cutoff"] == "equal"):
                break
        if options["moment"] == "exit" or any(path):
            window = on_entry if options["moment"] == "entry" else (alpha, beta)
            noted[f"{game.name[path]}-alpha"], noted[f"{game.name[path]}-beta"] = window
        if options["returns"] == "fail-hard":
            result = min(alpha, beta) if game.sign(path) > 0 else max(alpha, beta)
        else:
            result = max(seen) if game.sign(path) > 0 else min(seen)
        returned[game.name[path]] = result
        return result

    search((), -math.inf, math.inf)
    return {"windows": noted, "returns": returned}


def evaluated(game, cutoff):
    return sum(path not in game.children and not game.skipped(path, cutoff) for path in game.value)


def minimal_tree(branching, depth, kind="principal"):
    """Knuth and Moore's three kinds of node."""
    if depth == 0:
        return 1
    below = {
        "principal": {"principal": 1, "cut": branching - 1},
        "cut": {"all": 1},
        "all": {"cut": branching},
    }
    return sum(times * minimal_tree(branching, depth - 1, child) for child, times in below[kind].items())


def ordering(instance, options):
    game = Game(instance)
    moves = sorted(game.children[()], key=lambda path: -game.first * game.value[path])
    arranged = Game({**instance, "tree": [instance["tree"][move] for (move,) in moves]})
    # Two levels: any order of the root's moves, and at each reply only the leaf in front matters.
    best = math.inf
    for front in instance["tree"]:
        rest = [replies for replies in instance["tree"] if replies is not front]
        tree = [sorted(replies, key=lambda leaf: game.first * int(leaf)) for replies in [front, *rest]]
        best = min(best, evaluated(Game({**instance, "tree": tree}), options["cutoff"]))
    return {
        "order": [game.branch(move) for move in moves],
        "sorted": evaluated(arranged, options["cutoff"]),
        "best-case": best,
        "larger": minimal_tree(**instance["larger"]),
    }


def depth_limit(instance, options):
    game = Game(instance)

    def negamax(path):
        if path not in game.children:
            return game.sign(path) * game.value[path]
        if len(path) == instance["limit"]:
            return game.sign(path) * Fraction(instance["estimates"][game.name[path]])
        return max(-negamax(child) for child in game.children[path])

    move = min(game.children[()], key=negamax)
    return {"value": game.first * negamax(()), "move": game.branch(move), "outcome": game.value[move]}


def unknown_leaf(instance, options):
    """Try x at every leaf's value, between them and beyond them, and see which condition fits."""
    text = json.dumps(instance)
    numbers = sorted({int(number) for number in re.findall(r'"(-?\d+)"', text)})
    trials = sorted({number + Fraction(step, 2) for number in numbers for step in (-1, 0, 1)})
    games = [Game(json.loads(text.replace('"x"', f'"{x}"'))) for x in trials]
    [branch] = [path for path in games[0].value if path and games[0].branch(path) == instance["branch"]]
    pruned = [game.skipped(branch, options["cutoff"]) for game in games]
    relations = {"below": operator.lt, "at-most": operator.le, "at-least": operator.ge, "above": operator.gt}
    [condition] = [
        {"relation": name, "bound": bound}
        for name, holds in relations.items()
        for bound in numbers
        if all(holds(x, bound) == cut for x, cut in zip(trials, pruned, strict=True))
    ]
    low, high = games[0].value[()], games[-1].value[()]
    ends = {"low": -math.inf if low == trials[0] else low, "high": math.inf if high == trials[-1] else high}
    return {"pruned": condition, "root": ends}


def nim(instance, options):
    """Plain minimax on MAX's payoff, with the piles kept apart and the turn in the state."""

    def moves(piles):
        for place, take in itertools.product(range(len(piles)), instance["takes"]):
            if take <= piles[place]:
                yield (*piles[:place], piles[place] - take, *piles[place + 1 :])

    @functools.cache
    def value(piles, turn):
        below = [value(after, -turn) for after in moves(piles)]
        if not below:
            return -turn if instance["last_move_wins"] else turn
        return max(below) if turn > 0 else min(below)

    def name(piles):
        return "-".join(str(pile) for pile in sorted(piles) if pile) or "0"

    start = tuple(instance["piles"])
    smaller = {tuple(sorted(filter(None, p))) for p in itertools.product(*(range(n + 1) for n in start))}
    asked = sorted(smaller, key=lambda piles: (sum(piles), piles))[1:-1][: 10 if sum(start) > 10 else 7]
    return {
        "losing": {name(piles) for piles in asked if value(piles, 1) < 0},
        "move": AnyOf([name(after) for after in moves(start) if value(after, -1) > 0] or ["no-win"]),
        "value": "win" if value(start, 1) > 0 else "loss",
    }


ORACLES = {
    "game-tree/pruning": pruning,
    "game-tree/windows": windows,
    "game-tree/ordering": ordering,
    "game-tree/depth-limit": depth_limit,
    "game-tree/unknown-leaf": unknown_leaf,
    "game-tree/nim": nim,
}
SETTINGS = {
    "game-tree/windows": [{"branching": 3}, {"depth": 4, "returns": "fail-hard", "moment": "exit"}],
    "game-tree/ordering": [{"moves": 3}, {"moves": 6}],
    "game-tree/depth-limit": [{"branching": 2, "depth": 4, "limit": 2}],
    "game-tree/unknown-leaf": [{"branching": 3, "depth": 2}, {"branching": 3, "depth": 3}],
    "game-tree/nim": [{"pile_count": 2}],
    "game-tree/pruning": [
        {"branching": 3, "depth": 3},
        {"branching": 4, "depth": 2},
        {"depth": 2},
        {"depth": 5},
    ],
}
