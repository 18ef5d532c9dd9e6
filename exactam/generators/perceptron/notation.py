"""The conventions and wording that the two training forms share."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from exactam.authoring import (
    Convention,
    InputError,
    Limit,
    Number,
    Option,
    Q,
    Rng,
    Whole,
    counted,
    dec,
    factor,
)
from exactam.solvers.perceptron import Vector

MAX_EXAMPLES = 20
Numbers = Annotated[tuple[Q, ...], Limit(1, 6)]
Bias = Annotated[
    Literal["first", "last", "none"], Convention("Where the bias stands among the weights, if there is one.")
]
Rate = Annotated[Q, Option("The learning rate."), Limit(0, 100)]
Features = Annotated[int, Option("Features of each example."), Limit(2, 4)]


def check_rate(rate: Q) -> None:
    if not rate:
        raise InputError("the learning rate must be above 0.", "rate")


def learnt(value: Q, rate: Q, label: str = "") -> Number:
    """Under a fractional rate, nothing may hint at whether this value happens to be whole."""
    return (Whole if rate.denominator == 1 else Number)(value, label, decimal=True)


def with_bias(x: Sequence[Q], bias: Bias, one: int = 1) -> Vector:
    """The features, with the constant that the bias multiplies."""
    return {"first": (Q(one), *x), "last": (*x, Q(one)), "none": tuple(x)}[bias]


def weight_names(features: int, bias: Bias) -> dict[str, str]:
    """The id and the maths of each weight, in order."""
    names = {f"w{index}": f"w_{index}" for index in range(1, features + 1)}
    return {"first": {"b": "b", **names}, "last": {**names, "b": "b"}, "none": names}[bias]


def check_length(values: Sequence[Q], weights: Sequence[Q], bias: Bias, place: str) -> None:
    wanted = len(weights) - (bias != "none")
    if len(values) != wanted:
        note = "" if bias == "none" else ' (one is the bias; set the option bias = "none" if there is none)'
        raise InputError(
            f"with {counted(len(weights), 'weight')}{note}, this needs {counted(wanted, 'feature')}, "
            f"not {len(values)}.",
            place,
        )


def scoring(features: int, bias: Bias) -> str:
    inputs = ", ".join(f"x_{index}" for index in range(1, features + 1))
    names = weight_names(features, bias).values()
    terms = " + ".join(name if name == "b" else f"{name} x{name[1:]}" for name in names)
    return f"gives the input $x = ({inputs})$ the score ${terms}$"


def bias_note(bias: Bias) -> str:
    return "" if bias == "none" else " The bias is the weight of an extra feature that is always 1."


def vector(values: Iterable[Q]) -> str:
    return f"({', '.join(map(dec, values))})"


def products(weights: Vector, x: Vector) -> str:
    return " + ".join(
        rf"{factor(dec(w))} \cdot {factor(dec(feature))}" for w, feature in zip(weights, x, strict=True)
    )


def some_inputs(rng: Rng, count: int, features: int) -> list[Vector]:
    """Different points, none with more than one zero."""
    inputs: list[Vector] = []
    while len(inputs) < count:
        x = tuple(Q(rng.between(-4, 4)) for _ in range(features))
        if x not in inputs and x.count(Q(0)) < 2:
            inputs.append(x)
    return inputs
