"""A take-away game, solved by minimax from its rules."""

from collections.abc import Iterator
from itertools import combinations
from math import prod
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Name,
    OneOf,
    Option,
    Part,
    Problem,
    Rng,
    Subset,
    form,
    listed,
    literal,
    table,
)
from exactam.solvers.nim import Position, mover_wins, position, successors

MAX_POSITIONS = 200
_LISTED = 10
_NO_WIN = "no-win"
_TOKENS = ("sticks", "coins", "pebbles", "matches", "counters", "buttons")
_ONE_PILE = {"easy": range(8, 10), "medium": range(12, 15), "hard": range(17, 21)}
_TWO_PILES = {"easy": range(3, 4), "medium": range(4, 5), "hard": range(5, 6)}
# The textbook game and its double are left out: a student may know their pattern by heart.
_TAKES = [takes for takes in combinations(range(1, 8), 3) if takes not in ((1, 2, 3), (2, 4, 6))]
_SMALL_TAKES = [(1, 2), (1, 3), (2, 3), (1, 2, 3)]


class Rules(NamedTuple):
    pile_count: Annotated[int, Option("How many piles there are."), Limit(1, 2)] = 1
    difficulty: Difficulty = "medium"


class Nim(NamedTuple):
    piles: Annotated[tuple[Annotated[int, Limit(1, 60)], ...], Limit(1, 4)]
    takes: Annotated[tuple[Annotated[int, Limit(1, 60)], ...], Limit(1, 12)]  # how many one move may remove
    last_move_wins: bool = True
    tokens: Annotated[Name, Cosmetic] = "sticks"

    def check(self) -> None:
        if prod(pile + 1 for pile in self.piles) > MAX_POSITIONS:
            raise InputError(
                f"these piles can be left in more than {MAX_POSITIONS} ways, the limit.", "piles"
            )
        if len(set(self.takes)) < len(self.takes):
            raise InputError("a number is given twice.", "takes")
        if min(self.takes) > max(self.piles):
            raise InputError("no pile is large enough for a first move.", "takes")

    def wins(self) -> dict[Position, bool]:
        return mover_wins(position(self.piles), self.takes, last_move_wins=self.last_move_wins)


def _games(rng: Rng, rules: Rules) -> Iterator[Nim]:
    """Each move, and having no winning move, is the answer equally often."""
    tokens, wanted = rng.choice(_TOKENS), rng.below(4)
    while rules.pile_count == 2:
        size = rng.choice(_TWO_PILES[rules.difficulty])
        yield Nim((size, size + rng.below(2)), rng.choice(_SMALL_TAKES), rng.chance(1, 2), tokens)
    while True:
        pile = rng.choice(_ONE_PILE[rules.difficulty])
        game = Nim((pile,), rng.choice(_TAKES), rng.chance(1, 2), tokens)
        wins = game.wins()
        if [not wins[(pile - take,)] for take in game.takes] == [place == wanted for place in range(3)]:
            yield game
            yield game._replace(last_move_wins=not game.last_move_wins)  # the best distractor is its key


def _facts(game: Nim, rules: Rules) -> dict[str, Any]:
    wins, start = game.wins(), position(game.piles)
    return {
        "value": 1 if wins[start] else -1,
        "winning_moves": [after for after in successors(start, game.takes) if not wins[after]],
        "losing_positions": [piles for piles, won in wins.items() if not won],
    }


