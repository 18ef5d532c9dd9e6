"""The instance, conventions and sampler of the form on Gaussian filters."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import Convention, Difficulty, InputError, Limit, Q, Rng
from exactam.forms.fields import Preset
from exactam.generators.convolution import filters
from exactam.generators.convolution.filters import Cell, Picture
from exactam.solvers.convolution import Axis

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
