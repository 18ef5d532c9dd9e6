"""The scene that the projection forms share, and how points and lines are written."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Convention,
    InputError,
    Limit,
    Mistake,
    Number,
    Q,
    Rng,
    coordinates,
    factor,
    frac,
)
from exactam.solvers.pinhole import Image, ImagePoint, Vector, project, sign, vanishing_point

Triple = tuple[Q, Q, Q]
Plane = Annotated[
    Image, Convention("The image plane lies behind the pinhole (inverted) or in front (upright).")
]
COEFFICIENTS = "The coefficients in the equations are not the line's direction. Solve for $x$ and $y$ first."
VANISHING = (
    "A line's **vanishing point** is the limit of a point's image as the point moves along the line "
    r"with $z \to \infty$."
)


class Line(NamedTuple):
    """Either ``point`` and ``direction``, or ``equations``: a, b, c and d of ax + z = b, cy + z = d."""

    point: Triple | None = None
    direction: Triple | None = None
    equations: tuple[Q, Q, Q, Q] | None = None

    def check(self) -> None:
        if [self.point is None, self.direction is None] != [self.equations is not None] * 2:
            raise InputError('give a line either "point" and "direction", or "equations".')
        if self.direction is not None and not any(self.direction):
            raise InputError("a direction cannot be all zeros.", "direction")
        if self.equations is not None and not (self.equations[0] and self.equations[2]):
            raise InputError("a and c cannot be 0. Give such a line by its point and direction.", "equations")

    def parametric(self) -> tuple[Vector, Vector]:
        """A point of the line, and its direction."""
        if self.equations is not None:
            a, b, c, d = self.equations
            return Vector(b / a, d / c, Q(0)), Vector(-1 / a, -1 / c, Q(1))
        assert self.point is not None and self.direction is not None
        return Vector(*self.point), Vector(*self.direction)

    def heading(self) -> Vector:
        return self.parametric()[1]

    def written(self) -> str:
        if self.equations is not None:
            a, b, c, d = self.equations
            return f"${_times(a)}x + z = {frac(b)}$ and ${_times(c)}y + z = {frac(d)}$"
        start, direction = self.parametric()
        return rf"$(x, y, z) = {tupled(start)} + t\,{tupled(direction)}$"


class Scene(NamedTuple):
    f: Q
    points: Annotated[tuple[Triple, ...], Limit(0, 20)] = ()
    lines: Annotated[tuple[Line, ...], Limit(0, 20)] = ()

    def check(self) -> None:
        require_positive(self, "f")
        if not self.points and not self.lines:
            raise InputError('give some "points" or "lines".')
        for place, (_, _, z) in enumerate(self.points):
            if z <= 0:
                raise InputError(
                    f"a point at z = {z} has no image. The camera sees only points with z > 0.",
                    f"points[{place}]",
                )


def require_positive(instance: object, *names: str) -> None:
    for name in names:
        if (value := getattr(instance, name)) <= 0:
            raise InputError(f"this must be positive, but is {value}.", name)


def scene_facts(scene: Scene, image: Image) -> dict[str, Any]:
    return {
        "images": [list(project(Vector(*point), scene.f, image)) for point in scene.points],
        "vanishing_points": [
            (limit := vanishing_point(line.heading(), scene.f, image)) and list(limit) for line in scene.lines
        ],
    }


def nonzero(rng: Rng, most: int) -> Q:
    return Q(rng.between(1, most) * rng.choice((-1, 1)))


def any_point(rng: Rng) -> Triple:
    return nonzero(rng, 9), nonzero(rng, 9), Q(rng.between(1, 9))


def _times(coefficient: Q) -> str:
    return {"1": "", "-1": "-"}.get(str(coefficient), frac(coefficient))


def tupled(values: Iterable[Q]) -> str:
    inside = ", ".join(map(frac, values))
    return rf"\left({inside}\right)" if r"\frac" in inside else f"({inside})"


def digits(values: Iterable[Q]) -> int:
    return sum(character.isdigit() for value in values for character in str(value))


def position(key: ImagePoint) -> Boxes:
    return coordinates({"x": Number(key.x, "$x'$"), "y": Number(key.y, "$y'$")})


def describe(f: Q, image: Image) -> str:
    side = (
        "behind the pinhole, so the image is inverted"
        if image == "inverted"
        else "in front of the pinhole, so the image is upright"
    )
    return (
        f"A pinhole camera has its pinhole at the origin and looks "
        f"along the positive $z$ axis. Its focal length is "
        f"$f = {frac(f)}$. The image plane is $z = {minus(image)}f$, {side}. "
        "Image coordinates $x'$ and $y'$ are measured from the $z$ axis, and are positive in the same "
        "directions as $x$ and $y$."
    )


def minus(image: Image) -> str:
    return "-" if image == "inverted" else ""


def worked(vector: Vector, f: Q, image: Image) -> str:
    """The projection equations with these numbers."""
    return " and ".join(
        rf"${axis}' = "
        rf"{minus(image)}\frac{{{frac(f)} \times {factor(frac(along))}}}{{{frac(vector.z)}}} = {frac(value)}$"
        for axis, along, value in zip("xy", vector, project(vector, f, image), strict=False)
    )


def projection_mistakes(vector: Vector, f: Q, image: Image) -> Iterator[Mistake]:
    x, y = project(vector, f, image)

    def scaled(by: Q) -> tuple[Q, Q]:
        return sign(image) * by * vector.x, sign(image) * by * vector.y

    yield Mistake(
        "sign-dropped", "Check the signs: on which side of the pinhole is the image plane?", (-x, -y)
    )
    yield Mistake(
        "ratio-inverted",
        "The ratio is upside down. A greater depth makes an image smaller.",
        scaled(vector.z / f),
    )
    for half_turned in ((-x, y), (x, -y)):
        yield Mistake(
            "one-axis-flipped",
            "The two axes behave alike: the image is turned over in both or in neither.",
            half_turned,
        )
    yield Mistake("focal-length-dropped", "This leaves out the focal length.", scaled(1 / vector.z))
    yield Mistake("depth-dropped", "This leaves out the division by $z$.", scaled(f))


def vanishing_mistakes(line: Line, f: Q, image: Image) -> Iterator[Mistake]:
    start, direction = line.parametric()
    yield from projection_mistakes(direction, f, image)
    if start.z:
        yield Mistake(
            "offset-used",
            "This is the image of one point of the line. Follow the line far away.",
            project(start, f, image),
        )
    if line.equations is not None:
        a, _, c, _ = line.equations
        yield Mistake("coefficients-as-direction", COEFFICIENTS, project(Vector(a, c, Q(1)), f, image))


def why_it_vanishes(image: Image) -> str:
    return (
        "Far along a line with direction $(d_x, d_y, d_z)$, where it "
        "started no longer matters: $x/z$ tends to $d_x/d_z$ "
        rf"and $y/z$ to $d_y/d_z$. So its image tends to "
        rf"$({minus(image)}f d_x/d_z, {minus(image)}f d_y/d_z)$."
    )
