"""From a two-move game tree to its normal form, its equilibria and the one that backward induction finds."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    Node,
    OneOf,
    Part,
    Pen,
    Problem,
    Q,
    Rng,
    Table,
    Whole,
    bullets,
    form,
    frac,
    listed,
    text_width,
)
from exactam.generators.matrix_game import pure
from exactam.generators.matrix_game.games import PLAYERS_UNNAMED, Actions, MatrixGame
from exactam.generators.matrix_game.named import Named, Players, cell_id, game_facts, two_players
from exactam.solvers.matrix_game import COL, ROW, Cell, Game, pure_nash
from exactam.solvers.sequential_game import backward_induction, normal_form, plans

Leaves = Annotated[tuple[Annotated[tuple[tuple[Q, Q], ...], Limit(2, 3)], ...], Limit(2, 3)]
_SIDES = ("row", "col")


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Sequential(NamedTuple):
    leaves: Leaves  # for each move and each reply, the two players' payoffs
    players: Players = PLAYERS_UNNAMED
    moves: Actions = ()
    replies: Actions = ()

    def check(self) -> None:
        if len(set(map(len, self.leaves))) > 1:
            raise InputError("every move needs the same number of replies.", "leaves")
        try:
            self.ends().check()
        except InputError as error:
            error.place = {"row_actions": "moves", "col_actions": "replies"}.get(error.place, error.place)
            raise

    def ends(self) -> MatrixGame:
        first, second = (tuple(tuple(pair[p] for pair in row) for row in self.leaves) for p in (ROW, COL))
        return MatrixGame(first, second, self.players, "game", self.moves, self.replies)


def trees(rng: Rng, rules: Rules) -> Iterator[Sequential]:
    """Twins rearrange each player's payoffs, none of which are equal. Most trees have an empty threat."""
    players, replies = two_players(rng), 3 if rules.difficulty == "hard" else 2
    first, second = ([Q(value) for value in rng.sample(range(10), 2 * replies)] for _ in range(2))
    while True:
        pairs = tuple(zip(rng.shuffled(first), rng.shuffled(second), strict=True))
        leaves = pairs[:replies], pairs[replies:]
        if _has_empty_threat(leaves) or rng.chance(1, 4):
            yield Sequential(leaves, players)


def _has_empty_threat(leaves: Leaves) -> bool:
    """Whether some reply to the better of two moves would make the first player prefer the other."""
    worse, better = sorted((max(ends, key=lambda pair: pair[COL]), ends) for ends in leaves)
    return min(better[1])[ROW] < worse[0][ROW]


def facts(game: Sequential, rules: Rules) -> dict[str, Any]:
    tree = game.ends().named().game
    return game_facts(normal_form(tree)) | {"plans": plans(tree), "subgame_perfect": backward_induction(tree)}


@form("matrix-game/sequential", "A sequential game in normal form", sample=trees, facts=facts)
def sequential(game: Sequential, rules: Rules) -> Problem:
    """Turn a game tree into a payoff matrix, and find its equilibria and the subgame-perfect one."""
    tree = game.ends().named()
    moves, replies = tree.actions
    strategies = ["/".join(replies[reply] for reply in plan) for plan in plans(tree.game)]
    named = Named(normal_form(tree.game), tree.players, (moves, strategies))
    perfect, stable = backward_induction(tree.game), pure_nash(named.game)
    asked = (1, len(replies))  # a plan with two different replies, and not the statement's example
    parts = [
        Part(
            "table",
            f"Fill in the normal form. Although {tree.players[ROW]} picks the column, give "
            f"{tree.players[ROW]}'s payoff first in each cell, as on the tree.",
            lambda: _normal_form_answer(named),
            _table_mistakes(tree.game, named.game),
            weight=2,
            blocks=_blank_table(named),
            choice_prompt=(
                f"In the normal form, what is {tree.players[COL]}'s payoff when {tree.players[ROW]} plays "
                f"{moves[asked[0]]} and {tree.players[COL]}'s strategy is {strategies[asked[1]]}?"
            ),
            choice_box=_box(COL, asked),
            choices=4,
        ),
        pure.nash_part(named, noun="pairs of strategies"),
        Part(
            "perfect",
            "Which pair of strategies is the subgame-perfect equilibrium, found by backward induction? "
            + named.outcome_order(),
            lambda: OneOf(cell_id(perfect[0]), named.outcome_options(), also=map(cell_id, perfect[1:])),
            _perfect_mistakes(tree.game, stable),
            reveals=["pure"],
        ),
    ]
    return Problem(
        statement=_statement(tree, strategies[1], plans(tree.game)[1]),
        parts=parts,
        solution=_explain(tree, named, perfect, stable),
        workload=2 * len(named.game.cells()),
        worthwhile=len(stable) > len(perfect),
    )


