"""The instance that the chance-tree forms share, and its values, figure and wording."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Figure,
    InputError,
    Limit,
    Q,
    Rng,
    Symbol,
    bullets,
    dec,
    factor,
    frac,
    listed,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw
from exactam.generators.game_tree.outline import outline_of
from exactam.generators.game_tree.trees import check_tree
from exactam.rational import decimal_places
from exactam.solvers.chance_tree import expectiminimax
from exactam.solvers.game_tree import Kind, Path, Tree, minimax

Layers = Annotated[tuple[Kind, ...], Limit(2, 10)]
"""Who moves at each level, from the root down. The list repeats if the tree is deeper."""
Probabilities = dict[Symbol, tuple[Annotated[Q, Limit(0, 1)], ...]]
"""By the letter of a chance node. Where none are given, its branches are equally likely."""


class ChanceTree(NamedTuple):
    tree: Tree
    layers: Layers
    probabilities: Probabilities = {}  # noqa: RUF012

    def check(self) -> None:
        check_tree(self.tree)
        board = Board(self)
        widths = {board.outline.nodes[path]: len(board.outline.children[path]) for path in board.odds}
        if not widths:
            raise InputError('no node is at a "chance" level. Use the game-tree family instead.', "layers")
        for name, odds in self.probabilities.items():
            place = f"probabilities.{name}"
            if name not in widths:
                raise InputError(f"this is no chance node. Those are {', '.join(widths)}.", place)
            if len(odds) != widths[name]:
                raise InputError(f"{name} has {widths[name]} branches, not {len(odds)}.", place)
            if sum(odds) != 1:
                raise InputError(f"these sum to {sum(odds)}, not 1.", place)


class Board:
    """A tree with its nodes named and its probabilities in place."""

    def __init__(self, game: ChanceTree) -> None:
        self.tree, self.layers = game.tree, game.layers
        payoffs = minimax(game.tree, True)
        self.outline = outline = outline_of(payoffs)
        self.leaves = {path: payoffs[path] for path in outline.leaves}
        self.odds: dict[Path, Sequence[Q]] = {
            path: game.probabilities.get(outline.nodes[path]) or [Q(1, len(below))] * len(below)
            for path, below in outline.children.items()
            if self.kind(path) == "chance"
        }

    def kind(self, path: Path) -> Kind:
        return self.layers[len(path) % len(self.layers)]

    @cached_property
    def values(self) -> dict[Path, Q]:
        return expectiminimax(self.tree, self.layers, self.odds)

    @cached_property
    def decimal(self) -> bool:
        """Decimals and fractions are not mixed in one problem."""
        return all(decimal_places(p, 2) is not None for odds in self.odds.values() for p in odds)

    def show(self, number: Q) -> str:
        return dec(number) if self.decimal else frac(number)

    def label(self, number: Q) -> str:
        """Maths that is low enough for a figure."""
        return dec(number) if self.decimal and decimal_places(number, 6) is not None else str(number)

    def best_moves(self, values: Mapping[Path, Q]) -> list[Path]:
        return [move for move in self.outline.children[()] if values[move] == values[()]]

    def setting(self, chance: str = "chance") -> str:
        kinds = {self.kind(path) for path in self.outline.nodes}
        shapes = {
            "max": ("MAX", "triangles that point up"),
            "min": ("MIN", "triangles that point down"),
            "chance": (chance, "circles"),
        }
        (mover, shape), *others = (words for kind, words in shapes.items() if kind in kinds)
        movers = listed([f"{mover} moves at {shape}", *map(" at ".join, others)])
        return f"In this game tree, {movers}. Each leaf shows MAX's payoff. {wording.BRANCH_NAMES}"

    def tags(self) -> dict[Path, str]:
        return {
            (*path, index): f"${self.label(p)}$"
            for path, odds in self.odds.items()
            for index, p in enumerate(odds)
        }

    def figure(self, marks: Marks) -> Iterator[Figure]:
        return draw(
            self.outline, self.layers, {at: self.label(one) for at, one in self.leaves.items()}, marks
        )

    def backed_up(self, skipped: Collection[Path] = ()) -> Content:
        """The working for each node that is not ``skipped``, from the bottom up."""
        lines = []
        for path in sorted(self.outline.nodes, key=lambda path: -len(path)):
            numbers = [self.show(self.values[child]) for child in self.outline.children[path]]
            if path in self.odds:
                terms = zip(map(self.show, self.odds[path]), map(factor, numbers), strict=True)
                working = " + ".join(rf"{p} \cdot {number}" for p, number in terms)
            else:
                working = rf"\{self.kind(path)}({', '.join(numbers)})"
            if path not in skipped:
                lines.append(
                    (path, f"{self.outline.nodes[path]} = ${working} = {self.show(self.values[path])}$")
                )
        rows: dict[object, list[str]] = {}
        for path, line in lines:
            rows.setdefault(path if path in self.odds else len(path), []).append(line)
        if rows:
            yield bullets("; ".join(row) + "." for row in rows.values())


def payoffs(rng: Rng, count: int) -> list[Q]:
    lowest = rng.between(-6, 2)
    return [Q(number) for number in rng.sample(range(lowest, lowest + count + 6), count)]


def facts(game: ChanceTree, rules: object) -> dict[str, Any]:
    board = Board(game)
    return {
        "value": board.values[()],
        "node_values": {name: board.values[path] for path, name in board.outline.nodes.items()},
        "best_moves": [] if () in board.odds else [move for (move,) in board.best_moves(board.values)],
    }
