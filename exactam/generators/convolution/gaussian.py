"""Gaussian blur, and the difference-of-Gaussians filter that is made from it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    formula,
    frac,
    side_by_side,
)
from exactam.forms.fields import Preset
from exactam.generators.convolution import filters
from exactam.generators.convolution.filters import Cell, Picture, kernel_table, products
from exactam.solvers.convolution import (
    Axis,
    Grid,
    Term,
    blur_kernel,
    central_difference,
    gaussian_exponent,
    gaussian_mass,
)

Taps = Annotated[tuple[Annotated[Q, Limit(0, None)], ...], Limit(3, 5)]
Difference = Literal["shifted", "widths"]

_TAPS = [tuple(map(Q, taps)) for taps in ((1, 8, 1), (1, 3, 1), (3, 4, 3))]  # from narrow to wide
_SIDE = 5
_USUAL: tuple[Preset, ...] = ("aima", "uw-cs540", "berkeley-cs188")  # the defaults are UIUC's own


class Rules(NamedTuple):
    difference: Annotated[
        Difference,
        Convention(
            "A difference of Gaussians subtracts shifted copies of one blur, or blurs of two widths.",
            dict.fromkeys(_USUAL, "widths"),
        ),
    ] = "shifted"
    exponent: Annotated[
        Literal["plain", "halved"],
        Convention(
            "The Gaussian's exponent is -(i^2 + j^2) / sigma^2, or half of that.",
            dict.fromkeys(_USUAL, "halved"),
        ),
    ] = "plain"
    operation: filters.Flip = "convolution"
    difficulty: Difficulty = "medium"

    def factor(self) -> Q:
        return Q(1) if self.exponent == "plain" else Q(1, 2)


class Blurring(NamedTuple):
    image: Picture
    taps: Taps  # the blur kernel is their outer product, scaled to sum to 1
    cell: Cell  # where the outputs are asked
    axis: Axis = "x"
    wider_taps: Taps | None = None
    entry: Cell = (0, 1)  # which weight of the difference filter is asked
    sigma: Q = Q(1)
    offset: Cell = (1, 1)  # where the Gaussian's exponent is asked

    def check(self) -> None:
        filters.require_rectangle(self.image, "image")
        for place, taps in (("taps", self.taps), ("wider_taps", self.wider_taps or self.taps)):
            if len(taps) != len(self.taps) or len(taps) % 2 == 0 or taps != taps[::-1] or not any(taps):
                raise InputError(
                    "a blur has 3 or 5 symmetric taps, not all 0, and both blurs have equally many.", place
                )
        if not (0 <= self.cell[0] < len(self.image) and 0 <= self.cell[1] < len(self.image[0])):
            raise InputError("this lies outside the image.", "cell")
        if self.sigma <= 0:
            raise InputError(f"this must be positive, but is {self.sigma}.", "sigma")


def blurrings(rng: Rng, rules: Rules) -> Iterator[Blurring]:
    axes: tuple[Axis, ...] = ("x", "y")
    axis, sigma, bright = (
        rng.choice(axes),
        Q(rng.between(2, 4)),
        {"easy": 4, "medium": 6, "hard": 10}[rules.difficulty],
    )
    reach = 2 if rules.difference == "shifted" else 1
    entries = [(i, j) for i in range(-1, 2) for j in range(-reach, reach + 1) if j or reach == 1]
    near = [(i, j) if axis == "x" else (j, i) for i in range(1, 4) for j in range(_SIDE)]
    levels = [10 * rng.between(1, 9) for _ in range(bright)]
    while True:
        narrow, wide = sorted(rng.sample(range(len(_TAPS)), 2))
        i, j = rng.choice(entries)
        pixels = dict(zip(rng.sample(near, bright), levels, strict=True))
        yield Blurring(
            tuple(tuple(Q(pixels.get((m, n), 0)) for n in range(_SIDE)) for m in range(_SIDE)),
            _TAPS[narrow] if rules.difference == "widths" else rng.choice(_TAPS),
            (2, 2),
            axis,
            _TAPS[wide] if rules.difference == "widths" else None,
            (i, j) if axis == "x" else (j, i),
            sigma,
            (rng.between(1, 5), rng.between(-4, 4)),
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

    response = output(difference)
    parts = [
        Part(
            "blur",
            f"The image is filtered with $h$. What is the output at {where}?",
            Number(
                output(blur),
                decimal=True,
                within=(min(0, *map(min, given.image)), max(0, *map(max, given.image))),
            ),
            blur_mistakes(),
        ),
        Part(
            "weight",
            f"What is $d[{given.entry[0]}, {given.entry[1]}]$?",
            Number(weight, decimal=True),
            difference_mistakes(weight),
        ),
        Part(
            "response",
            f"The image is filtered with $d$ in place of $h$. What is the output at {where}?",
            Number(response, decimal=True),
            difference_mistakes(response, difference),
            weight=2,
        ),
        Part(
            "falloff",
            f"Another blur takes its weights from the Gaussian "
            f"${_gaussian(rules)}$, with $\\sigma = {frac(given.sigma)}$. "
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
    return rf"g[i, j] = \frac{{1}}{{2\pi\sigma^2}} \exp(-(i^2 + j^2)/{width})"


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
    yield (
        f"The kernel $h$ approximates a Gaussian blur{', and $w$ another' * len(wider)}. The first index is "
        f"the row and the second the column, and "
        "each table is 0 outside the range shown. Filtering the image $x$ with a kernel $h$ gives"
    )
    yield formula(filters.definition(rules.operation, 2))
    yield side_by_side(
        filters.image_table(given.image), kernel_table(blur, rules.operation, kind="Blur"), *wider
    )
    yield f"A **difference-of-Gaussians** filter is defined by ${_definition(given, rules)}$."


def _explain(given: Blurring, rules: Rules, blur: Grid, difference: Grid) -> Content:
    yield (
        "**Blur.** The kernel is symmetric, so flipping changes "
        "nothing. Centre it on the pixel and add up weight times "
        f"pixel, skipping zeros: {products(_terms(given, rules, blur))}."
    )
    yield (
        f"**The filter.** Apply the definition at every index; $d[{given.entry[0]}, {given.entry[1]}] = "
        f"{dec(_weight(difference, given.entry))}$. "
        "The weights sum to 0, so the filter gives 0 on a flat region and responds to edges."
    )
    yield kernel_table(difference, rules.operation, "d", "Filter")
    yield (
        f"**Its output.** {filters.method(rules.operation)} Skipping "
        f"zeros: {products(_terms(given, rules, difference))}."
    )
    (i, j), halved = given.offset, r"2 \cdot " * (rules.exponent == "halved")
    yield (
        rf"**Fall-off.** The factor in front cancels and the exponent at the centre is 0, so $k = "
        rf"-\frac{{{i * i} + {j * j}}}{{{halved}{frac(given.sigma**2)}}} = "
        f"{frac(gaussian_exponent(i, j, given.sigma, rules.factor()))}$."
    )
