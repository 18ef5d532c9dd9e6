"""Discrete convolution of grids. A one-dimensional signal is a grid with one row."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q

Grid = Sequence[Sequence[Q]]
Axis = Literal["x", "y"]
Operation = Literal["convolution", "correlation"]
Extent = Literal["full", "same", "valid"]
Padding = Literal["zeros", "nearest", "reflect"]


class Term(NamedTuple):
    weight: Q
    pixel: Q


def flipped(kernel: Grid) -> list[list[Q]]:
    """The kernel turned through half a circle."""
    return [list(reversed(row)) for row in reversed(kernel)]


def weights(kernel: Grid, operation: Operation) -> Grid:
    """The kernel as it is laid over the image."""
    return flipped(kernel) if operation == "convolution" else kernel


def source(index: int, length: int, padding: Padding) -> int | None:
    """Which entry stands at an index that may lie outside; None for a zero. ``reflect`` is c b a | a b c."""
    if 0 <= index < length:
        return index
    if padding == "zeros":
        return None
    if padding == "nearest":
        return 0 if index < 0 else length - 1
    folded = index % (2 * length)
    return min(folded, 2 * length - 1 - folded)


def window(image: Grid, laid: Grid, top: int, left: int, padding: Padding) -> list[Term]:
    """The non-zero weights with their pixels, row by row, when ``laid`` starts over [top, left]."""
    columns = [source(left + offset, len(image[0]), padding) for offset in range(len(laid[0]))]
    terms = []
    for offset, line in enumerate(laid):
        row = source(top + offset, len(image), padding)
        for weight, column in zip(line, columns, strict=True):
            if weight:
                terms.append(Term(weight, Q(0) if row is None or column is None else image[row][column]))
    return terms


def weighted_sum(terms: Sequence[Term]) -> Q:
    return sum((weight * pixel for weight, pixel in terms), Q(0))


def window_starts(length: int, width: int, extent: Extent) -> range:
    """Where each window begins along one axis. ``same`` is the middle of ``full``, rounding to its start."""
    if extent == "valid":
        return range(length - width + 1)
    if extent == "full":
        return range(1 - width, length)
    return range(-(width // 2), length - width // 2)


def apply_filter(
    image: Grid,
    kernel: Grid,
    operation: Operation = "convolution",
    extent: Extent = "same",
    padding: Padding = "zeros",
) -> list[list[Q]]:
    laid = weights(kernel, operation)
    lefts = window_starts(len(image[0]), len(kernel[0]), extent)
    return [
        [weighted_sum(window(image, laid, top, left, padding)) for left in lefts]
        for top in window_starts(len(image), len(kernel), extent)
    ]


def blur_kernel(taps: Sequence[Q]) -> list[list[Q]]:
    """The same taps down and across, scaled to sum to 1."""
    scale = sum(taps, Q(0)) ** 2
    return [[down * across / scale for across in taps] for down in taps]


def central_difference(kernel: Grid, axis: Axis) -> list[list[Q]]:
    """(h[m, n+1] - h[m, n-1]) / 2 for ``x``, and so in m for ``y``. It reaches one place further each way."""
    step = [Q(1, 2), Q(0), Q(-1, 2)]
    return apply_filter(kernel, [step] if axis == "x" else [[one] for one in step], extent="full")


def deconvolve(signal: Sequence[Q], output: Sequence[Q]) -> list[Q]:
    """The kernel whose full convolution with the signal is the output. The signal must not start with 0."""
    kernel: list[Q] = []
    for n in range(len(output) - len(signal) + 1):
        known = sum((tap * signal[n - m] for m, tap in enumerate(kernel) if n - m < len(signal)), Q(0))
        kernel.append((output[n] - known) / signal[0])
    return kernel


def gaussian_exponent(m: int, n: int, sigma: Q, factor: Q) -> Q:
    """ln(h[m, n] / h[0, 0]) for h = exp(-factor (m² + n²) / σ²) / (2 π σ²)."""
    return -factor * (m * m + n * n) / sigma**2


def gaussian_mass(factor: Q) -> Q:
    """The integral of that h over the plane: exp(-a r²) integrates to π / a, so σ cancels."""
    return 1 / (2 * factor)
