"""Classifying a game from its rules."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    Difficulty,
    Limit,
    Mistake,
    Part,
    Problem,
    Rng,
    Subset,
    bullets,
    counted,
    form,
)

Ending = Literal["rounds", "wins", "streak", "lead"]

_PLAYERS = {"easy": 2, "medium": 3, "hard": 5}
_PROPERTIES = {
    "discrete": (
        "**Discrete**: a player's possible actions can be listed one by one.",
        "what numbers a player may pick",
    ),
    "finite": (
        "**Finite**: there is a limit on how many rounds the game can last.",
        "whether play could go on for ever",
    ),
    "deterministic": (
        "**Deterministic**: the rules involve no chance.",
        "whether the rules leave anything to chance",
    ),
    "zero-sum": (
        "**Zero-sum**: the players' gains and losses always add up to 0.",
        "the total of all gains and losses",
    ),
    "simultaneous": (
        "**Simultaneous**: within a round, nobody knows another's action before acting.",
        "what a player knows when picking",
    ),
}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Described(NamedTuple):
    player_count: Annotated[int, Limit(2, 12)]
    numbers: Literal["whole", "real"]
    picking: Literal["together", "hidden turns", "open turns"]
    bonus: Literal["die", "coin", "fixed", "none"]
    prize: Annotated[int, Limit(1, 1000)]  # to the winner of a round
    penalty: Annotated[int, Limit(0, 1000)]  # from each other player
    ending: Ending
    target: Annotated[int, Limit(2, 100)]  # the rounds, wins, streak or lead that ends the game
    highest: Annotated[int, Limit(10, 1000), Cosmetic] = 10

    def balance(self) -> int:
        return self.prize - (self.player_count - 1) * self.penalty

    def holds(self) -> dict[str, bool]:
        return {
            "discrete": self.numbers == "whole",
            "finite": self.ending in ("rounds", "wins"),
            "deterministic": self.bonus in ("fixed", "none"),
            "zero-sum": self.balance() == 0,
            "simultaneous": self.picking != "open turns",
        }


def described_games(rng: Rng, rules: Rules) -> Iterator[Described]:
    players = _PLAYERS[rules.difficulty]
    while True:
        penalty = rng.between(1, 6)
        fair = (players - 1) * penalty
        unfair = [prize for prize in (penalty, fair + penalty, fair + 1) if prize != fair]
        yield Described(
            players,
            rng.choice(("whole", "real")),
            rng.choice(("together", "hidden turns", "open turns", "open turns")),
            rng.choice(("die", "coin", "fixed", "none")),
            fair if rng.chance(1, 2) else rng.choice(unfair),
            penalty,
            rng.choice(("rounds", "wins", "streak", "lead")),
            rng.between(2, 6),
            rng.choice((10, 20, 50, 100)),
        )


def facts(game: Described, rules: Rules) -> dict[str, Any]:
    return {name.replace("-", "_"): holds for name, holds in game.holds().items()}


@form(
    "matrix-game/properties", "What kind of game is it?", sample=described_games, facts=facts, variants=8000
)
def properties(game: Described, rules: Rules) -> Problem:
    """From a game's rules: is it discrete, finite, deterministic, zero-sum, simultaneous?"""
    key = {name for name, holds in game.holds().items() if holds}
    part = Part(
        "properties",
        "Which of these five properties does the game have?",
        Subset(key, list(_PROPERTIES)),
        (
            Mistake(f"{name}-misjudged", f"Look again at {topic}.", key ^ {name})
            for name, (_, topic) in _PROPERTIES.items()
        ),
        choice_prompt="Which is the complete list of the properties that the game has?",
    )
    # One test for each property, and one term of the sum for each player.
    return Problem(_statement(game), [part], _explain(game), workload=len(_PROPERTIES) + game.player_count)


def _statement(game: Described) -> Content:
    number = f"{'a whole' if game.numbers == 'whole' else 'any real'} number from 0 to {game.highest}"
    picking = {
        "together": f"they each write down {number} in secret, and then all show them at once",
        "hidden turns": (
            f"they take turns to whisper {number} to a referee, who then reveals all the numbers"
        ),
        "open turns": f"they take turns to call out {number}, for all to hear",
    }[game.picking]
    bonus = {
        "die": "Each then rolls a die and adds the roll to their number. ",
        "coin": "Each then tosses a coin, and adds 1 to their number for heads. ",
        "fixed": "Whoever won the previous round then adds 1 to their number. ",
        "none": "",
    }[game.bonus]
    ending = {
        "rounds": f"after {game.target} rounds",
        "wins": f"as soon as someone has won {game.target} rounds in all",
        "streak": f"as soon as someone has won {game.target} rounds in a row",
        "lead": f"as soon as someone has won {game.target} more rounds than every other player",
    }[game.ending]
    yield (
        f"A game for {game.player_count} players is played in rounds. In each round {picking}. {bonus}The "
        "player whose number is closest to two thirds of the average wins the round; a tie goes to the "
        f"youngest of those tied. The winner gains {counted(game.prize, 'point')}, and "
        f"{'the' if game.player_count == 2 else 'each'} other player loses {game.penalty}. The game ends "
        f"{ending}."
    )
    yield bullets(definition for definition, _ in _PROPERTIES.values())


def _explain(game: Described) -> Content:
    holds, longest = game.holds(), game.player_count * (game.target - 1) + 1
    reasons = {
        "discrete": f"There are {game.highest + 1} numbers to pick from."
        if holds["discrete"]
        else "The real numbers in a range cannot be listed, so the actions are continuous.",
        "finite": {
            "rounds": f"It always lasts {game.target} rounds.",
            "wins": rf"Every round has a winner, so someone has {game.target} wins by round "
            rf"${game.player_count} \times {game.target - 1} + 1 = {longest}$.",
        }.get(game.ending, "If two players win by turns, it never ends."),
        "deterministic": "The picks alone settle every round."
        if holds["deterministic"]
        else f"The {game.bonus} can change who wins.",
        "zero-sum": (
            "Each round changes the total by "
            rf"${game.prize} - {game.player_count - 1} \times {game.penalty} = {game.balance()}$."
        ),
        "simultaneous": "Nobody learns another's number before picking, and only that matters."
        if holds["simultaneous"]
        else "Later players hear the earlier numbers, so the game is sequential.",
    }
    yield bullets(
        f"**{name.capitalize()}: {'yes' if holds[name] else 'no'}.** {why}" for name, why in reasons.items()
    )
