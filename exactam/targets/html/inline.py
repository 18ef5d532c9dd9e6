"""Inline text as HTML."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from exactam.problem.text import runs

if TYPE_CHECKING:
    from exactam.problem.model import Text

Maths = Callable[[str, bool], str]
"""Turns TeX into HTML. The flag asks for a formula on a line of its own."""


def mathjax(tex: str, display: bool) -> str:
    return rf"\[{escape(tex)}\]" if display else rf"\({escape(tex)}\)"


def shielded(words: str) -> str:
    """Words as HTML in which MathJax finds no maths: all of its delimiters hold one of these two signs."""
    html = escape(words)
    return f'<span class="mathjax_ignore">{html}</span>' if "$" in html or "\\" in html else html


def field_name(box_id: str) -> str:
    return f"answer-{box_id}"


def blank(box_id: str) -> str:
    return "____"


def inline(
    text: Text, maths: Maths, box: Callable[[str], str] = blank, words: Callable[[str], str] = escape
) -> str:
    pieces = []
    for kind, content, bold in runs(text):
        html = words(content) if kind == "text" else maths(content, False) if kind == "math" else box(content)
        pieces.append(f"<strong>{html}</strong>" if bold else html)
    return "".join(pieces)
