"""How the order of moves changes what alpha-beta evaluates, and the best case."""

from collections.abc import Iterator
from itertools import cycle
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Limit,
    Mistake,
    Option,
    Order,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    counted,
    form,
    formula,
    frac,
    listed,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw, value_notes
from exactam.generators.game_tree.outline import Outline, outline_of
from exactam.generators.game_tree.trees import CutoffRule, Player, Root, check_tree, turns
from exactam.solvers.game_tree import (
    Path,
    Tree,
    alpha_beta,
    best_first,
    fewest_leaves,
    fewest_leaves_uniform,
    minimax,
)

_MOVES = {"easy": 4, "medium": 5, "hard": 6}
# For each depth, branchings whose best-case counts all lie below the smallest of their leaf counts.
_LARGER = {3: range(6, 13), 4: range(5, 11), 5: range(4, 10), 6: range(3, 8)}


class Rules(NamedTuple):
    moves: Annotated[int | None, Option("Moves at the root; by default, by difficulty."), Limit(3, 6)] = None
    root: Root = "max"
    cutoff: CutoffRule = "equal"
    difficulty: Difficulty = "medium"


class FullTree(NamedTuple):
    branching: Annotated[int, Limit(2, 100)]
    depth: Annotated[int, Limit(1, 12)]


class Reordering(NamedTuple):
    tree: Tree
    root: Player = "max"
    larger: FullTree | None = None  # another tree, of which only the size is given

    def check(self) -> None:
        check_tree(self.tree)


def _uneven_trees(rng: Rng, rules: Rules) -> Iterator[Reordering]:
    """In a full tree the best case would depend on the shape alone, and every variant would share it."""
    moves = rules.moves or _MOVES[rules.difficulty]
    sizes, depth = rng.shuffled(range(2, moves + 2)), rng.choice(list(_LARGER))
    leaves = sorted(map(Q, rng.sample(range(1, sum(sizes) + 10), sum(sizes))), reverse=rules.root == "max")
    half = len(leaves) // 2 + 1
    # Taking turns, rather than drawing each afresh, soon gives twins whose counts all differ.
    for best, branching in zip(cycle(rng.shuffled(range(moves))), cycle(rng.shuffled(_LARGER[depth]))):
        # Left to chance, the move with the fewest replies would usually be best.
        good = rng.sample(range(half), sizes[best])
        refutations = rng.sample(range(max(good) + 1, len(leaves)), moves - 1)
        rest = rng.shuffled(rank for rank in range(len(leaves)) if rank not in good + refutations)
        replies = [
            good
            if move == best
            else rng.shuffled([refutations.pop(), *(rest.pop() for _ in range(size - 1))])
            for move, size in enumerate(sizes)
        ]
        tree = tuple(tuple(leaves[rank] for rank in ranks) for ranks in replies)
        yield Reordering(tree, rules.root, FullTree(branching, depth))


@form("game-tree/ordering", "Move ordering and the best case", sample=_uneven_trees)
def ordering(game: Reordering, rules: Rules) -> Problem:
    """The best order of moves, the leaves that alpha-beta then evaluates, and the best-case count."""
    first, mover = game.root == "max", game.root.upper()
    values = minimax(game.tree, first)
    outline = outline_of(values)
    ranked = _ranked(outline, values, first)
    counts = (1, len(outline.leaves))

    def count(order: list[Path]) -> int:
        return alpha_beta(_arranged(game.tree, order), first, rules.cutoff, traced=False).leaves_evaluated

    def count_mistakes(*others: Mistake) -> Iterator[Mistake]:
        yield Mistake("order-unchanged", "This is the count for the order drawn.", count(sorted(ranked)))
        yield Mistake("worst-first", f"This starts with {mover}'s worst move.", count(ranked[::-1]))
        yield from others
        feedback = "The leaf that causes a cutoff has been evaluated, and counts."
        yield Mistake("cutoff-leaf-dropped", feedback, count(ranked) - len(ranked) + 1)
        feedback = (
            "This is the best case for a full tree of two levels. Here the moves have unequal numbers of "
            "replies."
        )
        yield Mistake("full-tree-formula", feedback, 2 * len(ranked) - 1)

    parts = []
    if len({values[move] for move in ranked}) == len(ranked) > 1:
        parts += [
            Part(
                "order",
                f"List the branches below A from {mover}'s best move to its worst, by minimax value.",
                Order(outline.named(ranked), outline.moves),
                _order_mistakes(game, outline, ranked),
                choice_prompt=f"Which list runs from {mover}'s best move to its worst, by minimax value?",
            ),
            Part(
                "sorted",
                f"Suppose that the branches below A are reordered, from {mover}'s best move to its worst. "
                "All other branches keep their order. How many leaves does alpha-beta then evaluate?",
                Whole(count(ranked), within=counts),
                count_mistakes(),
                weight=2,
                reveals=["best-case"],
                counts_steps=True,
            ),
        ]
    root_only = Mistake("root-only", "This reorders only the moves at the root.", count(ranked))
    parts.append(
        Part(
            "best-case",
            "The children of **every** node may be reordered. What is the least number of leaves that "
            "alpha-beta evaluates?",
            lambda: Whole(fewest_leaves(game.tree, first, rules.cutoff), within=counts),
            count_mistakes(root_only),
            weight=2,
            counts_steps=True,
            main=True,
        )
    )
    if game.larger:
        branching, depth = game.larger
        parts.append(
            Part(
                "larger",
                f"Another tree has {branching} moves at every node. Its leaves all lie "
                f"{counted(depth, 'move')} below the root, and no two have the same payoff. If every node's "
                "best move comes first, exactly how many leaves does alpha-beta evaluate?",
                Whole(fewest_leaves_uniform(branching, depth), among=_best_cases(depth)),
                _formula_mistakes(branching, depth),
                weight=2,
            )
        )
    return Problem(
        statement=_statement(game, rules, outline, values),
        parts=parts,
        solution=_explain(game, rules, outline, values, ranked),
        workload=len(values),  # the counts are the answers, so they are left out
        worthwhile=ranked != sorted(ranked),
    )


