import pytest

import exactam
from exactam import InputError
from exactam.problem.text import plain


def solve(instance, **options):
    return exactam.solve({"family": "convolution", "instance": instance, "options": options})


@pytest.mark.parametrize(
    ("extent", "output"),
    [("full", ["0", "1", "5/2", "4", "3/2"]), ("same", ["1", "5/2", "4"]), ("valid", ["5/2"])],
)
def test_numpys_example(extent, output):
    """From the documentation of numpy.convolve."""
    flat = solve({"signal": [1, 2, 3], "kernel": [0, 1, 0.5]}, extent=extent).facts
    grid = solve({"image": [[1, 2, 3]], "kernel": [[0, 1, 0.5]]}, extent=extent).facts
    assert flat["output"] == list(flat["keys"].values()) == output
    assert grid["output"] == [list(grid["keys"].values())] == [output]


@pytest.mark.parametrize(("operation", "sign"), [("convolution", -1), ("correlation", 1)])
@pytest.mark.parametrize("kernel", [[1, 10], [1, 10, 100, 1000]])
def test_an_even_kernel_agrees_with_the_indices_that_are_printed(operation, sign, kernel):
    x = {0: 2, 1: 3, 2: 5}
    problem = solve(
        {"signal": list(x.values()), "kernel": kernel}, operation=operation, extent="full"
    ).problem
    taps = [int(plain(cell)) for cell in problem["statement"][-1]["blocks"][1]["rows"][0][1:]]
    for box in problem["parts"][0]["boxes"]:
        n = int(plain(box["label"])[2:-1])
        assert (
            int(box["keys"][0])
            == sum(h * x.get(n + sign * m, 0) for m, h in zip(taps, kernel, strict=True))
            > 0
        )


def test_the_lectures_gaussian_integrates_to_a_half():
    """The UIUC CS440 "Exam 3 Review" lecture leaves the 1/2 out of the exponent."""
    instance = {"image": [[0, 0, 16], [0, 32, 16]], "taps": [1, 2, 1], "cell": [1, 1]}
    facts = solve(instance).facts
    assert (facts["gaussian_mass"], facts["keys"]["blur"]) == ("1/2", "11")
    assert solve(instance, exponent="halved").facts["gaussian_mass"] == "1"


@pytest.mark.parametrize(
    ("operation", "kernel"), [("convolution", ["2", "-1"]), ("correlation", ["-1", "2"])]
)
def test_the_kernel_is_recovered(operation, kernel):
    facts = solve({"signal": [1, 2, 3], "output": [2, 3, 4, -3]}, operation=operation).facts
    assert facts["kernel"] == list(facts["keys"].values()) == kernel


def test_pictures_that_look_alike_are_both_right():
    problem = solve(
        {"image": [[0, 1, 0]], "kernels": [[[1, 0, 0]], [[0, 0, 1]], [[2, 0, 0]]], "used": 2}
    ).problem
    [part] = problem["parts"]  # a kernel that moves and brightens is none of the four kinds
    assert sorted(part["boxes"][0]["keys"]) == ["A", "C"]


@pytest.mark.parametrize(
    ("instance", "options", "message"),
    [
        ({"image": [[1, 2], [3]], "kernel": [[1]]}, {}, r"image\[1\]: this row has 1"),
        ({"image": [[1, 2]], "kernel": [[1]], "cells": [[0, 2]]}, {}, r"cells\[0\]: the output has"),
        ({"signal": [1, 2], "kernel": [1, 1, 1]}, {"extent": "valid"}, "no valid output"),
        ({"signal": [1, 2], "output": [1, 1, 1]}, {}, "no kernel"),
        ({"image": [[1]], "taps": [1, 2, 3], "cell": [0, 0]}, {}, "symmetric"),
        ({"image": [[1]], "taps": [1, 2, 1], "cell": [0, 0]}, {"difference": "widths"}, "wider_taps"),
        ({"image": [[2]], "kernels": [[[1]], [[2]]], "used": 0}, {}, "only 0 and 1"),
    ],
)
def test_bad_instances(instance, options, message):
    with pytest.raises(InputError, match=message):
        solve(instance, **options)
