"""What the scores say about the exam."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from exactam.marks.scoring import ProblemScore, Score
from exactam.problem.model import Text

ENOUGH = 10
"""Fewer students than this give no correlation worth printing."""


class Analysis(NamedTuple):
    numbers: str
    title: str
    question: str
    students: int
    mean: float  # the share of the points earned
    discrimination: float | None  # its correlation with the score on the rest of the paper
    workload: float | None  # its correlation with the variant's workload
    depends: bool  # whether that is more than chance would give


class Mistake(NamedTuple):
    numbers: str
    name: str
    feedback: Text
    students: int
    share: float


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float | None:
    if len(xs) < ENOUGH or len(set(xs)) < 2 or len(set(ys)) < 2:
        return None
    return statistics.correlation(xs, ys)


def is_significant(r: float | None, count: int, tests: int) -> bool:
    """Fisher's test at 5%, shared among all the problems, so that a long exam raises no more false alarms."""
    limit = statistics.NormalDist().inv_cdf(1 - 0.025 / tests)
    return r is not None and abs(r) > math.tanh(limit / math.sqrt(count - 3))


def percentages(scores: list[Score]) -> list[float]:
    return [
        float(100 * score.total / score.worth) for score in scores if score.total is not None and score.worth
    ]


def summary(values: list[float]) -> dict[str, float]:
    return {
        "Mean": statistics.fmean(values),
        "Median": statistics.median(values),
        "Standard deviation": statistics.pstdev(values),
        "Lowest": min(values),
        "Highest": max(values),
    }


def histogram(values: list[float]) -> list[int]:
    tenths = Counter(min(9, int(value // 10)) for value in values)
    return [tenths[tenth] for tenth in range(10)]


def analyse(scores: list[Score]) -> tuple[list[Analysis], list[Mistake]]:
    answered: dict[str, list[tuple[ProblemScore, float]]] = defaultdict(list)
    for score in scores:
        marked = [(one, float(one.own * one.item.points)) for one in score.problems if one.own is not None]
        earned, worth = sum(points for _, points in marked), float(sum(one.item.points for one, _ in marked))
        for one, points in marked:
            others = worth - float(one.item.points)
            answered[one.item.question].append(
                (one, round((earned - points) / others, 9) if others > 1e-9 else 0)
            )
    analyses, mistakes = [], list[Mistake]()
    for question, pairs in sorted(answered.items(), key=lambda pair: pair[1][0][0].parts[0].asked.number):
        problems, rests = [one for one, _ in pairs], [rest for _, rest in pairs]
        shares = [float(one.own or 0) for one in problems]
        numbers = ", ".join(map(str, sorted({one.parts[0].asked.number for one in problems})))
        by_workload = correlation([one.item.problem["workload"] for one in problems], shares)
        analyses.append(
            Analysis(
                numbers,
                problems[0].item.problem["title"],
                question,
                len(pairs),
                statistics.fmean(shares),
                correlation(shares, rests),
                by_workload,
                is_significant(by_workload, len(pairs), len(answered)),
            )
        )
        made = [
            {part.mistake["name"]: part.mistake["feedback"] for part in one.parts if part.mistake}
            for one in problems
        ]
        feedback = {name: text for named in made for name, text in named.items()}
        counts = Counter(name for named in made for name in named)
        mistakes += (
            Mistake(numbers, name, feedback[name], count, count / len(pairs))
            for name, count in counts.items()
        )
    return analyses, sorted(mistakes, key=lambda mistake: -mistake.students)
