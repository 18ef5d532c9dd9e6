"""Asking for a number where fractions cannot be typed: the rounding to state, and the range it accepts."""

from typing import NamedTuple

from exactam.problem.model import Box, StoredPart
from exactam.problem.rounding import stored_number
from exactam.rational import Q, decimal_places, from_text, to_decimal


class Limits(NamedTuple):
    """What a system does to numbers."""

    places: int  # it rounds to this many
    zero_is_safe: bool  # false if it reads nonsense as 0


class Unsafe(Exception):
    """The part cannot be marked rightly as entry. The message says why."""


def accepted(box: Box, places: int) -> tuple[Q, Q]:
    """The key, and how far from it an answer may be. These are the decimals that our own marking takes."""
    key = from_text(str(box["keys"][0]))
    return key, Q(0) if decimal_places(key, places) is not None else Q(1, 2 * 10**places)


def decimal(value: Q, places: int) -> str:
    """Rounded, with no trailing zeros."""
    return to_decimal(value, places).rstrip("0").rstrip(".") if places else to_decimal(value, 0)


def places_for(part: StoredPart, limits: Limits) -> int:
    """The fewest places at which the key is accepted and every named mistake refused."""
    numbers = [(at, box) for at, box in enumerate(part["boxes"]) if box["kind"] == "number"]
    if any(str(box["keys"][0]).endswith("inf") for _, box in numbers):
        raise Unsafe("a key is infinite")
    if not limits.zero_is_safe and any(box["keys"][0] == "0" for _, box in numbers):
        raise Unsafe("a key is 0, which is also what unreadable text counts as")
    least = max((box["places"] or 0 for _, box in numbers), default=0)
    # The rounding of an irrational answer is part of the problem, so it stays.
    most = least if any(box["style"] == "rounded" for _, box in numbers) else limits.places
    for places in range(least, min(most, limits.places) + 1):
        if not any(_passes(part, wrong["values"], places, limits) for wrong in part["mistakes"]):
            return places
    raise Unsafe(f"a key cannot be told from a wrong answer in {min(most, limits.places)} decimal places")


def _passes(part: StoredPart, values: list[str | list[str]], places: int, limits: Limits) -> bool:
    for box, value in zip(part["boxes"], values, strict=True):
        if box["kind"] != "number":
            if value not in box["keys"]:
                return False
            continue
        number = stored_number(str(value))
        key, tolerance = accepted(box, places)
        if isinstance(number, float):
            return False
        typed = _rounded(number, places) if places else number
        if not _rounded(key - tolerance, limits.places) <= typed <= _rounded(key + tolerance, limits.places):
            return False
    return True


def _rounded(value: Q, places: int) -> Q:
    return Q(int(to_decimal(value, places).replace(".", "")), 10**places)


def instruction(part: StoredPart, places: int) -> str:
    count = sum(box["kind"] == "number" for box in part["boxes"])
    if not places or not count:
        return ""
    subject = "each number" if count > 1 else "it"
    return f"Give {subject} as a decimal, not a fraction, rounded to {places} place{'s' * (places != 1)}."
