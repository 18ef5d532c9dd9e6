"""Turning an author's ``Problem`` into the plain data that is stored, rendered and marked."""

from collections.abc import Collection, Mapping
from string import ascii_uppercase
from typing import Any

from exactam.forms.answers import Subset, new_box
from exactam.forms.blocks import as_blocks
from exactam.forms.form import Form, Part, Problem
from exactam.forms.rules import Term
from exactam.problem.follow import sources
from exactam.problem.model import FORMAT, Block, StoredPart, StoredProblem, WrongAnswer
from exactam.problem.structure import flattened


def finish(
    form: Form,
    problem: Problem,
    asked: Collection[str],
    offers: Mapping[str, list[Any]],
    *,
    arithmetic: bool = False,
) -> StoredProblem:
    """Keep the parts that are ``asked``. Those with ``offers`` are choice parts."""
    parts = [
        _choice_part(part.as_choice, offers[part.id]) if part.id in offers else _entry_part(part)
        for part in problem.parts
        if part.id in asked
    ]
    entry_boxes = {box["id"]: box for part in parts for box in part["boxes"] if box["kind"] != "choice"}
    for box in entry_boxes.values():
        read = sources(box["follows"]) if box["follows"] else []
        if not read or not all(source in entry_boxes for source in read):
            box["follows"] = None
    statement = as_blocks(problem.statement)
    _drop_idle_slots(statement, entry_boxes)
    return StoredProblem(
        format=FORMAT,
        form=form.name,
        title=form.title,
        statement=statement,
        parts=parts,
        solution=as_blocks(problem.solution),
        workload=problem.workload,
        arithmetic=arithmetic,
    )


def _drop_idle_slots(blocks: list[Block], boxes: Collection[str]) -> None:
    for block in flattened(blocks):
        if block["type"] == "figure":
            block["shapes"] = [
                shape for shape in block["shapes"] if shape["type"] != "slot" or shape["box"] in boxes
            ]


def _entry_part(part: Part) -> StoredPart:
    answer = part.answer
    boxes = answer.boxes(part.id)
    rules = part.follows() if part.follows else {}
    by_id = (
        {part.id: rules}
        if isinstance(rules, Term)
        else {f"{part.id}.{name}": rule for name, rule in rules.items()}
    )
    for box in boxes:
        if box["id"] in by_id:
            box["follows"] = by_id[box["id"]].rule
    return StoredPart(
        id=part.id,
        prompt=part.prompt,
        weight=part.weight,
        blocks=as_blocks(part.blocks),
        boxes=boxes,
        key=answer.show(answer.key),
        mistakes=[
            WrongAnswer(name=name, feedback=says, values=answer.values(value))
            for name, says, value in part.wrong()
        ],
    )


def _choice_part(part: Part, offered: list[Any]) -> StoredPart:
    answer = part.answer
    letters = dict(zip(map(answer.show, offered), ascii_uppercase, strict=False))
    key = answer.show(answer.key)
    box = new_box(part.id, "choice", [letters[key]])
    box["options"] = [
        [letter, answer.show(value)] for value, letter in zip(offered, ascii_uppercase, strict=False)
    ]
    # Among the choices for a set there may be a part of the key, which is true but not right.
    unsaid = isinstance(answer, Subset) and "complete list" not in part.prompt
    return StoredPart(
        id=part.id,
        prompt=part.prompt + " Choose the complete list." * unsaid,
        weight=part.weight,
        blocks=[],
        boxes=[box],
        key=key,
        mistakes=[
            WrongAnswer(name=name, feedback=says, values=[letters[answer.show(value)]])
            for name, says, value in part.wrong()
            if answer.admits(value) and letters.get(answer.show(value), letters[key]) != letters[key]
        ],
    )
