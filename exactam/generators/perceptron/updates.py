"""One pass of the perceptron rule with two classes."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    Difficulty,
    Limit,
    Mistake,
    Part,
    Problem,
    Q,
    Rng,
    Subset,
    Term,
    dec,
    entered,
    form,
    steps,
    table,
    total,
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
from exactam.solvers.perceptron import Step, Vector, ZeroScore, classify, dot, shifted, train

_EXAMPLES = {"easy": 3, "medium": 4, "hard": 6}


class Rules(NamedTuple):
    features: Features = 2
    rate: Rate = Q(1)
    bias: Bias = "first"
    zero_score: Annotated[
        ZeroScore,
        Convention(
            "A score of 0 is always an error, or predicts the positive or the negative class.",
            {"aima": "positive", "berkeley-cs188": "positive"},
        ),
    ] = "error"
    labels: Annotated[
        Literal["signed", "binary"], Convention("The classes are +1 and -1, or 1 and 0.", {"aima": "binary"})
    ] = "signed"
    difficulty: Difficulty = "medium"

    def check(self) -> None:
        check_rate(self.rate)

    def label(self, sign: int) -> str:
        return f"${sign:+}$" if self.labels == "signed" else f"${max(sign, 0)}$"


class Example(NamedTuple):
    x: Numbers
    label: Annotated[int, Limit(-1, 1)]  # 0 and -1 both stand for the negative class


class Training(NamedTuple):
    weights: Numbers
    examples: Annotated[tuple[Example, ...], Limit(1, MAX_EXAMPLES)]
    new_input: Numbers | None = None

    def data(self, bias: Bias, one: int = 1) -> list[tuple[Vector, int]]:
        return [(with_bias(x, bias, one), 1 if label > 0 else -1) for x, label in self.examples]


def trainings(rng: Rng, rules: Rules) -> Iterator[Training]:
    """Labels are chosen so that at least half the examples cause an update, but seldom all."""
    count = _EXAMPLES[rules.difficulty]
    while True:
        *inputs, new_input = some_inputs(rng, count + 1, rules.features)
        start = weights = tuple(Q(rng.between(-5, 5)) for _ in weight_names(rules.features, rules.bias))
        wrong, examples = rng.sample(range(count), count - rng.between(1, count // 2)), []
        for place, x in enumerate(inputs):
            full = with_bias(x, rules.bias)
            predicted = classify(dot(weights, full), rules.zero_score) or rng.choice((1, -1))
            label = -predicted if place in wrong else predicted
            weights = train(weights, [(full, label)], rules.rate, rules.zero_score)[0].weights
            examples.append(Example(x, label))
        if len({example.label for example in examples}) == 2:
            yield Training(start, tuple(examples), new_input)


def facts(run: Training, rules: Rules) -> dict[str, Any]:
    trace = train(run.weights, run.data(rules.bias), rules.rate, rules.zero_score)
    return {
        "scores": [step.score for step in trace],
        "weights_after_each": [step.weights for step in trace],
        "final_weights": trace[-1].weights,
    }


@form("perceptron/updates", "Training a perceptron", sample=trainings, facts=facts, primary=True)
def updates(run: Training, rules: Rules) -> Problem:
    """The weights after each example of one pass with two classes, and the score of a new input."""
    for place, example in enumerate(run.examples):
        check_length(example.x, run.weights, rules.bias, f"examples[{place}].x")
    data, count = run.data(rules.bias), len(run.examples)
    trace, names = (
        train(run.weights, data, rules.rate, rules.zero_score),
        weight_names(len(run.examples[0].x), rules.bias),
    )
    parts = [
        Part(
            "weights",
            f"Write the weights{' and the bias' * ('b' in names)} after each example.",
            lambda: _history_answer(trace, names, rules.rate),
            _mistakes(run, rules, lambda wrong: [weight for step in wrong for weight in step.weights]),
            weight=3,
            blocks=_blank_history(run, names),
            follows=lambda: _from_row_above(trace, names),
            choice_prompt="What is $w_1$ after the last example?",
            choice_box=f"w1-{count}",
        ),
        Part(
            "updated",
            "Which examples cause an update?",
            lambda: Subset(_updated(trace), [str(place + 1) for place in range(count)]),
            _mistakes(run, rules, _updated),
            default=False,
        ),
    ]
    if run.new_input:
        check_length(run.new_input, run.weights, rules.bias, "new_input")
        new = with_bias(run.new_input, rules.bias)
        parts.append(
            Part(
                "score",
                "After the last example, what score does the perceptron give to "
                f"$x = {vector(run.new_input)}$?",
                learnt(dot(trace[-1].weights, new), rules.rate),
                _mistakes(run, rules, lambda wrong: dot(wrong[-1].weights, new)),
                follows=lambda: total(
                    entered(f"weights.{name}-{count}") * x for name, x in zip(names, new, strict=True)
                ),
            )
        )
    return Problem(
        statement=_statement(run, rules, names),
        parts=parts,
        solution=_explain(run, rules, trace),
        workload=len(names) * (2 * count + len(_updated(trace))),  # products and sums, then the updates' sums
    )


def _updated(trace: list[Step]) -> list[str]:
    return [str(place) for place, step in enumerate(trace, 1) if step.updated]


def _history_answer(trace: list[Step], names: dict[str, str], rate: Q) -> Boxes:
    size = len(names)
    return Boxes(
        {
            f"{name}-{place}": learnt(weight, rate, f"${maths}$ after example {place}")
            for place, step in enumerate(trace, 1)
            for (name, maths), weight in zip(names.items(), step.weights, strict=True)
        },
        lambda *texts: "; ".join(
            f"({', '.join(texts[at : at + size])})" for at in range(0, len(texts), size)
        ),
    )


def _blank_history(run: Training, names: dict[str, str]) -> Content:
    rows = [
        [f"after example {place}", *(f"[[weights.{name}-{place}]]" for name in names)]
        for place in range(1, len(run.examples) + 1)
    ]
    start = ["at the start", *(f"${dec(weight)}$" for weight in run.weights)]
    yield table([["", *(f"${maths}$" for maths in names.values())], start, *rows], header_columns=1)


def _from_row_above(trace: list[Step], names: dict[str, str]) -> dict[str, Term]:
    rules = {}
    for place, step in enumerate(trace[1:], 1):
        for name, old, new in zip(names, trace[place - 1].weights, step.weights, strict=True):
            rules[f"{name}-{place + 1}"] = entered(f"weights.{name}-{place}") + (new - old)
    return rules


def _mistakes(run: Training, rules: Rules, answer: Callable[[list[Step]], object]) -> Iterator[Mistake]:
    data, start, rate, zero = run.data(rules.bias), run.weights, rules.rate, rules.zero_score

    def replay(wrong: Callable[[Vector, Vector, int], bool], changes: list[tuple[Vector, int]]) -> object:
        weights, trace = start, []
        for (x, label), (change, sign) in zip(data, changes, strict=True):
            updated = wrong(weights, x, label)
            weights = shifted(weights, rate * sign, change) if updated else weights
            trace.append(Step(Q(0), 0, updated, weights))
        return answer(trace)

    def misclassified(weights: Vector, x: Vector, label: int) -> bool:
        return classify(dot(weights, x), zero) != label

    feedback = "An example that is classified correctly changes nothing."
    yield Mistake("always-updates", feedback, replay(lambda *_: True, data))
    feedback = "Score each example with the newest weights, not the initial ones."
    yield Mistake("stale-weights", feedback, replay(lambda _, x, label: misclassified(start, x, label), data))
    yield Mistake(
        "bias-fixed", "The bias is updated too.", replay(misclassified, run.data(rules.bias, one=0))
    )
    feedback = "The update goes the wrong way. It should move the score toward the true label."
    yield Mistake("wrong-sign", feedback, replay(misclassified, [(x, -label) for x, label in data]))
    other = train(start, data, rate, "positive" if zero == "error" else "error")
    yield Mistake("zero-mishandled", "Read again what a score of exactly 0 means.", answer(other))


def _statement(run: Training, rules: Rules, names: dict[str, str]) -> Content:
    positive, negative, features = rules.label(1), rules.label(-1), len(run.examples[0].x)
    prediction = {
        "error": f"{positive} if the score is above 0 and {negative} if it is below 0; a score of exactly 0 "
        "counts as an error, whatever the label",
        "positive": f"{positive} if the score is at least 0, and {negative} otherwise",
        "negative": f"{positive} if the score is above 0, and {negative} otherwise",
    }[rules.zero_score]
    yield (
        f"A perceptron {scoring(features, rules.bias)}. It predicts {prediction}. It starts with "
        f"$({', '.join(names.values())}) = {vector(run.weights)}$, and sees each example once, in order."
    )
    data = run.data("none")
    yield table(
        [
            ["Example", *(str(place + 1) for place in range(len(data)))],
            ["$x$", *(f"${vector(x)}$" for x, _ in data)],
            ["Label $y$", *(rules.label(label) for _, label in data)],
        ],
        header_columns=1,
    )
    change = r"\eta y" if rules.labels == "signed" else r"\eta s"
    sign = "" if rules.labels == "signed" else ", where $s = +1$ if $y = 1$ and $s = -1$ if $y = 0$"
    bias = "" if rules.bias == "none" else rf" and $b \leftarrow b + {change}$"
    yield (
        rf"After an error, and only then, it sets $w_i \leftarrow w_i + {change} x_i${bias}{sign}. "
        rf"The learning rate is $\eta = {dec(rules.rate)}$."
    )


def _explain(run: Training, rules: Rules, trace: list[Step]) -> Content:
    yield f"Score each example with the newest weights. Update only after an error.{bias_note(rules.bias)}"
    lines, before = [], run.weights
    for (x, label), step in zip(run.data(rules.bias), trace, strict=True):
        line = (
            f"The score is ${products(before, x)} = {dec(step.score)}$ and the label is {rules.label(label)}"
        )
        scale = "" if rules.rate == 1 else dec(rules.rate)
        change = f"{vector(before)} {'+' if label > 0 else '-'} {scale}{vector(x)} = {vector(step.weights)}"
        lines.append(
            f"{line}: an error. The weights become ${change}$." if step.updated else f"{line}: no change."
        )
        before = step.weights
    yield steps(lines)
    if run.new_input:
        new = with_bias(run.new_input, rules.bias)
        yield (
            f"The final weights give ${vector(run.new_input)}$ the score "
            f"${products(before, new)} = {dec(dot(before, new))}$."
        )
