"""The size of an image, by similar triangles."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    formula,
)
from exactam.generators.pinhole import camera
from exactam.generators.pinhole.figure import rays
from exactam.generators.pinhole.triangles import TALLEST, THINGS, UPRIGHT, Rules, Thing, digits_in, length
from exactam.solvers.pinhole import image_size

_FOCAL_LENGTHS = [f for f in range(10, 91) if 50_400 % f == 0]  # those that cancel easily


class View(NamedTuple):
    """The focal length is in millimetres and the rest in metres."""

    f: Q
    height: Q
    depth: Q
    other_height: Q
    thing: Annotated[Thing, Cosmetic] = "tree"

    def check(self) -> None:
        camera.require_positive(self, "f", "height", "depth", "other_height")


def views(rng: Rng, rules: Rules) -> Iterator[View]:
    thing, tallest = rng.choice(THINGS), TALLEST[rules.difficulty]
    grain = 2 if rules.difficulty == "easy" else 10
    while True:
        f, height, other = rng.choice(_FOCAL_LENGTHS), rng.between(2, tallest), rng.between(2, tallest)
        depth = rng.between(2 * height, 12 * height)
        if grain * f * height % depth == 0 and depth * other % height == 0 and other != height and f != depth:
            yield View(Q(f), Q(height), Q(depth), Q(other), thing)


def _tidy(mistakes: Iterator[Mistake]) -> Iterator[Mistake]:
    """Sampled keys are short decimals, so any other value could be ruled out at a glance."""
    return (mistake for mistake in mistakes if (mistake.value * 10).denominator == 1)


@form("pinhole/image-size", "Image size by similar triangles", sample=views, variants=40_000)
def size(view: View, rules: Rules) -> Problem:
    """The height of an image, and the depth at which another object looks as tall."""
    f, height, depth, other, thing = view
    seen, matching = image_size(height, depth, f), depth * other / height

    def size_mistakes() -> Iterator[Mistake]:
        yield Mistake(
            "ratio-inverted",
            "The ratio is upside down. A greater depth makes an image smaller.",
            f * depth / height,
        )
        yield Mistake(
            "focal-length-divided",
            "A longer focal length makes an image larger, not smaller.",
            height * depth / f,
        )
        yield Mistake("height-dropped", "This is the image of one metre of the object.", f / depth)
        yield Mistake(
            "height-halved", "The similar triangles hold the whole object and the whole image.", seen / 2
        )

    def depth_mistakes() -> Iterator[Mistake]:
        yield Mistake(
            "ratio-inverted", "To look as tall, a taller object must be farther away.", depth * height / other
        )
        yield Mistake(
            "difference-added",
            "Depths must be in the same ratio as heights, not differ by as much.",
            depth + other - height,
        )
        yield Mistake(
            "gap-given",
            "This is the distance between the two objects, not from the pinhole.",
            abs(matching - depth),
        )
        yield Mistake(
            "ratio-squared",
            "The height of an image falls with depth, not with its square.",
            matching * other / height,
        )

    parts = [
        Part(
            "size",
            f"How tall is the image of the {thing}, as a positive number of millimetres?",
            length(seen, "height in mm"),
            _tidy(size_mistakes()),
            main=True,
        ),
        Part(
            "match",
            f"A second upright object is ${dec(other)}$ m tall. At what depth, in metres, is its image just "
            f"as tall as that of the {thing}?",
            length(matching, "depth in m"),
            _tidy(depth_mistakes()),
        ),
    ]

    def statement() -> Content:
        yield (
            f"A pinhole camera has a focal length of ${dec(f)}$ mm. A {thing} "
            f"that is ${dec(height)}$ m tall {UPRIGHT}, at a depth "
            f"of ${dec(depth)}$ m. Depth is measured from the pinhole along "
            f"the camera's axis."
        )
        yield rays(
            rules.image, f=f"${dec(f)}$ mm", depth=f"${dec(depth)}$ m", size=f"${dec(height)}$ m", seen="?"
        )

    def explain() -> Content:
        yield (
            "**Size.** The shaded triangles are similar, so image over focal "
            "length equals height over depth. The metres cancel:"
        )
        yield formula(
            rf"\text{{image}} = {dec(f)} \times "
            rf"\frac{{{dec(height)}}}{{{dec(depth)}}} = {dec(seen)} \text{{ mm}}"
        )
        yield (
            "**Depth.** Two images are equally tall when the objects have the "
            "same ratio of height to depth, whatever the focal length:"
        )
        yield formula(
            rf"\frac{{{dec(other)}}}{{z}} = \frac{{{dec(height)}}}{{{dec(depth)}}} \quad \Rightarrow \quad "
            rf"z = {dec(matching)} \text{{ m}}"
        )

    return Problem(statement(), parts, explain(), digits_in(f, height, depth, other, seen, matching))
