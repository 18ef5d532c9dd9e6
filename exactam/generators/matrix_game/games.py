"""The payoff matrix that the matrix-game forms share: its checks, its default names and its story."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Content, Cosmetic, InputError, Limit, Name, Option, Q, Rng, counted, literal
from exactam.generators.matrix_game.named import Named, Players, check_names, game_facts, two_players
from exactam.solvers.matrix_game import Game, Matrix

MAX_ACTIONS = 10

Payoffs = Annotated[tuple[Annotated[tuple[Q, ...], Limit(1, MAX_ACTIONS)], ...], Limit(1, MAX_ACTIONS)]
Actions = Annotated[tuple[Name, ...], Cosmetic]
Story = Annotated[Literal["game", "stalls", "shops", "bands", "robots"], Cosmetic]
Rows = Annotated[
    int | None, Option("The first player's actions. By default, set by difficulty."), Limit(2, 5)
]
Columns = Annotated[
    int | None, Option("The second player's actions. By default, set by difficulty."), Limit(2, 5)
]

_ROW_NAMES = "FGHJKLMNOP"  # not A to E, which letter the choices
_COLUMN_NAMES = "QRSTUVWXYZ"
SIZES = {"easy": (2, 3), "medium": (3, 3), "hard": (4, 4)}
PLAYERS_UNNAMED = ("Player 1", "Player 2")
_STORIES: dict[Story, str] = {
    "game": "play a game. Each picks one action",
    "stalls": "run rival food stalls. Each picks one menu",
    "shops": "run rival bookshops. Each picks one window display",
    "bands": "manage two bands at a festival. Each picks one set list",
    "robots": "enter a robot contest. Each picks one design",
}


class Cast(NamedTuple):
    players: tuple[str, str]
    story: Story


def some_cast(rng: Rng) -> Cast:
    return Cast(two_players(rng), rng.choice(list(_STORIES)))


def size(rows: int | None, columns: int | None, usual: tuple[int, int]) -> tuple[int, int]:
    return rows or usual[0], columns or usual[1]


def check_shape(matrix: Sequence[Sequence[object]], like: Sequence[Sequence[object]], place: str) -> None:
    """Refuse a matrix that is ragged, or not the size of the first player's."""
    if len(matrix) != len(like):
        raise InputError(
            f"expected {counted(len(like), 'row')}, as the first player has, but found {len(matrix)}.", place
        )
    for index, row in enumerate(matrix):
        if len(row) != len(like[0]):
            raise InputError(
                f"every row needs {len(like[0])} payoffs, like the first, but this has {len(row)}.",
                f"{place}[{index}]",
            )


class MatrixGame(NamedTuple):
    row_payoffs: Payoffs
    col_payoffs: Payoffs
    players: Players = PLAYERS_UNNAMED
    story: Story = "game"
    row_actions: Actions = ()
    col_actions: Actions = ()

    def check(self) -> None:
        check_shape(self.row_payoffs, self.row_payoffs, "row_payoffs")
        check_shape(self.col_payoffs, self.row_payoffs, "col_payoffs")
        check_names(self.players, 2, "players")
        rows, columns = self.action_names()
        check_names(rows, len(self.row_payoffs), "row_actions")
        check_names(columns, len(self.row_payoffs[0]), "col_actions")

    def action_names(self) -> tuple[Sequence[str], Sequence[str]]:
        """Unless named, the rows are F, G, ... and the columns end in Y, Z."""
        return (
            self.row_actions or tuple(_ROW_NAMES[: len(self.row_payoffs)]),
            self.col_actions or tuple(_COLUMN_NAMES[-len(self.row_payoffs[0]) :]),
        )

    def named(self) -> Named:
        return Named(
            Game(self.row_payoffs, self.col_payoffs),
            [literal(player) for player in self.players],
            [[literal(action) for action in side] for side in self.action_names()],
        )


def exact(matrix: Sequence[Sequence[int]] | Matrix) -> Payoffs:
    return tuple(tuple(map(Q, row)) for row in matrix)


def facts(game: MatrixGame, rules: object) -> dict[str, Any]:
    return game_facts(game.named().game)


def opening(named: Named, story: Story) -> str:
    first, second = named.players
    return (
        f"{first} and {second} {_STORIES[story]}, without seeing the other's choice. {first} picks a row "
        f"of the table and {second} a column."
    )


def pairs_rule(named: Named) -> str:
    return f"Each cell gives {named.players[0]}'s payoff and then {named.players[1]}'s; higher is better."


def statement(named: Named, story: Story, *more: str) -> Content:
    yield f"{opening(named, story)} {pairs_rule(named)}"
    yield named.grid(named.pair)
    yield from more
