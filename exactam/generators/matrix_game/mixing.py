"""The parts about the mixed equilibrium of a 2 by 2 game, with their mistakes and explanation."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Mistake,
    Number,
    Part,
    Q,
    Term,
    entered,
    factor,
    formula,
    frac,
)
from exactam.generators.matrix_game.named import Named
from exactam.solvers.equilibria import Equilibrium, indifference
from exactam.solvers.matrix_game import COL, PLAYERS, ROW, transpose

Mixing = Annotated[Literal["second", "first"], Convention("Which action p and q are the probabilities of.")]
DENOMINATORS = {"easy": range(3, 6), "medium": range(3, 10), "hard": range(10, 20)}
"""Those of p and q. An even mix is left out: it is what a student would guess."""
_LETTERS = "pq"


class Mix(NamedTuple):
    named: Named
    found: Equilibrium
    mixing: Mixing

    def chance(self, player: int) -> Q:
        return self.lettered((self.found.row, self.found.col)[player][1])

    def lettered(self, second: Q) -> Q:
        """The value of p or q, from the probability of the second action."""
        return second if self.mixing == "second" else 1 - second

    def workload(self) -> int:
        """For each of p and q: two differences, a sum, a quotient, and the digits of the result."""
        return sum(4 + len(str(side[1]).replace("/", "")) for side in (self.found.row, self.found.col))

    def definition(self, verb: str) -> str:
        action = int(self.mixing == "second")
        (first, second), (rows, columns) = self.named.players, self.named.actions
        return (
            f"The game has one Nash equilibrium in which both choose at random. In it, {first} {verb} "
            f"{rows[action]} with probability $p$, and {second} {verb} {columns[action]} with probability "
            "$q$."
        )


def chance_part(mix: Mix, player: int, follows: Callable[[], Term] | None = None) -> Part:
    letter = _LETTERS[player]
    return Part(
        letter,
        f"Find ${letter}$.",
        Number(mix.chance(player), f"${letter}$", within=(0, 1)),
        _chance_mistakes(mix, player),
        weight=2,
        follows=follows,
    )


def _chance_mistakes(mix: Mix, player: int) -> Iterator[Mistake]:
    name, other = mix.named.players[player], mix.named.players[1 - player]
    yield Mistake(
        "own-payoffs",
        f"This uses {name}'s own payoffs. {name}'s mix has to leave {other} indifferent.",
        mix.chance(1 - player),
    )
    feedback = f"Check which of {name}'s two choices ${_LETTERS[player]}$ is the probability of."
    yield Mistake("other-action", feedback, 1 - mix.chance(player))
    crossed = indifference(transpose(mix.named.game.seen_by(1 - player)))
    if crossed is not None and 0 < crossed < 1:
        feedback = (
            f"This mixes up rows and columns. Compare {other}'s two choices, each averaged over {name}'s."
        )
        yield Mistake("rows-for-columns", feedback, mix.lettered(crossed))
    yield Mistake("even-mix", f"An even mix would leave {other} with a better choice.", Q(1, 2))


def payoff_part(mix: Mix, player: int, *, default: bool = True) -> Part:
    def answer() -> Number:
        own = [payoff for line in mix.named.game[player] for payoff in line]
        return Number(mix.found.payoffs[player], within=(min(own), max(own)))

    def follows() -> Term:
        other, lettered = mix.named.game.seen_by(player)[0][:: 1 if mix.mixing == "second" else -1]
        return entered(_LETTERS[1 - player]) * (lettered - other) + other

    return Part(
        ("row-payoff", "col-payoff")[player],
        f"What is {mix.named.players[player]}'s expected payoff in the equilibrium in which both choose at "
        "random?",
        answer,
        _payoff_mistakes(mix, player),
        follows=follows,
        default=default,
    )


def _payoff_mistakes(mix: Mix, player: int) -> Iterator[Mistake]:
    (w, x), (y, z) = mix.named.game.seen_by(player)
    own, theirs = (mix.found.row[1], mix.found.col[1])[:: 1 if player == ROW else -1]
    feedback = "The payoffs of one choice are weighted by the opponent's probabilities, not the player's own."
    yield Mistake("own-probabilities", feedback, w + (x - w) * own)
    yield Mistake("other-action", "Check which choice each probability belongs to.", x + (w - x) * theirs)
    yield Mistake("plain-average", "The four outcomes are not equally likely.", (w + x + y + z) / 4)
    yield Mistake("other-player", "This is the other player's payoff.", mix.found.payoffs[1 - player])


def explain_mix(mix: Mix) -> Content:
    named, sums = mix.named, []
    yield "**Mixing.** A player is willing to choose at random only if both choices pay the same on average."
    for player in PLAYERS:
        letter, other = _LETTERS[player], 1 - player
        weights = (f"(1 - {letter})", letter)[:: 1 if mix.mixing == "second" else -1]
        sides = [
            rf"{frac(first)} \cdot {weights[0]} + {factor(frac(second))} \cdot {weights[1]}"
            for first, second in named.game.seen_by(other)
        ]
        yield (
            f"So ${letter}$ must make {named.players[other]}'s payoff from {named.actions[other][0]} equal "
            f"that from {named.actions[other][1]}:"
            if player == ROW
            else f"Likewise ${letter}$ must leave {named.players[other]} indifferent:"
        )
        yield formula(
            rf"{sides[0]} = {sides[1]} \quad \Rightarrow \quad {letter} = {frac(mix.chance(player))}"
        )
        sums.append(f"${frac(mix.found.payoffs[other])}$")
    yield (
        f"Putting each value back into its equation gives the expected payoffs: {sums[ROW]} for "
        f"{named.players[COL]} and {sums[COL]} for {named.players[ROW]}."
    )
