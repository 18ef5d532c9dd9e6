"""How numbers are stored and printed, and the rounding rule that both instructs and marks."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeAlias

from exactam.rational import Q, decimal_places, from_text, to_decimal

if TYPE_CHECKING:
    from exactam.problem.model import StoredPart, Text

Real: TypeAlias = Q | int | float
"""An exact number. The only floats are the two infinities."""


def stored_number(text: str) -> Q | float:
    return {"inf": math.inf, "-inf": -math.inf}.get(text) or from_text(text)


def frac(value: Real) -> str:
    """Maths for the number as an integer or a fraction in lowest terms."""
    if isinstance(value, float):
        return r"\infty" if value > 0 else r"-\infty"
    if value.denominator == 1:
        return str(value)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def dec(value: Real) -> str:
    """Maths for the number as an exact decimal of up to six places, or else as a fraction."""
    if isinstance(value, float) or (places := decimal_places(value, 6)) is None:
        return frac(value)
    return to_decimal(value, places)


def printed(value: Real, style: str, places: int | None) -> Text:
    if style == "rounded" and places is not None and not isinstance(value, float):
        return f"${to_decimal(value, places)}$"
    return f"${frac(value) if style == 'fraction' else dec(value)}$"


def agrees(given: Real, key: Real, places: int | None) -> bool:
    """Whether ``given`` is the key: exactly or, if the key does not fit in ``places``, rounded to them."""
    if isinstance(given, float) or isinstance(key, float):
        return str(given) == str(key)
    if given == key:
        return True
    if places is None or decimal_places(key, places) is not None:
        return False
    return bool(-1 <= (given - key) * 2 * 10**places <= 1)


def instruction(part: StoredPart) -> Text:
    """How to write the answer. It is the same whether or not the key needs the rounding."""
    rounded = [box for box in part["boxes"] if box["places"] is not None]
    if not rounded:
        return ""
    places = max(box["places"] or 0 for box in rounded)
    rounding = f"to {places} decimal place{'s' * (places != 1)}"
    if any(box["style"] == "rounded" for box in rounded):
        return f"Round {rounding}."
    return f"Give {'exact values' if len(part['boxes']) > 1 else 'an exact value'}, or round {rounding}."