def _best_cases(depth: int) -> set[int]:
    """Any other number would stand out to a student who has seen a few of these."""
    return {fewest_leaves_uniform(branching, depth) for branching in range(2, 14)}


def _ranked(outline: Outline, values: dict[Path, Q], maximizing: bool) -> list[Path]:
    return sorted(outline.children[()], key=values.__getitem__, reverse=maximizing)


def _arranged(tree: Tree, order: list[Path]) -> Tree:
    assert isinstance(tree, tuple)
    return tuple(tree[index] for (index,) in order)


def _order_mistakes(game: Reordering, outline: Outline, ranked: list[Path]) -> Iterator[Mistake]:
    yield Mistake("worst-first", "This runs from the worst move to the best.", outline.named(ranked[::-1]))
    hopeful = _ranked(outline, minimax(game.tree, game.root != "max"), game.root == "max")
    feedback = (
        f"This ranks each move by the reply that {game.root.upper()} would like. The opponent chooses it."
    )
    yield Mistake("no-opponent", feedback, outline.named(hopeful))


def _formula_mistakes(branching: int, depth: int) -> Iterator[Mistake]:
    half, odd = divmod(depth, 2)
    feedback = r"$O(b^{d/2})$ is the order of growth, not the exact count."
    yield Mistake("growth-rate", feedback, branching ** (half + odd))
    feedback = "Applying the two-level count to each pair of levels misses the deep cutoffs."
    yield Mistake("no-deep-cutoffs", feedback, (2 * branching - 1) ** half * branching**odd)
    feedback = "One leaf has been counted twice."
    yield Mistake("counted-twice", feedback, fewest_leaves_uniform(branching, depth) + 1)


def _statement(game: Reordering, rules: Rules, outline: Outline, values: dict[Path, Q]) -> Content:
    yield f"{wording.setting(game.root)} {wording.search_rule(rules.cutoff)}"
    yield from draw(outline, turns(game.root), values, Marks())


def _explain(
    game: Reordering, rules: Rules, outline: Outline, values: dict[Path, Q], ranked: list[Path]
) -> Content:
    first = game.root == "max"
    worth = ", ".join(f"{outline.branches[move]} (${frac(values[move])}$)" for move in ranked)
    yield f"**Order.** By minimax value, from {game.root.upper()}'s best move to its worst: {worth}."
    search = alpha_beta(_arranged(game.tree, ranked), first, rules.cutoff, traced=False)
    pruned = [(*ranked[path[0]], *path[1:]) for path in search.pruned]
    unseen = {path for cut in pruned for path in (cut, *outline.beneath(cut))}
    seen = [sum(leaf[:1] == move and leaf not in unseen for leaf in outline.leaves) for move in ranked]
    yield (
        f"**In that order,** the first move sets the bound ${frac(values[()])}$, and every later move is "
        "dropped as soon as a reply shows that it cannot do better. The branches crossed out are pruned, "
        f"so the leaves evaluated number ${' + '.join(map(str, seen))} = {search.leaves_evaluated}$."
    )
    yield from draw(
        outline, turns(game.root), values, Marks(notes=value_notes(outline, values), pruned=pruned)
    )
    fewest = fewest_leaves(game.tree, first, rules.cutoff)
    best = best_first(game.tree, values)
    if alpha_beta(best, first, rules.cutoff, traced=False).leaves_evaluated == fewest:
        firsts = [
            outline.branches[next(child for child in below if values[child] == values[path])]
            for path, below in outline.children.items()
        ]
        why = ""
        if {len(leaf) for leaf in outline.leaves} == {2} and fewest == seen[0] + len(ranked) - 1:
            why = (
                f" Every reply to the best move must still be examined ({seen[0]} in all), but each other "
                "move is refuted by its first reply."
            )
        yield (
            f"**Best case.** Put each player's best move first: {listed(firsts)}.{why} The search then "
            f"evaluates {counted(fewest, 'leaf', 'leaves')}."
        )
    else:
        yield (
            "**Best case.** In this tree it is not enough to put the leftmost best move first: a move that "
            f"causes the same cutoff from fewer leaves is better. The least over all orders is {fewest}."
        )
    if game.larger:
        branching, depth = game.larger
        yield (
            "**The other tree.** To prove that the first player gets at least the root's value, the "
            "search needs one move at each of that player's nodes and all moves at the opponent's. To "
            "prove that it gets no more, it needs the reverse. The two sets of leaves share only the end "
            "of the line of play. With $b$ moves at each node and depth $d$, that makes"
        )
        powers = f"{branching}^{{{depth // 2}}} + {branching}^{{{(depth + 1) // 2}}}"
        yield formula(
            rf"b^{{\lfloor d/2 \rfloor}} + b^{{\lceil d/2 \rceil}} - 1 = {powers} - 1 = "
            f"{fewest_leaves_uniform(branching, depth)}"
        )
