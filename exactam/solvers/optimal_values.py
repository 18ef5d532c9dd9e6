"""The optimal values of an MDP, exactly, or the reason why it has none.

A state's optimal value is the greatest expected sum of discounted rewards that any policy earns from it.
With gamma = 1 the Bellman equation does not settle that, and nor does the limit of value iteration: a
finite horizon can wait in a free loop, then take a reward whose cost lies past the horizon. So each kind
of endless behaviour is treated by itself:

- a free loop pays exactly 0 at every step, and staying in it is as good as stopping with 0;
- a rewarding loop gains on average, so the values are unbounded;
- a state that cannot make sure of an end or a free loop loses without bound;
- a balanced loop has gains and losses that cancel, so its running total never settles. That matters only if
  the total at times exceeds what leaving would earn.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from exactam.rational import Q
from exactam.solvers.mdp import (
    MDP,
    ONE,
    ZERO,
    Action,
    Policy,
    Values,
    best_actions,
    descendants,
    never_ending,
    policy_iteration,
    q_value,
    reachable,
    ways_out,
)

Actions = Sequence[Sequence[Action]]
_STOP = Action("", ZERO)


class Optimum(NamedTuple):
    values: Sequence[Q | None]
    """None stands for minus infinity."""
    best: Actions
    """The actions that attain the maximum in the Bellman equation; none where the value is infinite."""
    policy: Sequence[Action | None]
    """A policy that earns the values. Idling in a free loop can tie in ``best`` and yet earn nothing."""


class NoOptimum(NamedTuple):
    reason: Literal["rewarding loop", "balanced loop"]
    states: Sequence[int]

    def why(self, name: Callable[[int], str]) -> str:
        gains = self.reason == "rewarding loop"
        effect = "gains reward without bound" if gains else "has a total that never settles"
        return f"gamma is 1, and a loop through {', '.join(map(name, self.states))} {effect}"


def optimal_values(mdp: MDP) -> Optimum | NoOptimum:
    if mdp.gamma == 1:
        return _undiscounted(mdp.actions)
    policy, values = policy_iteration(mdp, [available[0] for available in mdp.actions])
    assert values is not None
    return Optimum(values, [best_actions(mdp, state, values) for state in range(len(values))], policy)


def _undiscounted(actions: Actions) -> Optimum | NoOptimum:
    # If the agent may stop anywhere, only a rewarding loop makes its values unbounded.
    may_stop = MDP([[_STOP, *available] for available in actions], ONE)
    policy, ceiling = policy_iteration(may_stop, [_STOP] * len(actions))
    if ceiling is None:
        return NoOptimum("rewarding loop", _one_loop(policy))

    free = _loops([[action for action in available if action.reward == 0] for available in actions])
    safe = _sure_to_end(
        [[*available, _STOP] if free[s] else available for s, available in enumerate(actions)]
    )
    start = ways_out(safe)
    # No safe action leads to a doomed state, so the value that stands in for it is never read.
    ending = MDP([available or [_STOP] for available in safe], ONE)
    policy, values = policy_iteration(ending, [start.get(state, _STOP) for state in range(len(actions))])
    assert values is not None

    # A loop averages 0 exactly when none of its steps falls short of the ceiling.
    balanced = _loops(_attaining(actions, ceiling))
    unsettled = [
        state for state, loop in enumerate(balanced) if loop and (not safe[state] or values[state] < 0)
    ]
    if unsettled:
        return NoOptimum("balanced loop", sorted(descendants(balanced, unsettled[0])))

    best = [[action for action in tied if action is not _STOP] for tied in _attaining(safe, values)]
    return Optimum(
        values=[value if safe[state] else None for state, value in enumerate(values)],
        best=best,
        policy=[
            None if not safe[state] else free[state][0] if action is _STOP else action
            for state, action in enumerate(policy)
        ],
    )


def _attaining(actions: Actions, values: Values) -> Actions:
    return [
        [action for action in available if q_value(action, values, ONE) == value]
        for available, value in zip(actions, values, strict=True)
    ]


def _one_loop(policy: Policy) -> list[int]:
    """The smallest set of states that the policy never leaves."""
    loop = min((reachable(policy, state) for state in never_ending(policy)), key=len)
    return sorted(loop)


def _loops(actions: Actions) -> Actions:
    """The actions that can be repeated for ever, because every outcome has a way back: end components."""
    while True:
        onward = [descendants(actions, state) for state in range(len(actions))]
        kept = [
            [a for a in available if a.outcomes and all(state in onward[after] for _, after in a.outcomes)]
            for state, available in enumerate(actions)
        ]
        if kept == actions:
            return kept
        actions = kept


def _sure_to_end(actions: Actions) -> Actions:
    """The actions after which the episode can still be ended with probability 1."""
    while True:
        hopeful = ways_out(actions)
        kept = [
            [action for action in available if all(after in hopeful for _, after in action.outcomes)]
            for available in actions
        ]
        if kept == actions:
            return kept
        actions = kept
