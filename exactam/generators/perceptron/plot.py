"""A square grid in the plane, with points, lines and half-planes on it."""

from typing import NamedTuple

from exactam.authoring import XY, Drawing, Pen, Q
from exactam.solvers.perceptron import Vector

Point = tuple[Q, Q]


class Plot(NamedTuple):
    drawing: Drawing
    low: int
    high: int
    side: float  # in printer's points

    def at(self, x: Q | int, y: Q | int) -> XY:
        unit = self.side / (self.high - self.low)
        return float(x - self.low) * unit, float(self.high - y) * unit

    def grid(self) -> None:
        """The numbers stand outside the frame, clear of lines and points. Each axis is named."""
        every = -(-(self.high - self.low) * 15 // int(self.side))
        for value in sorted(range(self.low, self.high + 1), key=lambda value: value == 0):  # axes on top
            pen: Pen = "faint" if value else "thin"
            self.drawing.line(self.at(value, self.low), self.at(value, self.high), pen=pen)
            self.drawing.line(self.at(self.low, value), self.at(self.high, value), pen=pen)
            if value % every == 0:
                (x, bottom), (left, y) = self.at(value, self.low), self.at(self.low, value)
                self.drawing.label((x, bottom + 11), f"${value}$", size=8)
                self.drawing.label((left - 7, y), f"${value}$", size=8, anchor="end")
        (right, level), (upright, top) = self.at(self.high, 0), self.at(0, self.high)
        beneath = self.side / 2, level + 22  # an axis along the bottom edge can spare the width
        self.drawing.label((right + 11, level) if self.low else beneath, "$x_1$", size=9)
        self.drawing.label((upright, top - 12), "$x_2$", size=9)

    def dot(self, point: Point, filled: bool = True) -> None:
        self.drawing.circle(self.at(*point), 3.2, fill=100 if filled else 0)

    def half_plane(self, weights: Vector) -> list[Point]:
        """The corners of the part of the grid where w1 x1 + w2 x2 + b is at least 0."""
        low, high = Q(self.low), Q(self.high)
        frame, corners = [(low, low), (high, low), (high, high), (low, high)], []
        for start, end in zip(frame, frame[1:] + frame[:1], strict=True):
            here, there = score(weights, start), score(weights, end)
            corners += [start] if here >= 0 else []
            if here * there < 0:
                share = here / (here - there)
                corners.append(
                    (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
                )
        return corners

    def shade(self, weights: Vector) -> None:
        if len(corners := self.half_plane(weights)) > 2:
            self.drawing.polygon(*(self.at(*corner) for corner in corners), pen="none", fill=10)

    def boundary(self, weights: Vector) -> None:
        ends = [corner for corner in self.half_plane(weights) if not score(weights, corner)]
        if len(ends) == 2:
            self.drawing.line(*(self.at(*end) for end in ends), pen="bold")


def score(weights: Vector, point: Point) -> Q:
    """The weights are (w1, w2, b)."""
    return weights[0] * point[0] + weights[1] * point[1] + weights[2]


def reach(points: list[Point], least: int) -> int:
    """A whole number beyond which no coordinate lies."""
    return max(
        least, *(-int(-abs(value.numerator) // value.denominator) for point in points for value in point)
    )
