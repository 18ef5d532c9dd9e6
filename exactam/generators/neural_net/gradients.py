"""Derivatives of the loss by backpropagation, and a step of gradient descent."""

from collections.abc import Callable, Iterator

from exactam.authoring import (
    Boxes,
    Content,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Term,
    bullets,
    dec,
    entered,
    factor,
    form,
)
from exactam.generators.neural_net.figure import fits, show
from exactam.generators.neural_net.network import LEAKS, answer_kind, forward_steps, opening, unit_names
from exactam.generators.neural_net.training import Example, Rules, Run, examples, facts, run

Slopes = dict[str, Q]
"""Derivatives by the output y, the weights v and w, and the bias b and input x at the two ends of w."""


def _slopes(example: Example, passes: Run, scale: Q) -> Slopes:
    unit, source, gradient = example.unit - 1, example.input - 1, passes.slopes.gradient
    return {
        "y": scale,
        "v": scale * gradient[-1].weights[0][example.last_unit()],
        "w": scale * gradient[0].weights[unit][source],
        "b": scale * gradient[0].biases[unit],
        "x": scale * passes.slopes.by_activation[0][source],
    }


def _by(name: str) -> str:
    return rf"\partial L / \partial {name}"


@form("neural-net/backpropagation", "Backpropagation", sample=examples, facts=facts)
def backpropagation(example: Example, rules: Rules) -> Problem:
    """Derivatives of the loss by the output, by a weight in each layer, and by an input."""
    passes = run(example, rules)
    slopes, unscaled = _slopes(example, passes, passes.error), _slopes(example, passes, Q(1))
    number = answer_kind([*example.inputs, example.target], example.layers, LEAKS[rules.activation])

    def answer(key: str, name: str) -> Number:
        return number(slopes[key], f"${_by(name)}$", decimal=True)

    def rule(key: str) -> Term:
        return entered("outer.y") * unscaled[key]

    source = f"x_{example.input}"
    parts = [
        Part(
            "outer",
            f"Find ${_by('y')}$ and ${_by('v')}$.",
            lambda: Boxes({name: answer(name, name) for name in "yv"}),
            _mistakes(example, rules, passes, lambda wrong: wrong),
            follows=lambda: {"v": rule("v")},
            choice_prompt=f"What is ${_by('v')}$?",
            choice_box="v",
            choices=4,
        ),
        Part(
            "inner",
            f"What is ${_by('w')}$?",
            answer("w", "w"),
            _mistakes(example, rules, passes, lambda wrong: wrong["w"]),
            follows=lambda: rule("w"),
        ),
        Part(
            "input",
            f"What is ${_by(source)}$?",
            answer("x", source),
            _mistakes(example, rules, passes, lambda wrong: wrong["x"]),
            follows=lambda: rule("x"),
            reveals=["inner"],
        ),
    ]
    return Problem(
        statement=_statement(example, rules, passes),
        parts=parts,
        solution=_explain(example, rules, passes, ("v", "w", "x")),
        workload=_weights(example),
        worthwhile=bool(slopes["x"]),
    )


@form("neural-net/gradient-step", "A step of gradient descent", sample=examples, facts=facts)
def descent(example: Example, rules: Rules) -> Problem:
    """Two weights and a bias after one step of gradient descent on one example."""
    passes, first = run(example, rules), example.layers[0]
    slopes = _slopes(example, passes, passes.error)
    old = {
        "v": example.layers[-1].weights[0][example.last_unit()],
        "w": first.weights[example.unit - 1][example.input - 1],
        "b": first.biases[example.unit - 1],
    }

    def stepped(slopes: Slopes, rate: Q = example.rate) -> dict[str, Q]:
        return {name: value - rate * slopes[name] for name, value in old.items()}

    def mistakes() -> Iterator[Mistake]:
        yield Mistake(
            "uphill", "This adds the gradient. Descent subtracts it.", stepped(slopes, -example.rate)
        )
        yield Mistake("no-rate", "This leaves out the learning rate.", stepped(slopes, Q(1)))
        yield from (
            wrong for wrong in _mistakes(example, rules, passes, stepped) if wrong.name != "sign-flipped"
        )

    def explain() -> Content:
        yield from _explain(example, rules, passes, ("v", "w", "b"))
        yield r"**The step.** Subtract $\eta$ times each derivative."
        yield bullets(
            rf"${name} \leftarrow {dec(old[name])} - {dec(example.rate)} \cdot {factor(dec(slopes[name]))} "
            rf"= {dec(new)}$"
            for name, new in stepped(slopes).items()
        )

    step = (
        rf"One step of gradient descent on $L$, with the learning rate $\eta = {dec(example.rate)}$, "
        r"updates all weights and biases at once."
    )
    part = Part(
        "updated",
        f"{step} Find the new values of $v$, $w$ and the bias $b$ of $h_{example.unit}$.",
        lambda: Boxes(
            {name: Number(new, f"new ${name}$", decimal=True) for name, new in stepped(slopes).items()}
        ),
        mistakes(),
        weight=3,
        choice_prompt=f"{step} What is the new value of $w$?",
        choice_box="w",
    )
    return Problem(_statement(example, rules, passes), [part], explain(), workload=_weights(example))


