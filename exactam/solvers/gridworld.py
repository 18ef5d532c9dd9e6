"""A gridworld as an MDP. Cells are (row, column) from the top left; R(s) is paid in the cell being left."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.mdp import ONE, Action

Cell = tuple[int, int]
Outcomes = tuple[tuple[Q, int], ...]

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
SIDEWAYS = {
    "up": ("left", "right"),
    "down": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}
EXIT, TELEPORT = "exit", "teleport"


class Motion(NamedTuple):
    intended: Q
    each_side: Q
    stay: Q
    may_hit_edge: bool
    """Whether a move off the grid may be chosen. A blocked move or slip always leaves the agent in place."""


def grid_actions(
    rewards: Mapping[Cell, Q],
    size: tuple[int, int],
    terminals: Collection[Cell],
    teleports: Mapping[Cell, Cell],
    motion: Motion,
) -> list[list[Action]]:
    """The actions of each cell. A cell's place in ``rewards`` is its state; an absent one is a wall."""
    cells = tuple(rewards)
    actions = []
    for (cell, reward), moves in zip(rewards.items(), _moves(cells, size, motion), strict=True):
        if cell in terminals:
            actions.append([Action(EXIT, reward)])
        elif cell in teleports:
            actions.append([Action(TELEPORT, reward, ((ONE, cells.index(teleports[cell])),))])
        else:
            actions.append([Action(name, reward, outcomes) for name, outcomes in moves])
    return actions


def ahead(cell: Cell, move: str) -> Cell:
    return cell[0] + MOVES[move][0], cell[1] + MOVES[move][1]


def distances(cells: Collection[Cell], source: Cell) -> dict[Cell, int]:
    """The fewest moves from ``source`` to each of the ``cells`` that can be reached through the others."""
    found, queue = {source: 0}, [source]
    for row, column in queue:
        for down, right in MOVES.values():
            near = row + down, column + right
            if near in cells and near not in found:
                found[near] = found[row, column] + 1
                queue.append(near)
    return found


@lru_cache(maxsize=256)
def _moves(cells: Sequence[Cell], size: tuple[int, int], motion: Motion) -> list[list[tuple[str, Outcomes]]]:
    states = {cell: state for state, cell in enumerate(cells)}

    def allowed(row: int, column: int) -> bool:
        return motion.may_hit_edge or (0 <= row < size[0] and 0 <= column < size[1])

    def outcomes(cell: Cell, move: str) -> Outcomes:
        chances = [(motion.intended, ahead(cell, move))]
        chances += [(motion.each_side, ahead(cell, side)) for side in SIDEWAYS[move] if motion.each_side]
        totals: dict[int, Q] = {}
        for probability, target in [*chances, (motion.stay, cell)]:
            if probability:
                state = states.get(target, states[cell])
                totals[state] = totals[state] + probability if state in totals else probability
        return tuple(zip(totals.values(), totals, strict=True))

    return [[(move, outcomes(cell, move)) for move in MOVES if allowed(*ahead(cell, move))] for cell in cells]
