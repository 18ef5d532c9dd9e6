"""The exact values of a fixed policy on a grid."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    bullets,
    dec,
    form,
    formula,
    listed,
    literal,
)
from exactam.generators.gridworld import wording
from exactam.generators.gridworld.figure import Marks, draw
from exactam.generators.gridworld.layouts import AGENTS, all_cells, as_rows, discount_and_chance, layout
from exactam.generators.gridworld.world import (
    MAX_SIDE,
    WALL,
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
from exactam.generators.mdp.bellman import (
    equation,
    evaluation_mistakes,
    short,
    signed,
    solved_for,
    value_answer,
)
from exactam.solvers.gridworld import MOVES, Cell, ahead
from exactam.solvers.mdp import ONE, Policy, Values, evaluate, never_ending, reachable

Arrow = Literal["up", "down", "left", "right", "end", "#"]

_SIZES = {"easy": ((2, 3), 1), "medium": ((2, 3), 0), "hard": ((3, 3), 1)}
_EASY_PAIR = ((Q(4, 5), Q(3, 4)),)
"""With this discount and probability, solving a cell's equation is a division by 0.8."""
_STEP_REWARDS = tuple(map(Q, range(-8, 1)))


class Steered(NamedTuple):
    rewards: Rewards
    policy: Annotated[tuple[tuple[Arrow, ...], ...], Limit(1, MAX_SIDE)]  # "end" marks a terminal
    gamma: Share = ONE
    intended: Share | None = None
    agent: Agent = "robot"

    def check(self) -> None:
        check_grid(self.rewards)
        check_alike(self.rewards, self.policy, "policy")

    def terminals(self) -> Cells:
        size = len(self.policy), len(self.policy[0])
        return tuple(cell for cell in all_cells(size) if self.policy[cell[0]][cell[1]] == "end")


def steered_grids(rng: Rng, rules: MoveRules) -> Iterator[Steered]:
    """The arrows grow as trees out of the terminals, and rewards are picked to keep inner values whole."""
    gamma, intended = discount_and_chance(rng, rules.gamma, rules.intended, rules.slip, _EASY_PAIR)
    agent, prize = rng.choice(AGENTS), 10 * rng.between(3, 8)
    while True:
        plan = layout(rng, *_SIZES[rules.difficulty])
        rewards = {plan.goal: Q(prize + rng.below(10)), plan.pit: Q(-5 * rng.between(2, 8))}
        arrows: dict[Cell, str] = dict.fromkeys(rewards, "end")
        while options := [
            (cell, move)
            for cell in plan.free
            if cell not in arrows
            for move in MOVES
            if ahead(cell, move) in arrows
        ]:
            cell, arrows[cell] = rng.choice(options)
        values = dict(rewards)
        inner = [ahead(cell, arrows[cell]) for cell in plan.free]
        for cell in list(arrows)[2:]:
            onward = gamma * intended * values[ahead(cell, arrows[cell])]
            for rewards[cell] in rng.shuffled(_STEP_REWARDS):
                values[cell] = (rewards[cell] + onward) / (1 - gamma * (1 - intended) or ONE)
                if values[cell].denominator in ((1,) if cell in inner else (1, 2, 4)):
                    break
        rows, columns = plan.size
        policy = tuple(tuple(arrows.get((r, c), WALL) for c in range(columns)) for r in range(rows))
        yield Steered(as_rows(plan.size, rewards), policy, gamma, intended, agent)  # type: ignore[arg-type]


@form("gridworld/policy-evaluation", "Evaluating a policy on a grid", sample=steered_grids)
def policy_evaluation(grid: Steered, rules: MoveRules) -> Problem:
    """The exact value of every cell when the agent follows the arrows."""
    world = World(
        grid.rewards, grid.terminals(), grid.gamma, motion_of(rules.slip, rules.off_grid, grid.intended)
    )
    policy = _policy(grid, world)
    values, symbol = evaluate(policy, world.gamma), rules.symbol + r"^\pi"
    depth = {state: len(reachable(policy, state)) for state in world.free}
    focus = max(depth, key=depth.__getitem__)
    labels = {state: wording.of_cell(symbol, name) for state, name in world.names.items()}
    known = {state: values[state] for state in range(len(values)) if state not in depth}
    part = Part(
        "values",
        f"Find the value ${symbol}(s)$ of each lettered cell.",
        lambda: Boxes({world.names[at]: value_answer(values[at], f"${labels[at]}$") for at in depth}),
        _mistakes(world, policy, values),
        weight=3,
        follows=lambda: solved_for(
            policy, world.gamma, {at: f"values.{world.names[at]}" for at in depth}, known
        ),
        choice_prompt=f"What is ${labels[focus]}$?",
        choice_box=world.names[focus],
    )
    return Problem(
        statement=_statement(grid, world, policy, symbol),
        parts=[part],
        solution=_explain(world, policy, values, labels, sorted(depth, key=depth.__getitem__)),
        workload=len(depth),
        worthwhile=depth[focus] > 2 and values[reachable(policy, focus)[-1]] > 0,
    )


