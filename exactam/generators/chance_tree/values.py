"""Values and the best move under chance: with an opponent (expectiminimax), or a random one (expectimax)."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    Whole,
    argmax,
    argmin,
    entered,
    form,
    frac,
    greatest,
    least,
    listed,
    total,
)
from exactam.generators.chance_tree.trees import Board, ChanceTree, Probabilities, facts, payoffs
from exactam.generators.game_tree.figure import Marks
from exactam.generators.game_tree.trees import MAX_DEPTH, Root, nested, turns
from exactam.generators.game_tree.wording import SWAPPED
from exactam.solvers.chance_tree import Average, expectiminimax
from exactam.solvers.game_tree import Kind, Path, minimax

Values = dict[Path, Q]
Moves = Annotated[int | None, Option("Moves at the root; by default, by difficulty."), Limit(2, 5)]
_BOX_WIDTH = 34
_ALL_CHANCE: list[Kind] = ["chance"] * MAX_DEPTH
_OPPOSED = {"easy": (2, 2, 2), "medium": (3, 2, 2), "hard": (2, 2, 2, 2)}
_RANDOM = {"easy": (3, 3), "medium": (2, 3, 2), "hard": (2, 4, 2)}


class Rules(NamedTuple):
    moves: Moves = None
    root: Root = "max"
    difficulty: Difficulty = "medium"


class SoloRules(NamedTuple):
    moves: Moves = None
    difficulty: Difficulty = "medium"


def _opposed_trees(rng: Rng, rules: Rules) -> Iterator[ChanceTree]:
    usual, *widths = _OPPOSED[rules.difficulty]
    widths.insert(0, rules.moves or usual)
    mover, opponent = turns(rules.root)
    layers: tuple[Kind, ...] = (mover, "chance", opponent, "chance")[: len(widths)]
    leaves = payoffs(rng, prod(widths))
    board = Board(ChanceTree(nested(leaves, widths), layers))
    parts = rng.choice((4, 5, 10, 10, 3, 6))
    uneven = [share for share in range(1, parts) if 2 * share != parts]
    # Chance at the bottom tosses fair coins, or the denominators would multiply out of hand.
    shares = {board.outline.nodes[path]: rng.choice(uneven) for path in board.odds if len(path) == 1}
    odds: Probabilities = {name: (Q(share, parts), Q(parts - share, parts)) for name, share in shares.items()}
    while True:
        yield ChanceTree(nested(rng.shuffled(leaves), widths), layers, odds)


@form("chance-tree/expectiminimax", "Expectiminimax", sample=_opposed_trees, facts=facts, primary=True)
def expectiminimax_values(game: ChanceTree, rules: Rules) -> Problem:
    """The expectiminimax value of each node, and the best first move."""
    board = Board(game)

    def statement() -> Content:
        yield f"{board.setting()} A branch below a circle shows its probability."
        yield from board.figure(Marks(boxes="values", tags=board.tags(), box_width=_BOX_WIDTH))

    parts = _parts(board, "expectiminimax")
    return Problem(statement(), parts, _explain(board), len(board.values), _clear_cut(board))


def _random_opponents(rng: Rng, rules: SoloRules) -> Iterator[ChanceTree]:
    usual, *widths = _RANDOM[rules.difficulty]
    widths.insert(0, rules.moves or usual)
    leaves = payoffs(rng, prod(widths))
    while True:
        yield ChanceTree(nested(rng.shuffled(leaves), widths), ("max", "chance"))


@form("chance-tree/expectimax", "Expectimax", sample=_random_opponents, facts=facts)
def expectimax(game: ChanceTree, rules: SoloRules) -> Problem:
    """Values and the best move against an opponent who moves at random, beside the minimax value."""
    if "min" in game.layers:
        raise InputError("expectimax has no MIN nodes. Use the form chance-tree/expectiminimax.", "layers")
    board = Board(game)
    worst = _with_chance_as(board, lambda _, values: min(values))
    cautious = Part(
        "minimax",
        "Suppose instead that the opponent always makes the move that is worst for MAX, and MAX knows it. "
        "What is the value of A then?",
        Whole(worst[()], among=set(board.leaves.values())),
        _minimax_mistakes(board, worst),
        reveals=["values"],  # the expectimax value would rule out every choice above it
    )

    def statement() -> Content:
        how = "at random, with the probabilities shown" if game.probabilities else "uniformly at random"
        yield f"MAX plays against an opponent who chooses each move {how}. {board.setting('the opponent')}"
        tags = board.tags() if game.probabilities else {}
        yield from board.figure(Marks(boxes="values", tags=tags, box_width=_BOX_WIDTH))

    def solution() -> Content:
        yield from _explain(board)
        circles = listed(f"{board.outline.nodes[path]} = ${frac(worst[path])}$" for path in board.odds)
        yield (
            f"**Against a hostile opponent,** each circle takes its smallest child instead: {circles}. A "
            f"is then worth ${frac(worst[()])}$. That is never more than its expectimax value: it is what "
            "MAX can guarantee."
        )

    parts = [*_parts(board, "expectimax"), cautious]
    return Problem(statement(), parts, solution(), len(board.values), _clear_cut(board))


def _minimax_mistakes(board: Board, worst: Values) -> Iterator[Mistake]:
    yield Mistake("no-opponent", "This lets MAX choose at the circles too.", max(board.leaves.values()))
    yield Mistake("players-swapped", SWAPPED, minimax(board.tree, board.kind(()) != "max")[()])
    for move in board.outline.children[()] if () not in board.odds else ():
        yield Mistake("worse-move", "Against this opponent, MAX has a better first move.", worst[move])
        for reply in board.outline.children.get(move, ()) if worst[move] == worst[()] else ():
            yield Mistake("kind-reply", "The opponent has a reply that is worse for MAX.", worst[reply])


def _clear_cut(board: Board) -> bool:
    return len(board.best_moves(board.values)) == 1


def _parts(board: Board, method: str) -> list[Part]:
    outline, values = board.outline, board.values
    span = min(board.leaves.values()), max(board.leaves.values())
    parts = [
        Part(
            "values",
            f"Write the {method} value of each node beside it.",
            lambda: Boxes(
                {
                    name: Number(values[at], decimal=board.decimal, within=span)
                    for at, name in outline.nodes.items()
                }
            ),
            _mistakes(board, lambda wrong: [wrong[path] for path in outline.nodes]),
            weight=4,
            follows=lambda: {name: _from_children(board, path) for path, name in outline.nodes.items()},
            choice_prompt=f"What is the {method} value of the root, A?",
            choice_box="A",
            main=True,
        )
    ]
    if () not in board.odds and len(outline.moves) > 1:
        best, pick = outline.named(board.best_moves(values)), argmax if board.kind(()) == "max" else argmin
        parts.append(
            Part(
                "move",
                f"Which move at A does {method} choose?",
                OneOf(best[0], outline.moves, also=best),
                _mistakes(board, lambda wrong: outline.branches[board.best_moves(wrong)[0]]),
                follows=lambda: pick(
                    {outline.branches[at]: _given(board, at) for at in outline.children[()]}
                ),
            )
        )
    return parts


def _given(board: Board, path: Path) -> Term | Q:
    return board.leaves[path] if path in board.leaves else entered(f"values.{board.outline.nodes[path]}")


def _from_children(board: Board, path: Path) -> Term:
    below = [_given(board, child) for child in board.outline.children[path]]
    if path in board.odds:
        return total(value * p for p, value in zip(board.odds[path], below, strict=True))
    return greatest(below) if board.kind(path) == "max" else least(below)


def _with_chance_as(board: Board, average: Average) -> Values:
    return expectiminimax(board.tree, board.layers, board.odds, average)


def _mean(_: Sequence[Q], values: Sequence[Q]) -> Q:
    return sum(values, Q(0)) / len(values)


def _mistakes(board: Board, answer: Callable[[Values], object]) -> Iterator[Mistake]:
    def likeliest(odds: Sequence[Q], values: Sequence[Q]) -> Q:
        return values[odds.index(max(odds))]

    other: dict[Kind, Kind] = {"max": "min", "min": "max", "chance": "chance"}
    swapped = [other[kind] for kind in board.layers]
    yield Mistake("players-swapped", SWAPPED, answer(expectiminimax(board.tree, swapped, board.odds)))
    if () not in board.odds:
        for move in board.outline.children[()]:
            feedback = "This follows a move that is not the best one for the player at A."
            yield Mistake("worse-move", feedback, answer(board.values | {(): board.values[move]}))
    pick = max if board.kind(()) == "min" else min
    feedback = "This treats chance as an opponent. A chance node takes an average, not the worst case."
    yield Mistake(
        "chance-as-opponent", feedback, answer(_with_chance_as(board, lambda _, values: pick(values)))
    )
    if any(len(set(odds)) > 1 for odds in board.odds.values()):
        feedback = "This averages the outcomes equally. Weight each by its probability."
        yield Mistake("unweighted-mean", feedback, answer(_with_chance_as(board, _mean)))
        feedback = "This follows only the likeliest branch of each chance node. The others count too."
        yield Mistake("likeliest-outcome", feedback, answer(_with_chance_as(board, likeliest)))
    averaged = expectiminimax(
        board.tree,
        [board.layers[0], *_ALL_CHANCE],
        {
            at: board.odds.get(at) or [Q(1, len(below))] * len(below)
            for at, below in board.outline.children.items()
        },
    )
    feedback = "This averages where a player moves. Only circles take an average."
    yield Mistake("players-averaged", feedback, answer(averaged))


def _explain(board: Board) -> Content:
    opponent = " and MIN the smallest" if "min" in board.layers else ""
    yield (
        f"Work up from the leaves. MAX takes the largest value below it{opponent}. A chance node takes the "
        "average of the values below it, weighted by their probabilities."
    )
    yield from board.backed_up()
    best = [] if () in board.odds else board.best_moves(board.values)
    if best:
        yield (
            f"{board.kind(()).upper()} chooses {listed(board.outline.named(best), 'or')}, which leads to the "
            f"root's value, ${board.show(board.values[()])}$."
        )
    notes = {path: f"**${board.label(board.values[path])}$**" for path in board.outline.nodes}
    yield from board.figure(Marks(notes=notes, tags=board.tags(), bold=best, box_width=_BOX_WIDTH))
