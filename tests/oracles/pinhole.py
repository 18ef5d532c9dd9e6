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


def vanishing(instance, options):
    first, *others = (far_image(line, instance, options) for line in instance["lines"])
    return {"point": first, "shared": {f"L{i}" for i, other in enumerate(others, 2) if other == first}}


def extent(f, height, depth, options):
    """The distance between the images of an object's two ends, with its foot off the axis."""
    foot, tip = (on_plane((0, y, depth), {"f": f}, options)["y"] for y in (-1, Fraction(height) - 1))
    return abs(tip - foot)


def image_size(instance, options):
    seen = extent(instance["f"], instance["height"], instance["depth"], options)
    return {"size": seen, "match": extent(instance["f"], instance["other_height"], 1, options) / seen}


def depth(instance, options):
    """Try every whole depth."""
    near, far, step = (int(instance[name]) for name in ("near_image", "far_image", "step"))
    [z] = [z for z in range(1, 1000) if Fraction(z, z + step) == Fraction(far, near)]
    return {"depth": z, "focal": far / extent(1, instance["height"], z + step, options)}


ORACLES = {
    "pinhole/projection": projection,
    "pinhole/vanishing-point": vanishing,
    "pinhole/image-size": image_size,
    "pinhole/depth": depth,
}
SETTINGS = {
    "pinhole/projection": [{"point_count": 1}, {"point_count": 4}],
    "pinhole/vanishing-point": [{"line_count": 4}, {"line_count": 7}],
}
