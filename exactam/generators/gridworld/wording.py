"""Sentences and tables that the gridworld forms share."""

from collections.abc import Callable

from exactam.authoring import Q, Table, dec, factor, listed, literal, table
from exactam.generators.gridworld.world import World
from exactam.generators.mdp.bellman import short, weighted
from exactam.solvers.mdp import Values, expected_value

ARROWS = {"up": r"$\uparrow$", "down": r"$\downarrow$", "left": r"$\leftarrow$", "right": r"$\rightarrow$"}
NO_SLIP = "This assumes that every move goes as chosen. Weigh each outcome by its probability."


def signed(reward: Q) -> str:
    return f"+{dec(reward)}" if reward > 0 else dec(reward)


def moves(world: World, agent: str) -> str:
    """Everything about moving that a key can depend on."""
    motion, walls = world.motion, len(world.cells) < world.size[0] * world.size[1]
    text = f"At each step the {literal(agent)} must choose a move: up, down, left or right"
    text += "." if motion.may_hit_edge else ", but not off the grid."
    if motion.intended == 1:
        text += " It always moves as chosen."
    else:
        chances = [f"moves as chosen with probability ${dec(motion.intended)}$"]
        if motion.each_side:
            chances.append(
                f"slips at a right angle to that with probability ${dec(motion.each_side)}$ to each side"
            )
        if motion.stay:
            chances.append(f"stays where it is with probability ${dec(motion.stay)}$")
        text += f" It {listed(chances)}."
    blocked = ["into a wall"] * walls + ["off the grid"] * motion.may_hit_edge
    if blocked:
        text += f" A move {listed(blocked, 'or')} may be chosen."
    if motion.each_side and not motion.may_hit_edge:
        blocked.append("off the grid")
    if blocked:
        text += f" If a move{' or slip' * bool(motion.each_side)} would take it {listed(blocked, 'or')}, it stays where it is."
    return text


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


def backed_up(world: World, state: int, values: Values) -> str:
    """Maths for a backup by the best move."""
    best = max(world.mdp.actions[state], key=lambda action: expected_value(action, values))
    mean = weighted(best, values)
    result = best.reward + world.gamma * expected_value(best, values)
    held = f"({mean})" if len(best.outcomes) > 1 else factor(mean)
    return rf"{dec(best.reward)} + {dec(world.gamma)} \cdot {held} = {short(result)}"
