"""Sentences that the game-tree forms share: the rules, and the steps of a worked solution."""

from collections.abc import Mapping
from functools import lru_cache

from exactam.authoring import Items, Q, Table, bullets, frac, listed, table
from exactam.generators.game_tree.outline import Outline
from exactam.generators.game_tree.trees import Player, turns
from exactam.solvers.game_tree import Cutoff, Path, Search, Visit

SWAPPED = "This is the result with MAX and MIN exchanged. Check who moves at each level."
PARENT_ONLY = (
    r"This compares each node with its parent only. $\alpha$ and $\beta$ come down from all its ancestors."
)
OTHER_EQUALITY = r"This uses the other rule for $\alpha = \beta$. Read again when the search stops."
BRANCH_NAMES = (
    "A branch is named by the node above it and its place from the left: A1 is the leftmost branch below A."
)

_frac = lru_cache(maxsize=256)(frac)


def player(root: Player, path: Path) -> str:
    return turns(root)[len(path) % 2].upper()


def players(root: Player) -> str:
    return (
        f"In this game tree, {root.upper()} moves first. MAX moves at triangles that point up and MIN at "
        "triangles that point down; each leaf shows MAX's payoff."
    )


def setting(root: Player) -> str:
    return f"{players(root)} {BRANCH_NAMES}"


def stopping_rule(cutoff: Cutoff) -> str:
    stop = r"$\alpha \ge \beta$" if cutoff == "equal" else r"$\alpha > \beta$ (not when they are equal)"
    return (
        r"Alpha-beta search examines children from left to right and passes both $\alpha$ and $\beta$ down. "
        f"It skips a node's remaining children as soon as {stop}."
    )


def search_rule(cutoff: Cutoff) -> str:
    # Under the strict rule, a search that clamps what it returns would prune less.
    returns = " Each node returns the best value that it has seen." if cutoff == "strict" else ""
    return stopping_rule(cutoff) + returns


def backed_up(root: Player, outline: Outline, values: Mapping[Path, Q]) -> Items:
    """Each node's value from those of its children, where they have any: a row for each level, bottom up."""
    levels: dict[int, list[str]] = {}
    for path, below in outline.children.items():
        if below[0] in values:
            numbers = ", ".join([_frac(values[child]) for child in below])
            choice = rf"$\{turns(root)[len(path) % 2]}({numbers}) = {_frac(values[path])}$"
            levels.setdefault(len(path), []).append(f"{outline.nodes[path]} = {choice}")
    return bullets("; ".join(level) + "." for level in reversed(levels.values()))


def search_steps(root: Player, outline: Outline, search: Search, cutoff: Cutoff) -> Table:
    rows = [["Node", r"$\alpha$, $\beta$ on entry", "Children return", "Returns", "Cutoff"]]
    for visit in sorted(search.visits):
        mover, skipped = player(root, visit.node), outline.children[visit.node][len(visit.returned) :]
        rows.append(
            [
                f"{outline.nodes[visit.node]} ({mover})",
                f"${_frac(visit.alpha)}$, ${_frac(visit.beta)}$",
                "$" + "$, $".join(map(_frac, visit.returned)) + "$",
                f"${_frac(visit.value)}$",
                f"{_reason(mover, visit, cutoff)}: prune {listed(outline.named(skipped))}" if skipped else "",
            ]
        )
    return table(rows, header_columns=1)


def _reason(mover: str, visit: Visit, cutoff: Cutoff) -> str:
    last = visit.returned[-1]
    alpha, beta = (last, visit.beta) if mover == "MAX" else (visit.alpha, last)
    relation = r"\ge" if cutoff == "equal" else ">"
    return rf"$\alpha = {_frac(alpha)} {relation} \beta = {_frac(beta)}$"
