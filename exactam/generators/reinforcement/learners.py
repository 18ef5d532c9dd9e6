"""Model-based or model-free, on-policy or off-policy: telling learners apart by what they do."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple, get_args

from exactam.authoring import Content, Difficulty, Limit, Mistake, Part, Problem, Rng, Subset, bullets, form

Acts = Literal["epsilon-greedy", "softmax", "uniform"]
Learns = Literal[
    "counts", "predictor", "best-next", "replay", "next-action", "returns", "mean-greedy", "mean-uniform"
]

_COUNTS = {"easy": 4, "medium": 5, "hard": 7}
_NAMES = "JKLMNOPR"  # clear of the choices' letters, and of Q
_ACTS: dict[Acts, str] = {
    "epsilon-greedy": r"acts $\epsilon$-greedily on its Q-values",
    "softmax": "draws its actions from the softmax of its Q-values",
    "uniform": "picks its actions uniformly at random",
}
_TOWARD = r"After each step, it moves $Q(s, a)$ toward $r$ plus $\gamma$ times"
_LEARNS: dict[Learns, str] = {
    "counts": "It counts where each action leads and averages the rewards, then gets $Q$ by value "
    "iteration on these estimates.",
    "predictor": "It trains a neural network to predict the next state and reward, and gets $Q$ by "
    "simulating ahead with it.",
    "best-next": f"{_TOWARD} the highest Q-value in $s'$.",
    "replay": "It stores its steps, and on samples of them trains a neural network $Q(s, a)$ toward $r$ plus "
    r"$\gamma$ times the highest Q-value in $s'$.",
    "next-action": f"{_TOWARD} the Q-value of the action that it really takes in $s'$.",
    "returns": "After each episode, it moves each $Q(s, a)$ that it used toward the discounted sum of the "
    "rewards that followed.",
    "mean-greedy": rf"{_TOWARD} the mean Q-value in $s'$ under the $\epsilon$-greedy policy.",
    "mean-uniform": f"{_TOWARD} the plain mean of the Q-values in $s'$.",
}
_MODELLING = ("counts", "predictor")
_ASSUMED: dict[Learns, str] = {
    "best-next": "greedy",
    "replay": "greedy",
    "mean-greedy": "epsilon-greedy",
    "mean-uniform": "uniform",
}
"""The policy that a target assumes from the next state on. The other targets use what really happens."""


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Learner(NamedTuple):
    acts: Acts
    learns: Learns

    @property
    def model_based(self) -> bool:
        return self.learns in _MODELLING

    @property
    def on_policy(self) -> bool:
        return not self.model_based and _ASSUMED.get(self.learns, self.acts) == self.acts


class Learners(NamedTuple):
    learners: Annotated[tuple[Learner, ...], Limit(2, len(_NAMES))]


def _line_ups(rng: Rng, rules: Rules) -> Iterator[Learners]:
    while True:
        methods = rng.sample(get_args(Learns), _COUNTS[rules.difficulty])
        yield Learners(tuple(Learner(_acting(rng, learns), learns) for learns in methods))


def _acting(rng: Rng, learns: Learns) -> Acts:
    """A target that averages over a policy matches the behaviour about half the time."""
    matching = [acts for acts in _ACTS if acts == _ASSUMED.get(learns)]
    return rng.choice([*_ACTS, *matching])


@form("reinforcement/learners", "Kinds of reinforcement learning", sample=_line_ups)
def learners(line_up: Learners, rules: Rules) -> Problem:
    """Which learners are model-based, and which of the model-free ones are on-policy."""
    named = dict(zip(_NAMES, line_up.learners, strict=False))

    def those(test: Callable[[Learner], bool]) -> list[str]:
        return [name for name, learner in named.items() if test(learner)]

    def free(test: Callable[[Learner], bool]) -> list[str]:
        return those(lambda one: not one.model_based and test(one))

    def policy_mistakes() -> Iterator[Mistake]:
        yield Mistake("sides-swapped", "These are the off-policy ones.", free(lambda one: not one.on_policy))
        feedback = (
            "How an agent acts does not settle it. Compare that with the policy that its target assumes."
        )
        yield Mistake("behaviour-only", feedback, free(lambda one: one.acts != "uniform"))
        feedback = "A target with no maximum can still assume a policy other than the one that is followed."
        yield Mistake("no-maximum", feedback, free(lambda one: _ASSUMED.get(one.learns) != "greedy"))
        feedback = "An agent is also on-policy if its target averages over the policy that it follows."
        yield Mistake("real-actions-only", feedback, free(lambda one: one.learns not in _ASSUMED))

    def model_mistakes() -> Iterator[Mistake]:
        feedback = "A neural network is a model here only if it predicts what the world will do."
        yield Mistake("any-network", feedback, those(lambda one: one.learns in ("predictor", "replay")))
        feedback = "Storing past steps is not the same as estimating $P$ and $R$ from them."
        yield Mistake(
            "buffer-as-model", feedback, those(lambda one: one.model_based or one.learns == "replay")
        )
        yield Mistake(
            "tables-only", "A model need not be a table.", those(lambda one: one.learns == "counts")
        )

    modelling, following = those(lambda one: one.model_based), those(lambda one: one.on_policy)
    parts = [
        Part(
            "on-policy",
            "Which agents are model-free and **on-policy**?",
            Subset(following, list(named)),
            policy_mistakes(),
            weight=2,
        ),
        Part(
            "model-based",
            "Which agents are **model-based**?",
            Subset(modelling, list(named)),
            model_mistakes(),
            reveals=["on-policy"],
        ),
    ]
    return Problem(_statement(named), parts, _explain(named), len(named), bool(modelling and following))


def _statement(named: dict[str, Learner]) -> Content:
    yield (
        "These agents learn Q-values in a world whose rules they are not told. In each step, an agent in "
        r"state $s$ takes action $a$, receives reward $r$ and lands in $s'$. All have the same discount "
        r"$\gamma$, and the same $\epsilon$, with $0 < \epsilon < 1$."
    )
    yield bullets(f"Agent **{name}** {_ACTS[one.acts]}. {_LEARNS[one.learns]}" for name, one in named.items())


def _verdict(learner: Learner) -> str:
    if learner.model_based:
        return "model-based: it estimates what its actions lead to, and plans with that."
    if learner.learns not in _ASSUMED:
        method = "SARSA" if learner.learns == "next-action" else "Monte Carlo learning"
        return (
            "model-free and on-policy: its target comes from the actions that it really takes. This is "
            f"{method}."
        )
    assumed = _ASSUMED[learner.learns].replace("epsilon", r"$\epsilon$")
    if learner.on_policy:
        return (
            f"model-free and on-policy: its target assumes the {assumed} policy, which is the one that it "
            "follows."
        )
    method = {"best-next": " This is Q-learning.", "replay": " This is deep Q-learning."}.get(
        learner.learns, ""
    )
    return (
        f"model-free and off-policy: its target assumes the {assumed} policy, but it follows another.{method}"
    )


def _explain(named: dict[str, Learner]) -> Content:
    yield (
        r"A **model-based** learner estimates the transitions $P(s' \mid s, a)$ and the rewards; a "
        "**model-free** one learns values straight from experience. The latter is **on-policy** if it "
        "learns the values of the policy that it follows, and **off-policy** if it learns those of "
        "another."
    )
    yield bullets(f"Agent **{name}** is {_verdict(learner)}" for name, learner in named.items())
