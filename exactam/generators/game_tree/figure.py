"""Drawing a game tree, to be filled in or solved."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from exactam.authoring import XY, Drawing, Figure, Pen, Q, between, frac, listed, text_width
from exactam.generators.game_tree.trees import GameTree, Names, nodes
from exactam.solvers.game_tree import Path, Tree

_LEAVES_ACROSS = 28
_LEVEL = 54
_NODE_ROOM = 52


class Marks(NamedTuple):
    """What is drawn on the bare tree."""

    value_boxes: str = ""  # the part whose boxes stand beside the nodes
    branch_ticks: str = ""  # the part whose ticks stand on the branches
    values: Mapping[Path, Q] = {}
    played: Path = ()
    pruned: Collection[Path] = ()


def draw(game: GameTree, names: Names, marks: Marks, top: Path = ()) -> Iterator[Figure]:
    """One figure or, for a tree too wide for the page, its top and then each subtree in turn."""
    tree = game.tree
    for index in top:
        assert isinstance(tree, tuple)
        tree = tree[index]
    if not isinstance(tree, tuple):
        return
    too_wide = sum(not isinstance(node, tuple) for _, node in nodes(tree)) > _LEAVES_ACROSS
    yield _Sketch(game, names, marks, len(top) + 1 if too_wide else None).figure(tree, top)
    for index in range(len(tree)) if too_wide else ():
        yield from draw(game, names, marks, (*top, index))


class _Sketch:
    def __init__(self, game: GameTree, names: Names, marks: Marks, last_level: int | None) -> None:
        self.game, self.names, self.marks, self.last_level = game, names, marks, last_level
        self.drawing = Drawing()
        self.sentences: dict[Path, str] = {}
        self.right = 0.0

    def figure(self, tree: Tree, top: Path) -> Figure:
        leaves = [node for _, node in nodes(tree) if not isinstance(node, tuple)]
        self.leaf_width = max(15, *(text_width(f"${leaf}$", 9) + 4 for leaf in leaves))
        self.place(tree, top, self.leaf_width + 2)
        ordered = sorted(self.sentences, key=lambda path: (len(path), path))
        return self.drawing.figure(
            " ".join(["A game tree, children from left to right.", *map(self.sentences.__getitem__, ordered)])
        )

    def place(self, node: Tree, path: Path, room: float) -> XY:
        """Draw a subtree to the right of all that is drawn, and return the point where its branch arrives."""
        y = len(path) * _LEVEL
        if not isinstance(node, tuple) or len(path) == self.last_level:
            room = _NODE_ROOM if isinstance(node, tuple) else max(room, self.leaf_width + 2)
            x = self.right + room / 2
            self.right += room
            if isinstance(node, tuple):
                self.triangle((x, y), path)
                return x, y - 10
            self.drawing.rectangle((x, y - 2), self.leaf_width, 16, pen=self.pen(path, leaf=True))
            self.drawing.label((x, y - 2), f"${node}$", size=9)
            return x, y - 10
        ends = [self.place(child, (*path, index), _NODE_ROOM / len(node)) for index, child in enumerate(node)]
        x = (ends[0][0] + ends[-1][0]) / 2
        for index, end in enumerate(ends):
            self.branch((x, y + 10), end, (*path, index))
        self.triangle((x, y), path)
        if self.marks.value_boxes:
            box = f"{self.marks.value_boxes}.{self.names.nodes[path]}"
            self.drawing.slot((x + 25, y), box, width=24, height=17)
        elif path in self.marks.values:
            self.drawing.label((x + 14, y), f"**${self.marks.values[path]}$**", anchor="start")
        self.describe(node, path)
        return x, y - 10

    def pen(self, path: Path, *, leaf: bool = False) -> Pen:
        if any(path[: len(cut)] == cut for cut in self.marks.pruned):
            return "faint" if leaf else "dashed"
        return "bold" if self.marks.played[: len(path)] == path else "thin"

    def triangle(self, at: XY, path: Path) -> None:
        (x, y), up = at, 1 if self.game.maximizes(path) else -1
        self.drawing.polygon(
            (x, y - 10 * up), (x + 12, y + 10 * up), (x - 12, y + 10 * up), fill=0 if up > 0 else 10
        )
        self.drawing.label((x, y + 4 * up), self.names.nodes[path], size=8)

    def branch(self, start: XY, end: XY, path: Path) -> None:
        self.drawing.line(start, end, pen=self.pen(path))
        x, y = between(start, end, 0.62)
        if self.marks.branch_ticks:
            self.drawing.tick((x, y), self.marks.branch_ticks, self.names.branches[path], line=(start, end))
        elif path in self.marks.pruned:
            self.drawing.line((x - 4, y - 4), (x + 4, y + 4), pen="bold")
            self.drawing.line((x - 4, y + 4), (x + 4, y - 4), pen="bold")

    def describe(self, node: tuple[Tree, ...], path: Path) -> None:
        children = [
            self.names.nodes[(*path, index)] if isinstance(child, tuple) else f"leaf ${frac(child)}$"
            for index, child in enumerate(node)
        ]
        value = f", value ${frac(self.marks.values[path])}$" if path in self.marks.values else ""
        cut = [self.names.branches[below] for below in self.marks.pruned if below[:-1] == path]
        self.sentences[path] = (
            f"{self.names.nodes[path]} ({self.game.player(path)}{value}) leads to {listed(children)}"
            + (f"; pruned: {listed(cut)}." if cut else ".")
        )
