"""Inference by enumeration in a Bayes net of true-or-false variables, and the size of any net."""

from collections.abc import Mapping, Sequence
from itertools import product as combinations_of
from math import prod
from typing import NamedTuple

from exactam.rational import Q
from exactam.solvers.d_separation import Edge, with_ancestors
from exactam.solvers.probability import Update, normalise, product, total

Event = Mapping[str, bool]


class Node(NamedTuple):
    """``p_true`` has one entry for each setting of the parents, in the order of ``settings``."""

    parents: Sequence[str]
    p_true: Sequence[Q]


Net = Mapping[str, Node]


class Term(NamedTuple):
    """One product in a sum over hidden variables, with a factor for each node that matters."""

    hidden: Event
    factors: Mapping[str, Q]
    value: Q


def settings(names: Sequence[str]) -> list[dict[str, bool]]:
    """Every assignment, true before false, with the last name changing fastest: TT, TF, FT, FF."""
    rows = combinations_of((True, False), repeat=len(names))
    return [dict(zip(names, row, strict=True)) for row in rows]


def edges_of(net: Net) -> list[Edge]:
    return [(parent, name) for name, node in net.items() for parent in node.parents]


def factor(net: Net, name: str, event: Event) -> Q:
    """The probability of a node's value given its parents' values, all taken from ``event``."""
    row = 0
    for parent in net[name].parents:
        row = 2 * row + (not event[parent])
    p_true = net[name].p_true[row]
    return p_true if event[name] else 1 - p_true


def terms(net: Net, event: Event) -> list[Term]:
    """The products that add up to the event's probability. Only it and its ancestors matter."""
    ancestors = with_ancestors(edges_of(net), event)
    relevant = [name for name in net if name in ancestors]
    found = []
    for hidden in settings([name for name in relevant if name not in event]):
        world = {**event, **hidden}
        factors = {name: factor(net, name, world) for name in relevant}
        found.append(Term(hidden, factors, product(factors.values())))
    return found


def probability(net: Net, event: Event) -> Q:
    return total(term.value for term in terms(net, event))


def posterior(net: Net, query: str, evidence: Event) -> Update:
    """The query's distribution, true first. The evidence must have a positive probability."""
    return normalise(probability(net, {**evidence, query: value}) for value in (True, False))


def free_parameters(sizes: Mapping[str, int], edges: Sequence[Edge]) -> dict[str, int]:
    """For each node, how many entries of its table can be chosen freely, given each domain's size."""
    return {
        name: (size - 1) * prod(sizes[parent] for parent, child in edges if child == name)
        for name, size in sizes.items()
    }


def tally(records: Sequence[tuple[Event, int]], name: str, condition: Event) -> tuple[int, int]:
    """Among counted records that meet the condition: how many have ``name`` true, and how many there are."""
    matching = [(record, count) for record, count in records if condition.items() <= record.items()]
    return sum(count for record, count in matching if record[name]), sum(count for _, count in matching)
