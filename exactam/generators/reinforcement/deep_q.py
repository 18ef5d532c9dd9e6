"""One step of deep Q-learning on the network's last layer: target, loss and gradient."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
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
    Symbol,
    Term,
    bullets,
    coordinates,
    counted,
    dec,
    entered,
    form,
    formula,
    literal,
)
from exactam.generators.reinforcement.shared import (
    NO_DISCOUNT,
    STORIES,
    TARGETS,
    Agent,
    Share,
    TargetName,
    action_table,
    products,
    term,
    word,
)
from exactam.solvers.reinforcement import GradientStep, deep_q_step

Vector = Annotated[tuple[Q, ...], Limit(1, 6)]
_SIZES = {"easy": (2, 2), "medium": (3, 2), "hard": (3, 3)}  # actions, features
_LOSSES = [Q(halves**2, 8) for halves in range(3, 19)]  # any other would stand out as no half square
_REWARDS = (*range(-4, 0), *range(1, 9))


class Rules(NamedTuple):
    target_name: TargetName = "local"
    difficulty: Difficulty = "medium"


class Sample(NamedTuple):
    weights: Annotated[dict[Symbol, Vector], Limit(1, 6)]
    features: Vector
    action: Symbol
    reward: Q
    next_features: Vector
    gamma: Share
    rate: Annotated[Q, Limit(0, 10)]
    agent: Agent = "An agent"

    def check(self) -> None:
        if self.action not in self.weights:
            raise InputError(f'there are no weights for "{self.action}".', "action")
        vectors = {"next_features": self.next_features} | {
            f"weights.{a}": row for a, row in self.weights.items()
        }
        for place, vector in vectors.items():
            if len(vector) != len(self.features):
                raise InputError(
                    f"this has {counted(len(vector), 'number')}, but features has {len(self.features)}.",
                    place,
                )

    def step(self) -> GradientStep:
        return deep_q_step(*self[:-1])


def _samples(rng: Rng, rules: Rules) -> Iterator[Sample]:
    story, (count, size) = rng.choice(STORIES), _SIZES[rules.difficulty]
    actions, gamma = story.actions[:count], rng.choice([Q(1, 2), Q(1, 2), Q(4, 5), Q(9, 10)])
    # Twins start from the same weights and features, since the new weights lie on a line through the old.
    action, rate = rng.choice(actions), rng.choice([Q(1, 10), Q(1, 5), Q(1, 2)])

    def vector(numbers: Iterable[int]) -> tuple[Q, ...]:
        return tuple(map(Q, rng.sample(numbers, size)))

    own, features = vector(range(-2, 5)), vector((-1, 1, 2, 3))
    while True:
        weights = {one: own if one == action else vector(range(-2, 5)) for one in actions}
        ahead, reward = vector((-1, 1, 2, 3, 4)), Q(rng.choice(_REWARDS))
        sample = Sample(weights, features, action, reward, ahead, gamma, rate, story.agent)
        step = sample.step()
        error = step.target - step.prediction
        if (
            (2 * error).denominator == 1
            and 1 < abs(error) <= 9
            and step.next_values[action] < max(step.next_values.values())
        ):
            yield sample


@form("reinforcement/deep-q", "A step of deep Q-learning", sample=_samples)
def deep_q(sample: Sample, rules: Rules) -> Problem:
    """The target, the loss and a gradient step of deep Q-learning, on a linear output layer."""
    step, name = sample.step(), TARGETS[rules.target_name]
    names = [str(number) for number in range(1, len(sample.features) + 1)]

    def error() -> Term:
        return step.prediction - entered("target")

    parts = [
        Part(
            "weights",
            f"What is $w_{{{word(sample.action)}}}$ after one step of gradient descent on $L$, with learning "
            rf"rate $\eta = {dec(sample.rate)}$?",
            lambda: coordinates(
                {
                    at: Number(new, f"component {at}", decimal=True)
                    for at, new in zip(names, step.weights, strict=True)
                }
            ),
            _weight_mistakes(sample, step),
            weight=2,
            main=True,
            reveals=["loss"],
            follows=lambda: {
                at: old - error() * (sample.rate * feature)
                for at, old, feature in zip(
                    names, sample.weights[sample.action], sample.features, strict=True
                )
            },
        ),
        Part(
            "loss",
            "What is the loss $L$ on this step, before any weight changes?",
            Number(step.loss, "$L$", decimal=True, among={step.loss, *_LOSSES}),
            _loss_mistakes(sample, step),
            follows=lambda: error() * error() / 2,
        ),
        Part(
            "target",
            f"What is the one-step estimate, ${name}$?",
            Number(step.target, decimal=True),
            _wrong_targets(sample, step, lambda target: target),
            reveals=["loss", "weights"],
        ),
    ]
    return Problem(
        statement=_statement(sample, name),
        parts=parts[::-1],
        solution=_explain(sample, name, step),
        workload=(len(sample.weights) + 3) * len(sample.features),  # products
    )


def _wrong_targets(sample: Sample, step: GradientStep, answer: Callable[[Q], object]) -> Iterator[Mistake]:
    reward, gamma, ahead = sample.reward, sample.gamma, step.next_values
    feedback = "This looks ahead with the same action. Q-learning takes the best action in $s'$."
    yield Mistake("same-action", feedback, answer(reward + gamma * ahead[sample.action]))
    yield Mistake("no-discount", NO_DISCOUNT, answer(reward + max(ahead.values())))
    stayed = sample._replace(next_features=sample.features).step()
    yield Mistake(
        "same-state", "This looks ahead from $s$. The features of $s'$ are needed.", answer(stayed.target)
    )
    yield Mistake("no-reward", "The reward of the step is missing.", answer(step.target - reward))


def _loss_mistakes(sample: Sample, step: GradientStep) -> Iterator[Mistake]:
    yield Mistake("no-half", "The loss is **half** the squared error.", 2 * step.loss)
    yield Mistake("not-squared", "The error has to be squared.", abs(step.target - step.prediction) / 2)
    yield from _wrong_targets(sample, step, lambda target: (step.prediction - target) ** 2 / 2)


def _weight_mistakes(sample: Sample, step: GradientStep) -> Iterator[Mistake]:
    def moved(error: Q) -> list[Q]:
        pairs = zip(sample.weights[sample.action], sample.features, strict=True)
        return [weight - sample.rate * error * feature for weight, feature in pairs]

    error = step.prediction - step.target
    yield Mistake("ascent", "This climbs the loss. Descent subtracts the gradient.", moved(-error))
    yield Mistake("no-half", "The half in the loss cancels the 2 from the square.", moved(2 * error))
    yield from _wrong_targets(sample, step, lambda target: moved(step.prediction - target))


def _vector(numbers: Iterable[Q]) -> str:
    return f"({', '.join(map(dec, numbers))})"


def _statement(sample: Sample, name: str) -> Content:
    yield (
        f"{literal(sample.agent)} uses deep Q-learning. Its network turns a state $s$ into features "
        r"$h(s)$, and its last layer gives $Q(s, a) = w_a \cdot h(s)$. Only the weights $w_a$ are trained."
    )
    yield action_table({"$w_a$": {action: f"${_vector(row)}$" for action, row in sample.weights.items()}})
    yield (
        f"In a state $s$ with $h(s) = {_vector(sample.features)}$, it takes the action $a$ = "
        f"“{sample.action}”, receives reward ${dec(sample.reward)}$ and lands in a nonterminal state $s'$ "
        rf"with $h(s') = {_vector(sample.next_features)}$. The discount is $\gamma = {dec(sample.gamma)}$."
    )
    yield (
        rf"The loss is $L = \frac{{1}}{{2}} (Q(s, a) - {name})^2$. Here ${name}$ stands for Q-learning's "
        "one-step estimate of $Q(s, a)$, which is worked out with these weights and then held fixed."
    )


def _explain(sample: Sample, name: str, step: GradientStep) -> Content:
    own, error = sample.weights[sample.action], step.prediction - step.target
    yield "**Target.** Find the value of each action in $s'$, and discount the best."
    yield bullets(
        f"$Q(s', {word(action)}) = {products(row, sample.next_features)} = {dec(step.next_values[action])}$"
        for action, row in sample.weights.items()
    )
    best = term(max(step.next_values.values()))
    yield formula(rf"{name} = {dec(sample.reward)} + {dec(sample.gamma)} \cdot {best} = {dec(step.target)}")
    yield (
        f"**Loss.** The network now gives $Q(s, {word(sample.action)}) = {products(own, sample.features)} "
        f"= {dec(step.prediction)}$. The error is ${dec(step.prediction)} - {term(step.target)} = "
        rf"{dec(error)}$, so $L = \frac{{1}}{{2}} \cdot {term(error)}^2 = {dec(step.loss)}$."
    )
    yield (
        f"**Step.** With the target fixed, the gradient for $w_a$ is the error times $h(s)$: ${dec(error)} "
        rf"\cdot {_vector(sample.features)} = {_vector(step.gradient)}$. Other actions' weights do not move."
    )
    yield formula(
        rf"w_{{{word(sample.action)}}} \leftarrow {_vector(own)} - {dec(sample.rate)} \cdot "
        f"{_vector(step.gradient)} = {_vector(step.weights)}"
    )
