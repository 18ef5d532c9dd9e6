"""One Bellman backup of one cell, from a given table of values."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    bullets,
    dec,
    entered,
    form,
    formula,
    greatest,
    side_by_side,
)
from exactam.generators.gridworld import wording
from exactam.generators.gridworld.layouts import AGENTS, as_rows, discount_and_chance, layout
from exactam.generators.gridworld.world import (
    Agent,
    Cells,
    MoveRules,
    Rewards,
    Share,
    World,
    check_alike,
    check_grid,
    motion_of,
)
from exactam.generators.mdp.bellman import q_mistakes, q_working, short
from exactam.solvers.gridworld import Cell
from exactam.solvers.mdp import ONE, Values, q_value

_EDGES = {"easy": 2, "medium": 1, "hard": 0}
"""How many edges of the grid the cell touches."""


class ValuedGrid(NamedTuple):
    rewards: Rewards
    values: Rewards
    cell: Cell
    terminals: Cells = ()
    gamma: Share = ONE
    intended: Share | None = None
    agent: Agent = "robot"

    def check(self) -> None:
        check_grid(self.rewards, terminals=self.terminals, cell=[self.cell])
        check_alike(self.rewards, self.values, "values")
        if self.cell in self.terminals:
            raise InputError("this cannot be a terminal cell.", "cell")


def valued_grids(rng: Rng, rules: MoveRules) -> Iterator[ValuedGrid]:
    """Twins share all but the table of values."""
    gamma, intended = discount_and_chance(rng, rules.gamma, rules.intended, rules.slip)
    cells: list[Cell] = []
    while not cells:
        plan = layout(rng, (3, 3), 1)
        cells = [cell for cell in plan.free if (cell[0] != 1) + (cell[1] != 1) == _EDGES[rules.difficulty]]
    cell, agent = rng.choice(cells), rng.choice(AGENTS)
    ends = {plan.goal: Q(rng.between(20, 30)), plan.pit: Q(-5 * rng.between(1, 6))}
    rewards = as_rows(plan.size, {free: Q(-rng.between(1, 4)) for free in plan.free} | ends)
    while True:
        values = as_rows(plan.size, {free: Q(rng.between(-5, 20)) for free in plan.free} | ends)
        yield ValuedGrid(rewards, values, cell, tuple(ends), gamma, intended, agent)


@form("gridworld/bellman-backup", "One Bellman backup", sample=valued_grids)
def one_backup(grid: ValuedGrid, rules: MoveRules) -> Problem:
    """The Q-value of each move from one cell, and the cell's new value, from a table of estimates."""
    world = World(
        grid.rewards, grid.terminals, grid.gamma, motion_of(rules.slip, rules.off_grid, grid.intended)
    )
    values = [value for row in grid.values for value in row if not isinstance(value, str)]
    state = world.state[grid.cell]
    name, actions = world.names[state], world.mdp.actions[state]
    scores = {action.name: q_value(action, values, world.gamma) for action in actions}
    # The best move's Q-value is the next part's key.
    lesser = [move for move in scores if scores[move] < max(scores.values())]
    alone = next(iter(lesser or scores))
    labels = {move: rf"$Q(\mathrm{{{name}}}, \text{{{move}}})$" for move in scores}
    parts = [
        Part(
            "q-values",
            f"Find the Q-value of each move that can be chosen in {name}.",
            lambda: Boxes(
                {move: Number(score, labels[move], decimal=True) for move, score in scores.items()}
            ),
            _mistakes(world, state, values, list),
            weight=2,
            choice_prompt=f"What is {labels[alone]}?",
            choice_box=alone,
            choices=4,
        ),
        Part(
            "backup",
            f"One step of value iteration updates ${wording.of_cell(rules.symbol, name)}$ from these "
            "estimates. What is its new value?",
            Number(max(scores.values()), decimal=True),
            _backup_mistakes(world, state, values, list(scores.values())),
            follows=lambda: greatest(entered(f"q-values.{move}") for move in scores),
        ),
    ]
    return Problem(
        statement=_statement(grid, world, values, rules.symbol),
        parts=parts,
        solution=_explain(world, state, values, labels, scores),
        workload=len(actions),
        worthwhile=len(lesser) == len(scores) - 1,
    )


def _mistakes(
    world: World, state: int, values: Values, answer: Callable[[list[Q]], object]
) -> Iterator[Mistake]:
    yield from q_mistakes(world.mdp.actions[state], values, world.gamma, answer)
    sure = world.without_slips().actions[state]
    yield Mistake(
        "no-slip", wording.NO_SLIP, answer([q_value(action, values, world.gamma) for action in sure])
    )


def _backup_mistakes(world: World, state: int, values: Values, scores: Sequence[Q]) -> Iterator[Mistake]:
    yield from _mistakes(world, state, values, max)
    feedback = "This averages over the moves. The agent chooses, so take the best one."
    yield Mistake("average-of-actions", feedback, sum(scores, Q(0)) / len(scores))


def _statement(grid: ValuedGrid, world: World, values: Values, letter: str) -> Content:
    yield (
        f"These grids show the reward $R(s)$ of each cell and the current estimate ${letter}(s)$ of its "
        "value. "
        + "An episode stops in a cell marked **end**. " * bool(grid.terminals)
        + wording.moves(world, grid.agent)
    )
    yield side_by_side(
        wording.reward_table(world, "Rewards $R$"),
        wording.grid_table(
            world, lambda at: wording.named(world, at, dec(values[at])), f"Estimates ${letter}$"
        ),
    )
    yield rf"The discount is $\gamma = {dec(world.gamma)}$, and the Q-value of a move is"
    yield formula(rf"Q(s, a) = R(s) + \gamma \sum_{{s'}} P(s' \mid s, a) \, {letter}(s')")


def _explain(
    world: World, state: int, values: Values, labels: dict[str, str], scores: dict[str, Q]
) -> Content:
    yield "For each move, weigh the estimate of every cell where the agent may land by its probability."
    yield bullets(
        f"{labels[action.name][:-1]} = {q_working(action, values, world.gamma)}$"
        for action in world.mdp.actions[state]
    )
    best = max(scores, key=scores.__getitem__)
    yield f"The new value is the largest of these, ${short(scores[best])}$, from the move **{best}**."
