"""The parts about pure strategies that several forms ask, with their mistakes and explanations."""

from collections.abc import Iterator
from typing import Annotated

from exactam.authoring import Content, Convention, Mistake, Part, Subset, YesNo, frac, listed
from exactam.generators.matrix_game.named import Action, Named, action_id, cell_id
from exactam.solvers.matrix_game import (
    COL,
    PLAYERS,
    ROW,
    Cell,
    Dominance,
    Game,
    best_of,
    best_responses,
    constant_sum,
    dominant_actions,
    negated,
    pareto_optimal,
    pure_nash,
    totals,
)

DominanceRule = Annotated[
    Dominance,
    Convention(
        "A dominant action pays more than any other always; never less and sometimes more; or never less.",
        {"aima": "strict", "berkeley-cs188": "strict"},
    ),
]
_DOMINANT = {
    "strict": "pays more than each of the player's other choices, whatever the opponent does",
    "weak": "never pays less than any other choice of that player, whatever the opponent does, "
    "and pays more than each in at least one case",
    "never-worse": "pays at least as much as each of the player's other choices, whatever the opponent does",
}
_READABLE = 6  # outcomes in one choice
OTHERS_PAYOFFS = "This judges each player's choices by the other player's payoffs."


def exchanged(game: Game) -> Game:
    return Game(game.col_payoffs, game.row_payoffs)


def as_costs(game: Game) -> Game:
    return Game(negated(game.row_payoffs), negated(game.col_payoffs))


def largest_total(game: Game) -> list[Cell]:
    cells = game.cells()
    return [cells[place] for place in best_of(totals(game))]


def zero_sum_part(game: Game, *, default: bool = True) -> Part:
    return Part(
        "zero-sum",
        "Is the game zero-sum, that is, do the two payoffs add up to 0 in every outcome?",
        lambda: YesNo(constant_sum(game) == 0),
        _zero_sum_mistakes(game),
        default=default,
    )


def _zero_sum_mistakes(game: Game) -> Iterator[Mistake]:
    opposed = len(pareto_optimal(game)) == len(game.cells())
    feedback = "Opposed interests are not the test. Add the two payoffs in each outcome."
    yield Mistake("opposed-interests", feedback, opposed)
    feedback = "The test is on the sum of the two payoffs in an outcome, not on each payoff."
    yield Mistake("payoffs-not-zero", feedback, False)


def explain_zero_sum(named: Named) -> str:
    for cell, total in zip(named.game.cells(), totals(named.game), strict=True):
        if total:
            return (
                f"The game is not zero-sum: the payoffs at {named.outcome(cell)} add up to ${frac(total)}$."
            )
    return "The game is zero-sum: the two payoffs add up to 0 in every outcome."


def dominant(game: Game, kind: Dominance) -> list[Action]:
    return [(player, action) for player in PLAYERS for action in dominant_actions(game, player, kind)]


def dominant_part(named: Named, kind: Dominance, *, default: bool = True) -> Part:
    return Part(
        "dominant",
        f"Call a choice dominant if it {_DOMINANT[kind]}. Which choices, if any, are dominant?",
        lambda: Subset(map(action_id, dominant(named.game, kind)), named.action_options()),
        _dominant_mistakes(named.game, kind),
        default=default,
    )


def _dominant_mistakes(game: Game, kind: Dominance) -> Iterator[Mistake]:
    yield Mistake("others-payoffs", OTHERS_PAYOFFS, map(action_id, dominant(exchanged(game), kind)))
    feedback = "These choices always pay least. Each player wants a high payoff."
    yield Mistake("payoffs-as-costs", feedback, map(action_id, dominant(as_costs(game), kind)))
    yield Mistake(
        "best-on-average",
        "A choice that is best on average need not be best against each of the opponent's choices.",
        [
            action_id((player, action))
            for player in PLAYERS
            for action in best_of([sum(own[1:], own[0]) for own in game.seen_by(player)])
        ],
    )


def explain_dominant(named: Named, kind: Dominance) -> str:
    sentences, rival = [], "as much" if kind == "strict" else "more"
    for player, name in enumerate(named.players):
        found = [named.actions[player][action] for action in dominant_actions(named.game, player, kind)]
        if found:
            verb = "is" if len(found) == 1 else "are"
            sentences.append(
                f"For {name}, {listed(found)} {verb} dominant: no other choice ever pays {rival}."
            )
        elif dominant_actions(named.game, player, "never-worse"):
            sentences.append(f"{name} has no dominant choice: the one that is never worse ties with another.")
        else:
            sentences.append(
                f"{name} has no dominant choice: the best reply depends on what "
                f"{named.players[1 - player]} does."
            )
    return " ".join(sentences)


def nash_part(named: Named, *, default: bool = True, weight: int = 1, noun: str = "outcomes") -> Part:
    return Part(
        "pure",
        "In a Nash equilibrium, neither player can get strictly more by switching alone. "
        f"Which {noun}, if any, are pure-strategy Nash equilibria? {named.outcome_order()}",
        lambda: Subset(map(cell_id, pure_nash(named.game)), named.outcome_options()),
        _nash_mistakes(named.game),
        default=default,
        weight=weight,
    )


def _nash_mistakes(game: Game) -> Iterator[Mistake]:
    feedback = "The largest total is not the test. Ask whether either player gains by switching alone."
    yield Mistake("largest-total", feedback, map(cell_id, largest_total(game)))
    yield Mistake("others-payoffs", OTHERS_PAYOFFS, map(cell_id, pure_nash(exchanged(game))))
    feedback = "These are the equilibria if the numbers are costs. Each player wants a high payoff."
    yield Mistake("payoffs-as-costs", feedback, map(cell_id, pure_nash(as_costs(game))))
    feedback = "This checks one player only. In an equilibrium both play a best reply."
    yield Mistake("one-player-checked", feedback, map(cell_id, best_cells(game, ROW)))
    feedback = "These are the Pareto-optimal outcomes. An equilibrium is about one player switching alone."
    if len(optimal := pareto_optimal(game)) <= _READABLE:
        yield Mistake("pareto-for-nash", feedback, map(cell_id, optimal))
    feedback = "Check every outcome: finding one equilibrium does not end the search."
    yield Mistake("stopped-at-first", feedback, map(cell_id, pure_nash(game)[:1]))


def best_cells(game: Game, player: int) -> list[Cell]:
    """The cells in which the player's action is a best reply."""
    return [
        (theirs, own) if player == COL else (own, theirs)
        for theirs, replies in enumerate(best_responses(game, player))
        for own in replies
    ]


def stars(game: Game) -> set[tuple[int, Cell]]:
    return {(player, cell) for player in PLAYERS for cell in best_cells(game, player)}


def explain_nash(named: Named) -> Content:
    first, second = named.players
    starred, found = stars(named.game), pure_nash(named.game)
    yield (
        f"**Best replies.** Star {first}'s highest payoff (the first number) in each column, and {second}'s "
        "highest (the second number) in each row."
    )
    yield named.grid(lambda cell: named.pair(cell, starred))
    yield (
        f"**Pure equilibria** are the outcomes with two stars: {named.outcomes(found)}."
        if found
        else "**Pure equilibria.** No outcome has two stars, so there is none."
    )
