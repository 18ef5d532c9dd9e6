"""Fitness, selection probabilities, and a spin of the roulette wheel."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Convention,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Number,
    OneOf,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    Term,
    Whole,
    bullets,
    dec,
    entered,
    form,
    frac,
    listed,
    table,
    total,
)
from exactam.generators.genetic import population as strings
from exactam.generators.genetic.population import NAMES, Population
from exactam.solvers.genetic import (
    Fitness,
    Selection,
    fitness,
    selection_probabilities,
    selection_weights,
    spin,
)


class Rules(NamedTuple):
    population_size: Annotated[int, Option("How many individuals there are."), Limit(3, 6)] = 4
    fitness: strings.Measure = "queens"
    selection: Annotated[Selection, Convention("Chances are proportional to fitness, or to rank.")] = (
        "proportional"
    )
    difficulty: Difficulty = "medium"


class Pool(NamedTuple):
    population: Population
    fitness: Fitness = "queens"
    draw: Q | None = None  # a spin of the roulette wheel

    def check(self) -> None:
        strings.check_strings(self.population, self.fitness)
        if self.draw is not None and not 0 <= self.draw < 1:
            raise InputError(f"a draw must be at least 0 and less than 1, but is {self.draw}.", "draw")

    def scores(self) -> list[int]:
        return [fitness(one, self.fitness) for one in self.population]


def pools(rng: Rng, rules: Rules) -> Iterator[Pool]:
    """Each fitness that turns up is used equally often, or the middling ones would be easy to guess."""
    length = strings.LENGTHS[rules.fitness][rules.difficulty]
    symbols, by_score = strings.alphabet(rules.fitness, length), dict[int, list[str]]()
    for _ in range(50):
        one = strings.random_string(rng, symbols, length)
        by_score.setdefault(fitness(one, rules.fitness), []).append(one)
    groups = [group for score, group in by_score.items() if score]
    while True:
        population = tuple(rng.choice(rng.choice(groups)) for _ in range(rules.population_size))
        if len(set(population)) == len(population):
            yield Pool(population, rules.fitness, Q(rng.between(1, 19), 20))


def facts(pool: Pool, rules: Rules) -> dict[str, Any]:
    return {"fitness": pool.scores(), "selection": selection_probabilities(pool.scores(), rules.selection)}


@form("genetic/selection", "Selection in a genetic algorithm", sample=pools, facts=facts, primary=True)
def selection(pool: Pool, rules: Rules) -> Problem:
    """Each individual's fitness and chance of selection, and which one a given draw selects."""
    scores, names = pool.scores(), NAMES[: len(pool.population)]
    if not any(scores) and rules.selection == "proportional":
        raise InputError("every fitness is 0, so no probability is proportional to it.", "population")
    chances = selection_probabilities(scores, rules.selection)
    length = len(pool.population[0])
    best = {
        "ones": length,
        "digit-sum": 9 * length,
        "binary": 2**length - 1,
        "queens": length * (length - 1) // 2,
    }[pool.fitness]

    def from_fitness() -> dict[str, Term]:
        own = {name: entered(f"fitness.{name}") for name in names}
        return {name: own[name] / total(own.values()) for name in names if rules.selection == "proportional"}

    parts = [
        Part(
            "fitness",
            "What is the fitness of each individual?",
            Boxes({name: Whole(score, within=(0, best)) for name, score in zip(names, scores, strict=True)}),
            _fitness_mistakes(pool, best),
            weight=2,
            choice_prompt="What is the fitness of A?",
            choice_box="A",
        ),
        Part(
            "chances",
            "What is each individual's probability of being selected in one draw?",
            Boxes({name: Number(chance, within=(0, 1)) for name, chance in zip(names, chances, strict=True)}),
            _chance_mistakes(pool, rules, best),
            follows=from_fitness,
            choice_prompt="What is the probability that B is selected in one draw?",
            choice_box="B",
            main=True,
        ),
    ]
    if pool.draw is not None:
        backwards = Mistake(
            "order-reversed",
            "The shares are laid out from A onward, starting at 0.",
            names[::-1][spin(chances[::-1], pool.draw)],
        )
        parts.append(
            Part(
                "picked",
                f"To make a draw, the interval from 0 to 1 is divided among {listed(names)}, in that order. "
                "Each share is as long as that individual's probability, and includes its lower end only. "
                f"Which individual does the random number ${dec(pool.draw)}$ select?",
                OneOf(names[spin(chances, pool.draw)], list(names)),
                [
                    backwards,
                    Mistake(
                        "fittest-taken",
                        "Selection is random: the fittest need not win.",
                        names[scores.index(max(scores))],
                    ),
                ],
            )
        )
    worthwhile = len(set(scores)) > 2 and pool.draw not in list(accumulate(chances))
    return Problem(
        _statement(pool, rules), parts, _explain(pool, rules, chances), length * len(names), worthwhile
    )


