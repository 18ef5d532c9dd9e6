"""Minimax values, the line of play, what alpha-beta prunes, and what reordering would gain."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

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
from exactam.generators.game_tree.figure import Marks, draw, value_notes
from exactam.generators.game_tree.outline import Outline, outline_of
from exactam.generators.game_tree.trees import GameTree, Rules, facts, trees, turns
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
_whole = lru_cache(maxsize=256)(Whole)


class _Solved:
    """What the parts, their mistakes and the solution share."""

    def __init__(self, game: GameTree, rules: Rules) -> None:
        self.tree, self.root, self.cutoff = game.tree, game.root, rules.cutoff
        self.first = game.root == "max"
        self.search = alpha_beta(self.tree, self.first, self.cutoff)
        self.values = minimax(self.tree, self.first)
        self.outline = outline_of(self.values)
        self.ends = optimal_lines(self.values)

    @cached_property
    def swapped(self) -> Values:
        return self._backed_up(min, max) if self.first else self._backed_up(max, min)

    @cached_property
    def unopposed(self) -> Values:
        return self._backed_up(max, max) if self.first else self._backed_up(min, min)

    def _backed_up(self, *picks: Callable[[Iterable[Q]], Q]) -> Values:
        """The values if these are the choices made at even and at odd levels."""
        values = self.values.copy()
        for path, below in reversed(self.outline.children.items()):
            values[path] = picks[len(path) % 2](map(values.__getitem__, below))
        return values


def _leaves_evaluated(game: GameTree, rules: Rules) -> int:
    return alpha_beta(game.tree, game.root == "max", rules.cutoff, traced=False).leaves_evaluated


@form(
    "game-tree/pruning",
    "Minimax and alpha-beta pruning",
    sample=trees,
    facts=facts,
    primary=True,
    workload=_leaves_evaluated,
)
def pruning(game: GameTree, rules: Rules) -> Problem:
    """Minimax values, the line of play, the branches that alpha-beta prunes, and a better ordering."""
    solved = _Solved(game, rules)
    outline, values, search = solved.outline, solved.values, solved.search
    branches = list(outline.branches.values())
    parts = [
        Part(
            "values",
            "Ignoring pruning, write the minimax value of each node beside it.",
            lambda: _node_values(outline, values),
            _value_mistakes(solved),
            weight=3,
            follows=lambda: _from_children(solved),
            choice_prompt="What is the minimax value of the root, A?",
            choice_box="A",
        ),
        Part(
            "play",
            "Both sides play optimally. Name the branches that they take, from the root to a leaf.",
            lambda: Order(outline.line_to(solved.ends[0]), branches, also=map(outline.line_to, solved.ends)),
            _misplays(solved, lambda wrong: outline.line_to(optimal_lines(wrong)[0])),
            choice_prompt="Both sides play optimally. Which branches do they take, from the root to a leaf?",
            reveals=["values"],
        ),
        Part(
            "pruned",
            "On the tree, mark each branch that alpha-beta prunes. Where it skips a whole subtree, the "
            "branch into it is enough.",
            lambda: Subset(
                outline.named(search.pruned),
                branches,
                free=outline.named(path for cut in search.pruned for path in outline.beneath(cut)),
            ),
            _search_mistakes(solved, lambda wrong: outline.named(wrong.pruned)),
            weight=3,
            choice_prompt="Which branches does alpha-beta prune? For a skipped subtree, only the branch into "
            "it is listed.",
            main=True,
        ),
        Part(
            "leaves",
            "How many leaves does alpha-beta evaluate?",
            lambda: Whole(search.leaves_evaluated, within=(1, len(outline.leaves))),
            _search_mistakes(solved, lambda wrong: wrong.leaves_evaluated),
            reveals=["pruned"],
            default=False,
            counts_steps=True,
        ),
        Part(
            "reorder",
            "Alpha-beta tends to prune more if each player's best move is examined first. At which nodes is "
            "the leftmost branch **not** a best move for the player there?",
            lambda: Subset(_out_of_order(outline, values), list(outline.nodes.values())),
            _misplays(solved, lambda wrong: _out_of_order(outline, wrong)),
        ),
        Part(
            "best-case",
            "If the children of every node may be reordered, what is the least number of leaves that "
            "alpha-beta evaluates?",
            lambda: Whole(fewest_leaves(game.tree, solved.first, rules.cutoff), within=(1, None)),
            [Mistake("order-unchanged", "This is the count for the order drawn.", search.leaves_evaluated)],
            default=False,
        ),
    ]
    return Problem(
        statement=_statement(solved),
        parts=parts,
        solution=_explain(solved),
        workload=search.leaves_evaluated,
        worthwhile=bool(search.pruned) and len(solved.ends) == 1,
    )


def _node_values(outline: Outline, values: Values) -> Boxes:
    root = Whole(values[()], among={values[path] for path in outline.leaves})
    return Boxes({name: _whole(values[path]) if path else root for path, name in outline.nodes.items()})


def _out_of_order(outline: Outline, values: Values) -> list[str]:
    return [name for path, name in outline.nodes.items() if values[*path, 0] != values[path]]


def _from_children(solved: _Solved) -> dict[str, Term]:
    outline = solved.outline
    return {
        name: (greatest if solved.first == (len(path) % 2 == 0) else least)(
            [
                entered(f"values.{outline.nodes[child]}") if child in outline.nodes else solved.values[child]
                for child in outline.children[path]
            ]
        )
        for path, name in outline.nodes.items()
    }


def _misplays(solved: _Solved, answer: Callable[[Values], object]) -> Iterator[Mistake]:
    yield Mistake("players-swapped", wording.SWAPPED, answer(solved.swapped))
    feedback = f"This lets {solved.root.upper()} choose at every level. The opponent moves too."
    yield Mistake("no-opponent", feedback, answer(solved.unopposed))


def _value_mistakes(solved: _Solved) -> Iterator[Mistake]:
    def by_node(values: Values) -> list[Q]:
        return [values[path] for path in solved.outline.nodes]

    yield from _misplays(solved, by_node)
    yield Mistake(
        "bound-as-value",
        "Some of these are what alpha-beta returns after a cutoff, which is only a bound on the value.",
        by_node(solved.values | {visit.node: visit.value for visit in solved.search.visits}),
    )


def _search_mistakes(solved: _Solved, answer: Callable[[Search], object]) -> Iterator[Mistake]:
    tree, first, cutoff = solved.tree, solved.first, solved.cutoff
    shallow = alpha_beta(tree, first, cutoff, deep=False, traced=False)
    yield Mistake("no-deep-cutoffs", wording.PARENT_ONLY, answer(shallow))
    other = alpha_beta(tree, first, "strict" if cutoff == "equal" else "equal", traced=False)
    yield Mistake("equality-mishandled", wording.OTHER_EQUALITY, answer(other))
    yield Mistake(
        "players-swapped", wording.SWAPPED, answer(alpha_beta(tree, not first, cutoff, traced=False))
    )


def _statement(solved: _Solved) -> Content:
    yield f"{wording.setting(solved.root)} {wording.search_rule(solved.cutoff)}"
    yield from draw(solved.outline, turns(solved.root), solved.values, Marks(boxes="values", ticks="pruned"))


def _explain(solved: _Solved) -> Content:
    outline, values, search, end = solved.outline, solved.values, solved.search, solved.ends[0]
    yield "**Values.** Work up from the leaves: MAX takes the largest value below it and MIN the smallest."
    yield wording.backed_up(solved.root, outline, values)
    yield (
        f"**Play.** Each player moves to a child with the node's own value, ${frac(search.value)}$: "
        f"{', '.join(outline.line_to(end))}. That line is bold below, and pruned branches are crossed out."
    )
    played = [end[:depth] for depth in range(1, len(end) + 1)]
    marks = Marks(notes=value_notes(outline, values), bold=played, pruned=search.pruned)
    yield from draw(outline, turns(solved.root), values, marks)
    yield (
        r"**Pruning.** A MAX node raises $\alpha$ to the best value returned so far, and a MIN node lowers "
        r"$\beta$. The nodes are listed in the order that the search enters them."
    )
    yield wording.search_steps(solved.root, outline, search, solved.cutoff)
    leaves = counted(len(outline.leaves), "leaf", "leaves")
    yield f"The search evaluates {search.leaves_evaluated} of the {leaves}."
    reordered = alpha_beta(best_first(solved.tree, values), solved.first, solved.cutoff, traced=False)
    yield (
        "**Ordering.** Nodes whose leftmost child does not have the node's value: "
        f"{listed(_out_of_order(outline, values))}. With a best move first at every node, the search "
        f"evaluates {counted(reordered.leaves_evaluated, 'leaf', 'leaves')}."
    )
