"""The tables of value iteration, and the first round in which the start's value is positive."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from exactam.authoring import (
    Boxes,
    Content,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rounded,
    Term,
    Whole,
    bullets,
    dec,
    entered,
    form,
    formula,
    listed,
    side_by_side,
)
from exactam.generators.gridworld import wording
from exactam.generators.gridworld.grids import FIRST_POSITIVE, ROUNDS_SEARCHED, Grid, Rules, facts, grids
from exactam.generators.gridworld.wording import of_cell
from exactam.generators.gridworld.world import World
from exactam.generators.mdp.bellman import backup_term, iteration_mistakes, short, value_answer
from exactam.solvers.mdp import Values, value_iteration

_ROUNDS_BY_HAND = 3
"""Past this many rounds, decimals grow long and whole tables are too much to ask by default."""
_BACKUPS_SHOWN = 30


class _Round(Whole):
    """A round's number. As a choice it stands among four neighbours, which do not depend on it if sampled."""

    def closed(self) -> list[Q]:
        shift = max(0, int(self.key) - FIRST_POSITIVE[-1]) + min(0, int(self.key) - FIRST_POSITIVE[0])
        return [Q(round + shift) for round in FIRST_POSITIVE]


@form("gridworld/value-iteration", "Value iteration on a grid", sample=grids, facts=facts, primary=True)
def iteration(grid: Grid, rules: Rules) -> Problem:
    """The table after each round of value iteration, and the first round in which the start is positive."""
    world, last, letter = grid.world(rules), rules.last_round(), rules.symbol
    focus = world.state[grid.cell or grid.start or world.cells[world.free[0]]]
    by_hand = last <= _ROUNDS_BY_HAND
    rounds = range(1, last + 1)
    question = f"What is ${of_cell(f'{letter}_{{{last}}}', world.names[focus])}$?"

    def number(round: int, state: int) -> Number:
        label = f"${of_cell(f'{letter}_{{{round}}}', world.names[state])}$"
        value = world.table(round)[state]
        return value_answer(value, label) if by_hand else Rounded(value, label)

    parts = [
        Part(
            "tables",
            f"Fill in the values after round{'s 1 and 2' if last == 2 else f's 1 to {last}'}. "
            "Each table is laid out like the grid.",
            lambda: Boxes({_box(world, k, state): number(k, state) for k in rounds for state in world.free}),
            _mistakes(world, last, lambda wrong: [wrong[k][state] for k in rounds for state in world.free]),
            weight=4,
            blocks=_blanks(world, rounds, letter),
            follows=lambda: _from_round_before(world, last),
            choice_prompt=question,
            choice_box=_box(world, last, focus),
            default=by_hand,
        ),
        Part(
            "value",
            question,
            lambda: number(last, focus),
            # Each mistake after the first two is a whole run of its own.
            islice(_mistakes(world, last, lambda wrong: wrong[last][focus]), None if by_hand else 2),
            weight=2,
            reveals=["tables"],
            default=not by_hand,
        ),
    ]
    start = None if grid.start is None else world.state[grid.start]
    positive = None if start is None else world.first_positive(start, ROUNDS_SEARCHED)
    if start is not None and positive is not None:
        parts.append(
            Part(
                "first-positive",
                "Value iteration goes on for as long as needed. What is the first round $k$ in which the "
                f"start has ${of_cell(f'{letter}_k', world.names[start])} > 0$?",
                lambda: _Round(positive, "$k$", within=(1, None)),
                _round_mistakes(positive),
                choices=len(FIRST_POSITIVE),
                counts_steps=True,
            )
        )
    return Problem(
        statement=_statement(grid, world, letter),
        parts=parts,
        solution=_explain(world, rules, focus, start, positive),
        workload=len(world.free) * last,
    )


def _box(world: World, round: int, state: int) -> str:
    return f"{world.names[state]}-{round}"


def _blanks(world: World, rounds: range, letter: str) -> Content:
    def cell(round: int) -> Callable[[int], str]:
        return lambda state: (
            f"[[tables.{_box(world, round, state)}]]"
            if state in world.names
            else f"${dec(world.table(1)[state])}$"
        )

    yield side_by_side(*(wording.grid_table(world, cell(k), f"${letter}_{{{k}}}$") for k in rounds))


