"""A softmax output layer with the cross-entropy loss."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    entered,
    factor,
    form,
    formula,
    frac,
    listed,
    table,
)
from exactam.solvers.neural_net import Vector, cross_entropy_gradient, softmax

_CLASSES = {"easy": 3, "medium": 4, "hard": 5}


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Logits(NamedTuple):
    exponentials: Annotated[tuple[Q, ...], Limit(2, 10)]  # each logit is the logarithm of one of these
    label: Annotated[int, Limit(1, None)]  # the true class, from 1
    asked: Annotated[int, Limit(1, None)] = 1  # the class whose weight is asked
    feature: Q = Q(1)  # the hidden value that this weight multiplies

    def check(self) -> None:
        if min(self.exponentials) <= 0:
            raise InputError("each of these is exp(z), and so must be positive.", "exponentials")
        for key, number in (("label", self.label), ("asked", self.asked)):
            if number > len(self.exponentials):
                raise InputError(f"there are only {len(self.exponentials)} classes.", key)


def logits(rng: Rng, rules: Rules) -> Iterator[Logits]:
    """Twins share the sum of the exponentials, and so the denominators."""
    classes = _CLASSES[rules.difficulty]
    whole, feature = rng.between(4 * classes, 8 * classes), Q(rng.between(2, 6))
    label, asked = rng.sample(range(1, classes + 1), 2)
    while True:
        yield Logits(tuple(map(Q, rng.split(whole, classes))), label, asked, feature)


def facts(given: Logits, rules: Rules) -> dict[str, Any]:
    chances = softmax(given.exponentials)
    return {"probabilities": chances, "gradient": cross_entropy_gradient(chances, given.label - 1)}


@form("neural-net/softmax", "Softmax and cross-entropy", sample=logits, facts=facts)
def softmax_layer(given: Logits, rules: Rules) -> Problem:
    """Softmax probabilities, the cross-entropy loss, and its derivatives by a logit and by a weight."""
    chances, true, asked = softmax(given.exponentials), given.label, given.asked
    slopes, right = cross_entropy_gradient(chances, true - 1), chances[true - 1]
    own, slope = chances[asked - 1], slopes[asked - 1]
    # The other parts' keys follow from the probabilities of the true and the asked class.
    spare = next((k for k in range(1, len(chances) + 1) if k not in (true, asked)), asked)
    parts = [
        Part(
            "probabilities",
            "Find the probability of each class.",
            lambda: Boxes(
                {str(k): Number(p, f"$p_{{{k}}}$", within=(0, 1)) for k, p in enumerate(chances, 1)}
            ),
            _probability_mistakes(given.exponentials),
            choice_prompt=f"What is $p_{{{spare}}}$?",
            choice_box=str(spare),
            choices=4,
        ),
        Part(
            "loss",
            r"The loss can be written as $L = \ln c$. What is $c$?",
            Number(1 / right, "$c$", within=(1, None)),
            [
                Mistake("sign-lost", r"Mind the minus sign: $-\ln p = \ln(1/p)$.", right),
                Mistake("top-class", "The loss goes by the true class, not the likeliest.", 1 / max(chances)),
                Mistake(
                    "other-classes",
                    "The loss goes by the probability of the true class, not of the rest.",
                    1 / (1 - right),
                ),
            ],
            follows=lambda: 1 / entered(f"probabilities.{true}"),
            choices=4,
            reveals=["logit"],
            default=False,
        ),
        Part(
            "logit",
            rf"What is $\partial L / \partial z_{{{true}}}$?",
            Number(slopes[true - 1], within=(-1, 1)),
            [
                Mistake("sign-flipped", "Raising the true class's logit lowers the loss.", 1 - right),
                Mistake(
                    "label-left-out", "The true class's derivative has one more term than the others'.", right
                ),
                Mistake(
                    "softmax-slope",
                    "This is the slope of the softmax alone. The logarithm has one too.",
                    right * (right - 1),
                ),
                Mistake(
                    "minus-p", "Differentiate the logarithm of the sum as well as the logit itself.", -right
                ),
            ],
            follows=lambda: entered(f"probabilities.{true}") - 1,
        ),
        Part(
            "weight",
            rf"The logit $z_{{{asked}}}$ is a weighted sum in which the weight $w$ multiplies a hidden "
            rf"value $h = {dec(given.feature)}$. "
            r"No other logit uses $w$. What is $\partial L / \partial w$?",
            Number(slope * given.feature),
            [
                Mistake(
                    "input-left-out",
                    "This is the derivative by the logit. The chain rule has one more factor.",
                    slope,
                ),
                Mistake(
                    "sign-flipped",
                    "Check the sign: does raising this logit raise the loss?",
                    -slope * given.feature,
                ),
                Mistake(
                    "as-true-class",
                    "Only the true class has 1 subtracted from its probability.",
                    (own - 1) * given.feature,
                ),
                Mistake(
                    "wrong-class",
                    "Each logit's derivative uses the probability of its own class.",
                    right * given.feature,
                ),
            ],
            follows=lambda: (entered(f"probabilities.{asked}") - int(asked == true)) * given.feature,
        ),
    ]
    return Problem(_statement(given), parts, _explain(given, chances, slopes), workload=len(chances))


def _probability_mistakes(exponentials: Vector) -> Iterator[Mistake]:
    whole = sum(exponentials, Q(0))
    yield Mistake(
        "odds",
        "The sum in the denominator includes the class itself.",
        [e / (whole - e) for e in exponentials],
    )
    yield Mistake(
        "divided-by-largest",
        "Divide by the sum, not by the largest.",
        [e / max(exponentials) for e in exponentials],
    )


def _statement(given: Logits) -> Content:
    yield (
        f"A classifier with {len(given.exponentials)} classes computes the logits below for one example, "
        "whose true class is "
        rf"{given.label}. Here $\ln$ is the natural logarithm."
    )
    classes = [str(k) for k in range(1, len(given.exponentials) + 1)]
    values = ["$0$" if e == 1 else rf"$\ln {frac(e)}$" for e in given.exponentials]
    yield table([["Class $k$", *classes], ["Logit $z_k$", *values]], header_columns=1)
    yield "The softmax turns them into probabilities, and the loss is the cross-entropy:"
    yield formula(rf"p_k = \frac{{\exp(z_k)}}{{\sum_j \exp(z_j)}}, \qquad L = -\ln p_{{{given.label}}}")


def _explain(given: Logits, chances: Vector, slopes: Vector) -> Content:
    true, asked = given.label, given.asked
    right, slope = chances[true - 1], slopes[asked - 1]
    yield (
        r"**Probabilities.** The exponentials of the logits are "
        rf"{listed(f'${frac(e)}$' for e in given.exponentials)}, which sum to "
        f"${frac(sum(given.exponentials, Q(0)))}$. Dividing by that gives "
        f"{listed(f'${frac(p)}$' for p in chances)}."
    )
    yield rf"**Loss.** $L = -\ln {frac(right)} = \ln {frac(1 / right)}$."
    yield (
        rf"**Derivatives.** Since $L = \ln(\sum_j \exp(z_j)) - z_{{{true}}}$, its derivative by $z_k$ is "
        rf"$p_k$, less 1 for the true class. So $\partial L / \partial z_{{{true}}} = {frac(right)} - 1 = "
        rf"{frac(right - 1)}$. By the chain rule, $\partial L / \partial w = \partial L / \partial "
        rf"z_{{{asked}}} \cdot h = {frac(slope)} \cdot {factor(dec(given.feature))} = "
        f"{frac(slope * given.feature)}$."
    )
