"""How ``exactam.problem.marking`` shares out a part's points, told to someone who marks by hand."""

from collections.abc import Iterator

from exactam.exam.papers import Asked
from exactam.problem.model import Box, Paragraph, Text
from exactam.problem.rounding import printed, stored_number
from exactam.rational import Q, decimal_places
from exactam.targets.print.pieces import joined, key_text


def marking_notes(asked: Asked) -> list[Paragraph]:
    boxes = asked.part["boxes"]
    each = asked.points / len(boxes)
    notes = [f"{_points(each)} for each of the {len(boxes)} answers."] * (len(boxes) > 1)
    for box in boxes:
        if said := " ".join(_box_notes(box, each)):
            notes.append(f"{box['label']}: {said}" if len(boxes) > 1 else said)
    if decimals := list(dict.fromkeys(filter(None, map(_as_decimal, boxes)))):
        notes.append(f"Accept {joined(decimals)}.")
    if any(box["follows"] for box in boxes):
        notes.append("An answer that follows from the student's own other numbers earns its points.")
    return [{"type": "paragraph", "text": f"**Marking.** {' '.join(notes)}"}] if notes else []


def _box_notes(box: Box, points: Q) -> Iterator[Text]:
    key, free = box["keys"][0], box["free"]
    if box["kind"] == "subset":
        right, counted = len(set(key) - set(free)), len(box["options"]) - len(free)
        if 0 < right < counted:
            gain, cost = _points(points / right), _points(points / min(right, counted - right))
            yield f"{gain} for each right mark, less {cost} for each wrong one, but not below 0."
        else:
            yield "All or nothing."
        if free:
            yield f"Ignore marks at {joined([text for option, text in box['options'] if option in free])}."
    elif box["kind"] == "order" and len(key) > len(free):
        skipped = f", not counting the first {len(free)}" if free else ""
        yield f"{_points(points / (len(key) - len(free)))} for each item before the first wrong one{skipped};"
        yield "if the list is too long, share the points over all its items."
    if len(box["keys"]) > 1:
        yield f"Also right: {' or '.join(key_text(box, n) for n in range(1, len(box['keys'])))}."


def _as_decimal(box: Box) -> Text:
    """The rounding that a student may give for a key that is printed otherwise."""
    if box["kind"] != "number" or box["places"] is None or box["style"] == "rounded":
        return ""
    key = stored_number(str(box["keys"][0]))
    if isinstance(key, float) or decimal_places(key, box["places"]) is not None:
        return ""
    return f"{printed(key, 'rounded', box['places'])} for {key_text(box)}"


def _points(points: Q) -> Text:
    return f"{printed(points, 'decimal', None)} point{'s' * (points != 1)}"
