"""Sentences and tables that the gridworld forms share."""

from collections.abc import Callable

from exactam.authoring import Table, dec, listed, literal, table
from exactam.generators.gridworld.world import World
from exactam.generators.mdp.bellman import q_working, short, signed, weighted
from exactam.solvers.mdp import Values, expected_value

ARROWS = {"up": r"$\uparrow$", "down": r"$\downarrow$", "left": r"$\leftarrow$", "right": r"$\rightarrow$"}
NO_SLIP = "This assumes that every move goes as chosen. Weigh each outcome by its probability."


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
    if not motion.each_side:
        return text + f" It may choose a move {listed(blocked, 'or')}, and then stays put." * bool(blocked)
    text += f" It may choose a move {listed(blocked, 'or')}." * bool(blocked)
    return text + f" If a move or slip would take it {'into a wall or ' * walls}off the grid, it stays put."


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
    return q_working(best, values, world.gamma)
