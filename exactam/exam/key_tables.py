"""The two tables that ``build`` writes for marking: one to fill in, and one of all keys."""

import re
from typing import NamedTuple

from exactam.exam.papers import Seat, asked_parts
from exactam.exam.plan import Item
from exactam.problem.text import plain


class Key(NamedTuple):
    label: str
    is_choice: bool
    text: str


Keys = list[tuple[Key, ...]]
"""A paper's keys, problem by problem."""
Listed = list[tuple[Seat, str, Keys]]
"""Papers, each with its code."""

_WHO = ["code", "id", "name", "version"]


def paper_keys(items: list[Item]) -> Keys:
    return [
        tuple(
            Key(
                one.label,
                bool(one.row),
                str(one.part["boxes"][0]["keys"][0]) if one.row else plain(one.part["key"]),
            )
            for one in asked
        )
        for asked in asked_parts(items)
    ]


def _who(seat: Seat, code: str) -> list[str]:
    return [code, *(seat.student[:2] if seat.student else ("", "")), seat.version]


def _labels(problems: tuple[tuple[Key, ...], ...]) -> list[str]:
    return sorted({key.label for keys in problems for key in keys}, key=lambda label: (len(label), label))


def blank_table(papers: Listed) -> list[list[str]]:
    """A choice takes the student's letter; a written part takes the points that a marker gave it."""
    header = list(_WHO)
    for number, problems in enumerate(zip(*(keys for _, _, keys in papers), strict=True), 1):
        shapes = {tuple((key.label, key.is_choice) for key in keys) for keys in problems}
        if all(is_choice for shape in shapes for _, is_choice in shape):
            header += (f"Q{label}" for label in _labels(problems))
        elif len(shapes) == 1:
            header += (f"Q{label}" + " points" * (not is_choice) for label, is_choice in shapes.pop())
        else:
            header.append(f"Q{number} points")
    return [header, *(_who(seat, code) + [""] * (len(header) - len(_WHO)) for seat, code, _ in papers)]


def key_table(papers: Listed) -> list[list[str]]:
    labels = [
        label
        for problems in zip(*(keys for _, _, keys in papers), strict=True)
        for label in _labels(problems)
    ]
    rows = [[*_WHO, *(f"Q{label}" for label in labels)]]
    for seat, code, problems in papers:
        # With an ordinary slash, a spreadsheet would show 3/4 as a date.
        texts = {
            key.label: re.sub(r"^(\d+)/(?=\d+$)", "\\1\N{FRACTION SLASH}", key.text)
            for keys in problems
            for key in keys
        }
        rows.append([*_who(seat, code), *(texts.get(label, "") for label in labels)])
    return rows
