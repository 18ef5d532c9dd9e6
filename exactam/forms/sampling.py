"""Drawing instances that exercise their point and are matched in workload, with bounded effort."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from exactam.errors import InputError
from exactam.forms.fields import Level
from exactam.forms.form import Form, Problem
from exactam.forms.rng import Rng, Stuck

MISTAKES_THAT_SHOW = 2
_PILOT = 41
_PERCENTILE: dict[Level, int] = {"easy": 12, "medium": 50, "hard": 88}
_SETTINGS = 40
_TRIES_PER_SETTING = 120


class Candidate(NamedTuple):
    instance: Any
    problem: Problem


class Band(NamedTuple):
    """The workloads that are kept."""

    median: int
    slack: int
    pilot: int  # the pilot draw that hit the median: it stands in if a search ever runs out

    def half(self, rng: Rng) -> range:
        """The lower or upper half. Asking for each equally often holds the median where it should be."""
        start = self.median - self.slack * rng.below(2)
        return range(start, start + self.slack + 1)


def calibrate(form: Form, options: Any, level: Level) -> Band:
    """Place the band among the workloads of a fixed pilot sample, or refuse options that cannot be met."""
    workloads = []
    for pilot in range(_PILOT):
        try:
            first = next(_search(form, options, Rng("pilot", pilot), None), None)
        except Exception as error:
            raise form.blame(error, f"trial seed {pilot}") from error.__cause__
        if first is None:
            raise InputError(f"no worthwhile problem of {form.name} has these options. Try others.")
        workloads.append((first.problem.workload, pilot))
    median, pilot = sorted(workloads)[(_PILOT - 1) * _PERCENTILE[level] // 100]
    return Band(median, max(1, median * 13 // 100), pilot)


def twins(form: Form, options: Any, band: Band, rng: Rng) -> Iterator[Candidate]:
    """At least one candidate, and as many more from the same setting as are wanted and can be found."""
    found = _search(form, options, rng, band)
    first = next(found, None)
    if first is None:
        found = _search(form, options, Rng("pilot", band.pilot), None)
        first = next(found)
        found = (twin for twin in islice(found, 50) if abs(twin.problem.workload - band.median) <= band.slack)
    yield first
    yield from found


def _search(form: Form, options: Any, rng: Rng, band: Band | None) -> Iterator[Candidate]:
    """The good candidates of the first setting that has any."""
    wanted = band.half(rng) if band else None
    for _ in range(_SETTINGS):
        fruitful, misses = False, 0
        for instance in _instances(form, options, rng):
            far = wanted and form.workload and form.workload(instance, options) not in wanted
            problem = None if far else form.pose(instance, options)
            if (
                problem is not None
                and (wanted is None or problem.workload in wanted)
                and problem.worthwhile
                and _shows_mistakes(problem)
            ):
                yield Candidate(instance, problem)
                fruitful, misses, wanted = True, 0, band.half(rng) if band else None
            elif (misses := misses + 1) == _TRIES_PER_SETTING:
                break
        if fruitful:
            return


def _instances(form: Form, options: Any, rng: Rng) -> Iterator[Any]:
    try:
        rng.renew()
        for instance in form.sample(rng, options):
            rng.renew()
            yield instance
    except Stuck:
        rng.renew()


def _shows_mistakes(problem: Problem) -> bool:
    names = set()
    for part in problem.parts:
        for mistake in part.wrong() if part.default else ():
            names.add(mistake.name)
            if len(names) == MISTAKES_THAT_SHOW:
                return True
    return False
