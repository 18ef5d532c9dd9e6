"""Naive Bayes with yes-or-no features, trained on a table of examples."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
    Difficulty,
    Limit,
    Name,
    Problem,
    Q,
    Rng,
    form,
    frac,
    listed,
    literal,
    side_by_side,
    table,
)
from exactam.generators.naive_bayes import labelling
from exactam.generators.naive_bayes.labelling import Labelling, Method
from exactam.generators.naive_bayes.scenes import (
    SCENES,
    Bit,
    Features,
    check_features,
    feature_names,
    observation,
)
from exactam.generators.naive_bayes.words import Strength
from exactam.generators.probability.chances import Story, check_length, sized
from exactam.solvers.naive_bayes import feature_factors
from exactam.solvers.probability import normalise, smoothed


class Rules(NamedTuple):
    k: Annotated[int, Convention("Smoothing strength; 0 gives maximum likelihood."), Limit(0, 3)] = 0
    difficulty: Difficulty = "medium"


class Examples(NamedTuple):
    examples: Annotated[dict[Name, Annotated[tuple[tuple[Bit, ...], ...], Limit(1, 20)]], Limit(2, 4)]
    query: Annotated[tuple[Bit, ...], Limit(1, 6)]
    features: Features = ()
    k: Strength = Q(0)
    story: Story = ""

    def check(self) -> None:
        check_features(self.features, self.query)
        for name, rows in self.examples.items():
            for index, row in enumerate(rows):
                check_length(row, len(self.query), "feature", f"examples.{name}[{index}]")

    def likelihoods(self) -> list[list[Q]]:
        """For each class and feature, the probability of a 1."""
        return [
            [smoothed(sum(column), len(rows), 2, self.k) for column in zip(*rows, strict=True)]
            for rows in self.examples.values()
        ]


def example_tables(rng: Rng, rules: Rules) -> Iterator[Examples]:
    """No feature is constant within a class, so no factor is 0, and the new example has both values."""
    scene, count = rng.choice(SCENES), sized(rules.difficulty, 2, 3, 4)
    query = tuple(rng.shuffled([0, 1, *(rng.below(2) for _ in range(count - 2))]))
    while True:
        examples = {}
        sizes = rng.shuffled(rng.choice(((3, 4), (3, 5), (3, 6), (4, 5), (4, 6))))
        for name, size in zip(scene.classes.split(), sizes, strict=True):
            ones = (rng.between(1, size - 1) for _ in range(count))
            examples[name] = tuple(
                zip(*(rng.shuffled([1] * n + [0] * (size - n)) for n in ones), strict=True)
            )
        yield Examples(examples, query, tuple(scene.features.split()[:count]), Q(rules.k), scene.story)


def _label(given: Examples) -> Labelling:
    priors = normalise(Q(len(rows)) for rows in given.examples.values()).posterior
    factors = [feature_factors(row, given.query) for row in given.likelihoods()]
    return labelling.labelling(list(given.examples), priors, factors)


def facts(given: Examples, rules: Rules) -> dict[str, Any]:
    return {
        "likelihoods": dict(zip(given.examples, given.likelihoods(), strict=True)),
        **_label(given).facts(),
    }


@form("naive-bayes/features", "Naive Bayes with binary features", sample=example_tables, facts=facts)
def features(given: Examples, rules: Rules) -> Problem:
    """A new example's posterior and label, from a table of examples with yes-or-no features."""
    found = _label(given)
    return Problem(
        statement=_statement(given),
        parts=labelling.parts(found, "the new example", lambda: _methods(given, found)),
        solution=_explain(given, found),
        workload=sum(2 * len(row) + 1 for row in found.factors),
        worthwhile=found.worthwhile,
    )


def _methods(given: Examples, found: Labelling) -> Iterator[Method]:
    present = [[p for p, bit in zip(row, given.query, strict=True) if bit] for row in found.factors]
    yield (
        "absent-ignored",
        "This skips the features that are 0. They are evidence too.",
        found.priors,
        present,
    )
    feedback = "This uses the probability of a 1 even for the features that are 0."
    yield "complement-missed", feedback, found.priors, given.likelihoods()
    everyone = sum(map(len, given.examples.values()))
    over_all = [
        [
            smoothed(column.count(bit), everyone, 2, given.k)
            for *column, bit in zip(*rows, given.query, strict=True)
        ]
        for rows in given.examples.values()
    ]
    feedback = "This divides each count by all the examples, and not by those of the class."
    yield "divided-by-everyone", feedback, found.priors, over_all


def _statement(given: Examples) -> Content:
    names = feature_names(given.features, given.query)
    yield (
        f"{literal(given.story)} A naive Bayes model is trained on the examples below, one to a row. "
        "Each feature is 1 (yes) or 0 (no)."
    ).strip()
    yield side_by_side(
        *(
            table([names, *([f"${bit}$" for bit in row] for row in rows)], caption=f"Class “{literal(name)}”")
            for name, rows in given.examples.items()
        )
    )
    rule = (
        f"with Laplace smoothing: within a class, add $k = {frac(given.k)}$ to the count of each of a "
        "feature's two values"
        if given.k
        else "by maximum likelihood"
    )
    yield (
        f"Estimate the features' probabilities {rule}. A class's prior is its share of the examples, "
        f"with no smoothing. The new example has {observation(names, given.query)}."
    )


def _explain(given: Examples, found: Labelling) -> Content:
    added = f", adding ${frac(given.k)}$ on top and ${frac(2 * given.k)}$ below" if given.k else ""
    yield (
        "**Factors.** In each class, find the share of the examples that agree with the new one on each "
        f"feature{added}. The classes have {listed(str(len(rows)) for rows in given.examples.values())} "
        "examples, which gives the priors."
    )
    names = zip(feature_names(given.features, given.query), given.query, strict=True)
    rows = (
        [literal(name), *(f"${frac(p)}$" for p in (prior, *factors))]
        for name, prior, factors in zip(found.classes, found.priors, found.factors, strict=True)
    )
    yield table([["Class", "Prior", *(f"{name} = {bit}" for name, bit in names)], *rows], header_columns=1)
    yield from labelling.explain(found, (map(frac, row) for row in found.factors))
