"""Two-player games in normal form: best responses, dominance, pure equilibria and security levels.

Both players maximize. Player 0 chooses the row and player 1 the column.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q

Matrix = Sequence[Sequence[Q]]
Cell = tuple[int, int]
Dominance = Literal["strict", "weak", "never-worse"]
ROW, COL = PLAYERS = (0, 1)


class Game(NamedTuple):
    row_payoffs: Matrix
    col_payoffs: Matrix

    def cells(self) -> list[Cell]:
        return [(i, j) for i, row in enumerate(self.row_payoffs) for j in range(len(row))]

    def payoffs(self, cell: Cell) -> tuple[Q, Q]:
        i, j = cell
        return self.row_payoffs[i][j], self.col_payoffs[i][j]

    def seen_by(self, player: int) -> Matrix:
        """The player's payoffs, indexed by their own action and then by the opponent's."""
        return self.row_payoffs if player == ROW else transpose(self.col_payoffs)


def transpose(matrix: Matrix) -> Matrix:
    return list(zip(*matrix, strict=True))


def negated(matrix: Matrix) -> Matrix:
    return [[-entry for entry in row] for row in matrix]


def best_of(values: Sequence[Q]) -> list[int]:
    """Every position of the largest value."""
    best = max(values)
    return [index for index, value in enumerate(values) if value == best]


def best_responses(game: Game, player: int) -> list[list[int]]:
    """For each of the opponent's actions, the player's best replies."""
    return [best_of(payoffs) for payoffs in transpose(game.seen_by(player))]


def pure_nash(game: Game) -> list[Cell]:
    best_rows, best_columns = best_responses(game, ROW), best_responses(game, COL)
    return [(i, j) for i, columns in enumerate(best_columns) for j in columns if i in best_rows[j]]


def dominates(first: Sequence[Q], second: Sequence[Q], kind: Dominance) -> bool:
    """Whether the payoffs ``first`` are always higher, never lower and once higher, or just never lower."""
    if kind == "strict":
        return all(a > b for a, b in zip(first, second, strict=True))
    never_worse = all(a >= b for a, b in zip(first, second, strict=True))
    return never_worse and (kind == "never-worse" or tuple(first) != tuple(second))


def dominant_actions(game: Game, player: int, kind: Dominance) -> list[int]:
    """The actions that dominate all the player's others. Only "never-worse" can give more than one."""
    own = game.seen_by(player)
    actions = range(len(own))
    return [a for a in actions if all(dominates(own[a], own[b], kind) for b in actions if b != a)]


def pareto_improvement(game: Game, cell: Cell) -> Cell | None:
    """The first outcome that is better for one player and no worse for the other, if there is one."""
    mine, yours = game.payoffs(cell)
    for i, rows in enumerate(zip(*game, strict=True)):
        for j, (a, b) in enumerate(zip(*rows, strict=True)):
            if a >= mine and b >= yours and (a > mine or b > yours):
                return i, j
    return None


def pareto_optimal(game: Game) -> list[Cell]:
    return [cell for cell in game.cells() if pareto_improvement(game, cell) is None]


def totals(game: Game) -> list[Q]:
    """The sum of the two payoffs in each cell, in reading order."""
    return [a + b for rows in zip(*game, strict=True) for a, b in zip(*rows, strict=True)]


def constant_sum(game: Game) -> Q | None:
    """The sum that every cell has, if they all have the same."""
    sums = totals(game)
    return sums[0] if min(sums) == max(sums) else None


class Removal(NamedTuple):
    round: int
    player: int
    action: int
    beaten_by: int
    against: list[int]  # the opponent's actions that were left when the round began


class Reduction(NamedTuple):
    removals: list[Removal]
    survivors: list[list[int]]  # for each player


def iterated_removal(game: Game, kind: Literal["strict", "weak"]) -> Reduction:
    """Each round removes, for both players at once, every action that another pure action dominates.

    Under strict dominance any order gives the same survivors; under weak dominance the order matters.
    """
    views = [game.seen_by(player) for player in PLAYERS]
    left = [list(range(len(view))) for view in views]
    removals: list[Removal] = []
    while True:
        number = removals[-1].round + 1 if removals else 1
        found = []
        for player, view in enumerate(views):
            against = left[1 - player]
            payoffs = {a: [view[a][b] for b in against] for a in left[player]}
            for action, own in payoffs.items():
                better = [other for other in payoffs if dominates(payoffs[other], own, kind)]
                if better:
                    # The one with the highest sum is itself undominated, so it survives this round.
                    found.append(
                        Removal(number, player, action, max(better, key=lambda a: sum(payoffs[a])), against)
                    )
        if not found:
            return Reduction(removals, left)
        removals += found
        gone = [(removal.player, removal.action) for removal in found]
        left = [[a for a in left[player] if (player, a) not in gone] for player in PLAYERS]


class Security(NamedTuple):
    """What pure strategies guarantee in a zero-sum game, in the row player's payoffs."""

    row_minima: list[Q]
    column_maxima: list[Q]
    maximin: Q
    minimax: Q
    maximin_rows: list[int]
    minimax_columns: list[int]
    saddle_points: list[Cell]


def security(payoffs: Matrix) -> Security:
    minima = [min(row) for row in payoffs]
    maxima = [max(column) for column in transpose(payoffs)]
    rows, columns = best_of(minima), best_of([-value for value in maxima])
    maximin, minimax = max(minima), min(maxima)
    saddles = [(i, j) for i in rows for j in columns] if maximin == minimax else []
    return Security(minima, maxima, maximin, minimax, rows, columns, saddles)
