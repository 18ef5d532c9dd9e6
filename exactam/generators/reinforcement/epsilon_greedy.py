"""The probability of each action under an epsilon-greedy policy."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    Difficulty,
    Mistake,
    Number,
    Part,
    Problem,
    Q,
    Rng,
    counted,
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
    Share,
    Values,
    action_table,
    cells,
    products,
)
from exactam.solvers.reinforcement import epsilon_greedy, expected_value, greedy_actions

_ACTIONS = {"easy": 3, "medium": 4, "hard": 5}


class Rules(NamedTuple):
    explores: Annotated[
        Literal["all", "others"],
        Convention("A random move is drawn from all actions, or from the non-greedy."),
    ] = "all"
    difficulty: Difficulty = "medium"


class Choice(NamedTuple):
    values: Values
    epsilon: Share
    agent: Agent = "An agent"


def _choices(rng: Rng, rules: Rules) -> Iterator[Choice]:
    story, count = rng.choice(STORIES), _ACTIONS[rules.difficulty]
    tied = count > 3 and rng.chance(1, 4)
    explored = count if rules.explores == "all" else count - 1 - tied
    numbers = sorted(rng.sample(range(-4, 11), count))
    if tied:
        numbers[-2] = numbers[-1]
    while True:
        values = dict(zip(story.actions, map(Q, rng.shuffled(numbers)), strict=False))
        yield Choice(values, Q(explored * rng.between(1, 15), 100), story.agent)


@form("reinforcement/epsilon-greedy", "An epsilon-greedy policy", sample=_choices)
def epsilon_greedy_policy(choice: Choice, rules: Rules) -> Problem:
    """The probability of each action under an epsilon-greedy policy, and the value to expect."""
    values = choice.values
    policy = epsilon_greedy(values, choice.epsilon, explore_all=rules.explores == "all")
    asked = greedy_actions(values)[0]

    def blocks() -> Content:
        yield action_table({"Probability": {action: f"[[policy.{action}]]" for action in values}})

    parts = [
        Part(
            "policy",
            "With what probability does it choose each action?",
            lambda: Boxes({action: Number(p, decimal=True, within=(0, 1)) for action, p in policy.items()}),
            _mistakes(choice, rules, lambda wrong: wrong),
            weight=2,
            blocks=blocks(),
            choice_prompt=f"With what probability does it choose the action “{asked}”?",
            choice_box=asked,
        ),
        Part(
            "value",
            "What is the expected Q-value of the action that it chooses?",
            Number(
                expected_value(policy, values), decimal=True, within=(min(values.values()), values[asked])
            ),
            _mistakes(choice, rules, lambda wrong: expected_value(wrong, values)),
            follows=lambda: total(entered(f"policy.{action}") * value for action, value in values.items()),
            reveals=["policy"],
        ),
    ]
    return Problem(
        _statement(choice, rules), parts, _explain(choice, rules, policy), workload=3 * len(values)
    )


def _mistakes(choice: Choice, rules: Rules, answer: Callable[[dict[str, Q]], object]) -> Iterator[Mistake]:
    values, epsilon, everything = choice.values, choice.epsilon, rules.explores == "all"
    feedback = (
        "Read again which actions a random move is drawn from: a greedy one is "
        f"{'not ' * (not everything)}among them."
    )
    yield Mistake(
        "other-exploration", feedback, answer(epsilon_greedy(values, epsilon, explore_all=not everything))
    )
    feedback = r"$\epsilon$ is the probability of exploring, not of exploiting."
    yield Mistake(
        "roles-swapped", feedback, answer(epsilon_greedy(values, 1 - epsilon, explore_all=everything))
    )
    feedback = r"This spreads only one action's share of $\epsilon$ over all the random moves."
    thinned = epsilon_greedy(values, epsilon / len(values), explore_all=everything)
    yield Mistake("divided-twice", feedback, answer(thinned))


def _statement(choice: Choice, rules: Rules) -> Content:
    count, greedy = len(choice.values), len(greedy_actions(choice.values))
    others = rules.explores == "others" and greedy < count
    pool = "the actions that are not greedy" if others else f"all {count} actions"
    tie = " When it exploits, it draws uniformly from the actions that tie for best." * (greedy > 1)
    yield (
        rf"{literal(choice.agent)} follows an $\epsilon$-greedy policy. With probability $\epsilon = "
        f"{dec(choice.epsilon)}$ it explores, by drawing uniformly from {pool}.{tie} These are its Q-values "
        "in the current state, $s$."
    )
    yield action_table({"$Q(s, a)$": cells(choice.values)})


def _explain(choice: Choice, rules: Rules, policy: dict[str, Q]) -> Content:
    values, epsilon = choice.values, choice.epsilon
    greedy = greedy_actions(values)
    explored = len(values) - len(greedy) * (rules.explores == "others") or len(values)
    exploiting = f"(1 - {dec(epsilon)})" + f" / {len(greedy)}" * (len(greedy) > 1)
    also = f" + {dec(epsilon / explored)}" if explored == len(values) else ""
    yield (
        f"With probability ${dec(epsilon)}$ it explores among {counted(explored, 'action')}, which gives "
        f"each of them ${dec(epsilon)} / {explored} = {dec(epsilon / explored)}$. Otherwise it takes the "
        f"highest Q-value: {listed(greedy, 'or')}. So a greedy action has probability ${exploiting}{also} "
        f"= {dec(policy[greedy[0]])}$."
    )
    yield action_table({"Probability": cells(policy)})
    yield "The expected Q-value weights each action's value by its probability:"
    yield formula(f"{products(policy.values(), values.values())} = {dec(expected_value(policy, values))}")
