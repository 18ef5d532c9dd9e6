"""Working backwards: the values of one leaf for which a branch is pruned, and the root's range."""

from collections.abc import Iterator
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias, Union

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Mistake,
    OneOf,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Whole,
    bullets,
    form,
    frac,
    listed,
)
from exactam.generators.game_tree import wording
from exactam.generators.game_tree.figure import Marks, draw
from exactam.generators.game_tree.outline import Outline, outline_of
from exactam.generators.game_tree.trees import (
    CutoffRule,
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
from exactam.solvers.game_tree import Cutoff, Path, elders
from exactam.solvers.unknown_leaf import UNKNOWN, Range, Threshold, pruning_threshold, ranges

OpenTree: TypeAlias = Union[Q, Literal["x"], tuple["OpenTree", ...]]  # noqa: UP007  # as for Tree
_SIZES = {"easy": (2, 3), "medium": (2, 4), "hard": (3, 3)}
_RELATIONS = {"below": "<", "at-most": r"\le", "at-least": r"\ge", "above": ">"}
_OPTIONS = {name: f"${sign}$" for name, sign in _RELATIONS.items()}


class Rules(NamedTuple):
    branching: SomeBranching = None
    depth: SomeDepth = None
    root: Root = "max"
    cutoff: CutoffRule = "equal"
    difficulty: Difficulty = "medium"


class OpenGame(NamedTuple):
    tree: OpenTree
    branch: Symbol
    root: Player = "max"

    def check(self) -> None:
        check_tree(self.tree)
        if (times := _unknowns(self.tree)) != 1:
            raise InputError(f'exactly one leaf must be "x", not {times}.', "tree")
        if self.branch not in outline_of(ranges(self.tree, True)).branches.values():
            raise InputError(f"there is no branch {self.branch}. {wording.BRANCH_NAMES}", "branch")


def _unknowns(node: Any) -> int:
    return sum(map(_unknowns, node)) if isinstance(node, tuple) else int(isinstance(node, str))


def _games(rng: Rng, rules: Rules) -> Iterator[OpenGame]:
    branching, depth = sized(rules.branching, rules.depth, _SIZES[rules.difficulty])
    leaves: list[Q | str] = [*payoffs(rng, branching**depth - 1), UNKNOWN]
    first = rules.root == "max"
    # A branch beside x needs a single comparison, which is far less work than the others.
    apart = depth > 2 and rules.difficulty != "easy"
    while True:
        tree = nested(rng.shuffled(leaves), [branching] * depth)
        spans = ranges(tree, first)
        if spans[()].varies:
            outline = outline_of(spans)
            unknown = next(path for path in outline.leaves if spans[path].varies)
            later = [path for path in outline.branches if path[-1] and path > unknown]
            later = [path for path in later if not apart or path[:-1] != unknown[:-1]]
            for path in rng.sample(later, min(4, len(later))):
                if isinstance(pruning_threshold(spans, path, first, rules.cutoff), Threshold):
                    yield OpenGame(tree, outline.branches[path], rules.root)
                    break


@form("game-tree/unknown-leaf", "A leaf that decides a cutoff", sample=_games)
def unknown_leaf(game: OpenGame, rules: Rules) -> Problem:
    """Inverse: the values of one leaf for which a branch is pruned, and the values that the root can take."""
    first = game.root == "max"
    spans = ranges(game.tree, first)
    outline = outline_of(spans)
    branch = next(path for path, name in outline.branches.items() if name == game.branch)
    threshold = pruning_threshold(spans, branch, first, rules.cutoff)
    if not isinstance(threshold, Threshold):
        fate = "pruned" if threshold else "examined"
        raise InputError(f"{game.branch} is {fate} whatever x is. Ask about another branch.", "branch")
    leaves = {spans[path].low for path in outline.leaves if not spans[path].varies}
    relation, bound = _condition(threshold, rules.cutoff)
    ends = leaves | {-inf, inf}
    question = f"For exactly which $x$ does alpha-beta never examine branch {game.branch} (in bold)?"
    unbounded = any(isinstance(end, float) for end in spans[()])
    parts = [
        Part(
            "pruned",
            f"{question} Give an inequality sign, then a number.",
            Boxes(
                {
                    "relation": OneOf(relation, _OPTIONS, "relation"),
                    "bound": Whole(bound, "bound", among=leaves),
                },
                lambda sign, number: f"$x {sign.strip('$')} {number.strip('$')}$",
            ),
            _mistakes(game, rules, outline, spans, branch, threshold),
            weight=3,
            blocks=[
                f"{game.branch} is never examined if and only if $x$ [[pruned.relation]] [[pruned.bound]]"
            ],
            choice_prompt=question,
            main=True,
        ),
        Part(
            "root",
            "As $x$ runs through all real numbers, how low and how high can the minimax value of A be?"
            + " Either end may be infinite." * unbounded,
            Boxes(
                {
                    "low": Whole(spans[()].low, "lowest", among=ends),
                    "high": Whole(spans[()].high, "highest", among=ends),
                },
                lambda low, high: f"from {low} to {high}",
            ),
            _range_mistakes(game, outline, spans),
            weight=2,
        ),
    ]
    return Problem(
        statement=_statement(game, rules, outline, spans, branch),
        parts=parts,
        solution=_explain(game, rules, outline, spans, branch, threshold),
        workload=len(spans),
    )


def _condition(threshold: Threshold, cutoff: Cutoff) -> tuple[str, Q]:
    names = ("at-most", "at-least") if cutoff == "equal" else ("below", "above")
    return names[threshold.upward], threshold.bound


def _mistakes(
    game: OpenGame, rules: Rules, outline: Outline, spans: dict[Path, Range], branch: Path, right: Threshold
) -> Iterator[Mistake]:
    yield Mistake(
        "direction-reversed",
        r"The inequality points the wrong way. Does $x$ feed into $\alpha$ or into $\beta$?",
        _condition(right._replace(upward=not right.upward), rules.cutoff),
    )
    other: Cutoff = "strict" if rules.cutoff == "equal" else "equal"
    yield Mistake("equality-mishandled", wording.OTHER_EQUALITY, _condition(right, other))
    swapped = pruning_threshold(
        ranges(game.tree, game.root != "max"), branch, game.root != "max", rules.cutoff
    )
    if isinstance(swapped, Threshold):
        yield Mistake("players-swapped", wording.SWAPPED, _condition(swapped, rules.cutoff))
    if not spans[branch].varies:
        feedback = "This compares $x$ with what lies down the branch, which the search has not seen by then."
        yield Mistake(
            "peeked", feedback, _condition(Threshold(right.upward, spans[branch].low), rules.cutoff)
        )
    unknown = next(path for path in outline.leaves if spans[path].varies)
    for rival in outline.children[unknown[:-1]]:
        if rival != unknown:
            feedback = r"This compares $x$ with its neighbour. A cutoff compares $\alpha$ with $\beta$."
            yield Mistake(
                "neighbour", feedback, _condition(Threshold(right.upward, spans[rival].low), rules.cutoff)
            )


def _range_mistakes(game: OpenGame, outline: Outline, spans: dict[Path, Range]) -> Iterator[Mistake]:
    swapped = ranges(game.tree, game.root != "max")[()]
    if swapped.varies:
        yield Mistake("players-swapped", wording.SWAPPED, swapped)
    for path in outline.nodes:
        if path and spans[path].varies:
            feedback = "This is the range of a node lower down. The nodes above it narrow it further."
            yield Mistake("stopped-early", feedback, spans[path])


def _shown(span: Range) -> str:
    """Maths for the value of a node."""
    if not span.varies:
        return frac(span.low)
    capped = "x" if isinstance(span.high, float) else rf"\min(x, {frac(span.high)})"
    return capped if isinstance(span.low, float) else rf"\max({capped}, {frac(span.low)})"


def _statement(
    game: OpenGame, rules: Rules, outline: Outline, spans: dict[Path, Range], branch: Path
) -> Content:
    yield f"{wording.setting(game.root)} One payoff, $x$, is unknown. {wording.search_rule(rules.cutoff)}"
    leaves = {path: UNKNOWN if spans[path].varies else spans[path].low for path in outline.leaves}
    yield from draw(outline, turns(game.root), leaves, Marks(bold=[branch]))


def _explain(
    game: OpenGame,
    rules: Rules,
    outline: Outline,
    spans: dict[Path, Range],
    branch: Path,
    threshold: Threshold,
) -> Content:
    yield "**Values.** Back up as usual, keeping $x$ as a symbol:"
    levels: dict[int, list[str]] = {}
    for path, name in outline.nodes.items():
        levels.setdefault(len(path), []).append(f"{name} = ${_shown(spans[path])}$")
    yield bullets("; ".join(level) + "." for level in reversed(levels.values()))
    yield f"So the value of A runs from ${frac(spans[()].low)}$ to ${frac(spans[()].high)}$."
    yield (
        rf"**The branch.** When the turn of {game.branch} comes, $\alpha$ is the most that MAX can get by "
        r"leaving the path to it for an earlier branch, and $\beta$ the least that MIN can:"
    )
    lines, sides = [], []
    for symbol, pick, maximizing in (r"\alpha", "largest", True), (r"\beta", "smallest", False):
        earlier = elders(branch, game.root == "max", maximizing)
        offers = listed(f"${_shown(spans[path])}$ (by {outline.branches[path]})" for path in earlier)
        lines.append(f"${symbol}$ is {f'the {pick} of ' * (len(earlier) > 1)}{offers}.")
        terms = ", ".join(_shown(spans[path]) for path in earlier)
        sides.append(terms if len(earlier) == 1 else rf"\{'max' if maximizing else 'min'}({terms})")
    yield bullets(lines)
    relation, bound = _condition(threshold, rules.cutoff)
    sign = r"\ge" if rules.cutoff == "equal" else ">"
    yield (
        rf"The search skips {game.branch} exactly when $\alpha {sign} \beta$, that is, when "
        f"${sides[0]} {sign} {sides[1]}$. Only one side depends on $x$. The two are level at "
        f"$x = {frac(bound)}$, and the inequality holds just for "
        f"$x {_RELATIONS[relation]} {frac(bound)}$."
    )
