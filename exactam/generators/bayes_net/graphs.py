"""A directed acyclic graph of variables: reading, sampling and drawing it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from string import ascii_uppercase
from typing import Annotated

from exactam.authoring import (
    XY,
    Cosmetic,
    Drawing,
    Figure,
    InputError,
    Limit,
    Node,
    Rng,
    Symbol,
    listed,
    text_width,
)
from exactam.forms.drawing import on_curve
from exactam.generators.probability.chances import check_distinct, check_known
from exactam.generators.probability.working import word
from exactam.solvers.d_separation import Edge, Edges, has_cycle

MAX_NODES = 12

Arrows = Annotated[tuple[tuple[Symbol, Symbol], ...], Limit(1, 18)]
"""Each is a parent and its child."""
Spot = Annotated[int, Limit(0, MAX_NODES)]
Places = Annotated[dict[Symbol, tuple[Spot, Spot]] | None, Cosmetic]
"""Each node's row and column in the figure. By default parents are put to the left of their children."""

_ROW, _COLUMN = 46, 62
_BENDS = (0, *(sign * bend for bend in range(20, 140, 6) for sign in (1, -1)))


def nodes_of(edges: Edges) -> list[str]:
    return sorted({name for edge in edges for name in edge})


def check_graph(names: Sequence[str], edges: Edges, places: Places, place: str = "edges") -> None:
    if len(names) > MAX_NODES:
        raise InputError(f"this has {len(names)} variables; the limit is {MAX_NODES}.", place)
    check_known(nodes_of(edges), names, "variable", place)
    check_distinct([f"{parent} to {child}" for parent, child in edges], place)
    if has_cycle(edges):
        raise InputError("the arrows form a cycle, which a Bayes net cannot have.", place)
    if places is not None and (sorted(places) != sorted(names) or len(set(places.values())) < len(places)):
        raise InputError("give every variable a different [row, column], or leave this out.", "places")


def grid(count: int, letters: str = ascii_uppercase) -> dict[str, tuple[int, int]]:
    """Two rows of lettered nodes, in reading order."""
    columns = (count + 1) // 2
    return {letters[index]: divmod(index, columns) for index in range(count)}


def random_edges(rng: Rng, places: Mapping[str, tuple[int, int]], count: int) -> Arrows:
    return directed(random_links(rng, places, count), rng.shuffled(places))


def directed(links: Edges, order: Sequence[str]) -> Arrows:
    """Each link as an arrow from its earlier node to its later one, so that there is no cycle."""
    rank = {name: index for index, name in enumerate(order)}
    return tuple(sorted([(a, b) if rank[a] < rank[b] else (b, a) for a, b in links]))


def random_links(
    rng: Rng, places: Mapping[str, tuple[int, int]], count: int, hub: str = "", spokes: Sequence[str] = ()
) -> Edges:
    """A connected graph whose links join neighbours in the grid and never cross.

    A ``hub`` is joined to just its ``spokes``, which lie straight beside, above or below it in a full grid.
    """
    at = {spot: name for name, spot in places.items()}
    pairs = []
    for row, column in at:
        right, down, across = (row, column + 1), (row + 1, column), (row + 1, column + 1)
        diagonal = ((row, column), across) if rng.chance(1, 2) else (right, down)
        pairs += [((row, column), right), ((row, column), down), diagonal]
    group = {name: [name] for name in places}
    tree: list[Edge] = []
    spare: list[Edge] = []
    links = [(at[a], at[b]) for a, b in pairs if a in at and b in at and hub not in (at[a], at[b])]
    for first, second in [*((hub, spoke) for spoke in spokes), *rng.shuffled(links)]:
        joined, into = group[first], group[second]
        if joined is into:
            spare.append((first, second))
        else:
            tree.append((first, second))
            into += joined
            group.update(dict.fromkeys(joined, into))
    return (tree + spare)[:count]


def draw(names: Sequence[str], edges: Edges, places: Places, shaded: Sequence[str] = ()) -> Figure:
    radius = max(12, *(math.ceil(text_width(name) / 2 + 3) for name in names))
    spots = places or _layered(names, edges)
    drawing, slack = Drawing(), 2 * (radius - 12)
    nodes = {
        name: drawing.node(
            (spots[name][1] * (_COLUMN + slack), spots[name][0] * (_ROW + slack)),
            f"${word(name)}$",
            radius=radius,
            fill=20 if name in shaded else 0,
        )
        for name in names
    }
    for parent, child in edges:
        others = [node for name, node in nodes.items() if name not in (parent, child)]
        drawing.edge(nodes[parent], nodes[child], bend=_bend(nodes[parent], nodes[child], others))
    arrows = listed(f"from {parent} to {child}" for parent, child in edges)
    shading = f" Shaded: {listed(shaded)}." if shaded else ""
    return drawing.figure(f"A Bayes net over {listed(names)}. Arrows: {arrows}.{shading}")


def _layered(names: Sequence[str], edges: Edges) -> dict[str, XY]:
    """Columns by the longest path from a root, each centred and ordered by its parents' rows."""
    column = dict.fromkeys(names, 0)
    for _, (parent, child) in product(names, edges):
        column[child] = max(column[child], column[parent] + 1)
    for name in names:
        if not any(child == name for _, child in edges):
            column[name] = min((column[child] - 1 for parent, child in edges if parent == name), default=0)
    spots: dict[str, XY] = {}

    def height(name: str) -> float:
        rows = [spots[parent][0] for parent, child in edges if child == name]
        return sum(rows) / len(rows) if rows else math.inf

    for depth, size in sorted(Counter(column.values()).items()):
        members = sorted((name for name in names if column[name] == depth), key=height)
        spots |= {name: (row - (size - 1) / 2, depth) for row, name in enumerate(members)}
    return spots


def _bend(start: Node, end: Node, others: list[Node]) -> float:
    """The slightest bend that takes an arrow round the other nodes, or else the best there is."""
    a, b = (start.x, start.y), (end.x, end.y)
    length = math.dist(a, b)
    count = int(length // 12) + 2
    clearances = {}
    for bend in _BENDS:
        lean = 2 * bend / length
        control = (a[0] + b[0]) / 2 + lean * (b[1] - a[1]), (a[1] + b[1]) / 2 + lean * (a[0] - b[0])
        points = [on_curve(a, control, b, step / count) for step in range(1, count)]
        gaps = (math.dist(point, node[:2]) - node.radius for point in points for node in others)
        clearances[bend] = min(gaps, default=math.inf)
        if clearances[bend] > 6:
            break
    return max(clearances, key=clearances.__getitem__)
