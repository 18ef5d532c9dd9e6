"""Similar triangles: the size of an image, and working back from images to depth and focal length."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, get_args

from exactam.authoring import (
    Content,
    Cosmetic,
    Difficulty,
    InputError,
    Mistake,
    Number,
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
from exactam.solvers.pinhole import depth_from_two_sizes, image_size

Thing = Literal["tree", "mast", "statue", "tower", "flagpole", "chimney"]
_THINGS: tuple[Thing, ...] = get_args(Thing)
_FOCAL_LENGTHS = (
    10,
    12,
    15,
    16,
    18,
    20,
    24,
    25,
    28,
    30,
    32,
    35,
    36,
    40,
    42,
    45,
    48,
    50,
    54,
    56,
    60,
    64,
    70,
    72,
    75,
    80,
    90,
)
_TALLEST = {"easy": 9, "medium": 24, "hard": 60}
_UPRIGHT = "stands upright, parallel to the image plane"


class Rules(NamedTuple):
    image: camera.Plane = "inverted"
    difficulty: Difficulty = "medium"


class View(NamedTuple):
    """The focal length is in millimetres and the rest in metres."""

    f: Q
    height: Q
    depth: Q
    other_height: Q
    thing: Annotated[Thing, Cosmetic] = "tree"

    def check(self) -> None:
        camera.require_positive(self, "f", "height", "depth", "other_height")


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


def views(rng: Rng, rules: Rules) -> Iterator[View]:
    thing, tallest = rng.choice(_THINGS), _TALLEST[rules.difficulty]
    grain = 2 if rules.difficulty == "easy" else 10
    while True:
        f, height, other = rng.choice(_FOCAL_LENGTHS), rng.between(2, tallest), rng.between(2, tallest)
        depth = rng.between(2 * height, 12 * height)
        if grain * f * height % depth == 0 and depth * other % height == 0 and other != height and f != depth:
            yield View(Q(f), Q(height), Q(depth), Q(other), thing)


def _length(value: Q, label: str) -> Number:
    return Number(value, label, decimal=True, within=(Q(1, 1000), None))


def _tidy(mistakes: Iterator[Mistake]) -> Iterator[Mistake]:
    """Sampled keys are short decimals, so any other value could be ruled out at a glance."""
    return (mistake for mistake in mistakes if (mistake.value * 10).denominator == 1)


def _workload(*values: Q) -> int:
    return sum(character.isdigit() for value in values for character in dec(value))


@form("pinhole/image-size", "Image size by similar triangles", sample=views, variants=20_000)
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
            f"How tall is the image of the {thing}, in millimetres?",
            _length(seen, "height in mm"),
            _tidy(size_mistakes()),
        ),
        Part(
            "match",
            f"A second upright object is ${dec(other)}$ m tall. At what depth, in metres, is its image just "
            f"as tall as that of the {thing}?",
            _length(matching, "depth in m"),
            _tidy(depth_mistakes()),
        ),
    ]

    def statement() -> Content:
        yield (
            f"A pinhole camera has a focal length of ${dec(f)}$ mm. A {thing} "
            f"that is ${dec(height)}$ m tall {_UPRIGHT}, at a depth "
            f"of ${dec(depth)}$ m. Depth is measured from the pinhole along "
            f"the camera's axis. Give heights as positive numbers."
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

    return Problem(statement(), parts, explain(), _workload(f, height, depth, other, seen, matching))


def picture_pairs(rng: Rng, rules: Rules) -> Iterator[Pictures]:
    thing, tallest = rng.choice(_THINGS), _TALLEST[rules.difficulty]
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
            and depth != step
        ):
            yield Pictures(Q(height), Q(near), Q(far), step, thing)


@form("pinhole/depth", "Depth and focal length from two pictures", sample=picture_pairs, variants=10_000)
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
        yield Mistake(
            "pictures-mixed",
            "This takes the image from one picture and the depth from the other.",
            far * depth / height,
        )
        yield Mistake(
            "pictures-mixed",
            "This takes the image from one picture and the depth from the other.",
            near * (depth + step) / height,
        )
        yield Mistake("step-as-depth", wrong_depths[1][1], near * step / height)
        yield Mistake("ratio-inverted", "The ratio of height to depth is upside down.", near * height / depth)

    def whole(mistakes: Iterator[Mistake]) -> Iterator[Mistake]:
        return (mistake for mistake in mistakes if mistake.value.denominator == 1)

    parts = [
        Part(
            "depth",
            f"What was the depth $z$ of the {thing} in the **first** picture, in metres?",
            _length(depth, "$z$ in m"),
            whole(Mistake(*one) for one in wrong_depths),
        ),
        Part(
            "focal",
            "What is the focal length $f$, in millimetres?",
            _length(f, "$f$ in mm"),
            whole(focal_mistakes()),
            follows=lambda: entered("depth") * (near / height),
        ),
    ]

    def statement() -> Content:
        yield (
            f"A {thing} that is ${dec(height)}$ m tall {_UPRIGHT} of a pinhole "
            f"camera. In a first picture its image is ${dec(near)}$ mm "
            f"tall. The camera then moves ${dec(step)}$ m straight back along its axis, and in a second "
            f"picture the image is ${dec(far)}$ mm "
            "tall. Depth is measured from the pinhole along that axis. "
            "The figure shows the first picture, not to scale."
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

    return Problem(statement(), parts, explain(), _workload(height, near, far, step, depth, f))
