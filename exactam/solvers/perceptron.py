"""The perceptron rule for two classes or more, and linear separability in the plane."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from exactam.rational import Q

Vector = tuple[Q, ...]
ZeroScore = Literal["error", "positive", "negative"]


def dot(a: Vector, b: Vector) -> Q:
    return sum((x * y for x, y in zip(a, b, strict=True)), Q(0))


def shifted(weights: Vector, step: Q, x: Vector) -> Vector:
    return tuple(weight + step * feature for weight, feature in zip(weights, x, strict=True))


def classify(score: Q, zero: ZeroScore) -> int:
    """The class +1 or -1, or 0 for a zero score that counts as wrong whatever the label."""
    if score == 0:
        return {"error": 0, "positive": 1, "negative": -1}[zero]
    return 1 if score > 0 else -1


class Step(NamedTuple):
    score: Q
    predicted: int
    updated: bool
    weights: Vector  # after the example


def train(weights: Vector, examples: Sequence[tuple[Vector, int]], rate: Q, zero: ZeroScore) -> list[Step]:
    """One pass, in order. Labels are +1 and -1; a bias is the weight of a feature that is always 1."""
    steps = []
    for x, label in examples:
        score = dot(weights, x)
        predicted = classify(score, zero)
        if predicted != label:
            weights = shifted(weights, rate * label, x)
        steps.append(Step(score, predicted, predicted != label, weights))
    return steps


class MulticlassStep(NamedTuple):
    scores: Vector
    predicted: int
    updated: bool
    weights: tuple[Vector, ...]  # for each class, after the example


def train_multiclass(
    initial: Sequence[Vector], examples: Sequence[tuple[Vector, int]], rate: Q
) -> list[MulticlassStep]:
    """One pass, in order. Classes are numbered from 0, and a tie goes to the lowest number."""
    weights = list(initial)
    steps = []
    for x, label in examples:
        scores = tuple(dot(vector, x) for vector in weights)
        predicted = scores.index(max(scores))
        if predicted != label:
            weights[label] = shifted(weights[label], rate, x)
            weights[predicted] = shifted(weights[predicted], -rate, x)
        steps.append(MulticlassStep(scores, predicted, predicted != label, tuple(weights)))
    return steps


class Separator(NamedTuple):
    """``normal · x`` is at most ``low`` for every negative point and at least ``high`` for every positive."""

    normal: Vector
    low: Q
    high: Q


def separator(positive: Sequence[Vector], negative: Sequence[Vector]) -> Separator | None:
    """A gap between two non-empty classes in the plane, or None if no line strictly separates them.

    Disjoint convex hulls have a gap along a side of one of them, or along an axis if both lie on one line.
    """
    normals = [(Q(1), Q(0)), (Q(0), Q(1))]
    for points in (positive, negative):
        normals += [(b[1] - a[1], a[0] - b[0]) for a, b in combinations(points, 2)]
    for a, b in normals:
        above = [a * x + b * y for x, y in positive]
        below = [a * x + b * y for x, y in negative]
        if max(below) < min(above):
            return Separator((a, b), max(below), min(above))
        if max(above) < min(below):
            return Separator((-a, -b), -min(below), -max(above))
    return None


def conflict(positive: Sequence[Vector], negative: Sequence[Vector]) -> list[list[Vector]]:
    """From classes that no line separates, a few points of each that are already inseparable.

    No point can be spared, so by Kirchberger's theorem there are at most four.
    """
    sides = [list(positive), list(negative)]
    for side in sides:
        for point in side.copy():
            side.remove(point)
            if not side or separator(*sides):
                side.append(point)
    return sides
