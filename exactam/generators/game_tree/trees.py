"""The instance that the game-tree forms share, its names, and its sampler."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Convention, InputError, Limit, Option, Q, Rng
from exactam.solvers.game_tree import Cutoff, Path, Tree, alpha_beta, fewest_leaves, minimax, optimal_lines

MAX_LEAVES = 256
MAX_DEPTH = 10
MAX_CHILDREN = 12

Player = Literal["max", "min"]


class Rules(NamedTuple):
    branching: Annotated[int, Option("Moves at each node."), Limit(2, 6)] = 2
    depth: Annotated[int, Option("Moves from the root to a leaf."), Limit(2, 8)] = 4
    root: Annotated[Player, Convention("Who moves first.")] = "max"
    cutoff: Annotated[
        Cutoff,
        Convention("Prune when alpha reaches beta, or only when it passes it.", {"berkeley-cs188": "strict"}),
    ] = "equal"

    def check(self) -> None:
        if self.branching**self.depth > MAX_LEAVES:
            raise InputError(f"this tree has {self.branching**self.depth} leaves; the limit is {MAX_LEAVES}.")


class GameTree(NamedTuple):
    tree: Tree
    root: Player = "max"

    def check(self) -> None:
        if not isinstance(self.tree, tuple):
            raise InputError("the root needs a list of children, such as [[3, 12], [2, 4]].", "tree")
        leaves = 0
        for path, node in nodes(self.tree):
            place = "tree" + "".join(f"[{index}]" for index in path)
            if not isinstance(node, tuple):
                leaves += 1
            elif not 1 <= len(node) <= MAX_CHILDREN:
                raise InputError(f"a node needs from 1 to {MAX_CHILDREN} children, not {len(node)}.", place)
            if len(path) > MAX_DEPTH or leaves > MAX_LEAVES:
                raise InputError(f"the limits are {MAX_LEAVES} leaves and a depth of {MAX_DEPTH}.", "tree")

    def maximizes(self, path: Path = ()) -> bool:
        return (self.root == "max") == (len(path) % 2 == 0)

    def player(self, path: Path = ()) -> str:
        return "MAX" if self.maximizes(path) else "MIN"


class Names(NamedTuple):
    """Inner nodes are lettered level by level. A branch is named for the node above it: ``B2``."""

    nodes: dict[Path, str]
    branches: dict[Path, str]  # by the node below the branch


def nodes(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """Every node, level by level."""
    level: list[tuple[Path, Tree]] = [((), tree)]
    while level:
        yield from level
        level = [
            ((*path, index), child)
            for path, node in level
            if isinstance(node, tuple)
            for index, child in enumerate(node)
        ]


def names_of(values: dict[Path, Q]) -> Names:
    return _names(tuple(values))


@lru_cache(maxsize=32)
def _names(paths: tuple[Path, ...]) -> Names:
    ordered = sorted(paths, key=lambda path: (len(path), path))
    inner = dict.fromkeys(path[:-1] for path in ordered if path)
    letters = {
        path: ["", *ascii_uppercase][place // 26 % 27] + ascii_uppercase[place % 26]
        for place, path in enumerate(inner)
    }
    return Names(letters, {path: f"{letters[path[:-1]]}{path[-1] + 1}" for path in ordered if path})


def trees(rng: Rng, rules: Rules) -> Iterator[GameTree]:
    """Twins rearrange the same leaves, so any twin's value is a leaf of every other."""
    count = rules.branching**rules.depth
    lowest = rng.between(0, 9)
    leaves = [Q(lowest + rng.below(min(90, count + 8))) for _ in range(count)]
    while True:
        level: list[Tree] = list(rng.shuffled(leaves))
        while len(level) > 1:
            level = [tuple(level[at : at + rules.branching]) for at in range(0, len(level), rules.branching)]
        yield GameTree(level[0], rules.root)


def facts(game: GameTree, rules: Rules) -> dict[str, Any]:
    values = minimax(game.tree, game.maximizes())
    search = alpha_beta(game.tree, game.maximizes(), rules.cutoff)
    return {
        "value": search.value,
        "node_values": {name: values[path] for path, name in names_of(values).nodes.items()},
        "line_of_play": optimal_lines(game.tree, values)[0],
        "leaves_evaluated": search.leaves_evaluated,
        "pruned": search.pruned,
        "leaves_evaluated_best_order": fewest_leaves(game.tree, game.maximizes(), rules.cutoff),
    }
