"""Drawing a labelled graph so that no label touches an edge, a node or another label."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from exactam.authoring import XY, Drawing, Figure, text_width

_WIDEST, _TALLEST = 640, 480  # a wider figure would be shrunk too far to read
_EDGE_ROOM, _WIDE_EDGE_ROOM = 34, 56
_ROOM_ENOUGH = 30
_STRETCHES = (1, 1.2, 1.45)
_SPOTS = (0.5, 0.38, 0.62, 0.27, 0.73)
_TEXT, _NOTE = 9, 8

Segment = tuple[complex, complex]


class Link(NamedTuple):
    tail: str
    head: str
    text: str


class Diagram(NamedTuple):
    notes: tuple[tuple[str, str], ...]  # each node's name, and a second line for it or ""
    links: tuple[Link, ...]
    directed: bool
    positions: tuple[tuple[int, int], ...] | None  # in any unit, node by node


class _Plan(NamedTuple):
    radius: float
    centres: Mapping[str, complex]
    lines: Sequence[Segment]
    labels: Sequence[complex]


def draw(
    diagram: Diagram, alt: str, *, shaded: Collection[str] = (), bold: Collection[tuple[str, str]] = ()
) -> Figure | None:
    """The figure, or None if the graph is too crowded to be drawn clearly."""
    plan = _plan(diagram)
    if plan is None:
        return None
    drawing = Drawing()
    for link, (start, end), label in zip(diagram.links, plan.lines, plan.labels, strict=True):
        used = (link.tail, link.head) in bold or (not diagram.directed and (link.head, link.tail) in bold)
        stroke = drawing.arrow if diagram.directed else drawing.line
        stroke(_xy(start), _xy(end), pen="bold" if used else "thin")
        drawing.label(_xy(label), link.text, size=_TEXT)
    for name, note in diagram.notes:
        at = plan.centres[name]
        drawing.circle(_xy(at), plan.radius, fill=12 if name in shaded else 0)
        drawing.label(_xy(at - 5j if note else at), name, size=_name_size(name))
        if note:
            drawing.label(_xy(at + 5j), note, size=_NOTE)
    if _wordy(diagram):  # a margin for labels that stick out, so that they do not change the figure's size
        xs, ys = zip(*map(_xy, plan.centres.values()), strict=True)
        drawing.line((min(xs) - 38, min(ys) - 18), (max(xs) + 38, max(ys) + 18), pen="none")
    return drawing.figure(alt)


def _xy(point: complex) -> XY:
    return point.real, point.imag


def _wordy(diagram: Diagram) -> bool:
    return any(text_width(link.text, _TEXT) > 20 for link in diagram.links)


def _name_size(name: str) -> int:
    return 10 if len(name) <= 3 else 8


@lru_cache(maxsize=8)
def _plan(diagram: Diagram) -> _Plan | None:
    names = [name for name, _ in diagram.notes]
    radius = max(_radius(name, note) for name, note in diagram.notes)
    room = _WIDE_EDGE_ROOM if _wordy(diagram) else _EDGE_ROOM
    candidates: Iterable[Mapping[str, complex]]
    if diagram.positions:
        candidates = [{name: complex(*at) for name, at in zip(names, diagram.positions, strict=True)}]
    else:
        from exactam.generators.graph_search.layout import layouts  # sampled graphs never need it

        candidates = layouts(names, [(link.tail, link.head) for link in diagram.links])
    for places in candidates:
        closest = min(abs(a - b) for a, b in combinations(places.values(), 2))
        xs, ys = zip(*map(_xy, places.values()), strict=True)
        largest = 1 / max((max(xs) - min(xs)) / _WIDEST, (max(ys) - min(ys)) / _TALLEST)
        for stretch in _STRETCHES if closest * largest >= 2 * radius + 14 else ():
            scale = min(largest, stretch * (2 * radius + room) / closest)
            if plan := _fit(diagram, {name: at * scale for name, at in places.items()}, radius):
                return plan
    return None


def _radius(name: str, note: str) -> int:
    width = max(text_width(name, _name_size(name)), text_width(note, _NOTE))
    # Two-digit notes fit the least radius, so that sampled figures keep one size.
    return max(18 if note else 12, math.ceil(math.hypot(width / 2, 9 if note else 4) + 1))


def _fit(diagram: Diagram, centres: Mapping[str, complex], radius: float) -> _Plan | None:
    pairs = {(link.tail, link.head) for link in diagram.links}
    lines = []
    for tail, head, _ in diagram.links:
        start, end = centres[tail], centres[head]
        if any(_gap(at, (start, end)) < radius + 4 for at in centres.values() if at not in (start, end)):
            return None
        ahead = (end - start) / abs(end - start)
        # Opposite arrows run side by side, each to its own left.
        rim = complex(math.sqrt(radius**2 - 9), -3) if (head, tail) in pairs else complex(radius)
        lines.append((start + ahead * rim, end - ahead * rim.conjugate()))
    taken = [(at, radius) for at in centres.values()]
    for link, line in zip(diagram.links, lines, strict=True):
        spot = _spot(link.text, line, [other for other in lines if other is not line], taken)
        if spot is None:
            return None
        taken.append(spot)
    return _Plan(radius, centres, lines, [at for at, _ in taken[len(centres) :]])


def _spot(
    text: str, line: Segment, others: Sequence[Segment], taken: Sequence[tuple[complex, float]]
) -> tuple[complex, float] | None:
    """A free disc for a label beside its line, and plainly nearer to that line than to any other."""
    start, end = line
    half = complex(text_width(text, _TEXT) / 2, _TEXT * 0.4)
    across = (end - start) / abs(end - start) * -1j
    reach = 4 + abs(across.real) * half.real + abs(across.imag) * half.imag
    size = abs(half)
    for share in _SPOTS:
        sides = [start + (end - start) * share + side * reach * across for side in (1, -1)]
        rooms = {
            at: min([_ROOM_ENOUGH, *(_gap(at, other) - max(reach, size) for other in others)])
            for at in sides
            if abs(at - end) > size + 6  # clear of an arrowhead
            and all(abs(at - centre) > size + extent + 1 for centre, extent in taken)
        }
        best = max(rooms, key=lambda at: round(rooms[at]), default=None)
        if best is not None and rooms[best] > 2.5:
            return best, size
    return None


def _gap(point: complex, segment: Segment) -> float:
    start, end = segment
    share = ((point - start) / (end - start)).real
    return abs(point - (start if share < 0 else end if share > 1 else start + (end - start) * share))
