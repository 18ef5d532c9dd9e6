"""Game trees by definition: no search with a window, only minimax values and what they imply."""

import itertools
import math
import string
from fractions import Fraction

from exactam.testing import AnyOf


class Game:
    def __init__(self, instance):
        self.first = 1 if instance["root"] == "max" else -1
        self.children, self.value = {}, {}
        self._walk(instance["tree"], ())
        letters = [
            *string.ascii_uppercase,
            *map("".join, itertools.product(string.ascii_uppercase, repeat=2)),
        ]
        self.name = dict(zip(sorted(self.children, key=lambda p: (len(p), p)), letters, strict=False))

    def sign(self, path):
        return self.first * (-1) ** len(path)

    def _walk(self, node, path):
        if not isinstance(node, list):
            self.value[path] = Fraction(node)
            return
        self.children[path] = [(*path, i) for i in range(len(node))]
        for child, below in zip(node, self.children[path], strict=True):
            self._walk(child, below)
        self.value[path] = self.sign(path) * max(self.sign(path) * self.value[c] for c in self.children[path])

    def branch(self, path):
        return f"{self.name[path[:-1]]}{path[-1] + 1}"

    def skipped(self, path, cutoff):
        """Knuth and Moore's condition, from the values of the elder siblings of the node and its ancestors."""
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


ORACLES = {"game-tree/pruning": pruning}
SETTINGS = {
    "game-tree/pruning": [
        {"branching": 3, "depth": 3},
        {"branching": 4, "depth": 2},
        {"depth": 2},
        {"depth": 5},
    ]
}
