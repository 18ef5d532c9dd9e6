"""Training in the dual form, which keeps past errors and no weights; separability by linear programming."""

from fractions import Fraction
from itertools import product

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import linprog


def exact(values):
    return np.array([Fraction(value) for value in values])


def padded(x, options):
    return exact({"first": [1, *x], "last": [*x, 1], "none": x}[options["bias"]])


def names(options):
    plain = [f"w{index + 1}" for index in range(options["features"])]
    return {"first": ["b", *plain], "last": [*plain, "b"], "none": plain}[options["bias"]]


def updates(instance, options):
    start, rate, errors = exact(instance["weights"]), Fraction(options["rate"]), {}

    def score(x):
        return start @ x + rate * sum(y * (old @ x) for old, y in errors.values())

    weights = {}
    for place, example in enumerate(instance["examples"], 1):
        x, y = padded(example["x"], options), example["label"]
        if y * score(x) < 0 or (
            score(x) == 0 and options["zero_score"] != {1: "positive", -1: "negative"}[y]
        ):
            errors[str(place)] = x, y
        for name, unit in zip(names(options), np.eye(len(x), dtype=object), strict=True):
            weights[f"{name}-{place}"] = score(unit)
    return {
        "weights": weights,
        "updated": set(errors),
        "score": score(padded(instance["new_input"], options)),
    }


def multiclass(instance, options):
    start, rate, errors = instance["class_weights"], Fraction(options["rate"]), []

    def score(label, x):
        learnt = sum(((label == true) - (label == guess)) * (old @ x) for old, true, guess in errors)
        return exact(start[label]) @ x + rate * learnt

    predictions = {}
    for place, example in enumerate(instance["examples"], 1):
        x = padded(example["x"], options)
        predictions[str(place)] = guess = min((-score(label, x), label) for label in start)[1]
        errors.append((x, example["label"], guess))  # a right guess cancels itself
    units = dict(zip(names(options), np.eye(len(x), dtype=object), strict=True))
    weights = {f"{label}-{name}": score(label, unit) for label in start for name, unit in units.items()}
    return {"predictions": predictions, "weights": weights}


def boundary(instance, options):
    """The boundary in homogeneous coordinates, met with each axis by a cross product."""
    line = np.array([int(value) for value in (*instance["w"], instance["b"])])
    on_first, on_second = np.cross(line, [0, 1, 0]).tolist(), np.cross(line, [1, 0, 0]).tolist()
    return {
        "x1-crossing": Fraction(on_first[0], on_first[2]),
        "x2-crossing": Fraction(on_second[1], on_second[2]),
        "positive": {
            "PQRSTUVWXYZ"[place] for place, point in enumerate(instance["points"]) if line @ [*point, 1] > 0
        },
    }


CANDIDATES = np.array(list(product(range(-7, 8), range(-7, 8), range(-21, 22))))


def weights_from_boundary(instance, options):
    start, end, inside = (CANDIDATES @ [*point, 1] for point in (*instance["through"], instance["inside"]))
    fitting = CANDIDATES[(start == 0) & (end == 0) & (inside > 0)]
    [found] = fitting[np.gcd.reduce(fitting, axis=1) == 1].tolist()
    return {"weights": dict(zip(["w1", "w2", "b"], found, strict=True))}


def separability(instance, options):
    """One program for all the sets. Each has its own weights, and a slack: 0 if it is separable, else 1."""
    signs = {"positive": -1, "negative": 1}
    blocks = [
        [[sign * int(x), sign * int(y), sign, -1] for side, sign in signs.items() for x, y in data[side]]
        for data in instance["sets"]
    ]
    rows, count = block_diag(*blocks), len(blocks)
    best = linprog(
        [0, 0, 0, 1] * count, rows, [-1] * len(rows), bounds=([(None, None)] * 3 + [(0, None)]) * count
    )
    return {"separable": {str(place + 1) for place, slack in enumerate(best.x[3::4]) if slack < 0.5}}


ORACLES = {
    "perceptron/updates": updates,
    "perceptron/multiclass": multiclass,
    "perceptron/boundary": boundary,
    "perceptron/weights-from-boundary": weights_from_boundary,
    "perceptron/separability": separability,
}
SETTINGS = {
    "perceptron/updates": [{"features": 4, "rate": "1/2"}],
    "perceptron/multiclass": [{"classes": 2}, {"classes": 5, "features": 3, "rate": "0.1"}],
}
