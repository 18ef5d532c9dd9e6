"""Finding labels and answer boxes that touch a line or each other."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from exactam.forms.drawing import XY, Bounds, label_bounds, on_curve
from exactam.problem.model import Figure, Shape
from exactam.problem.text import plain


def collisions(figure: Figure) -> Iterator[str]:
    boxes: list[tuple[str, Bounds]] = []
    ticks: list[tuple[str, Bounds]] = []  # a tick is meant to sit on its line
    for shape in figure["shapes"]:
        if shape["type"] == "label" and shape["text"]:
            boxes.append((f'the label "{plain(shape["text"])}"', label_bounds(shape)))
        elif shape["type"] == "slot":
            x, y, across, down = shape["x"], shape["y"], shape["width"] / 2, shape["height"] / 2
            bounds = x - across, y - down, x + across, y + down
            (ticks if shape["option"] else boxes).append((f"the box {shape['box']}", bounds))
    frame = figure["left"], figure["top"], figure["left"] + figure["width"], figure["top"] + figure["height"]
    for name, (left, top, right, bottom) in boxes + ticks:
        if left < frame[0] or top < frame[1] or right > frame[2] or bottom > frame[3]:
            yield f"{name} is clipped"
    for (name, one), (other_name, other) in combinations(boxes + ticks, 2):
        if one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]:
            yield f"{name} overlaps {other_name}"
    segments = [segment for shape in figure["shapes"] for segment in pairwise(_outline(shape))]
    for name, bounds in boxes:
        if any(_crosses(start, end, bounds) for start, end in segments):
            yield f"{name} touches a line"


def _outline(shape: Shape) -> list[XY]:
    if shape["type"] == "path" and (
        shape["pen"] != "none" or (shape["fill"] == 100 and len(shape["points"]) == 3)
    ):
        points = [(x, y) for x, y in shape["points"]]
        return points + points[:1] if shape["closed"] else points
    if shape["type"] == "curve":
        start, control, end = ((x, y) for x, y in shape["points"])
        return [on_curve(start, control, end, step / 8) for step in range(9)]
    if shape["type"] == "circle" and shape["pen"] != "none":
        turns = (step * math.tau / 16 for step in range(17))
        return [
            (shape["x"] + shape["radius"] * math.cos(t), shape["y"] + shape["radius"] * math.sin(t))
            for t in turns
        ]
    return []


def _crosses(start: XY, end: XY, bounds: Bounds) -> bool:
    """Clip the segment to the rectangle, one axis at a time, and see if anything is left."""
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        low, high, step = bounds[axis] - start[axis], bounds[axis + 2] - start[axis], end[axis] - start[axis]
        if step:
            first, second = sorted((low / step, high / step))
            enter, leave = max(enter, first), min(leave, second)
        elif not low < 0 < high:
            return False
        if enter >= leave:
            return False
    return True
