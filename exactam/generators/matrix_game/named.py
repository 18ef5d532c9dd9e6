"""A game with its players' and actions' names: how it is printed, and what ``solve`` reports of it."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Annotated, Any, NamedTuple, get_args

from exactam.authoring import Cosmetic, InputError, Name, Rng, Table, frac, listed, table
from exactam.solvers.equilibria import equilibria
from exactam.solvers.matrix_game import (
    PLAYERS,
    Cell,
    Dominance,
    Game,
    constant_sum,
    dominant_actions,
    pareto_optimal,
    pure_nash,
)

Players = Annotated[tuple[Name, Name], Cosmetic]
Action = tuple[int, int]
"""A player, and one of that player's actions."""

_FIRST = ("Ada", "Amir", "Bea", "Chen", "Dara", "Eli", "Farah", "Goran", "Hana", "Ivo")
_SECOND = ("Jun", "Kofi", "Lena", "Mateo", "Noor", "Omar", "Priya", "Rosa", "Sami", "Tomas")


def two_players(rng: Rng) -> tuple[str, str]:
    return rng.choice(_FIRST), rng.choice(_SECOND)


def check_names(names: Sequence[str], count: int, place: str) -> None:
    if len(names) != count:
        raise InputError(f"expected {count} names, but found {len(names)}.", place)
    if len(set(names)) < count:
        raise InputError("the names must all differ.", place)


def cell_id(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def action_id(action: Action) -> str:
    return f"{'rc'[action[0]]}{action[1] + 1}"


class Named(NamedTuple):
    """The names are ready to print: a user's own have been through ``literal``."""

    game: Game
    players: Sequence[str]
    actions: Sequence[Sequence[str]]  # for each player

    def outcome(self, cell: Cell) -> str:
        return f"({self.actions[0][cell[0]]}, {self.actions[1][cell[1]]})"

    def outcomes(self, cells: Iterable[Cell]) -> str:
        return listed(map(self.outcome, cells))

    def outcome_options(self) -> dict[str, str]:
        return {cell_id(cell): self.outcome(cell) for cell in self.game.cells()}

    def outcome_order(self) -> str:
        return f"Each pair gives {self.players[0]}'s choice first."

    def action(self, action: Action) -> str:
        return f"{self.actions[action[0]][action[1]]} for {self.players[action[0]]}"

    def action_options(self) -> dict[str, str]:
        every = [(player, index) for player in PLAYERS for index in range(len(self.actions[player]))]
        return {action_id(action): self.action(action) for action in every}

    def grid(self, entry: Callable[[Cell], str]) -> Table:
        (first, second), (rows, columns) = self.players, self.actions
        body = [
            [f"{first}: {row}", *[entry((i, j)) for j in range(len(columns))]] for i, row in enumerate(rows)
        ]
        return table([["", *[f"{second}: {column}" for column in columns]], *body], header_columns=1)

    def pair(self, cell: Cell, starred: Container[tuple[int, Cell]] = ()) -> str:
        """The cell's two payoffs. ``starred`` holds pairs of a player and a cell."""
        return ", ".join(
            [
                f"${frac(payoff)}^*$" if (player, cell) in starred else f"${frac(payoff)}$"
                for player, payoff in enumerate(self.game.payoffs(cell))
            ]
        )


def game_facts(game: Game) -> dict[str, Any]:
    found, total = equilibria(game), constant_sum(game)
    return {
        "row_payoffs": game.row_payoffs,
        "col_payoffs": game.col_payoffs,
        "zero_sum": total == 0,
        "constant_sum": total is not None,
        "dominant": {
            kind: {"row": dominant_actions(game, 0, kind), "col": dominant_actions(game, 1, kind)}
            for kind in get_args(Dominance)
        },
        "pure_nash": pure_nash(game),
        "pareto_optimal": pareto_optimal(game),
        "equilibria": [one._asdict() for one in found.extreme],
        "degenerate": found.degenerate,
        "infinitely_many_equilibria": found.infinitely_many,
    }
