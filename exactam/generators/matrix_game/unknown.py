"""Inverse: the values of an unknown payoff that make a given outcome an equilibrium."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Real,
    Rng,
    Whole,
    bullets,
    form,
    frac,
    listed,
)
from exactam.generators.matrix_game.games import (
    MAX_ACTIONS,
    PLAYERS_UNNAMED,
    SIZES,
    Actions,
    Columns,
    MatrixGame,
    Rows,
    Story,
    exact,
    opening,
    pairs_rule,
    size,
    some_cast,
)
from exactam.generators.matrix_game.named import Named, Players
from exactam.solvers.matrix_game import PLAYERS, Cell
from exactam.solvers.unknown_payoff import Comparison, Entry, comparisons, values_allowed

Entries = Annotated[
    tuple[Annotated[tuple[Q | Literal["x"], ...], Limit(1, MAX_ACTIONS)], ...], Limit(1, MAX_ACTIONS)
]


class Rules(NamedTuple):
    rows: Rows = None
    columns: Columns = None
    difficulty: Difficulty = "medium"


class Puzzle(NamedTuple):
    row_payoffs: Entries
    col_payoffs: Entries
    cell: Cell  # the outcome that is to be an equilibrium
    players: Players = PLAYERS_UNNAMED
    story: Story = "game"
    row_actions: Actions = ()
    col_actions: Actions = ()

    def check(self) -> None:
        self.blank().check()
        rows, columns = len(self.row_payoffs), len(self.row_payoffs[0])
        if not (0 <= self.cell[0] < rows and 0 <= self.cell[1] < columns):
            raise InputError(f"this must lie between [0, 0] and [{rows - 1}, {columns - 1}].", "cell")
        if not any("x" in row for row in self.row_payoffs + self.col_payoffs):
            raise InputError('write "x" for at least one payoff.')

    def blank(self) -> MatrixGame:
        """The same shape and names, with no payoffs."""
        first, second = (
            exact([[0] * len(row) for row in side]) for side in (self.row_payoffs, self.col_payoffs)
        )
        return MatrixGame(first, second, *self[3:])

    def comparisons(self) -> list[Comparison]:
        return comparisons(self.row_payoffs, self.col_payoffs, self.cell)


def puzzles(rng: Rng, rules: Rules) -> Iterator[Puzzle]:
    """One player has x at the outcome, and the other would get x by switching. Twins share their numbers."""
    cast, (rows, columns) = some_cast(rng), size(rules.rows, rules.columns, SIZES[rules.difficulty])
    count, cell = 2 * rows * columns - 2, (rng.below(rows), rng.below(columns))
    values = [Q(value) for value in rng.sample(range(count + 4), count)]
    i, j = cell
    switches = [(k, j) for k in range(rows) if k != i], [(i, k) for k in range(columns) if k != j]
    while True:
        holder, left = rng.below(2), rng.shuffled(values)
        entries: dict[tuple[int, Cell], Entry] = {
            (holder, cell): "x",
            (1 - holder, rng.choice(switches[1 - holder])): "x",
        }
        rivals = [(p, other) for p in PLAYERS for other in switches[p] if (p, other) not in entries]
        *lower, highest = sorted(left.pop() for _ in range(len(rivals) + 1))
        entries |= {(1 - holder, cell): highest, **dict(zip(rivals, rng.shuffled(lower), strict=True))}
        first, second = (
            tuple(
                tuple(entries[p, (a, b)] if (p, (a, b)) in entries else left.pop() for b in range(columns))
                for a in range(rows)
            )
            for p in PLAYERS
        )
        yield Puzzle(first, second, cell, *cast)


def facts(puzzle: Puzzle, rules: Rules) -> dict[str, Any]:
    return {"range": values_allowed(puzzle.comparisons())}


@form("matrix-game/unknown-payoff", "The payoff that makes an equilibrium", sample=puzzles, facts=facts)
def unknown_payoff(puzzle: Puzzle, rules: Rules) -> Problem:
    """Inverse: the values of an unknown payoff for which a given outcome is a Nash equilibrium."""
    named, tests = puzzle.blank().named(), puzzle.comparisons()
    allowed = values_allowed(tests)
    if allowed is None:
        raise InputError("no value of x makes this outcome an equilibrium.", "cell")
    numbers = [
        entry
        for row in puzzle.row_payoffs + puzzle.col_payoffs
        for entry in row
        if not isinstance(entry, str)
    ]
    parts = [
        Part(
            extreme,
            f"What is the {extreme} value of $x$ for which {named.outcome(puzzle.cell)} is a Nash "
            "equilibrium?",
            Whole(allowed[end], "$x$", among=numbers),
            _mistakes(puzzle, allowed, end),
        )
        for end, extreme in enumerate(("smallest", "largest"))
        if not isinstance(allowed[end], float)
    ]
    if not parts:
        raise InputError("this outcome is an equilibrium whatever x is, so there is nothing to ask.", "cell")
    return Problem(
        _statement(puzzle, named), parts, _explain(named, puzzle.cell, tests, allowed), 2 * len(tests)
    )


def _mistakes(puzzle: Puzzle, allowed: tuple[Real, Real], end: int) -> Iterator[Mistake]:
    def bound(tests: list[Comparison]) -> Real | None:
        found = values_allowed(tests)
        return None if found is None or isinstance(found[end], float) else found[end]

    tests, sides = puzzle.comparisons(), (puzzle.row_payoffs, puzzle.col_payoffs)
    yield Mistake("other-end", "This limits $x$ from the other side.", allowed[1 - end])
    for test in tests:
        feedback = "Compare the outcome with every choice that the player could switch to."
        yield Mistake("switch-missed", feedback, bound([other for other in tests if other != test]))
    deciding = [test for test in tests if (test.stay, test.switch)[end] == "x"]
    others = [sides[1 - test.player][test.to[0]][test.to[1]] for test in deciding]
    if numbers := [entry for entry in others if not isinstance(entry, str)]:
        yield Mistake(
            "others-payoffs", "Compare a player's payoff with that same player's other payoffs.", max(numbers)
        )
    crossed = [test for test in comparisons(sides[1], sides[0], puzzle.cell) if test.stay == "x"]
    if end == 0:
        feedback = (
            "This compares the wrong cells. The row player switches within a column, and the other within "
            "a row."
        )
        yield Mistake("wrong-direction", feedback, bound(crossed))
        return
    for test in tests:
        if test.player == deciding[0].player and not isinstance(test.switch, str):
            feedback = (
                "This compares $x$ with another switch. Compare it with what the player gets by staying."
            )
            yield Mistake("switch-against-switch", feedback, test.switch)


def _maths(entry: Entry) -> str:
    return entry if isinstance(entry, str) else frac(entry)


def _statement(puzzle: Puzzle, named: Named) -> Content:
    yield f"{opening(named, puzzle.story)} {pairs_rule(named)}"
    sides = puzzle.row_payoffs, puzzle.col_payoffs
    yield named.grid(lambda cell: ", ".join(f"${_maths(side[cell[0]][cell[1]])}$" for side in sides))
    yield (
        "Wherever $x$ appears, it is the same real number. An outcome is a Nash equilibrium if neither "
        "player can get strictly more by switching alone."
    )


def _explain(named: Named, cell: Cell, tests: list[Comparison], allowed: tuple[Real, Real]) -> Content:
    yield (
        f"At {named.outcome(cell)}, each player must get at least as much as by switching while the other "
        "stays."
    )
    yield bullets(
        f"{named.players[player]} could switch to "
        f"{listed((named.actions[player][t.to[player]] for t in own), 'or')}, so we need "
        + listed(rf"${_maths(test.stay)} \ge {_maths(test.switch)}$" for test in own)
        + "."
        for player in PLAYERS
        if (own := [test for test in tests if test.player == player])
    )
    low, high = ("<" if isinstance(end, float) else r"\le" for end in allowed)
    yield f"All of these hold just when ${frac(allowed[0])} {low} x {high} {frac(allowed[1])}$."
