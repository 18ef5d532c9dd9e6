"""The same searches in a maze, with the Manhattan distance as the heuristic."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

from exactam.authoring import Content, Drawing, Figure, InputError, Limit, Option, Problem, Rng, Symbol, form
from exactam.generators.graph_search import wording
from exactam.generators.graph_search.graphs import check_ends, check_names
from exactam.generators.graph_search.runs import TITLES, GoalRule, Method, RepeatRule, Task, TieRule, asked
from exactam.generators.graph_search.sampling import LETTERS
from exactam.solvers.graph_search import Graph, make_graph

BLOCKED = "#"
_SIDE = 32

Cell = tuple[int, int]
Row = Annotated[tuple[Annotated[str, Limit(1, 2)], ...], Limit(1, 12)]


class Rules(NamedTuple):
    algorithm: Annotated[
        Method | None, Option("Ask about one algorithm instead of depth-first search and A*.")
    ] = None
    rows: Annotated[int, Option("Rows of the maze."), Limit(3, 4)] = 4
    columns: Annotated[int, Option("Columns of the maze."), Limit(4, 6)] = 4
    ties: TieRule = "state"
    repeats: RepeatRule = "closed"
    goal_test: GoalRule = "expansion"


class Maze(NamedTuple):
    cells: Annotated[tuple[Row, ...], Limit(1, 12)]
    walls: tuple[tuple[Symbol, Symbol], ...] = ()  # each between two cells that share a side
    start: Symbol = "S"
    goal: Symbol = "G"

    def check(self) -> None:
        if len(set(map(len, self.cells))) > 1:
            raise InputError("the rows must have the same length.", "cells")
        names = [name for row in self.cells for name in row if name != BLOCKED]
        for name in names:
            if not (name.isascii() and name.isalnum()) or names.count(name) > 1:
                raise InputError(f'"{name}" will not do: a cell is "#" or has a name of its own.', "cells")
        check_names(names, "cells")
        sides = _sides(self.places())
        for index, (one, other) in enumerate(self.walls):
            if (one, other) not in sides and (other, one) not in sides:
                raise InputError(f"{one} and {other} are not cells that share a side.", f"walls[{index}]")
        check_ends(self.graph(), self.start, self.goal)

    def places(self) -> dict[str, Cell]:
        return {
            name: (row, column)
            for row, names in enumerate(self.cells)
            for column, name in enumerate(names)
            if name != BLOCKED
        }

    def graph(self) -> Graph:
        places, walls = self.places(), set(self.walls)
        ways = [(a, b, 1) for a, b in _sides(places) if (a, b) not in walls and (b, a) not in walls]
        return {name: {} for name in sorted(places)} | dict(make_graph(ways, directed=False))


def _sides(places: Mapping[str, Cell]) -> list[tuple[str, str]]:
    names = {cell: name for name, cell in places.items()}
    return [
        (name, names[beside])
        for name, (row, column) in places.items()
        for beside in ((row, column + 1), (row + 1, column))
        if beside in names
    ]


def mazes(rng: Rng, rules: Rules) -> Iterator[Maze]:
    """Twins share the cells and differ in their walls: a spanning tree of passages, and two loops."""
    cells = [(row, column) for row in range(rules.rows) for column in range(rules.columns)]
    start, goal = rng.sample(cells, 2)
    while not 3 <= abs(start[0] - goal[0]) + abs(start[1] - goal[1]) <= 4:
        start, goal = rng.sample(cells, 2)
    letters = iter(LETTERS)
    names = ["S" if cell == start else "G" if cell == goal else next(letters) for cell in cells]
    grid = tuple(tuple(names[at : at + rules.columns]) for at in range(0, len(names), rules.columns))
    sides = _sides(Maze(grid).places())
    while True:
        region, walls = {name: [name] for name in names}, []
        for one, other in rng.shuffled(sides):
            if region[one] is region[other]:
                walls.append((one, other))
            else:
                joined = region[one] + region[other]
                region.update(dict.fromkeys(joined, joined))
        yield Maze(grid, tuple(sorted(walls[2:])))


@form("graph-search/maze", "Search in a maze", sample=mazes)
def maze(given: Maze, rules: Rules) -> Problem:
    """Expansion order, path and cost in a maze, for any of the six algorithms."""
    places = given.places()
    row, column = places[given.goal]
    h = {name: abs(r - row) + abs(c - column) for name, (r, c) in places.items()}
    task = Task(given.graph(), given.start, given.goal, h, rules)
    methods: list[Method] = [rules.algorithm] if rules.algorithm else ["dfs", "astar"]
    runs = {method: task.run(method) for method in methods}

    def statement() -> Content:
        informed = "greedy" in methods or "astar" in methods
        yield (
            f"A robot searches this maze for a path from {task.start} to {task.goal}. Each named cell is a "
            "state. A move goes one cell up, down, left or right, costs 1, and cannot cross a thick wall."
            + f" The heuristic $h$ is the Manhattan distance to {task.goal}, ignoring walls."
            * informed
        )
        yield _draw(given, task.graph)
        yield wording.rules(task, methods)

    def solution() -> Content:
        for method in methods:
            yield from wording.explain(task, method)
        yield f"The cells of the path that {TITLES[methods[-1]]} returns are shaded."
        yield _draw(given, task.graph, runs[methods[-1]].path)

    return Problem(
        statement=statement(),
        parts=[asked(task, method, run) for method, run in runs.items()],
        solution=solution(),
        workload=sum(run.work for run in runs.values()),
        worthwhile=len(runs[methods[-1]].order) > len(runs[methods[-1]].path),
    )


def _draw(given: Maze, graph: Graph, path: Sequence[str] = ()) -> Figure:
    drawing = Drawing()
    for row, names in enumerate(given.cells):
        for column, name in enumerate(names):
            at = (column + 0.5) * _SIDE, (row + 0.5) * _SIDE
            fill = 70 if name == BLOCKED else 15 if name in (path or (given.start, given.goal)) else None
            drawing.rectangle(at, _SIDE, _SIDE, pen="faint", fill=fill)
            if name != BLOCKED:
                drawing.label(at, name)
    border = [BLOCKED] * (len(given.cells[0]) + 2)
    padded = [border, *([BLOCKED, *names, BLOCKED] for names in given.cells), border]
    for across, lines in ((False, padded), (True, list(map(list, zip(*padded, strict=True))))):
        for line, names_in_line in enumerate(lines):
            for edge, (one, other) in enumerate(pairwise(names_in_line)):
                if one != other and other not in graph.get(one, ()):
                    x, y = edge * _SIDE, (line - 0.5) * _SIDE
                    size = (_SIDE + 3, 3) if across else (3, _SIDE + 3)
                    drawing.rectangle((y, x) if across else (x, y), *size, pen="none", fill=100)
    walls = "; ".join(f"{one} and {other}" for one, other in given.walls) or "no two named cells"
    blocked = " A # is a blocked cell." * any(BLOCKED in names for names in given.cells)
    return drawing.figure(
        f"A maze. Its rows, from the top: {'; '.join(' '.join(names) for names in given.cells)}.{blocked} "
        f"Walls stand between {walls}."
    )
