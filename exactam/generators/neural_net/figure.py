"""Showing a network: drawn if it is small, and otherwise as a table for each layer."""

from collections.abc import Mapping, Sequence
from math import dist

from exactam.authoring import (
    Content,
    Drawing,
    Figure,
    Node,
    Pen,
    Q,
    between,
    dec,
    listed,
    side_by_side,
    table,
    text_width,
)
from exactam.generators.neural_net.network import all_numbers, unit_names
from exactam.solvers.neural_net import Layer, Vector

_ACROSS, _RADIUS = 176, 13
_LABEL_AT = 0.22
"""How far along an arrow its weight stands: past the spread of one unit's arrows, before any two cross."""

Edge = tuple[int, int, int]
"""The layer, the unit in it, and which of its inputs."""


def fits(inputs: Vector, layers: Sequence[Layer]) -> bool:
    """Whether the network is small enough to draw."""
    return (
        len(layers) == 2
        and max(len(inputs), len(layers[0].biases)) <= 3
        and all(len(dec(number).lstrip("-")) <= 3 for number in all_numbers(inputs, layers))
    )


def show(
    inputs: Vector, layers: Sequence[Layer], boxes: Mapping[str, str] | None = None, bold: Sequence[Edge] = ()
) -> Content:
    """``boxes`` are the places to answer, by the unit's name."""
    if fits(inputs, layers):
        yield _drawn(inputs, layers, boxes or {}, bold)
        return
    names = unit_names(inputs, layers)
    yield f"The inputs are {_given(names[0], inputs)}."
    yield side_by_side(
        *(
            table(
                [
                    ["Unit", *(f"from ${name}$" for name in names[depth]), "$b$"],
                    *(
                        [f"${name}$", *(f"${dec(number)}$" for number in (*row, bias))]
                        for name, row, bias in zip(names[depth + 1], *layer, strict=True)
                    ),
                ],
                header_columns=1,
            )
            for depth, layer in enumerate(layers)
        )
    )


def _given(names: Sequence[str], inputs: Vector) -> str:
    return listed(f"${name} = {dec(value)}$" for name, value in zip(names, inputs, strict=True))


def _drawn(inputs: Vector, layers: Sequence[Layer], boxes: Mapping[str, str], bold: Sequence[Edge]) -> Figure:
    drawing, names = Drawing(), unit_names(inputs, layers)
    down = 84 if boxes else 68  # a unit's box must not seem to belong with the bias below it
    nodes = [
        [
            drawing.node((depth * _ACROSS, (unit - (len(level) - 1) / 2) * down), f"${name}$", radius=_RADIUS)
            for unit, name in enumerate(level)
        ]
        for depth, level in enumerate(names)
    ]
    # An unseen point keeps the figure the same size in every variant.
    drawing.line((-62, 0), (-62, 0), pen="none")
    for name, node, value in zip(names[0], nodes[0], inputs, strict=True):
        drawing.label((node.x - _RADIUS - 5, node.y), f"${name} = {dec(value)}$", anchor="end")
    sentences = [f"A network with the inputs {_given(names[0], inputs)}."]
    for depth, (weights, biases) in enumerate(layers):
        for unit, (name, node) in enumerate(zip(names[depth + 1], nodes[depth + 1], strict=True)):
            drawing.label((node.x, node.y - 23), f"$b = {dec(biases[unit])}$", size=9)
            if name in boxes:
                drawing.slot((node.x, node.y + 25), boxes[name], width=32)
            for source, weight in enumerate(weights[unit]):
                _connect(drawing, nodes[depth][source], node, weight, (depth, unit, source) in bold)
            incoming = listed(
                f"${dec(w)}$ from ${of}$" for w, of in zip(weights[unit], names[depth], strict=True)
            )
            sentences.append(f"${name}$ has the weights {incoming}, and the bias ${dec(biases[unit])}$.")
    return drawing.figure(" ".join(sentences))


def _connect(drawing: Drawing, source: Node, target: Node, weight: Q, bold: bool) -> None:
    """An arrow with a gap for its weight, which so cannot be taken for another arrow's."""
    # Without its sign, a weight could borrow a minus from the line beside it.
    text = f"${'+' * (weight > 0)}{dec(weight)}$"
    start, end = (source.x, source.y), (target.x, target.y)
    rim, gap = _RADIUS / dist(start, end), (text_width(text, 9) / 2 + 3) / _ACROSS
    pen: Pen = "bold" if bold else "thin"
    drawing.line(between(start, end, rim), between(start, end, _LABEL_AT - gap), pen=pen)
    drawing.label(between(start, end, _LABEL_AT), text, size=9)
    drawing.arrow(between(start, end, _LABEL_AT + gap), between(start, end, 1 - rim), pen=pen)
