"""The blueprint: the one file that describes an exam, a homework or a practice sheet."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from exactam.errors import InputError
from exactam.exam.online import Online
from exactam.exam.printing import Printing
from exactam.forms.fields import Limit, Option, Preset
from exactam.forms.preparing import Format
from exactam.forms.question import Choices, Places, Prose, Question
from exactam.forms.rng import derive
from exactam.rational import Q

MAX_PROBLEMS = 500

Count = Annotated[int, Limit(0, MAX_PROBLEMS)]
Line = Annotated[str, Limit(1, 200)]
Names = Annotated[tuple[str, ...], Limit(1, 100)]


def slug(text: str) -> str:
    """A name that is safe as a folder and in a URL. Text with no Latin letter or digit gets a short hash."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return (
        "-".join(re.findall("[a-z0-9]+", re.sub("[/_]", " ", letters)))[:60].strip("-")
        or f"{derive(text):x}"[:8]
    )


def check_slug(text: str | None, place: str) -> None:
    if text is not None and slug(text) != text:
        raise InputError(f'use only small letters, digits and hyphens, as in "{slug(text)}".', place)


@dataclass(frozen=True)
class Entry:
    """One ``[[problems]]`` table."""

    form: Annotated[str | None, Option("The form to ask; `exactam list` shows them.")] = None
    forms: Annotated[Names | None, Option("A pool of forms, of which each student gets `pick`.")] = None
    family: Annotated[str | Names | None, Option("Draw forms from this family, or these.")] = None
    count: Annotated[Count | tuple[Count, Count] | None, Option("How many problems, or a range.")] = None
    pick: Annotated[int | None, Option("How many of a pool each student gets."), Limit(1, 100)] = None
    id: Annotated[str | None, Option("A name that stays when the problem moves or changes.")] = None
    section: Annotated[Line | None, Option("Starts a section with this heading.")] = None
    points: Annotated[Q | None, Option("For each problem."), Limit(0, 1000)] = None
    format: Annotated[Format | None, Option("Overrides the blueprint's format.")] = None
    options: Annotated[dict[str, Any], Option("The form's options.")] = field(default_factory=dict)
    parts: Annotated[Literal["all", "usual"] | tuple[str, ...] | None, Option("The parts to ask.")] = None
    instance: Annotated[dict[str, Any] | None, Option("Your own instance, the same for everyone.")] = None
    arithmetic: Annotated[bool | None, Option("Overrides the blueprint's `arithmetic`.")] = None
    question: Annotated[Prose | None, Option("A fixed question of your own: text with $maths$.")] = None
    answer: Annotated[Prose | None, Option("Its key: a number, or the right choice or its letter.")] = None
    choices: Annotated[Choices | None, Option("Its choices.")] = None
    shuffle: Annotated[bool | None, Option("Put its choices in another order for each student.")] = None
    places: Annotated[Places | None, Option("Ask for its number rounded to so many places.")] = None
    solution: Annotated[Prose | None, Option("Its worked solution.")] = None

    def given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) not in (None, {})}

    def check(self) -> None:
        if len(self.given("form", "forms", "family", "question")) != 1:
            raise InputError('give exactly one of "form", "forms" (a pool), "family" and "question".')
        sampled = "count", "format", "options", "parts", "instance"
        for name in self.given(*(sampled if self.question else Question._fields)):
            raise InputError(
                f'this {"does not go" if self.question else "goes only"} with a "question".', name
            )
        if self.pick is not None and self.forms is None:
            raise InputError('this goes with a pool, "forms = [...]". Did you mean "count"?', "pick")
        if self.forms is not None and (self.pick or 1) > len(self.forms):
            raise InputError(f"this is more than the {len(self.forms)} forms in the pool.", "pick")
        if self.instance is not None and self.form is None:
            raise InputError('an instance goes with a single "form".', "instance")
        if isinstance(self.count, tuple) and self.count[0] > self.count[1]:
            raise InputError("a range is written [least, most].", "count")
        if self.points == 0:
            raise InputError("this must be more than 0.", "points")
        check_slug(self.id, "id")

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most times that the entry is used."""
        count = 1 if self.count is None else self.count
        return count if isinstance(count, tuple) else (count, count)


@dataclass(frozen=True)
class Blueprint:
    title: Annotated[Line, Option("Printed on every paper.")]
    seed: Annotated[str, Option("A long secret. Whoever has it can work out every key."), Limit(1, 500)]
    problems: Annotated[tuple[Entry, ...], Option("The problems, in order."), Limit(1, MAX_PROBLEMS)]
    id: Annotated[str | None, Option("Names files and PrairieLearn folders; by default, the title.")] = None
    course: Annotated[Line | None, Option("The course's name.")] = None
    instructions: Annotated[str, Option("Plain text for the students."), Limit(0, 5000)] = ""
    kind: Annotated[Literal["exam", "homework", "practice"], Option("What it is for.")] = "exam"
    format: Annotated[Format, Option("Typed and marked answers, or multiple choice.")] = "entry"
    preset: Annotated[Preset | None, Option("A course's conventions and notation.")] = None
    arithmetic: Annotated[bool, Option("Accept answers such as -0.04 + 0.8*1.")] = False
    total: Annotated[
        int | None, Option("How many problems, if counts are ranges."), Limit(1, MAX_PROBLEMS)
    ] = None
    code: Annotated[tuple[str, ...], Option("Python files with your own families. They are run.")] = ()
    print: Annotated[Printing, Option("Settings for paper.")] = field(default_factory=Printing)
    prairielearn: Annotated[Online, Option("Settings for PrairieLearn.")] = field(default_factory=Online)

    def check(self) -> None:
        check_slug(self.id, "id")
        if self.kind != "exam" and isinstance(self.prairielearn.attempts, tuple):
            raise InputError("only an exam takes a list. Give a number of tries.", "prairielearn.attempts")
        least, most = (sum(entry.span[end] * (entry.pick or 1) for entry in self.problems) for end in (0, 1))
        if not 1 <= (self.total or least) <= MAX_PROBLEMS or most > 2 * MAX_PROBLEMS:
            raise InputError(f"a blueprint needs from 1 to {MAX_PROBLEMS} problems, not {most}.", "problems")
        if self.total is None and least != most:
            raise InputError('a count that is a range needs "total", the number of problems in all.')
        if self.total is not None and not least <= self.total <= most:
            reach = str(least) if least == most else f"from {least} to {most}"
            raise InputError(f"the counts give {reach} problems, not {self.total}.", "total")

    @property
    def name(self) -> str:
        return self.id or slug(self.title)
