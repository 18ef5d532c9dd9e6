"""The forward pass of a drawn network."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    coordinates,
    entered,
    form,
    greatest,
    total,
)
from exactam.generators.neural_net.figure import fits, show
from exactam.generators.neural_net.network import (
    LEAKS,
    SIZES,
    Activation,
    Inputs,
    Layers,
    answer_kind,
    check_network,
    drawn_inputs,
    drawn_unit,
    forward_steps,
    opening,
    unit_names,
    with_output,
)
from exactam.solvers.neural_net import Forward, Layer, forward


class Rules(NamedTuple):
    activation: Activation = "relu"
    difficulty: Difficulty = "medium"


class Network(NamedTuple):
    inputs: Inputs
    layers: Layers

    def check(self) -> None:
        check_network(self.inputs, self.layers)


def networks(rng: Rng, rules: Rules) -> Iterator[Network]:
    """Just one hidden unit has a negative sum."""
    sources, units = SIZES[rules.difficulty]
    while True:
        inputs, idle = drawn_inputs(rng, sources), rng.below(units)
        hidden = [drawn_unit(rng, inputs, active=at != idle) for at in range(units)]
        yield Network(tuple(map(Q, inputs)), with_output(rng, hidden))


def facts(net: Network, rules: Rules) -> dict[str, Any]:
    trace = forward(net.layers, net.inputs, LEAKS[rules.activation])
    return {"sums": trace.sums, "activations": trace.activations[1:], "output": trace.sums[-1][0]}


@form("neural-net/forward-pass", "A forward pass", sample=networks, facts=facts, primary=True)
def forward_pass(net: Network, rules: Rules) -> Problem:
    """The value of each hidden unit and the output of a small network."""
    leak, names = LEAKS[rules.activation], unit_names(*net)
    trace, number = forward(net.layers, net.inputs, leak), answer_kind(*net, leak)
    hidden = [name for level in names[1:-1] for name in level]
    boxes = {name: "hidden." + name.replace("_", "") for name in hidden}
    drawn = fits(*net)

    def inner(run: Forward) -> list[Q]:
        return [value for level in run.activations[1:-1] for value in level]

    def summed(depth: int, unit: int) -> Term:
        weights, biases = net.layers[depth]
        return total(
            [biases[unit], *(entered(boxes[n]) * w for n, w in zip(names[depth], weights[unit], strict=True))]
        )

    parts = [
        Part(
            "hidden",
            "Find the value of each hidden unit, after its activation."
            + " Each answer goes in the box below its unit on the figure." * drawn,
            lambda: coordinates(
                {
                    name.replace("_", ""): number(value, f"${name}$", decimal=True)
                    for name, value in zip(hidden, inner(trace), strict=True)
                }
            ),
            _mistakes(net, leak, inner),
            follows=lambda: {
                name.replace("_", ""): greatest([summed(depth, unit), summed(depth, unit) * leak])
                for depth in range(1, len(net.layers) - 1)
                for unit, name in enumerate(names[depth + 1])
            },
            choice_prompt=f"What are the values $({', '.join(hidden)})$ of the hidden units, after their "
            "activation?",
            choices=4,
        ),
        Part(
            "output",
            "What is the output $y$?" + " The answer goes in the box below $y$ on the figure." * drawn,
            number(trace.sums[-1][0], "$y$", decimal=True),
            _output_mistakes(net, leak, trace),
            weight=2,  # more than the hidden units, one of which can be guessed to be 0
            follows=lambda: summed(len(net.layers) - 1, 0),
            choice_prompt="What is the output $y$?",
        ),
    ]
    return Problem(
        statement=_statement(net, rules, boxes | {"y": "output"}),
        parts=parts,
        solution=_explain(net.layers, trace),
        workload=sum(len(row) for layer in net.layers for row in layer.weights),
    )


def _mistakes(net: Network, leak: Q, answer: Callable[[Forward], object]) -> Iterator[Mistake]:
    feedback = "This passes each sum on as it is. A hidden unit applies its activation first."
    yield Mistake("no-activation", feedback, answer(forward(net.layers, net.inputs, Q(1))))
    for name, sign, feedback in (
        ("no-bias", 0, "This leaves out the biases."),
        ("bias-subtracted", -1, "This subtracts each bias, like a threshold. It is added."),
    ):
        layers = [Layer(weights, [sign * bias for bias in biases]) for weights, biases in net.layers]
        yield Mistake(name, feedback, answer(forward(layers, net.inputs, leak)))
    feedback = "This takes the size of a negative sum. Look again at what the activation does to it."
    yield Mistake("absolute-value", feedback, answer(forward(net.layers, net.inputs, Q(-1))))


def _output_mistakes(net: Network, leak: Q, trace: Forward) -> Iterator[Mistake]:
    yield from _mistakes(net, leak, lambda wrong: wrong.sums[-1][0])
    yield Mistake(
        "output-bias-dropped", "The output has a bias too.", trace.sums[-1][0] - net.layers[-1].biases[0]
    )


def _statement(net: Network, rules: Rules, boxes: dict[str, str]) -> Content:
    yield opening(rules.activation)
    yield from show(net.inputs, net.layers, boxes)


def _explain(layers: Sequence[Layer], trace: Forward) -> Content:
    yield "Work from the inputs to the output, one unit at a time."
    yield forward_steps(layers, trace)
