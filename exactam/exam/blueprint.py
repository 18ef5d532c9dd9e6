"""The blueprint: the one file that describes an exam, a homework or a practice sheet."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from exactam.errors import InputError
from exactam.exam.online import Online
from exactam.exam.printing import Printing
from exactam.forms.fields import Limit, Preset
from exactam.forms.preparing import Format
from exactam.forms.rng import derive
from exactam.rational import Q

MAX_PROBLEMS = 500

Count = Annotated[int, Limit(0, MAX_PROBLEMS)]
Line = Annotated[str, Limit(1, 200)]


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

    form: str | None = None
    forms: Annotated[tuple[str, ...], Limit(1, 100)] | None = None
    family: str | Annotated[tuple[str, ...], Limit(1, 100)] | None = None
    count: Count | tuple[Count, Count] | None = None
    pick: Annotated[int, Limit(1, 100)] | None = None
    id: str | None = None
    section: Line | None = None
    points: Annotated[Q, Limit(0, 1000)] | None = None
    format: Format | None = None
    options: dict[str, Any] = field(default_factory=dict)
    parts: Literal["all", "usual"] | tuple[str, ...] | None = None
    instance: dict[str, Any] | None = None
    arithmetic: bool | None = None

    def check(self) -> None:
        sources = [name for name in ("form", "forms", "family") if getattr(self, name) is not None]
        if len(sources) != 1:
            raise InputError('give exactly one of "form", "forms" (a pool) and "family".')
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
    title: Line
    seed: Annotated[str, Limit(1, 500)]
    problems: Annotated[tuple[Entry, ...], Limit(1, MAX_PROBLEMS)]
    id: str | None = None
    course: Line | None = None
    instructions: Annotated[str, Limit(0, 5000)] = ""
    kind: Literal["exam", "homework", "practice"] = "exam"
    format: Format = "entry"
    preset: Preset | None = None
    arithmetic: bool = False
    total: Annotated[int, Limit(1, MAX_PROBLEMS)] | None = None
    code: tuple[str, ...] = ()
    print: Printing = field(default_factory=Printing)
    prairielearn: Online = field(default_factory=Online)

    def check(self) -> None:
        check_slug(self.id, "id")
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
