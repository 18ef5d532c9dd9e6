"""The images of points, and the vanishing point of parallel lines."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import Content, Limit, Option, Part, Problem, Q, Rng, bullets, form, listed
from exactam.generators.pinhole import camera, figure
from exactam.generators.pinhole.camera import Line, Scene, any_point, nonzero, position, tupled
from exactam.solvers.pinhole import Vector, parallel, project, vanishing_point


class Rules(NamedTuple):
    point_count: Annotated[int, Option("How many points are projected."), Limit(1, 4)] = 2
    image: camera.Plane = "inverted"


def scenes(rng: Rng, rules: Rules) -> Iterator[Scene]:
    """Twins share the focal length, the depths and the sizes of the coordinates, as near misses would."""
    f = rng.between(2, 6)
    depths = rng.sample([z for z in (2, 3, 4, 5, 6, 8, 9, 10, 12, 15) if z > f], rules.point_count)
    forward = rng.choice([z for z in range(2, 7) if z != f])
    sizes = [rng.sample(range(1, 13), 3) for _ in depths]
    slopes = rng.sample(range(1, 8), 3)

    def across(among: list[int]) -> list[Q]:
        return [size * nonzero(rng, 1) for size in rng.sample(among, 2)]

    while True:
        points = tuple(
            (x, y, Q(z)) for z, among in zip(depths, sizes, strict=True) for x, y in [across(among)]
        )
        dx, dy = across(slopes)
        yield Scene(Q(f), points, tuple(Line(any_point(rng), (dx, dy, Q(forward))) for _ in range(2)))


@form(
    "pinhole/projection",
    "The pinhole camera",
    sample=scenes,
    facts=lambda scene, rules: camera.scene_facts(scene, rules.image),
    primary=True,
)
def projection(scene: Scene, rules: Rules) -> Problem:
    """The image coordinates of points, and the vanishing point of parallel lines."""
    f, image = scene.f, rules.image
    points = [Vector(*point) for point in scene.points]
    parts = [
        Part(
            f"image-{number}",
            f"Where is the image $(x', y')$ of $P_{{{number}}}$?",
            position(project(point, f, image)),
            camera.projection_mistakes(point, f, image),
        )
        for number, point in enumerate(points, 1)
    ]
    bundles = _bundles(scene)
    for bundle in bundles:
        line = scene.lines[bundle[0]]
        if limit := vanishing_point(line.heading(), f, image):
            parts.append(
                Part(
                    "vanishing" if len(bundles) == 1 else f"vanishing-{bundle[0] + 1}",
                    f"Where is the vanishing point $(x', y')$ of {_named(bundle)}?",
                    position(limit),
                    camera.vanishing_mistakes(line, f, image),
                    weight=2,
                )
            )
    return Problem(
        _statement(scene, rules),
        parts,
        _explain(scene, rules, bundles),
        workload=camera.digits(value for part in parts for value in part.answer.key) + 4 * len(parts),
        worthwhile=all(
            _apart(scene.lines[one], scene.lines[bundle[0]]) for bundle in bundles for one in bundle[1:]
        ),
    )


def _bundles(scene: Scene) -> list[list[int]]:
    """The lines' places, grouped by direction."""
    headings = [line.heading() for line in scene.lines]
    bundles: dict[int, list[int]] = {}
    for place, heading in enumerate(headings):
        first = next((other for other in bundles if parallel(headings[other], heading)), place)
        bundles.setdefault(first, []).append(place)
    return list(bundles.values())


def _apart(one: Line, other: Line) -> bool:
    """Whether two parallel lines have different images: they do unless the pinhole is in their plane."""
    (p, d), (q, _) = one.parametric(), other.parametric()
    return (p.x * d.z - d.x * p.z) * (q.y * d.z - d.y * q.z) != (p.y * d.z - d.y * p.z) * (
        q.x * d.z - d.x * q.z
    )


def _named(bundle: list[int]) -> str:
    return listed(f"$L_{{{place + 1}}}$" for place in bundle)


def _statement(scene: Scene, rules: Rules) -> Content:
    yield camera.describe(scene.f, rules.image)
    yield figure.rays(rules.image, size="$y > 0$", seen=f"$y' {'<' if rules.image == 'inverted' else '>'} 0$")
    if scene.points:
        points = listed(f"$P_{{{number}}} = {tupled(point)}$" for number, point in enumerate(scene.points, 1))
        yield (
            f"In coordinates $(x, y, z)$, the scene holds "
            f"{points}{', and these lines:' if scene.lines else '.'}"
        )
    else:
        yield "The scene holds these lines:"
    if scene.lines:
        yield bullets(f"{_named([place])}: {line.written()}" for place, line in enumerate(scene.lines))
        yield camera.VANISHING


def _explain(scene: Scene, rules: Rules, bundles: list[list[int]]) -> Content:
    f, image, minus = scene.f, rules.image, camera.minus(rules.image)
    points = [Vector(*point) for point in scene.points]
    if points:
        yield (
            f"**Images.** A point, the pinhole and the image lie on one "
            f"ray, so the two shaded triangles are similar: "
            f"$x' = {minus}fx/z$ and $y' = {minus}fy/z$. The figure shows $P_1$."
        )
        yield figure.solved_rays(points[0], f, image)
        yield bullets(
            f"$P_{{{number}}}$: {camera.worked(point, f, image)}." for number, point in enumerate(points, 1)
        )
    if bundles:
        yield f"**Vanishing point.** {camera.why_it_vanishes(image)} Parallel lines share that point."
    for bundle in bundles:
        lines = [scene.lines[place] for place in bundle]
        heading = lines[0].heading()
        opening = f"The direction of {_named(bundle)} is ${tupled(heading)}$"
        if limit := vanishing_point(heading, f, image):
            yield f"{opening}, so {camera.worked(heading, f, image)}. {figure.CONVERGING}"
            yield figure.converging(lines, limit, f, image)
        else:
            yield f"{opening}, which is parallel to the image plane, so there is no vanishing point."
