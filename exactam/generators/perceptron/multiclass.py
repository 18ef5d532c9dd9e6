"""One pass of the perceptron rule with a weight vector for each class."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    Table,
    dec,
    form,
    listed,
    side_by_side,
    steps,
    table,
)
from exactam.generators.perceptron.notation import (
    MAX_EXAMPLES,
    Bias,
    Features,
    Numbers,
    Rate,
    bias_note,
    check_length,
    check_rate,
    learnt,
    products,
    scoring,
    some_inputs,
    vector,
    weight_names,
    with_bias,
)
from exactam.solvers.perceptron import MulticlassStep, Vector, dot, shifted, train_multiclass

_EXAMPLES = {"easy": 2, "medium": 3, "hard": 5}


class Rules(NamedTuple):
    classes: Annotated[int, Option("How many classes."), Limit(2, 5)] = 3
    features: Features = 2
    rate: Rate = Q(1)
    bias: Bias = "first"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        check_rate(self.rate)


class Example(NamedTuple):
    x: Numbers
    label: Symbol


class Training(NamedTuple):
    class_weights: Annotated[dict[Symbol, Numbers], Limit(2, 8)]
    examples: Annotated[tuple[Example, ...], Limit(1, MAX_EXAMPLES)]

    def check(self) -> None:
        if len(set(map(len, self.class_weights.values()))) > 1:
            raise InputError("every class needs the same number of weights.", "class_weights")
        for place, example in enumerate(self.examples):
            if example.label not in self.class_weights:
                raise InputError(f'there is no class "{example.label}".', f"examples[{place}].label")

    def classes(self) -> list[str]:
        """In alphabetical order, which settles ties."""
        return sorted(self.class_weights, key=lambda name: (name.lower(), name))

    def start(self) -> list[Vector]:
        return [self.class_weights[name] for name in self.classes()]

    def data(self, bias: Bias, one: int = 1) -> list[tuple[Vector, int]]:
        return [(with_bias(x, bias, one), self.classes().index(label)) for x, label in self.examples]


def trainings(rng: Rng, rules: Rules) -> Iterator[Training]:
    classes, names = "PQRST"[: rules.classes], weight_names(rules.features, rules.bias)
    while True:
        inputs = some_inputs(rng, _EXAMPLES[rules.difficulty], rules.features)
        start = {name: tuple(Q(rng.between(-3, 3)) for _ in names) for name in classes}
        if len(set(start.values())) == len(start):
            yield Training(start, tuple(Example(x, rng.choice(classes)) for x in inputs))


def facts(run: Training, rules: Rules) -> dict[str, Any]:
    trace, classes = train_multiclass(run.start(), run.data(rules.bias), rules.rate), run.classes()
    history = [dict(zip(classes, step.weights, strict=True)) for step in trace]
    return {
        "predictions": [classes[step.predicted] for step in trace],
        "weights_after_each": history,
        "final_weights": history[-1],
    }


@form("perceptron/multiclass", "A multiclass perceptron", sample=trainings, facts=facts)
def multiclass(run: Training, rules: Rules) -> Problem:
    """The prediction for each example of one pass, and every class's weights afterwards."""
    start, classes = run.start(), run.classes()
    for place, example in enumerate(run.examples):
        check_length(example.x, start[0], rules.bias, f"examples[{place}].x")
    trace = train_multiclass(start, run.data(rules.bias), rules.rate)
    names, errors = weight_names(len(run.examples[0].x), rules.bias), sum(step.updated for step in trace)
    parts = [
        Part(
            "predictions",
            "During training, which class is predicted for each example, in order?",
            lambda: Boxes(
                {
                    str(n): OneOf(classes[step.predicted], classes, f"example {n}")
                    for n, step in enumerate(trace, 1)
                },
                lambda *texts: ", ".join(texts),
            ),
            _prediction_mistakes(run, rules),
        ),
        Part(
            "weights",
            "Write each class's weights after the last example.",
            lambda: _weights_answer(classes, names, trace[-1].weights, rules.rate),
            _mistakes(run, rules, lambda wrong: [weight for line in wrong[-1].weights for weight in line]),
            weight=2,
            blocks=_blank_weights(classes, names),
            choice_prompt=f"What is $w_1$ of class {classes[0]} after the last example?",
            choice_box=f"{classes[0]}-w1",
        ),
    ]
    return Problem(
        statement=_statement(run, rules, names),
        parts=parts,
        solution=_explain(run, rules, names, trace),
        workload=len(names) * (len(classes) * len(trace) + 2 * errors),
        worthwhile=errors > 1 and trace[-1].weights[0] != start[0],
    )


def _weights_answer(classes: list[str], names: dict[str, str], weights: tuple[Vector, ...], rate: Q) -> Boxes:
    size = len(names)
    return Boxes(
        {
            f"{label}-{name}": learnt(weight, rate, f"${maths}$ of {label}")
            for label, line in zip(classes, weights, strict=True)
            for (name, maths), weight in zip(names.items(), line, strict=True)
        },
        lambda *texts: "; ".join(
            f"{label}: ({', '.join(texts[size * place : size * (place + 1)])})"
            for place, label in enumerate(classes)
        ),
    )


