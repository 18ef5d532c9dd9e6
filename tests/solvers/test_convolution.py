import random

import numpy as np
import pytest
from scipy import ndimage, signal

from exactam.rational import Q
from exactam.solvers import convolution


def random_grid(rng, rows, columns):
    return [[rng.randint(-5, 5) for _ in range(columns)] for _ in range(rows)]


def exact(grid):
    return [[Q(int(value)) for value in row] for row in grid]


@pytest.mark.parametrize("extent", ["full", "same", "valid"])
def test_zero_padding_agrees_with_scipy(extent):
    rng = random.Random(1)
    for _ in range(30):
        image = random_grid(rng, rng.randint(4, 5), rng.randint(4, 6))
        kernel = random_grid(rng, rng.randint(1, 4), rng.randint(1, 4))
        for operation, theirs in (("convolution", signal.convolve), ("correlation", signal.correlate)):
            ours = convolution.apply_filter(exact(image), exact(kernel), operation, extent)
            assert ours == exact(theirs(image, kernel, extent, method="direct"))


@pytest.mark.parametrize("padding", ["nearest", "reflect"])
def test_other_padding_agrees_with_scipy(padding):
    rng = random.Random(2)
    for _ in range(30):
        image = random_grid(rng, rng.randint(2, 4), rng.randint(2, 5))
        kernel = random_grid(rng, rng.choice([1, 3]), rng.choice([3, 5]))
        ours = convolution.apply_filter(exact(image), exact(kernel), padding=padding)
        assert ours == exact(ndimage.convolve(image, kernel, mode=padding))


def test_deconvolution_undoes_convolution():
    rng = random.Random(3)
    for _ in range(50):
        values = [rng.randint(1, 4), *random_grid(rng, 1, rng.randint(0, 4))[0]]
        (kernel,) = random_grid(rng, 1, rng.randint(1, 5))
        assert convolution.deconvolve(*exact([values, np.convolve(values, kernel)])) == kernel


def test_central_difference_is_positive_where_the_taps_rise():
    assert convolution.central_difference(exact([[2, 8, 2]]), "x") == [[1, 4, 0, -4, -1]]
    assert convolution.central_difference(exact([[2], [8]]), "y") == [[1], [4], [-1], [-4]]


@pytest.mark.parametrize("factor", [Q(1), Q(1, 2)])
def test_gaussian_mass_agrees_with_a_sum_over_a_fine_grid(factor):
    span = range(-20, 21)
    exponents = [float(convolution.gaussian_exponent(m, n, Q(3), factor)) for m in span for n in span]
    total = np.exp(exponents).sum() / (2 * np.pi * 9)
    assert total == pytest.approx(float(convolution.gaussian_mass(factor)))
