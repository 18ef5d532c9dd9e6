"""Sentences and tables that the gridworld forms share."""

from collections.abc import Callable

from exactam.authoring import Table, dec, listed, literal, table
from exactam.generators.gridworld.world import World
from exactam.generators.mdp.bellman import q_working, short, signed, weighted
from exactam.solvers.mdp import Values, expected_value

ARROWS = {"up": r"$\uparrow$", "down": r"$\downarrow$", "left": r"$\leftarrow$", "right": r"$\rightarrow$"}
NO_SLIP = "This assumes that every move goes as chosen. Weigh each outcome by its probability."


def moves(world: World, agent: str) -> str:
    """Everything about choosing a move that a key can depend on."""
    text = f"At each step the {literal(agent)} must choose a move: up, down, left or right"
    text += "." if world.motion.may_hit_edge else ", but not off the grid."
    text += f" {chances(world)}"
    blocked = ["into a wall"] * world.has_walls + ["off the grid"] * world.motion.may_hit_edge
    if not world.motion.each_side:
        return text + f" It may choose a move {listed(blocked, 'or')}, and then stays put." * bool(blocked)
    return text + f" It may choose a move {listed(blocked, 'or')}." * bool(blocked) + f" {bumps(world)}"


def chances(world: World) -> str:
    motion = world.motion
    if motion.intended == 1:
        return "It always moves as chosen."
    outcomes = [f"moves as chosen with probability ${dec(motion.intended)}$"]
    if motion.each_side:
        outcomes.append(
            f"slips at a right angle to that with probability ${dec(motion.each_side)}$ to each side"
        )
    if motion.stay:
        outcomes.append(f"stays where it is with probability ${dec(motion.stay)}$")
    return f"It {listed(outcomes)}."


def bumps(world: World) -> str:
    slip, wall = " or slip" * bool(world.motion.each_side), "into a wall or " * world.has_walls
    return f"If a move{slip} would take it {wall}off the grid, it stays put."


def dark_walls(world: World) -> str:
    """A sentence for a grid that is drawn, with a space after it."""
    return "Dark cells are walls. " * world.has_walls


def grid_table(world: World, cell: Callable[[int], str], caption: str = "") -> Table:
    texts = [cell(state) for state in range(len(world.cells))]
    return table(world.as_grid(texts, "wall"), header_rows=0, caption=caption)


def named(world: World, state: int, maths: str) -> str:
    """A number with its cell's name."""
    return f"**{world.names.get(state, 'end')}**: ${maths}$"


def reward_table(world: World, caption: str = "") -> Table:
    rewards = list(world.rewards.values())
    return grid_table(world, lambda state: named(world, state, signed(rewards[state])), caption)


def of_cell(symbol: str, name: str) -> str:
    """Maths such as ``U_2(A)``."""
    return rf"{symbol}(\mathrm{{{name}}})"


def move_table(world: World, state: int, values: Values, symbol: str) -> Table:
    """The expected next value of each move from a cell."""
    rows = [
        [action.name, f"${weighted(action, values)}$", f"${short(expected_value(action, values))}$"]
        for action in world.mdp.actions[state]
    ]
    return table(
        [[f"Move from {world.names[state]}", f"Expected ${symbol}$ of the next cell", "Result"], *rows]
    )


def backed_up(world: World, state: int, values: Values, label: str) -> str:
    """A backup by the best move, where ``label`` is maths for the new value."""
    best = max(world.mdp.actions[state], key=lambda action: expected_value(action, values))
    return f"${label} = {q_working(best, values, world.gamma)}$ ({best.name})"
