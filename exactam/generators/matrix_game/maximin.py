"""What each player of a zero-sum game can guarantee with a pure strategy, and saddle points."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Mistake,
    OneOf,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    Table,
    Whole,
    coordinates,
    form,
    frac,
    listed,
)
from exactam.generators.matrix_game.games import (
    PLAYERS_UNNAMED,
    Actions,
    Columns,
    MatrixGame,
    Payoffs,
    Rows,
    Story,
    check_shape,
    exact,
    opening,
    size,
    some_cast,
)
from exactam.generators.matrix_game.named import Named, Players, action_id, cell_id, game_facts
from exactam.solvers.matrix_game import COL, ROW, Matrix, Security, negated, security, transpose

_SIZES = {"easy": (3, 3), "medium": (3, 4), "hard": (4, 5)}


class Rules(NamedTuple):
    rows: Rows = None
    columns: Columns = None
    difficulty: Difficulty = "medium"


class ZeroSum(NamedTuple):
    payoffs: Payoffs  # the row player's
    players: Players = PLAYERS_UNNAMED
    story: Story = "game"
    row_actions: Actions = ()
    col_actions: Actions = ()

    def check(self) -> None:
        check_shape(self.payoffs, self.payoffs, "payoffs")
        self.general().check()

    def general(self) -> MatrixGame:
        return MatrixGame(self.payoffs, exact(negated(self.payoffs)), *self[1:])


def games(rng: Rng, rules: Rules) -> Iterator[ZeroSum]:
    """Twins rearrange the same numbers. A saddle point is rare by chance, so most games have one planted."""
    cast, (rows, columns) = some_cast(rng), size(rules.rows, rules.columns, _SIZES[rules.difficulty])
    count, lowest = rows * columns, rng.between(-9, -2)
    values = [Q(value) for value in sorted(rng.sample(range(lowest, lowest + count + 6), count))]
    while True:
        if rng.chance(1, 3):
            flat = rng.shuffled(values)
        else:
            rank = rng.between(rows - 1, count - columns)
            below, above = rng.shuffled(values[:rank]), rng.shuffled(values[rank + 1 :])
            flat = [values[rank], *(above.pop() for _ in range(columns - 1))]
            under = [below.pop() for _ in range(rows - 1)]
            rest = rng.shuffled(below + above)
            for first in under:
                flat += [first, *(rest.pop() for _ in range(columns - 1))]
        order = rng.shuffled(range(columns))
        yield ZeroSum(
            tuple(tuple(flat[i * columns + j] for j in order) for i in rng.shuffled(range(rows))), *cast
        )


def facts(game: ZeroSum, rules: Rules) -> dict[str, Any]:
    return game_facts(game.general().named().game) | security(game.payoffs)._asdict()


@form("matrix-game/maximin", "Maximin, minimax and saddle points", sample=games, facts=facts)
def maximin(game: ZeroSum, rules: Rules) -> Problem:
    """The maximin and minimax values and choices of a zero-sum game, and its saddle points."""
    named, levels = game.general().named(), security(game.payoffs)
    first, second = named.players
    entries = [entry for row in game.payoffs for entry in row]

    def cautious(player: int, best: list[int]) -> OneOf:
        options = {action_id((player, place)): name for place, name in enumerate(named.actions[player])}
        key, *tied = (action_id((player, action)) for action in best)
        return OneOf(key, options, named.players[player], also=tied)

    parts = [
        Part(
            "maximin",
            f"What is the maximin value: the highest payoff that {first} can guarantee by picking one row?",
            Whole(levels.maximin, among=entries),
            _mistakes(game.payoffs, lambda wrong: wrong.maximin),
        ),
        Part(
            "minimax",
            f"Find {first}'s highest payoff in each column. What is the smallest of these, the minimax "
            "value?",
            Whole(levels.minimax, among=entries),
            _mistakes(game.payoffs, lambda wrong: wrong.minimax),
            reveals=["maximin"],
        ),
        Part(
            "choices",
            f"Each player makes the choice whose worst case is best for them. What do {first} and {second} "
            "pick?",
            lambda: coordinates(
                {"row": cautious(ROW, levels.maximin_rows), "col": cautious(COL, levels.minimax_columns)}
            ),
            _mistakes(
                game.payoffs,
                lambda wrong: (
                    action_id((ROW, wrong.maximin_rows[0])),
                    action_id((COL, wrong.minimax_columns[0])),
                ),
            ),
        ),
        Part(
            "saddle",
            "At a saddle point, neither player can do strictly better by switching alone. Which outcomes, if "
            f"any, are saddle points? {named.outcome_order()}",
            lambda: Subset(map(cell_id, levels.saddle_points), named.outcome_options()),
            _saddle_mistakes(game.payoffs, levels),
            reveals=["choices"],
        ),
    ]
    return Problem(_statement(named, game.story), parts, _explain(named, levels), workload=2 * len(entries))


def _mistakes(payoffs: Matrix, answer: Callable[[Security], object]) -> Iterator[Mistake]:
    flipped = security(negated(payoffs))
    yield Mistake(
        "best-case",
        "This counts on the opponent's help. Judge each choice by the worst that can happen to the chooser.",
        answer(_hopeful(flipped)),
    )
    yield Mistake(
        "players-swapped",
        "This has the row player wanting low numbers and the column player high ones.",
        answer(flipped._replace(maximin=-flipped.maximin, minimax=-flipped.minimax)),
    )
    crossed = security(transpose(payoffs))
    yield Mistake(
        "rows-for-columns",
        "This takes the minima of columns and the maxima of rows. Check who picks which.",
        answer(crossed._replace(maximin_rows=crossed.minimax_columns, minimax_columns=crossed.maximin_rows)),
    )


def _hopeful(flipped: Security) -> Security:
    """What players would get who each went for their best cell. ``flipped`` holds those cells, negated."""
    rows, columns = flipped.row_minima, flipped.column_maxima
    return flipped._replace(
        maximin=-min(rows),
        minimax=-max(columns),
        maximin_rows=[rows.index(min(rows))],
        minimax_columns=[columns.index(max(columns))],
    )


def _saddle_mistakes(payoffs: Matrix, levels: Security) -> Iterator[Mistake]:
    feedback = (
        "The two cautious choices need not form a saddle point. Check whether either player would switch."
    )
    yield Mistake("always-a-saddle", feedback, [cell_id((levels.maximin_rows[0], levels.minimax_columns[0]))])
    feedback = (
        "This looks for the largest entry of a row that is the smallest of its column. Check who wants which."
    )
    yield Mistake("players-swapped", feedback, map(cell_id, security(negated(payoffs)).saddle_points))


def _grid(named: Named) -> Table:
    return named.grid(lambda cell: f"${frac(named.game.payoffs(cell)[ROW])}$")


def _statement(named: Named, story: Story) -> Content:
    first, second = named.players
    yield (
        f"{opening(named, story)} The game is zero-sum: each cell gives {first}'s payoff, and {second} "
        "gets its negative. Neither player chooses at random."
    )
    yield _grid(named)


def _explain(named: Named, levels: Security) -> Content:
    first, second = named.players
    grid = _grid(named)
    for row, margin in zip(
        grid["rows"], ["row minimum", *(f"${frac(v)}$" for v in levels.row_minima)], strict=True
    ):
        row.append(margin)
    grid["rows"].append(["column maximum", *(f"${frac(value)}$" for value in levels.column_maxima), ""])
    yield (
        f"The worst case for {first} is the minimum of a row, and for {second} it is the maximum of a column."
    )
    yield grid
    yield (
        f"**Maximin.** The largest row minimum is ${frac(levels.maximin)}$, so {first} picks "
        f"{listed((named.actions[ROW][i] for i in levels.maximin_rows), 'or')}."
    )
    yield (
        f"**Minimax.** The smallest column maximum is ${frac(levels.minimax)}$, so {second} picks "
        f"{listed((named.actions[COL][j] for j in levels.minimax_columns), 'or')}."
    )
    yield "**Saddle points** are the smallest in their row and the largest in their column. " + (
        f"Maximin equals minimax, so they are where the picks meet: {named.outcomes(levels.saddle_points)}."
        if levels.saddle_points
        else "One exists only if maximin equals minimax, so there is none."
    )
