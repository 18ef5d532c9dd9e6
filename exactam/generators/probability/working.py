"""The maths of a worked calculation with probabilities."""

from collections.abc import Callable, Iterable

from exactam.authoring import Q, factor, frac
from exactam.rational import decimal_places, to_decimal


def num(value: Q) -> str:
    """Like ``dec``, with room for a long product of tenths."""
    places = decimal_places(value, 12)
    return frac(value) if places is None else to_decimal(value, places)


def cell(value: Q) -> str:
    return f"${num(value)}$"


def alike(values: Iterable[Q]) -> Callable[[Q], str]:
    """How to print these and their sums in a table: to equal places, so that 0.2 is not read as 0.02."""
    places = max((decimal_places(value, 6) or 0 for value in values), default=0)
    return lambda value: (
        cell(value) if decimal_places(value, places) is None else f"${to_decimal(value, places)}$"
    )


def word(name: str) -> str:
    """Maths for a ``Symbol``: a word is upright, so that it does not read as a product."""
    return name if len(name) == 1 or name.isdigit() else rf"\text{{{name}}}"


def times(factors: Iterable[Q]) -> str:
    return r" \times ".join(factor(num(one)) for one in factors)


def plus(terms: Iterable[Q]) -> str:
    return " + ".join(factor(num(term)) for term in terms)


def weighted(weights: Iterable[Q], values: Iterable[Q]) -> str:
    return " + ".join(map(times, zip(weights, values, strict=True)))


def over(top: Q, bottom: Q) -> str:
    return rf"\frac{{{num(top)}}}{{{num(bottom)}}}"


def equals(*sides: str) -> str:
    """Text for a chain of equal things, without repeats, in pieces that can go on separate lines."""
    *leading, last = dict.fromkeys(sides)
    return " ".join([*(f"${side} =$" for side in leading), f"${last}$"])
