"""Ray diagrams, which are schematic, and the picture of lines that meet at a vanishing point."""

from collections.abc import Sequence

from exactam.authoring import XY, Drawing, Figure, Q
from exactam.generators.pinhole.camera import Line, tupled
from exactam.solvers.pinhole import Image, ImagePoint, Vector, project, sign

_DEPTH, _FOCAL, _HEIGHT = 150, 70, 44
_FLOOR = 58  # where the distances are marked


def _span(drawing: Drawing, start: float, end: float, y: float, text: str) -> None:
    middle = (start + end) / 2
    drawing.arrow((middle, y), (start, y))
    drawing.arrow((middle, y), (end, y))
    drawing.label((middle, y + 9), text, size=9)


def rays(
    image: Image,
    *,
    size: str,
    seen: str,
    f: str = "$f$",
    depth: str = "$z$",
    up: bool = True,
) -> Figure:
    """The camera from the side, with the two similar triangles. The four texts label their sides."""
    drawing = Drawing()
    plane = sign(image) * _FOCAL
    top = -_HEIGHT if up else _HEIGHT
    shown = top * plane / _DEPTH
    drawing.polygon((0, 0), (_DEPTH, 0), (_DEPTH, top), pen="none", fill=8)
    drawing.polygon((0, 0), (plane, 0), (plane, shown), pen="none", fill=18)
    drawing.arrow((min(plane, 0) - 12, 0), (_DEPTH + 25, 0))
    drawing.label((_DEPTH + 29, 0), "$z$ axis", size=9, anchor="start")
    drawing.line((_DEPTH, top), (min(plane, 0), shown if plane < 0 else 0), pen="dashed")
    drawing.line((plane, -46), (plane, 46))
    drawing.label((plane, -54), "image plane", size=9)
    drawing.arrow((_DEPTH, 0), (_DEPTH, top), pen="bold")
    drawing.arrow((plane, 0), (plane, shown), pen="bold")
    drawing.label((_DEPTH + 6, top / 2), size, size=9, anchor="start")
    if plane < 0:
        drawing.label((plane - 6, shown * 0.6), seen, size=9, anchor="end")
    else:
        drawing.label((plane + 6, shown / 2), seen, size=9, anchor="start")
    for end in (-30, 30):
        drawing.line((0, end / 10), (0, end), pen="bold")
    drawing.label((0, -39), "pinhole", size=9)
    drawing.label((_DEPTH + 10, _FLOOR), "not to scale", size=8, anchor="start")
    _span(drawing, 0, plane, _FLOOR, f)
    _span(drawing, 0, _DEPTH, _FLOOR if plane < 0 else _FLOOR + 22, depth)
    return drawing.figure(
        f"Side view, not to scale. A ray from the tip of an object "
        f"passes through the pinhole and meets the image plane, "
        f"{'behind' if plane < 0 else 'in front of'} the pinhole. Pinhole to image plane: {f}. "
        f"Pinhole to object: {depth}. Object: {size}. Image: {seen}."
    )


def solved_rays(point: Vector, f: Q, image: Image) -> Figure:
    seen = project(point, f, image).y
    return rays(
        image,
        f=f"$f = {f}$",
        depth=f"$z = {point.z}$",
        size=f"$y = {point.y}$",
        seen=f"$y' = {seen}$",
        up=point.y >= 0,
    )


def converging(lines: Sequence[Line], limit: ImagePoint, f: Q, image: Image) -> Figure:
    """The images of parallel lines, with dots at equal steps of depth."""
    tracks = []
    for line in lines:
        start, along = line.parametric()
        steps = ((depth - start.z) / along.z for depth in range(2, 14, 2))
        points = (Vector(*(p + t * d for p, d in zip(start, along, strict=True))) for t in steps)
        tracks.append([project(point, f, image) for point in points])
    reach = (
        max(abs(value - centre) for track in tracks for value, centre in zip(track[0], limit, strict=True))
        or 1
    )

    def at(point: ImagePoint) -> XY:
        return int((point.x - limit.x) * 560 / reach) / 10, int((limit.y - point.y) * 560 / reach) / 10

    drawing = Drawing()
    drawing.rectangle((0, 0), 150, 124)
    drawing.line((-75, 0), (0, 0), (0, 62), pen="faint")
    drawing.label((-79, 0), f"$y' = {limit.y}$", size=9, anchor="end")
    drawing.label((0, 71), f"$x' = {limit.x}$", size=9)
    for track in tracks:
        drawing.line(at(track[0]), (0, 0))
        for point in track:
            drawing.circle(at(point), 1.5, fill=100)
    drawing.circle((0, 0), 3, pen="bold", fill=0)
    return drawing.figure(f"On the image plane, the dots of each line crowd toward ${tupled(limit)}$.")


CONVERGING = (
    r"In this picture of the image plane, the dots are the images of the points at $z = 2, 4, \ldots, 12$."
)
