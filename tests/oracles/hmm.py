"""Every answer from a list of all the paths, with no recursion over time."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod

from exactam.testing import AnyOf


def weights(model, options, seen, length=None):
    """The joint probability of each path of named states and the observations, which may stop short of it."""
    states, silent = model["states"], options.get("start") == "silent"
    found = {}
    for path in product(range(len(states)), repeat=(length or len(seen)) + silent):
        factors = [model["initial"][path[0]], *(model["transition"][a][b] for a, b in pairwise(path))]
        emitting = path[silent:]
        factors += [
            model["emission"][s][model["symbols"].index(o)] for s, o in zip(emitting, seen, strict=False)
        ]
        names = tuple(states[state] for state in emitting)
        found[names] = found.get(names, 0) + prod(map(Fraction, factors))
    return found


def path_probability(instance, options):
    model, path = instance["model"], tuple(instance["path"])
    alone = weights(model, options, [], len(path))[path]
    both = weights(model, options, instance["observations"])[path]
    return {"states": alone, "emissions": both / alone, "joint": both}


def filtering(instance, options):
    seen = instance["observations"]

    def belief(time, count):
        paths = weights(instance["model"], options, seen[:count], max(time, count))
        return sum(w for path, w in paths.items() if path[time - 1] == instance["state"]) / sum(
            paths.values()
        )

    return {
        "belief": belief(1, 1),
        "predicted": belief(2, 1),
        "filtered": belief(2, 2),
        "smoothed": belief(1, 2),
    }


def viterbi(instance, options):
    model, seen, trellis = instance["model"], instance["observations"], {}
    for time in range(1, len(seen) + 1):
        paths = weights(model, options, seen[:time])
        for state in model["states"]:
            trellis[f"{time}-{state}"] = max(w for path, w in paths.items() if path[-1] == state)
    return {"trellis": trellis, "path": AnyOf(path for path in paths if paths[path] == max(paths.values()))}


def unknown_transition(instance, options):
    """Exactly one of the twentieths must give the stated probability."""
    model, seen = instance["model"], instance["observations"]
    target = sum(weights(model, options, seen).values())
    row, first, second = map(model["states"].index, [instance["source"], *instance["targets"]])

    def fits(p):
        moves = [list(map(Fraction, one)) for one in model["transition"]]
        moves[row][first], moves[row][second] = p, 0
        moves[row][second] = 1 - sum(moves[row])
        return sum(weights({**model, "transition": moves}, options, seen).values()) == target

    [p] = filter(fits, (Fraction(n, 20) for n in range(21)))
    return {"p": p}


ORACLES = {
    "hmm/path-probability": path_probability,
    "hmm/filtering": filtering,
    "hmm/viterbi": viterbi,
    "hmm/unknown-transition": unknown_transition,
}
SETTINGS = {
    name: [{"start": "silent", "difficulty": level} for level in ("easy", "hard")]
    for name in ORACLES
    if name != "hmm/unknown-transition"
}