def _box(player: int, cell: Cell) -> str:
    return f"{_SIDES[player]}-{cell_id(cell)}"


def _by_plan(game: Game) -> list[Cell]:
    return sorted(game.cells(), key=lambda cell: cell[::-1])


def _normal_form_answer(named: Named) -> Boxes:
    cells = _by_plan(named.game)
    return Boxes(
        {
            _box(player, cell): Whole(
                payoff,
                f"{named.players[player]} at {named.outcome(cell)}",
                among=_entries(named.game, player),
            )
            for cell in cells
            for player, payoff in enumerate(named.game.payoffs(cell))
        },
        lambda *texts: "; ".join(
            f"{named.outcome(cell)}: {texts[2 * place]}, {texts[2 * place + 1]}"
            for place, cell in enumerate(cells)
        ),
    )


def _entries(game: Game, player: int) -> list[Q]:
    return [payoff for row in game[player] for payoff in row]


def _tall(named: Named, cells: dict[Cell, str]) -> Table:
    """The second player's many strategies go down the side, where there is room for them."""
    turned = Named(named.game, named.players[::-1], named.actions[::-1])
    return turned.grid(lambda cell: cells[cell[1], cell[0]])


def _blank_table(named: Named) -> Content:
    cells = named.game.cells()
    yield _tall(named, {cell: f"[[table.{_box(ROW, cell)}]] [[table.{_box(COL, cell)}]]" for cell in cells})


def _table_mistakes(tree: Game, game: Game) -> Iterator[Mistake]:
    cells, every = _by_plan(game), plans(tree)
    feedback = "A strategy lists a reply to each move. Use the reply to the move that was really made."
    yield Mistake("wrong-reply", feedback, [v for i, j in cells for v in tree.payoffs((i, every[j][-1 - i]))])
    feedback = "The two players' payoffs are the wrong way round."
    yield Mistake("players-swapped", feedback, [v for cell in cells for v in game.payoffs(cell)[::-1]])


def _perfect_mistakes(tree: Game, stable: list[Cell]) -> Iterator[Mistake]:
    for cell in stable:
        feedback = (
            "This is a Nash equilibrium, but it includes a reply that would not be made if the time came."
        )
        yield Mistake("empty-threat", feedback, cell_id(cell))
    for name, feedback, imagined in (
        (
            "follower-spiteful",
            "The second player wants a high payoff, not a low one for the first.",
            pure.as_costs(tree),
        ),
        ("follower-helpful", "The second player goes by their own payoff, the second number.", tree),
    ):
        yield Mistake(
            name, feedback, cell_id(backward_induction(Game(tree.row_payoffs, imagined.row_payoffs))[0])
        )


