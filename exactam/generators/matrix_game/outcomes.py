"""Pure equilibria and Pareto-optimal outcomes of any game."""

from collections.abc import Iterator
from typing import NamedTuple

from exactam.authoring import Content, Difficulty, Mistake, Part, Problem, Rng, Subset, bullets, form
from exactam.generators.matrix_game import pure
from exactam.generators.matrix_game.games import (
    SIZES,
    Columns,
    MatrixGame,
    Rows,
    exact,
    facts,
    size,
    some_cast,
    statement,
)
from exactam.generators.matrix_game.named import Named, cell_id
from exactam.solvers.matrix_game import (
    PLAYERS,
    Cell,
    Game,
    best_of,
    pareto_improvement,
    pareto_optimal,
    pure_nash,
)


class Rules(NamedTuple):
    rows: Rows = None
    columns: Columns = None
    dominance: pure.DominanceRule = "never-worse"
    difficulty: Difficulty = "medium"


def games(rng: Rng, rules: Rules) -> Iterator[MatrixGame]:
    """Most random games have one pure equilibrium or none, so only some of those are kept."""
    cast, (rows, columns) = some_cast(rng), size(rules.rows, rules.columns, SIZES[rules.difficulty])
    while True:
        first, second = (
            exact([[rng.below(10) for _ in range(columns)] for _ in range(rows)]) for _ in PLAYERS
        )
        if len(pure_nash(Game(first, second))) > 1 or rng.chance(1, 2):
            yield MatrixGame(first, second, *cast)


@form(
    "matrix-game/pure-equilibria", "Equilibria and Pareto optimality", sample=games, facts=facts, primary=True
)
def pure_equilibria(instance: MatrixGame, rules: Rules) -> Problem:
    """The pure-strategy Nash equilibria and the Pareto-optimal outcomes of a payoff matrix."""
    named = instance.named()
    game = named.game
    optimal = pareto_optimal(game)
    parts = [
        pure.nash_part(named),
        Part(
            "pareto",
            "An outcome is Pareto-optimal if no other outcome is better for one player and at least as good "
            f"for the other. Which outcomes are Pareto-optimal? {named.outcome_order()}",
            lambda: Subset(map(cell_id, optimal), named.outcome_options()),
            _pareto_mistakes(game),
        ),
        pure.dominant_part(named, rules.dominance, default=False),
        pure.zero_sum_part(game, default=False),
    ]
    return Problem(
        statement=statement(named, instance.story),
        parts=parts,
        solution=_explain(named, optimal, rules),
        workload=2 * len(game.cells()),  # each outcome is tested in two ways
        worthwhile=1 < len(optimal) <= 4 and optimal != pure_nash(game),
    )


def _pareto_mistakes(game: Game) -> Iterator[Mistake]:
    cells = game.cells()
    pairs = [game.payoffs(cell) for cell in cells]
    feedback = "An outcome can be Pareto-optimal without having the largest total."
    yield Mistake("largest-total", feedback, map(cell_id, pure.largest_total(game)))
    feedback = "These are the equilibria. For Pareto optimality, compare an outcome with every other one."
    yield Mistake("nash-for-pareto", feedback, map(cell_id, pure_nash(game)))
    yield Mistake(
        "favourites-only",
        "A player's highest payoff is not the test. Ask whether another outcome helps one and hurts neither.",
        [cell_id(cells[place]) for side in zip(*pairs, strict=True) for place in best_of(side)],
    )
    yield Mistake(
        "ties-survive",
        "An outcome is beaten even if only one player gains, so long as the other does not lose.",
        [
            cell_id(cell)
            for cell, (a, b) in zip(cells, pairs, strict=True)
            if not any(c > a and d > b for c, d in pairs)
        ],
    )


def _explain(named: Named, optimal: list[Cell], rules: Rules) -> Content:
    yield from pure.explain_nash(named)
    beaten: dict[Cell, list[Cell]] = {}
    for cell in named.game.cells():
        best = cell
        while better := pareto_improvement(named.game, best):
            best = better
        if best != cell:
            beaten.setdefault(best, []).append(cell)
    yield (
        "**Pareto optimality.** Strike out an outcome if another is better for one player and no worse "
        "for the other."
    )
    if beaten:
        yield bullets(
            f"{named.outcome(best)}, with payoffs ({named.pair(best)}), beats {named.outcomes(cells)}."
            for best, cells in beaten.items()
        )
    yield f"What is left is Pareto-optimal: {named.outcomes(optimal)}."
    yield f"**Dominance.** {pure.explain_dominant(named, rules.dominance)}"
    yield f"**Sum.** {pure.explain_zero_sum(named)}"
