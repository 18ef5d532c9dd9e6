"""The pinhole camera: the pinhole is at the origin and looks along the positive z axis."""

from typing import Literal, NamedTuple

from exactam.rational import Q

Image = Literal["inverted", "upright"]


class Vector(NamedTuple):
    x: Q
    y: Q
    z: Q


class ImagePoint(NamedTuple):
    x: Q
    y: Q


def sign(image: Image) -> int:
    """An image plane behind the pinhole turns the scene over; a virtual one in front of it does not."""
    return -1 if image == "inverted" else 1


def project(point: Vector, f: Q, image: Image) -> ImagePoint:
    """The image of a point whose depth is not zero."""
    scale = sign(image) * f / point.z
    return ImagePoint(scale * point.x, scale * point.y)


def vanishing_point(direction: Vector, f: Q, image: Image) -> ImagePoint | None:
    """The limit of a line's image as its depth grows; None if it is parallel to the image plane."""
    # Far along p + t d the offset p is negligible, and projection ignores the factor t.
    return project(direction, f, image) if direction.z != 0 else None


def parallel(one: Vector, other: Vector) -> bool:
    """Whether the cross product is zero."""
    return all(one[i] * other[j] == one[j] * other[i] for i, j in ((0, 1), (1, 2), (0, 2)))


def image_size(size: Q, depth: Q, f: Q) -> Q:
    """The length of the image of a segment that is parallel to the image plane, by similar triangles."""
    return f * size / depth


def depth_from_two_sizes(near_size: Q, far_size: Q, step: Q) -> Q:
    """The nearer depth of an object whose image shrinks from one size to the other over a known step."""
    # size * depth is the same in both pictures: near_size * z = far_size * (z + step).
    return far_size * step / (near_size - far_size)
