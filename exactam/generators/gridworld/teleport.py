"""The grid that never ends: its goal sends the agent back to the start, and a shortcut has a penalty."""

from collections.abc import Callable, Iterator
from functools import cache

from exactam.authoring import (
    Boxes,
    Content,
    Mistake,
    Number,
    OneOf,
    Part,
    Problem,
    Q,
    Whole,
    YesNo,
    counted,
    dec,
    factor,
    form,
    formula,
    literal,
)
from exactam.generators.gridworld import wording
from exactam.generators.gridworld.circuits import Circuit, Rules, Solved, circuits, facts, solved
from exactam.generators.gridworld.figure import Marks, draw, route_arrows
from exactam.generators.gridworld.wording import of_cell
from exactam.generators.mdp.bellman import NO_DISCOUNT, short, signed, value_answer
from exactam.rational import decimal_places, to_decimal
from exactam.solvers.mdp import discounted_sum, expected_value


@form("gridworld/teleport", "A grid that never ends", sample=circuits, facts=facts)
def teleport(grid: Circuit, rules: Rules) -> Problem:
    """Values from the start's value, which of two cells is worth more, and whether a shortcut pays."""
    found = solved(grid, rules)
    world, values = found.world, found.values
    state = {name: world.state[cell] for name, cell in grid.labels.items()}
    label = {name: of_cell(rules.symbol + "^*", name) for name in state}
    penalty = world.rewards[grid.labels[grid.through]]
    threshold = cache(lambda: found.threshold(grid))
    passes = f"every optimal route from {grid.start} pass through {grid.through}?"
    asked = grid.goal, grid.through

    def worth(name: str) -> Number:
        value, text = values[state[name]], f"${label[name]}$"
        if any(values[state[one]].denominator != 1 for one in asked):
            return value_answer(value, text)
        # A cell with a penalty is plainly worth less than a free one next to the goal.
        ceiling = world.gamma * values[state[grid.goal]] - 1
        return Whole(value, text, within=(None, ceiling if value <= ceiling else None))

    parts = [
        Part(
            "values",
            f"Find ${label[grid.goal]}$ and ${label[grid.through]}$.",
            Boxes({name: worth(name) for name in asked}),
            _value_mistakes(found, *(state[name] for name in asked)),
            weight=2,
            choice_prompt=f"What is ${label[grid.through]}$?",
            choice_box=grid.through,
            reveals=["route"],
        )
    ]
    if grid.compare:
        one, other = grid.compare
        gap = values[state[one]] - values[state[other]]
        relations = {"greater": ">", "equal": "=", "less": "<"}
        options = {key: f"${label[one]} {sign} {label[other]}$" for key, sign in relations.items()}
        answer = OneOf("greater" if gap > 0 else "less" if gap else "equal", options)
        parts.append(Part("compare", f"How do the values of {one} and {other} compare?", answer))
    parts.append(
        Part(
            "route",
            f"With the rewards as shown, does {passes}",
            lambda: YesNo(penalty > threshold()),
            _route_mistakes(grid.through),
        )
    )
    if (changed := grid.new_reward) is not None:
        parts.append(
            Part(
                "changed",
                f"Suppose that the reward of {grid.through} were ${dec(changed)}$ instead, and the values "
                f"were worked out afresh. Would {passes}",
                lambda: YesNo(changed > threshold()),
                _route_mistakes(grid.through),
            )
        )
    parts.append(
        Part(
            "break-even",
            f"If the reward of {grid.through} changes, the values may change with it. At what reward of "
            f"{grid.through} is passing through it exactly as good, from {grid.start}, as avoiding it?",
            lambda: value_answer(threshold()),
            reveals=["route", "changed"],
            default=False,
        )
    )
    return Problem(
        statement=_statement(grid, found, rules.symbol, label[grid.start]),
        parts=parts,
        solution=_explain(grid, found, label, threshold),
        workload=len(world.cells),
    )


def _value_mistakes(found: Solved, goal: int, through: int) -> Iterator[Mistake]:
    """Only two: their values are seldom keys, so more of them among the choices would mark the key out."""
    gamma, world = found.world.gamma, found.world
    steps = [
        (found.policy[state].reward, expected_value(found.policy[state], found.values))
        for state in (goal, through)
    ]
    yield Mistake("no-discount", NO_DISCOUNT, [now + later for now, later in steps])
    once = [
        discounted_sum([world.rewards[cell] for cell in found.route(state)], gamma)
        for state in (goal, through)
    ]
    yield Mistake("episode-ends", "This stops at the goal. The agent is sent back and earns more.", once)


