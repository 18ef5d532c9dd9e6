"""Random graphs that can be drawn without crossings, and heuristics for them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import Convention, Limit, Option, Rng
from exactam.generators.graph_search.graphs import Edges, joined
from exactam.solvers.graph_search import Cost, Graph, consistency_bounds, costs_to_goal, make_graph

States = Annotated[int, Option("States in the graph."), Limit(6, 12)]
Directed = Annotated[bool, Convention("Whether edges are one-way.")]
Quality = Literal["consistent", "admissible", "inadmissible"]
"""``admissible`` stands for admissible but not consistent."""

LETTERS = "ABCDEFHJKLMNPQRTUVWXYZ"
COLUMN_GAP = 13
_COLUMNS = {
    5: (1, 2, 2),
    6: (1, 2, 2, 1),
    7: (1, 2, 3, 1),
    8: (1, 3, 3, 1),
    9: (1, 2, 3, 2, 1),
    10: (1, 3, 3, 2, 1),
    11: (1, 3, 3, 3, 1),
    12: (1, 3, 4, 3, 1),
}

Pair = tuple[int, int]


class Mesh(NamedTuple):
    """Columns of points, numbered from the left, with as many edges as fit without crossing."""

    points: list[Pair]
    pairs: list[Pair]

    def positions(self, names: Sequence[str]) -> dict[str, Pair]:
        # Sorted, or the order of the entries would follow the drawing.
        return dict(sorted(zip(names, self.points, strict=True)))

    def thinned(self, rng: Rng, count: int) -> list[Pair]:
        """Up to ``count`` fewer edges. The first point keeps all; the others keep a way in and a way out."""
        kept = list(self.pairs)
        tails, heads = [tail for tail, _ in kept], [head for _, head in kept]
        for tail, head in rng.shuffled(kept):
            if count and tail != 0 and tails.count(tail) > 1 and heads.count(head) > 1:
                kept.remove((tail, head))
                tails.remove(tail)
                heads.remove(head)
                count -= 1
        return kept


def mesh(rng: Rng, size: int) -> Mesh:
    """Edges point to the right, or up or down a column, so they form no directed cycle."""
    points: list[Pair] = []
    columns = []
    for column, height in enumerate(_COLUMNS[size]):
        columns.append(range(len(points), len(points) + height))
        points += [(COLUMN_GAP * column, 10 * row - 5 * (height - 1)) for row in range(height)]
    pairs = [(a, b) if rng.chance(1, 2) else (b, a) for column in columns for a, b in pairwise(column)]
    for left, right in pairwise(columns):
        a, b = left[0], right[0]
        pairs.append((a, b))
        while (a, b) != (left[-1], right[-1]):
            onward = [(c, d) for c, d in ((a + 1, b), (a, b + 1)) if c in left and d in right]
            a, b = min(rng.shuffled(onward), key=lambda pair: abs(points[pair[0]][1] - points[pair[1]][1]))
            pairs.append((a, b))
    return Mesh(points, pairs)


def named(rng: Rng, size: int) -> list[str]:
    return ["S", *rng.shuffled(LETTERS[: size - 2]), "G"]


def priced(rng: Rng, pairs: Iterable[Pair], names: Sequence[str]) -> Edges:
    return tuple(sorted((names[tail], names[head], 1 + rng.below(9)) for tail, head in pairs))


def heuristic(rng: Rng, edges: Edges, directed: bool, quality: Quality = "consistent") -> dict[str, Cost]:
    """True costs to G along cheapened edges are consistent. One value may then be spoilt."""
    graph = joined(edges, directed)
    while True:
        cheaper = [(tail, head, max(1, cost - rng.below(3 + cost // 6))) for tail, head, cost in edges]
        h = dict(sorted(costs_to_goal(make_graph(cheaper, directed), "G").items()))
        inner = rng.shuffled(state for state in h if state != "G")
        for state in inner[:2]:  # dips are what lead greedy search astray
            h[state] = max(1, consistency_bounds(graph, h, state).low, h[state] - rng.below(5))
        if quality == "consistent":
            return h
        if spoilt := _spoilt(rng, graph, h, inner, quality):
            return h | spoilt


def _spoilt(
    rng: Rng, graph: Graph, h: Mapping[str, Cost], states: Sequence[str], quality: Quality
) -> dict[str, Cost]:
    true = costs_to_goal(graph, "G")
    for state in states:
        if quality == "inadmissible":
            return {state: true[state] + rng.between(1, 2)}
        bounds = consistency_bounds(graph, h, state)
        outside = [bounds.low - 2, bounds.low - 1, bounds.high + 1, bounds.high + 2]
        if allowed := [value for value in outside if 1 <= value <= true[state]]:
            return {state: rng.choice(allowed)}
    return {}
