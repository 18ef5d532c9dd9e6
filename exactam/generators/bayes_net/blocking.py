"""What the d-separation forms share: wrong rules for colliders, and why a path is open or blocked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from exactam.authoring import Content, InputError, Mistake, listed
from exactam.generators.bayes_net import graphs
from exactam.generators.bayes_net.graphs import Places, check_graph, nodes_of
from exactam.generators.probability.chances import check_distinct, check_known
from exactam.generators.probability.working import word
from exactam.solvers.d_separation import Edges, Junction, Path, with_ancestors

SIZES = {"easy": (8, 7), "medium": (8, 8), "hard": (10, 11)}
"""Nodes and arrows."""
LETTERS = "QRSTUVWXYZ"  # not those that label choices

_MEANING = "“Guaranteed” means for every choice of the net's probability tables."
RULE = (
    "Two variables are guaranteed to be independent when every path between them is blocked. A chain or a "
    "fork blocks a path if its middle variable is observed. A collider, where two arrows meet head to "
    "head, blocks it unless the collider or one of its descendants is observed."
)
_WRONG_COLLIDERS: tuple[tuple[str, str, Callable[[bool], bool]], ...] = (
    (
        "collider-as-chain",
        "This treats a collider like any other node. Where two arrows meet head to head, the rule is "
        "reversed.",
        lambda observed: observed,
    ),
    (
        "descendants-ignored",
        "This misses that observing a descendant of a collider opens the collider.",
        lambda observed: not observed,
    ),
    (
        "no-explaining-away",
        "This lets a collider always block. Observing a common effect makes its causes dependent.",
        lambda observed: True,
    ),
    (
        "colliders-open",
        "This lets a collider always pass. It blocks unless it or a descendant is observed.",
        lambda observed: False,
    ),
)
"""For each wrong method, whether a collider blocks, from whether it is itself observed."""


def check_roles(edges: Edges, places: Places, roles: dict[str, Sequence[str]]) -> None:
    check_graph(nodes_of(edges), edges, places)
    used: list[str] = []
    for place, names in roles.items():
        check_known(names, nodes_of(edges), "variable", place)
        used += names
        check_distinct(used, place)
    if len(used) == len(nodes_of(edges)):
        raise InputError("this leaves no other variable to ask about.", "given")


def other_nodes(edges: Edges, taken: Sequence[str]) -> list[str]:
    return [name for name in nodes_of(edges) if name not in taken]


def options(names: Iterable[str]) -> dict[str, str]:
    return {name: f"${word(name)}$" for name in names}


def named(names: Iterable[str]) -> str:
    return listed(options(names).values())


def collider_mistakes(cases: dict[str, tuple[list[Path], Sequence[str]]]) -> Iterator[Mistake]:
    """``cases`` has, for each option, the paths that must be blocked and the evidence."""
    for mistake, feedback, blocks in _WRONG_COLLIDERS:
        ticked = [
            name
            for name, (routes, given) in cases.items()
            if all(
                any(
                    blocks(one.node in given) if one.kind == "collider" else one.blocks
                    for one in path.junctions
                )
                for path in routes
            )
        ]
        yield Mistake(mistake, feedback, ticked)


def statement(edges: Edges, places: Places, given: Sequence[str]) -> Content:
    shading = f" The observed variable{' is' if len(given) == 1 else 's are'} shaded." if given else ""
    yield f"Here is the graph of a Bayes net.{shading} {_MEANING}"
    yield graphs.draw(nodes_of(edges), edges, places, given)


def traced(edges: Edges, routes: list[Path], given: Sequence[str]) -> str:
    """The paths with their arrows, grouped by why they are open or blocked."""
    groups: dict[str, list[str]] = {}
    for path in routes:
        links = (
            (r" \to " if link in edges else r" \leftarrow ") + word(link[1]) for link in pairwise(path.nodes)
        )
        groups.setdefault(_reason(edges, path, given), []).append(f"${word(path.nodes[0])}{''.join(links)}$")
    return "; ".join(f"{listed(own)} {'are' if own[1:] else 'is'} {reason}" for reason, own in groups.items())


def _reason(edges: Edges, path: Path, given: Sequence[str]) -> str:
    block = next((one for one in path.junctions if one.blocks), None)
    if block is None:
        opened = [_opened(edges, one, given) for one in path.junctions if one.kind == "collider"]
        return f"open, since {listed(opened)}" if opened else "open"
    if block.kind == "collider":
        return f"blocked at ${word(block.node)}$, an unobserved collider with no observed descendant"
    return f"blocked at ${word(block.node)}$, the observed middle of a {block.kind}"


def _opened(edges: Edges, collider: Junction, given: Sequence[str]) -> str:
    if collider.node in given:
        return f"the collider ${word(collider.node)}$ is observed"
    below = next(name for name in given if collider.node in with_ancestors(edges, [name]))
    return f"the collider ${word(collider.node)}$ has the observed descendant ${word(below)}$"


def deciding(routes: list[Path]) -> list[Path]:
    """One open path settles the matter. Otherwise it takes them all."""
    return next(([path] for path in routes if path.active), routes)


def verdict(edges: Edges, routes: list[Path], given: Sequence[str], yes: str, no: str) -> str:
    active = any(path.active for path in routes)
    reasons = traced(edges, deciding(routes), given) or "No path joins them"
    return f"{no if active else f'**{yes}**'}. {reasons}."
