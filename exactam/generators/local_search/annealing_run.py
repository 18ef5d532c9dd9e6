"""A whole run of simulated annealing, from given proposals and random numbers."""

from collections.abc import Iterator, Sequence
from decimal import Context
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    InputError,
    Limit,
    Mistake,
    Option,
    Order,
    Part,
    Problem,
    Q,
    Rng,
    dec,
    form,
    table,
)
from exactam.generators.local_search.annealing import rule
from exactam.generators.local_search.grids import AimRule, Value
from exactam.rational import to_decimal
from exactam.solvers.local_search import Aim, Trial, anneal, gain

Direction = Literal["left", "right"]


class Rules(NamedTuple):
    steps: Annotated[int, Option("Steps of the run."), Limit(4, 7)] = 5
    aim: AimRule = "maximize"
    cooling: Annotated[
        Literal["before", "after"], Convention("Whether the temperature falls before or after each move.")
    ] = "before"


class Run(NamedTuple):
    values: Annotated[tuple[Value, ...], Limit(3, 12)]  # of the states A, B, C and so on
    start: str
    temperature: Value
    moves: Annotated[tuple[Direction, ...], Limit(1, 12)]
    draws: Annotated[tuple[Q, ...], Limit(1, 12)]
    factor: Q = Q(1, 2)

    def check(self) -> None:
        if self.start not in self.states:
            raise InputError(f"the states are named from A to {self.states[-1]}.", "start")
        if self.temperature <= 0:
            raise InputError("a temperature must be above 0.", "temperature")
        if not 0 < self.factor <= 1:
            raise InputError("this must be above 0 and at most 1.", "factor")
        if len(self.draws) != len(self.moves) or not all(0 < draw < 1 for draw in self.draws):
            raise InputError("give one number for each move, strictly between 0 and 1.", "draws")

    @property
    def states(self) -> list[str]:
        return list(ascii_uppercase[: len(self.values)])

    def schedule(self, cooled_first: bool) -> list[Q]:
        return [self.temperature * self.factor ** (step + cooled_first) for step in range(len(self.moves))]

    def trials(self, temperatures: Sequence[Q], aim: Aim) -> list[Trial]:
        offsets = [1 if move == "right" else -1 for move in self.moves]
        return anneal(self.values, self.states.index(self.start), offsets, temperatures, self.draws, aim)

    def visited(self, trials: Sequence[Trial]) -> list[str]:
        return [ascii_uppercase[trial.after] for trial in trials]


