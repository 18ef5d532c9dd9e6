"""The stories, rates and tables of counts that the fairness forms share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, get_args

from exactam.authoring import Cosmetic, Limit, Table, frac, literal, table
from exactam.solvers import fairness
from exactam.solvers.fairness import Confusion, Rate

MAX_COUNT = 10**9
GROUPS = ("Blue", "Green", "Amber", "Violet")

Count = Annotated[int, Limit(0, MAX_COUNT)]
StoryName = Literal["plain", "loans", "hiring", "clinic", "tutoring", "flights"]
Story = Annotated[StoryName, Cosmetic]
STORIES: tuple[StoryName, ...] = get_args(StoryName)[1:]

_PLOTS: dict[StoryName, tuple[str, str, str]] = {
    "plain": (
        "A classifier makes a decision about each person.",
        "it predicts the positive class",
        "the person is in it",
    ),
    "loans": (
        "An imaginary bank uses a classifier on loan requests.",
        "it approves the loan",
        "the person would repay",
    ),
    "hiring": (
        "An imaginary firm screens job seekers with a classifier.",
        "it offers an interview",
        "the person is qualified",
    ),
    "clinic": (
        "An imaginary clinic uses a classifier to refer patients.",
        "it refers the patient",
        "the patient needs a specialist",
    ),
    "tutoring": (
        "An imaginary school assigns tutors with a classifier.",
        "it assigns a tutor",
        "the pupil needs one",
    ),
    "flights": (
        "An imaginary flying school picks trainees with a classifier.",
        "it offers a place",
        "the person would pass the course",
    ),
}


def setting(story: StoryName) -> str:
    scene, decision, truth = _PLOTS[story]
    return (
        rf"{scene} $\hat{{Y}} = 1$ means that {decision}, and $Y = 1$ that {truth}. "
        "The protected attribute is the person's group."
    )


class Measure(NamedTuple):
    name: str
    maths: str
    rate: Rate


MeasureName = Literal["positive_rate", "precision", "recall", "false_positive_rate", "base_rate"]
MEASURES: dict[MeasureName, Measure] = {
    "positive_rate": Measure("positive rate", r"P(\hat{Y} = 1)", fairness.POSITIVE_RATE),
    "precision": Measure("precision", r"P(Y = 1 \mid \hat{Y} = 1)", fairness.PRECISION),
    "recall": Measure("recall", r"P(\hat{Y} = 1 \mid Y = 1)", fairness.RECALL),
    "false_positive_rate": Measure(
        "false-positive rate", r"P(\hat{Y} = 1 \mid Y = 0)", fairness.FALSE_POSITIVE_RATE
    ),
    "base_rate": Measure("base rate", "P(Y = 1)", fairness.BASE_RATE),
}

Compared = Literal["positive_rate", "precision", "recall"]
COMPARED: tuple[Compared, ...] = get_args(Compared)
CRITERIA: dict[Compared, str] = {
    "positive_rate": "demographic parity",
    "precision": "predictive parity",
    "recall": "error-rate balance",
}

CELL_MATHS = {
    "tp": r"Y = 1, \hat{Y} = 1",
    "fp": r"Y = 0, \hat{Y} = 1",
    "fn": r"Y = 1, \hat{Y} = 0",
    "tn": r"Y = 0, \hat{Y} = 0",
}


class Slip(NamedTuple):
    """A wrong idea of which counts make up each rate."""

    name: str
    feedback: str
    instead: Mapping[MeasureName, Rate]

    def rate(self, measure: MeasureName) -> Rate:
        return self.instead.get(measure, MEASURES[measure].rate)


SLIPS = (
    Slip(
        "condition-reversed",
        r"This exchanges precision and recall. Precision is among people "
        r"with $\hat{Y} = 1$, recall among those with $Y = 1$.",
        {"precision": fairness.RECALL, "recall": fairness.PRECISION},
    ),
    Slip(
        "divided-by-everyone",
        "This divides by the whole group. A conditional probability divides by those who meet the condition.",
        dict.fromkeys(("precision", "recall"), Rate(("tp",), fairness.CELLS)),
    ),
    Slip(
        "base-rate-used",
        r"This uses the share with $Y = 1$. The positive rate is about the decision, $\hat{Y}$.",
        {"positive_rate": fairness.BASE_RATE},
    ),
    Slip(
        "accuracy-used",
        "This uses the share of right decisions, which is the accuracy.",
        {"precision": fairness.ACCURACY, "recall": fairness.ACCURACY},
    ),
    Slip(
        "false-positives-left-out",
        r"The positive rate counts everyone with $\hat{Y} = 1$, whether or not the decision is right.",
        {"positive_rate": Rate(("tp",), fairness.CELLS)},
    ),
    Slip(
        "errors-counted",
        "This counts the wrong decisions among those who meet the condition, not the right ones.",
        {"precision": Rate(("fp",), ("tp", "fp")), "recall": fairness.FALSE_NEGATIVE_RATE},
    ),
)


def defined(measure: MeasureName) -> str:
    return f"{MEASURES[measure].name}, ${MEASURES[measure].maths}$"


def counts_table(rows: Mapping[str, Iterable[object]]) -> Table:
    """A row of four counts, or of anything that stands for them, for each group."""
    heads = ["Group", *(f"${maths}$" for maths in CELL_MATHS.values())]
    return table([heads, *([literal(name), *map(str, row)] for name, row in rows.items())], header_columns=1)


def worked(rate: Rate, group: Confusion) -> str:
    """The rate as a quotient of this group's counts, and its value."""
    value = rate.of(group)
    if value is None:
        return "undefined"
    top, bottom = (" + ".join(str(getattr(group, cell)) for cell in cells) for cells in rate)
    if rate.among == fairness.CELLS:
        bottom = str(group.total())
    return rf"$\frac{{{top}}}{{{bottom}}} = {frac(value)}$"


def digits(rates: Iterable[Rate], groups: Iterable[Confusion]) -> int:
    """The workload of finding the rates: the digits of each quotient before it is reduced."""
    return sum(len(str(group.total(cells))) for group in groups for rate in rates for cells in rate)
