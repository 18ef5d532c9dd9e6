import pytest

import exactam
from exactam import InputError


def solve(instance, **options):
    return exactam.solve({"family": "pinhole", "instance": instance, "options": options}).facts


def test_the_lectures_vanishing_point_written_either_way():
    """(f/a, f/c), from the UIUC CS440 "Exam 3 Review" lecture, with a = 2, c = 4 and f = 3."""
    lines = [{"point": [1, 1, 0], "direction": ["-1/2", "-1/4", 1]}, {"equations": [2, 6, 4, 8]}]
    facts = solve({"f": 3, "points": [], "lines": lines})
    assert facts["vanishing_points"] == [["3/2", "3/4"]] * 2
    assert facts["keys"] == {"vanishing.x": "3/2", "vanishing.y": "3/4"}


def test_two_faces():
    """UIUC CS440 Spring 2022, exam 1, question 7: the farther face is nearer the image's centre."""
    scene = {"f": 1, "points": [[14, 3, 7], [14, 3, 17]], "lines": []}
    assert solve(scene)["images"] == [["-2", "-3/7"], ["-14/17", "-3/17"]]
    assert solve(scene, image="upright")["images"] == [["2", "3/7"], ["14/17", "3/17"]]


def test_degenerate_lines():
    flat, through_the_pinhole = ({"point": [0, 0, z], "direction": [1, 2, 1 - z]} for z in (1, 0))
    assert solve({"f": 2, "lines": [flat]})["vanishing_points"] == [None]
    facts = solve({"f": 2, "points": [[0, 0, 1]], "lines": [flat, through_the_pinhole]})
    assert facts["vanishing_points"] == [None, ["-2", "-4"]]


def test_similar_triangles_are_found_by_their_keys():
    assert solve({"f": 50, "height": 6, "depth": 20, "other_height": 9})["keys"] == {
        "size": "15",
        "match": "30",
    }
    assert solve({"height": 8, "near_image": 18, "far_image": 12, "step": 12})["keys"] == {
        "depth": "24",
        "focal": "54",
    }


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"f": 1, "points": [[1, 1, 1], [1, 2, 0]]}, r"points\[1\]: a point at z = 0"),
        ({"f": 0, "points": [[1, 1, 1]]}, "f: this must be positive"),
        ({"f": 1}, "give some"),
        ({"f": 1, "lines": [{"point": [1, 1, 1]}]}, "either"),
        ({"f": 1, "lines": [{"point": [1, 1, 1], "direction": [0, 0, 0]}]}, "all zeros"),
        ({"f": 1, "lines": [{"equations": [0, 1, 1, 1]}]}, "cannot be 0"),
        ({"height": 8, "near_image": 12, "far_image": 12, "step": 1}, "far_image: the image must be smaller"),
    ],
)
def test_bad_instances(instance, message):
    with pytest.raises(InputError, match=message):
        solve(instance)
