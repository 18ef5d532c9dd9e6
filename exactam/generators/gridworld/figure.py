"""Drawing a grid, with arrows, a route or places to answer."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from exactam.authoring import XY, Drawing, Figure, text_width
from exactam.generators.gridworld.world import World
from exactam.solvers.gridworld import MOVES, Cell


class Marks(NamedTuple):
    """What the cells hold, each by its state."""

    names: Mapping[int, str]
    numbers: Mapping[int, str]  # maths
    arrows: Mapping[int, str] = {}
    boxes: Mapping[int, str] = {}
    tall: bool = False  # whether there is a second line, for arrows or boxes


def draw(world: World, marks: Marks, meaning: str) -> Figure:
    """``meaning`` says what the numbers are. Names and numbers share a cell's top line."""
    drawing, (rows, columns) = Drawing(), world.size
    names = dict(marks.names) | {
        world.state[cell]: "end" for cell in world.terminals if world.state[cell] not in marks.names
    }
    texts = {
        state: ": ".join(
            [f"**{names.get(state)}**"] * (state in names)
            + [f"${marks.numbers.get(state)}$"] * (state in marks.numbers)
        )
        for state in (*names, *marks.numbers)
    }
    width = max([62 if marks.tall else 46, *(text_width(text) + 14 for text in texts.values())])
    height = 46 if marks.tall else 34
    lines = []
    for down in range(rows):
        described = []
        for across in range(columns):
            x, y = across * width, down * height
            state = world.state.get((down, across))
            ends = (down, across) in world.terminals
            drawing.rectangle((x, y), width, height, fill=55 if state is None else 10 if ends else None)
            if state is None:
                described.append("wall")
                continue
            if state in texts:
                drawing.label((x, y - height / 2 + 9), texts[state])
            words = [names[state]] if state in names else []
            if state in marks.numbers:
                words.append(f"{meaning} ${marks.numbers[state]}$")
            if state in marks.arrows:
                _arrow(drawing, (x, y + 7), MOVES[marks.arrows[state]], 9 if marks.tall else 7)
                words.append(f"arrow {marks.arrows[state]}")
            if state in marks.boxes:
                drawing.slot((x, y + 9), marks.boxes[state], width=40)
            described.append(", ".join(words) or "empty")
        lines.append(f"Row {down + 1}: {'; '.join(described)}.")
    return drawing.figure(
        f"A grid of {rows} rows and {columns} columns, from the top left. {' '.join(lines)}"
    )


def _arrow(drawing: Drawing, at: XY, step: Cell, reach: float) -> None:
    down, right = step[0] * reach, step[1] * reach
    drawing.arrow((at[0] - right, at[1] - down), (at[0] + right, at[1] + down))


def route_arrows(world: World, route: Sequence[Cell]) -> dict[int, str]:
    """The move out of each cell of a route."""
    moves = {step: move for move, step in MOVES.items()}
    steps = {cell: (after[0] - cell[0], after[1] - cell[1]) for cell, after in pairwise(route)}
    return {world.state[cell]: moves[step] for cell, step in steps.items() if step in moves}
