"""What the forms about bags of words share: smoothing conventions, stories and mistakes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import Convention, Limit, Q, frac, literal
from exactam.generators.probability.chances import ratio
from exactam.solvers.naive_bayes import WordModel

Strength = Annotated[Q, Limit(0, 100)]
UnseenSlot = Annotated[
    bool,
    Convention(
        "Smoothing keeps one extra slot for all words outside the vocabulary: N + k(V + 1), not N + kV.",
        {"uiuc-cs440": True, "uw-cs540": False, "aima": False, "berkeley-cs188": False},
    ),
]


class Topic(NamedTuple):
    """Any of the words could turn up in either class, so any counts are believable."""

    story: str
    classes: str
    words: str


TOPICS = (
    Topic("A filter sorts short messages.", "work home", "call lunch today late plan soon"),
    Topic("A site sorts film reviews.", "liked disliked", "long loud plot cast slow funny"),
    Topic("A library sorts book titles.", "poetry travel", "river night road stone sea winter"),
    Topic("A help desk sorts requests.", "urgent routine", "screen login print slow mail reset"),
    Topic("A newspaper sorts headlines.", "sport business", "record team deal wins loss goal"),
    Topic("A cook sorts recipe notes.", "soup salad", "bean onion lemon salt herb corn"),
)


def quoted(text: str) -> str:
    return f"“{literal(text)}”"


def smoothing_rule(k: Q, unseen_slot: bool) -> str:
    if not k:
        return "Estimate each class's word probabilities by maximum likelihood, with no smoothing."
    slots = (
        " Treat all other words together as one extra word, whose count of 0 also gets $k$ added."
        if unseen_slot
        else " Words outside the vocabulary get no probability."
    )
    return (
        f"Estimate each class's word probabilities with Laplace smoothing: add $k = {frac(k)}$ to the count "
        f"of every word in the vocabulary.{slots}"
    )


def smoothing_formula(model: WordModel, unseen_slot: bool) -> str:
    slots = "(V + 1)" if unseen_slot else "V"
    return (
        rf"A word that occurs $c$ times among a class's $N$ words gets $\frac{{c + k}}{{N + k{slots}}}$, "
        f"where the vocabulary has $V = {model.outcomes - unseen_slot}$ words."
    )


def denominator(model: WordModel) -> str:
    """Maths for the sum of a class's smoothed counts, worked out."""
    whole = model.tokens + model.k * model.outcomes
    return rf"{model.tokens} + {frac(model.k)} \times {model.outcomes} = {frac(whole)}"


def unreduced(model: WordModel, word: str) -> str:
    top, bottom = model.counts.get(word, 0) + model.k, model.tokens + model.k * model.outcomes
    return rf"\frac{{{frac(top)}}}{{{frac(bottom)}}}"


def wrong_estimates(
    model: WordModel, models: Iterable[WordModel], words: Sequence[str], unseen_slot: bool
) -> Iterator[tuple[str, str, list[Q]]]:
    """Each wrong way to smooth that gives numbers here: its name, its feedback and its estimates."""
    k, slots = model.k, model.outcomes
    seen = sum(map(bool, model.counts.values()))
    methods = (
        ("unsmoothed", "This is the estimate with no smoothing.", 0, 0),
        ("top-only", "This adds $k$ on top only. The total grows by $k$ for every word.", k, 0),
        ("k-once", "This adds $k$ to the total once. It is added once for every word.", k, k),
        (
            "unseen-slot",
            "This smooths one word too many or too few. Read again how other words are treated.",
            k,
            k * (slots - 1 if unseen_slot else slots + 1),
        ),
        (
            "own-vocabulary",
            "This counts only the words seen in this class. All classes share one vocabulary.",
            k,
            k * (seen + unseen_slot),
        ),
        (
            "classes-pooled",
            "This divides by the words of all classes together. Each class has a total of its own.",
            k,
            k * slots + sum(one.tokens for one in models) - model.tokens,
        ),
        (
            "bottom-only",
            "This enlarges the total, but does not add $k$ to the word's own count.",
            0,
            k * slots,
        ),
    )
    for name, feedback, top, bottom in methods:
        estimates = [ratio(model.counts.get(word, 0) + top, model.tokens + bottom) for word in words]
        if None not in estimates:
            yield name, feedback, [estimate for estimate in estimates if estimate is not None]
