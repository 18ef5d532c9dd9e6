"""Constraint problems from the definitions, on the set of all variable-value pairs."""

import itertools

SIGNS = {"!=": {-1, 1}, "=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}


def agree(instance, values):
    return all(
        (values[x] > values[y]) - (values[x] < values[y]) in SIGNS[relation]
        for x, relation, y in instance["constraints"]
        if x in values and y in values
    )


def pairs(instance):
    assigned = instance.get("assigned", {})
    return {(x, a) for x, values in instance["domains"].items() for a in values if x not in assigned}


def alive(instance, assigned):
    return {(x, a) for x, a in pairs(instance) if x not in assigned and agree(instance, {**assigned, x: a})}


def removed(instance, kept):
    return {"removed": {f"{x}={a}" for x, a in pairs(instance) - kept}}


def forward_checking(instance, options):
    return removed(instance, alive(instance, instance["assigned"]))


def arc_consistency(instance, options):
    """The greatest set in which every pair is supported at every other variable."""
    kept, before = pairs(instance), None
    fits = {(p, q) for p, q in itertools.product(kept, kept) if agree(instance, dict([p, q]))}
    while kept != before:
        before = kept
        kept = {p for p in before if {q[0] for q in before if (p, q) in fits} == set(instance["domains"])}
    return removed(instance, kept)


def next_choice(instance, options):
    assigned, asked = instance["assigned"], instance["variable"]
    left = alive(instance, assigned)
    free = sorted({x for x, _ in left})
    links = [{x, y} for x, _, y in instance["constraints"] if x in free and y in free]
    free.sort(key=lambda x: sum(x in link for link in links), reverse=True)
    free.sort(key=lambda x: sum(x == y for y, _ in left))
    values = sorted(a for x, a in left if x == asked)
    values.sort(key=lambda a: len(alive(instance, {**assigned, asked: a})), reverse=True)
    return {"variable": free[0], "values": list(map(str, values))}


ORACLES = {
    "csp/forward-checking": forward_checking,
    "csp/arc-consistency": arc_consistency,
    "csp/next-choice": next_choice,
}
SETTINGS = {
    "csp/forward-checking": [{"variables": 5}, {"variables": 9}],
    "csp/arc-consistency": [{"variables": 9}],
    "csp/next-choice": [{"variables": 9}],
}
