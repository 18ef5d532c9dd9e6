"""A gridworld as an MDP. Cells are (row, column) from the top left; R(s) is paid in the cell being left."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.mdp import ONE, Action

Cell = tuple[int, int]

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
    may_hit_wall: bool


def open_cells(rewards: Sequence[Sequence[Q | None]]) -> list[Cell]:
    """The cells that are not walls, in reading order. A cell's place in this list is its state."""
    return [(r, c) for r, row in enumerate(rewards) for c, reward in enumerate(row) if reward is not None]


def grid_actions(
    rewards: Sequence[Sequence[Q | None]],
    terminals: Collection[Cell],
    teleports: Mapping[Cell, Cell],
    motion: Motion,
) -> list[list[Action]]:
    """The actions of each open cell. None in ``rewards`` is a wall."""
    states = {cell: state for state, cell in enumerate(open_cells(rewards))}

    def moves(row: int, column: int, reward: Q) -> list[Action]:
        here = states[row, column]
        ahead = {name: (row + down, column + right) for name, (down, right) in MOVES.items()}
        actions = []
        for name, target in ahead.items():
            if target not in states:
                on_grid = 0 <= target[0] < len(rewards) and 0 <= target[1] < len(rewards[0])
                if not (motion.may_hit_wall if on_grid else motion.may_hit_edge):
                    continue
            chances = [(motion.intended, states.get(target, here))]
            if motion.each_side:
                chances += [(motion.each_side, states.get(ahead[side], here)) for side in SIDEWAYS[name]]
            chances.append((motion.stay, here))
            actions.append(Action(name, reward, _merged(chances)))
        return actions

    actions = []
    for row, column in states:
        reward = rewards[row][column]
        assert reward is not None
        if (row, column) in terminals:
            actions.append([Action(EXIT, reward)])
        elif (row, column) in teleports:
            actions.append([Action(TELEPORT, reward, ((ONE, states[teleports[row, column]]),))])
        else:
            actions.append(moves(row, column, reward))
    return actions


def _merged(chances: Sequence[tuple[Q, int]]) -> tuple[tuple[Q, int], ...]:
    totals: dict[int, Q] = {}
    for probability, state in chances:
        if probability:
            totals[state] = totals[state] + probability if state in totals else probability
    return tuple(zip(totals.values(), totals, strict=True))
