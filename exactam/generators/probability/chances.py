"""Reading, drawing and asking for probabilities, for every family that is built on them."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from exactam.authoring import Cosmetic, Difficulty, InputError, Limit, Number, Q, Real, Rng, Symbol
from exactam.errors import unknown
from exactam.solvers.probability import total

T = TypeVar("T")

Probability = Annotated[Q, Limit(0, 1)]
Story = Annotated[str, Limit(0, 600), Cosmetic]
Values = Annotated[tuple[Symbol, ...], Limit(2, 6), Cosmetic]

LARGEST_DENOMINATOR = 100
"""A sampled quotient is no harder to reduce by hand than this."""
PRODUCT_PLACES = 6
"""The rounding of a product of probabilities. Were it to vary with the key, it would hint at its size."""
SMALLEST_PRODUCT = Q(10, 10**PRODUCT_PLACES)
"""Below this, ``Number`` would ask for more places."""


class Size(NamedTuple):
    """The options of a form that has no conventions."""

    difficulty: Difficulty = "medium"


def sized(difficulty: Difficulty, easy: T, medium: T, hard: T) -> T:
    return {"easy": easy, "medium": medium, "hard": hard}[difficulty]


def tenths(rng: Rng, count: int) -> tuple[Q, ...]:
    """A distribution with no zero in it."""
    return tuple(Q(share, 10) for share in rng.split(10, count))


def tenth(rng: Rng) -> Q:
    """A probability that is not certain, and that differs from its complement."""
    return Q(rng.choice((1, 2, 3, 4, 6, 7, 8, 9)), 10)


def handy(quotient: Q) -> bool:
    return 2 < quotient.denominator <= LARGEST_DENOMINATOR


class Decimal(Number):
    """A number that is reached by adding and multiplying decimals."""

    def __init__(
        self, key: Q, label: str = "", *, places: int = 3, within: tuple[Real | None, Real | None] = (0, 1)
    ) -> None:
        super().__init__(key, label, decimal=True, places=places, within=within)

    def admits(self, value: Real) -> bool:
        """Where the key prints as a decimal, a fraction among the choices would be ruled out at a glance."""
        return super().admits(value) and ("frac" not in self.show(value) or "frac" in self.show(self.key))


def small(key: Q, label: str = "") -> Decimal:
    """The answer for a product of several probabilities."""
    return Decimal(key, label, places=PRODUCT_PLACES)


def fraction(key: Q, label: str = "", *, places: int = 3) -> Number:
    """The answer for a probability that is reached by dividing."""
    return Number(key, label, places=places, within=(0, 1))


def ratio(top: Q | int, bottom: Q | int) -> Q | None:
    """For wrong methods, which may divide by zero where the right one does not."""
    return Q(1) * top / bottom if bottom else None


def check_length(items: Collection[Any], count: int, each: str, place: str) -> None:
    if len(items) != count:
        raise InputError(f"this needs {count} items, one for each {each}, but has {len(items)}.", place)


def check_distribution(probabilities: Sequence[Q], place: str) -> None:
    if (whole := total(probabilities)) != 1:
        raise InputError(f"these probabilities must sum to 1, but sum to {whole}.", place)


def check_distinct(names: Sequence[object], place: str) -> None:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise InputError(f'"{name}" is given twice.', place)


def check_known(names: Collection[str], known: Collection[str], what: str, place: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(unknown(what, name, known).cause, place)
