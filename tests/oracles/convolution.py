"""Convolution by the sum that the statement prints, on arrays that numpy has padded, and by scipy."""

import math
from fractions import Fraction

import numpy as np
from scipy import ndimage

from exactam.testing import AnyOf

MODES = {"zeros": "constant", "nearest": "edge", "reflect": "symmetric"}
MARGIN = 4


def exact(values):
    return np.vectorize(Fraction, otypes=[object])(np.array(values, dtype=object))


def by_formula(image, kernel, m, n, options):
    """For kernels of odd size."""
    x, h = np.pad(exact(image), MARGIN, MODES[options.get("padding", "zeros")]), exact(kernel)
    sign = -1 if options["operation"] == "convolution" else 1
    rows, columns = h.shape[0] // 2, h.shape[1] // 2
    return sum(
        weight * x[MARGIN + m + sign * (i - rows), MARGIN + n + sign * (j - columns)]
        for (i, j), weight in np.ndenumerate(h)
    )


def signal(instance, options):
    beyond = {"full": 1, "same": 0, "valid": -1}[options["extent"]]
    indices = range(-beyond, len(instance["signal"]) + beyond)
    return {
        "output": {
            f"y{at}": by_formula([instance["signal"]], [instance["kernel"]], 0, n, options)
            for at, n in enumerate(indices)
        }
    }


def image(instance, options):
    return {
        "output": {
            f"y{at}": by_formula(instance["image"], instance["kernel"], *cell, options)
            for at, cell in enumerate(instance["cells"])
        }
    }


def kernel(instance, options):
    """Least squares over the responses to the three unit kernels."""
    indices = range(-1, len(instance["signal"]) + 1)
    units = [
        [by_formula([instance["signal"]], [unit], 0, n, options) for unit in np.eye(3, dtype=int).tolist()]
        for n in indices
    ]
    taps, residual, *_ = np.linalg.lstsq(np.array(units, float), np.array(instance["output"], float))
    assert residual[0] < 1e-12
    taps = [round(tap) for tap in taps]
    return {
        "kernel": {f"h{at}": tap for at, tap in enumerate(taps)},
        "predict": by_formula([instance["probe"]], [taps], 0, 1, options),
    }


def gaussian(instance, options):
    def blur(taps):
        weights = np.outer(exact(taps), exact(taps))
        return np.pad(weights / weights.sum(), 1)

    h, axis = blur(instance["taps"]), {"y": 0, "x": 1}[instance["axis"]]
    if options["difference"] == "widths":
        d = h - blur(instance["wider_taps"])
    else:
        d = (np.roll(h, -1, axis) - np.roll(h, 1, axis)) * Fraction(1, 2)
    width = float(instance["sigma"]) * (math.sqrt(2) if options["exponent"] == "halved" else 1)
    ratio = math.prod(math.exp(-((index / width) ** 2)) for index in instance["offset"])
    return {
        "blur": by_formula(instance["image"], h, *instance["cell"], options),
        "weight": d[instance["entry"][0] + 2, instance["entry"][1] + 2],
        "response": by_formula(instance["image"], d, *instance["cell"], options),
        "falloff": Fraction(math.log(ratio)).limit_denominator(100),
    }


def effect(instance, options):
    """The purpose is judged by what the kernel does to a flat image and to a dot."""
    apply = ndimage.convolve if options["operation"] == "convolution" else ndimage.correlate
    kernels = exact(instance["kernels"]).astype(float)
    pictures = [np.sign(apply(np.array(instance["image"], float), one, mode="constant")) for one in kernels]
    used = kernels[instance["used"]]
    dot = apply(np.pad([[1.0]], 2), used)
    if not apply(np.ones((3, 3)), used).any():
        purpose = "edges"
    else:
        purpose = "sharpen" if dot.max() > 1 else "shift" if dot.max() == 1 else "blur"
    same = [
        letter
        for letter, one in zip("ABCDE", pictures, strict=True)
        if (one == pictures[instance["used"]]).all()
    ]
    return {"picture": AnyOf(same), "purpose": purpose}


ORACLES = {
    "convolution/signal": signal,
    "convolution/image": image,
    "convolution/kernel": kernel,
    "convolution/gaussian": gaussian,
    "convolution/effect": effect,
}
SETTINGS = {
    name: [{"extent": "full", "padding": "reflect", "operation": "correlation"}]
    for name in ("convolution/signal", "convolution/image")
}
