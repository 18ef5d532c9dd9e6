"""A network with one training example: its instance, its sampler, and both passes over it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import Convention, Difficulty, InputError, Limit, Q, Rng
from exactam.generators.neural_net.network import (
    LEAKS,
    SIZES,
    SMALL,
    Activation,
    Inputs,
    Layers,
    check_network,
    drawn_inputs,
    drawn_unit,
    with_output,
)
from exactam.solvers.neural_net import Backward, Forward, backward, forward, gradient_step

_RATES = (Q(1, 10), Q(1, 10), Q(1, 5))


class Rules(NamedTuple):
    activation: Activation = "relu"
    loss: Annotated[
        Literal["half-squared", "squared"], Convention("Whether the squared error is halved.")
    ] = "half-squared"
    difficulty: Difficulty = "medium"


class Example(NamedTuple):
    inputs: Inputs
    layers: Layers
    target: Q
    input: Annotated[int, Limit(1, None)] = 1  # the weight that is asked joins this input to this unit
    unit: Annotated[int, Limit(1, None)] = 1
    rate: Q = Q(1, 10)

    def check(self) -> None:
        check_network(self.inputs, self.layers)
        if self.input > len(self.inputs):
            raise InputError(f"there are only {len(self.inputs)} inputs.", "input")
        if self.unit > len(self.layers[0].biases):
            raise InputError(f"the first hidden layer has only {len(self.layers[0].biases)} units.", "unit")
        if self.rate <= 0:
            raise InputError("the learning rate must be positive.", "rate")

    def last_unit(self) -> int:
        """The unit of the last hidden layer whose weight is asked, from 0."""
        return min(self.unit, len(self.layers[-2].biases)) - 1


def examples(rng: Rng, rules: Rules) -> Iterator[Example]:
    """Twins share the weight that is asked, so that every new weight on offer lies near the old one."""
    (sources, units), rate = SIZES[rules.difficulty], rng.choice(_RATES)
    source, unit, weight = rng.below(sources), rng.below(units), rng.choice(SMALL)
    while True:
        inputs = drawn_inputs(rng, sources)
        asked = drawn_unit(rng, inputs, active=True)
        # An input of size 1 would hide whether it was multiplied in.
        if abs(inputs[source]) == 1 or abs(asked[source]) != abs(weight):
            continue
        # Changing the sign of both an input and its weight leaves the sum alone.
        inputs[source] *= weight // asked[source]
        asked[source] = weight
        idle = (unit + rng.between(1, units - 1)) % units
        hidden = [asked if at == unit else drawn_unit(rng, inputs, active=at != idle) for at in range(units)]
        values, layers = tuple(map(Q, inputs)), with_output(rng, hidden)
        [output] = forward(layers, values, LEAKS[rules.activation]).sums[-1]
        target = Q(int(output) + rng.choice((-1, 1)) * rng.between(2, 5))
        yield Example(values, layers, target, source + 1, unit + 1, rate)


class Run(NamedTuple):
    """Both passes. The backward one is of the output, so the loss's derivatives are ``error`` times it."""

    trace: Forward
    slopes: Backward
    error: Q


def run(example: Example, rules: Rules, *, backward_leak: Q | None = None) -> Run:
    leak = LEAKS[rules.activation]
    trace = forward(example.layers, example.inputs, leak)
    slopes = backward(example.layers, trace, [Q(1)], leak if backward_leak is None else backward_leak)
    return Run(trace, slopes, (trace.sums[-1][0] - example.target) * (2 if rules.loss == "squared" else 1))


def facts(example: Example, rules: Rules) -> dict[str, Any]:
    trace, _, error = run(example, rules)
    gradient = backward(example.layers, trace, [error], LEAKS[rules.activation]).gradient
    return {
        "output": trace.sums[-1][0],
        "gradient": gradient,
        "layers_after_step": gradient_step(example.layers, gradient, example.rate),
    }
