"""The record of every problem and key that was printed, from which papers are marked.

A manifest's name holds a digest of its content, so a rebuild adds a file and never replaces one.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from exactam.errors import InputError
from exactam.exam.papers import Paper, Seat, exam_name, stem
from exactam.exam.plan import Item, Plan
from exactam.exam.roster import Student
from exactam.rational import from_text

FORMAT = 1
FOLDER = "marking"
SUFFIX = ".manifest.json"


class Recorded(NamedTuple):
    code: str
    version: str
    student: Student | None
    items: list[Item]


class Manifest(NamedTuple):
    path: Path
    exam: str
    title: str
    sitting: str
    papers: list[Recorded]


def manifest_entry(paper: Paper) -> str:
    seat: Seat = paper.seat
    about = {"code": paper.code, "version": seat.version, "student": seat.student and seat.student._asdict()}
    return f'{json.dumps(about)[:-1]}, "problems": {paper.records}}}'


def write_manifest(folder: Path, plan: Plan, entries: Iterator[str]) -> Path:
    """One paper a line, written as the papers are made."""
    top = {"format": FORMAT, "exam": exam_name(plan), "title": plan.blueprint.title, "sitting": plan.sitting}
    draft = folder / "draft"
    with draft.open("w", encoding="ascii", newline="\n") as file:
        file.write(f'{json.dumps(top)[:-1]}, "papers": [')
        for at, entry in enumerate(entries):
            file.write("," * (at > 0) + "\n" + entry)
        file.write("\n]}\n")
    with draft.open("rb") as written:
        digest = hashlib.file_digest(written, "sha256").hexdigest()[:8]
    return draft.rename(folder / f"{stem(plan)}_{digest}{SUFFIX}")


def recorded_codes(folder: Path, plan: Plan) -> dict[str, set[str]]:
    """By student id or version, the codes of this sitting's earlier builds. The problems are not parsed."""
    codes: dict[str, set[str]] = defaultdict(set)
    for path in folder.glob(f"{stem(plan)}_{'?' * 8}{SUFFIX}"):
        with path.open("rb") as file:
            for line in file:
                # A damaged manifest is for `mark` to report, and must not stop a build.
                with suppress(ValueError, LookupError, TypeError):
                    about = json.loads(line.partition(b', "problems": ')[0] + b"}")
                    codes[about["student"]["id"] if about["student"] else about["version"]].add(about["code"])
    return codes


def find_manifests(where: Path) -> list[Path]:
    """``where`` is a manifest, a folder that ``build`` wrote to, or a folder inside that."""
    if where.is_file():
        return [where]
    for folder in (where, where / FOLDER, where.resolve().parent / FOLDER) if where.is_dir() else ():
        if found := sorted(folder.glob(f"*{SUFFIX}")):
            return found
    raise InputError(
        f"no manifest (*{SUFFIX}) is here. Give the folder that `build` wrote to.", file=str(where)
    )


def read_manifest(path: Path) -> Manifest:
    try:
        content = path.read_bytes().replace(b"\r\n", b"\n")
        data = json.loads(content)
        if data["format"] > FORMAT:
            raise InputError("a later release of exactam wrote this manifest. Upgrade.", file=str(path))
        named = re.search(f"_([0-9a-f]{{8}}){SUFFIX}$", path.name)
        if named and not hashlib.sha256(content).hexdigest().startswith(named[1]):
            raise InputError("this manifest has changed since it was built. Restore it.", file=str(path))
        return Manifest(
            path, data["exam"], data["title"], data["sitting"], list(map(_recorded, data["papers"]))
        )
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        raise InputError("this is not a manifest, or it is damaged.", file=str(path)) from None


def _recorded(paper: dict[str, Any]) -> Recorded:
    who = paper["student"]
    return Recorded(
        paper["code"],
        paper["version"],
        Student(who["id"], who["name"], tuple(who["aliases"]), tuple(who["canvas"])) if who else None,
        [Item(one["question"], None, from_text(one["points"]), one["problem"]) for one in paper["problems"]],
    )
