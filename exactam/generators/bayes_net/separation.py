"""D-separation: which independences a graph guarantees."""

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
    deciding,
    named,
    options,
    other_nodes,
    statement,
    verdict,
)
from exactam.generators.bayes_net.graphs import Arrows, Places
from exactam.generators.probability.chances import Size
from exactam.generators.probability.working import word
from exactam.solvers.d_separation import Path, d_connected, paths_from

_ORDERS = 8  # tried on each set of links, which costs more to draw than an order does


class Observed(NamedTuple):
    edges: Arrows
    source: Symbol
    given: tuple[Symbol, ...] = ()
    places: Places = None

    def check(self) -> None:
        check_roles(self.edges, self.places, {"source": [self.source], "given": self.given})


def observations(rng: Rng, size: Size) -> Iterator[Observed]:
    """Twins share the source's neighbours, which would rule a choice out. The evidence changes the answer."""
    count, arrows = SIZES[size.difficulty]
    places = graphs.grid(count, LETTERS)

    def apart(one: str, other: str) -> int:
        return sum(abs(a - b) for a, b in zip(places[one], places[other], strict=True))

    # Evidence seldom matters if it is all at the grid's ends, or if the source's arrow leads away from it.
    inner = rng.choice([name for name, (_, column) in places.items() if 0 < column < (count - 1) // 2])
    source = rng.choice([name for name in places if name != inner])
    other = rng.choice([name for name in places if name != inner and apart(name, source) > 1])
    given = tuple(sorted((inner, other)))
    near = rng.shuffled(name for name in places if apart(name, source) == 1)
    near.sort(key=lambda name: sum(apart(name, one) for one in given))
    spokes = [name for name in near if name not in given][:1] + [name for name in near if name in given]
    while True:
        links = graphs.random_links(rng, places, arrows, source, spokes)
        for _ in range(_ORDERS):
            edges = graphs.directed(links, rng.shuffled(places))
            reached = d_connected(edges, source, given)
            some_separated = len(reached) < count - 3
            if (some_separated or rng.chance(1, 10)) and reached != d_connected(edges, source) - set(given):
                yield Observed(edges, source, given, places)
                break


@form("bayes-net/d-separation", "D-separation", sample=observations)
def separation(net: Observed, size: Size) -> Problem:
    """Which variables does the graph make independent of one, given some others?"""
    others = other_nodes(net.edges, [net.source, *net.given])
    found = paths_from(net.edges, net.source, net.given)
    routes = {name: found.get(name, []) for name in others}
    key = [name for name in others if not any(path.active for path in routes[name])]

    def mistakes() -> Iterator[Mistake]:
        yield from collider_mistakes({name: (routes[name], net.given) for name in others})
        reached = d_connected(net.edges, net.source)
        feedback = "This is the answer when nothing is observed."
        yield Mistake("evidence-ignored", feedback, [name for name in others if name not in reached])

    condition = f"given {named(net.given)}" if net.given else "when nothing is observed"
    claim = f"are guaranteed to be independent of ${word(net.source)}$, {condition}"
    part = Part(
        "independent",
        f"Which variables {claim}?",
        Subset(key, options(others)),
        mistakes(),
        weight=2,
        choice_prompt=f"Which is the complete list of the unobserved variables that {claim}?",
    )
    return Problem(
        statement=statement(net.edges, net.places, net.given),
        parts=[part],
        solution=_explain(net, routes),
        workload=len(net.edges) + sum(len(deciding(own)) for own in routes.values()),
    )


def _explain(net: Observed, routes: dict[str, list[Path]]) -> Content:
    yield RULE
    yield bullets(
        f"${word(name)}$: {verdict(net.edges, own, net.given, 'independent', 'not guaranteed')}"
        for name, own in routes.items()
    )
