"""Networks with no backward pass: the loss is piecewise quadratic, so a central difference is exact."""

import copy
import math
from fractions import Fraction

STEP = Fraction(1, 10**6)


def exact(data):
    if isinstance(data, dict):
        return {key: exact(item) for key, item in data.items()}
    return [exact(item) for item in data] if isinstance(data, list) else Fraction(data)


def levels(net, options):
    leak, found = Fraction(options["activation"] != "relu", 10), [net["inputs"]]
    for layer in net["layers"]:
        sums = [
            b + sum(w * x for w, x in zip(row, found[-1], strict=True))
            for row, b in zip(layer["weights"], layer["biases"], strict=True)
        ]
        found.append([max(z, leak * z) for z in sums])
    return found[1], sums[0]


def forward_pass(instance, options):
    hidden, output = levels(exact(instance), options)
    return {"hidden": {f"h{unit}": value for unit, value in enumerate(hidden, 1)}, "output": output}


def value_and_slope(instance, options, *path):
    losses, net = [], exact(instance)
    for shift in (STEP, -STEP):
        moved = holder = copy.deepcopy(net)
        for key in path[:-1]:
            holder = holder[key]
        value = holder[path[-1]]
        holder[path[-1]] += shift
        losses.append(
            (levels(moved, options)[1] - net["target"]) ** 2 / (1 if options["loss"] == "squared" else 2)
        )
    return value, (losses[0] - losses[1]) / (2 * STEP)


def paths(instance):
    unit, source = instance["unit"] - 1, instance["input"] - 1
    return {
        "output": ("layers", 1, "biases", 0),
        "v": ("layers", 1, "weights", 0, unit),
        "w": ("layers", 0, "weights", unit, source),
        "b": ("layers", 0, "biases", unit),
        "x": ("inputs", source),
    }


def backpropagation(instance, options):
    slope = {name: value_and_slope(instance, options, *path)[1] for name, path in paths(instance).items()}
    return {"outer": {"y": slope["output"], "v": slope["v"]}, "inner": slope["w"], "input": slope["x"]}


def gradient_step(instance, options):
    pairs = {name: value_and_slope(instance, options, *paths(instance)[name]) for name in "vwb"}
    return {
        "updated": {
            name: value - Fraction(instance["rate"]) * slope for name, (value, slope) in pairs.items()
        }
    }


def softmax(instance, options):
    """In floating point, from the logits themselves, and then the nearest simple fraction."""
    logits = [math.log(Fraction(e)) for e in instance["exponentials"]]

    def loss(label, moved=0, shift=0):
        z = [logit + shift * (k == moved) for k, logit in enumerate(logits, 1)]
        return math.log(sum(map(math.exp, z))) - z[label - 1]

    def simple(number):
        return Fraction(number).limit_denominator(1000)

    def slope(moved, gain):
        return simple((loss(true, moved, gain * 1e-5) - loss(true, moved, -gain * 1e-5)) / 2e-5)

    true = instance["label"]
    return {
        "probabilities": {str(k): simple(math.exp(-loss(k))) for k in range(1, len(logits) + 1)},
        "loss": simple(math.exp(loss(true))),
        "logit": slope(true, 1),
        "weight": slope(instance["asked"], float(instance["feature"])),
    }


ORACLES = {
    "neural-net/forward-pass": forward_pass,
    "neural-net/backpropagation": backpropagation,
    "neural-net/gradient-step": gradient_step,
    "neural-net/softmax": softmax,
}
