"""One generation of crossover and mutation, with every random choice given."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Part,
    Problem,
    Rng,
    Whole,
    bullets,
    form,
    table,
)
from exactam.generators.genetic import population as strings
from exactam.generators.genetic.population import NAMES, Population
from exactam.solvers.genetic import Fitness, crossover, fitness, mutate


class Rules(NamedTuple):
    fitness: strings.Measure = "digit-sum"
    difficulty: Difficulty = "medium"


class Crossover(NamedTuple):
    parents: tuple[int, int]  # places in the population, from 0
    cut: int  # how many leading digits each child keeps


class Mutation(NamedTuple):
    child: int  # from 0: each crossover makes two
    position: int  # from 0
    digit: Annotated[str, Limit(1, 1)]


class Breeding(NamedTuple):
    population: Population
    crossovers: Annotated[tuple[Crossover, ...], Limit(1, 6)]
    mutations: Annotated[tuple[Mutation, ...], Limit(0, 12)] = ()
    fitness: Fitness = "digit-sum"

    def check(self) -> None:
        strings.check_strings(self.population, self.fitness)
        length = len(self.population[0])

        def require(value: int, allowed: range, place: str) -> None:
            if value not in allowed:
                raise InputError(f"this must be from {allowed[0]} to {allowed[-1]}, but is {value}.", place)

        for at, (parents, cut) in enumerate(self.crossovers):
            for parent in parents:
                require(parent, range(len(self.population)), f"crossovers[{at}].parents")
            require(cut, range(1, length), f"crossovers[{at}].cut")
        for at, (child, position, digit) in enumerate(self.mutations):
            require(child, range(2 * len(self.crossovers)), f"mutations[{at}].child")
            require(position, range(length), f"mutations[{at}].position")
            if digit not in (symbols := strings.alphabet(self.fitness, length)):
                raise InputError(
                    f"this must be a digit from {symbols[0]} to {symbols[-1]}.", f"mutations[{at}].digit"
                )

    def crossed(self, shift: int = 0) -> list[str]:
        return [
            child
            for (first, second), cut in self.crossovers
            for child in crossover(self.population[first], self.population[second], cut + shift)
        ]

    def mutated(self, children: Iterable[str], shift: int = 0) -> list[str]:
        result = list(children)
        for child, position, digit in self.mutations:
            result[child] = mutate(result[child], min(position + shift, len(result[child]) - 1), digit)
        return result


def breedings(rng: Rng, rules: Rules) -> Iterator[Breeding]:
    """Twins share the parents and the mutations, and differ in which parent leads and in the cuts."""
    length = strings.LENGTHS[rules.fitness][rules.difficulty]
    symbols = strings.alphabet(rules.fitness, length)
    columns = [rng.sample(symbols * (1 if len(symbols) > 3 else 2), 4) for _ in range(length)]
    population = tuple(map("".join, zip(*columns, strict=True)))
    order, margin = rng.shuffled(range(4)), 1 if length < 7 else 2
    mutations = tuple(
        Mutation(child, rng.below(length), rng.choice(symbols)) for child in (0, rng.between(2, 3))
    )
    while True:
        pairs = (rng.shuffled(order[:2]), rng.shuffled(order[2:]))
        crossovers = tuple(
            Crossover((first, second), rng.between(margin, length - margin)) for first, second in pairs
        )
        yield Breeding(population, crossovers, mutations, rules.fitness)


def facts(given: Breeding, rules: Rules) -> dict[str, Any]:
    children = given.mutated(given.crossed())
    return {
        "crossed": given.crossed(),
        "children": children,
        "children_fitness": [fitness(child, given.fitness) for child in children],
    }


@form("genetic/generation", "Crossover and mutation", sample=breedings, facts=facts)
def generation(given: Breeding, rules: Rules) -> Problem:
    """The children after crossover and mutation, and the fitness of the best."""
    crossed, length = given.crossed(), len(given.population[0])
    children, symbols = given.mutated(crossed), strings.alphabet(given.fitness, length)

    def best(individuals: Sequence[str]) -> int:
        return max(fitness(one, given.fitness) for one in individuals)

    def best_mistakes() -> Iterator[Mistake]:
        for mistake in _mistakes(given):
            yield mistake._replace(value=best(mistake.value))
        yield Mistake("parents-scored", "This is the best fitness among the parents.", best(given.population))

    parts = [
        Part(
            "children",
            "What are each child's digits, from left to right, after crossover and mutation?",
            Boxes(
                {
                    f"c{number}": strings.as_answer(child, symbols, f"Child {number}")
                    for number, child in enumerate(children, 1)
                }
            ),
            _mistakes(given),
            weight=3,
            choice_prompt="What is child 1 after crossover and mutation?",
            choice_box="c1",
        ),
        Part(
            "best",
            "What is the highest fitness among the children, after mutation?",
            Whole(best(children), within=(0, None)),
            best_mistakes(),
        ),
    ]
    all_change = all(crossed[child][position] != digit for child, position, digit in given.mutations)
    worthwhile = all_change and not set(crossed) & set(given.population)
    return Problem(
        _statement(given), parts, _explain(given, crossed, children), length * len(children), worthwhile
    )


def _mistakes(given: Breeding) -> Iterator[Mistake]:
    crossed = given.crossed()
    for shift in (-1, 1):
        yield Mistake(
            "cut-misplaced",
            "The cut is one place off. It comes just after the position named.",
            given.mutated(given.crossed(shift)),
        )
    yield Mistake("mutation-skipped", "This stops after the crossover.", crossed)
    exchanged = (crossed[place ^ 1] for place in range(len(crossed)))
    yield Mistake(
        "children-exchanged", "A pair's first child starts with its first parent.", given.mutated(exchanged)
    )
    yield Mistake("counted-from-zero", "Positions are counted from 1.", given.mutated(crossed, 1))


def _statement(given: Breeding) -> Content:
    yield (
        f"A genetic algorithm has the population below. "
        f"{strings.describe(given.fitness, len(given.population[0]))}"
    )
    yield strings.digit_table(dict(zip(NAMES, given.population, strict=False)))
    yield (
        "In a crossover, the first child takes the first parent's digits "
        "before the cut and the second parent's after it. The second child takes the second parent's "
        "digits before the cut and the first parent's after it."
    )
    rows = (
        [NAMES[first], NAMES[second], str(cut), f"Child {2 * at + 1}", f"Child {2 * at + 2}"]
        for at, ((first, second), cut) in enumerate(given.crossovers)
    )
    yield table(
        [["First parent", "Second parent", "Cut after position", "First child", "Second child"], *rows]
    )
    changes = [
        f"position {position + 1} of child {child + 1} becomes {digit}"
        for child, position, digit in given.mutations
    ]
    yield f"Then come the mutations: {'; '.join(changes)}." if changes else "No mutation happens."


def _explain(given: Breeding, crossed: list[str], children: list[str]) -> Content:
    yield "**Crossover.** Join the head of one parent to the tail of the other."
    lines = []
    for at, (parents, cut) in enumerate(given.crossovers):
        for turn, (head, tail) in enumerate((parents, parents[::-1])):
            child = crossed[2 * at + turn]
            lines.append(
                f"Child {2 * at + turn + 1}: {child[:cut]} from "
                f"{NAMES[head]}, then {child[cut:]} from {NAMES[tail]}."
            )
    yield bullets(lines)
    names = [f"Child {number}" for number in range(1, len(children) + 1)]
    yield (
        "**Mutation.** The mutated digits are bold."
        if given.mutations
        else "With no mutation, these are the children."
    )
    changed: dict[str, Sequence[int]] = {
        name: [one.position for one in given.mutations if one.child == at] for at, name in enumerate(names)
    }
    yield strings.digit_table(dict(zip(names, children, strict=True)), changed)
    yield f"**Fitness.** The highest is {max(fitness(child, given.fitness) for child in children)}."
    yield bullets(
        f"{name}: {strings.worked_fitness(child, given.fitness)}"
        for name, child in zip(names, children, strict=True)
    )
