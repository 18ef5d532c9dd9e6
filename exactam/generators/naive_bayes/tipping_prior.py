"""Inverse: the prior at which a naive Bayes label changes."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Limit,
    Mistake,
    Name,
    Part,
    Problem,
    Q,
    Rng,
    bullets,
    entered,
    form,
    frac,
    literal,
    table,
)
from exactam.generators.naive_bayes.scenes import (
    SCENES,
    Bit,
    Features,
    check_features,
    feature_names,
    observation,
)
from exactam.generators.naive_bayes.words import quoted
from exactam.generators.probability.chances import (
    Probability,
    Size,
    Story,
    check_length,
    fraction,
    handy,
    sized,
    small,
    tenth,
)
from exactam.generators.probability.working import cell, equals, num, times
from exactam.solvers.naive_bayes import feature_factors, tipping_prior
from exactam.solvers.probability import product, total


class Model(NamedTuple):
    """``likelihoods`` has, for each of two classes, the probability that each feature is 1."""

    likelihoods: Annotated[dict[Name, tuple[Probability, ...]], Limit(2, 2)]
    query: Annotated[tuple[Bit, ...], Limit(1, 6)]
    features: Features = ()
    story: Story = ""

    def check(self) -> None:
        check_features(self.features, self.query)
        for name, row in self.likelihoods.items():
            check_length(row, len(self.query), "feature", f"likelihoods.{name}")
        for name, factors in zip(self.likelihoods, self.factors(), strict=True):
            if not all(factors):
                raise InputError(
                    f'this is impossible in the class "{name}", so no prior changes its label.', "query"
                )

    def factors(self) -> list[list[Q]]:
        return [feature_factors(row, self.query) for row in self.likelihoods.values()]


def models(rng: Rng, size: Size) -> Iterator[Model]:
    scene, count = rng.choice(SCENES), sized(size.difficulty, 2, 3, 4)
    query = tuple(rng.shuffled([0, 1, *(rng.below(2) for _ in range(count - 2))]))
    while True:
        rows = {name: tuple(tenth(rng) for _ in query) for name in scene.classes.split()}
        if all(one != other for one, other in zip(*rows.values(), strict=True)):
            yield Model(rows, query, tuple(scene.features.split()[:count]), scene.story)


@form("naive-bayes/tipping-prior", "The prior that changes a label", sample=models)
def tipping(model: Model, size: Size) -> Problem:
    """Inverse: how large must a class's prior be for an example to get its label?"""
    factors, (name, other) = model.factors(), map(quoted, model.likelihoods)
    first, second = map(product, factors)
    threshold = tipping_prior(first, second)
    parts = [
        Part(
            "likelihoods",
            "What is the probability of the new example's feature values, given each class?",
            Boxes({"1": small(first, name), "2": small(second, other)}),
            _mistakes(model, lambda *both: both),
            choice_prompt="What is the probability of the new example's feature values, given the class "
            f"{name}?",
            choice_box="1",
        ),
        Part(
            "prior",
            f"The class {name} has the larger posterior exactly when $p$ is above some value. What is that "
            "value?",
            fraction(threshold),
            _prior_mistakes(model, first, second),
            weight=2,
            follows=lambda: entered("likelihoods.2") / (entered("likelihoods.1") + entered("likelihoods.2")),
            reveals=["likelihoods"],
            main=True,
        ),
    ]
    return Problem(
        statement=_statement(model),
        parts=parts,
        solution=_explain(model, first, second),
        workload=sum(map(len, factors)) + 2,
        worthwhile=handy(threshold),
    )


def _mistakes(model: Model, answer: Callable[[Q, Q], object]) -> Iterator[Mistake]:
    rows = list(model.likelihoods.values())
    present = [product(p for p, bit in zip(row, model.query, strict=True) if bit) for row in rows]
    yield Mistake(
        "absent-ignored", "This skips the features that are 0. They are evidence too.", answer(*present)
    )
    if any(map(all, rows)):
        feedback = "This uses the probability of a 1 even for the features that are 0."
        yield Mistake("complement-missed", feedback, answer(*map(product, rows)))
    feedback = "This has the two classes the wrong way round."
    yield Mistake("classes-swapped", feedback, answer(*map(product, reversed(model.factors()))))


def _prior_mistakes(model: Model, first: Q, second: Q) -> Iterator[Mistake]:
    yield from _mistakes(model, tipping_prior)
    yield Mistake(
        "odds", "This is the ratio of the two priors at the tie, and not $p$ itself.", second / first
    )
    feedback = "This uses the first feature only. Every feature gives a factor."
    yield Mistake("one-feature", feedback, tipping_prior(*(row[0] for row in model.factors())))
    feedback = (
        "This adds the features' probabilities. Given the class they are independent, so they multiply."
    )
    yield Mistake("factors-added", feedback, tipping_prior(*map(total, model.factors())))
    yield Mistake("evidence-ignored", "This is where the priors tie. The features move the balance.", Q(1, 2))


def _statement(model: Model) -> Content:
    names, (name, other) = feature_names(model.features, model.query), map(quoted, model.likelihoods)
    yield (
        f"{literal(model.story)} A naive Bayes model has features that are 1 (yes) or 0 (no). Each entry of "
        "the table is the probability that a feature is 1, given the class."
    ).strip()
    rows = ([literal(label), *map(cell, row)] for label, row in model.likelihoods.items())
    yield table([["Class", *names], *rows], header_columns=1)
    yield (
        f"The prior of {name} is $p$, and that of {other} is $1 - p$. "
        f"A new example has {observation(names, model.query)}."
    )


def _explain(model: Model, first: Q, second: Q) -> Content:
    yield (
        "**Likelihoods.** Multiply a factor for each feature: the table's entry for a 1, and 1 minus it "
        "for a 0."
    )
    yield bullets(
        f"{quoted(name)}: {equals(times(row), num(product(row)))}"
        for name, row in zip(model.likelihoods, model.factors(), strict=True)
    )
    bound = equals(
        rf"\frac{{{num(second)}}}{{{num(first)} + {num(second)}}}", frac(tipping_prior(first, second))
    )
    yield (
        f"**Prior.** Both posteriors have the same denominator, so {quoted(next(iter(model.likelihoods)))} "
        rf"wins when ${num(first)} \, p > {num(second)} \, (1 - p)$. Solving for $p$, it must be above "
        f"{bound}."
    )
