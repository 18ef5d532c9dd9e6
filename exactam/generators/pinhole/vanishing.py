"""Vanishing points of lines that are written either way."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    InputError,
    Limit,
    Mistake,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    bullets,
    form,
    table,
)
from exactam.generators.pinhole import camera, figure
from exactam.generators.pinhole.camera import Line, Scene, any_point, nonzero, tupled
from exactam.solvers.pinhole import ImagePoint, Vector, parallel, vanishing_point


class Rules(NamedTuple):
    line_count: Annotated[int, Option("How many lines there are."), Limit(4, 7)] = 5
    written: Annotated[
        Literal["mixed", "equations", "direction"],
        Option("Lines are written as ax + z = b and cy + z = d, by a point and a direction, or both ways."),
    ] = "mixed"
    image: camera.Plane = "inverted"


def scenes(rng: Rng, rules: Rules) -> Iterator[Scene]:
    """Lines that are not parallel to the first have its slopes with a sign changed or in the other order."""
    f, sizes = Q(rng.between(2, 12)), rng.sample(range(1, 7), 3)
    count = rules.line_count
    as_equations = [
        rules.written == "equations" or (rules.written == "mixed" and place % 2 == 0)
        for place in range(count)
    ]
    if rng.chance(1, 2) and rules.written == "mixed":
        as_equations = [not one for one in as_equations]

    def line(a: Q, c: Q, equations: bool) -> Line:
        if equations:
            return Line(equations=(a, nonzero(rng, 9), c, nonzero(rng, 9)))
        by = nonzero(rng, 2 if abs(a * c) < 7 else 1)
        return Line(any_point(rng), (-c * by, -a * by, a * c * by))

    while True:
        a, c = (size * nonzero(rng, 1) for size in rng.sample(sizes, 2))
        near = rng.shuffled([(-a, c), (a, -c), (-a, -c), (c, a), (-c, -a), (2 * a, 2 * c)])
        slopes = [(a, c), *((a, c) if rng.chance(1, 2) else other for other in near[: count - 1])]
        yield Scene(f, (), tuple(line(*pair, way) for pair, way in zip(slopes, as_equations, strict=True)))


@form(
    "pinhole/vanishing-point",
    "Vanishing points",
    sample=scenes,
    facts=lambda scene, rules: camera.scene_facts(scene, rules.image),
)
def vanishing(scene: Scene, rules: Rules) -> Problem:
    """The vanishing point of a line, and which other lines share it."""
    if scene.points or len(scene.lines) < 2:
        raise InputError("this form takes two or more lines and no points.")
    first, *others = scene.lines
    heading = first.heading()
    limit = vanishing_point(heading, scene.f, rules.image)
    if limit is None:
        raise InputError(
            "this line is parallel to the image plane, so it has no vanishing point.", "lines[0]"
        )
    names = {f"L{number}": f"$L_{{{number}}}$" for number in range(2, len(others) + 2)}

    def those(test: Callable[[Line], bool]) -> list[str]:
        return [name for name, line in zip(names, others, strict=True) if test(line)]

    def mistakes() -> Iterator[Mistake]:
        def unsigned(line: Line) -> Vector:
            return Vector(*map(abs, line.heading()))

        def as_printed(line: Line) -> Vector:
            return Vector(line.equations[0], line.equations[2], Q(1)) if line.equations else line.heading()

        yield Mistake(
            "signs-ignored",
            "Directions that differ in the sign of just one component are not parallel.",
            those(lambda line: parallel(unsigned(line), unsigned(first))),
        )
        yield Mistake(
            "coefficients-as-direction",
            camera.COEFFICIENTS,
            those(lambda line: parallel(as_printed(line), as_printed(first))),
        )
        yield Mistake(
            "multiples-missed",
            "Any multiple of a direction, even a negative one, is parallel to it.",
            those(lambda line: line.heading() == heading),
        )

    shared = those(lambda line: parallel(line.heading(), heading))
    parts = [
        Part(
            "point",
            "Where is the vanishing point $(x', y')$ of $L_1$?",
            camera.position(limit),
            camera.vanishing_mistakes(first, scene.f, rules.image),
        ),
        Part(
            "shared",
            "Which of the other lines have the same vanishing point as $L_1$?",
            Subset(shared, names),
            mistakes(),
            weight=2,
            choice_prompt="Which is the complete list of the lines that share a vanishing point with $L_1$?",
        ),
    ]
    workload = camera.digits(limit) + sum(camera.digits(line.heading()) for line in scene.lines)
    return Problem(_statement(scene, rules), parts, _explain(scene, rules, limit), workload)


def _statement(scene: Scene, rules: Rules) -> Content:
    yield camera.describe(scene.f, rules.image)
    yield f"{camera.VANISHING} The scene holds these lines:"
    yield bullets(f"$L_{{{number}}}$: {line.written()}" for number, line in enumerate(scene.lines, 1))


def _explain(scene: Scene, rules: Rules, limit: ImagePoint) -> Content:
    f, image, heading = scene.f, rules.image, scene.lines[0].heading()
    yield camera.why_it_vanishes(image)
    if any(line.equations for line in scene.lines):
        yield (
            "On the line $ax + z = b$, $cy + z = d$, adding 1 to $z$ changes "
            "$x$ by $-1/a$ and $y$ by $-1/c$. So its direction is "
            f"$(-1/a, -1/c, 1)$, and its vanishing point is "
            f"{'$(f/a, f/c)$' if image == 'inverted' else '$(-f/a, -f/c)$'}."
        )
    yield f"The direction of $L_1$ is ${tupled(heading)}$, so {camera.worked(heading, f, image)}."
    rows = [["Line", "Direction", "Vanishing point", "Same as $L_1$?"]]
    for number, line in enumerate(scene.lines, 1):
        own = vanishing_point(line.heading(), f, image)
        same = "" if number == 1 else "yes" if own == limit else "no"
        rows.append(
            [f"$L_{{{number}}}$", f"${tupled(line.heading())}$", f"${tupled(own)}$" if own else "none", same]
        )
    yield table(rows, header_columns=1)
    yield (
        f"Lines share a vanishing point exactly when they are parallel. Below are "
        f"$L_1$ and any lines parallel to it. {figure.CONVERGING}"
    )
    yield figure.converging(
        [line for line in scene.lines if parallel(line.heading(), heading)], limit, f, image
    )
