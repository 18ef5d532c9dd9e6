"""What must hold for every single variant."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from exactam.problem.follow import followed
from exactam.problem.marking import as_responses, mark
from exactam.problem.model import StoredPart, StoredProblem
from exactam.problem.plain import all_blocks, all_texts, block_texts
from exactam.problem.rounding import stored_number
from exactam.problem.structure import is_choice
from exactam.problem.text import COMMANDS, plain, runs
from exactam.quality.geometry import collisions

Fault = tuple[str, str]
"""The part, or "" for the whole problem, and what is wrong."""

_TELLING_LENGTH = 6
_converter = LatexToMathML()


def key_faults(problem: StoredProblem) -> Iterator[Fault]:
    parts = problem["parts"]
    marks = mark(problem, {box: value for part in parts for box, value in as_responses(part).items()})
    numbers = {
        box["id"]: number
        for part in parts
        for box in part["boxes"]
        if box["kind"] == "number" and not isinstance(number := stored_number(str(box["keys"][0])), float)
    }
    for part in parts:
        if set(marks.parts[part["id"]].verdicts.values()) != {"right"}:
            yield part["id"], "the key does not get full marks"
        for box in part["boxes"]:
            if box["follows"] and sorted(followed(box["follows"], numbers)) != sorted(map(str, box["keys"])):
                yield part["id"], f"the follow-through rule of {box['id']} does not give its key"
            repeated = [
                text
                for text, times in Counter(plain(text) for _, text in box["options"]).items()
                if times > 1
            ]
            if repeated:
                yield part["id"], f'"{repeated[0]}" is offered twice'
        if is_choice(part) and len(part["boxes"][0]["options"]) < 2:
            yield part["id"], "there is only one choice"
        yield from _giveaways(part, parts)


def _giveaways(part: StoredPart, parts: list[StoredPart]) -> Iterator[Fault]:
    """A key made of numbers, too long to turn up by chance, in another part's prompt."""
    key = plain(part["key"])
    if (
        len(key) >= _TELLING_LENGTH
        and part["boxes"][0]["kind"] in ("number", "choice")
        and re.search(r"\d", key)
    ):
        for other in parts:
            if other is not part and key in plain(other["prompt"]):
                yield part["id"], f"its key stands in the prompt of {other['id']}"


def maths_faults(problem: StoredProblem) -> Iterator[Fault]:
    for text in all_texts(problem):
        for kind, content, _ in runs(text):
            if kind == "math" and (cause := _bad_maths(content)):
                yield "", f"in ${content[:80]}$, {cause}"


def page_faults(problem: StoredProblem) -> Iterator[Fault]:
    """Slower checks, of what is shown."""
    if json.loads(json.dumps(problem)) != problem:
        yield "", "the problem is not plain JSON data"
    if not problem["statement"] or not problem["solution"]:
        yield "", "the statement or the solution is empty"
    yield from maths_faults(problem)
    blocks = all_blocks(problem)
    placed = [(run.content, None) for text in block_texts(blocks) for run in runs(text) if run.kind == "slot"]
    slots: list[tuple[str, str | None]] = list(placed)
    for block in blocks:
        if block["type"] == "figure":
            yield from (("", f"in a figure, {collision}") for collision in collisions(block))
            slots += [(shape["box"], shape["option"]) for shape in block["shapes"] if shape["type"] == "slot"]
        elif block["type"] == "table" and len(set(map(len, block["rows"]))) != 1:
            yield "", "a table has rows of different lengths"
    boxes = {box["id"]: box for part in problem["parts"] for box in part["boxes"]}
    for (box_id, option), times in Counter(slots).items():
        box = boxes.get(box_id)
        fits = box and (
            option in dict(map(_pair, box["options"])) if option else box["kind"] in ("number", "select")
        )
        if times > 1 or not fits:
            yield "", f"the slot {box_id} is repeated, or is not that of a number, a select or a tick"


def _pair(option: list[str]) -> tuple[str, str]:
    return option[0], option[1]


@lru_cache(maxsize=4096)
def _bad_maths(tex: str) -> str:
    # TeX reads ^^5c as a backslash, and the others as a comment, a parameter, a column or a space.
    if found := re.search(r"\^\^|[%#&~]|[^ -~]", re.sub(r"\\.", "", tex)):
        return f'"{found[0]}" cannot stand in maths; write a symbol as a command, such as \\alpha or \\%'
    for command in re.findall(r"\\([a-zA-Z]+|.)", tex):
        if command not in COMMANDS:
            return f"\\{command} is not among the commands that every target can print"
    try:
        _converter.convert_with_local_state(tex, displaystyle=False)
    except LatexError as error:
        return str(error)
    return ""
