"""From a blueprint to the files of its targets."""

import pkgutil
from collections.abc import Callable, Iterable
from pathlib import Path

from exactam.errors import InputError, check_range, located, unknown
from exactam.exam.blueprint import Blueprint, check_slug
from exactam.exam.files import load
from exactam.exam.output import Output
from exactam.exam.plan import DEFAULT_SITTING, Plan, make_plan
from exactam.forms.catalogue import Catalogue
from exactam.forms.reading import read
from exactam.targets.job import Job, Written

Writer = Callable[[Plan, Job, Output], Written]

_WRITERS = {
    "prairielearn": "exactam.targets.prairielearn.course:write_course",
    "latex": "exactam.targets.print.writing:write_latex",
    "pdf": "exactam.targets.print.writing:write_pdf",
    "canvas": "exactam.targets.lms.canvas:write_canvas",
    "moodle": "exactam.targets.lms.moodle:write_moodle",
}
DEFAULT_TARGETS = ("prairielearn", "latex", "pdf")


def load_plan(path: Path, sitting: str = DEFAULT_SITTING) -> Plan:
    check_slug(sitting, "--sitting")
    with located(file=path):
        blueprint = read(Blueprint, load(path))
        catalogue = Catalogue(path.parent / name for name in blueprint.code)
        return make_plan(blueprint, catalogue, path.parent, sitting)


def write_targets(plan: Plan, targets: Iterable[str], job: Job, *, force: bool = False) -> list[Written]:
    """Write every target or, if one fails, none."""
    if job.roster and job.versions is not None:
        raise InputError("give a roster or a number of versions, not both.")
    check_range(job.versions, 1, 5000, "--versions")
    check_range(job.spares, 0, 1000, "--spares")
    writers: list[Writer] = []
    for target in dict.fromkeys(targets):
        if target not in _WRITERS:
            raise unknown("target", target, _WRITERS)
        writers.append(pkgutil.resolve_name(_WRITERS[target]))
    with Output(force=force) as output:
        return [write(plan, job, output) for write in writers]
