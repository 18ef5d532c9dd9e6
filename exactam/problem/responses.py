"""Turning what a student typed or ticked into the value of a box."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

from exactam.errors import InputError
from exactam.problem.numerals import read_number
from exactam.problem.structure import NONE
from exactam.problem.text import plain

if TYPE_CHECKING:
    from exactam.problem.model import Box, Value

MAX_LIST_LENGTH = 1000
# One sign at a time, since a name such as (1, 2) may begin with one.
_SEPARATORS = re.compile(r"[\s,;.>→\-–()\[\]{}]|and\b|then\b")
_TYPED = str.maketrans({"−": "-", "≤": "<=", "≥": ">="})


def read_response(box: Box, response: Value, *, arithmetic: bool = False) -> Value | None:
    """The value meant, or None for a blank. Text is read as typed; a list holds the ids of ticked options."""
    if isinstance(response, str):
        response = response.strip()
    if not response:
        return None
    if box["kind"] == "number":
        return str(
            read_number(response if isinstance(response, str) else " ".join(response), arithmetic=arithmetic)
        )
    options = {option: plain(text) for option, text in box["options"]}
    if box["kind"] == "choice":
        options = {letter: letter for letter in options}
    elif box["kind"] == "subset":
        options[NONE] = NONE
    if isinstance(response, list):
        chosen = response
        if not set(chosen) <= set(options):
            raise InputError("this is not one of the options.")
    elif box["kind"] in ("select", "choice") and response in options:
        chosen = [response]
    else:
        chosen = _named(response, options)
    if box["kind"] == "order":
        return chosen
    if box["kind"] == "subset":
        if NONE in chosen and len(set(chosen)) > 1:
            raise InputError('"none" is marked together with something else.')
        return [option for option in options if option in chosen and option != NONE]
    if len(set(chosen)) > 1:
        raise InputError("more than one option is marked.")
    return chosen[0]


def _level(text: str) -> str:
    """With subscripts brought up to the line, since nobody types them: ``W₁`` and ``W_1`` are ``W1``."""
    return re.sub(r"_[({](.*?)[)}]|_", r"\1", unicodedata.normalize("NFKC", text).translate(_TYPED))


def _named(text: str, options: dict[str, str]) -> list[str]:
    """The options that the text names, in its order. ``S, A, G``, ``s->a->g`` and ``SAG`` are alike."""
    if len(text) > MAX_LIST_LENGTH:
        raise InputError(f"this is longer than {MAX_LIST_LENGTH} characters.")
    names = {option: option for option in options} | {name: option for option, name in options.items()}
    rest = text
    for loosened in (_level, str.lower):
        loose = {loosened(name): option for name, option in names.items()}
        if all(loose[loosened(name)] == option for name, option in names.items()):
            names, rest = loose, loosened(rest)
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    found: list[str] = []
    while rest:
        name = next((name for name in longest_first if rest.startswith(name)), "")
        gap = _SEPARATORS.match(rest)
        if gap and gap.end() > len(name):
            rest = rest[gap.end() :]
        elif name:
            found.append(names[name])
            rest = rest[len(name) :]
        else:
            break
    if rest or not found:
        shown = (text[-len(rest) :].split() or [rest])[0] if rest else text
        raise InputError(f'"{shown[:40]}" is not one of: {", ".join(options.values())}.')
    return found
