"""Training a bag-of-words classifier on a few short texts, and labelling a new one."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple

from exactam.authoring import (
    Content,
    Convention,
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
    form,
    frac,
    listed,
    literal,
    table,
)
from exactam.generators.naive_bayes import labelling, words
from exactam.generators.naive_bayes.labelling import Labelling, Method
from exactam.generators.naive_bayes.words import TOPICS, Strength, UnseenSlot, quoted
from exactam.generators.probability.chances import Story, fraction, sized
from exactam.generators.probability.working import equals
from exactam.solvers.naive_bayes import WordModel, vocabulary, word_models
from exactam.solvers.probability import normalise, smoothed

MAX_WORDS = 60

Text = Annotated[str, Limit(1, 200)]


class Rules(NamedTuple):
    k: Annotated[int, Option("Smoothing strength."), Limit(1, 3)] = 1
    unseen_slot: UnseenSlot = True
    smooth_priors: Annotated[bool, Convention("Add k to each class's number of texts as well.")] = False
    difficulty: Difficulty = "medium"


class Corpus(NamedTuple):
    texts: Annotated[dict[Name, Annotated[tuple[Text, ...], Limit(1, 12)]], Limit(2, 5)]
    query: Annotated[str, Limit(1, 80)]
    k: Strength = Q(1)
    story: Story = ""

    def check(self) -> None:
        if (size := len(vocabulary(self.counts()))) > MAX_WORDS:
            raise InputError(f"these have {size} different words; the limit is {MAX_WORDS}.", "texts")
        places = {f"texts.{name}": " ".join(texts) for name, texts in self.texts.items()} | {
            "query": self.query
        }
        for place, text in places.items():
            for word in text.split():
                if word != word.lower() or not (word[0].isalnum() and word[-1].isalnum()):
                    cause = f'write "{word}" in lower case with no punctuation, so that its count is clear.'
                    raise InputError(cause, place)

    def counts(self) -> list[Counter[str]]:
        return [Counter(" ".join(texts).split()) for texts in self.texts.values()]


class Trained(NamedTuple):
    models: list[WordModel]
    vocabulary: list[str]
    scored: list[str]  # the words of the new text that have a probability
    found: Labelling


def corpora(rng: Rng, rules: Rules) -> Iterator[Corpus]:
    """The classes' smoothed totals are in a simple ratio, so that the posterior is a small fraction."""
    topic, (size, length) = rng.choice(TOPICS), sized(rules.difficulty, (4, 2), (4, 3), (5, 4))
    listed_words, extra = rng.sample(topic.words.split(), size), rules.k * (size + rules.unseen_slot)
    totals = [
        (few, many)
        for few in range(size, 2 * size + 1)
        for many in range(2 * size - 1, 3 * size + 2)
        if few < many and Q(few + extra, many + extra).denominator <= 5
    ]
    classes = topic.classes.split()
    while True:
        texts = {}
        for name, tokens, count in rng.shuffled(
            zip(rng.shuffled(classes), rng.choice(totals), (2, 3), strict=True)
        ):
            # A favourite word or two give each class a character.
            pool = listed_words + rng.sample(listed_words, 2) * 2
            lengths = [1 + share for share in rng.split(tokens - count, count)]
            texts[name] = tuple(" ".join(rng.choice(pool) for _ in range(n)) for n in lengths)
        query = rng.sample(listed_words, max(2, length - 1))
        query = rng.shuffled(query + query[: length - len(query)])
        corpus = Corpus({name: texts[name] for name in classes}, " ".join(query), Q(rules.k), topic.story)
        if len(vocabulary(corpus.counts())) == size:
            yield corpus


def _train(corpus: Corpus, rules: Rules) -> Trained:
    counts, sizes = corpus.counts(), [len(texts) for texts in corpus.texts.values()]
    models, known = word_models(counts, corpus.k, rules.unseen_slot), vocabulary(counts)
    scored = [word for word in corpus.query.split() if word in known or (rules.unseen_slot and corpus.k)]
    if not scored:
        raise InputError("none of these words is in the training texts.", "query")
    priors = [
        smoothed(size, sum(sizes), len(sizes), corpus.k if rules.smooth_priors else 0) for size in sizes
    ]
    factors = [[model.likelihood(word) for word in scored] for model in models]
    return Trained(models, known, scored, labelling.labelling(list(corpus.texts), priors, factors))


