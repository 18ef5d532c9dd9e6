"""A figure as SVG that needs no style sheet, so that it can also be a file of its own."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import groupby, starmap
from typing import TYPE_CHECKING

from exactam.problem.text import plain, runs

if TYPE_CHECKING:
    from exactam.problem.model import Circle, Curve, Figure, Label, Path, Pen, Point, Shape

PIXELS_PER_POINT = 1.5
"""Makes a 10-point label about as large as the text of a web page."""

_PENS: dict[Pen, str] = {
    "thin": "",
    "bold": ' stroke-width="1.8"',
    "dashed": ' stroke-dasharray="3 2"',
    "faint": ' stroke="#999"',
    "none": ' stroke="none"',
}


def svg(figure: Figure) -> str:
    """Slots are left out."""
    width, height = figure["width"], figure["height"]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box(figure)}"'
        f' width="{width * PIXELS_PER_POINT:g}" height="{height * PIXELS_PER_POINT:g}"'
        f' role="img" aria-label="{escape(plain(figure["alt"], "−"))}" fill="none" stroke="#000"'
        ' stroke-width="0.7" stroke-linejoin="round" font-family="Helvetica, Arial, DejaVu Sans, sans-serif">'
        f"{''.join(_shapes(figure['shapes']))}</svg>"
    )


def view_box(figure: Figure) -> str:
    return f"{figure['left']:g} {figure['top']:g} {figure['width']:g} {figure['height']:g}"


def coordinates(points: list[Point]) -> str:
    return " ".join(starmap(_point, points))


@lru_cache(maxsize=4096)
def _point(x: float, y: float) -> str:
    return f"{x:zg},{y:zg}"


def _shapes(shapes: list[Shape]) -> Iterator[str]:
    """A run of lines with one pen becomes one path."""
    for pen, run in groupby((shape for shape in shapes if shape["type"] != "slot"), key=_line_pen):
        if pen is None:
            yield from map(_shape, run)
        else:
            lines = "".join(f"M{coordinates(line['points'])}" for line in run if line["type"] == "path")
            yield f'<path d="{lines}"{_PENS[pen]}/>'


def _line_pen(shape: Shape) -> Pen | None:
    return shape["pen"] if shape["type"] == "path" and not shape["closed"] and shape["fill"] is None else None


def _shape(shape: Path | Curve | Circle | Label) -> str:
    if shape["type"] == "label":
        return _label(shape["x"], shape["y"], shape["text"], shape["size"], shape["anchor"], shape["white"])
    pen = _PENS[shape["pen"]]
    if shape["type"] == "curve":
        start, *rest = shape["points"]
        return f'<path d="M{coordinates([start])} Q{coordinates(rest)}"{pen}/>'
    if shape["fill"] is not None:
        grey = round(255 * (100 - shape["fill"]) / 100)
        pen += f' fill="#{grey:02x}{grey:02x}{grey:02x}"'
    if shape["type"] == "circle":
        return f'<circle cx="{shape["x"]:g}" cy="{shape["y"]:g}" r="{shape["radius"]:g}"{pen}/>'
    return f'<path d="M{coordinates(shape["points"])}{"Z" * shape["closed"]}"{pen}/>'


@lru_cache(maxsize=4096)
def _label(x: float, y: float, text: str, size: float, anchor: str, white: bool) -> str:
    bold = ' font-weight="bold"' * any(run.bold for run in runs(text))
    return (
        f'<text x="{x:zg}" y="{y + 0.35 * size:zg}" font-size="{size:g}" text-anchor="{anchor}"'
        f' fill="{"#fff" if white else "#000"}" stroke="none"{bold}>{escape(plain(text, "−"))}</text>'
    )
