"""What a causal graph says about a decision and a protected attribute."""

import math
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise
from typing import Annotated, NamedTuple

from exactam.authoring import (
    XY,
    Content,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Rng,
    Subset,
    Symbol,
    bullets,
    form,
    listed,
)
from exactam.solvers.d_separation import (
    Edge,
    Path,
    d_connected,
    d_separated,
    has_cycle,
    paths,
    with_ancestors,
)

MAX_VARIABLES = 8
_LINKS = ("cause", "associated", "independent")


class Rules(NamedTuple):
    other_variables: Annotated[
        int, Option("Variables besides the attribute and the decision."), Limit(4, 6)
    ] = 5


class Model(NamedTuple):
    variables: Annotated[tuple[Symbol, ...], Limit(3, MAX_VARIABLES)]  # drawn from left to right
    edges: Annotated[tuple[tuple[Symbol, Symbol], ...], Limit(1, 12)]
    protected: Symbol = "A"
    decision: Symbol = "D"

    def check(self) -> None:
        for field in ("variables", "edges"):
            if len(set(getattr(self, field))) != len(getattr(self, field)):
                raise InputError("something is listed twice.", field)
        named = {"protected": [self.protected], "decision": [self.decision]}
        for place, names in (
            named | {f"edges[{at}]": list(edge) for at, edge in enumerate(self.edges)}
        ).items():
            for name in names:
                if name not in self.variables:
                    raise InputError(f'"{name}" is not one of the variables.', place)
        if "none" in map(str.lower, self.variables):
            raise InputError('"none" is kept for the answer that names no variable.', "variables")
        if self.protected == self.decision:
            raise InputError("this cannot be the protected attribute too.", "decision")
        if has_cycle(self.edges):
            raise InputError("the arrows form a cycle.", "edges")

    def others(self) -> list[str]:
        return sorted(set(self.variables) - {self.protected, self.decision})

    def link(self) -> str:
        if self.protected in with_ancestors(self.edges, [self.decision]):
            return "cause"
        return "independent" if d_separated(self.edges, self.protected, self.decision) else "associated"

    def proxies(self) -> set[str]:
        return d_connected(self.edges, self.protected) - {self.decision}

    def screens(self) -> list[str]:
        return [one for one in self.others() if d_separated(self.edges, self.protected, self.decision, [one])]


def models(rng: Rng, rules: Rules) -> Iterator[Model]:
    """Arrows run from left to right between near neighbours, so that few of them cross."""
    count, link = rules.other_variables + 2, rng.choice(_LINKS)
    near = [(i, j) for i, j in combinations(range(count), 2) if j - i <= 2 or (j - i == 3 and i % 2)]
    while True:
        order = rng.shuffled("UVWXYZ"[: count - 2])
        order.insert(rng.between(link == "associated", 2), "A")
        order.insert(count - 1 - rng.below(2), "D")
        edges = tuple(
            (order[i], order[j]) for i, j in sorted(rng.sample(near, rng.between(count - 1, count)))
        )
        model = Model(tuple(order), edges)
        used = {name for edge in edges for name in edge}
        decided = any(child == "D" for _, child in edges) and ("A", "D") not in edges
        if len(used) == count and decided and model.link() == link and _in_one_piece(model):
            yield model


def _in_one_piece(model: Model) -> bool:
    both_ways = [*model.edges, *((child, parent) for parent, child in model.edges)]
    return len(with_ancestors(both_ways, [model.protected])) == len(model.variables)


def _workload(model: Model, rules: Rules) -> int:
    return len(model.edges) + sum(
        len(path.nodes) for path in paths(model.edges, model.protected, model.decision)
    )


@form("fairness/causal-graph", "Fairness and causal graphs", sample=models, workload=_workload)
def causal_graph(model: Model, rules: Rules) -> Problem:
    """Whether a protected attribute causes a decision, what stands in for it, and what explains the link."""
    a, d, others = model.protected, model.decision, model.others()
    link, proxies, screens = model.link(), model.proxies(), model.screens()
    links = {
        "cause": f"{a} is a cause of {d}, directly or through other variables",
        "associated": f"{a} is not a cause of {d}, but the two may be dependent",
        "independent": f"{a} and {d} must be independent",
    }
    parts = [
        Part(
            "proxies",
            f"Which of {listed(others)} may be dependent on {a} when "
            f"nothing is given, and so could act as a proxy for it?",
            Subset(proxies, others),
            _proxy_mistakes(model),
        ),
        Part(
            "screens",
            f"An auditor conditions on just one of {listed(others)}. For "
            f"which of them must {d} be independent of {a}, "
            "given that variable alone?",
            Subset(screens, others),
            _screen_mistakes(model),
        ),
        Part(
            "link",
            f"With nothing given, what does the graph say about {a} and {d}?",
            OneOf(link, links),
            reveals=["screens"],
        ),
    ]

    worthwhile = 0 < len(screens) < len(others) and len(proxies) < len(others) + (link != "independent")
    return Problem(
        _statement(model), parts, _explain(model, links[link]), _workload(model, rules), worthwhile
    )


