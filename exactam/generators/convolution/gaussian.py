"""Gaussian blur, and the difference-of-Gaussians filter that is made from it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from exactam.authoring import (
    Content,
    InputError,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    dec,
    form,
    formula,
    frac,
    side_by_side,
)
from exactam.generators.convolution import filters
from exactam.generators.convolution.blurs import Blurring, Difference, Rules, blurrings
from exactam.generators.convolution.filters import Cell, kernel_table, products
from exactam.solvers.convolution import (
    Axis,
    Grid,
    Term,
    blur_kernel,
    central_difference,
    gaussian_exponent,
    gaussian_mass,
)


@lru_cache(maxsize=32)
def _kernels(
    taps: tuple[Q, ...], wider: tuple[Q, ...] | None, axis: Axis, difference: Difference
) -> tuple[Grid, Grid]:
    """The blur and the difference filter."""
    blur = blur_kernel(taps)
    if difference == "shifted":
        return blur, central_difference(blur, axis)
    if wider is None:
        raise InputError('"wider_taps" is missing. A difference of two widths needs it.')
    return blur, [
        [a - b for a, b in zip(*rows, strict=True)] for rows in zip(blur, blur_kernel(wider), strict=True)
    ]


def _weight(kernel: Grid, entry: Cell) -> Q:
    row, column = entry[0] + len(kernel) // 2, entry[1] + len(kernel[0]) // 2
    return kernel[row][column] if 0 <= row < len(kernel) and 0 <= column < len(kernel[0]) else Q(0)


def _terms(given: Blurring, rules: Rules, kernel: Grid) -> list[Term]:
    return [
        term for term in filters.Rules(rules.operation).terms(given.image, kernel, given.cell) if term.pixel
    ]


def facts(given: Blurring, rules: Rules) -> dict[str, Any]:
    blur, difference = _kernels(given.taps, given.wider_taps, given.axis, rules.difference)
    return {
        "blur_kernel": blur,
        "difference_kernel": difference,
        "gaussian_mass": gaussian_mass(rules.factor()),
    }


@form("convolution/gaussian", "Gaussian blur and difference of Gaussians", sample=blurrings, facts=facts)
def gaussian(given: Blurring, rules: Rules) -> Problem:
    """A blurred pixel, a difference-of-Gaussians filter and its output, and how a Gaussian falls off."""
    blur, difference = _kernels(given.taps, given.wider_taps, given.axis, rules.difference)
    blurred, marked = _terms(given, rules, blur), _terms(given, rules, difference)
    weight, (i, j) = _weight(difference, given.entry), given.offset
    exponent = gaussian_exponent(i, j, given.sigma, rules.factor())
    where = f"row {given.cell[0]}, column {given.cell[1]}"

    def output(kernel: Grid) -> Q:
        return filters.Rules(rules.operation).at(given.image, kernel, [given.cell])[0]

    def blur_mistakes() -> Iterator[Mistake]:
        yield Mistake(
            "centre-only",
            "Every neighbour adds its share, not only the pixel itself.",
            output([[_weight(blur, (0, 0))]]),
        )
        yield Mistake(
            "one-row-only", "The blur takes in the rows above and below too.", output([blur[len(blur) // 2]])
        )

    def difference_mistakes(key: Q, of: Grid | None = None) -> Iterator[Mistake]:
        yield Mistake(
            "sign-reversed",
            "Check which term is subtracted" + (", and whether the kernel is flipped." if of else "."),
            -key,
        )
        if rules.difference == "shifted":
            yield Mistake("not-halved", "This leaves out the division by 2.", 2 * key)
            other = central_difference(blur, "y" if given.axis == "x" else "x")
            yield Mistake(
                "wrong-axis",
                "The first index is the row and the second the column.",
                output(other) if of else _weight(other, given.entry),
            )

    response, levels = output(difference), [Q(0), *(pixel for row in given.image for pixel in row)]
    parts = [
        Part(
            "blur",
            f"The image is filtered with $h$. What is the output at {where}?",
            Number(output(blur), decimal=True, within=(min(levels), max(levels))),
            blur_mistakes(),
            main=True,
        ),
        Part(
            "weight",
            f"What is $d[{given.entry[0]}, {given.entry[1]}]$?",
            Number(weight, decimal=True, places=4),  # or the rounding rule would single out the small ones
            difference_mistakes(weight),
        ),
        Part(
            "response",
            f"The image is filtered with $d$ in place of $h$. What is the output at {where}?",
            Number(response, decimal=True),
            difference_mistakes(response, difference),
            weight=2,
            main=True,
        ),
        Part(
            "falloff",
            f"Another blur has the weights ${_gaussian(rules)}$, "
            f"where $c$ is a constant and $\\sigma = {frac(given.sigma)}$. "
            f"Then $g[{i}, {j}] / g[0, 0] = e^{{k}}$. What is $k$?",
            Number(exponent, "$k$", within=(None, 0)),
            [
                Mistake(
                    "sigma-not-squared",
                    r"The exponent divides by $\sigma^2$, not by $\sigma$.",
                    exponent * given.sigma,
                ),
                Mistake(
                    "other-gaussian",
                    "Use the exponent as it is written here.",
                    exponent / 2 if rules.exponent == "plain" else exponent * 2,
                ),
                Mistake(
                    "sum-squared",
                    "Square each index before you add them.",
                    gaussian_exponent(i + j, 0, given.sigma, rules.factor()),
                ),
            ],
        ),
    ]
    workload = len(blurred) + len(marked) + 4
    return Problem(
        _statement(given, rules, blur),
        parts,
        _explain(given, rules, blur, difference),
        workload,
        len(blurred) > 1 and bool(response and weight),
    )


def _gaussian(rules: Rules) -> str:
    width = r"\sigma^2" if rules.exponent == "plain" else r"(2\sigma^2)"
    return rf"g[i, j] = c \, \exp(-(i^2 + j^2)/{width})"


def _definition(given: Blurring, rules: Rules) -> str:
    if rules.difference == "widths":
        return "d[i, j] = h[i, j] - w[i, j]"
    return (
        r"d[i, j] = \frac{h[i, j+1] - h[i, j-1]}{2}"
        if given.axis == "x"
        else r"d[i, j] = \frac{h[i+1, j] - h[i-1, j]}{2}"
    )


def _statement(given: Blurring, rules: Rules, blur: Grid) -> Content:
    wider = (
        [kernel_table(blur_kernel(given.wider_taps), rules.operation, "w", "Blur")]
        if rules.difference == "widths" and given.wider_taps
        else []
    )
    blurs = (
        "kernels $h$ and $w$ approximate Gaussian blurs"
        if wider
        else "kernel $h$ approximates a Gaussian blur"
    )
    yield f"The {blurs}. Filtering the image $x$ with $h$ gives"
    yield formula(filters.definition(rules.operation, 2))
    shown = "$x$, $h$ and $w$" if wider else "$x$ and $h$"
    yield f"{filters.INDICES} Outside the ranges shown, {shown} are 0."
    yield side_by_side(
        filters.image_table(given.image), kernel_table(blur, rules.operation, kind="Blur"), *wider
    )
    yield "Here a **difference-of-Gaussians** filter $d$ is defined, for all $i$ and $j$, by"
    yield formula(_definition(given, rules))
    if rules.difference == "shifted":
        yield f"So $d$ reaches one {'column' if given.axis == 'x' else 'row'} further than $h$ on each side."


def _subtraction(given: Blurring, rules: Rules, blur: Grid, difference: Grid) -> str:
    """The definition of the weight that is asked, with its numbers."""
    if rules.difference == "widths":
        own = _weight(blur, given.entry)
        return f"{dec(own)} - {dec(own - _weight(difference, given.entry))}"
    (i, j), (down, across) = given.entry, (0, 1) if given.axis == "x" else (1, 0)
    after, before = (_weight(blur, (i + way * down, j + way * across)) for way in (1, -1))
    return f"({dec(after)} - {dec(before)}) / 2"


def _explain(given: Blurring, rules: Rules, blur: Grid, difference: Grid) -> Content:
    yield (
        "**Blur.** The kernel is symmetric, so flipping changes "
        "nothing. Centre it on the pixel and add up weight times "
        f"pixel, skipping zeros: {products(_terms(given, rules, blur))}."
    )
    yield (
        f"**The filter.** By the definition, $d[{given.entry[0]}, {given.entry[1]}] = "
        f"{_subtraction(given, rules, blur, difference)} = {dec(_weight(difference, given.entry))}$, "
        "and so on at every index. The weights sum to 0, so the filter gives 0 "
        "on a flat region and responds to edges."
    )
    yield kernel_table(difference, rules.operation, "d", "Filter")
    yield (
        f"**Its output.** {filters.method(rules.operation)} Skipping "
        f"zeros: {products(_terms(given, rules, difference))}."
    )
    (i, j), halved = given.offset, r"2 \cdot " * (rules.exponent == "halved")
    yield (
        rf"**Fall-off.** The constant cancels and the exponent at the centre is 0, so $k = "
        rf"-\frac{{{i * i} + {j * j}}}{{{halved}{frac(given.sigma**2)}}} = "
        f"{frac(gaussian_exponent(i, j, given.sigma, rules.factor()))}$."
    )
