"""The instance and options that the game-tree forms share, and their sampler."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Convention, InputError, Limit, Option, Q, Rng
from exactam.generators.game_tree.outline import outline_of
from exactam.solvers.game_tree import Cutoff, Kind, Tree, alpha_beta, fewest_leaves, minimax, optimal_lines

MAX_LEAVES = 256
MAX_DEPTH = 10
MAX_CHILDREN = 12

Player = Literal["max", "min"]
Branching = Annotated[int, Option("Moves at each node."), Limit(2, 6)]
Depth = Annotated[int, Option("Moves from the root to a leaf."), Limit(2, 8)]
SomeBranching = Annotated[int | None, Option("Moves at each node; by default, by difficulty."), Limit(2, 6)]
SomeDepth = Annotated[int | None, Option("Moves to a leaf; by default, by difficulty."), Limit(2, 8)]
Root = Annotated[Player, Convention("Who moves first.")]
CutoffRule = Annotated[
    Cutoff,
    Convention("Prune when alpha reaches beta, or only when it passes it.", {"berkeley-cs188": "strict"}),
]


class Rules(NamedTuple):
    branching: Branching = 2
    depth: Depth = 4
    root: Root = "max"
    cutoff: CutoffRule = "equal"

    def check(self) -> None:
        check_size(self.branching, self.depth)


class GameTree(NamedTuple):
    tree: Tree
    root: Player = "max"

    def check(self) -> None:
        check_tree(self.tree)


def turns(root: Player) -> tuple[Kind, ...]:
    """Who moves at even and at odd levels."""
    return ("max", "min") if root == "max" else ("min", "max")


def check_size(branching: int, depth: int) -> None:
    if branching**depth > MAX_LEAVES:
        raise InputError(f"this tree has {branching**depth} leaves; the limit is {MAX_LEAVES}.")


def sized(branching: int | None, depth: int | None, usual: tuple[int, int]) -> tuple[int, int]:
    """The branching and depth that are asked for, and otherwise the usual ones."""
    size = branching or usual[0], depth or usual[1]
    check_size(*size)
    return size


def check_tree(tree: object) -> None:
    if not isinstance(tree, tuple):
        raise InputError("the root needs a list of children, such as [[3, 12], [2, 4]].", "tree")
    leaves, waiting = 0, [("tree", 0, tree)]
    while waiting:
        place, depth, node = waiting.pop()
        if not 1 <= len(node) <= MAX_CHILDREN:
            raise InputError(f"a node needs from 1 to {MAX_CHILDREN} children, not {len(node)}.", place)
        inner = [(f"{place}[{at}]", depth + 1, one) for at, one in enumerate(node) if isinstance(one, tuple)]
        waiting += reversed(inner)
        leaves += len(node) - len(inner)
        if depth >= MAX_DEPTH or leaves > MAX_LEAVES:
            raise InputError(f"the limits are {MAX_LEAVES} leaves and a depth of {MAX_DEPTH}.", "tree")


def nested(leaves: Iterable[Any], widths: Sequence[int]) -> Any:
    """The tree over these leaves whose nodes have ``widths`` children, from the root down."""
    for width in reversed(widths):
        leaves = zip(*[iter(leaves)] * width, strict=True)
    [tree] = leaves
    return tree


def payoffs(rng: Rng, count: int) -> list[Q]:
    """Small whole numbers, with a few repeats so that the rule for equality matters."""
    lowest, spread = rng.between(0, 9), min(90, count + 8)
    return [Q(lowest + rng.below(spread)) for _ in range(count)]


def trees(rng: Rng, rules: Rules) -> Iterator[GameTree]:
    """Twins rearrange the same leaves, so any twin's value is a leaf of every other."""
    leaves, widths = payoffs(rng, rules.branching**rules.depth), [rules.branching] * rules.depth
    while True:
        yield GameTree(nested(rng.shuffled(leaves), widths), rules.root)


def facts(game: GameTree, rules: Rules) -> dict[str, Any]:
    first = game.root == "max"
    values, search = minimax(game.tree, first), alpha_beta(game.tree, first, rules.cutoff)
    return {
        "value": search.value,
        "node_values": {name: values[path] for path, name in outline_of(values).nodes.items()},
        "line_of_play": optimal_lines(values)[0],
        "leaves_evaluated": search.leaves_evaluated,
        "pruned": search.pruned,
        "leaves_evaluated_best_order": fewest_leaves(game.tree, first, rules.cutoff),
    }