def _proxy_mistakes(model: Model) -> Iterator[Mistake]:
    a, edges, others = model.protected, model.edges, model.others()
    yield Mistake(
        "neighbours-only",
        "Dependence travels along whole paths, not only along single arrows.",
        [one for one in others if (a, one) in edges or (one, a) in edges],
    )
    yield Mistake(
        "effects-only",
        "Dependence also runs against the arrows: to a cause, and on to that cause's other effects.",
        [one for one in others if a in with_ancestors(edges, [one])],
    )
    yield Mistake(
        "collider-ignored",
        "A path is blocked where two of its arrows meet head to head.",
        [one for one in others if paths(edges, a, one)],
    )


def _screen_mistakes(model: Model) -> Iterator[Mistake]:
    routes, others = paths(model.edges, model.protected, model.decision), model.others()
    active = [route for route in routes if route.active]
    yield Mistake(
        "collider-not-opened",
        "Conditioning on a variable where arrows meet head to "
        "head, or on one of its effects, opens that path.",
        [one for one in others if all(one in route.nodes for route in active)],
    )
    yield Mistake(
        "any-variable-blocks",
        "Lying on one path is not enough. Every path must be blocked.",
        [one for one in others if any(one in route.nodes for route in routes)],
    )
    yield Mistake(
        "parents-only",
        "It is blocking every path that counts, not being a direct cause of the decision.",
        [one for one in others if (one, model.decision) in model.edges],
    )


def _draw(model: Model, shaded: Collection[str] = ()) -> Figure:
    """Nodes lie on an ellipse, on its upper and lower arc by turns, so no arrow runs through a node."""
    count = len(model.variables)
    grow = max(1, (max(map(len, model.variables)) + 1) / 3)

    def at(place: int) -> XY:
        turn = math.tau * ((place + 1) // 2) / count
        return round(-135 * math.cos(turn) * grow), round((-1) ** place * 58 * math.sin(turn) * grow)

    drawing = Drawing()
    nodes = {
        name: drawing.node(
            at(place),
            name,
            radius=11,
            pen="bold" if name in (model.protected, model.decision) else "thin",
            fill=15 * (name in shaded),
        )
        for place, name in enumerate(model.variables)
    }
    for parent, child in model.edges:
        drawing.edge(nodes[parent], nodes[child])
    arrows = ", ".join(f"{parent} to {child}" for parent, child in model.edges)
    return drawing.figure(
        f"A graph with the arrows {arrows}." + (f" Shaded: {listed(sorted(shaded))}." if shaded else "")
    )


def _statement(model: Model) -> Content:
    yield (
        f"The designers of a decision system publish their assumptions as "
        f"this Bayesian network, in which each arrow runs "
        f"from a cause to its effect. {model.protected} is a protected "
        f"attribute and {model.decision} is the decision. "
        "The other variables are further facts about the person. Two "
        "variables **must** be independent if the graph "
        "guarantees it whatever the probabilities are; otherwise they **may** be dependent."
    )
    yield _draw(model)


def _written(path: Path, edges: tuple[Edge, ...]) -> str:
    steps = (rf" $\{'right' if pair in edges else 'left'}arrow$ {pair[1]}" for pair in pairwise(path.nodes))
    return path.nodes[0] + "".join(steps)


def _explain(model: Model, link: str) -> Content:
    a, d, edges = model.protected, model.decision, model.edges
    yield (
        "Two variables must be independent if every path between them "
        "is blocked. A collider, where the path's arrows "
        "meet head to head, blocks it unless the collider or one of "
        "its effects is given. Any other variable on the "
        "path blocks it only when given."
    )
    yield (
        "**Proxies.** With nothing given, look for a path with no "
        "collider. The variables that have one are shaded."
    )
    yield _draw(model, model.proxies())
    open_paths = {one: [path for path in paths(edges, a, one) if path.active] for one in model.others()}
    yield bullets(
        f"{one}: {_written(found[0], edges)} is open."
        if found
        else f"{one}: no path from {a} is free of colliders."
        for one, found in open_paths.items()
    )
    yield f"**Conditioning.** Test the paths from {a} to {d} with each variable given in turn."
    lines = []
    for one in model.others():
        found = [path for path in paths(edges, a, d, [one]) if path.active]
        lines.append(
            f"Given {one}, {_written(found[0], edges)} is open."
            if found
            else f"Given {one}, **every path is blocked**."
        )
    yield bullets(lines)
    reason = {
        "cause": f"A chain of arrows leads from {a} to {d}, so demographic parity can fail.",
        "associated": f"No chain of arrows leads from {a} to {d}, yet a path with no collider joins them, "
        "so demographic parity can fail.",
        "independent": "No path between them is free of colliders, so demographic parity holds.",
    }
    yield f"**Attribute and decision.** {link}. {reason[model.link()]}"
