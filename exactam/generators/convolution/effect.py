"""What a kernel does to a pictured image."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    formula,
    side_by_side,
)
from exactam.generators.convolution import filters
from exactam.generators.convolution.filters import Cell, Kernel, Picture
from exactam.solvers.convolution import Grid, apply_filter, flipped

Signs = list[list[int]]

_SIDE, _PIXEL, _GAP = 7, 11, 14
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
# The weights at the centre, one step in some direction, and one step back.
_SHAPES = {
    "shift": [(Q(0), Q(1), Q(0))],
    "blur": [(Q(1, 2), Q(1, 2), Q(0)), (Q(3, 4), Q(1, 4), Q(0))],
    "edges": [(Q(0), Q(1), Q(-1)), (Q(1), Q(-1), Q(0))],
    "sharpen": [(Q(2), Q(-1), Q(0)), (Q(3), Q(-2), Q(0))],
}
_PURPOSES = {
    "shift": "It moves the image and changes nothing else",
    "blur": "It blurs: each output is a weighted average of nearby pixels",
    "edges": "It detects edges: flat regions become 0",
    "sharpen": "It sharpens: flat regions keep their value and edges are exaggerated",
}
_REASONS = {
    "shift": "The only weight is a 1 away from the centre, so each output copies one neighbour.",
    "blur": "The weights are not negative and sum to 1, so each output is a weighted average.",
    "edges": "The weights sum to 0, so they cancel wherever the image is flat.",
    "sharpen": "The weights sum to 1, so each pixel is kept and its difference from its neighbours is added.",
}
_CONFUSED = {"shift": "blur", "blur": "shift", "edges": "sharpen", "sharpen": "edges"}


class Rules(NamedTuple):
    operation: filters.Flip = "convolution"
    difficulty: Difficulty = "medium"


class LineUp(NamedTuple):
    image: Picture
    kernels: Annotated[tuple[Kernel, ...], Limit(2, 5)]  # one for each picture that is offered
    used: Annotated[int, Limit(0, 4)]

    def check(self) -> None:
        filters.require_rectangle(self.image, "image")
        if any(pixel not in (0, 1) for row in self.image for pixel in row):
            raise InputError("a pictured image holds only 0 and 1.", "image")
        for place, kernel in enumerate(self.kernels):
            filters.require_rectangle(kernel, f"kernels[{place}]")
        if self.used >= len(self.kernels):
            raise InputError(f"the kernels are numbered from 0 to {len(self.kernels) - 1}.", "used")


def line_ups(rng: Rng, rules: Rules) -> Iterator[LineUp]:
    """The kernels are one shape turned five ways, and any of them is as likely to be the one used."""
    centre, ahead, behind = rng.choice(_SHAPES[rng.choice(list(_SHAPES))])
    size = {"easy": 6, "medium": 11, "hard": 16}[rules.difficulty]

    def kernel(step: Cell) -> Kernel:
        taps = {(0, 0): centre, step: ahead, (-step[0], -step[1]): behind}
        return tuple(tuple(taps.get((i, j), Q(0)) for j in (-1, 0, 1)) for i in (-1, 0, 1))

    def block() -> set[Cell]:
        (top, bottom), (left, right) = (sorted(rng.sample(range(1, _SIDE), 2)) for _ in range(2))
        return {(m, n) for m in range(top, bottom) for n in range(left, right)}

    while True:
        one, other = block(), block()
        if one & other and one - other and other - one and abs(len(one | other) - size) <= 1:
            image = tuple(
                tuple(Q(int((m, n) in one or (m, n) in other)) for n in range(_SIDE)) for m in range(_SIDE)
            )
            steps = [
                (i * way, j * way) for i, j in rng.sample(_DIRECTIONS, 3) for way in rng.shuffled((1, -1))
            ]
            yield LineUp(image, tuple(map(kernel, rng.shuffled(steps[:5]))), rng.below(5))


def _signs(grid: Grid) -> Signs:
    return [[(value > 0) - (value < 0) for value in row] for row in grid]


def _purpose(kernel: Grid) -> str | None:
    """None for a kernel that is not plainly one of the four kinds."""
    taps = [weight for row in kernel for weight in row if weight]
    centred = len(kernel) % 2 == len(kernel[0]) % 2 == 1
    centre = kernel[len(kernel) // 2][len(kernel[0]) // 2]
    if taps and sum(taps) == 0:
        return "edges"
    if sum(taps) != 1 or not centred or centre == 1:
        return None
    if min(taps) > 0:
        return "blur" if len(taps) > 1 else "shift"
    return "sharpen" if [tap for tap in taps if tap > 0] == [centre] else None


@form("convolution/effect", "What a kernel does", sample=line_ups)
def effect(given: LineUp, rules: Rules) -> Problem:
    """Which picture a kernel makes of an image, and what kind of filter it is."""
    kernel, letters = given.kernels[given.used], ascii_uppercase[: len(given.kernels)]
    outputs = [apply_filter(given.image, one, rules.operation) for one in given.kernels]
    pictures, purpose = list(map(_signs, outputs)), _purpose(kernel)
    right = [
        letter for letter, picture in zip(letters, pictures, strict=True) if picture == pictures[given.used]
    ]
    turned = tuple(map(tuple, flipped(kernel)))
    parts = [
        Part(
            "picture",
            "Which picture shows the output?",
            OneOf(letters[given.used], {letter: f"Picture {letter}" for letter in letters}, also=right),
            (
                Mistake("flip-mishandled", filters.FLIP, letter)
                if other == turned
                else Mistake(
                    "wrong-neighbour",
                    "Work out one output at a corner of the shape. The first index is the row.",
                    letter,
                )
                for letter, other in zip(letters, given.kernels, strict=True)
            ),
            weight=2,
        )
    ]
    if purpose:
        misread = Mistake(
            "weights-misread", "Count the non-zero weights, and add them up.", _CONFUSED[purpose]
        )
        parts.append(
            Part(
                "purpose",
                "What does this kernel do to images in general?",
                OneOf(purpose, _PURPOSES),
                [misread],
            )
        )
    workload = sum(map(bool, (pixel for row in given.image for pixel in row)))
    solution = _explain(given, rules, outputs[given.used], right, purpose)
    return Problem(_statement(given, rules, pictures), parts, solution, workload, len(right) == 1)


def _draw(pictures: Sequence[Signs], titles: Sequence[str]) -> Figure:
    drawing = Drawing()
    height, width = len(pictures[0]) * _PIXEL, len(pictures[0][0]) * _PIXEL
    pitch = max(width, 44) + _GAP
    for place, (picture, title) in enumerate(zip(pictures, titles, strict=True)):
        left = place * pitch
        for m, row in enumerate(picture):
            for n, sign in enumerate(row):
                x, y = left + (n + 0.5) * _PIXEL, (m + 0.5) * _PIXEL
                if sign:
                    drawing.rectangle((x, y), _PIXEL, _PIXEL, pen="none", fill=75 if sign > 0 else 14)
                if sign < 0:
                    drawing.line((x - 3, y), (x + 3, y), pen="bold")
        for across in range(_PIXEL, width, _PIXEL):
            drawing.line((left + across, 0), (left + across, height), pen="faint")
        for down in range(_PIXEL, height, _PIXEL):
            drawing.line((left, down), (left + width, down), pen="faint")
        drawing.rectangle((left + width / 2, height / 2), width, height)
        drawing.label((left + width / 2, height + 10), title, size=9)
    described = (
        f"{title}, row by row from the top: "
        f"{' / '.join(' '.join('0+-'[sign] for sign in row) for row in picture)}."
        for picture, title in zip(pictures, titles, strict=True)
    )
    return drawing.figure(" ".join(described))


def _statement(given: LineUp, rules: Rules, pictures: list[Signs]) -> Content:
    yield (
        "The image $x$ is 1 on the dark pixels, and 0 on the white ones and outside the frame. "
        "Filtering it with the kernel $h$ gives"
    )
    yield formula(filters.definition(rules.operation, 2))
    yield f"{filters.INDICES} Rows are counted downward, and columns to the right."
    yield side_by_side(
        _draw([_signs(given.image)], ["Image"]),
        filters.kernel_table(given.kernels[given.used], rules.operation),
    )
    negative = any(-1 in row for picture in pictures for row in picture)
    yield (
        "The pictures below show only the sign of each output: dark is positive"
        + (", white is 0, and a minus marks a negative value." if negative else " and white is 0.")
    )
    yield _draw(pictures, [f"Picture {letter}" for letter in ascii_uppercase[: len(pictures)]])


def _explain(given: LineUp, rules: Rules, output: Grid, right: list[str], purpose: str | None) -> Content:
    kernel, way = given.kernels[given.used], 1 if rules.operation == "convolution" else -1
    copies = [
        f"${dec(weight)}$ times the image, {_moved(i * way, j * way)}"
        for i, row in zip(filters.offsets(len(kernel), rules.operation), kernel, strict=True)
        for j, weight in zip(filters.offsets(len(row), rules.operation), row, strict=True)
        if weight
    ]
    yield (
        f"**Picture.** By the formula, the weight $h[i, j]$ adds a copy of the image that is moved $i$ rows "
        f"{'down' if way > 0 else 'up'} and $j$ columns to the {'right' if way > 0 else 'left'}. "
        f"So the output is {'; plus '.join(copies) or '0'}. That is picture {' or '.join(right)}."
    )
    yield side_by_side(
        _draw([_signs(output)], ["Output"]),
        filters.grid_table("y", range(len(output)), range(len(output[0])), output),
    )
    if purpose:
        yield f"**Purpose.** {_REASONS[purpose]} {_PURPOSES[purpose]}."


def _moved(down: int, right: int) -> str:
    moves = [
        f"{abs(by)} {names[by > 0]}"
        for by, names in ((down, ("up", "down")), (right, ("left", "right")))
        if by
    ]
    return f"moved {' and '.join(moves)}" if moves else "not moved"
