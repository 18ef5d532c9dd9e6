"""A causal graph with a protected attribute and a decision: how it is read, sampled and drawn."""

import math
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Annotated, NamedTuple

from exactam.authoring import XY, Drawing, Figure, InputError, Limit, Option, Rng, Symbol, listed
from exactam.solvers.d_separation import d_connected, d_separated, has_cycle, with_ancestors

_LINKS = ("cause", "associated", "independent")


class Rules(NamedTuple):
    other_variables: Annotated[
        int, Option("Variables besides the attribute and the decision."), Limit(4, 6)
    ] = 5


class Model(NamedTuple):
    variables: Annotated[tuple[Symbol, ...], Limit(3, 8)]  # drawn from left to right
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
    """Arrows run from left to right between near neighbours, and none crosses another in the figure.

    With as many arrows as variables, there are usually two paths from the attribute to the decision.
    """
    count, link = rules.other_variables + 2, rng.choice(_LINKS)
    near = [(i, j) for i, j in combinations(range(count), 2) if j - i <= 2 or (j - i == 3 and i % 2)]
    while True:
        places = sorted(rng.sample(near, count))
        crossing = any(j - i == 3 and (i + 1, i + 2) in places for i, j in places)
        a, d = rng.between(link == "associated", 2), count - 1 - rng.below(2)
        if crossing or (a, d) in places or all(child != d for _, child in places):
            continue
        order = rng.shuffled("STUVWX"[: count - 2])
        order.insert(a, "A")
        order.insert(d, "D")
        model = Model(tuple(order), tuple((order[i], order[j]) for i, j in places))
        # Left alone, every variable would be a proxy so often that ticking them all would pay.
        varied = len(model.proxies()) < count - 2 or rng.chance(1, 4)
        if varied and model.link() == link and _in_one_piece(model):
            yield model


def _in_one_piece(model: Model) -> bool:
    both_ways = [*model.edges, *((child, parent) for parent, child in model.edges)]
    return len(with_ancestors(both_ways, [model.protected])) == len(model.variables)


def draw(model: Model, shaded: Collection[str] = ()) -> Figure:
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
