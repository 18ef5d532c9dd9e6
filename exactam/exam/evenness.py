"""Whole papers: how even their workload is, and what copying a neighbour's answers earns."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from exactam.exam.plan import Item, Plan
from exactam.problem.marking import as_responses, mark
from exactam.problem.structure import is_choice
from exactam.quality.judging import spread
from exactam.quality.report import Subject
from exactam.workers import mapped

MAX_STUDENTS = 400
_ROW = 21


class Papers(NamedTuple):
    title: str
    students: int
    workload: tuple[float, float, float]  # 5th percentile, median and 95th of ``workloads``
    workloads: list[float]  # of each paper: the mean, by points, of each workload over its form's median
    copying: float  # the share of the marks earned by giving a neighbour's right answers
    chance: float  # the share earned by picking choices at random


def subjects_of(plan: Plan) -> list[Subject]:
    """Each sampled question as it is asked. Questions that are asked alike are measured once."""
    questions = [question for group in plan.groups for question in group.questions if question.recipe.band]
    first = {repr(question.recipe): question for question in reversed(questions)}
    return [
        Subject(question.id, {"choice" if question.recipe.choice_parts else "entry": question.recipe})
        for question in reversed(first.values())
    ]


def measure_papers(plan: Plan, students: int, jobs: int, advance: Callable[[int], None]) -> Papers:
    rows = [range(start, min(students, start + _ROW)) for start in range(0, students - 1, _ROW - 1)]
    workloads: dict[int, float] = {}
    pairs: list[tuple[float, float]] = []
    for loads, copied in mapped(_row_of_desks, [(plan, row) for row in rows], min(jobs, len(rows) // 2)):
        workloads |= loads
        pairs += copied
        advance(len(copied))
    copying, chance = map(fmean, zip(*pairs, strict=True))
    loads_in_order = list(workloads.values())
    return Papers(plan.blueprint.title, students, spread(loads_in_order), loads_in_order, copying, chance)


def _row_of_desks(plan: Plan, desks: range) -> tuple[dict[int, float], list[tuple[float, float]]]:
    bands = {question.id: question.recipe.band for group in plan.groups for question in group.questions}
    papers = [plan.deal(f"desk {desk}", solved=False) for desk in desks]

    def relative(item: Item) -> float:
        band = bands[item.question]
        return item.problem["workload"] / band.median if band and band.median else 1

    loads = {
        desk: _by_points(paper, [*map(relative, paper)]) for desk, paper in zip(desks, papers, strict=True)
    }
    copied = [
        (_by_points(own, [*map(_copied, own, other)]), _by_points(own, [*map(_chance, own)]))
        for own, other in pairwise(papers)
    ]
    return loads, copied


def _by_points(paper: Sequence[Item], values: Sequence[float]) -> float:
    return fmean(values, [float(item.points) for item in paper])


def _copied(own: Item, other: Item) -> float:
    """Answers are copied by their place on the page, as letters are from an answer sheet."""
    places = (box["id"] for part in own.problem["parts"] for box in part["boxes"])
    answers = (value for part in other.problem["parts"] for value in as_responses(part).values())
    return float(mark(own.problem, dict(zip(places, answers, strict=False))).score)


def _chance(item: Item) -> float:
    parts = item.problem["parts"]
    luck = [1 / len(part["boxes"][0]["options"]) if is_choice(part) else 0 for part in parts]
    return fmean(luck, [part["weight"] for part in parts])
