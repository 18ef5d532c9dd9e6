"""What a target is asked to do, and what it answers."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

Progress = Callable[[str, int, int], None]
"""Told what is being made, how many are done, and how many there will be."""


def silent(what: str, done: int, total: int) -> None:
    pass


class Job(NamedTuple):
    folder: Path  # each target goes to a folder of its own inside it
    versions: int | None = None
    roster: Path | None = None
    engine: Literal["typst", "latex"] = "typst"
    only: Literal["papers", "keys", "solutions"] | None = None
    jobs: int = 1
    course: Path | None = None  # an existing PrairieLearn course to add to
    progress: Progress = silent
    spares: int = 0  # unnamed papers, besides the roster's or the versions
    students: tuple[str, ...] = ()  # ids or versions: print only these, and leave the other files alone
    id_column: str | None = None
    name_columns: tuple[str, ...] = ()


class Written(NamedTuple):
    """What ``build`` says of one target when it ends."""

    folder: Path
    summary: str
    next_step: str
    notes: tuple[str, ...] = ()