def _draw(tree: Named, bold_moves: list[int], bold_replies: list[Cell]) -> Figure:
    drawing, (moves, replies) = Drawing(), tree.actions
    leaves = {
        cell: "({}, {})".format(*(f"${v}$" for v in tree.game.payoffs(cell))) for cell in tree.game.cells()
    }
    step = max(56, *(text_width(text) + 12 for text in (*leaves.values(), *replies, *tree.players)))
    radius = max(19, *(text_width(name) / 2 + 4 for name in tree.players))
    drop = 2 * radius + 22
    root = drawing.node(((len(leaves) - 1) * step / 2, 0), tree.players[ROW], radius=radius)
    for i, move in enumerate(moves):
        middle = (i * len(replies) + (len(replies) - 1) / 2) * step
        node = drawing.node((middle, drop), tree.players[COL], radius=radius)
        pen: Pen = "bold" if i in bold_moves else "thin"
        drawing.edge(root, node, move, arrow=False, side=1 if node.x >= root.x else -1, pen=pen)
        for j, reply in enumerate(replies):
            end = Node((i * len(replies) + j) * step, 2 * drop, 0)
            pen = "bold" if (i, j) in bold_replies else "thin"
            drawing.edge(node, end, reply, arrow=False, side=1 if end.x >= node.x else -1, along=0.6, pen=pen)
            drawing.label((end.x, end.y + 10), leaves[i, j])
    ends = (f"{moves[i]} then {replies[j]} pays {text}" for (i, j), text in leaves.items())
    return drawing.figure(
        f"A game tree. {tree.players[ROW]} moves and {tree.players[COL]} replies: {'; '.join(ends)}."
    )


def _statement(tree: Named, example: str, plan: tuple[int, ...]) -> Content:
    (first, second), (moves, replies) = tree.players, tree.actions
    yield (
        f"{first} picks {listed(moves, 'or')}. {second} sees that move and then picks "
        f"{listed(replies, 'or')}. Each leaf gives {first}'s payoff and then {second}'s; higher is better."
    )
    yield _draw(tree, [], [])
    meaning = listed(f"{replies[reply]} after {move}" for move, reply in zip(moves, plan, strict=True))
    yield f"A strategy for {second} gives a reply to every move: {example} means {meaning}."


def _explain(tree: Named, named: Named, perfect: list[Cell], stable: list[Cell]) -> Content:
    (first, second), (moves, replies) = tree.players, tree.actions
    starred = pure.stars(named.game)
    yield (
        f"**Normal form.** Follow {first}'s move, then the reply that {second}'s strategy gives to that "
        f"move. Star {first}'s highest payoff (the first number) in each row, and {second}'s highest in "
        "each column."
    )
    yield _tall(named, {cell: named.pair(cell, starred) for cell in named.game.cells()})
    yield f"**Pure equilibria** are the cells with two stars: {named.outcomes(stable)}."
    plan = plans(tree.game)[perfect[0][COL]]
    picks = [
        f"{replies[reply]} after {moves[i]}, which leaves {first} with "
        f"${frac(tree.game.row_payoffs[i][reply])}$"
        for i, reply in enumerate(plan)
    ]
    yield (
        f"**Backward induction.** A best reply for {second} is {', and '.join(picks)}. So {first} picks "
        f"{moves[perfect[0][ROW]]}: {named.outcome(perfect[0])}."
        + (f" Breaking ties another way gives {named.outcomes(perfect[1:])}." if perfect[1:] else "")
    )
    yield _draw(tree, [perfect[0][ROW]], list(enumerate(plan)))
    if others := [cell for cell in stable if cell not in perfect]:
        yield "The other equilibria include a reply that would not be made if the time came."
        yield bullets(f"In {named.outcome(cell)}, {_bluffs(tree, cell)}." for cell in others)


def _bluffs(tree: Named, cell: Cell) -> str:
    (moves, replies), own = tree.actions, tree.game.col_payoffs
    return listed(
        f"{replies[reply]} after {moves[i]} leaves {tree.players[COL]} with ${frac(own[i][reply])}$ instead "
        f"of ${frac(max(own[i]))}$"
        for i, reply in enumerate(plans(tree.game)[cell[COL]])
        if own[i][reply] < max(own[i])
    )
