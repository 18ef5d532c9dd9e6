"""The same searches in a maze, with the Manhattan distance as the heuristic."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, NamedTuple

from exactam.authoring import Content, Drawing, Figure, InputError, Limit, Option, Problem, Rng, Symbol, form
from exactam.generators.graph_search import wording
from exactam.generators.graph_search.graphs import check_ends, check_names
from exactam.generators.graph_search.runs import TITLES, GoalRule, Method, RepeatRule, Task, TieRule, asked
from exactam.generators.graph_search.sampling import LETTERS
from exactam.solvers.graph_search import Graph, Heuristic, make_graph

BLOCKED = "#"
_SIDE = 32
_LOOPS = 2

Cell = tuple[int, int]
Side = tuple[str, str]
Row = Annotated[tuple[Annotated[str, Limit(1, 2)], ...], Limit(1, 12)]
Cells = Annotated[tuple[Row, ...], Limit(1, 12)]


class Rules(NamedTuple):
    algorithm: Annotated[
        Method | None, Option("Ask about one algorithm instead of depth-first search and A*.")
    ] = None
    rows: Annotated[int, Option("Rows of the maze."), Limit(3, 4)] = 4
    columns: Annotated[int, Option("Columns of the maze."), Limit(4, 6)] = 4
    ties: TieRule = "state"
    repeats: RepeatRule = "closed"
    goal_test: GoalRule = "expansion"

    @property
    def methods(self) -> list[Method]:
        return [self.algorithm] if self.algorithm else ["dfs", "astar"]


class Maze(NamedTuple):
    cells: Cells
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
        sides = _sides(self.cells)
        for index, (one, other) in enumerate(self.walls):
            if (one, other) not in sides and (other, one) not in sides:
                raise InputError(f"{one} and {other} are not cells that share a side.", f"walls[{index}]")
        check_ends(self.graph(), self.start, self.goal)

    def graph(self) -> Graph:
        graph = {name: {**steps} for name, steps in _open_field(self.cells).items()}
        for one, other in self.walls:
            graph[one].pop(other, None)
            graph[other].pop(one, None)
        return graph


def _places(cells: Cells) -> dict[str, Cell]:
    return {
        name: (row, column)
        for row, names in enumerate(cells)
        for column, name in enumerate(names)
        if name != BLOCKED
    }


def _sides(cells: Cells) -> list[Side]:
    lines = [*cells, *zip(*cells, strict=True)]
    return [side for line in lines for side in pairwise(line) if BLOCKED not in side]


@lru_cache(maxsize=1)
def _open_field(cells: Cells) -> Graph:
    """The maze without its walls."""
    ways = make_graph(((one, other, 1) for one, other in _sides(cells)), directed=False)
    return {name: ways.get(name, {}) for name in sorted(_places(cells))}


@lru_cache(maxsize=1)
def _manhattan(cells: Cells, goal: str) -> Heuristic:
    places = _places(cells)
    row, column = places[goal]
    return {name: abs(r - row) + abs(c - column) for name, (r, c) in places.items()}


def mazes(rng: Rng, rules: Rules) -> Iterator[Maze]:
    """Twins share the cells and the walls around S, so every order offered begins with an open move."""
    cells = [(row, column) for row in range(rules.rows) for column in range(rules.columns)]
    start, goal = rng.sample(cells, 2)
    while not 3 <= abs(start[0] - goal[0]) + abs(start[1] - goal[1]) <= 4:
        start, goal = rng.sample(cells, 2)
    letters = iter(LETTERS)
    names = ["S" if cell == start else "G" if cell == goal else next(letters) for cell in cells]
    grid = tuple(tuple(names[at : at + rules.columns]) for at in range(0, len(names), rules.columns))
    sides = _sides(grid)
    first = _walls(names, rng.shuffled(sides))[_LOOPS:]
    shared = [side for side in sides if "S" in side]
    ways, walls = [side for side in shared if side not in first], [side for side in shared if side in first]
    if len(ways) < 2:  # the first move should take some thought
        return
    others = [side for side in sides if side not in shared]
    while True:
        further = _walls(names, ways + rng.shuffled(others))[_LOOPS:]
        yield Maze(grid, tuple(sorted(walls + further)))


def _walls(names: Sequence[str], sides: Sequence[Side]) -> list[Side]:
    """The sides that are left when each in turn is opened unless it would make a loop."""
    leader, walls = {name: name for name in names}, []
    for side in sides:
        one, other = side
        while one != leader[one]:
            one = leader[one]
        while other != leader[other]:
            other = leader[other]
        if one == other:
            walls.append(side)
        leader[one] = other
    return walls


@lru_cache(maxsize=1)
def _task(given: Maze, rules: Rules) -> Task:
    return Task(given.graph(), given.start, given.goal, _manhattan(given.cells, given.goal), rules)


def _workload(given: Maze, rules: Rules) -> int:
    return sum(map(_task(given, rules).work, rules.methods))


@form("graph-search/maze", "Search in a maze", sample=mazes, workload=_workload)
def maze(given: Maze, rules: Rules) -> Problem:
    """Expansion order, path and cost in a maze, for any of the six algorithms."""
    task, methods = _task(given, rules), rules.methods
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
        workload=_workload(given, rules),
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