def _fitness_mistakes(pool: Pool, best: int) -> Iterator[Mistake]:
    if pool.fitness == "queens":
        yield Mistake(
            "attacks-counted",
            "This counts the pairs that attack each other.",
            [best - score for score in pool.scores()],
        )
        same_row = [sum(one.count(row) - 1 for row in one) // 2 for one in pool.population]
        yield Mistake(
            "diagonals-missed", "Queens also attack along diagonals.", [best - pairs for pairs in same_row]
        )
        yield Mistake(
            "rows-missed",
            "Queens also attack along rows.",
            [score + pairs for score, pairs in zip(pool.scores(), same_row, strict=True)],
        )
    elif pool.fitness == "ones":
        yield Mistake("zeros-counted", "This counts the 0s.", [best - score for score in pool.scores()])
    elif pool.fitness == "binary":
        yield Mistake(
            "bits-reversed", "The highest bit comes first.", [int(one[::-1], 2) for one in pool.population]
        )


def _chance_mistakes(pool: Pool, rules: Rules, best: int) -> Iterator[Mistake]:
    scores = pool.scores()
    if any(scores):
        other = selection_probabilities(
            scores, "rank" if rules.selection == "proportional" else "proportional"
        )
        yield Mistake("other-selection", "Read again what the probabilities are proportional to.", other)
    for wrong in _fitness_mistakes(pool, best):
        if any(wrong.value):
            yield wrong._replace(value=selection_probabilities(wrong.value, rules.selection))
    yield Mistake(
        "not-normalized",
        "This divides by the best possible fitness. The probabilities must sum to 1.",
        [Q(score, best) for score in scores],
    )


def _statement(pool: Pool, rules: Rules) -> Content:
    rule = (
        "its fitness"
        if rules.selection == "proportional"
        else "its rank. The least fit has rank 1, and equally fit individuals share the mean of their ranks"
    )
    yield (
        f"A genetic algorithm has the population below. "
        f"{strings.describe(pool.fitness, len(pool.population[0]))}"
    )
    if pool.fitness == "queens":
        yield strings.boards(pool.population)
    else:
        yield table([["Individual", "String"], *zip(NAMES, pool.population, strict=False)], header_columns=1)
    yield f"Each draw selects one individual, with probability proportional to {rule}."


def _explain(pool: Pool, rules: Rules, chances: Sequence[Q]) -> Content:
    names, scores = NAMES[: len(chances)], pool.scores()
    if pool.fitness == "queens":
        yield "**Fitness.** Count the pairs that attack, and subtract them from the number of all pairs."
        yield strings.boards(pool.population, attacks=True)
    else:
        yield "**Fitness.** Apply the definition to each string."
    yield bullets(
        f"{name}: {strings.worked_fitness(one, pool.fitness)}"
        for name, one in zip(names, pool.population, strict=True)
    )
    weights, basis = (
        selection_weights(scores, rules.selection),
        "rank" if rules.selection == "rank" else "fitness",
    )
    yield (
        f"**Probabilities.** Divide each {basis} by the total, "
        f"${' + '.join(map(dec, weights))} = {dec(sum(weights, Q(0)))}$."
    )
    bounds = list(accumulate(weights))
    columns = (
        [name, f"${dec(weight)}$", f"${dec(bound)}$", f"${frac(chance)}$"]
        for name, weight, chance, bound in zip(names, weights, chances, bounds, strict=True)
    )
    yield table(
        [["Individual", basis.capitalize(), "Running total", "Probability"], *columns], header_columns=1
    )
    if pool.draw is not None:
        at = spin(chances, pool.draw)
        yield (
            rf"**The draw.** Scale it by the total: ${dec(pool.draw)} \times {dec(bounds[-1])} = "
            f"{dec(pool.draw * bounds[-1])}$. The first running total above that "
            f"is ${dec(bounds[at])}$, so {names[at]} is selected."
        )
