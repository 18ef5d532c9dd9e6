"""The full joint table, networkx's d-separation, and counting things one by one."""

from fractions import Fraction
from itertools import product
from math import prod

import networkx as nx


def inference(instance, options):
    nodes = instance["nodes"]

    def chance(name, world):
        entry, row = nodes[name]["p_true"], "".join("FT"[world[parent]] for parent in nodes[name]["parents"])
        p_true = Fraction(entry[row] if row else entry)
        return p_true if world[name] else 1 - p_true

    worlds = [dict(zip(nodes, values, strict=True)) for values in product((False, True), repeat=len(nodes))]
    joint = [(world, prod(chance(name, world) for name in nodes)) for world in worlds]

    def mass(event):
        return sum(weight for world, weight in joint if event.items() <= world.items())

    return {
        "joint": mass(instance["joint"]),
        "marginal": mass(instance["marginal"]),
        "posterior": mass(instance["query"] | instance["given"]) / mass(instance["given"]),
    }


def separation(instance, options):
    graph, source, given = nx.DiGraph(instance["edges"]), instance["source"], set(instance["given"])
    others = set(graph) - given - {source}
    return {"independent": {name for name in others if nx.is_d_separator(graph, source, name, given)}}


def separators(instance, options):
    graph, pair, given = nx.DiGraph(instance["edges"]), instance["pair"], set(instance["given"])
    others = set(graph) - given - set(pair)
    return {"separators": {name for name in others if nx.is_d_separator(graph, *pair, given | {name})}}


def parameters(instance, options):
    graph, sizes = nx.DiGraph(instance["edges"]), instance["sizes"]

    def entries(names):
        return list(product(*(range(sizes[name]) for name in names)))

    def free(name):
        return sum(entry[0] > 0 for entry in entries([name, *graph.predecessors(name)]))

    return {
        "table": free(instance["node"]),
        "network": sum(map(free, sizes)),
        "saving": sum(map(any, entries(sizes))) - sum(map(free, sizes)),
    }


def estimation(instance, options):
    names, node = instance["variables"], instance["node"]
    seen = {}
    for record, count in instance["counts"].items():
        row = "".join(
            value for name, value in zip(names, record, strict=True) if [name, node] in instance["edges"]
        )
        seen[row] = seen.get(row, "") + record[names.index(node)] * count
    padded = seen[instance["row"]] + "TF" * int(instance["k"])
    return {
        "table": {row: Fraction(values.count("T"), len(values)) for row, values in seen.items()},
        "smoothed": Fraction(padded.count("T"), len(padded)),
    }


ORACLES = {
    "bayes-net/inference": inference,
    "bayes-net/d-separation": separation,
    "bayes-net/separators": separators,
    "bayes-net/parameters": parameters,
    "bayes-net/estimation": estimation,
}
SETTINGS = {"bayes-net/estimation": [{"k": 10}]}