@form("game-tree/nim", "A take-away game", sample=_games, facts=_facts, variants=150)
def nim(game: Nim, rules: Rules) -> Problem:
    """Minimax on a game given by its rules: the losing positions, and a winning first move."""
    wins, start = game.wins(), position(game.piles)
    small = [piles for piles in wins if piles and piles != start][: _LISTED if sum(start) > _LISTED else 7]
    moves = successors(start, game.takes)

    def losing(found: dict[Position, bool]) -> list[str]:
        return [_id(piles) for piles in small if not found[piles]]

    def winning(found: dict[Position, bool]) -> list[str]:
        return [_id(after) for after in moves if not found[after]] or [_NO_WIN]

    options = {_id(after): _move(start, after) for after in moves} | {_NO_WIN: "no move wins"}
    parts = [
        Part(
            "move",
            "Which first move lets MAX force a win, if any does?",
            OneOf(winning(wins)[0], options, also=winning(wins)),
            (one._replace(value=winning(one.value)[0]) for one in _misreadings(game)),
            reveals=["losing"],
        ),
        Part(
            "value",
            "A win for MAX is worth $+1$ and a loss $-1$. What is the minimax value of the game?",
            OneOf("win" if wins[start] else "loss", {"win": "$+1$", "loss": "$-1$"}),
            default=False,
            reveals=["move"],
        ),
    ]
    if small:
        asked = f"1 to {small[-1][0]}" if len(start) == 1 else listed(map(_shown, small))
        losses = Part(
            "losing",
            f"Consider the positions with {asked} {literal(game.tokens)} left. From which of them does the "
            "player to move **lose**, if both play optimally?",
            Subset(losing(wins), {_id(piles): _shown(piles) for piles in small}),
            (one._replace(value=losing(one.value)) for one in _misreadings(game)),
            weight=2,
        )
        parts.insert(0, losses)
    return Problem(_statement(game), parts, _explain(game, wins), workload=len(wins))


def _id(piles: Position) -> str:
    return "-".join(map(str, piles)) or "0"


def _shown(piles: Position) -> str:
    return f"({', '.join(map(str, piles))})" if len(piles) > 1 else _id(piles)


def _move(start: Position, after: Position) -> str:
    return f"take {sum(start) - sum(after)}" if len(start) == 1 else f"leave {_shown(after)}"


def _misreadings(game: Nim) -> Iterator[Mistake]:
    """Each mistake holds who wins each position, by its reckoning."""
    feedback = "This solves the game with the opposite ending. Check who wins when no move is left."
    yield Mistake("ending-reversed", feedback, game._replace(last_move_wins=not game.last_move_wins).wins())
    feedback = (
        "This looks at the game from the wrong side: a good move leaves the **opponent** a lost position."
    )
    yield Mistake("sides-confused", feedback, {piles: not won for piles, won in game.wins().items()})
    feedback = f"This allows any number up to {max(game.takes)} to be taken. Only the listed numbers are."
    yield Mistake("any-number", feedback, game._replace(takes=tuple(range(1, max(game.takes) + 1))).wins())
    feedback = "This looks only at the smallest move. Every legal move has to be tried."
    yield Mistake("one-move-only", feedback, game._replace(takes=(min(game.takes),)).wins())


def _statement(game: Nim) -> Content:
    tokens, takes = literal(game.tokens), listed(map(str, sorted(game.takes)), "or")
    if len(game.piles) == 1:
        start, source, note = f"a pile of {game.piles[0]} {tokens}", "the pile", ""
    else:
        start, source = f"piles of {listed(map(str, game.piles))} {tokens}", "one pile"
        note = " A position lists the sizes of the piles that are not empty, in rising order."
    stuck = f", even if some {tokens} remain" if min(game.takes) > 1 else ""
    yield (
        f"MAX and MIN take turns, MAX first, starting from {start}. A move removes exactly {takes} of them "
        f"from {source}, which must hold at least that many. The game ends when no move is possible{stuck}. "
        f"Whoever made the last move **{'wins' if game.last_move_wins else 'loses'}**.{note}"
    )


def _explain(game: Nim, wins: dict[Position, bool]) -> Content:
    stuck = "loses" if game.last_move_wins else "wins"
    yield (
        "Both players have the same moves, so the tree can be folded into one row for each position. Work "
        f"up from the smallest. A player with no move {stuck}. Otherwise the player to move wins exactly "
        "when some move leaves a position that is lost for the opponent (in bold)."
    )
    rows = [["Position", "A move can leave", "The player to move"]]
    for piles, won in wins.items():
        after = [_shown(one) if wins[one] else f"**{_shown(one)}**" for one in successors(piles, game.takes)]
        rows.append([_shown(piles), ", ".join(after) or "no move", "wins" if won else "**loses**"])
    yield table(rows, header_columns=1)
    start = position(game.piles)
    good = [_move(start, after) for after in successors(start, game.takes) if not wins[after]]
    if good:
        yield (
            f"To win, MAX should {listed(good, 'or')}, which leaves MIN a lost position. So the game's value "
            "is $+1$."
        )
    else:
        yield "Every first move leaves MIN a won position, so no move wins and the value of the game is $-1$."