def _weights(example: Example) -> int:
    return sum(len(row) for layer in example.layers for row in layer.weights)


def _mistakes(
    example: Example, rules: Rules, passes: Run, answer: Callable[[Slopes], object]
) -> Iterator[Mistake]:
    for name, scale, feedback in (
        ("sign-flipped", -passes.error, "Check the sign: differentiate the loss by $y$, not by $t$."),
        (
            "factor-of-two",
            passes.error / 2 if rules.loss == "squared" else passes.error * 2,
            "Check the factor of 2 that comes from the square, against the loss as it is defined here.",
        ),
        (
            "loss-left-out",
            Q(1),
            f"This is a derivative of $y$. The chain rule multiplies it by ${_by('y')}$.",
        ),
    ):
        yield Mistake(name, feedback, answer(_slopes(example, passes, scale)))
    feedback = "This treats every hidden unit's slope as 1. Look at the sign of its sum."
    yield Mistake(
        "slope-ignored",
        feedback,
        answer(_slopes(example, run(example, rules, backward_leak=Q(1)), passes.error)),
    )
    right = _slopes(example, passes, passes.error)
    weight = example.layers[0].weights[example.unit - 1][example.input - 1]
    feedback = "The derivative of a product by its weight is the value that the weight multiplies."
    yield Mistake("input-left-out", feedback, answer(right | {"v": passes.error, "w": right["b"]}))
    yield Mistake("weight-for-input", feedback, answer(right | {"w": right["b"] * weight}))
    feedback = "An input reaches the output along several paths. Add up all of them."
    yield Mistake("one-path", feedback, answer(right | {"x": right["b"] * weight}))


def _statement(example: Example, rules: Rules, passes: Run) -> Content:
    names, last = unit_names(example.inputs, example.layers), example.last_unit()
    kinked = any(total == 0 for sums in passes.trace.sums[:-1] for total in sums)
    yield (
        opening(rules.activation)
        + f" At $z = 0$, take the activation's slope to be ${dec(LEAKS[rules.activation])}$." * kinked
    )
    bold = [(0, example.unit - 1, example.input - 1), (len(example.layers) - 1, 0, last)]
    yield from show(example.inputs, example.layers, bold=bold)
    half = r"\frac{1}{2}" * (rules.loss == "half-squared")
    yield (
        f"The target is $t = {dec(example.target)}$ and the loss is $L = {half}(y - t)^2$. Let $w$ be the "
        f"weight from $x_{example.input}$ to $h_{example.unit}$, and $v$ the weight from "
        f"${names[-2][last]}$ to $y$."
        + " Their arrows are drawn thick."
        * fits(example.inputs, example.layers)
    )


def _explain(example: Example, rules: Rules, passes: Run, wanted: tuple[str, ...]) -> Content:
    trace, back, error = passes
    names, slopes = unit_names(example.inputs, example.layers), _slopes(example, passes, error)
    unit, source, last = example.unit - 1, example.input - 1, example.last_unit()

    def product(*numbers: Q) -> str:
        return r" \cdot ".join(factor(dec(number)) for number in numbers)

    def paths(depth: int, source: int) -> str:
        rows = zip(back.by_sum[depth], example.layers[depth].weights, strict=True)
        return " + ".join(product(error * delta, row[source]) for delta, row in rows)

    yield "**Forward.**"
    yield forward_steps(example.layers, trace)
    gap = f"{dec(trace.sums[-1][0])} - {factor(dec(example.target))}"
    working = f"2(y - t) = 2({gap})" if rules.loss == "squared" else f"y - t = {gap}"
    yield (
        rf"**Backward.** At the output, ${_by('y')} = {working} = {dec(error)}$. Write $\delta$ for the "
        "derivative of $L$ by a hidden unit's sum. It is what comes back through the unit's outgoing "
        "weights, times the slope of its activation."
    )
    yield bullets(
        f"For ${name}$, the slope is ${dec(1 if trace.sums[depth][at] > 0 else LEAKS[rules.activation])}$ "
        rf"and ${paths(depth + 1, at)} = {dec(error * back.by_activation[depth + 1][at])}$ comes back, so "
        rf"$\delta = {dec(error * back.by_sum[depth][at])}$."
        for depth in reversed(range(len(example.layers) - 1))
        for at, name in enumerate(names[depth + 1])
    )
    lines = {
        "v": rf"${_by('v')} = {_by('y')} \cdot {names[-2][last]} = "
        rf"{product(error, trace.activations[-2][last])}",
        "w": rf"With the $\delta$ of $h_{unit + 1}$, ${_by('w')} = \delta \cdot x_{source + 1} = "
        rf"{product(slopes['b'], example.inputs[source])}",
        "b": rf"For the bias of $h_{unit + 1}$, ${_by('b')} = \delta",
        "x": f"Over all paths, ${_by(f'x_{source + 1}')} = {paths(0, source)}",
    }
    yield "The derivatives follow."
    yield bullets(f"{lines[name]} = {dec(slopes[name])}$." for name in wanted)
