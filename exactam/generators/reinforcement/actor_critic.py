"""A softmax policy, and the actor's objective under a critic."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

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
    Symbol,
    dec,
    entered,
    form,
    formula,
    listed,
    literal,
    total,
)
from exactam.generators.reinforcement.shared import (
    STORIES,
    Agent,
    Values,
    action_table,
    cells,
    products,
    term,
    word,
)
from exactam.solvers.reinforcement import actor_gradient, expected_value, softmax

_ACTIONS = {"easy": 3, "medium": 4, "hard": 5}
_HUNDREDTHS = [Q(n, 100) for n in range(1, 100)]  # any other would stand out among sampled policies


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Pair(NamedTuple):
    exponentials: Annotated[dict[Symbol, Q], Limit(2, 8)]  # each score is the logarithm of one of these
    critic: Values
    agent: Agent = "An agent"

    def check(self) -> None:
        if set(self.critic) != set(self.exponentials):
            raise InputError(
                f"this needs a value for just these actions: {listed(self.exponentials)}.", "critic"
            )
        for action, value in self.exponentials.items():
            if value <= 0:
                raise InputError("an exponential is more than 0.", f"exponentials.{action}")


def _pairs(rng: Rng, rules: Rules) -> Iterator[Pair]:
    story, count = rng.choice(STORIES), _ACTIONS[rules.difficulty]
    actions, values = story.actions[:count], rng.sample(range(-3, 10), count)
    while True:
        shares = rng.split(rng.choice([10, 20, 20, 25]), count)
        if len(set(shares)) >= count - 1:
            critic = dict(zip(actions, map(Q, rng.shuffled(values)), strict=True))
            yield Pair(dict(zip(actions, map(Q, shares), strict=True)), critic, story.agent)


@form("reinforcement/actor-critic", "A softmax actor and its critic", sample=_pairs)
def actor_critic(pair: Pair, rules: Rules) -> Problem:
    """A softmax policy from the actor's scores, and the actor's objective under a critic."""
    policy, critic = softmax(pair.exponentials), pair.critic
    objective, first = expected_value(policy, critic), next(iter(policy))

    def blocks() -> Content:
        yield action_table({r"$\pi(s, a)$": {action: f"[[policy.{action}]]" for action in policy}})

    def objective_mistakes() -> Iterator[Mistake]:
        yield from _wrong_policies(pair, lambda wrong: expected_value(wrong, critic))
        feedback = "This is the value of the likeliest action. The actor takes the others too."
        yield Mistake("likeliest-action", feedback, critic[max(policy, key=policy.__getitem__)])

    parts = [
        Part(
            "policy",
            "With what probability does the actor choose each action?",
            lambda: Boxes(
                {action: Number(p, decimal=True, among={p, *_HUNDREDTHS}) for action, p in policy.items()}
            ),
            _wrong_policies(pair, lambda wrong: wrong),
            blocks=blocks(),
            choice_prompt=f"With what probability does the actor choose the action “{first}”?",
            choice_box=first,
        ),
        Part(
            "objective",
            "What is the actor's objective $J$ in this state?",
            Number(objective, "$J$", decimal=True, within=(min(critic.values()), max(critic.values()))),
            objective_mistakes(),
            follows=lambda: total(entered(f"policy.{action}") * value for action, value in critic.items()),
        ),
        Part(
            "gradient",
            "With the critic held fixed, what is the derivative of $J$ with respect to $f(s, "
            f"{word(first)})$?",
            lambda: Number(actor_gradient(policy, critic)[first], decimal=True),
            [
                Mistake(
                    "others-fixed",
                    "Raising one probability lowers the others.",
                    policy[first] * critic[first],
                )
            ],
            follows=lambda: entered(f"policy.{first}") * (critic[first] - entered("objective")),
            default=False,
        ),
    ]
    return Problem(_statement(pair), parts, _explain(pair, policy), workload=4 * len(policy))


def _wrong_policies(pair: Pair, answer: Callable[[dict[str, Q]], object]) -> Iterator[Mistake]:
    powers = pair.exponentials
    yield Mistake(
        "uniform", "This makes every action equally likely.", answer(softmax(dict.fromkeys(powers, Q(1))))
    )
    whole = sum(powers.values(), Q(0))
    feedback = "The sum below the line runs over every action, this one included."
    yield Mistake(
        "own-term-left-out", feedback, answer({a: power / (whole - power) for a, power in powers.items()})
    )
    if len(rest := {action: power for action, power in powers.items() if power != 1}) > 1:
        zeroed = dict.fromkeys(powers, Q(0)) | softmax(rest)
        yield Mistake("zero-score-dropped", "A score of 0 still counts: $e^0 = 1$.", answer(zeroed))
    if min(pair.critic.values()) >= 0 < max(pair.critic.values()):
        feedback = (
            "This makes the policy proportional to the critic's values. It comes from the actor's scores."
        )
        yield Mistake("critic-as-actor", feedback, answer(softmax(pair.critic)))
    feedback = "This favours low scores. The softmax uses $e^f$, not $e^{-f}$."
    yield Mistake("sign-flipped", feedback, answer(softmax({a: 1 / power for a, power in powers.items()})))


def _statement(pair: Pair) -> Content:
    yield (
        rf"{literal(pair.agent)} learns by the actor-critic method. The actor's policy $\pi(s, a)$ is the "
        "softmax of its scores $f(s, a)$. The actor is trained to maximize $J$, the expected value that "
        "the critic gives to the action it chooses. The table is for the current state, $s$."
    )
    scores = {
        action: "$0$" if power == 1 else rf"$\ln {dec(power)}$" for action, power in pair.exponentials.items()
    }
    yield action_table({"Actor, $f(s, a)$": scores, "Critic, $Q(s, a)$": cells(pair.critic)})


def _explain(pair: Pair, policy: dict[str, Q]) -> Content:
    powers, first = pair.exponentials, next(iter(policy))
    objective = expected_value(policy, pair.critic)
    yield (
        r"**Policy.** The softmax is $\pi(s, a) = e^{f(s, a)} / \sum_b e^{f(s, b)}$, and $e^{\ln x} "
        f"= x$. Here the sum is ${' + '.join(map(dec, powers.values()))} = "
        f"{dec(sum(powers.values(), Q(0)))}$."
    )
    yield action_table({"$e^{f(s, a)}$": cells(powers), r"$\pi(s, a)$": cells(policy)})
    yield r"**Objective.** $J = \sum_a \pi(s, a) \, Q(s, a)$:"
    yield formula(f"J = {products(policy.values(), (pair.critic[a] for a in policy))} = {dec(objective)}")
    yield (
        r"**Training.** The derivative of $J$ with respect to a score is $\pi(s, a) \, (Q(s, a) - J)$, so "
        rf"the scores of better than average actions rise. For “{first}” it is ${dec(policy[first])} \, "
        f"({dec(pair.critic[first])} - {term(objective)}) = "
        f"{dec(actor_gradient(policy, pair.critic)[first])}$."
    )
