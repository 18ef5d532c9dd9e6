"""A figure as both engines paint it: first its lines and boxes, then its text."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from exactam.problem.model import Figure, Label, Shape, Slot, Text
from exactam.targets.print.measure import FONT, width

T = TypeVar("T", bound=Any)


def remembered(paint: Callable[[T], str]) -> Callable[[T], str]:
    """Variants of a problem often share all their lines, and writing out coordinates is slow."""
    painted = lru_cache(maxsize=64)(lambda frozen: paint(marshal.loads(frozen)))
    return lambda shapes: painted(marshal.dumps(shapes, 2))


def drawn_and_labels(
    figure: Figure, slot_text: Callable[[Slot], Text]
) -> tuple[list[Shape], list[tuple[Label, bool]]]:
    """Each label comes with whether it is a key."""
    drawn: list[Shape] = []
    boxes: list[Shape] = []
    labels: list[tuple[Label, bool]] = []
    for shape in figure["shapes"]:
        if shape["type"] == "label":
            if shape["text"]:
                labels.append((shape, False))
        elif shape["type"] == "slot":
            x, y, across, down = shape["x"], shape["y"], shape["width"] / 2, shape["height"] / 2
            corners = [
                [x - across, y - down],
                [x + across, y - down],
                [x + across, y + down],
                [x - across, y + down],
            ]
            text = slot_text(shape)
            fill = 100 if text and shape["option"] else 0
            boxes.append({"type": "path", "points": corners, "closed": True, "pen": "thin", "fill": fill})
            if text and not fill:
                size = max(6, min(10, int(FONT * shape["width"] / max(width(text), 1))))
                key = Label(type="label", x=x, y=y, text=text, size=size, anchor="middle", white=False)
                labels.append((key, True))
        else:
            drawn.append(shape)
    return drawn + boxes, labels
