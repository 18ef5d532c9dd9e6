"""The instance, options, sampler and facts of value iteration on a grid."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Difficulty, InputError, Limit, Option, Q, Rng
from exactam.generators.gridworld.layouts import (
    AGENTS,
    Layout,
    all_cells,
    as_rows,
    discount_and_chance,
    layout,
)
from exactam.generators.gridworld.world import (
    Agent,
    Cells,
    Gamma,
    Intended,
    OffGrid,
    Rewards,
    Share,
    SlipRule,
    Teleports,
    World,
    check_grid,
    motion_of,
    world_of,
)
from exactam.generators.mdp.bellman import Letter
from exactam.solvers.gridworld import Cell, distances
from exactam.solvers.mdp import ONE, ways_out

FIRST_POSITIVE = (2, 3, 4, 5)
"""The rounds in which a sampled start may turn positive. Later ones are too much work by hand."""
ROUNDS_SEARCHED = 100

_SIZES = {"easy": (2, 3, 2), "medium": (3, 3, 3), "hard": (3, 4, 3)}
_TRIES = 12
_TEXTBOOK = Layout((3, 4), (0, 3), (1, 3), distances(set(all_cells((3, 4))) - {(1, 1), (1, 3)}, (0, 3)))
del _TEXTBOOK.free[0, 3]


class Rules(NamedTuple):
    rounds: Annotated[Annotated[int, Limit(2, 10)] | None, Option("Rounds asked: 3, or 2 if easy.")] = None
    rows: Annotated[Annotated[int, Limit(2, 5)] | None, Option("Rows: 3, or 2 if easy.")] = None
    columns: Annotated[Annotated[int, Limit(2, 5)] | None, Option("Columns: 3, or 4 if hard.")] = None
    walls: Annotated[Annotated[int, Limit(0, 6)] | None, Option("Walls: one for every eight cells.")] = None
    layout: Annotated[
        Literal["drawn", "textbook"], Option("Draw a layout, or keep to Russell and Norvig's 4 by 3 world.")
    ] = "drawn"
    prize: Annotated[int, Option("The largest size of a terminal reward."), Limit(10, 1000)] = 100
    step_reward: Annotated[Q | None, Option("One reward for all other cells. Drawn for each unless set.")] = (
        None
    )
    gamma: Gamma = None
    intended: Intended = None
    each_side: Annotated[Share | None, Option("The probability of a slip to each side. Overrides slip.")] = (
        None
    )
    stay: Annotated[Share | None, Option("The probability of not moving. Overrides slip.")] = None
    slip: SlipRule = "stay"
    off_grid: OffGrid = "illegal"
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        motion_of(self.slip, self.off_grid, self.intended, self.each_side, self.stay)
        if self.layout == "textbook" and (self.rows, self.columns, self.walls) != (None, None, None):
            raise InputError(
                "the textbook layout has its own rows, columns and walls. Leave those out.", "layout"
            )
        rows, columns = self.size()
        if (self.walls or 0) > rows * columns - 4:
            raise InputError(
                f"a {rows} by {columns} grid has room for {rows * columns - 4} at most.", "walls"
            )

    def size(self) -> tuple[int, int]:
        rows, columns, _ = _SIZES[self.difficulty]
        return self.rows or rows, self.columns or columns

    def last_round(self) -> int:
        return self.rounds or _SIZES[self.difficulty][2]


class Grid(NamedTuple):
    rewards: Rewards
    terminals: Cells = ()
    start: Cell | None = None
    cell: Cell | None = None  # the one whose value is asked alone
    teleports: Teleports = ()
    gamma: Share = ONE
    intended: Share | None = None
    each_side: Share | None = None
    stay: Share | None = None
    step_rewards: tuple[Q, Q] | None = None  # a range in which the facts list each change of the best policy
    agent: Agent = "robot"

    def check(self) -> None:
        jumps = [cell for pair in self.teleports for cell in pair]
        check_grid(
            self.rewards, terminals=self.terminals, start=[self.start], cell=[self.cell], teleports=jumps
        )
        for key, cells in (("start", [self.start]), ("cell", [self.cell]), ("teleports", jumps)):
            if any(cell in self.terminals for cell in cells):
                raise InputError("this cannot be a terminal cell.", key)
        if len(dict(self.teleports)) < len(self.teleports):
            raise InputError("two teleports leave from the same cell.", "teleports")

    def world(self, rules: Rules) -> World:
        motion = motion_of(rules.slip, rules.off_grid, self.intended, self.each_side, self.stay)
        return world_of(self.rewards, self.terminals, self.gamma, motion, self.teleports)


def grids(rng: Rng, rules: Rules) -> Iterator[Grid]:
    """Twins share the motion, the discount and roughly the goal's reward, so their values are of one size."""
    size, agent = rules.size(), rng.choice(AGENTS)
    walls = size[0] * size[1] // 8 if rules.walls is None else rules.walls
    given = motion_of(rules.slip, rules.off_grid, rules.intended, rules.each_side, rules.stay)
    settled = (rules.intended, rules.each_side, rules.stay) != (None, None, None)
    gamma, intended = discount_and_chance(rng, rules.gamma, given.intended if settled else None, rules.slip)
    motion = given if settled else motion_of(rules.slip, rules.off_grid, intended)
    # Few goal rewards would give few keys, which a student could then tell from the mistakes by sight.
    spread = max(4, rules.prize // 5)
    lowest = rng.between(rules.prize * 2 // 5, rules.prize - spread)
    while True:
        wanted = rng.choice(FIRST_POSITIVE)
        for tried in range(_TRIES + 1):
            plan = _TEXTBOOK if rules.layout == "textbook" else layout(rng, size, walls)
            rewards = {
                cell: Q(-rng.below(4)) if rules.step_reward is None else rules.step_reward
                for cell in plan.free
            }
            rewards[plan.goal] = Q(rng.between(lowest, lowest + spread))
            rewards[plan.pit] = Q(-rng.between(1, rules.prize))
            rows, ends = as_rows(plan.size, rewards), (plan.goal, plan.pit)
            world = world_of(rows, ends, gamma, motion, ())
            # Some options rule out some rounds, so the last try takes any.
            rounds = FIRST_POSITIVE if tried == _TRIES else (wanted,)
            starts = [
                cell
                for cell, far in plan.free.items()
                if far < rounds[-1] and world.first_positive(world.state[cell], rounds[-1]) in rounds
            ]
            if starts:
                near = [cell for cell, far in plan.free.items() if far < min(3, rules.last_round())]
                yield Grid(
                    rows, ends, rng.choice(starts), rng.choice(near), (), gamma, *motion[:3], None, agent
                )
                break
        else:
            return


def facts(grid: Grid, rules: Rules) -> dict[str, Any]:
    world = grid.world(rules)
    found = optimal_facts(world)
    found["iterates"] = [
        world.as_grid([*world.table(round)], None) for round in range(max(4, rules.last_round()) + 1)
    ]
    if grid.start is not None:
        found["first_positive_round"] = world.first_positive(world.state[grid.start], ROUNDS_SEARCHED)
    if grid.step_rewards is not None:
        found["policy_changes"] = _policy_changes(world, *grid.step_rewards)
    return found


def optimal_facts(world: World) -> dict[str, Any]:
    # Only `solve` needs this solver, and PrairieLearn imports everything afresh.
    from exactam.solvers.optimal_values import NoOptimum, optimal_values

    optimum = optimal_values(world.mdp)
    if isinstance(optimum, NoOptimum):
        why = optimum.why(lambda state: str(list(world.cells[state])))
        return {"optimal_values": None, "no_optimal_values": why}
    return {
        "optimal_values": world.as_grid(
            ["-inf" if value is None else value for value in optimum.values], None
        ),
        "optimal_policy": world.as_grid([action and action.name for action in optimum.policy], None),
        "optimal_actions": world.as_grid([[action.name for action in tied] for tied in optimum.best], None),
    }


def _policy_changes(world: World, low: Q, high: Q) -> list[Q]:
    from exactam.solvers.thresholds import policy_changes

    if low >= high:
        raise InputError("give the lower end of the range first.", "step_rewards")
    if world.gamma == 1 and (high > 0 or len(ways_out(world.mdp.actions)) < len(world.cells)):
        cause = "with gamma = 1 the range must end at 0 or below, and every cell needs a way to a terminal."
        raise InputError(cause, "step_rewards")
    return [change.reward for change in policy_changes(world.mdp, world.free, low, high)]
