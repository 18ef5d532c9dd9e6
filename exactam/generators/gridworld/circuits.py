"""The instance, sampler and facts of the grid that never ends."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Annotated, Any, NamedTuple

from exactam.authoring import Difficulty, InputError, Limit, Option, Q, Rng, Symbol
from exactam.generators.gridworld.layouts import AGENTS, all_cells, as_rows
from exactam.generators.gridworld.world import Agent, OffGrid, Rewards, Rows, World, check_grid, motion_of
from exactam.generators.mdp.bellman import Letter
from exactam.solvers.gridworld import Cell, distances
from exactam.solvers.mdp import ZERO, Policy, Values, expected_value, policy_iteration, reachable
from exactam.solvers.thresholds import entry_threshold

_SIZES = {"easy": ((3, 3), 1), "medium": ((3, 4), 2), "hard": ((4, 4), 3)}
_LONGEST = 6
_HALF = Q(1, 2)


def _check_gamma(gamma: Q) -> None:
    if not Q(1, 100) <= gamma <= Q(999, 1000):
        raise InputError("a grid that never ends needs a discount from 0.01 to 0.999.", "gamma")


class Rules(NamedTuple):
    gamma: Annotated[Q, Option("The discount. Any but 1/2 calls for a calculator.")] = _HALF
    off_grid: OffGrid = "illegal"
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        _check_gamma(self.gamma)


class Circuit(NamedTuple):
    rewards: Rewards
    labels: Annotated[dict[Symbol, Cell], Limit(3, 40)]
    start: Symbol = "A"
    goal: Symbol = "G"
    through: Symbol = "B"
    compare: tuple[Symbol, Symbol] | None = None
    new_reward: Q | None = None
    gamma: Q = _HALF
    agent: Agent = "robot"

    def check(self) -> None:
        _check_gamma(self.gamma)
        check_grid(self.rewards, labels=self.labels.values())
        if len(set(self.labels.values())) < len(self.labels):
            raise InputError("two labels stand on the same cell.", "labels")
        used = [("start", self.start), ("goal", self.goal), ("through", self.through)]
        for key, name in used + [("compare", name) for name in self.compare or ()]:
            if name not in self.labels:
                raise InputError(f'"{name}" is not one of the labels.', key)
        if len({self.start, self.goal, self.through}) < 3:
            raise InputError("start, goal and through must be three different cells.")

    def paying(self, reward: Q) -> "Circuit":
        """The same grid with another reward in the cell of the shortcut."""
        down, across = self.labels[self.through]
        row = (*self.rewards[down][:across], reward, *self.rewards[down][across + 1 :])
        return self._replace(rewards=(*self.rewards[:down], row, *self.rewards[down + 1 :]))


class Solved(NamedTuple):
    world: World
    rules: Rules
    policy: Policy
    values: Values

    def route(self, state: int) -> list[Cell]:
        """The cells that the policy visits, as far as the goal or until it repeats itself."""
        cells = [self.world.cells[at] for at in reachable(self.policy, state)]
        goal = self.world.teleports[0][0]
        return cells[: cells.index(goal) + 1] if goal in cells else cells

    def threshold(self, grid: Circuit) -> Q:
        start, through = (self.world.state[grid.labels[name]] for name in (grid.start, grid.through))
        reward = entry_threshold(self.world.mdp, start, through)
        if reward is None:
            raise InputError("the start needs both a way to this cell and a way to avoid it.", "through")
        return reward

    def approach(self, grid: Circuit, name: str) -> int | None:
        """The moves from the start to that cell, if a best route gets there over cells that pay nothing."""
        start, target = grid.labels[grid.start], grid.labels[name]
        special = {grid.labels[grid.goal], grid.labels[grid.through]}
        blank = {cell for cell, reward in self.world.rewards.items() if not reward} - special
        moves = distances(blank | {target}, start).get(target)
        first, there = (self.values[self.world.state[cell]] for cell in (start, target))
        return moves if moves and start in blank and self.world.gamma**moves * there == first else None


def solved(grid: Circuit, rules: Rules) -> Solved:
    return _solved(grid.rewards, grid.labels[grid.goal], grid.labels[grid.start], grid.gamma, rules)


@lru_cache(maxsize=4)
def _solved(rows: Rows, goal: Cell, start: Cell, gamma: Q, rules: Rules) -> Solved:
    world = World(rows, (), gamma, motion_of("none", rules.off_grid, None), ((goal, start),))
    far = distances(world.state, goal)
    nearness = [Q(-far.get(cell, 0)) for cell in world.cells]
    direct = [max(each, key=lambda action: expected_value(action, nearness)) for each in world.mdp.actions]
    policy, values = policy_iteration(world.mdp, direct)
    assert values is not None
    return Solved(world, rules, policy, values)


def _places(rng: Rng, size: tuple[int, int], walls: int) -> tuple[list[Cell], dict[str, Cell], int, int, int]:
    """Open cells and labels; then the moves to the shortcut, and to the goal through it and round it."""
    while True:
        cells = rng.shuffled(all_cells(size))[walls:]
        start, goal, *others = cells
        to_goal = distances(cells, goal)
        if len(to_goal) < len(cells) or not 2 <= to_goal[start] <= _LONGEST - 2:
            continue
        from_start = distances(cells, start)
        for cell in others:
            if from_start[cell] + to_goal[cell] == to_goal[start]:
                around = distances(set(cells) - {cell}, start).get(goal, 0)
                if to_goal[start] < around <= _LONGEST:
                    return cells, {"A": start, "G": goal, "B": cell}, from_start[cell], to_goal[start], around


def circuits(rng: Rng, rules: Rules) -> Iterator[Circuit]:
    """With a discount of 1/2, the goal's value by either route and the break-even reward are whole."""
    (size, walls), gamma, agent = _SIZES[rules.difficulty], rules.gamma, rng.choice(AGENTS)
    goal = Q(2 ** (_LONGEST + 1) * rng.between(1, 4))  # its value if B is avoided, which twins share
    while True:
        cells, labels, entry, direct, around = _places(rng, size, walls)
        even = int(goal * (gamma ** (around - entry) - gamma ** (direct - entry)))
        # Each penalty is clearly milder or, as often, clearly harsher than the one that breaks even.
        gaps = range(-even // 5 + 1, -even * 4 // 5 + 1)
        # Where B is worth entering, the values hold the gap divided by this.
        lap = 2 ** (direct + 1) - 1 if gamma == _HALF else 1
        whole = [gap for gap in gaps if gap % lap == 0]
        if not whole:
            continue
        penalty = Q(even + rng.choice(whole) if rng.chance(1, 2) else even - rng.choice(gaps))
        changed = Q(even + rng.choice((-1, 1)) * rng.choice(gaps))
        rewards = dict.fromkeys(cells, ZERO) | {
            labels["B"]: penalty,
            labels["G"]: Q(int(goal * (1 - gamma ** (around + 1)))),
        }
        grid = Circuit(as_rows(size, rewards), labels, new_reward=changed, gamma=gamma, agent=agent)
        found, sign = solved(grid, rules), rng.between(-1, 1)
        plain = {cell: found.values[found.world.state[cell]] for cell in cells if cell not in labels.values()}
        pairs = [
            (c, d) for c, d in permutations(plain, 2) if (plain[c] > plain[d]) - (plain[c] < plain[d]) == sign
        ]
        if pairs and penalty != changed:
            c, d = rng.choice(pairs)
            yield grid._replace(labels=labels | {"C": c, "D": d}, compare=("C", "D"))


def facts(grid: Circuit, rules: Rules) -> dict[str, Any]:
    found = solved(grid, rules)
    world = found.world
    return {
        "optimal_values": world.as_grid([*found.values], None),
        "labelled_values": {name: found.values[world.state[cell]] for name, cell in grid.labels.items()},
        "route": found.route(world.state[grid.labels[grid.start]]),
        "break_even_reward": found.threshold(grid),
    }
