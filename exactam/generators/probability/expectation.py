"""The expectation and variance of a random variable and of functions of it."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    entered,
    factor,
    form,
    literal,
    table,
)
from exactam.generators.probability.chances import (
    Decimal,
    Probability,
    Size,
    Story,
    check_distinct,
    check_distribution,
    check_length,
    sized,
    tenths,
)
from exactam.generators.probability.working import cell, equals, num, weighted
from exactam.solvers.probability import expectation, total, variance

_MEANINGS = (
    "the points scored on one spin of a wheel",
    "the reward that a robot gets for one move",
    "the number of squares that a game piece moves forward in one turn",
    "the change in a lake's level over a week, in centimetres",
    "a team's lead in goals at the end of a match",
)


class Distribution(NamedTuple):
    """The linear part asks about ``scale * X + shift``."""

    values: Annotated[tuple[Q, ...], Limit(2, 10)]
    probabilities: tuple[Probability, ...]
    scale: Q = Q(2)
    shift: Q = Q(1)
    meaning: Story = ""

    def check(self) -> None:
        check_distinct(self.values, "values")
        check_length(self.probabilities, len(self.values), "value", "probabilities")
        check_distribution(self.probabilities, "probabilities")

    @property
    def squares(self) -> list[Q]:
        return [value * value for value in self.values]

    @property
    def linear(self) -> str:
        return f"E[{num(self.scale)} X {'-' if self.shift < 0 else '+'} {num(abs(self.shift))}]"


def distributions(rng: Rng, size: Size) -> Iterator[Distribution]:
    count, meaning = sized(size.difficulty, 3, 4, 5), rng.choice(_MEANINGS)
    values = tuple(map(Q, sorted(rng.sample(range(-3, 7), count))))
    scale, shift = Q(rng.choice((-3, -2, 2, 3, 4, 5))), Q(rng.choice((-1, 1)) * rng.between(1, 6))
    while True:
        yield Distribution(values, tenths(rng, count), scale, shift, meaning)


@form("probability/expectation", "Expectation and variance", sample=distributions)
def moments(given: Distribution, size: Size) -> Problem:
    """The mean of a random variable, of a linear function of it and of its square, and its variance."""
    mean, square = (expectation(values, given.probabilities) for values in (given.values, given.squares))
    ends = min(given.values), max(given.values)
    low, high = sorted(given.scale * end + given.shift for end in ends)
    parts = [
        Part("mean", "What is $E[X]$?", Decimal(mean, within=ends), _mean_mistakes(given)),
        Part(
            "linear",
            f"What is ${given.linear}$?",
            Decimal(given.scale * mean + given.shift, within=(low, high)),
            _linear_mistakes(given, mean),
            follows=lambda: entered("mean") * given.scale + given.shift,
            reveals=["mean"],
        ),
        Part(
            "square",
            "What is $E[X^2]$?",
            Decimal(square, within=(min(given.squares), max(given.squares))),
            _square_mistakes(given, mean),
        ),
        Part(
            "variance",
            "What is the variance of $X$?",
            Decimal(variance(given.values, given.probabilities), within=(0, None)),
            _variance_mistakes(given, mean, square),
            follows=lambda: entered("square") - entered("mean") * entered("mean"),
            reveals=["square"],
            main=True,
        ),
    ]
    return Problem(
        statement=_statement(given),
        parts=parts,
        solution=_explain(given, mean, square),
        workload=4 * len(given.values) + 2,
        worthwhile=mean not in (0, 1) and mean != _average(list(given.values)),
    )


def _average(values: list[Q]) -> Q:
    return total(values) / len(values)


_UNWEIGHTED = "This treats the values as equally likely. Weight each by its probability."


def _mean_mistakes(given: Distribution) -> Iterator[Mistake]:
    yield Mistake("unweighted", _UNWEIGHTED, _average(list(given.values)))
    likeliest = max(zip(given.probabilities, given.values, strict=True))[1]
    yield Mistake(
        "likeliest-value", "This is the likeliest value. Every value counts toward the mean.", likeliest
    )
    feedback = "This drops the minus signs. A negative value pulls the mean down."
    yield Mistake("signs-dropped", feedback, expectation(map(abs, given.values), given.probabilities))


def _linear_mistakes(given: Distribution, mean: Q) -> Iterator[Mistake]:
    scale, shift = given.scale, given.shift
    yield Mistake("shift-dropped", "This drops the constant, which moves the mean too.", scale * mean)
    yield Mistake("shift-scaled", "This multiplies the constant as well as $X$.", scale * (mean + shift))
    yield Mistake("unweighted", _UNWEIGHTED, scale * _average(list(given.values)) + shift)


def _square_mistakes(given: Distribution, mean: Q) -> Iterator[Mistake]:
    yield Mistake("mean-squared", "This is $E[X]^2$. Square each value before you average.", mean * mean)
    yield Mistake("unweighted", _UNWEIGHTED, _average(given.squares))
    signed = expectation([value * abs(value) for value in given.values], given.probabilities)
    yield Mistake("negative-square", "This keeps a minus sign on the square of a negative value.", signed)


def _variance_mistakes(given: Distribution, mean: Q, square: Q) -> Iterator[Mistake]:
    yield Mistake("not-centred", "This is $E[X^2]$. The variance measures distance from the mean.", square)
    yield Mistake(
        "mean-not-squared", "This subtracts the mean from $E[X^2]$ without squaring it.", square - mean
    )
    yield Mistake("unweighted", _UNWEIGHTED, _average([(value - mean) ** 2 for value in given.values]))
    distance = expectation([abs(value - mean) for value in given.values], given.probabilities)
    yield Mistake(
        "not-squared", "This averages the distances from the mean, and not their squares.", distance
    )


def _statement(given: Distribution) -> Content:
    what = literal(given.meaning) or "a random variable"
    yield f"Let $X$ be {what}. The table gives its distribution."
    rows = [["$x$", *map(cell, given.values)], ["$P(X = x)$", *map(cell, given.probabilities)]]
    yield table(rows, header_columns=1)


def _explain(given: Distribution, mean: Q, square: Q) -> Content:
    chances, shown = given.probabilities, factor(num(mean))
    yield (
        "**Mean.** Weight each value by its probability: "
        f"{equals('E[X]', weighted(chances, given.values), num(mean))}."
    )
    scaled = rf"{num(given.scale)} \times {shown} + {factor(num(given.shift))}"
    yield (
        "**Linear function.** Expectation is linear, so apply the function to the mean: "
        f"{equals(given.linear, scaled, num(given.scale * mean + given.shift))}."
    )
    yield (
        "**Square.** Squaring is not linear, so square each value first: "
        f"{equals('E[X^2]', weighted(chances, given.squares), num(square))}."
    )
    spread = equals(
        "E[X^2] - E[X]^2", f"{num(square)} - ({num(mean)})^2", num(variance(given.values, chances))
    )
    yield f"**Variance.** {spread}."
