"""What the instances on a drawn graph share: their fields, their checks and how they are shown."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Protocol

from exactam.authoring import Content, Cosmetic, InputError, Limit, Q, Symbol, dec, listed, table
from exactam.generators.graph_search.figure import Diagram, Link, draw
from exactam.solvers.graph_search import Cost, Graph, Heuristic, costs_to_goal, make_graph

MAX_STATES = 40

Amount = Annotated[int | Q, Limit(0, 10**6)]
Edge = tuple[Symbol, Symbol, Amount]
Edges = Annotated[tuple[Edge, ...], Limit(1, 120)]
Estimates = dict[Symbol, Amount]
Coordinate = Annotated[int, Limit(-(10**6), 10**6)]
Positions = Annotated[dict[Symbol, tuple[Coordinate, Coordinate]] | None, Cosmetic]
"""Where to draw each node: x and y in any unit, with y downward. Left out, a layout is found."""


class Drawn(Protocol):
    @property
    def edges(self) -> Edges: ...
    @property
    def goal(self) -> str: ...
    @property
    def directed(self) -> bool: ...
    @property
    def positions(self) -> Positions: ...


joined = lru_cache(maxsize=2)(make_graph)
"""A sampler and then its form both need the same graph."""


def graph_of(drawn: Drawn) -> Graph:
    return joined(drawn.edges, drawn.directed)


def check_graph(drawn: Drawn, start: str | None = None) -> None:
    seen = set()
    for index, (tail, head, _) in enumerate(drawn.edges):
        if tail == head:
            raise InputError(f"an edge cannot join {tail} to itself.", f"edges[{index}]")
        if (tail, head) in seen or (not drawn.directed and (head, tail) in seen):
            raise InputError(f"the edge from {tail} to {head} is given twice.", f"edges[{index}]")
        seen.add((tail, head))
    graph = graph_of(drawn)
    check_names(graph, "edges")
    check_ends(graph, start, drawn.goal)
    check_positions(drawn.positions, graph)


def check_names(names: Collection[str], place: str) -> None:
    """Ties go by alphabetical order, so that order must be beyond doubt."""
    if len(names) > MAX_STATES:
        raise InputError(f"there are {len(names)} names; the limit is {MAX_STATES}.", place)

    def as_read(name: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(16), name.lower())

    for first, second in pairwise(sorted(names)):
        if as_read(first) >= as_read(second):
            raise InputError(
                f'the alphabetical order of "{first}" and "{second}" is open to doubt. '
                "Use one letter case, and numbers of equal length.",
                place,
            )


def check_ends(graph: Graph, start: str | None, goal: str) -> None:
    for place, state in (("start", start), ("goal", goal)):
        if state is not None and state not in graph:
            raise InputError(f"{state} is not one of the states: {listed(graph)}.", place)
    if start == goal:
        raise InputError("the start and the goal must differ.", "goal")
    if start is not None and start not in costs_to_goal(graph, goal):
        raise InputError(f"no path leads from {start} to {goal}.", "goal")


def check_covers(given: Collection[str], names: Collection[str], place: str) -> None:
    if missing := [name for name in names if name not in given]:
        raise InputError(f"nothing is given for {listed(missing)}.", place)
    if extra := [name for name in given if name not in names]:
        raise InputError(f"leave out {listed(extra)}: only {listed(names)} belong here.", place)


def check_positions(positions: Positions, names: Collection[str]) -> None:
    if positions is not None:
        check_covers(positions, names, "positions")
        if len(set(positions.values())) < len(positions):
            raise InputError("two of these are the same point.", "positions")


def check_heuristic(h: Heuristic, states: Collection[str], goal: str, place: str) -> None:
    check_covers(h, states, place)
    if h[goal] != 0:
        raise InputError(f"a heuristic must be 0 at the goal, {goal}.", place)


def edge_rule(drawn: Drawn) -> str:
    way = "only in its own direction" if drawn.directed else "in either direction"
    return f"Each edge can be followed {way}, at the cost shown."


def show(drawn: Drawn, h: Heuristic | None = None, *, start: str = "", path: Iterable[str] = ()) -> Content:
    """The figure or, where no clear one exists, a table. A state that ``h`` lacks gets a question mark."""
    states = sorted(graph_of(drawn), key=lambda state: state != start)
    values = {} if h is None else {state: inline(h[state]) if state in h else "?" for state in states}
    notes = tuple((state, f"$h={values[state]}$" if values else "") for state in states)
    links = tuple(Link(tail, head, f"${inline(cost)}$") for tail, head, cost in drawn.edges)
    places = tuple(drawn.positions[state] for state in states) if drawn.positions else None
    joint = " to " if drawn.directed else "-"
    alt = (
        f"A graph. Its edges, with their costs: {'; '.join(f'{a}{joint}{b} {cost}' for a, b, cost in links)}."
    )
    if values:
        alt += f" Heuristic values: {'; '.join(f'{state} ${values[state]}$' for state in sorted(states))}."
    diagram = Diagram(notes, links, drawn.directed, places)
    if figure := draw(diagram, alt, shaded=(start, drawn.goal), bold=list(pairwise(path))):
        yield figure
    elif not path:
        yield from _table(graph_of(drawn), values)


def inline(value: Cost) -> str:
    """Maths that fits on one line of a figure."""
    return str(value) if "frac" in dec(value) else dec(value)


def _table(graph: Graph, values: Mapping[str, str]) -> Content:
    rows = [["State", "Edges lead to (cost)", "$h$"]]
    for state, successors in graph.items():
        edges = ", ".join(f"{head} (${inline(cost)}$)" for head, cost in successors.items())
        rows.append([state, edges or "none", f"${values.get(state)}$"])
    yield table([row if values else row[:2] for row in rows], header_columns=1)
