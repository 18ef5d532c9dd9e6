"""The greedy policy of a table of values, picked as arrows on the grid."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    formula,
    listed,
    table,
)
from exactam.generators.gridworld import wording
from exactam.generators.gridworld.figure import Marks, draw
from exactam.generators.gridworld.layouts import AGENTS, as_rows, layout
from exactam.generators.gridworld.wording import ARROWS
from exactam.generators.gridworld.world import (
    Agent,
    Cells,
    Intended,
    OffGrid,
    Rewards,
    Share,
    Slip,
    World,
    check_grid,
    motion_of,
)
from exactam.generators.mdp.bellman import Letter, short, weighted
from exactam.solvers.mdp import MDP, ONE, Action, Values, best_actions, expected_value

_SIZES = {"easy": ((2, 3), 0), "medium": ((2, 4), 1), "hard": ((3, 3), 0)}


class Rules(NamedTuple):
    intended: Intended = None
    slip: Annotated[Slip, Option("Without sideways slips the best neighbour always wins.")] = "sideways"
    off_grid: OffGrid = "illegal"
    symbol: Letter = "U"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        motion_of(self.slip, self.off_grid, self.intended)


class Estimates(NamedTuple):
    values: Rewards
    terminals: Cells = ()
    intended: Share | None = None
    agent: Agent = "robot"

    def check(self) -> None:
        check_grid(self.values, "values", terminals=self.terminals)


def estimates(rng: Rng, rules: Rules) -> Iterator[Estimates]:
    """Twins share the layout, so that their arrows are all legal."""
    plan, agent = layout(rng, *_SIZES[rules.difficulty]), rng.choice(AGENTS)
    drawn = ONE if rules.slip == "none" else rng.choice((Q(3, 5), Q(4, 5)))
    ends = {plan.goal: Q(rng.between(5, 15)), plan.pit: Q(-10 * rng.between(1, 4))}
    while True:
        values = {cell: Q(rng.between(1, 15)) for cell in plan.free} | ends
        intended = drawn if rules.intended is None else rules.intended
        yield Estimates(as_rows(plan.size, values), (plan.goal, plan.pit), intended, agent)


@form("gridworld/policy-from-values", "A policy from values", sample=estimates)
def policy_from_values(grid: Estimates, rules: Rules) -> Problem:
    """The best move in every cell, given a table of values and a risk of slipping."""
    # Every move from a cell has the same reward and discount, so neither can change which one is best.
    world = World(grid.values, grid.terminals, ONE, motion_of(rules.slip, rules.off_grid, grid.intended))
    if all(len(actions) == 1 for actions in world.mdp.actions):
        raise InputError("no cell has more than one move to choose from.", "values")
    values = list(world.rewards.values())
    best = {state: [action.name for action in best_actions(world.mdp, state, values)] for state in world.free}
    nearest = _picked(world, world.without_slips(), lambda action: expected_value(action, values))

    def arrows() -> Boxes:
        members = {
            world.names[state]: OneOf(
                moves[0], {a.name: ARROWS[a.name] for a in world.mdp.actions[state]}, also=moves
            )
            for state, moves in best.items()
        }
        return Boxes(members, lambda *shown: ", ".join(map(" ".join, zip(members, shown, strict=True))))

    tied = any(len(moves) > 1 for moves in best.values())
    part = Part(
        "policy",
        "Give the greedy move in each lettered cell, as an arrow."
        + " If moves tie, any of them will do." * tied,
        arrows,
        _mistakes(world, values, nearest),
        weight=3,
        choice_prompt=f"Which of these is {'a' if tied else 'the'} greedy policy?",
    )
    return Problem(
        statement=_statement(grid, world, rules.symbol),
        parts=[part],
        solution=_explain(world, values, best),
        workload=len(world.free),
        worthwhile=not tied
        and (not world.motion.each_side or nearest != [moves[0] for moves in best.values()]),
    )


def _picked(world: World, mdp: MDP, score: Callable[[Action], Q]) -> list[str]:
    return [max(mdp.actions[state], key=score).name for state in world.free]


def _mistakes(world: World, values: Values, nearest: list[str]) -> Iterator[Mistake]:
    yield Mistake("best-neighbour", wording.NO_SLIP, nearest)
    yield Mistake(
        "worst-case",
        "This judges each move by its worst outcome. A greedy policy goes by the expected value.",
        _picked(world, world.mdp, lambda action: min(values[state] for _, state in action.outcomes)),
    )
    yield Mistake(
        "values-as-costs",
        "This picks the lowest expected value. Values are rewards, not costs.",
        _picked(world, world.mdp, lambda action: -expected_value(action, values)),
    )
    yield Mistake(
        "best-case",
        "This judges each move by its best outcome. A greedy policy goes by the expected value.",
        _picked(world, world.mdp, lambda action: max(values[state] for _, state in action.outcomes)),
    )
    yield Mistake(
        "unweighted",
        "This treats the outcomes of a move as equally likely.",
        _picked(world, world.mdp, lambda a: Q(1, len(a.outcomes)) * sum(values[at] for _, at in a.outcomes)),
    )
    goal = max(world.rewards, key=world.rewards.__getitem__)

    def closeness(action: Action) -> Q:
        row, column = world.cells[action.outcomes[0][1]]
        return Q(-abs(row - goal[0]) - abs(column - goal[1]))

    feedback = "This heads for the best cell of the whole grid. A greedy policy looks just one step ahead."
    yield Mistake("toward-the-best-cell", feedback, _picked(world, world.without_slips(), closeness))


def _numbers(world: World) -> dict[int, str]:
    return dict(enumerate(map(dec, world.rewards.values())))


def _statement(grid: Estimates, world: World, letter: str) -> Content:
    yield (
        f"Each cell of this grid shows the current estimate ${letter}(s)$ of its value. "
        + wording.dark_walls(world)
        + "An episode stops in a cell marked **end**. " * bool(grid.terminals)
        + wording.moves(world, grid.agent)
    )
    boxes = {state: f"policy.{name}" for state, name in world.names.items()}
    yield draw(world, Marks(world.names, _numbers(world), boxes=boxes, tall=True), "value")
    yield "The greedy policy takes the move with the highest expected value of the next cell:"
    yield formula(rf"\pi(s) = \arg\max_a \sum_{{s'}} P(s' \mid s, a) \, {letter}(s')")


def _explain(world: World, values: Values, best: dict[int, list[str]]) -> Content:
    yield "For each move, weigh the value of every cell where the agent may land by its probability."
    rows = [["Cell", "Best move", "Its expected value", "Other moves"]]
    for state, moves in best.items():
        actions = world.mdp.actions[state]
        chosen = next(action for action in actions if action.name == moves[0])
        others = [f"{a.name} ${short(expected_value(a, values))}$" for a in actions if a.name not in moves]
        working = f"${weighted(chosen, values)} = {short(expected_value(chosen, values))}$"
        rows.append([world.names[state], listed(moves, "or"), working, ", ".join(others)])
    yield table(rows, header_columns=1)
    arrows = {state: moves[0] for state, moves in best.items()}
    yield draw(world, Marks(world.names, _numbers(world), arrows, tall=True), "value")