def facts(corpus: Corpus, rules: Rules) -> dict[str, Any]:
    trained = _train(corpus, rules)
    models = zip(corpus.texts, trained.models, strict=True)
    likelihoods = {
        name: {word: model.likelihood(word) for word in trained.vocabulary} for name, model in models
    }
    return {"likelihoods": likelihoods, **trained.found.facts()}


@form("naive-bayes/texts", "Naive Bayes on short texts", sample=corpora, facts=facts, primary=True)
def texts(corpus: Corpus, rules: Rules) -> Problem:
    """A smoothed estimate from short training texts, then a new text's posterior and label."""
    trained = _train(corpus, rules)
    model, word, found = trained.models[-1], trained.scored[0], trained.found
    estimate = Part(
        "estimate",
        f"What is the estimated probability of the word {quoted(word)} in the class "
        f"{quoted(found.classes[-1])}?",
        fraction(model.likelihood(word)),
        (
            Mistake(name, feedback, value)
            for name, feedback, [value] in words.wrong_estimates(
                model, trained.models, [word], rules.unseen_slot
            )
        ),
        reveals=["joint"],
    )
    return Problem(
        statement=_statement(corpus, rules, trained),
        parts=[estimate, *labelling.parts(found, "the new text", lambda: _methods(trained, rules))],
        solution=_explain(corpus, rules, trained),
        workload=len(trained.models) * (len(set(trained.scored)) + len(trained.scored) + 1),
        worthwhile=found.worthwhile,
    )


def _methods(trained: Trained, rules: Rules) -> Iterator[Method]:
    priors, once = trained.found.priors, list(dict.fromkeys(trained.scored))
    factors = [[model.likelihood(word) for word in once] for model in trained.models]
    yield "repeats-ignored", "This uses a repeated word once. Each occurrence is a factor.", priors, factors
    by_words = normalise(Q(model.tokens) for model in trained.models).posterior
    yield (
        "prior-from-words",
        "This takes the priors from numbers of words, not of texts.",
        by_words,
        trained.found.factors,
    )
    by_class = (
        words.wrong_estimates(model, trained.models, trained.scored, rules.unseen_slot)
        for model in trained.models
    )
    for method in zip(*by_class, strict=True):
        yield method[0][0], method[0][1], priors, [estimates for _, _, estimates in method]


def _statement(corpus: Corpus, rules: Rules, trained: Trained) -> Content:
    yield (
        f"{literal(corpus.story)} A bag-of-words naive Bayes model is trained on the texts below. Its "
        "vocabulary is every word that occurs in any of them. Every occurrence of a word counts, and a "
        "text's probability in a class is the product of its words' probabilities."
    ).strip()
    rows = zip_longest(*(map(quoted, texts) for texts in corpus.texts.values()), fillvalue="")
    yield table([[f"Class {quoted(name)}" for name in corpus.texts], *rows])
    priors = (
        "Smooth the priors too: add $k$ to each class's number of texts, then normalise."
        if rules.smooth_priors and corpus.k
        else "A class's prior is its share of the training texts, with no smoothing."
    )
    skipped = len(trained.scored) < len(corpus.query.split())
    yield (
        f"{words.smoothing_rule(corpus.k, rules.unseen_slot)} {priors}"
        f"{' Skip any word of the new text that is not in the vocabulary.' * skipped} "
        f"The new text is **{quoted(corpus.query)}**."
    )


def _explain(corpus: Corpus, rules: Rules, trained: Trained) -> Content:
    found, once = trained.found, list(dict.fromkeys(trained.scored))
    yield f"**Estimates.** {words.smoothing_formula(trained.models[0], rules.unseen_slot)}"
    rows = (
        [
            literal(name),
            f"${words.denominator(model)}$",
            *(equals(words.unreduced(model, word), frac(model.likelihood(word))) for word in once),
        ]
        for name, model in zip(found.classes, trained.models, strict=True)
    )
    yield table([["Class", "Denominator", *map(literal, once)], *rows], header_columns=1)
    added = " and each gains $k$," if rules.smooth_priors and corpus.k else ""
    yield (
        f"**Priors.** The classes have {listed(str(len(texts)) for texts in corpus.texts.values())} texts,"
        f"{added} so their priors are {listed(f'${frac(prior)}$' for prior in found.priors)}."
    )
    yield from labelling.explain(
        found, ([words.unreduced(model, word) for word in trained.scored] for model in trained.models)
    )
