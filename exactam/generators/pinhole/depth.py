"""Working back from two images to depth and focal length."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    InputError,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    entered,
    form,
    formula,
)
from exactam.generators.pinhole import camera
from exactam.generators.pinhole.figure import rays
from exactam.generators.pinhole.triangles import TALLEST, THINGS, UPRIGHT, Rules, Thing, digits_in, length
from exactam.solvers.pinhole import depth_from_two_sizes


class Pictures(NamedTuple):
    """The images are in millimetres and the rest in metres."""

    height: Q
    near_image: Q
    far_image: Q
    step: Q
    thing: Annotated[Thing, Cosmetic] = "tree"

    def check(self) -> None:
        camera.require_positive(self, "height", "near_image", "far_image", "step")
        if self.far_image >= self.near_image:
            raise InputError("the image must be smaller from farther away.", "far_image")


def picture_pairs(rng: Rng, rules: Rules) -> Iterator[Pictures]:
    thing, tallest = rng.choice(THINGS), TALLEST[rules.difficulty]
    while True:
        near, height = rng.between(4, tallest + 16), rng.between(2, tallest)
        far, unit = rng.between(near // 3 + 1, near - 1), Q(rng.between(1, 12), 2)
        # Image times depth is the same in both pictures, and equals focal length times height.
        depth, step, f = far * unit, (near - far) * unit, near * far * unit / height
        if (
            depth.denominator == step.denominator == f.denominator == 1
            and 10 <= f <= 120
            and depth > height
            and step > 1
            and depth not in (step, f)
        ):
            yield Pictures(Q(height), Q(near), Q(far), step, thing)


@form("pinhole/depth", "Depth and focal length from two pictures", sample=picture_pairs, variants=6000)
def depth_and_focal_length(pictures: Pictures, rules: Rules) -> Problem:
    """Inverse: an object's depth and the camera's focal length, from two image sizes."""
    height, near, far, step, thing = pictures
    depth = depth_from_two_sizes(near, far, step)
    f = near * depth / height
    wrong_depths = [
        ("second-depth-given", "This belongs to the second picture, taken from farther away.", depth + step),
        ("step-as-depth", "The step is the difference between the two depths, not a depth.", step),
        (
            "ratio-of-step",
            "The images are in the ratio of the two depths, not of a depth and the step.",
            step * near / far,
        ),
        ("sizes-added", "Check the sign when you collect the terms in $z$.", step * far / (near + far)),
    ]

    def focal_mistakes() -> Iterator[Mistake]:
        for mixed in (far * depth, near * (depth + step)):
            yield Mistake(
                "pictures-mixed",
                "This takes the image from one picture and the depth from the other.",
                mixed / height,
            )
        yield Mistake("step-as-depth", wrong_depths[1][1], near * step / height)
        yield Mistake("ratio-inverted", "The ratio of height to depth is upside down.", near * height / depth)

    def whole(mistakes: Iterator[Mistake]) -> Iterator[Mistake]:
        return (mistake for mistake in mistakes if mistake.value.denominator == 1)

    parts = [
        Part(
            "depth",
            f"What was the depth $z$ of the {thing} in the **first** picture, in metres?",
            length(depth, "$z$ in m"),
            whole(Mistake(*one) for one in wrong_depths),
        ),
        Part(
            "focal",
            "What is the focal length $f$, in millimetres?",
            length(f, "$f$ in mm"),
            whole(focal_mistakes()),
            follows=lambda: entered("depth") * (near / height),
        ),
    ]

    def statement() -> Content:
        yield (
            f"A {thing} that is ${dec(height)}$ m tall {UPRIGHT} of a pinhole "
            f"camera. In a first picture its image is ${dec(near)}$ mm "
            f"tall. The camera then moves ${dec(step)}$ m straight back along its axis, and in a second "
            f"picture the image is ${dec(far)}$ mm "
            "tall. Depth is measured from the pinhole along that axis. "
            "The figure shows the first picture."
        )
        yield rays(rules.image, size=f"${dec(height)}$ m", seen=f"${dec(near)}$ mm")

    def explain() -> Content:
        yield (
            "**Depth.** By similar triangles, image times depth equals focal length times height. "
            "The last two are the same in both pictures, so"
        )
        yield formula(
            rf"{dec(near)} z = {dec(far)} (z + {dec(step)}) \quad \Rightarrow \quad "
            rf"z = "
            rf"\frac{{{dec(far)} \times {dec(step)}}}{{{dec(near)} - {dec(far)}}} = {dec(depth)} \text{{ m}}"
        )
        yield "**Focal length.** Use the triangles of the first picture. The metres cancel:"
        yield formula(
            rf"f = {dec(near)} \times \frac{{{dec(depth)}}}{{{dec(height)}}} = {dec(f)} \text{{ mm}}"
        )

    return Problem(statement(), parts, explain(), digits_in(height, near, far, step, depth, f))