def _route_mistakes(name: str) -> list[Mistake]:
    return [
        Mistake(
            "penalty-avoided",
            f"A penalty can be worth paying. Compare what {name} costs with what arriving sooner gains.",
            False,
        ),
        Mistake(
            "shortest-route",
            f"A shorter route need not be better. Compare what {name} costs with what arriving sooner gains.",
            True,
        ),
    ]


def _marks(grid: Circuit, found: Solved) -> Marks:
    world = found.world
    numbers = {world.state[cell]: signed(reward) for cell, reward in world.rewards.items() if reward}
    return Marks({world.state[cell]: name for name, cell in grid.labels.items()}, numbers)


def _statement(grid: Circuit, found: Solved, letter: str, start: str) -> Content:
    world = found.world
    yield (
        "Each cell of this grid has the reward $R(s)$ shown, or 0 if none is shown. "
        f"{wording.dark_walls(world)}{wording.moves(world, grid.agent)} In {grid.goal} the "
        f"{literal(grid.agent)} has no choice: its next step teleports it to {grid.start}. "
        "This goes on for ever."
    )
    yield draw(world, _marks(grid, found), "reward")
    value = found.values[world.state[grid.labels[grid.start]]]
    given = f"= {dec(value)}" if decimal_places(value, 6) is not None else rf"\approx {to_decimal(value, 6)}"
    yield (
        rf"The discount is $\gamma = {dec(world.gamma)}$. You are told that ${start} {given}$. The optimal "
        r"values satisfy"
    )
    yield formula(rf"{letter}^*(s) = R(s) + \gamma \max_{{s'}} {letter}^*(s')")
    yield "where $s'$ ranges over the cells that can be reached from $s$ in one step."


def _explain(grid: Circuit, found: Solved, label: dict[str, str], threshold: Callable[[], Q]) -> Content:
    world, values, gamma = found.world, found.values, dec(found.world.gamma)
    state = {name: world.state[cell] for name, cell in grid.labels.items()}

    def working(name: str) -> str:
        action = found.policy[state[name]]
        onward = factor(short(expected_value(action, values)))
        return (
            rf"${label[name]} = {dec(action.reward)} + {gamma} \cdot {onward} = {short(values[state[name]])}$"
        )

    yield f"**The goal.** The step after {grid.goal} leads to {grid.start}, so {working(grid.goal)}."
    yield (
        rf"**Other cells.** Work outward from {grid.goal}: a cell is worth its reward plus $\gamma$ times "
        "the value of its best neighbour. The grid shows the values, with arrows along a best route."
    )
    route = found.route(state[grid.start])
    numbers = {
        at: short(value) if decimal_places(value, 4) is not None else to_decimal(value, 2)
        for at, value in enumerate(values)
    }
    yield draw(world, Marks(_marks(grid, found).names, numbers, route_arrows(world, route)), "value")
    yield f"So {', and '.join(map(working, [grid.through, *(grid.compare or ())]))}."
    if route[-1] == grid.labels[grid.goal]:
        entering = "passes through" if grid.labels[grid.through] in route else "avoids"
        yield (
            f"**The route.** That best route takes {counted(len(route) - 1, 'move')} and {entering} "
            f"{grid.through}."
        )
    yield from _break_even(grid, found, threshold())


def _break_even(grid: Circuit, found: Solved, threshold: Q) -> Content:
    even = solved(grid.paying(threshold), found.rules)
    name, world = grid.through, even.world
    start, state = (world.state[grid.labels[one]] for one in (grid.start, name))
    value, onward = even.values[start], expected_value(even.policy[state], even.values)
    gamma, goal = dec(world.gamma), grid.labels[grid.goal]
    text = f"**The shortcut.** Suppose first that {name} is always avoided. "
    if (around := even.approach(grid, grid.goal)) is not None:
        text += (
            f"Then {grid.goal} pays once in every {around + 1} steps, so it is worth "
            f"${dec(world.rewards[goal])} / (1 - {gamma}^{{{around + 1}}}) = "
            f"{short(even.values[world.state[goal]])}$. "
        )
    yield text + (
        f"{grid.start} is then worth ${short(value)}$, and the best cell after {name} is worth "
        f"${short(onward)}$. Let $r$ be the reward of {name}."
    )
    if (approach := even.approach(grid, name)) is not None:
        yield (
            f"{name} lies {counted(approach, 'move')} from {grid.start}, so entering it breaks even when "
            rf"${gamma}^{{{approach}}} \cdot (r + {gamma} \cdot {factor(short(onward))}) = {short(value)}$."
        )
    verdicts = [
        f"at ${dec(reward)}$ it {'is' if reward > threshold else 'is not'}"
        for reward in (found.world.rewards[grid.labels[name]], grid.new_reward)
        if reward is not None
    ]
    yield f"Going through {name} is better just when $r > {short(threshold)}$: {', and '.join(verdicts)}."
