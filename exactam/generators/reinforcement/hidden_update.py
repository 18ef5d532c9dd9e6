"""Working backwards: the learning rate and the reward behind two updates."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Content,
    InputError,
    Mistake,
    Number,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    dec,
    entered,
    form,
    formula,
    literal,
    side_by_side,
    table,
)
from exactam.generators.reinforcement.shared import (
    METHODS,
    NO_DISCOUNT,
    OTHER_METHOD,
    STORIES,
    TARGETS,
    Agent,
    QTable,
    Share,
    TargetName,
    check_entry,
    digits,
    entry,
    q_table,
    term,
)
from exactam.solvers.reinforcement import Method, Step, Update, learn

_RATES = [Q(n, 20) for n in (2, 4, 5, 6, 8, 10, 12, 14, 15, 16, 18)]


class Rules(NamedTuple):
    method: Annotated[Method | None, Option("The kind of update; by default, drawn.")] = None
    target_name: TargetName = "local"


class Logged(NamedTuple):
    state: Symbol
    action: Symbol
    next_state: Symbol
    new: Q  # the value that the update wrote
    next_action: Symbol | None = None


class Log(NamedTuple):
    table: QTable
    first: Logged
    first_reward: Q
    second: Logged
    gamma: Share
    method: Method = "q-learning"
    agent: Agent = "An agent"

    def check(self) -> None:
        for place, line in ("first", self.first), ("second", self.second):
            check_entry(self.table, line.state, line.action, place)
            check_entry(self.table, line.next_state, line.next_action, place)
            if self.method == "sarsa" and line.next_action is None:
                raise InputError('SARSA needs "next_action".', place)


class _Recovered(NamedTuple):
    alpha: Q
    reward: Q
    first: Update
    second: Update  # with a reward of 0


def _step(line: Logged, reward: Q) -> Step:
    return Step(line.state, line.action, reward, line.next_state, line.next_action)


def _recover(log: Log) -> _Recovered | None:
    """None if the first update fixes no learning rate that moves anything."""
    seen = [_step(log.first, log.first_reward), _step(log.second, Q(0))]
    [probe] = learn(log.table, seen[:1], Q(0), log.gamma, log.method).updates
    if probe.old in (probe.target, log.first.new):
        return None
    alpha = (log.first.new - probe.old) / (probe.target - probe.old)
    first, second = learn(log.table, seen, alpha, log.gamma, log.method).updates
    return _Recovered(alpha, (log.second.new - second.new) / alpha, first, second)


def _paired_rates(rng: Rng) -> Iterator[Q]:
    """So the weight of the old value, the likeliest slip, is often a twin's key."""
    while True:
        alpha = rng.choice(_RATES)
        yield from (alpha, 1 - alpha)


def _logs(rng: Rng, rules: Rules) -> Iterator[Log]:
    story, gamma = rng.choice(STORIES), rng.choice([Q(1, 2), Q(1, 2), Q(4, 5), Q(9, 10)])
    methods: list[Method] = [rules.method] if rules.method else ["q-learning", "sarsa"]
    method = rng.choice(methods)
    actions, unit = story.actions[:2], int(gamma.denominator)
    for alpha in _paired_rates(rng):
        # Whatever is looked ahead to is a multiple of the discount's denominator, so the targets are whole.
        states = rng.shuffled("ABC")
        numbers = iter(rng.sample((-2, -1, 1, 2, 3, 4, 5), 6))
        values = {state: {action: Q(unit * next(numbers)) for action in actions} for state in "ABC"}
        visits = [(state, rng.choice(actions)) for state in states]
        # After a greedy action the two methods would agree.
        visits[1] = states[1], min(actions, key=values[states[1]].__getitem__)
        seen = [Step(*visits[at], Q(rng.between(-5, 12)), *visits[at + 1]) for at in range(2)]
        done = learn(values, seen, alpha, gamma, method).updates
        first, second = (
            Logged(*one.step[:2], one.step.next_state, one.new, one.step.next_action) for one in done
        )
        if second.new != done[1].old and 1 < abs(done[0].target - done[0].old) <= 20:
            yield Log(values, first, seen[0].reward, second, gamma, method, story.agent)


