import random

import pytest
import sympy

from exactam.rational import Q
from exactam.solvers import pinhole
from exactam.solvers.pinhole import Vector


def random_vector(rng):
    return Vector(Q(rng.randint(-9, 9)), Q(rng.randint(-9, 9)), Q(rng.randint(1, 9)))


@pytest.mark.parametrize(("image", "plane"), [("inverted", -3), ("upright", 3)])
def test_a_point_its_image_and_the_pinhole_are_in_line(image, plane):
    rng = random.Random(1)
    for _ in range(30):
        point = random_vector(rng)
        on_plane = (*pinhole.project(point, Q(3), image), plane)
        assert sympy.Matrix([[sympy.Rational(str(v)) for v in row] for row in (point, on_plane)]).rank() == 1


def test_images_along_a_line_approach_its_vanishing_point():
    rng = random.Random(2)
    for _ in range(100):
        start, direction = random_vector(rng), random_vector(rng)
        far = Vector(*(p + 10**12 * d for p, d in zip(start, direction, strict=True)))
        limit = pinhole.vanishing_point(direction, Q(2), "inverted")
        for near, exact in zip(pinhole.project(far, Q(2), "inverted"), limit, strict=True):
            assert abs(near - exact) < Q(1, 10**9)


def test_a_line_parallel_to_the_image_plane_has_no_vanishing_point():
    assert pinhole.vanishing_point(Vector(Q(1), Q(2), Q(0)), Q(2), "inverted") is None


def test_parallel_directions():
    assert pinhole.parallel(Vector(Q(1), Q(0), Q(2)), Vector(Q(-2), Q(0), Q(-4)))
    assert not pinhole.parallel(Vector(Q(1), Q(0), Q(2)), Vector(Q(1), Q(0), Q(3)))


def test_depth_is_recovered_from_two_image_sizes():
    for depth in range(1, 20):
        near, far = (pinhole.image_size(Q(7), Q(z), Q(5)) for z in (depth, depth + 3))
        assert near == abs(pinhole.project(Vector(Q(0), Q(7), Q(depth)), Q(5), "inverted").y)
        assert pinhole.depth_from_two_sizes(near, far, Q(3)) == depth
