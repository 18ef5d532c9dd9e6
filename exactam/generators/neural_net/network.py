"""The network that the neural-net forms share: its check, its names, its sampler and its wording."""

from collections.abc import Sequence
from typing import Annotated, Literal

from exactam.authoring import (
    Convention,
    InputError,
    Items,
    Limit,
    Number,
    Q,
    Rng,
    Whole,
    bullets,
    counted,
    dec,
    factor,
)
from exactam.solvers.neural_net import Forward, Layer, Vector

MAX_UNITS = 8

Inputs = Annotated[tuple[Q, ...], Limit(1, MAX_UNITS)]
Layers = Annotated[tuple[Layer, ...], Limit(2, 4)]
Activation = Annotated[
    Literal["relu", "leaky-relu"], Convention("What the hidden units apply to their sums.")
]

LEAKS = {"relu": Q(0), "leaky-relu": Q(1, 10)}
SIZES = {"easy": (2, 2), "medium": (2, 3), "hard": (3, 3)}
"""The numbers of inputs and of hidden units."""
SMALL = (-3, -2, -1, 1, 2, 3)


def check_network(inputs: Vector, layers: Sequence[Layer]) -> None:
    width = len(inputs)
    for depth, (weights, biases) in enumerate(layers):
        place = f"layers[{depth}]"
        if not 1 <= len(weights) <= MAX_UNITS:
            raise InputError(
                f"a layer needs from 1 to {MAX_UNITS} units, one row for each.", f"{place}.weights"
            )
        for unit, row in enumerate(weights):
            if len(row) != width:
                raise InputError(
                    f"this unit needs {counted(width, 'weight')}, not {len(row)}.", f"{place}.weights[{unit}]"
                )
        width = len(weights)
        if len(biases) != width:
            raise InputError(
                f"this layer needs {counted(width, 'bias', 'biases')}, not {len(biases)}.", f"{place}.biases"
            )
    if width != 1:
        raise InputError(
            "the last layer must have one unit, the output.", f"layers[{len(layers) - 1}].weights"
        )


def unit_names(inputs: Vector, layers: Sequence[Layer]) -> list[list[str]]:
    """Maths for each input and unit, level by level."""
    sizes = [len(inputs), *(len(layer.biases) for layer in layers[:-1])]
    return [
        *(
            [f"{letter}_{unit + 1}" for unit in range(size)]
            for letter, size in zip("xhgk", sizes, strict=False)
        ),
        ["y"],
    ]


def all_numbers(inputs: Vector, layers: Sequence[Layer]) -> list[Q]:
    return [*inputs, *(number for weights, biases in layers for row in (*weights, biases) for number in row)]


def answer_kind(given: Vector, layers: Sequence[Layer], leak: Q) -> type[Number]:
    """Where only whole numbers are given, every answer is whole and needs no rule for rounding."""
    return Whole if all(number.denominator == 1 for number in (leak, *all_numbers(given, layers))) else Number


def drawn_inputs(rng: Rng, count: int) -> list[int]:
    """No two have the same size, so that mixing them up shows."""
    return [size * rng.choice((-1, 1)) for size in rng.sample((1, 2, 3), count)]


def drawn_unit(rng: Rng, inputs: Sequence[int], *, active: bool) -> list[int]:
    """The weights and then the bias of a unit whose sum has one digit, and is positive if it is active."""
    while True:
        unit = [rng.choice(SMALL) for _ in range(len(inputs) + 1)]
        total = sum(weight * value for weight, value in zip(unit, (*inputs, 1), strict=True))
        if 0 < abs(total) < 10:
            return unit if (total > 0) == active else [-number for number in unit]


def with_output(rng: Rng, hidden: Sequence[Sequence[int]]) -> tuple[Layer, ...]:
    """Those drawn units, and an output whose weights all differ."""
    output = [*rng.sample(SMALL, len(hidden)), rng.choice(SMALL)]
    return tuple(
        Layer(tuple(tuple(map(Q, unit[:-1])) for unit in units), tuple(Q(unit[-1]) for unit in units))
        for units in (hidden, [output])
    )


def opening(activation: str) -> str:
    applied = r"the ReLU, $\max(0, z)$" if activation == "relu" else r"the leaky ReLU, $\max(0.1 z, z)$"
    return (
        "In this network, each unit multiplies its inputs by their weights, adds them up and adds its bias "
        f"$b$. A hidden unit then passes this sum $z$ through {applied}. "
        "The output unit applies nothing: $y$ is its sum."
    )


def forward_steps(layers: Sequence[Layer], trace: Forward) -> Items:
    names, lines = unit_names(trace.activations[0], layers), []
    for depth, (weights, biases) in enumerate(layers):
        for unit, name in enumerate(names[depth + 1]):
            pairs = zip(weights[unit], trace.activations[depth], strict=True)
            terms = [rf"{factor(dec(weight))} \cdot {factor(dec(value))}" for weight, value in pairs]
            working = f"{' + '.join([*terms, factor(dec(biases[unit]))])} = {dec(trace.sums[depth][unit])}"
            result = dec(trace.activations[depth + 1][unit])
            lines.append(f"$y = {working}$." if name == "y" else f"$z = {working}$, so ${name} = {result}$.")
    return bullets(lines)
