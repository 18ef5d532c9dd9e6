"""Who gets a paper, what is on it, and how its code and its files are named."""

import hashlib
import json
import re
from string import ascii_uppercase
from typing import NamedTuple

from exactam.exam.blueprint import slug
from exactam.exam.plan import Item, Plan
from exactam.exam.roster import Student
from exactam.forms.rng import derive
from exactam.problem.model import Block, StoredPart, StoredProblem
from exactam.problem.structure import flattened, is_choice
from exactam.rational import Q, decimal_places, to_decimal

# No two of these look alike in handwriting, and no code can be taken for a number or a date.
_CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY"


class Seat(NamedTuple):
    """One paper to be made: for a student, or else a version or a spare."""

    key: str  # what its problems are drawn from
    file: str
    version: str = ""
    student: Student | None = None

    @property
    def label(self) -> str:
        return self.student.id if self.student else self.version

    def is_called(self, name: str) -> bool:
        names = (self.label, *(self.student.aliases if self.student else ()))
        return name.strip().casefold() in map(str.casefold, names)


def student_seat(student: Student) -> Seat:
    # Only a changed name has a plus sign, so it cannot meet another id's.
    is_safe = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.@-]{0,59}", student.id)
    file = student.id if is_safe else f"{slug(student.id)[:40]}+{derive(student.id):014x}"
    return Seat(student.id, file, student=student)


def version_seats(count: int) -> list[Seat]:
    names = ascii_uppercase[:count] if count <= 26 else [str(n + 1) for n in range(count)]
    return [Seat(f"\tversion {n}", name.zfill(len(names[-1])), name) for n, name in enumerate(names, 1)]


def spare_seats(count: int) -> list[Seat]:
    return [Seat(f"\tspare {n}", f"spare+{n}", f"spare {n}") for n in range(1, count + 1)]


def exam_name(plan: Plan) -> str:
    name, kind = plan.blueprint.name, plan.blueprint.kind
    return name if kind == "exam" or kind in name else f"{name}-{kind}"


def stem(plan: Plan) -> str:
    """How the names of this sitting's files begin. No slug has an underscore, so no two stems are alike."""
    return exam_name(plan) + plan.suffix


def record(item: Item) -> dict[str, object]:
    """What a manifest keeps of a problem: all but the worked solution, with each figure in words."""
    problem: StoredProblem = {
        **item.problem,
        "statement": _in_words(item.problem["statement"]),
        "parts": [{**part, "blocks": _in_words(part["blocks"])} for part in item.problem["parts"]],
        "solution": [],
    }
    return {"question": item.question, "points": str(item.points), "problem": problem}


def _in_words(blocks: list[Block]) -> list[Block]:
    return [
        {"type": "paragraph", "text": block["alt"]} if block["type"] == "figure" else block
        for block in flattened(blocks)
    ]


class Paper(NamedTuple):
    seat: Seat
    items: list[Item]
    code: str
    records: str  # the items as JSON, for the manifest


def deal_paper(plan: Plan, seat: Seat, *, solved: bool) -> Paper:
    """The code stands for this seat with these very problems, and without the seed tells nothing of them."""
    items = plan.deal(seat.key, solved=solved)
    records = json.dumps(list(map(record, items)), separators=(",", ":"))
    number = plan.seed("code", exam_name(plan), seat.key, hashlib.sha256(records.encode()).hexdigest())
    letters = "".join(_CODE_LETTERS[number // 19**place % 19] for place in range(9))
    return Paper(seat, items, f"{letters[:3]}-{letters[3:6]}-{letters[6:]}", records)


class Asked(NamedTuple):
    """One part, as a paper numbers it."""

    number: int  # of its problem
    letter: str  # empty if the problem has no other part
    points: Q
    row: int | None  # on the answer sheet, if it is a choice
    part: StoredPart

    @property
    def label(self) -> str:
        return f"{self.number}{self.letter}"


def asked_parts(items: list[Item]) -> list[list[Asked]]:
    """The parts of each problem."""
    problems, rows = [], 0
    for number, item in enumerate(items, 1):
        parts, asked = item.problem["parts"], []
        weight = sum(part["weight"] for part in parts)
        for at, part in enumerate(parts):
            rows += is_choice(part)
            letter = chr(ord("a") + at % 26) * (at // 26 + 1) if len(parts) > 1 else ""
            points = item.points * part["weight"] / weight
            asked.append(Asked(number, letter, points, rows if is_choice(part) else None, part))
        problems.append(asked)
    return problems


def points_text(points: Q) -> str:
    places = decimal_places(points, 2)
    return to_decimal(points, 2 if places is None else places)
