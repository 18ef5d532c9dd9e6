import itertools
import random

import numpy as np
import pytest
from scipy.special import log_softmax

from exactam.rational import Q
from exactam.solvers.neural_net import (
    Layer,
    backward,
    cross_entropy_gradient,
    forward,
    gradient_step,
    softmax,
)


def numpy_output(layers, inputs, leak):
    values = np.array(inputs, dtype=float)
    for weights, biases in layers:
        sums = np.array(weights, dtype=float) @ values + np.array(biases, dtype=float)
        values = np.maximum(sums, float(leak) * sums)
    return sums[0]


@pytest.mark.parametrize("leak", [Q(0), Q(1, 10)])
def test_a_small_step_changes_the_output_as_the_gradient_predicts(leak):
    rng = random.Random(1)

    def vector(size):
        return [Q(rng.randint(-3000, 3000), 997) for _ in range(size)]

    for _ in range(60):
        sizes = [*(rng.randint(1, 3) for _ in range(rng.randint(1, 3))), 1]
        layers, direction = (
            [Layer([vector(m) for _ in range(n)], vector(n)) for m, n in itertools.pairwise(sizes)]
            for _ in range(2)
        )
        inputs = vector(sizes[0])
        trace = forward(layers, inputs, leak)
        output = numpy_output(layers, inputs, leak)
        assert float(trace.activations[-1][0]) == pytest.approx(output)
        gradient = backward(layers, trace, [Q(1)], leak).gradient
        predicted = sum(
            (np.array(mine, dtype=float) * np.array(other, dtype=float)).sum()
            for pair in zip(gradient, direction, strict=True)
            for mine, other in zip(*pair, strict=True)
        )
        moved = numpy_output(gradient_step(layers, direction, Q(1, 10**7)), inputs, leak)
        assert (output - moved) * 1e7 == pytest.approx(predicted, abs=1e-3)


def test_the_cross_entropy_gradient_matches_finite_differences():
    logits = np.log([2, 3, 7])
    slopes = [(log_softmax(logits) - log_softmax(logits + 1e-7 * unit))[1] * 1e7 for unit in np.eye(3)]
    gradient = cross_entropy_gradient(softmax([Q(2), Q(3), Q(7)]), 1)
    assert [float(slope) for slope in gradient] == pytest.approx(slopes, abs=1e-5)
