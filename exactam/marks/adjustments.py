"""The instructor's rulings: a student's points for a problem, and problems dropped or given to all."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located
from exactam.exam.papers import Asked, asked_parts
from exactam.exam.roster import is_filler
from exactam.exam.tables import heading, read_table
from exactam.marks.cells import read_points
from exactam.marks.library import Students
from exactam.marks.matching import Matched, Script
from exactam.rational import Q

HEADER = ["student", "problem", "points", "reason"]
_NAMES = (["student", "student id", "id"], ["problem", "question"], ["points", "score"], ["reason"])


class Adjustment(NamedTuple):
    points: Q
    reason: str
    where: str


class Rulings(NamedTuple):
    """All by student id, then by the label of a problem or part."""

    adjusted: dict[tuple[str, str], Adjustment]
    dropped: set[tuple[str, str]]
    given: set[tuple[str, str]]


def _named(script: Script, name: str) -> tuple[str, list[Asked]]:
    """The label and the parts, if any, of what is called ``3``, ``Q3a``, ``id`` or ``id/a``."""
    items = script.printed.paper.items
    label = (
        re.sub("^(question|problem|q)?0*", "", heading(name)) if len(re.findall(r"\d+", name)) == 1 else ""
    )
    for item, asked in zip(items, asked_parts(items), strict=True):
        if name == item.question or label == str(asked[0].number):
            return str(asked[0].number), asked
        for one in asked:
            if label == one.label or name == f"{item.question}/{one.letter}":
                return one.label, [one]
    return label, []


def chosen_parts(matched: Matched, names: Iterable[str], option: str) -> set[tuple[str, str]]:
    """A name such as ``makeup:3`` applies to that sitting alone."""
    chosen = set[tuple[str, str]]()
    for name in names:
        sitting, _, problem = name.rpartition(":")
        scripts = [one for one in matched.scripts.values() if sitting in ("", one.printed.sitting)]
        parts = {(one.student.id, asked.label) for one in scripts for asked in _named(one, problem)[1]}
        if not parts:
            raise InputError(
                f'no paper has a problem "{name}". Give its number, as in 3, 3a or makeup:3.', option
            )
        _check_is_one_problem(scripts, problem, option)
        chosen |= parts
    return chosen


def _check_is_one_problem(scripts: list[Script], name: str, option: str) -> None:
    """A number can stand for another problem in another sitting, or where several are picked from a pool."""
    sittings: dict[str, set[str]] = defaultdict(set)
    others = set[str]()
    for script in scripts:
        numbers = {one.number for one in _named(script, name)[1]}
        for number, item in enumerate(script.printed.paper.items, 1):
            (sittings[script.printed.sitting] if number in numbers else others).add(item.question)
    meant = set[str]().union(*sittings.values())
    if meant & others or not set.intersection(*sittings.values()):
        raise InputError(
            f"{name} is not the same problem on every paper. Give its id ({', '.join(sorted(meant))}), "
            "or ID/a for a part"
            + f", or one sitting, as in {min(sittings)}:{name}" * (len(sittings) > 1)
            + ".",
            option,
        )


def read_adjustments(
    paths: Iterable[Path], matched: Matched
) -> tuple[dict[tuple[str, str], Adjustment], list[str]]:
    """Also says which rows have to wait: for their points, or for their student's responses."""
    adjusted: dict[tuple[str, str], Adjustment] = {}
    students, waiting = Students(matched.students), []
    for path in paths:
        with located(file=path):
            table = read_table(
                path,
                lambda cells: all(
                    any(heading(n) in map(heading, cells) for n in names) for names in _NAMES[:3]
                ),
                f"It needs the columns {', '.join(HEADER)}.",
            )
            places = [table.columns(names)[:1] for names in _NAMES]
            for row in sorted(table.rows + table.ragged):
                cells = row.cells + [""] * len(table.header)
                who, problem, points, reason = (cells[at[0]] if at else "" for at in places)
                student = students.find([who])
                if student is None and (not points or is_filler(next(filter(None, cells)))):
                    continue
                if not points:
                    waiting.append(f"{path}, {row.place} is not applied: it has no points.")
                    continue
                with located(row.place):
                    if any(row.cells[len(table.header) :]):
                        raise InputError(
                            "there are more cells than headings. Put quotation marks around a comma."
                        )
                    if student is None:
                        raise InputError(f'"{who[:60]}" is not a student of this exam.')
                    where = f"{path}, {row.place}"
                    if student.id not in matched.scripts:
                        waiting.append(f"{where} is not applied: {student.id} has no marked paper.")
                        continue
                    label, parts = _named(matched.scripts[student.id], problem)
                    if not parts:
                        raise InputError(f'the paper of {student.id} has no problem "{problem[:40]}".')
                    if points.startswith(("+", "-", "−")):
                        raise InputError("give the points that the student is to have, not a change to them.")
                    new = Adjustment(
                        read_points(points, sum((one.points for one in parts), Q(0))), reason, where
                    )
                    for other in {label, str(parts[0].number), *(one.label for one in parts)}:
                        old = adjusted.get((student.id, other))
                        if old and (other, old.points) != (label, new.points):
                            raise InputError(f"this problem of {student.id} is also adjusted in {old.where}.")
                    adjusted[student.id, label] = new
    return adjusted, waiting
