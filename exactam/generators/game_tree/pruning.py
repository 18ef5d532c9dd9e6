"""Minimax values, the line of play, what alpha-beta prunes, and what reordering would gain."""

from collections.abc import Callable, Iterator

from exactam.authoring import (
    Boxes,
    Content,
    Mistake,
    Order,
    Part,
    Problem,
    Q,
    Subset,
    Term,
    Whole,
    counted,
    entered,
    form,
    frac,
    greatest,
    least,
    listed,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw
from exactam.generators.game_tree.trees import GameTree, Names, Rules, facts, names_of, trees
from exactam.solvers.game_tree import (
    Path,
    Search,
    alpha_beta,
    best_first,
    fewest_leaves,
    minimax,
    optimal_lines,
)

Values = dict[Path, Q]
SWAPPED = "This is the result with MAX and MIN exchanged. Check who moves at each level."


@form("game-tree/pruning", "Minimax and alpha-beta pruning", sample=trees, facts=facts, primary=True)
def pruning(game: GameTree, rules: Rules) -> Problem:
    """Minimax values, the line of play, the branches that alpha-beta prunes, and a better ordering."""
    values = minimax(game.tree, game.maximizes())
    search = alpha_beta(game.tree, game.maximizes(), rules.cutoff)
    names = names_of(values)
    branches = list(names.branches.values())
    leaves = {value for path, value in values.items() if path not in names.nodes}
    lines = [_line(names, leaf) for leaf in optimal_lines(game.tree, values)]
    parts = [
        Part(
            "values",
            "Write the minimax value of each node beside it. Give the true value, whatever alpha-beta would prune.",
            lambda: Boxes({name: Whole(values[path], among=leaves) for path, name in names.nodes.items()}),
            _value_mistakes(game, search, lambda wrong: [wrong[path] for path in names.nodes]),
            weight=3,
            follows=lambda: _from_children(game, names, values),
            choice_prompt="What is the minimax value of the root, A?",
            choice_box="A",
        ),
        Part(
            "play",
            "Both sides play optimally. Which branches do they take, in order from the root to a leaf?",
            Order(lines[0], branches, also=lines[1:]),
            _play_mistakes(game, names, values),
            reveals=["values"],
        ),
        Part(
            "pruned",
            "Mark each branch that alpha-beta prunes. Where it skips a whole subtree, mark the branch into it.",
            lambda: Subset(_named(names, search.pruned), branches, free=_beneath(names, search.pruned)),
            _search_mistakes(game, rules, lambda wrong: _named(names, wrong.pruned)),
            weight=3,
            choice_prompt="Which branches does alpha-beta prune? A skipped subtree is named by the branch into it.",
        ),
        Part(
            "leaves",
            "How many leaves does alpha-beta evaluate?",
            Whole(search.leaves_evaluated, within=(1, len(values) - len(names.nodes))),
            _search_mistakes(game, rules, lambda wrong: wrong.leaves_evaluated),
            reveals=["pruned"],
            default=False,
            counts_steps=True,
        ),
        Part(
            "reorder",
            "Alpha-beta tends to prune more if each player's best move is examined first. At which nodes is the "
            "leftmost branch **not** a best move for the player there?",
            lambda: Subset(_out_of_order(names, values), list(names.nodes.values())),
            _value_mistakes(game, None, lambda wrong: _out_of_order(names, wrong)),
        ),
        Part(
            "best-case",
            "If the children of every node may be reordered, what is the least number of leaves that alpha-beta evaluates?",
            lambda: Whole(fewest_leaves(game.tree, game.maximizes(), rules.cutoff), within=(1, None)),
            [
                Mistake(
                    "order-unchanged", "This is the count for the order as drawn.", search.leaves_evaluated
                )
            ],
            default=False,
        ),
    ]
    return Problem(
        statement=_statement(game, rules, names),
        parts=parts,
        solution=_explain(game, rules, values, search),
        workload=search.leaves_evaluated,
        worthwhile=bool(search.pruned) and len(lines) == 1,
    )


def _named(names: Names, paths: list[Path]) -> list[str]:
    return [names.branches[path] for path in paths]


def _line(names: Names, leaf: Path) -> list[str]:
    return [names.branches[leaf[: depth + 1]] for depth in range(len(leaf))]


def _beneath(names: Names, cuts: list[Path]) -> list[str]:
    return [
        name
        for path, name in names.branches.items()
        if any(path[:depth] in cuts for depth in range(len(path)))
    ]


def _out_of_order(names: Names, values: Values) -> list[str]:
    return [name for path, name in names.nodes.items() if values[(*path, 0)] != values[path]]


def _from_children(game: GameTree, names: Names, values: Values) -> dict[str, Term]:
    below: dict[Path, list[Term | Q]] = {path: [] for path in names.nodes}
    for child in names.branches:
        below[child[:-1]].append(
            entered(f"values.{names.nodes[child]}") if child in names.nodes else values[child]
        )
    return {
        name: (greatest if game.maximizes(path) else least)(below[path]) for path, name in names.nodes.items()
    }


def _value_mistakes(
    game: GameTree, search: Search | None, answer: Callable[[Values], object]
) -> Iterator[Mistake]:
    swapped = minimax(game.tree, not game.maximizes())
    yield Mistake("players-swapped", SWAPPED, answer(swapped))
    pick = max if game.maximizes() else min
    greedy: Values = {}
    for path, value in swapped.items():  # children come before their parents
        greedy.setdefault(path, value)
        if path:
            greedy[path[:-1]] = pick(greedy.get(path[:-1], greedy[path]), greedy[path])
    yield Mistake(
        "no-opponent",
        f"This lets {game.player()} choose at every level. The opponent moves too.",
        answer(greedy),
    )
    if search:
        bounds = minimax(game.tree, game.maximizes()) | {visit.node: visit.value for visit in search.visits}
        feedback = (
            "Some of these are what alpha-beta returns after a cutoff, which is only a bound on the value."
        )
        yield Mistake("bound-as-value", feedback, answer(bounds))


def _play_mistakes(game: GameTree, names: Names, values: Values) -> Iterator[Mistake]:
    swapped = minimax(game.tree, not game.maximizes())
    yield Mistake("players-swapped", SWAPPED, _line(names, optimal_lines(game.tree, swapped)[0]))
    leaves = [path for path in values if path not in names.nodes]
    best = (max if game.maximizes() else min)(leaves, key=values.__getitem__)
    feedback = (
        f"This heads for {game.player()}'s favourite leaf, but the opponent would not go along with it."
    )
    yield Mistake("no-opponent", feedback, _line(names, best))


def _search_mistakes(game: GameTree, rules: Rules, answer: Callable[[Search], object]) -> Iterator[Mistake]:
    tree, first, cutoff = game.tree, game.maximizes(), rules.cutoff
    yield Mistake(
        "no-deep-cutoffs",
        r"This compares each node with its parent only. $\alpha$ and $\beta$ come down from all its ancestors.",
        answer(alpha_beta(tree, first, cutoff, deep=False)),
    )
    yield Mistake(
        "equality-mishandled",
        r"This uses the other rule for $\alpha = \beta$. Read again when the search stops.",
        answer(alpha_beta(tree, first, "strict" if cutoff == "equal" else "equal")),
    )
    yield Mistake("players-swapped", SWAPPED, answer(alpha_beta(tree, not first, cutoff)))


def _statement(game: GameTree, rules: Rules, names: Names) -> Content:
    yield f"{wording.setting(game)} {wording.search_rule(rules.cutoff)}"
    yield from draw(game, names, Marks(value_boxes="values", branch_ticks="pruned"))


def _explain(game: GameTree, rules: Rules, values: Values, search: Search) -> Content:
    names, leaf = names_of(values), optimal_lines(game.tree, values)[0]
    yield "**Values.** Work up from the leaves: MAX takes the largest value below it and MIN the smallest."
    yield wording.backed_up(game, names, values)
    yield (
        f"**Play.** Each player moves to a child with the node's own value, ${frac(search.value)}$: "
        f"{', '.join(_line(names, leaf))}. That line is bold below, and the pruned branches are crossed out."
    )
    yield from draw(game, names, Marks(values=values, played=leaf, pruned=search.pruned))
    yield (
        r"**Pruning.** A MAX node raises $\alpha$ to the best value returned so far, and a MIN node lowers $\beta$. "
        "The nodes are listed in the order that the search enters them."
    )
    yield from wording.search_steps(game, names, search, rules.cutoff)
    reordered = alpha_beta(best_first(game.tree, values), game.maximizes(), rules.cutoff).leaves_evaluated
    yield (
        f"The search evaluates {search.leaves_evaluated} of the {counted(len(values) - len(names.nodes), 'leaf', 'leaves')}."
    )
    yield (
        f"**Ordering.** Nodes whose leftmost child does not have the node's value: {listed(_out_of_order(names, values))}. "
        f"With a best move first at every node, the search evaluates {counted(reordered, 'leaf', 'leaves')}."
    )
