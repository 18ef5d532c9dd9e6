"""Fully connected networks with piecewise linear units: the forward pass, backpropagation and softmax."""

from collections.abc import Sequence
from typing import NamedTuple

from exactam.rational import Q

Vector = Sequence[Q]


class Layer(NamedTuple):
    weights: Sequence[Vector]
    """One row for each unit, holding its weight on each input."""
    biases: Vector


class Forward(NamedTuple):
    sums: list[Vector]
    """The weighted sums of each layer, before the activation."""
    activations: list[Vector]
    """The inputs, then the outputs of each layer."""


class Backward(NamedTuple):
    by_sum: list[Vector]
    """The derivative of the loss by each entry of ``Forward.sums``."""
    by_activation: list[Vector]
    """The derivative of the loss by each entry of ``Forward.activations``."""
    gradient: list[Layer]


def dot(left: Vector, right: Vector) -> Q:
    return sum([a * b for a, b in zip(left, right, strict=True)], Q(0))


def forward(layers: Sequence[Layer], inputs: Vector, leak: Q) -> Forward:
    """Hidden units give z if z > 0 and ``leak * z`` otherwise; a leak of 0 is ReLU. Outputs are linear."""
    trace = Forward([], [inputs])
    for depth, layer in enumerate(layers, 1):
        sums = [dot(row, trace.activations[-1]) + bias for row, bias in zip(*layer, strict=True)]
        trace.sums.append(sums)
        trace.activations.append(sums if depth == len(layers) else [z if z > 0 else leak * z for z in sums])
    return trace


def backward(layers: Sequence[Layer], trace: Forward, by_output: Vector, leak: Q) -> Backward:
    """Carry the loss's derivative by the outputs back to the inputs. A unit's slope at 0 is ``leak``."""
    result = Backward([], [by_output], [])
    for depth in reversed(range(len(layers))):
        deltas = result.by_activation[0]
        if depth < len(layers) - 1:
            deltas = [d if z > 0 else leak * d for d, z in zip(deltas, trace.sums[depth], strict=True)]
        by_weight = [[delta * value for value in trace.activations[depth]] for delta in deltas]
        columns = zip(*layers[depth].weights, strict=True)
        result.by_sum.insert(0, deltas)
        result.gradient.insert(0, Layer(by_weight, deltas))
        result.by_activation.insert(0, [dot(column, deltas) for column in columns])
    return result


def gradient_step(layers: Sequence[Layer], gradient: Sequence[Layer], rate: Q) -> list[Layer]:
    def step(values: Vector, slopes: Vector) -> Vector:
        return [value - rate * slope for value, slope in zip(values, slopes, strict=True)]

    return [
        Layer(list(map(step, layer.weights, slopes.weights)), step(layer.biases, slopes.biases))
        for layer, slopes in zip(layers, gradient, strict=True)
    ]


def softmax(exponentials: Vector) -> Vector:
    """The probabilities of logits given as exp(z), which keeps them rational."""
    total = sum(exponentials, Q(0))
    return [value / total for value in exponentials]


def cross_entropy_gradient(probabilities: Vector, label: int) -> Vector:
    """The derivative of -ln p[label] by each logit."""
    return [p - 1 if index == label else p for index, p in enumerate(probabilities)]
