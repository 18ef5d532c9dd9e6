"""What the gridworld forms share: the fields of their instances and options, and a grid as an MDP."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple, TypeVar

from exactam.authoring import Convention, Cosmetic, Difficulty, InputError, Limit, Name, Option, Q, counted
from exactam.generators.mdp.bellman import Letter
from exactam.solvers.gridworld import Cell, Motion, grid_actions
from exactam.solvers.mdp import MDP, ONE, ZERO, Values, sweep

T = TypeVar("T")

MAX_SIDE = 15
WALL: Literal["#"] = "#"

Rows = tuple[tuple[Q | Literal["#"], ...], ...]
Rewards = Annotated[Rows, Limit(1, MAX_SIDE)]
Cells = tuple[Cell, ...]
Teleports = tuple[tuple[Cell, Cell], ...]
Agent = Annotated[Name, Cosmetic]
Slip = Literal["stay", "sideways", "none"]
Share = Annotated[Q, Limit(0, 1)]

Gamma = Annotated[Share | None, Option("The discount. Drawn unless set.")]
Intended = Annotated[Share | None, Option("The probability of moving as chosen. Drawn unless set.")]
SlipRule = Annotated[
    Slip,
    Convention(
        "What happens when the agent does not move as chosen.",
        {"uw-cs540": "none", "aima": "sideways", "berkeley-cs188": "sideways"},
    ),
]
OffGrid = Annotated[
    Literal["illegal", "stay"],
    Convention(
        "Whether a move off the grid is forbidden, or leaves the agent in place.",
        {"aima": "stay", "berkeley-cs188": "stay"},
    ),
]


class MoveRules(NamedTuple):
    gamma: Gamma = None
    intended: Intended = None
    slip: SlipRule = "stay"
    off_grid: OffGrid = "illegal"
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        motion_of(self.slip, self.off_grid, self.intended)


EXACT_MOVES = Motion(ONE, ZERO, ZERO, may_hit_edge=False)


def motion_of(
    slip: Slip, off_grid: str, intended: Q | None, each_side: Q | None = None, stay: Q | None = None
) -> Motion:
    """The probabilities that are given, completed: what ``intended`` alone leaves over goes to the slip."""
    if each_side is None and stay is None:
        if intended is None:
            intended = ONE if slip == "none" else Q(4, 5)
        if slip == "none" and intended < 1:
            raise InputError(
                'slip is "none", so every move goes as chosen. Set slip, or leave this out.', "intended"
            )
        each_side = (1 - intended) / 2 if slip == "sideways" else None
        stay = 1 - intended if slip == "stay" else None
    each_side, stay = each_side or ZERO, stay or ZERO
    if intended is None:
        intended = max(ZERO, 1 - 2 * each_side - stay)
    if (whole := intended + 2 * each_side + stay) != 1:
        raise InputError(
            f"the probabilities of a move must sum to 1, but intended + 2 * each_side + stay is {whole}."
        )
    return Motion(intended, each_side, stay, off_grid == "stay")


def check_grid(rewards: Rows, place: str = "rewards", /, **named: Iterable[Cell | None]) -> None:
    """The rows must make a rectangle, and the cells under each key must be open cells of it."""
    width = len(rewards[0])
    if not 1 <= width <= MAX_SIDE:
        raise InputError(f"a row needs from 1 to {MAX_SIDE} cells, not {width}.", f"{place}[0]")
    for index, row in enumerate(rewards):
        if len(row) != width:
            raise InputError(
                f"this row has {counted(len(row), 'cell')}, but the first has {width}.", f"{place}[{index}]"
            )
    if sum(reward != WALL for row in rewards for reward in row) < 2:
        raise InputError("a grid needs at least two cells that are not walls.", place)
    for key, cells in named.items():
        for down, across in filter(None, cells):
            if not (0 <= down < len(rewards) and 0 <= across < width):
                last = f"[{len(rewards) - 1}, {width - 1}]"
                raise InputError(
                    f"[{down}, {across}] is off the grid, which runs from [0, 0] to {last}.", key
                )
            if rewards[down][across] == WALL:
                raise InputError(f"[{down}, {across}] is a wall.", key)


def check_alike(rewards: Rows, rows: Sequence[Sequence[object]], place: str) -> None:
    """Another grid must have the same size and the same walls."""
    if [[item == WALL for item in row] for row in rows] != [
        [item == WALL for item in row] for row in rewards
    ]:
        raise InputError(f'this needs the same size as "rewards", and "{WALL}" in the same cells.', place)


class World:
    """A grid as an MDP. Its states are the open cells in reading order; ``free`` ones are not terminal."""

    def __init__(
        self, rows: Rows, terminals: Cells, gamma: Q, motion: Motion, teleports: Teleports = ()
    ) -> None:
        self.rows, self.terminals, self.teleports = rows, terminals, teleports
        self.gamma, self.motion, self.size = gamma, motion, (len(rows), len(rows[0]))
        self.rewards = {
            (down, across): reward
            for down, row in enumerate(rows)
            for across, reward in enumerate(row)
            if not isinstance(reward, str)
        }
        self.cells = list(self.rewards)
        self.has_walls = len(self.cells) < self.size[0] * self.size[1]
        self.state = {cell: state for state, cell in enumerate(self.cells)}
        self.free = [state for cell, state in self.state.items() if cell not in terminals]
        if not self.free:
            raise InputError("every cell is terminal, so there is nothing to ask.", "terminals")
        self.mdp = self.moving(motion)
        self._tables: dict[int, Values] = {0: [ZERO] * len(self.cells)}

    def moving(self, motion: Motion) -> MDP:
        actions = grid_actions(self.rewards, self.size, self.terminals, dict(self.teleports), motion)
        return MDP(actions, self.gamma)

    def without_slips(self) -> MDP:
        return self.moving(EXACT_MOVES._replace(may_hit_edge=self.motion.may_hit_edge))

    @cached_property
    def names(self) -> dict[int, str]:
        """Letters for the free states or, if those run out, names such as ``r0c3``."""
        if len(self.free) <= len(ascii_uppercase):
            return dict(zip(self.free, ascii_uppercase, strict=False))
        return {state: "r{}c{}".format(*self.cells[state]) for state in self.free}

    def table(self, round: int) -> Values:
        """The values after that round of value iteration."""
        if round not in self._tables:
            self._tables[round] = sweep(self.mdp, self.table(round - 1))
        return self._tables[round]

    def first_positive(self, state: int, at_most: int) -> int | None:
        return next((round for round in range(1, at_most + 1) if self.table(round)[state] > 0), None)

    def as_grid(self, by_state: Sequence[T], wall: T) -> list[list[T]]:
        return [
            [
                by_state[self.state[down, across]] if (down, across) in self.state else wall
                for across in range(self.size[1])
            ]
            for down in range(self.size[0])
        ]


world_of = lru_cache(maxsize=4)(World)
"""A sampler and then its form look at the same world, and so share its tables."""