def _from_round_before(world: World, last: int) -> dict[str, Term]:
    def values(round: int) -> Callable[[int], Term | Q]:
        return lambda state: (
            entered(f"tables.{_box(world, round, state)}")
            if state in world.names
            else world.table(round)[state]
        )

    return {
        _box(world, round, state): backup_term(world.mdp, state, values(round - 1))
        for round in range(2, last + 1)
        for state in world.free
    }


def _mistakes(world: World, last: int, answer: Callable[[Sequence[Values]], object]) -> Iterator[Mistake]:
    yield from iteration_mistakes(world.mdp, [world.table(round) for round in range(last + 2)], answer)
    yield Mistake("no-slip", wording.NO_SLIP, answer(value_iteration(world.without_slips(), last)))


def _round_mistakes(positive: int) -> Iterator[Mistake]:
    feedback = "The value is not yet positive then. A terminal's reward itself first appears in round 1."
    yield Mistake("round-too-early", feedback, positive - 1 or None)
    yield Mistake("round-too-late", "The table of zeros is round 0, not round 1.", positive + 1)


def _statement(grid: Grid, world: World, letter: str) -> Content:
    text = "Each cell of this grid shows its reward $R(s)$."
    if grid.terminals:
        text += " An episode stops in a cell marked **end**."
    if grid.start is not None:
        text += f" The start is {world.names[world.state[grid.start]]}."
    text += f" {wording.moves(world, grid.agent)}"
    for source, target in grid.teleports:
        names = [world.names[world.state[cell]] for cell in (source, target)]
        text += " From {} it has no choice: its next step takes it to {}.".format(*names)
    yield text
    yield wording.reward_table(world)
    yield (
        f"Value iteration starts from ${letter}_0(s) = 0$ in every cell. With the discount "
        rf"$\gamma = {dec(world.gamma)}$, each round computes a new table from the one before:"
    )
    yield formula(
        rf"{letter}_{{k+1}}(s) = R(s) + \gamma \max_a \sum_{{s'}} P(s' \mid s, a) \, {letter}_k(s')"
    )
    if grid.terminals:
        yield f"In an **end** cell, ${letter}_0(s) = 0$ too, and from then on ${letter}_{{k+1}}(s) = R(s)$."


def _explain(world: World, rules: Rules, focus: int, start: int | None, positive: int | None) -> Content:
    last, letter = rules.last_round(), rules.symbol

    def backup(round: int, state: int) -> str:
        label = of_cell(f"{letter}_{{{round}}}", world.names[state])
        return wording.backed_up(world, state, world.table(round - 1), label)

    def shown(round: int) -> Callable[[int], str]:
        values = world.table(round)
        return lambda state: f"${short(values[state])}$"

    yield (
        f"Every value in round 0 is 0, so ${letter}_1(s) = R(s)$. After that, each cell uses the move with "
        "the best expected value. That move is named in brackets."
    )
    if len(world.free) * (last - 1) <= _BACKUPS_SHOWN:
        for round in range(2, last + 1):
            yield f"**Round {round}.**"
            yield bullets(backup(round, state) for state in world.free)
    else:
        yield f"For example, in round {last}:"
        yield wording.move_table(world, focus, world.table(last - 1), f"{letter}_{{{last - 1}}}")
        yield f"So {backup(last, focus)}."
    # The step that makes the start positive may read a later table than those that are asked.
    tables = max(last, positive - 1) if positive and positive in FIRST_POSITIVE else last
    yield side_by_side(
        *(wording.grid_table(world, shown(k), f"${letter}_{{{k}}}$") for k in range(1, tables + 1))
    )
    if start is None:
        return
    if positive is None:
        yield f"The value of the start is not positive in any of the first {ROUNDS_SEARCHED} rounds."
        return
    history = listed(f"${short(world.table(round)[start])}$" for round in range(1, positive + 1))
    beyond = f" The last step is {backup(positive, start)}." if positive > last else ""
    yield (
        f"**The start.** From round 1 on, {world.names[start]} has the value{'s' * (positive > 1)} "
        f"{history}, so it is first positive in round {positive}.{beyond}"
    )
