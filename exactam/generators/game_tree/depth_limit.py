"""Depth-limited minimax with an evaluation function, and what its move is really worth."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Whole,
    form,
    frac,
    listed,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw, value_notes
from exactam.generators.game_tree.outline import Outline, outline_of
from exactam.generators.game_tree.trees import (
    Player,
    Root,
    SomeBranching,
    SomeDepth,
    check_tree,
    nested,
    payoffs,
    sized,
    turns,
)
from exactam.solvers.game_tree import Path, Tree, minimax, truncated

_SIZES = {"easy": (2, 3), "medium": (3, 3), "hard": (2, 4)}


class Rules(NamedTuple):
    branching: SomeBranching = None
    depth: SomeDepth = None
    limit: Annotated[int | None, Option("How far the search looks; by default, depth - 1."), Limit(1, 7)] = (
        None
    )
    root: Root = "max"
    difficulty: Difficulty = "medium"


class Horizon(NamedTuple):
    tree: Tree
    estimates: dict[Symbol, Q]  # by the node's letter
    limit: Annotated[int, Limit(1, 10)]
    root: Player = "max"

    def check(self) -> None:
        check_tree(self.tree)
        nodes = outline_of(minimax(self.tree, True)).nodes
        for name in self.estimates:
            if name not in nodes.values():
                raise InputError(f"there is no node {name}. Nodes are lettered level by level.", "estimates")
        missing = [name for at, name in nodes.items() if len(at) == self.limit and name not in self.estimates]
        if missing:
            raise InputError(f"the search needs an estimate for {listed(missing)}.", "estimates")


def _horizons(rng: Rng, rules: Rules) -> Iterator[Horizon]:
    branching, depth = sized(rules.branching, rules.depth, _SIZES[rules.difficulty])
    limit = rules.limit or depth - 1
    if limit >= depth:
        raise InputError(f"this must be less than the depth, {depth}, or no estimate is used.", "limit")
    leaves, widths = payoffs(rng, branching**depth), [branching] * depth
    names = list(outline_of(minimax(nested(leaves, widths), True)).nodes.values())[1:]
    lowest = int(min(leaves))
    pool = [Q(number) for number in rng.sample(range(lowest, lowest + len(leaves) + 8), len(names))]
    while True:
        estimates = dict(zip(names, rng.shuffled(pool), strict=True))
        yield Horizon(nested(rng.shuffled(leaves), widths), estimates, limit, rules.root)


@form("game-tree/depth-limit", "Depth-limited search", sample=_horizons)
def depth_limit(game: Horizon, rules: Rules) -> Problem:
    """The value and move of a search that stops early and uses estimates, and that move's true worth."""
    first, mover = game.root == "max", game.root.upper()
    true = minimax(game.tree, first)
    outline = outline_of(true)
    estimates = {path: game.estimates[name] for path, name in outline.nodes.items() if name in game.estimates}
    cut = truncated(game.tree, estimates, game.limit)
    seen = minimax(cut, first)
    best = _best(outline, seen)
    leaves = {true[path] for path in outline.leaves}
    parts = [
        Part(
            "value",
            "What value does the search give the root, A?",
            Whole(seen[()], among=leaves | set(estimates.values())),
            (one._replace(value=one.value[()]) for one in _other_searches(game, estimates, true)),
            weight=2,
        ),
        Part(
            "move",
            "Which move does the search choose at A?",
            OneOf(outline.branches[best], outline.moves),
            (
                one._replace(value=outline.branches[_best(outline, one.value)])
                for one in _other_searches(game, estimates, true)
            ),
        ),
        Part(
            "outcome",
            f"{mover} makes the move that the search chooses. From then on, both sides see the whole tree "
            "and play optimally. What payoff does the game end with?",
            Whole(true[best], among=leaves),
            [
                Mistake("estimate-as-payoff", "This is the search's estimate, not a payoff.", seen[()]),
                Mistake("no-limit", f"This assumes that {mover}'s first move is the best one.", true[()]),
            ],
            weight=2,
        ),
    ]
    return Problem(
        statement=_statement(game, outline, true, estimates),
        parts=[part for part in parts if part.id != "move" or len(outline.moves) > 1],
        solution=_explain(game, outline, true, seen),
        workload=len(seen) + sum(1 for _ in outline.beneath(best)),
        worthwhile=sum(seen[move] == seen[()] for move in outline.children[()]) == 1
        and seen[()] != true[best],
    )


def _best(outline: Outline, values: dict[Path, Q]) -> Path:
    return next(move for move in outline.children[()] if values[move] == values[()])


def _other_searches(game: Horizon, estimates: dict[Path, Q], true: dict[Path, Q]) -> Iterator[Mistake]:
    """Each mistake holds the values that its search gives."""
    first = game.root == "max"
    yield Mistake("no-limit", "This searches the whole tree. The search stops at its depth limit.", true)
    yield Mistake(
        "players-swapped", wording.SWAPPED, minimax(truncated(game.tree, estimates, game.limit), not first)
    )
    for limit in game.limit - 1, game.limit + 1:
        if limit and all(path in estimates for path in outline_of(true).nodes if len(path) == limit):
            feedback = "This stops at the wrong level. The root is at depth 0."
            yield Mistake("wrong-depth", feedback, minimax(truncated(game.tree, estimates, limit), first))


def _statement(game: Horizon, outline: Outline, true: dict[Path, Q], estimates: dict[Path, Q]) -> Content:
    yield (
        f"{wording.setting(game.root)} The number in parentheses beside a node is an evaluation function's "
        "estimate of MAX's payoff there."
    )
    yield (
        f"{game.root.upper()} runs minimax with a depth limit of {game.limit}, where A is at depth 0. At the "
        "limit, it takes a node's estimate as its value. Among equally good moves, it chooses the leftmost."
    )
    notes = {path: f"$({estimate})$" for path, estimate in estimates.items()}
    yield from draw(outline, turns(game.root), true, Marks(notes=notes, noted="estimate"))


def _explain(game: Horizon, outline: Outline, true: dict[Path, Q], seen: dict[Path, Q]) -> Content:
    best, right = _best(outline, seen), _best(outline, true)
    used = [
        f"{name} = ${frac(seen[path])}$" for path, name in outline.nodes.items() if len(path) == game.limit
    ]
    yield (
        f"**The search.** It uses the estimates at depth {game.limit} ({listed(used)}), ignores all "
        "others, and sees nothing below that depth. Backing up:"
    )
    yield wording.backed_up(game.root, outline, seen)
    yield f"So it values A at ${frac(seen[()])}$ and chooses {outline.branches[best]}."
    verdict = (
        "No other move is better, so the estimates led to the right choice."
        if true[best] == true[()]
        else f"A full search would choose {outline.branches[right]}, for ${frac(true[()])}$: the estimates "
        "were misleading."
    )
    yield (
        "**The outcome.** Optimal play ends at the true minimax value, backed up from the leaves as shown "
        f"below. After {outline.branches[best]} that is ${frac(true[best])}$. {verdict}"
    )
    yield from draw(outline, turns(game.root), true, Marks(notes=value_notes(outline, true), bold=[best]))
