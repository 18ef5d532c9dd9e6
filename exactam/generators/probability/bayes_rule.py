"""Total probability and Bayes' rule."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Cosmetic,
    InputError,
    Limit,
    Mistake,
    Name,
    Part,
    Problem,
    Q,
    Rng,
    entered,
    form,
    frac,
    literal,
    table,
)
from exactam.generators.probability.chances import (
    Decimal,
    Probability,
    Size,
    Story,
    check_distinct,
    check_distribution,
    check_known,
    check_length,
    fraction,
    handy,
    ratio,
    sized,
    tenths,
)
from exactam.generators.probability.working import alike, equals, num, over, plus, times
from exactam.solvers.probability import Update, bayes_rule, expectation, total

_STORIES = (
    (
        "Each tile in a workshop is fired in one of its kilns, and may come out speckled.",
        "the tile's kiln",
        "the tile is speckled",
        "kiln 1,kiln 2,kiln 3,kiln 4",
    ),
    (
        "A courier takes one route on each trip, and may be held up on the way.",
        "the route",
        "the courier is held up",
        "bridge,tunnel,ferry,ring road",
    ),
    (
        "Each seed in a mixed packet is of one kind, and may sprout within a week.",
        "the kind of seed",
        "it sprouts within a week",
        "basil,dill,mint,sage",
    ),
    (
        "Each request to a web site goes to one of its servers, which may have the page in its cache.",
        "the server",
        "the page is in its cache",
        "north,south,east,west",
    ),
    (
        "Each chest in a video game is made of one material, and may hold a key.",
        "the material",
        "the chest holds a key",
        "wood,iron,stone,glass",
    ),
    (
        "Each message to a help desk is on one topic, and may come with a picture.",
        "the topic",
        "the message has a picture",
        "billing,delivery,repairs,returns",
    ),
)


class Causes(NamedTuple):
    hypotheses: Annotated[tuple[Name, ...], Limit(2, 8), Cosmetic]
    priors: tuple[Probability, ...]
    likelihoods: tuple[Probability, ...]
    query: Name
    meaning: Story = ""
    event: Story = ""
    story: Story = ""

    def check(self) -> None:
        check_distinct(self.hypotheses, "hypotheses")
        check_length(self.priors, len(self.hypotheses), "hypothesis", "priors")
        check_length(self.likelihoods, len(self.hypotheses), "hypothesis", "likelihoods")
        check_distribution(self.priors, "priors")
        check_known([self.query], self.hypotheses, "hypothesis", "query")
        if not expectation(self.likelihoods, self.priors):
            raise InputError(
                "the event has probability 0, so nothing can be conditioned on it.", "likelihoods"
            )

    @property
    def asked(self) -> int:
        return self.hypotheses.index(self.query)


def causes(rng: Rng, size: Size) -> Iterator[Causes]:
    story, meaning, event, names = rng.choice(_STORIES)
    hypotheses = tuple(names.split(",")[: sized(size.difficulty, 2, 3, 4)])
    query, least = rng.choice(hypotheses), rng.choice((1, 1, 5, 9, 9))
    while True:
        likelihoods = tuple(
            Q(twentieths, 20) for twentieths in rng.sample(range(least, least + 11), len(hypotheses))
        )
        yield Causes(hypotheses, tenths(rng, len(hypotheses)), likelihoods, query, meaning, event, story)


def facts(given: Causes, size: Size) -> dict[str, Any]:
    update = bayes_rule(given.priors, given.likelihoods)
    return {
        "evidence": update.evidence,
        "posterior": dict(zip(given.hypotheses, update.posterior, strict=True)),
    }


@form("probability/bayes-rule", "Bayes' rule", sample=causes, facts=facts)
def bayes(given: Causes, size: Size) -> Problem:
    """The total probability of an event, and the posterior of a cause when it does and does not happen."""
    update, asked, name = bayes_rule(given.priors, given.likelihoods), given.asked, literal(given.query)
    parts = [
        Part("evidence", "What is $P(E)$?", Decimal(update.evidence), _evidence_mistakes(given, update)),
        Part(
            "posterior",
            f"Given that $E$ happens, what is the probability that $H$ is “{name}”?",
            fraction(update.posterior[asked]),
            _posterior_mistakes(given, given.likelihoods, update),
            weight=2,
            follows=lambda: update.joint[asked] / entered("evidence"),
            reveals=["evidence"],
            main=True,
        ),
    ]
    if update.evidence < 1:
        misses = tuple(1 - likelihood for likelihood in given.likelihoods)
        absent = bayes_rule(given.priors, misses)
        parts.append(
            Part(
                "absent",
                f"Given that $E$ does **not** happen, what is the probability that $H$ is “{name}”?",
                fraction(absent.posterior[asked]),
                _absent_mistakes(given, misses, absent, update),
                weight=2,
                follows=lambda: absent.joint[asked] / (1 - entered("evidence")),
                reveals=["evidence", "posterior"],
            )
        )
    return Problem(
        statement=_statement(given),
        parts=parts,
        solution=_explain(given, update),
        workload=2 * len(update.joint) + 3,
        worthwhile=len(set(given.priors)) > 1
        and update.posterior[asked] != given.priors[asked]
        and all(handy(part.answer.key) for part in parts[1:]),
    )


def _evidence_mistakes(given: Causes, update: Update) -> Iterator[Mistake]:
    feedback = r"This is the plain average of $P(E \mid H)$. Weight each by its prior."
    yield Mistake("unweighted", feedback, total(given.likelihoods) / len(given.likelihoods))
    feedback = r"This adds up $P(E \mid H)$ without multiplying by the priors."
    yield Mistake("likelihoods-added", feedback, total(given.likelihoods))
    yield Mistake("complement", "This is the probability that $E$ does **not** happen.", 1 - update.evidence)
    likeliest = max(zip(given.priors, given.likelihoods, strict=True))[1]
    yield Mistake("likeliest-cause", "This uses only the likeliest value of $H$. They all count.", likeliest)
    feedback = "This is one row's share only. $E$ can happen with any value of $H$."
    yield Mistake("one-cause", feedback, update.joint[given.asked])


def _posterior_mistakes(given: Causes, likelihoods: tuple[Q, ...], update: Update) -> Iterator[Mistake]:
    own = likelihoods[given.asked]
    yield Mistake(
        "prior-dropped", "This treats every value of $H$ as equally likely.", ratio(own, total(likelihoods))
    )
    feedback = "This is a joint probability. Divide it by the probability of what was observed."
    yield Mistake("not-normalised", feedback, update.joint[given.asked])
    yield Mistake(
        "reversed", "This is the probability of the observation given $H$: the other way round.", own
    )
    yield Mistake(
        "prior-only", "This is the prior, which ignores the observation.", given.priors[given.asked]
    )
    joint = update.joint[given.asked]
    feedback = "This is the probability that $H$ has some other value."
    yield Mistake("other-values", feedback, 1 - update.posterior[given.asked])
    feedback = "This divides by the other rows only. The sum below includes the row on top."
    yield Mistake("odds", feedback, ratio(joint, update.evidence - joint))
    feedback = "This divides by the probability of the outcome that was **not** observed."
    yield Mistake("wrong-denominator", feedback, ratio(joint, 1 - update.evidence))


def _absent_mistakes(
    given: Causes, misses: tuple[Q, ...], absent: Update, update: Update
) -> Iterator[Mistake]:
    yield from _posterior_mistakes(given, misses, absent)
    present = update.posterior[given.asked]
    feedback = "This is 1 minus the posterior given $E$, which negates the hypothesis and not the evidence."
    yield Mistake("wrong-complement", feedback, 1 - present)
    yield Mistake("negation-missed", "This is the posterior when $E$ does happen.", present)


def _statement(given: Causes) -> Content:
    event = f"the event that {literal(given.event)}" if given.event else "an event"
    yield (
        f"{literal(given.story)} Let $H$ be {literal(given.meaning) or 'a hypothesis'}, and let $E$ be "
        f"{event}. The table lists every value of $H$."
    ).strip()
    columns = (map(alike(column), column) for column in (given.priors, given.likelihoods))
    rows = zip(map(literal, given.hypotheses), *columns, strict=True)
    yield table([["$H$", "$P(H)$", r"$P(E \mid H)$"], *rows], header_columns=1)


def _explain(given: Causes, update: Update) -> Content:
    yield r"Multiply along each row to get the joint probability $P(H, E) = P(H) P(E \mid H)$."
    rows = zip(given.hypotheses, given.priors, given.likelihoods, update.joint, strict=True)
    products = (
        [literal(name), equals(times([prior, like]), num(joint))] for name, prior, like, joint in rows
    )
    yield table([["$H$", "$P(H, E)$"], *products], header_columns=1)
    yield f"**Total probability.** Add the rows: {equals('P(E)', plus(update.joint), num(update.evidence))}."
    joint, prior = update.joint[given.asked], given.priors[given.asked]
    yield (
        f"**Given $E$.** By Bayes' rule, the posterior of “{literal(given.query)}” is its share of that sum: "
        f"{equals(over(joint, update.evidence), frac(update.posterior[given.asked]))}."
    )
    if update.evidence < 1:
        top, bottom = prior - joint, 1 - update.evidence
        products_of = (
            rf"\frac{{{times([prior, 1 - given.likelihoods[given.asked]])}}}{{1 - {num(update.evidence)}}}"
        )
        yield (
            r"**Given not $E$.** Use $1 - P(E \mid H)$ on top and $1 - P(E)$ below: "
            f"{equals(products_of, over(top, bottom), frac(top / bottom))}."
        )
