"""Inline text as HTML."""

from collections.abc import Callable
from html import escape

from exactam.problem.model import Text
from exactam.problem.text import runs

Maths = Callable[[str, bool], str]
"""Turns TeX into HTML. The flag asks for a formula on a line of its own."""


def mathjax(tex: str, display: bool) -> str:
    """The class lets the text around it sit in ``mathjax_ignore``, where a dollar sign is only that."""
    opening, closing = (r"\[", r"\]") if display else (r"\(", r"\)")
    return f'<span class="mathjax_process">{opening}{escape(tex)}{closing}</span>'


def field_name(box_id: str) -> str:
    return f"answer-{box_id}"


def blank(box_id: str) -> str:
    return "____"


def inline(text: Text, maths: Maths, box: Callable[[str], str] = blank) -> str:
    pieces = []
    for kind, content, bold in runs(text):
        html = (
            escape(content) if kind == "text" else maths(content, False) if kind == "math" else box(content)
        )
        pieces.append(f"<strong>{html}</strong>" if bold else html)
    return "".join(pieces)
