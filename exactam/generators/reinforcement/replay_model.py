"""Estimating a model, and values, from a replay buffer."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Symbol,
    counted,
    dec,
    form,
    frac,
    listed,
    literal,
    side_by_side,
    table,
)
from exactam.generators.reinforcement.shared import STORIES, Agent, Share, term, word
from exactam.solvers.reinforcement import Step, count_successors, estimate_transitions, mean, observed_returns

_LENGTHS = {"easy": (4, 4, 4), "medium": (6, 6, 6), "hard": (8, 8, 8)}
_END = "end"
_DEPENDS = ("state", "action", "transition")


class Rules(NamedTuple):
    smoothing: Annotated[
        Q | None, Option("The k of Laplace smoothing; by default, drawn."), Limit(0, 100)
    ] = None
    reward_of: Annotated[
        Literal["state", "action", "transition"],
        Convention(
            "Estimate R(s), R(s, a) or R(s, a, s').", {"berkeley-cs188": "transition", "aima": "transition"}
        ),
    ] = "state"
    difficulty: Difficulty = "medium"


class Move(NamedTuple):
    state: Symbol
    action: Symbol
    reward: Q
    next_state: Symbol


class Buffer(NamedTuple):
    episodes: Annotated[tuple[Annotated[tuple[Move, ...], Limit(1, 30)], ...], Limit(1, 12)]
    state: Symbol  # the transition that is asked about
    action: Symbol
    next_state: Symbol
    smoothed_state: Symbol | None = None  # another successor, to ask about with smoothing
    smoothing: Annotated[Q, Limit(0, 100)] = Q(1)
    gamma: Share = Q(1)
    agent: Agent = "An agent"

    def check(self) -> None:
        if not count_successors(self.steps(), self.state, self.action):
            raise InputError(
                f'"{self.action}" is never taken in "{self.state}", so nothing is known.', "action"
            )
        for place, state in ("next_state", self.next_state), ("smoothed_state", self.smoothed_state):
            if state is not None and state not in self.states():
                raise InputError(f'"{state}" occurs in no episode.', place)
        for number, episode in enumerate(self.episodes):
            for index in range(1, len(episode)):
                if episode[index].state != (landed := episode[index - 1].next_state):
                    raise InputError(
                        f'the step before ended in "{landed}".', f"episodes[{number}][{index}].state"
                    )

    def runs(self) -> list[list[Step]]:
        return [[Step(*move) for move in episode] for episode in self.episodes]

    def steps(self) -> list[Step]:
        return [step for run in self.runs() for step in run]

    def states(self) -> list[str]:
        return sorted(
            {state for run in self.episodes for move in run for state in (move.state, move.next_state)}
        )


def _buffers(rng: Rng, rules: Rules) -> Iterator[Buffer]:
    story, state = rng.choice(STORIES), rng.choice("ABC")
    action, other = rng.shuffled(story.actions[:2])
    smoothing = Q(rng.between(1, 2)) if rules.smoothing is None else rules.smoothing
    usual = dict(zip("ABC", rng.sample(range(-2, 7), 3), strict=True))
    target, second = rng.sample("ABC", 2)
    while True:
        episodes, pull = [], rng.choice([target, second])
        for length in _LENGTHS[rules.difficulty]:
            path = [rng.choice([*"ABC", state, pull]) for _ in range(length)] + [_END]
            episodes.append(
                tuple(
                    Move(
                        here,
                        action if rng.chance(2, 3) else other,
                        Q(usual[here] + rng.between(-2, 2)),
                        there,
                    )
                    for here, there in pairwise(path)
                )
            )
        landed = [move.next_state for run in episodes for move in run if move[:2] == (state, action)]
        if 4 <= len(landed) <= 9 and 0 < landed.count(target) < len(landed):
            buffer = Buffer(tuple(episodes), state, action, target, second, smoothing, agent=story.agent)
            if len(buffer.states()) == 4:
                yield buffer


def _facts(buffer: Buffer, rules: Rules) -> dict[str, Any]:
    seen, transitions = buffer.steps(), {}
    for state, action in dict.fromkeys(step[:2] for step in seen):
        counts = count_successors(seen, state, action)
        transitions[f"{state},{action}"] = estimate_transitions(counts, list(counts), Q(0))
    returns = observed_returns(buffer.runs(), buffer.gamma)
    return {"transitions": transitions, "values": {state: mean(paid) for state, paid in returns.items()}}


def _asked(buffer: Buffer, reward_of: str) -> tuple[str, ...]:
    """As much of the transition that is asked about as the reward depends on."""
    return (buffer.state, buffer.action, buffer.next_state)[: _DEPENDS.index(reward_of) + 1]


def _rewards(buffer: Buffer, seen: list[Step], reward_of: str) -> list[Q]:
    asked = _asked(buffer, reward_of)
    return [one.reward for one in seen if (one.state, one.action, one.next_state)[: len(asked)] == asked]


def _reward_name(buffer: Buffer, reward_of: str) -> str:
    return f"R({', '.join(map(word, _asked(buffer, reward_of)))})"


def _reward_condition(buffer: Buffer, reward_of: str) -> str:
    return listed(map("${} = {}$".format, ("s", "a", "s'"), map(word, _asked(buffer, reward_of))))


def _chance(buffer: Buffer, successor: str) -> str:
    return rf"P({word(successor)} \mid {word(buffer.state)}, {word(buffer.action)})"


@form("reinforcement/replay-model", "A model from a replay buffer", sample=_buffers, facts=_facts)
def replay_model(buffer: Buffer, rules: Rules) -> Problem:
    """Transition probabilities and rewards estimated from a replay buffer, with and without smoothing."""
    seen, states = buffer.steps(), buffer.states()
    counts = count_successors(seen, buffer.state, buffer.action)
    second, rewards = buffer.smoothed_state or buffer.next_state, _rewards(buffer, seen, rules.reward_of)
    parts = [
        Part(
            "transition",
            f"Estimate ${_chance(buffer, buffer.next_state)}$ by its relative frequency, with no smoothing.",
            Number(estimate_transitions(counts, states, Q(0))[buffer.next_state], within=(0, 1)),
            _miscounts(buffer, seen, buffer.next_state, Q(0)),
        ),
        Part(
            "smoothed",
            f"Estimate ${_chance(buffer, second)}$ with Laplace smoothing: add $k = "
            f"{dec(buffer.smoothing)}$ to the count of each of the {len(states)} possible next states, "
            f"{listed(states)}.",
            Number(estimate_transitions(counts, states, buffer.smoothing)[second], within=(0, 1)),
            _smoothing_mistakes(buffer, seen, counts, second),
        ),
    ]
    if rewards:
        parts.append(
            Part(
                "reward",
                f"Rewards are noisy. Estimate ${_reward_name(buffer, rules.reward_of)}$, the expected "
                f"reward of a step with {_reward_condition(buffer, rules.reward_of)}, by a sample mean.",
                lambda: Number(mean(rewards)),
                _reward_mistakes(buffer, seen, rewards),
            )
        )
    parts.append(
        Part(
            "value",
            rf"With no model and $\gamma = {dec(buffer.gamma)}$, estimate the value of {buffer.state} "
            f"directly: over every visit to {buffer.state}, average the "
            f"{'discounted ' * (buffer.gamma != 1)}sum of the rewards from that step (included) to "
            "the end of its episode.",
            lambda: Number(mean(observed_returns(buffer.runs(), buffer.gamma)[buffer.state])),
            default=False,
        )
    )
    return Problem(
        _statement(buffer, rules),
        parts,
        _explain(buffer, rules, counts, rewards),
        workload=len(seen),
        worthwhile=len(rewards) > 1,
    )


def _miscounts(buffer: Buffer, seen: list[Step], successor: str, smoothing: Q) -> Iterator[Mistake]:
    state, action, states = buffer.state, buffer.action, buffer.states()
    for name, feedback, kept in (
        ("any-action", "This counts every action in the state.", [one for one in seen if one.state == state]),
        (
            "any-state",
            "This counts the action in every state.",
            [one for one in seen if one.action == action],
        ),
    ):
        counts = Counter(step.next_state for step in kept)
        yield Mistake(name, feedback, estimate_transitions(counts, states, smoothing)[successor])
    hits = count_successors(seen, state, action)[successor] + smoothing
    feedback = "This divides by all the steps. Only those with this state and action count."
    yield Mistake("all-steps", feedback, hits / (len(seen) + smoothing * len(states)))
    if arrivals := sum(step.next_state == successor for step in seen):
        feedback = "This conditions on where the step ends, not on how it starts."
        yield Mistake("reversed", feedback, hits / (arrivals + smoothing * len(states)))


def _smoothing_mistakes(
    buffer: Buffer, seen: list[Step], counts: Counter[str], successor: str
) -> Iterator[Mistake]:
    hits, k = counts[successor] + buffer.smoothing, buffer.smoothing
    yield Mistake(
        "top-only", "What is added to the counts must be added to their total too.", hits / counts.total()
    )
    yield Mistake(
        "added-once", "The total grows by $k$ for each possible next state.", hits / (counts.total() + k)
    )
    feedback = "Next states that were never seen get $k$ too."
    yield Mistake("seen-states-only", feedback, hits / (counts.total() + k * len(counts)))
    yield from _miscounts(buffer, seen, successor, k)


def _reward_mistakes(buffer: Buffer, seen: list[Step], rewards: list[Q]) -> Iterator[Mistake]:
    for reward_of in _DEPENDS:
        if others := _rewards(buffer, seen, reward_of):
            yield Mistake("wrong-steps", f"This estimates ${_reward_name(buffer, reward_of)}$.", mean(others))
    if arriving := [step.reward for step in seen if step.next_state == buffer.state]:
        yield Mistake("on-arrival", f"These are the steps that end in {buffer.state}.", mean(arriving))
    yield Mistake(
        "repeats-dropped", "A reward that occurs twice counts twice.", mean(list(dict.fromkeys(rewards)))
    )


def _statement(buffer: Buffer, rules: Rules) -> Content:
    depends = {"state": "$s$ alone", "action": "$s$ and $a$", "transition": "$s$, $a$ and $s'$"}[
        rules.reward_of
    ]
    yield (
        f"{literal(buffer.agent)} has stored {counted(len(buffer.episodes), 'episode')} in its replay "
        "buffer. In each step it was in state $s$, took action $a$, received reward $r$ and landed in "
        r"$s'$. It now estimates a model of its world: the transition probabilities $P(s' \mid s, a)$, and "
        f"an expected reward that depends on {depends}."
    )
    yield side_by_side(
        *(
            table(
                [["$s$", "$a$", "$r$", "$s'$"], *([s, a, f"${dec(r)}$", t] for s, a, r, t in episode)],
                caption=f"Episode {number}",
            )
            for number, episode in enumerate(buffer.episodes, 1)
        )
    )


def _averaged(numbers: list[Q]) -> str:
    return f"$({' + '.join(map(term, numbers))}) / {len(numbers)} = {frac(mean(numbers))}$"


def _explain(buffer: Buffer, rules: Rules, counts: Counter[str], rewards: list[Q]) -> Content:
    states, total, k = buffer.states(), counts.total(), buffer.smoothing
    first, second = buffer.next_state, buffer.smoothed_state or buffer.next_state
    yield (
        f"Only the {counted(total, 'step')} with $s$ = {buffer.state} and $a$ = {buffer.action} bear on $P$:"
    )
    yield table([["$s'$", *states], ["Count", *(str(counts[state]) for state in states)]], header_columns=1)
    yield (
        f"**Transition.** {counts[first]} of the {total} went to {first}, so "
        f"${_chance(buffer, first)} = {frac(Q(counts[first], total))}$."
    )
    yield (
        rf"**Smoothed.** ${_chance(buffer, second)} = \frac{{{counts[second]} + {dec(k)}}}{{{total} + "
        rf"{len(states)} \cdot {dec(k)}}} = {frac(estimate_transitions(counts, states, k)[second])}$."
    )
    if rewards:
        yield (
            f"**Reward.** The steps that match give ${_reward_name(buffer, rules.reward_of)}$ = "
            f"{_averaged(rewards)}."
        )
    returns = observed_returns(buffer.runs(), buffer.gamma)[buffer.state]
    yield (
        f"**With no model,** the value of {buffer.state} can be estimated from the returns of its visits. "
        r"Work backwards through each episode: a step's return is its reward plus $\gamma$ times the next "
        rf"step's return. With $\gamma = {dec(buffer.gamma)}$, the visits to {buffer.state}, in order, give "
        f"{_averaged(returns)}."
    )
