"""Which changes to hill climbing get it out of a given local optimum."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from exactam.authoring import (
    Content,
    Difficulty,
    Drawing,
    Figure,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Rng,
    Subset,
    form,
    listed,
    steps,
)
from exactam.solvers.local_search import Moves, reachable

Remedy = Literal[
    "sideways", "wider", "restart", "annealing", "random-restarts", "longer", "stochastic", "rescaled"
]
Height = Annotated[int, Limit(0, 999)]

_GENERAL: list[Remedy] = ["annealing", "random-restarts", "longer", "stochastic", "rescaled"]
_TEXTS: dict[Remedy, str] = {
    "sideways": "When no neighbour is higher, let it move to an equally high one.",
    "wider": "Count every state up to {reach} places away as a neighbour.",
    "restart": "Start it again from {restart}.",
    "annealing": "Switch to simulated annealing, at a temperature above 0.",
    "random-restarts": "Start it again, many times, from states chosen at random.",
    "longer": "Let it run for ten times as many steps.",
    "stochastic": "Let it move to any higher neighbour, chosen at random.",
    "rescaled": "Double the value of every state.",
}
_REASONS: dict[Remedy, str] = {
    "sideways": "Sideways moves cross a plateau, but never a dip.",
    "wider": "A wider neighbourhood helps only if it reaches a higher state, from which the climb leads on.",
    "restart": "A new start helps only if it lies on the slopes of the highest peak.",
    "annealing": "Annealing may accept any move, so it can cross every dip.",
    "random-restarts": "A random start can fall anywhere, the highest peak included.",
    "longer": "More steps change nothing once no neighbour is higher.",
    "stochastic": "There is no higher neighbour to choose.",
    "rescaled": "Doubling leaves every comparison as it was.",
}
_SIZE = 13


class Rules(NamedTuple):
    difficulty: Difficulty = "medium"


class Trap(NamedTuple):
    values: Annotated[tuple[Height, ...], Limit(3, 18)]  # of the states A, B, C and so on
    stuck: str
    remedies: Annotated[tuple[Remedy, ...], Limit(2, 8)]
    restart: str = "A"
    reach: Annotated[int, Limit(2, 17)] = 2

    def check(self) -> None:
        for place, state in (("stuck", self.stuck), ("restart", self.restart)):
            if state not in self.states:
                raise InputError(f"the states are named from A to {self.states[-1]}.", place)
        if self.visits("longer") != [self.states.index(self.stuck)] or self.escapes("longer"):
            raise InputError(f"{self.stuck} must be a local maximum that is not the global one.", "stuck")
        if len(set(self.remedies)) < len(self.remedies):
            raise InputError("one of these is given twice.", "remedies")

    @property
    def states(self) -> list[str]:
        return list(ascii_uppercase[: len(self.values)])

    def visits(self, remedy: Remedy) -> list[int]:
        kinds: dict[Remedy, Moves] = {
            "sideways": "level",
            "stochastic": "higher",
            "annealing": "any",
            "random-restarts": "any",
        }
        start = self.states.index(self.restart if remedy == "restart" else self.stuck)
        return reachable(
            self.values, start, self.reach if remedy == "wider" else 1, kinds.get(remedy, "best")
        )

    def escapes(self, remedy: Remedy) -> bool:
        return max(self.values[at] for at in self.visits(remedy)) == max(self.values)


def traps(rng: Rng, rules: Rules) -> Iterator[Trap]:
    """A low peak, then a plateau or a dip, then the slope of the highest peak. Twins share the remedies."""
    general = rng.sample(_GENERAL, {"easy": 1, "medium": 2, "hard": 4}[rules.difficulty])
    remedies: list[Remedy] = rng.shuffled(["sideways", "wider", "restart", *general])
    while True:
        level, gap, top = rng.between(3, 5), rng.between(1, 4), rng.between(8, 12)
        between = [level] * gap
        if rng.chance(1, 2):
            between[rng.below(gap) if gap < 2 else rng.between(1, gap - 1)] -= rng.between(1, 2)
        slope = sorted(rng.sample(range(level + 1, top), 2))
        middle = [level - rng.between(1, 2), level, *between, *slope, top]
        before = rng.between(0, _SIZE - len(middle))
        values = [rng.between(1, top - 1) for _ in range(_SIZE - len(middle))]
        values[before:before] = middle
        stuck = before + 1
        if rng.chance(1, 2):
            values, stuck = values[::-1], _SIZE - 1 - stuck
        restart = rng.choice([at for at in range(_SIZE) if at != stuck and values[at] != top])
        letters = ascii_uppercase
        yield Trap(tuple(values), letters[stuck], tuple(remedies), letters[restart], rng.between(2, 4))


@form("local-search/escape", "Escaping a local optimum", sample=traps)
def escape(trap: Trap, _: Rules) -> Problem:
    """Concept: which changes let hill climbing get from a pictured local maximum to the global one."""
    numbers = {remedy: str(number) for number, remedy in enumerate(trap.remedies, 1)}
    works = {numbers[remedy] for remedy in trap.remedies if trap.escapes(remedy)}
    part = Part(
        "remedies",
        "Which of the changes, each made alone, give the search some chance of reaching a global maximum?",
        Subset(works, list(numbers.values())),
        (Mistake(f"{remedy}-misjudged", _REASONS[remedy], works ^ {numbers[remedy]}) for remedy in numbers),
        weight=2,
    )

    def statement() -> Content:
        yield (
            "The chart shows the value of each state; a state's neighbours are those beside it. Hill "
            "climbing moves to the highest neighbour if that is strictly higher, and breaks ties at "
            f"random. It is stuck at {trap.stuck}."
        )
        yield _chart(trap)
        yield f"These changes are suggested. Except after a new start, the search goes on from {trap.stuck}."
        yield steps(_TEXTS[remedy].format(reach=trap.reach, restart=trap.restart) for remedy in trap.remedies)

    return Problem(statement(), [part], _explain(trap), workload=2 * len(numbers), worthwhile=bool(works))


def _chart(trap: Trap) -> Figure:
    drawing = Drawing()
    for at, (state, value) in enumerate(zip(trap.states, trap.values, strict=True)):
        height = 90 * value / max(trap.values)
        drawing.rectangle((24 * at, -height / 2), 24, height, fill=45 if state == trap.stuck else 10)
        drawing.label((24 * at, -height - 7), f"${value}$", size=9)
        drawing.label((24 * at, 9), state)
    bars = "; ".join(f"{state} ${value}$" for state, value in zip(trap.states, trap.values, strict=True))
    return drawing.figure(f"A bar chart of the states' values, from left to right: {bars}.")


def _explain(trap: Trap) -> Content:
    lines = []
    for remedy in trap.remedies:
        line = f"**{'Yes' if trap.escapes(remedy) else 'No'}.** {_REASONS[remedy]}"
        if remedy not in _GENERAL:
            visited = trap.visits(remedy)
            line += f" Here the search can visit {listed(trap.states[at] for at in visited)}"
            line += f", and so reaches ${max(trap.values[at] for at in visited)}$ at best."
        lines.append(line)
    yield f"The global maximum is ${max(trap.values)}$."
    yield steps(lines)
