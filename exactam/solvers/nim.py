"""Minimax on take-away games: a move removes an allowed number of sticks from one pile."""

from collections.abc import Sequence
from itertools import product

Position = tuple[int, ...]


def position(piles: Sequence[int]) -> Position:
    """Neither the order of the piles nor an empty pile matters."""
    return tuple(sorted(pile for pile in piles if pile))


def successors(piles: Position, takes: Sequence[int]) -> list[Position]:
    """The different positions that one move can leave."""
    reached = {
        position((*piles[:index], pile - take, *piles[index + 1 :]))
        for index, pile in enumerate(piles)
        for take in takes
        if take <= pile
    }
    return sorted(reached, reverse=True)


def mover_wins(start: Position, takes: Sequence[int], *, last_move_wins: bool) -> dict[Position, bool]:
    """Whether the player to move can force a win, for every position up to ``start``, smallest first."""
    smaller = {position(piles) for piles in product(*(range(pile + 1) for pile in start))}
    wins: dict[Position, bool] = {}
    for piles in sorted(smaller, key=lambda piles: (sum(piles), piles)):
        moves = successors(piles, takes)
        wins[piles] = any(not wins[after] for after in moves) if moves else not last_move_wins
    return wins
