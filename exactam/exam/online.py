"""The blueprint's ``[prairielearn]`` table."""

import math
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Annotated, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from exactam.errors import InputError, located, unknown
from exactam.forms.fields import Limit, Option
from exactam.rational import Q

MAX_MINUTES = 365 * 24 * 60

_DATES = ("opens", "closes", "solutions")
_SET_BY_RULES = ("opens", "closes", "time_limit", "password", "extra_time")

Percent = Annotated[int, Limit(1, 100)]
Label = Annotated[str, Limit(1, 255)]


@dataclass(frozen=True)
class Online:
    instance: Annotated[
        str | None, Option("The folder in courseInstances/; by default, the only one."), Limit(1, 100)
    ] = None
    number: Annotated[
        str | None, Option("The 3 of the badge E3; by default, the title's first number."), Limit(1, 20)
    ] = None
    timezone: Annotated[str | None, Option('That of the dates, such as "America/Chicago".')] = None
    opens: Annotated[datetime | None, Option("Until this is given, students see nothing.")] = None
    closes: Annotated[datetime | None, Option("When answers are no longer taken.")] = None
    solutions: Annotated[
        datetime | None, Option("When students may see keys and solutions. In an exam, by default never.")
    ] = None
    time_limit: Annotated[int | None, Option("Minutes for each student."), Limit(1, MAX_MINUTES)] = None
    password: Annotated[str | None, Option("Needed to start."), Limit(1, 128)] = None
    extra_time: Annotated[
        dict[Label, Annotated[Q, Limit(1, 10)]],
        Option('A factor for each student label, as in { "Extra time" = 1.5 }.'),
        Limit(0, 100),
    ] = field(default_factory=dict)
    attempts: Annotated[
        Annotated[int, Limit(1, 100)] | Annotated[tuple[Percent, ...], Limit(1, 100)] | None,
        Option("Marked tries at a variant: 1 in an exam, else 3. An exam may list each try's worth in %."),
    ] = None
    shuffle: Annotated[bool, Option("Give each student a section's problems in another order.")] = False
    access_control: Annotated[
        tuple[dict[str, Any], ...] | None,
        Option("PrairieLearn's own accessControl rules, in place of the dates and limits."),
        Limit(1, 201),
    ] = None

    def check(self) -> None:
        if self.instance is not None and not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", self.instance, re.ASCII):
            raise InputError('use only letters, digits, hyphens and underscores, as in "Sp27".', "instance")
        worth = self.attempts if isinstance(self.attempts, tuple) else (100,)
        if worth[0] != 100 or any(one < later for one, later in pairwise(worth)):
            raise InputError("the first try is worth 100, and a later try cannot be worth more.", "attempts")
        for name in _SET_BY_RULES if self.access_control else ():
            if getattr(self, name):
                raise InputError('"access_control" replaces this. Give one or the other.', name)
        self._check_dates()
        if self.extra_time and not (self.time_limit or self.closes):
            raise InputError(
                'this needs "time_limit" or "closes", to have something to extend.', "extra_time"
            )
        if self.solutions and self.opens:
            if self.last_close is None:
                raise InputError('this needs "closes", or keys are out while others still work.', "solutions")
            if self.instant(self.solutions) < self.last_close:
                end = self.last_close.astimezone(self.zone)
                raise InputError(f"students can still be working until {end:%Y-%m-%d %H:%M}.", "solutions")

    def _check_dates(self) -> None:
        if self.timezone is not None:
            try:
                ZoneInfo(self.timezone)
            except (ZoneInfoNotFoundError, ValueError, OSError):
                with located("timezone"):
                    raise unknown("time zone", self.timezone, sorted(available_timezones())) from None
        for name in _DATES:
            if (date := getattr(self, name)) and self.timezone is None:
                raise InputError('a date needs a time zone, such as timezone = "America/Chicago".', name)
            if date and not 2000 <= date.year < 2200:
                raise InputError("the year must be from 2000 to 2199.", name)
        if self.closes and not self.opens:
            raise InputError('this needs "opens" too.', "closes")
        if self.opens and self.closes and self.instant(self.closes) <= self.instant(self.opens):
            raise InputError('this must be later than "opens".', "closes")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone or "UTC")

    def instant(self, date: datetime) -> datetime:
        """In UTC, where adding minutes is right even when the clocks change."""
        return (date if date.tzinfo else date.replace(tzinfo=self.zone)).astimezone(UTC)

    def limit_with(self, factor: Q) -> int | None:
        return self.time_limit and min(MAX_MINUTES, self.time_limit + _extra(self.time_limit, factor))

    def close_with(self, factor: Q) -> datetime | None:
        """Later by the extra share of the time limit or, without one, of the whole window."""
        if self.opens is None or self.closes is None:
            return None
        window = math.ceil((self.instant(self.closes) - self.instant(self.opens)) / timedelta(minutes=1))
        return self.instant(self.closes) + timedelta(minutes=_extra(self.time_limit or window, factor))

    @property
    def last_close(self) -> datetime | None:
        return self.close_with(max(self.extra_time.values(), default=Q(1)))


def _extra(minutes: int, factor: Q) -> int:
    extra = minutes * (factor - 1)
    return -(-int(extra.numerator) // int(extra.denominator))
