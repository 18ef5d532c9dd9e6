"""From priors and likelihood factors to a posterior and a label: the parts and their solution."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import lcm
from typing import Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    InputError,
    Mistake,
    OneOf,
    Part,
    Q,
    argmax,
    bullets,
    entered,
    frac,
    listed,
    total,
)
from exactam.generators.naive_bayes.words import quoted
from exactam.generators.probability.chances import PRODUCT_PLACES, SMALLEST_PRODUCT, fraction, handy
from exactam.generators.probability.working import equals
from exactam.solvers.naive_bayes import classify
from exactam.solvers.probability import Table, Update, product

Method = tuple[str, str, Sequence[Q], Table]
"""A wrong method: its name, its feedback, and the priors and factors that it multiplies."""


class Labelling(NamedTuple):
    classes: Sequence[str]
    priors: Sequence[Q]
    factors: Table
    update: Update

    @property
    def worthwhile(self) -> bool:
        first = self.update.posterior[0]
        return (
            handy(first)
            and first != self.priors[0]
            and len(self.update.likeliest) == 1
            and min(self.update.joint) >= SMALLEST_PRODUCT
        )

    def facts(self) -> dict[str, Any]:
        return {
            "priors": dict(zip(self.classes, self.priors, strict=True)),
            "posterior": dict(zip(self.classes, self.update.posterior, strict=True)),
            "labels": [self.classes[index] for index in self.update.likeliest],
        }


def labelling(classes: Sequence[str], priors: Sequence[Q], factors: Table) -> Labelling:
    if not any(map(product, factors)):
        raise InputError("this has probability 0 in every class. Smooth with k above 0.", "query")
    return Labelling(classes, priors, factors, classify(priors, factors))


def parts(found: Labelling, thing: str, methods: Callable[[], Iterable[Method]]) -> list[Part]:
    """``thing`` is what is classified, such as "the new text"."""
    classes, update = found.classes, found.update
    names = [str(place + 1) for place in range(len(classes))]
    best, *tied = (names[index] for index in update.likeliest)

    def wrong(answer: Callable[[Update], object]) -> Iterator[Mistake]:
        dropped = "prior-dropped", "This leaves out the priors.", [Q(1)] * len(classes), found.factors
        for name, feedback, priors, factors in (dropped, *methods()):
            if any(map(product, factors)):
                yield Mistake(name, feedback, answer(classify(priors, factors)))

    def posterior_mistakes() -> Iterator[Mistake]:
        yield from wrong(lambda other: other.posterior[0])
        feedback = "This is a joint probability. Divide it by the sum over all classes."
        yield Mistake("not-normalised", feedback, update.joint[0])
        yield Mistake(
            "other-class", "This is the probability of **not** being in that class.", 1 - update.posterior[0]
        )

    def joint_mistakes() -> Iterator[Mistake]:
        yield from wrong(lambda other: other.joint)
        yield Mistake(
            "normalised", "This is the posterior. The joint probability is not normalised.", update.posterior
        )
        yield Mistake("classes-swapped", "This belongs to another class.", update.joint[::-1])
        swapped = [prior * product(row) for prior, row in zip(found.priors[::-1], found.factors, strict=True)]
        yield Mistake("priors-swapped", "This uses another class's prior.", swapped)

    def scores() -> dict[str, Any]:
        return {name: entered(f"joint.{name}") for name in names}

    most = "more" if len(classes) == 2 else "most"
    first, joint = quoted(classes[0]), zip(names, classes, update.joint, strict=True)
    asked = [
        Part(
            "joint",
            f"For each class, what is the joint probability of that class and {thing}, under the model?",
            Boxes(
                {name: fraction(score, quoted(label), places=PRODUCT_PLACES) for name, label, score in joint}
            ),
            joint_mistakes(),
            weight=2,
            choice_prompt=f"Under the model, what is the joint probability of the class {first} and {thing}?",
            choice_box=names[0],
        ),
        Part(
            "posterior",
            f"What is the posterior probability of the class {first}, given {thing}?",
            fraction(update.posterior[0]),
            posterior_mistakes(),
            follows=lambda: entered("joint.1") / total(scores().values()),
            reveals=["joint"],
            main=True,
        ),
        Part(
            "label",
            f"Given {thing}, which class is {most} probable under the model?",
            OneOf(best, dict(zip(names, map(quoted, classes), strict=True)), also=tied),
            wrong(lambda other: names[other.likeliest[0]]),
            follows=lambda: argmax(scores()),
            reveals=["joint", "posterior"],
        ),
    ]
    return asked if len(update.likeliest) < len(classes) else asked[:-1]  # if all tie, no label is wrong


def explain(found: Labelling, shown: Iterable[Iterable[str]]) -> Content:
    """``shown`` has the maths of each class's factors."""
    update = found.update
    yield "**Joint probabilities.** Multiply each class's prior by its factors."
    yield bullets(
        f"{quoted(name)}: " + equals(r" \times ".join([frac(prior), *factors]), frac(score))
        for name, prior, factors, score in zip(found.classes, found.priors, shown, update.joint, strict=True)
    )
    whole = lcm(*(int(share.denominator) for share in update.posterior))
    shares = [frac(share * whole) for share in update.posterior]
    first = equals(rf"\frac{{{shares[0]}}}{{{' + '.join(shares)}}}", frac(update.posterior[0]))
    yield (
        "**Posterior.** Divide each by their sum. Over a common denominator they are in the ratio "
        f"${' : '.join(shares)}$, so the posterior of {quoted(found.classes[0])} is {first}."
    )
    winners = listed((quoted(found.classes[index]) for index in update.likeliest), "or, equally,")
    yield f"**Label.** The largest joint probability gives the largest posterior: {winners}."