def runs(rng: Rng, rules: Rules) -> Iterator[Run]:
    """Twins share the start and the proposals, so each sequence offered is one that the proposals allow."""
    directions: list[Direction] = ["left", "right"]
    moves = tuple(rng.choice(directions) for _ in range(rules.steps))
    start, last = rng.choice("CDE"), rng.choice([1, 2])
    temperature = last * 2 ** (rules.steps - (rules.cooling == "after"))
    while True:
        values = tuple(rng.sample(range(1, temperature // 2 + 9), 7))
        yield Run(values, start, temperature, moves, tuple(Q(rng.between(2, 19), 20) for _ in moves))


@lru_cache(maxsize=256)
def _threshold(draw: Q) -> Q:
    """-ln(draw), to 60 places."""
    exact = Context(prec=80)
    logarithm = exact.ln(exact.divide(int(draw.denominator), int(draw.numerator)))
    return Q(int(exact.scaleb(logarithm, 60)), 10**60)


@form("local-search/annealing-run", "A run of simulated annealing", sample=runs)
def annealing_run(run: Run, rules: Rules) -> Problem:
    """The states that annealing passes through, given its proposals, random numbers and cooling schedule."""
    trials = run.trials(run.schedule(rules.cooling == "before"), rules.aim)
    worse = [trial for trial in trials if trial.exponent]
    # The statement prints enough places to settle every comparison.
    margin = min((abs(trial.exponent - _threshold(trial.draw)) for trial in worse), default=Q(1))
    places = next((places for places in range(2, 60) if margin * 10**places > 1), 60)
    question = f"Which state is the run in after each of the {len(trials)} steps?"
    part = Part(
        "states",
        f"{question} Give one state for each step, repeats included.",
        Order(run.visited(trials), run.states),
        _mistakes(run, rules),
        weight=3,
        choice_prompt=question,
    )
    return Problem(
        statement=_statement(run, rules, places),
        parts=[part],
        solution=_explain(run, rules.aim, trials, places),
        workload=len(trials) + 2 * len(worse),
        worthwhile=margin * 20 > 1 and len({trial.accepted for trial in worse}) == 2,
    )


def _mistakes(run: Run, rules: Rules) -> Iterator[Mistake]:
    first, count = rules.cooling == "before", len(run.moves)
    for name, feedback, temperatures in (
        ("no-cooling", "This keeps the starting temperature throughout.", [Q(1) * run.temperature] * count),
        (
            "cooled-out-of-step",
            "Read again whether the temperature falls before or after a move.",
            run.schedule(not first),
        ),
        (
            "hill-climbing",
            "This never accepts a worse move, but annealing sometimes does.",
            [Q(1, 10**40)] * count,
        ),
        (
            "all-accepted",
            "This accepts every move, even where the random number is too high.",
            [Q(10**40)] * count,
        ),
    ):
        yield Mistake(name, feedback, run.visited(run.trials(temperatures, rules.aim)))
    other: Aim = "minimize" if rules.aim == "maximize" else "maximize"
    feedback = f"This treats the wrong moves as worse. The aim is to {rules.aim} $f$."
    yield Mistake("wrong-direction", feedback, run.visited(run.trials(run.schedule(first), other)))


def _statement(run: Run, rules: Rules, places: int) -> Content:
    yield f"{rule(rules.aim)} The states form a ring, so A is to the right of {run.states[-1]}."
    yield table(
        [["State", *run.states], ["$f$", *(f"${dec(value)}$" for value in run.values)]], header_columns=1
    )
    change = "halved" if 2 * run.factor == 1 else f"multiplied by ${dec(run.factor)}$"
    when = "**before** each step, the first included" if rules.cooling == "before" else "**after** each step"
    yield (
        f"The run starts at {run.start} with $T = {dec(run.temperature)}$, and $T$ is {change} {when}. "
        "Each step proposes a move to the next state on the left or right, and draws a random number $u$. "
        r"A worse move is accepted if $u < e^{-\Delta / T}$, which is the same as $\Delta / T < -\ln u$. "
        "After a rejected move the run stays where it is."
    )
    rows = [
        [str(step), move, f"${dec(draw)}$", f"${to_decimal(_threshold(draw), places)}$"]
        for step, (move, draw) in enumerate(zip(run.moves, run.draws, strict=True), 1)
    ]
    yield table([["Step", "Proposal", "$u$", r"$-\ln u$"], *rows], header_columns=1)


def _explain(run: Run, aim: Aim, trials: Sequence[Trial], places: int) -> Content:
    def valued(state: int) -> str:
        return f"{run.states[state]} (${dec(run.values[state])}$)"

    yield r"A move that is no worse is always accepted. For a worse one, compare $\Delta / T$ with $-\ln u$."
    rows = [["Step", "$T$", "At", "Proposed", "Test", "Then at"]]
    for step, trial in enumerate(trials, 1):
        loss = -gain(run.values[trial.current], run.values[trial.proposed], aim)
        relation, verdict = ("<", "accept") if trial.accepted else (">", "reject")
        test = (
            rf"$\Delta = {dec(loss)}$, so $\Delta / T = {dec(trial.exponent)} {relation} "
            f"{to_decimal(_threshold(trial.draw), places)}$"
        )
        rows.append(
            [
                str(step),
                f"${dec(trial.temperature)}$",
                valued(trial.current),
                valued(trial.proposed),
                f"{test if trial.exponent else 'no worse'}: {verdict}",
                run.states[trial.after],
            ]
        )
    yield table(rows, header_columns=1)
