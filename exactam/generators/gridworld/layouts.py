"""Sampling grids, and discounts and probabilities whose products are easy by hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactam.authoring import Q, Rng
from exactam.generators.gridworld.world import WALL, Rows, Slip
from exactam.solvers.gridworld import Cell, distances
from exactam.solvers.mdp import ONE

AGENTS = ("robot", "rover", "drone", "cart", "courier")

_EASY_PAIRS = ((Q(4, 5), Q(3, 4)), (Q(4, 5), Q(1, 2)), (Q(1, 2), Q(4, 5)))
_DISCOUNTS = (Q(1, 2), Q(4, 5), Q(9, 10))


class Layout(NamedTuple):
    size: tuple[int, int]
    goal: Cell
    pit: Cell
    free: dict[Cell, int]  # each with its distance from the goal


def as_rows(size: tuple[int, int], rewards: Mapping[Cell, Q]) -> Rows:
    return tuple(
        tuple([rewards.get((down, across), WALL) for across in range(size[1])]) for down in range(size[0])
    )


def all_cells(size: tuple[int, int]) -> list[Cell]:
    return [(down, across) for down in range(size[0]) for across in range(size[1])]


def layout(rng: Rng, size: tuple[int, int], walls: int) -> Layout:
    """Two terminals and some walls, placed so that every other cell has a way to the goal."""
    cells = all_cells(size)
    while True:
        goal, pit, *blocked = rng.sample(cells, 2 + walls)
        free = {cell for cell in cells if cell not in (goal, pit, *blocked)}
        found = distances(free, goal)
        del found[goal]
        if len(found) == len(free) and len(distances(free, pit)) > 1:
            return Layout(size, goal, pit, found)


def discount_and_chance(
    rng: Rng, gamma: Q | None, intended: Q | None, slip: Slip, pairs: Sequence[tuple[Q, Q]] = _EASY_PAIRS
) -> tuple[Q, Q]:
    """The discount and the probability of moving as chosen, each drawn unless it is given."""
    if intended is None and slip == "none":
        intended = ONE
    if intended is not None:
        return rng.choice(_DISCOUNTS) if gamma is None else gamma, intended
    if gamma is not None:
        return gamma, rng.choice((Q(3, 5), Q(4, 5)))
    return rng.choice(pairs)
