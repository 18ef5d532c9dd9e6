"""Sentences that the game-tree forms share: the rules, and the steps of a worked solution."""

from exactam.authoring import Content, Items, Q, bullets, frac, listed, table
from exactam.generators.game_tree.trees import GameTree, Names
from exactam.solvers.game_tree import Cutoff, Path, Search, Visit


def setting(game: GameTree) -> str:
    return (
        f"In this game tree, {game.player()} moves first. MAX moves at triangles that point up and MIN at "
        "triangles that point down; each leaf shows MAX's payoff. A branch is named by the node above it and "
        "its place from the left: A1 is the leftmost branch below A."
    )


def search_rule(cutoff: Cutoff) -> str:
    stop = r"$\alpha \ge \beta$" if cutoff == "equal" else r"$\alpha > \beta$ (not when they are equal)"
    return (
        r"Alpha-beta search examines children from left to right and passes both $\alpha$ and $\beta$ down. "
        f"It skips a node's remaining children as soon as {stop}."
    )


def backed_up(game: GameTree, names: Names, values: dict[Path, Q]) -> Items:
    """The minimax value of each node from those of its children, one level to a row, from the bottom up."""
    levels: dict[int, list[str]] = {}
    for path, name in names.nodes.items():
        children = ", ".join(frac(values[child]) for child in names.branches if child[:-1] == path)
        operator = r"\max" if game.maximizes(path) else r"\min"
        levels.setdefault(len(path), []).append(f"{name} = ${operator}({children}) = {frac(values[path])}$")
    return bullets("; ".join(level) + "." for level in reversed(levels.values()))


def search_steps(game: GameTree, names: Names, search: Search, cutoff: Cutoff) -> Content:
    rows = [["Node", r"$\alpha$, $\beta$ on entry", "Children return", "Returns", "Cutoff"]]
    for visit in sorted(search.visits):
        alpha = r"-\infty" if visit.alpha is None else frac(visit.alpha)
        beta = r"\infty" if visit.beta is None else frac(visit.beta)
        skipped = [names.branches[path] for path in search.pruned if path[:-1] == visit.node]
        rows.append(
            [
                f"{names.nodes[visit.node]} ({game.player(visit.node)})",
                f"${alpha}, {beta}$",
                f"${', '.join(map(frac, visit.returned))}$",
                f"${frac(visit.value)}$",
                f"{_reason(game, visit, cutoff)}: prune {listed(skipped)}" if skipped else "",
            ]
        )
    yield table(rows, header_columns=1)


def _reason(game: GameTree, visit: Visit, cutoff: Cutoff) -> str:
    alpha, beta = (visit.value, visit.beta) if game.maximizes(visit.node) else (visit.alpha, visit.value)
    assert alpha is not None and beta is not None
    relation = r"\ge" if cutoff == "equal" else ">"
    return rf"$\alpha = {frac(alpha)} {relation} \beta = {frac(beta)}$"