def _policy(grid: Steered, world: World) -> Policy:
    policy = []
    for (row, column), actions in zip(world.cells, world.mdp.actions, strict=True):
        chosen = [
            action for action in actions if action.name == grid.policy[row][column] or not action.outcomes
        ]
        if not chosen:
            raise InputError(
                'this leaves the grid, which needs off_grid = "stay".', f"policy[{row}][{column}]"
            )
        policy += chosen
    if world.gamma == 1 and (endless := never_ending(policy)):
        cell = list(world.cells[endless[0]])
        raise InputError(f"from {cell} the policy never ends, so it needs a gamma below 1.", "policy")
    return policy


def _mistakes(world: World, policy: Policy, values: Values) -> Iterator[Mistake]:
    yield Mistake(
        "one-cell-ahead",
        "This is the value of the cell that the arrow points to. One more step separates the two.",
        [values[policy[state].outcomes[0][1]] for state in world.free],
    )
    flipped = evaluate([a._replace(reward=-a.reward) if a.outcomes else a for a in policy], world.gamma)
    yield Mistake(
        "cost-added", "Check the sign of each cell's own reward.", [flipped[at] for at in world.free]
    )
    yield from evaluation_mistakes(policy, world.gamma, world.free)
    actions = world.without_slips().actions
    sure = [next(a for a in each if a.name == b.name) for each, b in zip(actions, policy, strict=True)]
    if world.gamma < 1 or not never_ending(sure):
        values = evaluate(sure, world.gamma)
        yield Mistake("no-slip", wording.NO_SLIP, [values[state] for state in world.free])


def _statement(grid: Steered, world: World, policy: Policy, symbol: str) -> Content:
    bumps = bool(world.motion.each_side) or any(
        ahead(world.cells[state], policy[state].name) not in world.state for state in world.free
    )
    yield (
        r"Each cell of this grid shows its reward $R(s)$, and the arrows show a fixed policy $\pi$. "
        + wording.dark_walls(world)
        + "An episode stops in a cell marked **end**, whose value is just its reward. "
        * bool(world.terminals)
        + f"At each step the {literal(grid.agent)} chooses the move that its cell's arrow shows. "
        + wording.chances(world)
        + f" {wording.bumps(world)}" * bumps
    )
    numbers = dict(enumerate(map(signed, world.rewards.values())))
    arrows = {state: policy[state].name for state in world.free}
    yield draw(world, Marks(world.names, numbers, arrows, tall=True), "reward")
    yield (
        rf"With the discount $\gamma = {dec(world.gamma)}$, the value of following $\pi$ from a lettered "
        r"cell satisfies"
    )
    yield formula(rf"{symbol}(s) = R(s) + \gamma \sum_{{s'}} P(s' \mid s, \pi(s)) \, {symbol}(s')")


def _explain(
    world: World, policy: Policy, values: Values, labels: dict[int, str], order: list[int]
) -> Content:
    yield (
        r"The policy is fixed, so each cell has one linear equation, in which each weight is $\gamma$ times "
        "a probability. Start nearest an end, and put in each value once it is known."
    )
    unknown, lines = dict(labels), []
    for state in order:
        line = f"${labels[state]} = {equation(policy[state], world.gamma, unknown, values)}$"
        if all(after == state or after not in unknown for _, after in policy[state].outcomes):
            line += ", so "
            if kept := world.gamma * sum(p for p, after in policy[state].outcomes if after == state):
                line += rf"${dec(1 - kept)} \cdot {labels[state]} = {short((1 - kept) * values[state])}$ and "
            line += f"${labels[state]} = {short(values[state])}$"
            del unknown[state]
        lines.append(line + ".")
    yield bullets(lines)
    if unknown:
        yield (
            "Solved together, these give "
            f"{listed(f'${labels[at]} = {short(values[at])}$' for at in unknown)}."
        )
