"""Smoothed word probabilities from a table of counts."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Boxes,
    Content,
    Cosmetic,
    Difficulty,
    InputError,
    Limit,
    Mistake,
    Name,
    Option,
    Part,
    Problem,
    Q,
    Rng,
    bullets,
    form,
    frac,
    literal,
    table,
)
from exactam.generators.naive_bayes import words
from exactam.generators.naive_bayes.words import TOPICS, Strength, UnseenSlot, quoted
from exactam.generators.probability.chances import Story, check_known, fraction, sized
from exactam.generators.probability.working import equals
from exactam.solvers.naive_bayes import WordModel, vocabulary, word_models

MAX_WORDS = 10
_BOXES_ACROSS = 5
_OTHER = ""  # no word is empty, so this one is outside every vocabulary


class Rules(NamedTuple):
    k: Annotated[Annotated[int, Limit(1, 10)] | None, Option("Smoothing strength. By default 1, 2 or 3.")] = (
        None
    )
    unseen_slot: UnseenSlot = True
    difficulty: Difficulty = "medium"


class Counts(NamedTuple):
    """``label`` is the class asked about, and ``word`` the word that the choice format asks about."""

    counts: Annotated[dict[Name, dict[Name, Annotated[int, Limit(0, 10**9)]]], Limit(1, 6)]
    k: Strength = Q(1)
    label: Annotated[Name | None, Cosmetic] = None
    word: Annotated[Name | None, Cosmetic] = None
    story: Story = ""

    def check(self) -> None:
        if not 1 <= len(self.vocabulary) <= MAX_WORDS:
            raise InputError(
                f"list from 1 to {MAX_WORDS} different words, not {len(self.vocabulary)}.", "counts"
            )
        for name, counts in self.counts.items():
            if not self.k and not any(counts.values()):
                raise InputError("this class has no words, so it needs k above 0.", f"counts.{name}")
        check_known([self.asked], self.counts, "class", "label")
        check_known([self.word] if self.word else [], self.vocabulary, "word", "word")

    @property
    def vocabulary(self) -> list[str]:
        return vocabulary(list(self.counts.values()))

    @property
    def asked(self) -> str:
        return self.label or next(iter(self.counts))

    def models(self, rules: Rules) -> dict[str, WordModel]:
        models = word_models(list(self.counts.values()), self.k, rules.unseen_slot)
        return dict(zip(self.counts, models, strict=True))


def count_tables(rng: Rng, rules: Rules) -> Iterator[Counts]:
    """Each class lacks a word that the other has. Twins differ by about ``k``, as slips in smoothing do."""
    topic, size = rng.choice(TOPICS), sized(rules.difficulty, 3, 4, 6)
    classes, listed = topic.classes.split(), rng.sample(topic.words.split(), size)
    k, label, asked = rules.k or rng.between(1, 3), rng.choice(classes), rng.choice(listed)
    least = rng.between(0, 6)
    while True:
        counts = {
            name: {word: 0 if word == lacking else rng.between(1, 9) for word in listed}
            for name, lacking in zip(classes, rng.sample([w for w in listed if w != asked], 2), strict=True)
        }
        counts[label][asked] = least + k * rng.chance(1, 3)
        yield Counts(counts, Q(k), label, asked, topic.story)


def facts(given: Counts, rules: Rules) -> dict[str, Any]:
    models = given.models(rules).items()
    found = {
        "likelihoods": {name: {w: model.likelihood(w) for w in given.vocabulary} for name, model in models}
    }
    return found | (
        {"unseen": {name: one.likelihood(_OTHER) for name, one in models}} if rules.unseen_slot else {}
    )


@form("naive-bayes/smoothing", "Laplace smoothing", sample=count_tables, facts=facts)
def smoothing(given: Counts, rules: Rules) -> Problem:
    """A class's smoothed word probabilities, from counts."""
    models, listed = given.models(rules), given.vocabulary
    model = models[given.asked]
    slots = {
        str(place + 1): word
        for place, word in enumerate(listed + [_OTHER] * bool(rules.unseen_slot and given.k))
    }
    word = given.word or listed[0]
    part = Part(
        "estimates",
        f"What is the estimated probability of each word in the class {quoted(given.asked)}?",
        Boxes({name: fraction(model.likelihood(one), _named(one)) for name, one in slots.items()}),
        (
            Mistake(*method)
            for method in words.wrong_estimates(
                model, models.values(), list(slots.values()), rules.unseen_slot
            )
        ),
        weight=2,
        blocks=_answer_table(slots),
        choice_prompt=f"What is the estimated probability of the word {quoted(word)} in the class "
        f"{quoted(given.asked)}?",
        choice_box=str(listed.index(word) + 1),
    )
    return Problem(
        statement=_statement(given, rules),
        parts=[part],
        solution=_explain(given, rules, model, list(slots.values())),
        workload=len(listed) + len(slots),
    )


def _named(word: str) -> str:
    return literal(word) or "other words"


def _answer_table(slots: dict[str, str]) -> Content:
    for at in range(0, len(slots), _BOXES_ACROSS):
        names = list(slots)[at : at + _BOXES_ACROSS]
        yield table([[_named(slots[name]) for name in names], [f"[[estimates.{name}]]" for name in names]])


def _statement(given: Counts, rules: Rules) -> Content:
    yield (
        f"{literal(given.story)} The table shows how often each word of the vocabulary occurs in the "
        f"training texts of a naive Bayes model. {words.smoothing_rule(given.k, rules.unseen_slot)}"
    ).strip()
    listed = given.vocabulary
    rows = (
        [literal(name), *(f"${counts.get(w, 0)}$" for w in listed)] for name, counts in given.counts.items()
    )
    yield table([["Class", *map(literal, listed)], *rows], header_columns=1)


def _explain(given: Counts, rules: Rules, model: WordModel, slots: list[str]) -> Content:
    yield (
        f"{words.smoothing_formula(model, rules.unseen_slot)} The class {quoted(given.asked)} has "
        f"$N = {model.tokens}$, so the denominator is ${words.denominator(model)}$."
    )
    yield bullets(
        f"{_named(word)}: $c = {model.counts.get(word, 0)}$ gives "
        + equals(words.unreduced(model, word), frac(model.likelihood(word)))
        for word in slots
    )
    yield "As a check, the estimates sum to 1."