def _by_class(classes: list[str], names: dict[str, str], cells: list[list[str]], caption: str = "") -> Table:
    rows = [[label, *line] for label, line in zip(classes, cells, strict=True)]
    return table(
        [["Class", *(f"${maths}$" for maths in names.values())], *rows], header_columns=1, caption=caption
    )


def _printed(weights: list[Vector]) -> list[list[str]]:
    return [[f"${dec(weight)}$" for weight in line] for line in weights]


def _blank_weights(classes: list[str], names: dict[str, str]) -> Content:
    yield _by_class(classes, names, [[f"[[weights.{label}-{name}]]" for name in names] for label in classes])


def _prediction_mistakes(run: Training, rules: Rules) -> Iterator[Mistake]:
    classes = run.classes()
    yield from _mistakes(run, rules, lambda wrong: [classes[step.predicted] for step in wrong])
    feedback = "These are the true labels. The prediction is the class with the highest score."
    yield Mistake("labels-for-predictions", feedback, [example.label for example in run.examples])


def _mistakes(
    run: Training, rules: Rules, answer: Callable[[list[MulticlassStep]], object]
) -> Iterator[Mistake]:
    start, data = run.start(), run.data(rules.bias)

    def replay(gain: int = 1, loss: int = 1, *, stale: bool = False, one: int = 1) -> object:
        weights, trace = list(start), []
        for (x, label), (change, _) in zip(data, run.data(rules.bias, one), strict=True):
            scores = tuple(dot(line, x) for line in (start if stale else weights))
            predicted = scores.index(max(scores))
            if predicted != label:
                weights[label] = shifted(weights[label], rules.rate * gain, change)
                weights[predicted] = shifted(weights[predicted], -rules.rate * loss, change)
            trace.append(MulticlassStep(scores, predicted, predicted != label, tuple(weights)))
        return answer(trace)

    yield Mistake("true-class-only", "The wrongly predicted class is updated too.", replay(loss=0))
    yield Mistake("predicted-class-only", "The true class is updated too.", replay(gain=0))
    yield Mistake("wrong-sign", "The true class should gain and the predicted class lose.", replay(-1, -1))
    yield Mistake(
        "stale-weights",
        "Score each example with the newest weights, not the initial ones.",
        replay(stale=True),
    )
    yield Mistake("bias-fixed", "The biases are updated too.", replay(one=0))


def _statement(run: Training, rules: Rules, names: dict[str, str]) -> Content:
    yield (
        "A perceptron has separate weights for each class. Each class "
        f"{scoring(len(run.examples[0].x), rules.bias)}. The perceptron predicts the class with the highest "
        "score; a tie goes to the class that is first alphabetically. It sees each example once, in order."
    )
    examples = [[str(place), f"${vector(x)}$", label] for place, (x, label) in enumerate(run.examples, 1)]
    yield side_by_side(
        _by_class(run.classes(), names, _printed(run.start()), "Initial weights"),
        table([["Example", "$x$", "True class"], *examples], header_columns=1, caption="Training data"),
    )
    bias = "" if rules.bias == "none" else r" and $\eta$ to its $b$"
    yield (
        r"After a wrong prediction, and only then, it adds $\eta x_i$ to each $w_i$ of the true "
        f"class{bias}, and subtracts the same from the predicted class. The learning rate is "
        rf"$\eta = {dec(rules.rate)}$."
    )


def _explain(run: Training, rules: Rules, names: dict[str, str], trace: list[MulticlassStep]) -> Content:
    classes, lines = run.classes(), []
    first = products(run.start()[0], with_bias(run.examples[0].x, rules.bias))
    yield (
        f"Score each example with the newest weights, written $({', '.join(names.values())})$."
        f"{bias_note(rules.bias)} So {classes[0]} gives example 1 the score ${first} = "
        f"{dec(trace[0].scores[0])}$."
    )
    for (x, label), step in zip(run.data(rules.bias), trace, strict=True):
        scores = listed(
            f"${dec(score)}$ for {name}" for name, score in zip(classes, step.scores, strict=True)
        )
        line = f"The scores are {scores}, so it predicts {classes[step.predicted]}"
        lines.append(
            f"{line}, but the class is {classes[label]}. Adding "
            f"${vector(rules.rate * value for value in x)}$ gives {classes[label]} the weights "
            f"${vector(step.weights[label])}$, and subtracting it gives {classes[step.predicted]} the "
            f"weights ${vector(step.weights[step.predicted])}$."
            if step.updated
            else f"{line}, which is right: no change."
        )
    yield steps(lines)
    yield _by_class(classes, names, _printed(list(trace[-1].weights)), "Final weights")
