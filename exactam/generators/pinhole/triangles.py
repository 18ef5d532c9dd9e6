"""What the two forms on similar triangles share."""

from typing import Literal, NamedTuple, get_args

from exactam.authoring import Difficulty, Number, Q, dec
from exactam.generators.pinhole import camera

Thing = Literal["tree", "mast", "statue", "pillar", "flagpole", "sculpture"]
THINGS: tuple[Thing, ...] = get_args(Thing)
TALLEST = {"easy": 9, "medium": 24, "hard": 60}
UPRIGHT = "stands upright, parallel to the image plane"


class Rules(NamedTuple):
    image: camera.Plane = "inverted"
    difficulty: Difficulty = "medium"


def length(value: Q, label: str) -> Number:
    return Number(value, label, decimal=True, within=(Q(1, 1000), None))


def digits_in(*values: Q) -> int:
    return sum(character.isdigit() for value in values for character in dec(value))
