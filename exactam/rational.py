"""The one number type of the project: an element of sympy's field ``QQ``.

It is gmpy2's ``mpq`` where gmpy2 is installed and sympy's ``PythonMPQ`` elsewhere, as in PrairieLearn.
Use only what both have: ``Q(int)``, ``Q(int, int)``, ``+ - * /``, ``**`` with an ``int``, ``abs``,
``str``, and comparison with rationals and integers. Wrap ``.numerator`` and ``.denominator`` in ``int``.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # sympy ships no types, and Fraction has the same interface.
    from fractions import Fraction as Q
else:
    from sympy import QQ

    Q = QQ.dtype

__all__ = ["Q", "decimal_places", "from_text", "to_decimal"]


def from_text(text: str) -> Q:
    """The inverse of ``str``, for numbers that we stored. People's text goes through ``read_number``."""
    numerator, _, denominator = text.partition("/")
    return Q(int(numerator), int(denominator or 1))


def decimal_places(value: Q | int, at_most: int) -> int | None:
    """How many places the exact decimal has, or None if it has more than ``at_most``."""
    denominator = int(value.denominator)
    for places in range(at_most + 1):
        if 10**places % denominator == 0:
            return places
    return None


def to_decimal(value: Q | int, places: int) -> str:
    """The decimal with exactly that many places; a half rounds away from zero."""
    numerator, denominator = int(value.numerator), int(value.denominator)
    units = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    whole, rest = divmod(units, 10**places)
    sign = "-" if numerator < 0 and units else ""
    return f"{sign}{whole}.{rest:0{places}}" if places else f"{sign}{whole}"
