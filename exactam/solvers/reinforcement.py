"""Learning from experience: estimated models, temporal differences, exploration and policy learning."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q

Method = Literal["q-learning", "sarsa"]
Table = dict[str, dict[str, Q]]


class Step(NamedTuple):
    """One observed transition. SARSA needs ``next_action`` unless the next state is terminal."""

    state: str
    action: str
    reward: Q
    next_state: str
    next_action: str | None = None


class Update(NamedTuple):
    """``follow_up`` is the action whose value, ``future``, enters the target; None at a terminal state."""

    step: Step
    old: Q
    follow_up: str | None
    future: Q
    target: Q
    new: Q


class Learning(NamedTuple):
    updates: list[Update]
    table: Table


def update(table: Table, step: Step, alpha: Q, gamma: Q, method: Method) -> Update:
    """One temporal-difference update. A state with no row in the table is terminal and worth 0."""
    row = table.get(step.next_state)
    follow_up, future = None, Q(0)
    if row:
        follow_up = max(row, key=row.__getitem__) if method == "q-learning" else step.next_action
        if follow_up is None:
            raise ValueError("SARSA needs the action taken in the next state")
        future = row[follow_up]
    old = table[step.state][step.action]
    target = step.reward + gamma * future
    return Update(step, old, follow_up, future, target, old + alpha * (target - old))


def learn(
    table: Table,
    steps: Sequence[Step],
    alpha: Q,
    gamma: Q,
    method: Method,
    *,
    passes: int = 1,
    batch: bool = False,
) -> Learning:
    """In a batch pass, every update reads the table as it was at the start of the pass."""
    updates = []
    for _ in range(passes):
        start, table = table, {state: dict(row) for state, row in table.items()}
        for step in steps:
            updates.append(update(start if batch else table, step, alpha, gamma, method))
            table[step.state][step.action] = updates[-1].new
    return Learning(updates, table)


def count_successors(steps: Sequence[Step], state: str, action: str) -> Counter[str]:
    return Counter(step.next_state for step in steps if (step.state, step.action) == (state, action))


def estimate_transitions(counts: Counter[str], states: Sequence[str], smoothing: Q) -> dict[str, Q]:
    """Relative frequencies, after ``smoothing`` is added to the count of every state."""
    total = counts.total() + smoothing * len(states)
    return {state: (counts[state] + smoothing) / total for state in states}


def mean(values: Sequence[Q]) -> Q:
    return sum(values, Q(0)) / len(values)


def observed_returns(episodes: Sequence[Sequence[Step]], gamma: Q) -> dict[str, list[Q]]:
    """The discounted return that followed every visit to each state. Direct evaluation averages them."""
    returns: dict[str, list[Q]] = {}
    for episode in episodes:
        to_go = [Q(0)]
        for step in reversed(episode):
            to_go.append(step.reward + gamma * to_go[-1])
        for step, value in zip(episode, reversed(to_go[1:]), strict=True):
            returns.setdefault(step.state, []).append(value)
    return returns


def greedy_actions(values: Mapping[str, Q]) -> list[str]:
    best = max(values.values())
    return [action for action, value in values.items() if value == best]


def epsilon_greedy(values: Mapping[str, Q], epsilon: Q, *, explore_all: bool = True) -> dict[str, Q]:
    """Each action's probability; tied greedy actions share equally.

    Exploration draws from every action, or without ``explore_all`` from the others, if there are any.
    """
    greedy = greedy_actions(values)
    others = [action for action in values if action not in greedy]
    explored = list(values) if explore_all or not others else others
    policy = dict.fromkeys(values, Q(0))
    for action in greedy:
        policy[action] += (1 - epsilon) / len(greedy)
    for action in explored:
        policy[action] += epsilon / len(explored)
    return policy


class Trial(NamedTuple):
    action: str
    exploring: bool
    reward: Q


def epsilon_first(
    seen: Mapping[str, Sequence[Q]],
    trials: int,
    rewards: Sequence[Q],
    score: Callable[[Sequence[Q]], Q] = mean,
) -> list[Trial]:
    """The next visits to one state, which pay ``rewards`` in turn. Ties go to the first action."""
    history = {action: list(paid) for action, paid in seen.items()}
    visits = []
    for reward in rewards:
        action = min(history, key=lambda action: len(history[action]))
        exploring = len(history[action]) < trials
        if not exploring:
            action = max(history, key=lambda action: score(history[action]))
        history[action].append(reward)
        visits.append(Trial(action, exploring, reward))
    return visits


def dot(left: Sequence[Q], right: Sequence[Q]) -> Q:
    return sum((a * b for a, b in zip(left, right, strict=True)), Q(0))


class GradientStep(NamedTuple):
    """``gradient`` and ``weights`` belong to the action taken; no other action's weights move."""

    prediction: Q
    next_values: dict[str, Q]
    target: Q
    loss: Q
    gradient: list[Q]
    weights: list[Q]


def deep_q_step(
    weights: Mapping[str, Sequence[Q]],
    features: Sequence[Q],
    action: str,
    reward: Q,
    next_features: Sequence[Q],
    gamma: Q,
    rate: Q,
) -> GradientStep:
    """Gradient descent on half the squared error of a linear output layer, with the target held fixed."""
    prediction = dot(weights[action], features)
    next_values = {name: dot(row, next_features) for name, row in weights.items()}
    target = reward + gamma * max(next_values.values())
    error = prediction - target
    gradient = [error * feature for feature in features]
    moved = [weight - rate * slope for weight, slope in zip(weights[action], gradient, strict=True)]
    return GradientStep(prediction, next_values, target, error * error / 2, gradient, moved)


def softmax(exponentials: Mapping[str, Q]) -> dict[str, Q]:
    """The softmax policy, from ``exp(score)`` for each action, so that it stays rational."""
    total = sum(exponentials.values(), Q(0))
    return {action: value / total for action, value in exponentials.items()}


def expected_value(policy: Mapping[str, Q], values: Mapping[str, Q]) -> Q:
    """The actor's objective: the critic's values, weighted by the policy."""
    return sum((probability * values[action] for action, probability in policy.items()), Q(0))


def actor_gradient(policy: Mapping[str, Q], values: Mapping[str, Q]) -> dict[str, Q]:
    """The derivative of the objective with respect to each score of a softmax policy."""
    objective = expected_value(policy, values)
    return {action: probability * (values[action] - objective) for action, probability in policy.items()}
