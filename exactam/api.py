"""The Python interface: what the commands do, in a few typed functions."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from exactam.building import DEFAULT_TARGETS, load_plan, write_targets
from exactam.errors import InputError, located
from exactam.exam import solving
from exactam.exam.files import load
from exactam.exam.plan import DEFAULT_SITTING
from exactam.forms.catalogue import Catalogue
from exactam.forms.preparing import Format, prepare
from exactam.problem.marking import mark
from exactam.problem.model import StoredProblem
from exactam.targets.job import Job, Written

__all__ = ["InputError", "build", "list_forms", "mark", "solve", "variant"]


def list_forms(family: str | None = None) -> list[str]:
    """The names of all forms, or of one family's."""
    catalogue = Catalogue()
    return [form.name for form in (catalogue.family(family) if family else catalogue.all())]


def variant(
    form: str,
    seed: int,
    options: Mapping[str, object] | None = None,
    *,
    format: Format = "entry",
    parts: Sequence[str] | None = None,
) -> StoredProblem:
    """One problem, as the JSON data that ``mark`` takes. ``exactam show --seed`` prints the same one."""
    return prepare(Catalogue().form(form), options, format=format, parts=parts).draw(seed).problem


def solve(source: Mapping[str, Any] | str | PathLike[str]) -> solving.Solution:
    """Solve an instance, given as a TOML or JSON file or as the data of one."""
    if isinstance(source, Mapping):
        return solving.solve(source, Catalogue())
    with located(file=source):
        return solving.solve(load(Path(source)), Catalogue())


def build(
    blueprint: str | PathLike[str],
    to: Iterable[str] = DEFAULT_TARGETS,
    folder: str | PathLike[str] = "output",
    *,
    versions: int | None = None,
    roster: str | PathLike[str] | None = None,
    spares: int = 0,
    only: Literal["papers", "keys", "solutions"] | None = None,
    course: str | PathLike[str] | None = None,
    sitting: str = DEFAULT_SITTING,
    engine: Literal["typst", "latex"] = "typst",
    force: bool = False,
) -> list[Written]:
    """Build a blueprint for some targets, as ``exactam build`` does."""
    job = Job(
        Path(folder),
        versions,
        Path(roster) if roster else None,
        engine,
        only,
        course=Path(course) if course else None,
        spares=spares,
    )
    return write_targets(
        load_plan(Path(blueprint), sitting), [to] if isinstance(to, str) else to, job, force=force
    )
