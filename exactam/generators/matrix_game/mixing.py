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
    listed,
)
from exactam.generators.matrix_game.named import Named
from exactam.solvers.equilibria import Equilibrium, indifference
from exactam.solvers.matrix_game import PLAYERS, ROW, transpose

Mixing = Annotated[Literal["second", "first"], Convention("Which action p and q are the probabilities of.")]
DENOMINATORS = {"easy": range(3, 6), "medium": range(3, 10), "hard": range(10, 20)}
"""Those of p and q. An even mix is left out: it is what a student would guess."""
DEFINITION = (
    "The game has a **mixed equilibrium**: a Nash equilibrium in which both players choose at random."
)
_LETTERS = "pq"


class Mix(NamedTuple):
    named: Named
    found: Equilibrium
    mixing: Mixing
    verb: str = "picks"

    def chance(self, player: int) -> Q:
        return self.lettered((self.found.row, self.found.col)[player][1])

    def lettered(self, second: Q) -> Q:
        """The value of p or q, from the probability of the second action."""
        return second if self.mixing == "second" else 1 - second

    def workload(self) -> int:
        """For each of p and q: two differences, a sum, a quotient, and the digits of the result."""
        return sum(4 + len(str(side[1]).replace("/", "")) for side in (self.found.row, self.found.col))

    def event(self, player: int) -> str:
        """What p or q is the probability of."""
        action = self.named.actions[player][self.mixing == "second"]
        return f"{self.named.players[player]} {self.verb} {action}"

    def line(self, player: int, action: int) -> tuple[Q, Q]:
        """The action's expected payoff, as a constant and a multiple of the opponent's letter."""
        other, lettered = self.named.game.seen_by(player)[action][:: 1 if self.mixing == "second" else -1]
        return other, lettered - other


def chance_part(mix: Mix, player: int, follows: Callable[[], Term] | None = None) -> Part:
    letter = _LETTERS[player]
    return Part(
        letter,
        f"In the mixed equilibrium, what is the probability ${letter}$ that {mix.event(player)}?",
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
        constant, slope = mix.line(player, 0)
        return entered(_LETTERS[1 - player]) * slope + constant

    return Part(
        ("row-payoff", "col-payoff")[player],
        f"What is {mix.named.players[player]}'s expected payoff in the mixed equilibrium?",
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
    named = mix.named
    yield (
        "**Mixing.** A player is willing to choose at random only if both choices pay the same on average. "
        "So each player's probability is found from the other player's payoffs."
    )
    for player in PLAYERS:
        letter, other, chance = _LETTERS[player], 1 - player, frac(mix.chance(player))
        weights = (f"(1 - {letter})", letter)[:: 1 if mix.mixing == "second" else -1]
        sides = [
            rf"{frac(first)} \cdot {weights[0]} + {factor(frac(second))} \cdot {weights[1]}"
            for first, second in named.game.seen_by(other)
        ]
        yield (
            f"If {mix.event(player)} with probability ${letter}$, then {listed(named.actions[other])} pay "
            f"{named.players[other]} the same when"
        )
        yield formula(f"{sides[0]} = {sides[1]}.")
        (constant, slope), (other_constant, other_slope) = mix.line(other, 0), mix.line(other, 1)
        times, equals = abs(slope - other_slope), abs(other_constant - constant)
        first, second = named.game.seen_by(other)[0]
        odds = [frac(one) for one in mix.found[:2][player]]
        yield (
            rf"That is ${frac(times)} \cdot {letter} = {frac(equals)}$, so ${letter} = {chance}$. Either "
            rf"side then gives {named.players[other]}'s expected payoff: ${frac(first)} \cdot {odds[0]} + "
            rf"{factor(frac(second))} \cdot {odds[1]} = {frac(mix.found.payoffs[other])}$."
        )
