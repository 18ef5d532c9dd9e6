"""Alpha and beta at each node, and what each node returns, fail-soft or fail-hard."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    InputError,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Whole,
    form,
    frac,
    listed,
    table,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw, value_notes
from exactam.generators.game_tree.outline import Outline, outline_of
from exactam.generators.game_tree.trees import (
    Branching,
    CutoffRule,
    Depth,
    GameTree,
    Root,
    check_size,
    nested,
    turns,
)
from exactam.solvers.game_tree import Path, Search, Visit, alpha_beta, clamped, elders, minimax

_SMALL = 7  # a sampled tree with no more nodes than this has them all entered, so its table never varies
_ENDS = [
    (end, f"{which}-value-returned", f"This has each node return the {which} value it saw, not the best.")
    for end, which in ((-1, "last"), (0, "first"))
]


class Rules(NamedTuple):
    branching: Branching = 2
    depth: Depth = 3
    root: Root = "max"
    cutoff: CutoffRule = "equal"
    returns: Annotated[
        Literal["fail-soft", "fail-hard"],
        Convention(
            "A node returns its best child's value, or that value clamped.", {"uw-cs540": "fail-hard"}
        ),
    ] = "fail-soft"
    moment: Annotated[
        Literal["entry", "exit"], Convention("Ask for alpha and beta as a node is entered, or as it is left.")
    ] = "entry"

    def check(self) -> None:
        check_size(self.branching, self.depth)
        if (self.returns, self.cutoff) == ("fail-hard", "strict"):
            raise InputError(
                'fail-hard needs cutoff = "equal": a clamped value can reach a bound but never pass it.',
                "returns",
            )


class _Row(NamedTuple):
    visit: Visit  # with the values that are returned under the rules
    alpha: Q | float  # at the moment that is asked about
    beta: Q | float


def _rows(game: GameTree, rules: Rules, search: Search) -> dict[Path, _Row]:
    """The nodes in the order that the search enters them."""
    rows: dict[Path, _Row] = {}
    for visit in search.visits:
        if rules.returns == "fail-hard":
            returned = [
                rows[child].visit.value if (child := (*visit.node, index)) in rows else value
                for index, value in enumerate(visit.returned)
            ]
            visit = visit._replace(returned=returned, value=clamped(visit.value, visit.alpha, visit.beta))
        alpha, beta = visit.alpha, visit.beta
        if rules.moment == "exit" and wording.player(game.root, visit.node) == "MAX":
            alpha = clamped(max(visit.returned), alpha, inf)
        elif rules.moment == "exit":
            beta = clamped(min(visit.returned), -inf, beta)
        rows[visit.node] = _Row(visit, alpha, beta)
    return dict(sorted(rows.items()))


def _trees(rng: Rng, rules: Rules) -> Iterator[GameTree]:
    count, first = rules.branching**rules.depth, rules.root == "max"
    small = sum(rules.branching**level for level in range(rules.depth)) <= _SMALL
    shape = [rules.branching] * rules.depth
    # Most trees are thrown away, and integers are much quicker to search than rationals.
    leaves: list[Any] = rng.sample(range(1, count + 12), count)
    while True:
        tree = nested(order := rng.shuffled(leaves), shape)
        search = alpha_beta(tree, first, rules.cutoff)
        if search.pruned and not (small and any(len(path) < rules.depth for path in search.pruned)):
            # Some node must return a mere bound, or plain minimax would give all that is returned.
            values = minimax(tree, first)
            if any(visit.value != values[visit.node] for visit in search.visits):
                yield GameTree(nested([Q(leaf) for leaf in order], shape), rules.root)


def _facts(game: GameTree, rules: Rules) -> dict[str, Any]:
    first = game.root == "max"
    names = outline_of(minimax(game.tree, first)).nodes
    rows = _rows(game, rules, alpha_beta(game.tree, first, rules.cutoff))
    return {
        "windows": {names[path]: (row.alpha, row.beta) for path, row in rows.items()},
        "returned": {names[path]: row.visit.value for path, row in rows.items()},
    }


@form("game-tree/windows", "Alpha and beta at each node", sample=_trees, facts=_facts)
def windows(game: GameTree, rules: Rules) -> Problem:
    """The values of alpha and beta at each node, and what each node returns, fail-soft or fail-hard."""
    first = game.root == "max"
    values, search = minimax(game.tree, first), alpha_beta(game.tree, first, rules.cutoff)
    outline, rows = outline_of(values), _rows(game, rules, search)
    names, leaves = outline.nodes, {values[path] for path in outline.leaves}
    # Down the left edge, nothing has been learnt yet on entry.
    asked = [path for path in rows if any(path) or rules.moment == "exit"]
    last, ends = max(rows), leaves | {-inf, inf}
    when = "enters it" if rules.moment == "entry" else "leaves it"

    def bounds(found: dict[Path, _Row]) -> dict[str, Q | float]:
        return {f"{names[at]}-{side}": getattr(found[at], side) for at in asked for side in ("alpha", "beta")}

    def returned(found: dict[Path, _Row]) -> list[Q]:
        return [found[path].visit.value for path in rows]

    parts = [
        Part(
            "returns",
            "Beside each node that the search enters, write the value that it returns.",
            lambda: Boxes({names[path]: Whole(row.visit.value, among=leaves) for path, row in rows.items()}),
            _return_mistakes(game, rules, search, [values[path] for path in rows], returned),
            weight=2,
            choice_prompt=f"What value does the search of {names[last[:1]]} return?",
            choice_box=names[last[:1]],
            choices=4,  # a small tree has no more values that are likely
        )
    ]
    if asked:
        windows_part = Part(
            "windows",
            rf"Give $\alpha$ and $\beta$ at each node in the table, as the search {when}. A bound may "
            "be infinite.",
            lambda: Boxes({box: Whole(key, _label(box), among=ends) for box, key in bounds(rows).items()}),
            _window_mistakes(game, rules, rows, bounds),
            weight=3,
            blocks=_window_table(outline, asked),
            choice_prompt=rf"What are $\alpha$ and $\beta$ at {names[last]} as the search {when}?",
            choice_box=(f"{names[last]}-alpha", f"{names[last]}-beta"),
        )
        parts.insert(0, windows_part)
    return Problem(
        statement=_statement(game, rules, outline, values),
        parts=parts,
        solution=_explain(game, rules, outline, values, search, rows),
        workload=search.leaves_evaluated,
    )


def _label(box: str) -> str:
    node, side = box.split("-")
    return rf"$\{side}_{{\text{{{node}}}}}$"


def _window_table(outline: Outline, asked: list[Path]) -> Content:
    names = [outline.nodes[path] for path in asked]
    rows = [[name, f"[[windows.{name}-alpha]]", f"[[windows.{name}-beta]]"] for name in names]
    yield table([["Node", r"$\alpha$", r"$\beta$"], *rows], header_columns=1)


def _window_mistakes(
    game: GameTree, rules: Rules, rows: dict[Path, _Row], answer: Callable[[dict[Path, _Row]], object]
) -> Iterator[Mistake]:
    other = rules._replace(moment="exit" if rules.moment == "entry" else "entry")
    yield Mistake(
        "wrong-moment",
        f"These are the bounds on {other.moment}, but the question asks for them on {rules.moment}.",
        answer(_rows(game, other, alpha_beta(game.tree, game.root == "max", rules.cutoff))),
    )
    yield Mistake(
        "bounds-swapped",
        r"$\alpha$ is what MAX can already guarantee and $\beta$ what MIN can. These are the other way "
        "round.",
        answer({path: _Row(row.visit, row.beta, row.alpha) for path, row in rows.items()}),
    )
    for end, name, feedback in _ENDS if rules.moment == "entry" else ():
        yield Mistake(name, feedback, answer(_returning(game, rows, end)))
    shallow = alpha_beta(game.tree, game.root == "max", rules.cutoff, deep=False)
    yield Mistake("parent-only", wording.PARENT_ONLY, answer(rows | _rows(game, rules, shallow)))
    swapped = game._replace(root="min" if game.root == "max" else "max")
    wrong = _rows(swapped, rules, alpha_beta(game.tree, game.root != "max", rules.cutoff))
    yield Mistake("players-swapped", wording.SWAPPED, answer(rows | wrong))


def _end(rows: dict[Path, _Row], path: Path, end: int) -> Q:
    """What a node would return if each passed up its first (0) or last (-1) examined child."""
    while path in rows:
        path = (*path, end % len(rows[path].visit.returned))
    return rows[path[:-1]].visit.returned[path[-1]]


def _returning(game: GameTree, rows: dict[Path, _Row], end: int) -> dict[Path, _Row]:
    """The bounds on entry that would follow from that."""
    first = game.root == "max"
    return {
        path: row._replace(
            alpha=max((_end(rows, elder, end) for elder in elders(path, first, True)), default=-inf),
            beta=min((_end(rows, elder, end) for elder in elders(path, first, False)), default=inf),
        )
        for path, row in rows.items()
    }


def _return_mistakes(
    game: GameTree, rules: Rules, search: Search, true: list[Q], answer: Callable[[dict[Path, _Row]], object]
) -> Iterator[Mistake]:
    rows = _rows(game, rules, search)
    feedback = "These are true minimax values. After a cutoff the search has not seen enough to know them."
    yield Mistake("true-values", feedback, true)
    for end, name, feedback in _ENDS:
        yield Mistake(name, feedback, [_end(rows, path, end) for path in rows])
    swapped = minimax(game.tree, game.root != "max")
    yield Mistake("players-swapped", wording.SWAPPED, [swapped[path] for path in rows])
    other = rules._replace(returns="fail-hard" if rules.returns == "fail-soft" else "fail-soft")
    feedback = f"This is what a {other.returns} search returns. Read again what this one does."
    yield Mistake("other-return-rule", feedback, answer(_rows(game, other, search)))


def _statement(game: GameTree, rules: Rules, outline: Outline, values: dict[Path, Q]) -> Content:
    result = "the best value, for the player there, among the children that it has examined"
    if rules.returns == "fail-hard":
        result += (
            r", clamped to the bounds that the node had on entry: $\alpha$ in place of anything lower, and "
            r"$\beta$ in place of anything higher. A leaf returns its payoff"
        )
    last_update = " A node updates its bound after every child, even one that causes a cutoff."
    yield f"{wording.players(game.root)} {wording.stopping_rule(rules.cutoff)}"
    yield (
        rf"The search starts at A with $\alpha = -\infty$ and $\beta = \infty$. It is {rules.returns}: each "
        f"node returns {result}.{last_update if rules.moment == 'exit' else ''}"
    )
    yield from draw(outline, turns(game.root), values, Marks(boxes="returns"))


def _explain(
    game: GameTree,
    rules: Rules,
    outline: Outline,
    values: dict[Path, Q],
    search: Search,
    rows: dict[Path, _Row],
) -> Content:
    yield (
        r"A node starts with its parent's current $\alpha$ and $\beta$. After each child, a MAX node "
        r"raises its own $\alpha$ if the child returned more, and a MIN node lowers its own $\beta$ if it "
        "returned less. Only the returned value goes back up."
    )
    seen = search._replace(visits=[row.visit for row in rows.values()])
    yield wording.search_steps(game.root, outline, seen, rules.cutoff)
    if rules.moment == "exit":
        ends = (
            f"{outline.nodes[at]} has $({frac(row.alpha)}, {frac(row.beta)})$" for at, row in rows.items()
        )
        yield rf"On exit, as $(\alpha, \beta)$: {listed(ends)}."
    yield "The figure shows what each node returns, with the pruned branches crossed out."
    notes = value_notes(outline, {path: row.visit.value for path, row in rows.items()})
    yield from draw(
        outline, turns(game.root), values, Marks(notes=notes, noted="returns", pruned=search.pruned)
    )
    bounds = [
        f"{outline.nodes[path]} (true value ${frac(values[path])}$)"
        for path, row in rows.items()
        if row.visit.value != values[path]
    ]
    if bounds:
        yield f"What is returned is only a bound on the minimax value at {listed(bounds)}."
