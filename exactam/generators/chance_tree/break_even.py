"""Working backwards: the probability at which the best move changes."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    OneOf,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    bullets,
    entered,
    factor,
    form,
    formula,
    frac,
    listed,
)
from exactam.generators.chance_tree.trees import Board, ChanceTree, Layers, Probabilities, payoffs
from exactam.generators.game_tree.figure import Marks
from exactam.generators.game_tree.trees import Root, nested, turns
from exactam.generators.game_tree.wording import SWAPPED
from exactam.solvers.chance_tree import Line, Switch, first_switch
from exactam.solvers.game_tree import Path, Tree

_SIZES = {"easy": (2, (2,)), "medium": (2, (2, 2)), "hard": (3, (2, 2))}
_LARGEST_DENOMINATOR = 12


class Rules(NamedTuple):
    root: Root = "max"
    difficulty: Difficulty = "medium"


class Gamble(NamedTuple):
    tree: Tree
    layers: Layers
    unknown: Annotated[tuple[Symbol, ...], Limit(1, 12)]  # nodes that go left with probability p
    probabilities: Probabilities = {}  # noqa: RUF012

    def known(self) -> ChanceTree:
        return ChanceTree(self.tree, self.layers, self.probabilities)

    def check(self) -> None:
        self.known().check()
        board = Board(self.known())
        if () in board.odds:
            raise InputError("a player must move at the root.", "layers")
        fit = [
            board.outline.nodes[path]
            for path, odds in board.odds.items()
            if len(path) == 1 and len(odds) == 2
        ]
        for name in self.unknown:
            if name not in fit:
                raise InputError(
                    f"{name} is not a chance node with two branches, just below the root.", "unknown"
                )
            if name in self.probabilities:
                raise InputError(f"{name} is also given probabilities.", "unknown")


def _gambles(rng: Rng, rules: Rules) -> Iterator[Gamble]:
    """A sure payoff stands among the gambles."""
    count, widths = _SIZES[rules.difficulty]
    size, sure = 2 ** len(widths), rng.below(count + 1)
    mover, opponent = turns(rules.root)
    leaves = payoffs(rng, count * size + 1)
    while True:
        safe, *rest = rng.shuffled(leaves)
        moves = list(nested(rest, (count, *widths)))
        moves.insert(sure, safe)
        game = Gamble(tuple(moves), (mover, "chance", opponent), tuple("BCD"[:count]))
        if _may_switch(game):
            yield game
            # With left and right exchanged, the key is usually 1 - p: the likeliest slip, as a twin's key.
            yield game._replace(tree=tuple(move[::-1] if isinstance(move, tuple) else move for move in moves))


def _may_switch(game: Gamble) -> bool:
    """A quick sieve: the move that is best at p = 0 is not the one that is best at p = 1."""
    mine, theirs = (max, min) if game.layers[0] == "max" else (min, max)
    moves: Any = game.tree
    ends = [
        [theirs(end) if isinstance(end, tuple) else end for end in move]
        if isinstance(move, tuple)
        else [move] * 2
        for move in moves
    ]
    return mine(ends, key=lambda pair: pair[0]) is not mine(ends, key=lambda pair: pair[1])


def _lines(game: Gamble, board: Board) -> list[Line]:
    values = board.values
    return [
        Line(values[*move, 1], values[*move, 0])
        if board.outline.nodes.get(move) in game.unknown
        else Line(values[move], values[move])
        for move in board.outline.children[()]
    ]


@form("chance-tree/break-even", "When the best move changes", sample=_gambles)
def break_even(game: Gamble, rules: Rules) -> Problem:
    """Inverse: the probability at which the best move changes, the new best move, and the value there."""
    board = Board(game.known())
    lines, maximizing, moves = _lines(game, board), game.layers[0] == "max", board.outline.moves
    switch = first_switch(lines, maximizing)
    if switch is None:
        raise InputError("one move is best for every p between 0 and 1, so there is nothing to find.", "tree")
    leader, mover = lines[switch.before], game.layers[0].upper()
    span = min(board.leaves.values()), max(board.leaves.values())
    after = [moves[move] for move in switch.after]
    parts = [
        Part(
            "probability",
            f"As $p$ rises from just above 0, at what value of $p$ does {mover}'s best move first change?",
            Number(switch.p, "$p$", within=(Q(1, 1000), Q(999, 1000))),
            _mistakes(game, lines, switch),
            weight=3,
        ),
        Part(
            "move",
            f"As $p$ rises from just above 0, which move is the first to take over as {mover}'s best?",
            OneOf(after[0], moves, also=after),
            [
                Mistake(
                    "move-before",
                    "This is the best move for small $p$, before the change.",
                    moves[switch.before],
                )
            ],
        ),
        Part(
            "value",
            "What is the expectiminimax value of A at the $p$ where the best move first changes?",
            Number(leader.at(switch.p), within=span),
            (one._replace(value=leader.at(one.value)) for one in _mistakes(game, lines, switch)),
            follows=lambda: entered("probability") * leader.slope + leader.at_zero,
            reveals=["probability"],
            default=False,  # it is often the sure payoff, which can be copied from the figure
        ),
    ]
    return Problem(
        statement=_statement(game, board),
        parts=parts,
        solution=_explain(game, board, lines, switch),
        workload=len(board.values),
        worthwhile=len(after) == 1 and 2 < switch.p.denominator <= _LARGEST_DENOMINATOR,
    )


def _mistakes(game: Gamble, lines: list[Line], switch: Switch) -> Iterator[Mistake]:
    maximizing = game.layers[0] == "max"
    yield Mistake("complement", "This is the probability of the right-hand branch, $1 - p$.", 1 - switch.p)
    for one, other in combinations(lines, 2):
        if (p := one.meets(other)) is not None and 0 < p < 1:
            feedback = (
                "Two moves are equally good at this $p$, but it is not where the best move first changes."
            )
            yield Mistake("wrong-pair", feedback, p)
    if wrong := first_switch(lines, not maximizing):
        yield Mistake("players-swapped", SWAPPED, wrong.p)
    unopposed = game._replace(
        layers=tuple(game.layers[0] if kind != "chance" else kind for kind in game.layers)
    )
    if wrong := first_switch(_lines(unopposed, Board(unopposed.known())), maximizing):
        yield Mistake(
            "no-opponent", f"This lets {game.layers[0].upper()} choose at the opponent's nodes.", wrong.p
        )


def _open_nodes(game: Gamble, board: Board) -> list[Path]:
    return [path for path, name in board.outline.nodes.items() if name in game.unknown]


def _statement(game: Gamble, board: Board) -> Content:
    yield f"{board.setting()} A branch below a circle shows its probability, and $0 < p < 1$."
    tags = board.tags()
    for path in _open_nodes(game, board):
        tags |= {(*path, 0): "$p$", (*path, 1): "$1-p$"}
    yield from board.figure(Marks(tags=tags))


def _linear(line: Line) -> str:
    if not line.slope:
        return frac(line.at_zero)
    size = "" if abs(line.slope) == 1 else frac(abs(line.slope))
    if not line.at_zero:
        return f"{'-' * (line.slope < 0)}{size}p"
    return f"{frac(line.at_zero)} {'-' if line.slope < 0 else '+'} {size}p"


def _explain(game: Gamble, board: Board, lines: list[Line], switch: Switch) -> Content:
    moves, open_nodes = board.outline.moves, _open_nodes(game, board)
    if len(board.outline.nodes) > len(open_nodes) + 1:
        yield "First back up the nodes whose values do not depend on $p$."
        yield from board.backed_up(skipped=[(), *open_nodes])
    yield "The value of each move is a straight line in $p$."
    yield bullets(
        rf"{moves[move]}: $p \cdot {factor(frac(line.at_one))} + (1 - p) \cdot {factor(frac(line.at_zero))} "
        f"= {_linear(line)}$."
        if (move,) in open_nodes
        else f"{moves[move]}: ${_linear(line)}$, whatever $p$ is."
        for move, line in enumerate(lines)
    )
    leader, name = lines[switch.before], moves[switch.before]
    meetings = [
        f"{moves[move]} at $p = {frac(p)}$"
        for move, line in enumerate(lines)
        if (p := line.meets(leader)) is not None and 0 < p < 1
    ]
    yield (
        f"Just above $p = 0$, {name} is best. Between 0 and 1 it is caught by {listed(meetings)}. So it "
        "lasts until"
    )
    yield formula(rf"{_linear(leader)} = {_linear(lines[switch.after[0]])}, \qquad p = {frac(switch.p)}")
    yield (
        f"There A is worth ${frac(leader.at(switch.p))}$, and just beyond, the best move is "
        f"{listed([moves[move] for move in switch.after], 'or')}."
    )
