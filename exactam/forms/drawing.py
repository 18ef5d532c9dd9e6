"""Laying out a figure once, in printer's points with y downward, for every target to paint."""

import math
from functools import lru_cache
from typing import NamedTuple

from exactam.problem.model import Anchor, Figure, Label, Pen, Point, Shape, Text
from exactam.problem.text import plain

PAGE_WIDTH = 470
"""A wider figure is shrunk on paper and scrolls on a narrow screen."""

XY = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Node(NamedTuple):
    x: float
    y: float
    radius: float


@lru_cache(maxsize=4096)
def text_width(text: Text, size: float = 10) -> float:
    """An estimate that is a little wide for the fonts of all targets."""
    ems = sum(
        30
        if c in " .,:;()[]|/'ijlft"
        else 100
        if c in "MWmw∞→←%"
        else 78
        if c.isupper() or c in "−+=<>≤≥"
        else 56
        for c in plain(text, "−")
    )
    return ems * size / 100


def label_bounds(label: Label) -> Bounds:
    width, half = text_width(label["text"], label["size"]), label["size"] * 0.4
    left = label["x"] - {"start": 0, "middle": width / 2, "end": width}[label["anchor"]]
    return left, label["y"] - half, left + width, label["y"] + half


def between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def on_curve(start: XY, control: XY, end: XY, share: float) -> XY:
    return between(between(start, control, share), between(control, end, share), share)


def _toward(start: XY, end: XY, distance: float) -> XY:
    return between(start, end, distance / math.dist(start, end))


