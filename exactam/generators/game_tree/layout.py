"""Where everything stands in the figure of a tree. It depends on no payoff, so it is worked out once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from exactam.authoring import PAGE_WIDTH, XY, Drawing, Figure, between
from exactam.generators.game_tree.outline import Outline
from exactam.problem.model import Shape
from exactam.solvers.game_tree import Kind, Path

_HALF = 10  # of a node's height. Branches run only between the rows, so they can touch nothing in a row
_REACH = 11  # half of a node's width
_WIDEST = PAGE_WIDTH * 1.25  # up to this, shrinking a figure reads better than splitting it
_AIRS = (2, 4, 6, 8)  # extra room between neighbours, of which a tree gets the most that fits the page


class Style(NamedTuple):
    layers: tuple[Kind, ...]  # who moves at each level, repeated as often as the tree needs
    leaf_width: int
    note_width: int  # of the box or note beside each node
    tag_width: int  # of the text on the branches below chance nodes; 0 for none
    boxes: str  # the part whose boxes stand beside the nodes
    ticks: str  # the part whose ticks stand on the branches

    def kind(self, path: Path) -> Kind:
        return self.layers[len(path) % len(self.layers)]


class Panel(NamedTuple):
    """A figure with blank labels, and its shapes sorted into those that a variant changes and the rest."""

    frame: Figure
    lines: dict[Path, list[Shape]]
    crosses: dict[Path, list[Shape]]
    tags: dict[Path, Shape]
    notes: dict[Path, Shape]
    leaves: dict[Path, Shape]
    fixed: list[Shape]


@lru_cache(maxsize=32)
def panels(outline: Outline, style: Style, top: Path = ()) -> list[Panel]:
    """One panel or, for a tree too wide for the page, its top and then each subtree in turn."""
    points = _spread(outline, style, top, None)
    if _width(style, points) <= _WIDEST:
        return [_panel(outline, style, points)]
    subtrees = [child for child in outline.children[top] if child in outline.nodes]
    below = [panel for child in subtrees for panel in panels(outline, style, child)]
    return [_panel(outline, style, _spread(outline, style, top, len(top) + 1)), *below]


def _width(style: Style, points: dict[Path, XY]) -> float:
    return max(x for x, _ in points.values()) + style.note_width + 5


def _spread(outline: Outline, style: Style, top: Path, last_level: int | None) -> dict[Path, XY]:
    points = _place(outline, style, top, last_level, 0)
    for air in _AIRS:
        wider = _place(outline, style, top, last_level, air)
        if _width(style, wider) > PAGE_WIDTH:
            break
        points = wider
    return points


def _place(outline: Outline, style: Style, top: Path, last_level: int | None, air: int) -> dict[Path, XY]:
    """Leaves follow one another from left to right, and each node is centred over its children."""
    node_room, level = 2 * _REACH + style.note_width + 7 + air, 62 if style.tag_width else 52
    gutter = 6 + air  # sets one node's leaves apart from the next one's
    points: dict[Path, XY] = {}
    taken: dict[int, float] = {}  # how far to the right each row is in use
    right = 0.0

    def place(path: Path, room: float) -> float:
        nonlocal right
        if path in outline.nodes and len(path) != last_level:
            children = outline.children[path]
            tag_room = 1.6 * style.tag_width + 4 if style.kind(path) == "chance" else 0
            room = max((node_room - gutter) / len(children), style.leaf_width + air, tag_room)
            xs = [place(child, room) for child in children]
            right += gutter * (children[-1] not in outline.nodes)
            x = (xs[0] + xs[-1]) / 2
            taken[len(path)] = x + _REACH + style.note_width + 3
        else:
            room = max(room, node_room) if path in outline.nodes else room
            x = max(right, taken.get(len(path), 0)) + room / 2
            right = x + room / 2
        points[path] = x, len(path) * level
        return x

    place(top, 0)
    return points


def _panel(outline: Outline, style: Style, points: dict[Path, XY]) -> Panel:
    drawing = Drawing()
    parents = [path for path in outline.nodes if path in points and (*path, 0) in points]
    leaves = [path for path in outline.leaves if path in points]
    branches = {
        child: ((points[path][0], points[path][1] + _HALF), (points[child][0], points[child][1] - _HALF))
        for path in parents
        for child in outline.children[path]
    }
    tagged = [path for path in branches if style.tag_width and style.kind(path[:-1]) == "chance"]
    pieces = {
        path: list(_around_tag(*ends, style.tag_width)) if path in tagged else [ends]
        for path, ends in branches.items()
    }
    # Three or more branches have fanned out far enough for their marks only near the lower end.
    marks = {
        path: between(*ends, 0.62 if len(outline.children[path[:-1]]) < 3 else 0.75)
        for path, ends in branches.items()
    }
    for path, (x, y) in marks.items():
        for piece in pieces[path]:
            drawing.line(*piece)
        drawing.line((x - 4, y - 4), (x + 4, y + 4), pen="bold")
        drawing.line((x - 4, y + 4), (x + 4, y - 4), pen="bold")
    for path in tagged:
        drawing.label(between(*branches[path], 0.7), "", size=9)
    for path in parents:
        drawing.label((points[path][0] + _REACH + 3, points[path][1]), "", size=9, anchor="start")
    for path in leaves:
        drawing.label((points[path][0], points[path][1] - 2), "", size=9)
    for path, (x, y) in points.items():
        if path not in outline.nodes:
            drawing.rectangle((x, y - 2), style.leaf_width, 16)
            continue
        _node(drawing, (x, y), style.kind(path), outline.nodes[path])
        if path in parents:
            # With no part named, the slot only keeps room for a note, and is dropped below.
            beside, box = (x + _REACH + 2 + style.note_width / 2, y), f"{style.boxes}.{outline.nodes[path]}"
            drawing.slot(beside, box, width=style.note_width, height=17)
    for path, ends in branches.items() if style.ticks else ():
        drawing.tick(marks[path], style.ticks, outline.branches[path], line=ends)
    frame = drawing.figure("")
    shapes = iter(frame["shapes"])
    lines, crosses = {}, {}
    for path in branches:
        lines[path], crosses[path] = [next(shapes) for _ in pieces[path]], [next(shapes), next(shapes)]
    tags, notes, labels = ({path: next(shapes) for path in paths} for paths in (tagged, parents, leaves))
    fixed = [shape for shape in shapes if shape["type"] != "slot" or not shape["box"].startswith(".")]
    return Panel(frame, lines, crosses, tags, notes, labels, fixed)


def _around_tag(start: XY, end: XY, width: int) -> Iterator[tuple[XY, XY]]:
    """A branch in two pieces, with a gap for its text."""
    gap = min(6 / (end[1] - start[1]), (width / 2 + 2) / max(1, abs(end[0] - start[0])))
    yield start, between(start, end, 0.7 - gap)
    yield between(start, end, 0.7 + gap), end


def _node(drawing: Drawing, at: XY, kind: Kind, name: str) -> None:
    (x, y), up = at, {"max": 1, "min": -1, "chance": 0}[kind]
    if up:
        base = y + _HALF * up
        drawing.polygon((x, y - _HALF * up), (x + _REACH, base), (x - _REACH, base), fill=0 if up > 0 else 10)
    else:
        drawing.circle(at, _HALF, fill=0)
    drawing.label((x, y + (4.5 if len(name) == 1 else 6.5) * up), name, size=8 if len(name) == 1 else 6.5)
