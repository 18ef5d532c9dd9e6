"""Markov decision processes: backups, value iteration, policy evaluation and policy iteration.

States are numbered from 0. An action carries its expected immediate reward, which covers both R(s) and
R(s, a, s'). A terminal state has one action with no outcomes: it pays its reward and the episode ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from exactam.rational import Q

ZERO, ONE = Q(0), Q(1)


class Action(NamedTuple):
    name: str
    reward: Q
    outcomes: tuple[tuple[Q, int], ...] = ()
    """Pairs of a positive probability and the next state."""


class MDP(NamedTuple):
    actions: Sequence[Sequence[Action]]
    """The actions of each state: at least one."""
    gamma: Q


Values = Sequence[Q]
Policy = Sequence[Action]


def expected_value(action: Action, values: Values) -> Q:
    """The mean value of the state that the action leads to."""
    total = ZERO
    for probability, state in action.outcomes:
        total += probability * values[state]
    return total


def q_value(action: Action, values: Values, gamma: Q) -> Q:
    return action.reward + gamma * expected_value(action, values)


def backup(mdp: MDP, state: int, values: Values) -> Q:
    """The greatest ``q_value``. It is written out because sampling spends most of its time here."""
    gamma, best = mdp.gamma, None
    for _, reward, outcomes in mdp.actions[state]:
        total = ZERO
        for probability, successor in outcomes:
            if value := values[successor]:
                total += probability * value
        total = reward + gamma * total if total else reward
        if best is None or total > best:
            best = total
    assert best is not None
    return best


def best_actions(mdp: MDP, state: int, values: Values) -> list[Action]:
    """Every action that attains the maximum in the Bellman equation."""
    scores = [q_value(action, values, mdp.gamma) for action in mdp.actions[state]]
    best = max(scores)
    return [action for action, score in zip(mdp.actions[state], scores, strict=True) if score == best]


def sweep(mdp: MDP, values: Values) -> Values:
    """One round of value iteration."""
    return [backup(mdp, state, values) for state in range(len(values))]


def value_iteration(mdp: MDP, rounds: int, *, in_place: bool = False) -> list[Values]:
    """The tables of rounds 0 to ``rounds``. In place, a state sees the new values of those before it."""
    tables: list[Values] = [[ZERO] * len(mdp.actions)]
    for _ in range(rounds):
        values = list(tables[-1])
        for state in range(len(values)):
            values[state] = backup(mdp, state, values if in_place else tables[-1])
        tables.append(values)
    return tables


def reachable(policy: Policy, state: int) -> list[int]:
    """The states that the policy can visit from this one, nearest first."""
    found, seen = [state], {state}
    for current in found:
        for _, successor in policy[current].outcomes:
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


def descendants(actions: Sequence[Sequence[Action]], state: int) -> set[int]:
    found, stack = {state}, [state]
    while stack:
        new = {successor for action in actions[stack.pop()] for _, successor in action.outcomes} - found
        found |= new
        stack += new
    return found


def ways_out(actions: Sequence[Sequence[Action]]) -> dict[int, Action]:
    """For each state in which the episode can end, an action that may take it one step nearer the end."""
    chosen: dict[int, Action] = {}
    leading_to: list[list[tuple[int, Action]]] = [[] for _ in actions]
    for state, available in enumerate(actions):
        for action in available:
            if not action.outcomes:
                chosen.setdefault(state, action)
            for _, successor in action.outcomes:
                leading_to[successor].append((state, action))
    queue = list(chosen)
    for successor in queue:
        for state, action in leading_to[successor]:
            if state not in chosen:
                chosen[state] = action
                queue.append(state)
    return chosen


def never_ending(policy: Policy) -> list[int]:
    """The states from which the policy cannot end the episode."""
    ending = ways_out([[action] for action in policy])
    return [state for state in range(len(policy)) if state not in ending]


def evaluate(policy: Policy, gamma: Q) -> Values:
    """Solve the policy's linear equations. With gamma = 1 it must end the episode from every state."""
    if gamma < 1 and all(action.outcomes and action.outcomes[0][0] == 1 for action in policy):
        return _follow(policy, gamma)
    size = len(policy)
    rows = {}
    for state, action in enumerate(policy):
        row = {state: ONE, size: action.reward}
        for probability, successor in action.outcomes:
            row[successor] = row.get(successor, ZERO) - gamma * probability
        rows[state] = {column: entry for column, entry in row.items() if entry}
    solved, pivots = DomainMatrix(rows, (size, size + 1), QQ).rref(method="GJ")
    if pivots != tuple(range(size)):
        raise ValueError("an undiscounted policy that never ends has no unique values")
    entries = solved.to_dok()
    return [entries.get((state, size), ZERO) for state in range(size)]


def _follow(policy: Policy, gamma: Q) -> Values:
    """The values where each state has one successor, so that every path runs into a cycle."""
    values: dict[int, Q] = {}
    for state in range(len(policy)):
        path = []
        while state not in values and state not in path:
            path.append(state)
            state = policy[state].outcomes[0][1]
        if state not in values:
            cycle = [policy[member].reward for member in path[path.index(state) :]]
            values[state] = discounted_sum(cycle, gamma) / (1 - gamma ** len(cycle))
        value = values[state]
        for member in reversed(path):
            value = values[member] = policy[member].reward + gamma * value
    return [values[state] for state in range(len(policy))]


def discounted_sum(rewards: Sequence[Q], gamma: Q) -> Q:
    total = ZERO
    for reward in reversed(rewards):
        total = reward + gamma * total
    return total


def improve(mdp: MDP, policy: Policy, values: Values) -> Policy:
    """The greedy policy. A tie keeps the current action, or else goes to the action listed first."""
    best = [best_actions(mdp, state, values) for state in range(len(policy))]
    return [action if action in tied else tied[0] for action, tied in zip(policy, best, strict=True)]


def policy_iteration(mdp: MDP, policy: Policy) -> tuple[Policy, Values | None]:
    """An optimal policy and its values.

    With gamma = 1 the first policy must end the episode. An improvement on it can then fail to end only by
    closing a loop that gains reward on average; that policy is returned, with no values.
    """
    while True:
        values = evaluate(policy, mdp.gamma)
        better = improve(mdp, policy, values)
        if better == list(policy):
            return policy, values
        if mdp.gamma == 1 and never_ending(better):
            return better, None
        policy = better
