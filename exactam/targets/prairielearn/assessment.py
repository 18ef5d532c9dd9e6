"""infoAssessment.json, and the rules of marking and release that go with its kind."""

import re
from html import escape
from itertools import groupby
from typing import NamedTuple

from exactam.exam.blueprint import Blueprint
from exactam.exam.plan import Group, Plan
from exactam.forms.recipe import Recipe
from exactam.rational import Q
from exactam.targets.html.attempt import as_float
from exactam.targets.prairielearn.access import Rule
from exactam.targets.prairielearn.place import Place
from exactam.targets.prairielearn.settings import Settings

_SETS = {"exam": "Exam", "homework": "Homework", "practice": "Worksheet"}
_HOMEWORK_TRIES = 3


class Policy(NamedTuple):
    exam: bool
    tries: tuple[int, ...]  # what each is worth, in percent
    solutions: str  # "always", "never" or an instant

    def tries_at(self, recipe: Recipe) -> tuple[int, ...]:
        """A choice part could be solved by trying each choice, so it gets one try."""
        return self.tries[:1] if recipe.choice_parts else self.tries

    def marked_at_end(self, recipe: Recipe) -> bool:
        return self.exam and len(self.tries_at(recipe)) == 1


def policy_of(blueprint: Blueprint) -> Policy:
    online, exam = blueprint.prairielearn, blueprint.kind == "exam"
    tries = online.attempts or (1 if exam else _HOMEWORK_TRIES)
    release = online.solutions and online.instant(online.solutions).isoformat()
    return Policy(
        exam,
        tries if isinstance(tries, tuple) else (100,) * tries,
        release or ("never" if exam else "always"),
    )


def assessment_settings(plan: Plan, place: Place, policy: Policy, rules: list[Rule]) -> Settings:
    blueprint = plan.blueprint
    settings: Settings = {
        "uuid": place.uuid(),
        "type": "Exam" if policy.exam else "Homework",
        "title": plan.heading,
        "set": _SETS[blueprint.kind],
        "number": blueprint.prairielearn.number or [*re.findall("[0-9]+", blueprint.title), "1"][0],
        "shuffleQuestions": blueprint.prairielearn.shuffle,
    }
    if lines := [line for line in blueprint.instructions.splitlines() if line.strip()]:
        # PrairieLearn reads this text as a Mustache template, and then as HTML with maths.
        html = "".join(f'<p class="mathjax_ignore">{escape(line)}</p>' for line in lines)
        settings["text"] = html.replace("{", "&#123;")
    if policy.exam:
        settings["allowRealTimeGrading"] = len(policy.tries) > 1
    settings["accessControl"] = rules
    settings["zones"] = [
        ({"title": section} if section else {})
        | {"questions": [_group(group, place, policy) for group in groups]}
        for section, groups in groupby(plan.groups, key=lambda group: group.section)
    ]
    return settings


def _group(group: Group, place: Place, policy: Policy) -> Settings:
    entries = []
    for question in group.questions:
        tries = policy.tries_at(question.recipe)
        entry: Settings = {"id": place.qid(question.id), "points": _number(group.points)}
        if not policy.exam:
            entry["triesPerVariant"] = len(tries)
        elif len(tries) > 1:
            entry["points"] = [_number(group.points * Q(percent, 100)) for percent in tries]
        elif len(policy.tries) > 1:
            entry["allowRealTimeGrading"] = False
        entries.append(entry)
    return entries[0] if len(entries) == 1 else {"numberChoose": group.pick, "alternatives": entries}


def _number(points: Q) -> int | float:
    return int(points) if points.denominator == 1 else as_float(points)
