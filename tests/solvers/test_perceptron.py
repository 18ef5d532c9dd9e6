import random

import numpy as np
import pytest
from scipy.optimize import linprog

from exactam.rational import Q
from exactam.solvers.perceptron import conflict, dot, separator, train, train_multiclass


def vectors(rng, count, size):
    return [tuple(Q(rng.randint(-2, 2)) for _ in range(size)) for _ in range(count)]


@pytest.mark.parametrize("zero", ["error", "positive", "negative"])
def test_training_agrees_with_the_dual_form(zero):
    rng = random.Random(1)
    for _ in range(100):
        start, *xs = vectors(rng, 7, 3)
        examples = [(x, rng.choice([-1, 1])) for x in xs]
        wrong = []
        for (x, y), step in zip(examples, train(start, examples, Q(1, 2), zero), strict=True):
            score = dot(start, x) + sum(label * dot(old, x) for old, label in wrong) * Q(1, 2)
            if y * score < 0 or (score == 0 and zero != {1: "positive", -1: "negative"}[y]):
                wrong.append((x, y))
            assert step.score == score
            assert step.weights == tuple(
                w + sum(label * old[i] for old, label in wrong) * Q(1, 2) for i, w in enumerate(start)
            )


def test_two_class_multiclass_training_is_binary_training_on_the_difference():
    rng = random.Random(2)
    for _ in range(100):
        first, second, *xs = vectors(rng, 8, 3)
        examples = [(x, rng.randrange(2)) for x in xs]
        start = tuple(np.subtract(first, second))
        binary = train(start, [(x, 1 - 2 * label) for x, label in examples], Q(2), "positive")
        steps = train_multiclass([first, second], examples, Q(1))
        assert [tuple(np.subtract(*step.weights)) for step in steps] == [step.weights for step in binary]


def test_separability_agrees_with_linear_programming():
    rng = random.Random(3)
    outcomes = set()
    for _ in range(200):
        positive, negative = vectors(rng, rng.randint(1, 4), 2), vectors(rng, rng.randint(1, 4), 2)
        rows = [[-int(x), -int(y), -1] for x, y in positive] + [[int(x), int(y), 1] for x, y in negative]
        gap = separator(positive, negative)
        assert (gap is not None) == linprog([0] * 3, rows, [-1] * len(rows), bounds=(None, None)).success
        outcomes.add(gap is None)
        if gap:
            assert max(dot(gap.normal, x) for x in negative) == gap.low < gap.high
            assert min(dot(gap.normal, x) for x in positive) == gap.high
        else:
            few = conflict(positive, negative)
            assert separator(*few) is None and len(few[0] + few[1]) <= 4
            assert set(few[0]) <= set(positive) and set(few[1]) <= set(negative)
    assert outcomes == {True, False}