class Drawing:
    """A figure under construction. Coordinates may be negative; ``figure`` finds the bounds."""

    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._xs: list[float] = []
        self._ys: list[float] = []

    def _points(self, *points: XY) -> list[Point]:
        rounded = [[round(x * 10) / 10, round(y * 10) / 10] for x, y in points]
        for x, y in rounded:
            self._xs.append(x)
            self._ys.append(y)
        return rounded

    def _cover(self, left: float, top: float, right: float, bottom: float) -> None:
        self._xs += left, right
        self._ys += top, bottom

    def line(self, *points: XY, pen: Pen = "thin") -> None:
        path = self._points(*points)
        self._shapes.append({"type": "path", "points": path, "closed": False, "pen": pen, "fill": None})

    def polygon(self, *points: XY, pen: Pen = "thin", fill: int | None = None) -> None:
        """``fill`` is a percentage of black."""
        path = self._points(*points)
        self._shapes.append({"type": "path", "points": path, "closed": True, "pen": pen, "fill": fill})

    def rectangle(
        self, at: XY, width: float, height: float, *, pen: Pen = "thin", fill: int | None = None
    ) -> None:
        """Centred on ``at``."""
        left, top = at[0] - width / 2, at[1] - height / 2
        right, bottom = left + width, top + height
        self.polygon((left, top), (right, top), (right, bottom), (left, bottom), pen=pen, fill=fill)

    def circle(self, at: XY, radius: float, *, pen: Pen = "thin", fill: int | None = None) -> None:
        [[x, y]] = self._points(at)
        self._cover(x - radius, y - radius, x + radius, y + radius)
        self._shapes.append({"type": "circle", "x": x, "y": y, "radius": radius, "pen": pen, "fill": fill})

    def curve(self, start: XY, control: XY, end: XY, *, pen: Pen = "thin") -> None:
        first, *_, last = self._points(*(on_curve(start, control, end, step / 4) for step in range(5)))
        middle = [round(control[0], 1), round(control[1], 1)]
        self._shapes.append({"type": "curve", "points": [first, middle, last], "pen": pen})

    def arrow(self, start: XY, end: XY, *, pen: Pen = "thin") -> None:
        self.line(start, _toward(end, start, 3), pen=pen)
        self._head(start, end)

    def _head(self, behind: XY, tip: XY) -> None:
        x, y = _toward(tip, behind, 6)
        across, down = (tip[1] - y) * 0.4, (x - tip[0]) * 0.4
        self.polygon(tip, (x + across, y + down), (x - across, y - down), pen="none", fill=100)

    def label(
        self, at: XY, text: Text, *, size: float = 10, anchor: Anchor = "middle", white: bool = False
    ) -> None:
        """One line of text, with maths simple enough to read well in Unicode (no tall fractions)."""
        [[x, y]] = self._points(at)
        label = Label(type="label", x=x, y=y, text=text, size=size, anchor=anchor, white=white)
        self._cover(*label_bounds(label))
        self._shapes.append(label)

    def slot(self, at: XY, box: str, *, width: float = 36, height: float = 18) -> None:
        """The place to answer a number or select box. It vanishes if its part is not asked as entry."""
        self._slot(at, width, height, box, None, None)

    def tick(self, at: XY, box: str, option: str, *, line: tuple[XY, XY] | None = None) -> None:
        """The place to tick one option of a subset. On screen, a click on ``line`` ticks it too."""
        self._slot(at, 9, 9, box, option, self._points(*line) if line else None)

    def _slot(
        self, at: XY, width: float, height: float, box: str, option: str | None, line: list[Point] | None
    ) -> None:
        [[x, y]] = self._points(at)
        self._cover(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        self._shapes.append(
            {
                "type": "slot",
                "x": x,
                "y": y,
                "width": width,
                "height": height,
                "box": box,
                "option": option,
                "line": line,
            }
        )

    def node(self, at: XY, text: Text, *, radius: float = 12, pen: Pen = "thin", fill: int = 0) -> Node:
        """A labelled circle, widened if its text needs it, that ``edge`` and ``loop`` can join."""
        radius = max(radius, math.ceil(text_width(text) / 2 + 3))
        self.circle(at, radius, pen=pen, fill=fill)
        self.label(at, text)
        return Node(*at, radius)

    def edge(
        self,
        start: Node,
        end: Node,
        text: Text = "",
        *,
        arrow: bool = True,
        bend: float = 0,
        side: int = 1,
        along: float = 0.5,
        pen: Pen = "thin",
    ) -> None:
        """Join two nodes. ``bend`` (points) and the text's ``side`` (1 or -1) count to the left."""
        a, b = (start.x, start.y), (end.x, end.y)
        length = math.dist(a, b)
        left = (b[1] - a[1]) / length, (a[0] - b[0]) / length
        control = (a[0] + b[0]) / 2 + 2 * bend * left[0], (a[1] + b[1]) / 2 + 2 * bend * left[1]
        a, b = _toward(a, control, start.radius), _toward(b, control, end.radius)
        stop = _toward(b, control, 3) if arrow else b
        if bend:
            self.curve(a, control, stop, pen=pen)
        else:
            self.line(a, stop, pen=pen)
        if arrow:
            self._head(control, b)
        if text:
            self.beside(on_curve(a, control, b, along), (side * left[0], side * left[1]), text)

    def loop(self, node: Node, text: Text = "", *, angle: float = 90, pen: Pen = "thin") -> None:
        """An arrow from a node to itself, pointing ``angle`` degrees anticlockwise from the right."""

        def around(turn: float, distance: float) -> XY:
            radians = math.radians(angle + turn)
            return node.x + distance * math.cos(radians), node.y - distance * math.sin(radians)

        far, wide = around(0, node.radius + 20), math.hypot(node.radius + 20, 16)
        spread = math.degrees(math.atan2(16, node.radius + 20))
        back, tip = around(-spread, wide), around(-22, node.radius)
        self.curve(around(22, node.radius), around(spread, wide), far, pen=pen)
        self.curve(far, back, _toward(tip, back, 3), pen=pen)
        self._head(back, tip)
        if text:
            self.beside(far, (math.cos(math.radians(angle)), -math.sin(math.radians(angle))), text)

    def beside(self, at: XY, direction: XY, text: Text, *, size: float = 9, gap: float = 3) -> None:
        """A label moved along a unit vector until it clears the line that crosses it at ``at``."""
        reach = gap + abs(direction[0]) * text_width(text, size) / 2 + abs(direction[1]) * size * 0.4
        self.label((at[0] + direction[0] * reach, at[1] + direction[1] * reach), text, size=size)

    def figure(self, alt: Text) -> Figure:
        """The finished figure. ``alt`` must let someone who cannot see it solve the problem."""
        left, top = math.floor(min(self._xs)) - 2, math.floor(min(self._ys)) - 2
        width, height = math.ceil(max(self._xs)) + 2 - left, math.ceil(max(self._ys)) + 2 - top
        return Figure(
            type="figure", left=left, top=top, width=width, height=height, shapes=self._shapes, alt=alt
        )
