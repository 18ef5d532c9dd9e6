"""The network that the neural-net forms share: its check, its names, its sampler and its wording."""

from collections.abc import Sequence
from typing import Annotated, Literal

from exactam.authoring import Convention, InputError, Items, Limit, Q, Rng, bullets, counted, dec, factor
from exactam.solvers.neural_net import Forward, Layer, Vector, forward

MAX_UNITS = 8

Inputs = Annotated[tuple[Q, ...], Limit(1, MAX_UNITS)]
Layers = Annotated[tuple[Layer, ...], Limit(2, 4)]
Activation = Annotated[
    Literal["relu", "leaky-relu"], Convention("What the hidden units apply to their sums.")
]

LEAKS = {"relu": Q(0), "leaky-relu": Q(1, 10)}
SIZES = {"easy": (2, 2), "medium": (2, 3), "hard": (3, 3)}
"""The numbers of inputs and of hidden units."""
_SMALL = tuple(map(Q, (-3, -2, -1, 1, 2, 3)))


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


def small(rng: Rng, count: int) -> tuple[Q, ...]:
    return tuple(rng.choice(_SMALL) for _ in range(count))


def network(rng: Rng, size: tuple[int, int], idle: int) -> tuple[tuple[Q, ...], tuple[Layer, ...]]:
    """One hidden layer, in which only the unit ``idle`` has a negative sum, and none has a sum of 0."""
    inputs, biases = small(rng, size[0]), []
    rows: list[Vector] = []
    while len(rows) < size[1]:
        row, bias = small(rng, size[0]), rng.choice(_SMALL)
        [[total]] = forward([Layer([row], [bias])], inputs, Q(0)).sums
        if 0 < abs(total) < 10:
            sign = 1 if (total < 0) == (len(rows) == idle) else -1
            rows.append(tuple(sign * weight for weight in row))
            biases.append(sign * bias)
    return inputs, (Layer(tuple(rows), tuple(biases)), Layer((small(rng, size[1]),), small(rng, 1)))


def unit_rule(activation: str) -> str:
    applied = r"the ReLU, $\max(0, z)$" if activation == "relu" else r"the leaky ReLU, $\max(0.1 z, z)$"
    return (
        "Each unit multiplies its inputs by their weights, adds them up and adds its bias $b$. A hidden "
        "unit then "
        f"passes this sum $z$ through {applied}. The output $y$ is just its sum."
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
