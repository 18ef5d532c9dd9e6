"""A problem as the pieces that go on a page, whichever engine sets them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from exactam.exam.papers import Asked, points_text
from exactam.exam.plan import Item
from exactam.exam.tables import tidy
from exactam.problem.model import Block, Box, StoredProblem, Text
from exactam.problem.rounding import instruction, printed, stored_number
from exactam.problem.structure import is_choice
from exactam.problem.text import literal
from exactam.rational import Q
from exactam.targets.html.blocks import placed

_LISTED_AT_MOST = 16


class Section(NamedTuple):
    title: Text


class Heading(NamedTuple):
    number: int
    title: Text
    points: Text


class Prompt(NamedTuple):
    letter: str
    text: Text
    points: Text


class Entries(NamedTuple):
    """Boxes to write in, each after its label."""

    boxes: list[Box]


class Options(NamedTuple):
    label: Text
    mark: Literal["bubble", "radio", "tick"]
    options: list[tuple[str, Text, bool]]  # a choice's letter, the text, and whether it is right


Piece: TypeAlias = Block | Section | Heading | Prompt | Entries | Options


class PartPieces(NamedTuple):
    prompt: list[Piece]
    answer: list[Piece]
    room: int  # its share of the room to work


class ProblemPieces(NamedTuple):
    heading: list[Piece]
    lead: list[Block]  # the statement, up to the first block that is written on
    rest: list[Block]
    parts: list[PartPieces]


def points_words(points: Q) -> Text:
    return f"{points_text(points)} point{'s' * (points != 1)}"


def problem_pieces(item: Item, asked: list[Asked], *, new_section: bool, rows: bool) -> ProblemPieces:
    """With ``rows``, a choice part names its row of the answer sheet unless that is the problem's number."""
    problem, statement = item.problem, item.problem["statement"]
    prompts: list[Block] = [{"type": "paragraph", "text": one.part["prompt"]} for one in asked]
    slots = placed([*statement, *prompts, *(block for one in asked for block in one.part["blocks"])])
    heading: list[Piece] = [Section(literal(tidy(item.section)))] if new_section and item.section else []
    heading.append(Heading(asked[0].number, literal(problem["title"]), points_words(item.points)))
    parts = []
    for one in asked:
        part = one.part
        words = [part["prompt"], *_hints(problem, one, slots)]
        if rows and one.row and str(one.row) != one.label:
            words.append(f"**Answer in row {one.row}.**")
        prompt = Prompt(one.letter, " ".join(words), points_words(one.points) if one.letter else "")
        given, to_fill = _split(part["blocks"])
        answer = [*to_fill, *_unplaced(part["boxes"], slots)]
        parts.append(PartPieces([prompt, *given], answer, 0 if is_choice(part) else min(part["weight"], 3)))
    return ProblemPieces(heading, *_split(statement), parts)


def _split(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    first = next((at for at, block in enumerate(blocks) if placed([block])), len(blocks))
    return blocks[:first], blocks[first:]


def _hints(problem: StoredProblem, asked: Asked, slots: set[tuple[str, str | None]]) -> Iterator[Text]:
    boxes = asked.part["boxes"]
    kinds = {box["kind"] for box in boxes}
    if rounding := instruction(asked.part):
        yield rounding
    if "number" in kinds and problem["arithmetic"]:
        yield "You may leave a number as a calculation."
    written = [box for box in boxes if box["kind"] == "order" or (box["id"], None) in slots]
    offered = list(dict.fromkeys(text for box in written for _, text in box["options"]))
    if 0 < len(offered) <= _LISTED_AT_MOST and not all(text.strip("$").isdecimal() for text in offered):
        yield f"{'Make your list' if 'order' in kinds else 'Choose'} from: {joined(offered)}."
    if any(box["kind"] == "subset" and (box["id"], None) in slots for box in boxes):
        yield 'For an empty set, write "none".'
    elif "subset" in kinds:
        yield "Put a cross in every box that applies."


def _unplaced(boxes: list[Box], slots: set[tuple[str, str | None]]) -> list[Piece]:
    pieces: list[Piece] = []
    for box in boxes:
        if (box["id"], None) in slots:
            continue
        if box["kind"] in ("number", "order"):
            if not (pieces and isinstance(pieces[-1], Entries)):
                pieces.append(Entries([]))
            assert isinstance(pieces[-1], Entries)
            pieces[-1].boxes.append(box)
            continue
        right = key_options(box)
        options = [
            (option, text, option in right)
            for option, text in box["options"]
            if (box["id"], option) not in slots
        ]
        if box["kind"] == "subset":
            pieces.append(Options(box["label"], "tick", [*options, ("", "None of them", not right)]))
        else:
            pieces.append(Options(box["label"], "bubble" if box["kind"] == "choice" else "radio", options))
    return pieces


def key_options(box: Box) -> list[str]:
    key = box["keys"][0]
    return [key] if isinstance(key, str) else key


def key_text(box: Box, which: int = 0) -> Text:
    key = box["keys"][which]
    if box["kind"] == "number":
        return printed(stored_number(str(key)), box["style"], box["places"])
    texts = {pair[0]: pair[1] for pair in box["options"]}
    return joined([texts[option] for option in ([key] if isinstance(key, str) else key)]) or "none"


def joined(texts: list[Text]) -> Text:
    return ("; " if any("," in text for text in texts) else ", ").join(texts)