@form("reinforcement/hidden-update", "Reading an update backwards", sample=_logs)
def hidden_update(log: Log, rules: Rules) -> Problem:
    """Inverse: the learning rate and the reward behind two updates."""
    found = _recover(log)
    if found is None or not 0 < found.alpha <= 1:
        raise InputError("no single learning rate above 0 and up to 1 gives this update.", "first.new")
    alpha, reward, first, second = found
    parts = [
        Part(
            "rate",
            r"What is the learning rate $\alpha$?",
            Number(alpha, r"$\alpha$", decimal=True, among={alpha, *_RATES}),
            _rate_mistakes(log, found),
        ),
        Part(
            "reward",
            "What is the reward $x$ of step 2?",
            Number(reward, "$x$", decimal=True, among={reward, *map(Q, range(-5, 13))}),
            _reward_mistakes(log, found),
            follows=lambda: (log.second.new - second.old) / entered("rate") + second.old - second.target,
        ),
    ]
    written = [
        first.target,
        first.target - first.old,
        first.new - first.old,
        log.second.new - second.old,
        reward,
    ]
    return Problem(_statement(log), parts, _explain(log, rules, found), workload=digits(written))


def _misreadings(log: Log) -> Iterator[Mistake]:
    """Each mistake holds all that it recovers."""
    if log.first.next_action and log.second.next_action:
        other = log._replace(method="sarsa" if log.method != "sarsa" else "q-learning")
        yield Mistake("other-method", OTHER_METHOD, _recover(other))
    yield Mistake("no-discount", NO_DISCOUNT, _recover(log._replace(gamma=Q(1))))
    feedback = "The one-step estimate includes the discounted value of the next state."
    yield Mistake("no-look-ahead", feedback, _recover(log._replace(gamma=Q(0))))


def _rate_mistakes(log: Log, found: _Recovered) -> Iterator[Mistake]:
    yield Mistake("rates-swapped", r"This is the weight of the old value, $1 - \alpha$.", 1 - found.alpha)
    yield from (one._replace(value=one.value.alpha) for one in _misreadings(log) if one.value)


def _reward_mistakes(log: Log, found: _Recovered) -> Iterator[Mistake]:
    _, reward, _, second = found
    yield Mistake("target-as-reward", "This is the whole one-step estimate.", reward + second.target)
    feedback = "This takes the new value for the one-step estimate. The entry moved only part of the way."
    yield Mistake("rate-ignored", feedback, log.second.new - second.target)
    yield Mistake("sign-slip", "Check the signs as you solve for $x$.", -reward)
    feedback = "This is how far the estimate lies from the old value."
    yield Mistake("error-as-reward", feedback, reward + second.target - second.old)
    yield from (one._replace(value=one.value.reward) for one in _misreadings(log) if one.value)


def _statement(log: Log) -> Content:
    yield (
        rf"{literal(log.agent)} learns by **{METHODS[log.method]}** with discount $\gamma = "
        rf"{dec(log.gamma)}$ and a constant learning rate $\alpha$. It starts from the Q-values below and "
        "takes two steps. In each, it is in state $s$, takes action $a$, receives reward $r$ and lands in "
        "$s'$, where it chooses $a'$. It then updates $Q(s, a)$ to the value in the last column."
    )
    rows = [["Step", "$s$", "$a$", "$r$", "$s'$", "$a'$", "New $Q$"]]
    for number, line, reward in ("1", log.first, dec(log.first_reward)), ("2", log.second, "x"):
        after = [line.next_state, line.next_action or "–", f"${dec(line.new)}$"]
        rows.append([number, line.state, line.action, f"${reward}$", *after])
    yield side_by_side(q_table(log.table), table(rows, header_columns=1))


def _explain(log: Log, rules: Rules, found: _Recovered) -> Content:
    alpha, reward, first, second = found
    name, which = TARGETS[rules.target_name], "the best" if log.method == "q-learning" else "the chosen"
    ahead = [
        f"${entry(one.step.next_state, one.follow_up or '')} = {dec(one.future)}$" for one in (first, second)
    ]
    yield (
        rf"An update changes $Q(s, a)$ by $\alpha \, ({name} - Q(s, a))$. In {METHODS[log.method]}, "
        rf"${name}$ is the reward plus $\gamma$ times the value of {which} next action."
    )
    yield (
        f"**Step 1** looks ahead to {ahead[0]}, so ${name} = {dec(log.first_reward)} + {dec(log.gamma)} "
        rf"\cdot {term(first.future)} = {dec(first.target)}$. The old value was ${dec(first.old)}$, so"
    )
    change, error = (f"{dec(value)} - {term(first.old)}" for value in (first.new, first.target))
    yield formula(rf"\alpha = \frac{{{change}}}{{{error}}} = {dec(alpha)}")
    yield f"**Step 2** looks ahead to {ahead[1]}. The old value was ${dec(second.old)}$, so"
    change = f"{dec(log.second.new)} - {term(second.old)}"
    target = reward + second.target
    yield formula(rf"{name} = {dec(second.old)} + \frac{{{change}}}{{{dec(alpha)}}} = {dec(target)}")
    yield formula(rf"x = {dec(target)} - {dec(log.gamma)} \cdot {term(second.future)} = {dec(reward)}")
