"""How many numbers it takes to specify a Bayes net."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Limit,
    Mistake,
    Part,
    Problem,
    Rng,
    Symbol,
    Whole,
    entered,
    form,
    listed,
    side_by_side,
    table,
)
from exactam.generators.bayes_net import graphs
from exactam.generators.bayes_net.graphs import Arrows, Places, check_graph
from exactam.generators.probability.chances import Size, check_known, sized
from exactam.generators.probability.working import equals, word
from exactam.solvers.bayes_net import free_parameters

_PRODUCTS = {(own - 1) * prod(above) for own, *above in product(range(2, 6), *[range(1, 6)] * 3)}
"""The sizes that a sampled table can have. A choice such as 23 would be ruled out at a glance."""


class Domains(NamedTuple):
    """``sizes`` has each variable's number of values. ``node`` is the one whose own table is asked about."""

    sizes: Annotated[dict[Symbol, Annotated[int, Limit(2, 100)]], Limit(2, None)]
    edges: Arrows
    node: Symbol | None = None
    places: Places = None

    def check(self) -> None:
        check_graph(list(self.sizes), self.edges, self.places)
        check_known([self.node] if self.node else [], self.sizes, "variable", "node")

    def parents(self, name: str) -> list[str]:
        return [parent for parent, child in self.edges if child == name]


def domains(rng: Rng, size: Size) -> Iterator[Domains]:
    """Twins deal out the same numbers of values, so that their keys are of a believable size."""
    count = sized(size.difficulty, 4, 5, 7)
    places = graphs.grid(count)
    dealt = [2, 3, rng.between(4, 5), *(rng.choice((2, 2, 3, 3, 4)) for _ in range(count - 3))]
    while True:
        sizes = dict(zip(places, rng.shuffled(dealt), strict=True))
        net = Domains(sizes, graphs.random_edges(rng, places, count), None, places)
        most = max(len(net.parents(name)) for name in places)
        if most <= 3:
            yield net._replace(node=rng.choice([name for name in places if len(net.parents(name)) == most]))


@form("bayes-net/parameters", "The size of a Bayes net", sample=domains)
def parameters(net: Domains, size: Size) -> Problem:
    """The number of free parameters in one table and in the whole net, and what the net saves."""
    counts, node, outcomes = free_parameters(net.sizes, net.edges), net.node, prod(net.sizes.values())
    parts = [
        Part(
            "network",
            "How many free parameters does the whole net have?",
            Whole(sum(counts.values()), within=(1, None)),
            _mistakes(net, lambda wrong: sum(wrong.values())),
            weight=2,
            main=True,
        ),
        Part(
            "saving",
            "How many fewer free parameters does the net have than a full joint distribution of its "
            "variables, with no independence assumed?",
            Whole(outcomes - 1 - sum(counts.values()), within=(0, None)),
            _saving_mistakes(net, outcomes, sum(counts.values())),
            follows=lambda: outcomes - 1 - entered("network"),
            reveals=["network"],
        ),
    ]
    if node:
        prompt = f"How many free parameters does the table of ${word(node)}$ have?"
        parts.insert(
            0,
            Part(
                "table",
                prompt,
                Whole(counts[node], among=_PRODUCTS | {counts[node]}),
                _mistakes(net, lambda wrong: wrong[node]),
                reveals=["network"],
            ),
        )
    return Problem(
        statement=_statement(net),
        parts=parts,
        solution=_explain(net, counts),
        workload=len(net.edges) + 2 * len(net.sizes),
    )


def _mistakes(net: Domains, answer: Callable[[dict[str, int]], int]) -> Iterator[Mistake]:
    def counting(rule: Callable[[int, list[int]], int]) -> int:
        return answer(
            {name: rule(own, [net.sizes[p] for p in net.parents(name)]) for name, own in net.sizes.items()}
        )

    feedback = "This counts every entry, but each distribution must sum to 1."
    yield Mistake("all-entries", feedback, counting(lambda own, above: own * prod(above)))
    feedback = "This takes 1 from a whole table. Each setting of the parents has a sum of its own to meet."
    yield Mistake("one-off-the-table", feedback, counting(lambda own, above: own * prod(above) - 1))
    feedback = (
        "This adds the parents' numbers of values. There is a distribution for each combination of them."
    )
    yield Mistake("parents-added", feedback, counting(lambda own, above: (own - 1) * max(1, sum(above))))
    feedback = "This counts one number for each setting of the parents, which is enough only for two values."
    yield Mistake("rows-only", feedback, counting(lambda own, above: prod(above)))
    backwards = free_parameters(net.sizes, [(child, parent) for parent, child in net.edges])
    yield Mistake(
        "arrows-reversed", "This conditions on children. A table depends on the parents.", answer(backwards)
    )


def _saving_mistakes(net: Domains, outcomes: int, needed: int) -> Iterator[Mistake]:
    feedback = "This counts every entry of the joint table, but they must sum to 1."
    yield Mistake("all-joint-entries", feedback, outcomes - needed)
    yield Mistake(
        "joint-only", "This is the size of the joint distribution, not the difference.", outcomes - 1
    )
    yield from _mistakes(net, lambda wrong: outcomes - 1 - sum(wrong.values()))


def _statement(net: Domains) -> Content:
    yield (
        "Here is the graph of a Bayes net, with the number of values that each variable can take. A free "
        "parameter is a probability that must be given: leave out those that follow because a distribution "
        "sums to 1."
    )
    rows = [
        ["Variable", *(f"${word(name)}$" for name in net.sizes)],
        ["Number of values", *(f"${n}$" for n in net.sizes.values())],
    ]
    yield side_by_side(graphs.draw(list(net.sizes), net.edges, net.places), table(rows, header_columns=1))


def _explain(net: Domains, counts: dict[str, int]) -> Content:
    yield "A variable with $n$ values needs $n - 1$ numbers for each combination of its parents' values."
    rows = (
        [
            f"${word(name)}$",
            listed(f"${word(parent)}$" for parent in net.parents(name)),
            equals(
                r" \times ".join([f"({own} - 1)", *(str(net.sizes[p]) for p in net.parents(name))]),
                str(counts[name]),
            ),
        ]
        for name, own in net.sizes.items()
    )
    yield table([["Table", "Parents", "Free parameters"], *rows], header_columns=1)
    yield (
        "**Whole net.** Add the tables: "
        f"{equals(' + '.join(map(str, counts.values())), str(sum(counts.values())))}."
    )
    joint, needed = prod(net.sizes.values()) - 1, sum(counts.values())
    entries = r" \times ".join(map(str, net.sizes.values()))
    yield (
        "**Full joint distribution.** It has an entry for each combination of all the values, and one sum "
        f"to meet: {equals(f'{entries} - 1', str(joint))}. The net saves "
        f"${joint} - {needed} = {joint - needed}$."
    )
