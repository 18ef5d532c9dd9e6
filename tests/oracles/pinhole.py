"""The pinhole camera by intersecting rays with the image plane, and by going very far along lines."""

from fractions import Fraction

FAR = 10**15


def on_plane(point, instance, options):
    """Walk from the point through the pinhole until the plane is reached."""
    x, y, z = map(Fraction, point)
    plane = Fraction(instance["f"]) * {"inverted": -1, "upright": 1}[options["image"]]
    walked = (z - plane) / z
    return {"x": x - walked * x, "y": y - walked * y}


def far_image(line, instance, options):
    if "equations" in line:
        a, b, c, d = map(Fraction, line["equations"])
        point = (b - FAR) / a, (d - FAR) / c, FAR
    else:
        point = [
            Fraction(p) + FAR * Fraction(d) for p, d in zip(line["point"], line["direction"], strict=True)
        ]
    return {axis: value.limit_denominator(1000) for axis, value in on_plane(point, instance, options).items()}


def projection(instance, options):
    one, other = (far_image(line, instance, options) for line in instance["lines"])
    assert one == other
    images = {
        f"image-{i}": on_plane(point, instance, options) for i, point in enumerate(instance["points"], 1)
    }
    return {**images, "vanishing": one}


ORACLES = {"pinhole/projection": projection}
SETTINGS = {"pinhole/projection": [{"point_count": 1}, {"point_count": 4}]}
