"""The model that the HMM forms share: reading it, sampling it and putting it into words."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Difficulty,
    InputError,
    Limit,
    Q,
    Rng,
    Symbol,
    listed,
    literal,
    side_by_side,
    table,
)
from exactam.generators.probability.chances import (
    Probability,
    Story,
    Values,
    check_distinct,
    check_distribution,
    check_known,
    check_length,
    tenths,
)
from exactam.generators.probability.working import cell, equals, num, weighted, word
from exactam.solvers.hmm import Model, predict
from exactam.solvers.probability import Table

MAX_STEPS = 8

Observations = Annotated[tuple[Symbol, ...], Limit(1, MAX_STEPS)]
Letters = Annotated[
    Literal["yx", "xe", "xy"],
    Convention(
        "The letters of the hidden state and of the observation.", {"aima": "xe", "berkeley-cs188": "xe"}
    ),
]

_STORIES = (
    (
        "Each minute a robot is in one of its rooms, and its sensor reports the light.",
        "hall lab store",
        "dim bright",
    ),
    (
        "Each day a cat naps in one place, and later asks for one kind of food.",
        "attic porch shed",
        "fish meat",
    ),
    (
        "Each hour a tagged fish is in one part of a lake, and its tag reports the temperature.",
        "bay inlet cove",
        "cold warm",
    ),
    (
        "In each round a dealer secretly picks one of the bent coins in a box and tosses it.",
        "gold silver copper",
        "heads tails",
    ),
    (
        "Each day a weaving machine runs in one mode, and makes one kind of cloth.",
        "fast slow test",
        "plain striped",
    ),
    (
        "Each night an owl hunts in one place, and a recorder notes its call.",
        "field wood marsh",
        "long short",
    ),
)


class Rules(NamedTuple):
    start: Annotated[
        Literal["emitting", "silent"],
        Convention(
            "The initial distribution is that of state 1, or of a state 0 that emits nothing.",
            {"aima": "silent", "berkeley-cs188": "silent"},
        ),
    ] = "emitting"
    letters: Letters = "yx"
    difficulty: Difficulty = "medium"

    def state(self, time: int | str, value: str = "") -> str:
        """Maths for a hidden variable, or for the event that it has a value."""
        return f"{self.letters[0].upper()}_{{{time}}}" + (f" = {word(value)}" if value else "")

    def seen(self, time: int | str, value: str = "") -> str:
        return f"{self.letters[1].upper()}_{{{time}}}" + (f" = {word(value)}" if value else "")

    @property
    def path_rule(self) -> str:
        """A sentence to end a paragraph about paths, where their first state needs saying."""
        if self.start == "emitting":
            return ""
        return f" A path starts at ${self.state(1)}$, so sum over the values of ${self.state(0)}$."

    def evidence(self, observations: Sequence[str]) -> str:
        return ", ".join(self.seen(time, value) for time, value in enumerate(observations, 1))


class Hmm(NamedTuple):
    """Each matrix has a row for each state; a row of ``transition`` is the state that is left."""

    states: Values
    symbols: Values
    initial: tuple[Probability, ...]
    transition: tuple[tuple[Probability, ...], ...]
    emission: tuple[tuple[Probability, ...], ...]
    story: Story = ""

    def check(self) -> None:
        check_distinct(self.states, "states")
        check_distinct(self.symbols, "symbols")
        rows = {"initial": (self.initial, self.states, "state")}
        for place, columns, each in (
            ("transition", self.states, "state"),
            ("emission", self.symbols, "symbol"),
        ):
            check_length(getattr(self, place), len(self.states), "state", place)
            rows |= {f"{place}[{at}]": (row, columns, each) for at, row in enumerate(getattr(self, place))}
        for place, (row, columns, each) in rows.items():
            check_length(row, len(columns), each, place)
            check_distribution(row, place)

    def model(self, rules: Rules) -> Model:
        first = predict(self.initial, self.transition) if rules.start == "silent" else self.initial
        return Model(first, self.transition, self.emission)

    def indices(self, observations: Sequence[str]) -> list[int]:
        check_known(observations, self.symbols, "symbol", "observations")
        return [self.symbols.index(symbol) for symbol in observations]


def check_possible(chance: Q) -> None:
    """``chance`` is that of the observations, alone or with their likeliest path."""
    if not chance:
        raise InputError("these have probability 0 under the model.", "observations")


def hmms(rng: Rng, count: int) -> Iterator[Hmm]:
    """No two states act alike, and the transitions cannot be read either way round."""
    story, states, symbols = rng.choice(_STORIES)
    while True:
        transition = tuple(tenths(rng, count) for _ in range(count))
        if len(set(transition)) == count and transition != transposed(transition):
            emission = tuple((Q(share, 10), Q(10 - share, 10)) for share in rng.sample(range(1, 10), count))
            yield Hmm(
                tuple(states.split()[:count]),
                tuple(symbols.split()),
                tenths(rng, count),
                transition,
                emission,
                story,
            )


def transposed(matrix: Table) -> tuple[tuple[Q, ...], ...]:
    return tuple(zip(*matrix, strict=True))


TRANSPOSED = "This reads the transition table the wrong way round. A row is the state that is left."


def describe(hmm: Hmm, rules: Rules, transition: Sequence[Sequence[str]] | None = None) -> Content:
    """The story and the three tables. ``transition`` replaces the cells of that table."""
    first = 0 if rules.start == "silent" else 1
    start = (
        "Time starts at $t = 0$, but the first observation is at $t = 1$."
        if rules.start == "silent"
        else "Time starts at $t = 1$."
    )
    yield (
        f"{literal(hmm.story)} In this hidden Markov model the hidden state ${rules.state('t')}$ is "
        f"{listed(hmm.states, 'or')}, and the observation ${rules.seen('t')}$ is "
        f"{listed(hmm.symbols, 'or')}. {start}"
    ).strip()
    moves = transition or [list(map(cell, row)) for row in hmm.transition]
    yield side_by_side(
        table(
            [["State", "Probability"], *zip(hmm.states, map(cell, hmm.initial), strict=True)],
            header_columns=1,
            caption=f"Start, $P({rules.state(first)})$",
        ),
        table(
            [
                ["From", *(f"to {name}" for name in hmm.states)],
                *([name, *row] for name, row in zip(hmm.states, moves, strict=True)),
            ],
            header_columns=1,
            caption=rf"Transition, $P({rules.state('t+1')} \mid {rules.state('t')})$",
        ),
        table(
            [
                ["State", *hmm.symbols],
                *([name, *map(cell, row)] for name, row in zip(hmm.states, hmm.emission, strict=True)),
            ],
            header_columns=1,
            caption=rf"Emission, $P({rules.seen('t')} \mid {rules.state('t')})$",
        ),
    )


def explain_start(hmm: Hmm, rules: Rules) -> Content:
    if rules.start == "silent":
        first = zip(hmm.states, transposed(hmm.transition), hmm.model(rules).initial, strict=True)
        sums = (
            equals(f"P({rules.state(1, name)})", weighted(hmm.initial, into), num(p))
            for name, into, p in first
        )
        yield f"First sum out ${rules.state(0)}$: {listed(sums)}."
