"""D-separation: which independences a graph guarantees, and which observation would bring one about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from exactam.authoring import (
    Content,
    InputError,
    Mistake,
    Part,
    Problem,
    Rng,
    Subset,
    Symbol,
    bullets,
    form,
    listed,
)
from exactam.generators.bayes_net import graphs
from exactam.generators.bayes_net.graphs import Arrows, Places, check_graph, nodes_of
from exactam.generators.probability.chances import Size, check_distinct, check_known, sized
from exactam.generators.probability.working import word
from exactam.solvers.d_separation import (
    Edges,
    Junction,
    Path,
    d_connected,
    d_separated,
    paths,
    with_ancestors,
)

_MEANING = "“Guaranteed” means for every choice of the net's probability tables."
_RULE = (
    "Two variables are guaranteed to be independent when every path between them is blocked. A chain or a fork "
    "blocks a path if its middle variable is observed. A collider, where two arrows meet head to head, blocks it "
    "unless the collider or one of its descendants is observed."
)
_WRONG_COLLIDERS: tuple[tuple[str, str, Callable[[bool], bool]], ...] = (
    (
        "collider-as-chain",
        "This treats a collider like any other node. Where two arrows meet head to head, the rule is reversed.",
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


class Observed(NamedTuple):
    edges: Arrows
    source: Symbol
    given: tuple[Symbol, ...] = ()
    places: Places = None

    def check(self) -> None:
        _check(self.edges, self.places, {"source": [self.source], "given": self.given})


class Pair(NamedTuple):
    edges: Arrows
    pair: tuple[Symbol, Symbol]
    given: tuple[Symbol, ...] = ()
    places: Places = None

    def check(self) -> None:
        _check(self.edges, self.places, {"pair": self.pair, "given": self.given})


def _check(edges: Edges, places: Places, roles: dict[str, Sequence[str]]) -> None:
    check_graph(nodes_of(edges), edges, places)
    named: list[str] = []
    for place, names in roles.items():
        check_known(names, nodes_of(edges), "variable", place)
        named += names
        check_distinct(named, place)
    if len(named) == len(nodes_of(edges)):
        raise InputError("this leaves no other variable to ask about.", "given")


def observations(rng: Rng, size: Size) -> Iterator[Observed]:
    """Twins differ only in their arrows. The evidence changes the answer."""
    count, arrows = sized(size.difficulty, (7, 6), (8, 8), (10, 11))
    places = graphs.grid(count)
    source, *given = rng.sample(places, 3)
    while True:
        edges = graphs.random_edges(rng, places, arrows)
        reached = d_connected(edges, source, given)
        if 0 < len(reached) < count - 3 and reached != d_connected(edges, source) - set(given):
            yield Observed(edges, source, tuple(sorted(given)), places)


def pairs(rng: Rng, size: Size) -> Iterator[Pair]:
    """The pair lies far apart, and is dependent until one more variable is observed."""
    count, arrows = sized(size.difficulty, (7, 6), (8, 8), (10, 11))
    places = graphs.grid(count)
    last = max(column for _, column in places.values())
    first, second = (rng.choice([name for name in places if places[name][1] == end]) for end in (0, last))
    given = (rng.choice([name for name in places if name not in (first, second)]),)
    while True:
        edges = graphs.random_edges(rng, places, arrows)
        if not d_separated(edges, first, second, given):
            yield Pair(edges, (first, second), given, places)


@form("bayes-net/d-separation", "D-separation", sample=observations)
def separation(net: Observed, size: Size) -> Problem:
    """Which variables does the graph make independent of one, given some others?"""
    others = _others(net.edges, [net.source, *net.given])
    routes = {name: paths(net.edges, net.source, name, net.given) for name in others}
    key = [name for name in others if not any(path.active for path in routes[name])]

    def mistakes() -> Iterator[Mistake]:
        yield from _collider_mistakes({name: (routes[name], net.given) for name in others})
        reached = d_connected(net.edges, net.source)
        feedback = "This is the answer when nothing is observed."
        yield Mistake("evidence-ignored", feedback, [name for name in others if name not in reached])

    condition = f"given {_named(net.given)}" if net.given else "when nothing is observed"
    prompt = f"Which variables are guaranteed to be independent of ${word(net.source)}$, {condition}?"
    return Problem(
        statement=_statement(net.edges, net.places, net.given),
        parts=[Part("independent", prompt, Subset(key, _options(others)), mistakes(), weight=2)],
        solution=_explain(net, routes),
        workload=len(net.edges) + sum(len(_deciding(own)) for own in routes.values()),
    )


@form("bayes-net/separators", "What to observe for independence", sample=pairs)
def separators(net: Pair, size: Size) -> Problem:
    """Inverse: which one further observation makes two variables independent?"""
    others = _others(net.edges, [*net.pair, *net.given])
    routes = {name: paths(net.edges, *net.pair, [*net.given, name]) for name in others}
    key = [name for name in others if not any(path.active for path in routes[name])]
    before = paths(net.edges, *net.pair, net.given)

    def mistakes() -> Iterator[Mistake]:
        yield from _collider_mistakes({name: (routes[name], [*net.given, name]) for name in others})
        for kind, missed in (("chain", "fork"), ("fork", "chain")):
            middles = [one.node for path in before for one in path.junctions if one.kind == kind]
            feedback = f"This lets only a {kind} block. Observing the middle of a {missed} blocks a path too."
            yield Mistake(f"{kind}s-only", feedback, [name for name in key if name in middles] or None)
        colliders = [one.node for path in before for one in path.junctions if one.kind == "collider"]
        feedback = "These are colliders. Observing a collider opens a path, and does not block it."
        yield Mistake("colliders-observed", feedback, [name for name in others if name in colliders] or None)
        feedback = "Each of these lies on a path between the two, but every path must end up blocked."
        yield Mistake(
            "on-a-path", feedback, [name for name in others if any(name in one.nodes for one in before)]
        )
        yield Mistake(
            "one-path-blocked",
            "This settles for blocking one open path. Every path must end up blocked.",
            [
                name
                for name in others
                if any(old.active and not new.active for old, new in zip(before, routes[name], strict=True))
            ],
        )

    prompt = (
        f"One {'more ' * bool(net.given)}variable is to be observed. For which choices of it are {_named(net.pair)} "
        f"guaranteed to be independent, given {listed([*(f'${word(name)}$' for name in net.given), 'that variable'])}?"
    )
    return Problem(
        statement=_statement(net.edges, net.places, net.given),
        parts=[Part("separators", prompt, Subset(key, _options(others)), mistakes(), weight=2)],
        solution=_explain_separators(net, before, routes),
        workload=len(net.edges) + len(others) + len(before),
        worthwhile=0 < len(key) < len(others),
    )


def _others(edges: Edges, taken: Sequence[str]) -> list[str]:
    return [name for name in nodes_of(edges) if name not in taken]


def _options(names: Iterable[str]) -> dict[str, str]:
    return {name: f"${word(name)}$" for name in names}


def _named(names: Iterable[str]) -> str:
    return listed(_options(names).values())


def _collider_mistakes(cases: dict[str, tuple[list[Path], Sequence[str]]]) -> Iterator[Mistake]:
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


def _statement(edges: Edges, places: Places, given: Sequence[str]) -> Content:
    shading = f" The observed variable{' is' if len(given) == 1 else 's are'} shaded." if given else ""
    yield f"Here is the graph of a Bayes net.{shading} {_MEANING}"
    yield graphs.draw(nodes_of(edges), edges, places, given)


def _traced(edges: Edges, path: Path, given: Sequence[str]) -> str:
    """The path with its arrows, and why it is open or blocked."""
    links = (
        (r" \to " if link in edges else r" \leftarrow ") + word(link[1]) for link in pairwise(path.nodes)
    )
    drawn = f"${word(path.nodes[0])}{''.join(links)}$"
    block = next((one for one in path.junctions if one.blocks), None)
    if block is None:
        opened = [_opened(edges, one, given) for one in path.junctions if one.kind == "collider"]
        return f"{drawn} is open{', since ' + listed(opened) if opened else ''}"
    why = (
        "a collider with nothing observed at or below it"
        if block.kind == "collider"
        else f"an observed {block.kind}"
    )
    return f"{drawn} is blocked at ${word(block.node)}$, {why}"


def _opened(edges: Edges, collider: Junction, given: Sequence[str]) -> str:
    if collider.node in given:
        return f"the collider ${word(collider.node)}$ is observed"
    below = next(name for name in given if collider.node in with_ancestors(edges, [name]))
    return f"the collider ${word(collider.node)}$ has the observed descendant ${word(below)}$"


def _deciding(routes: list[Path]) -> list[Path]:
    """One open path settles the matter. Otherwise it takes them all."""
    return next(([path] for path in routes if path.active), routes)


def _verdict(edges: Edges, routes: list[Path], given: Sequence[str], yes: str, no: str) -> str:
    active = any(path.active for path in routes)
    reasons = "; ".join(_traced(edges, path, given) for path in _deciding(routes)) or "No path joins them"
    return f"{no if active else f'**{yes}**'}. {reasons}."


def _explain(net: Observed, routes: dict[str, list[Path]]) -> Content:
    yield _RULE
    yield bullets(
        f"${word(name)}$: {_verdict(net.edges, own, net.given, 'independent', 'not guaranteed')}"
        for name, own in routes.items()
    )


def _explain_separators(net: Pair, before: list[Path], routes: dict[str, list[Path]]) -> Content:
    yield _RULE
    if before:
        yield f"At first, {'; '.join(_traced(net.edges, path, net.given) for path in before)}. Try each variable."
    yield bullets(
        f"Observing ${word(name)}$ {_verdict(net.edges, own, [*net.given, name], 'works', 'fails')}"
        for name, own in routes.items()
    )
