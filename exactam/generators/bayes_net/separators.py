"""Inverse: the observation that would make two variables independent."""

from collections.abc import Iterator
from typing import NamedTuple

from exactam.authoring import Content, Mistake, Part, Problem, Rng, Subset, Symbol, bullets, form
from exactam.generators.bayes_net import graphs
from exactam.generators.bayes_net.blocking import (
    LETTERS,
    RULE,
    SIZES,
    check_roles,
    collider_mistakes,
    named,
    options,
    other_nodes,
    statement,
    traced,
    verdict,
)
from exactam.generators.bayes_net.graphs import Arrows, Places
from exactam.generators.probability.chances import Size
from exactam.generators.probability.working import word
from exactam.solvers.d_separation import Path, d_separated, paths


class Pair(NamedTuple):
    edges: Arrows
    pair: tuple[Symbol, Symbol]
    given: tuple[Symbol, ...] = ()
    places: Places = None

    def check(self) -> None:
        check_roles(self.edges, self.places, {"pair": self.pair, "given": self.given})


def pairs(rng: Rng, size: Size) -> Iterator[Pair]:
    """The pair lies far apart, and is dependent until one more variable is observed."""
    count, arrows = SIZES[size.difficulty]
    places = graphs.grid(count, LETTERS)
    last = max(column for _, column in places.values())
    first, second = (rng.choice([name for name in places if places[name][1] == end]) for end in (0, last))
    given = (rng.choice([name for name in places if name not in (first, second)]),)
    while True:
        edges = graphs.random_edges(rng, places, arrows)
        if not d_separated(edges, first, second, given):
            yield Pair(edges, (first, second), given, places)


@form("bayes-net/separators", "What to observe for independence", sample=pairs)
def separators(net: Pair, size: Size) -> Problem:
    """Inverse: which one further observation makes two variables independent?"""
    others = other_nodes(net.edges, [*net.pair, *net.given])
    routes = {name: paths(net.edges, *net.pair, [*net.given, name]) for name in others}
    key = [name for name in others if not any(path.active for path in routes[name])]
    before = paths(net.edges, *net.pair, net.given)

    def mistakes() -> Iterator[Mistake]:
        yield from collider_mistakes({name: (routes[name], [*net.given, name]) for name in others})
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

    besides = f", besides {named(net.given)}," if net.given else ""
    goal = (
        f"You may observe one variable{besides} to guarantee that {named(net.pair)} are independent given "
        "everything observed."
    )
    part = Part(
        "separators",
        f"{goal} Which variables would work, each on its own?",
        Subset(key, options(others)),
        mistakes(),
        weight=2,
        choice_prompt=f"{goal} Which is the complete list of the variables that would work, each on its own?",
    )
    return Problem(
        statement=statement(net.edges, net.places, net.given),
        parts=[part],
        solution=_explain(net, before, routes),
        workload=len(net.edges) + len(others) + len(before),
        worthwhile=bool(key) and any(one.kind == "collider" for path in before for one in path.junctions),
    )


def _explain(net: Pair, before: list[Path], routes: dict[str, list[Path]]) -> Content:
    yield RULE
    if before:
        yield f"At first, {traced(net.edges, before, net.given)}. Try each variable."
    yield bullets(
        f"Observing ${word(name)}$ {verdict(net.edges, own, [*net.given, name], 'works', 'fails')}"
        for name, own in routes.items()
    )
