"""Text for pdfLaTeX that prints as typed."""

import re

from exactam.problem.text import COMMANDS

_ESCAPES = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    # After a line break or \item, these would be read as part of the command.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\N{NO-BREAK SPACE}": "~",
    "−": "$-$",
    **{small: f"$_{digit}$" for digit, small in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{small: f"$^{digit}$" for digit, small in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{
        sign: f"$\\{name}$"
        for name, sign in COMMANDS.items()
        if not sign.isascii() and name not in ("sqrt", "sum", "prod")
    },
}
_TABLE = str.maketrans(_ESCAPES)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
# The letters of the T1 encoding, and the symbols above.
_KNOWN = " -~¡-¬®-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’“”„•€" + "".join(sign for sign in _ESCAPES if not sign.isascii())
# One Greek letter is a symbol; two are a word.
_FOREIGN = re.compile(f"[^{_KNOWN}]|[Α-ω]{{2}}")


def escape(text: str) -> str:
    return _LIGATURE.sub(r"\1{}", text.translate(_TABLE))


def split_foreign(text: str) -> tuple[str, str, str]:
    """The text before, from and after its first to its last word with a letter that pdfLaTeX lacks."""
    found = [] if text.isascii() else list(_FOREIGN.finditer(text))
    if not found:
        return text, "", ""
    start, end = text.rfind(" ", 0, found[0].start()) + 1, (text + " ").find(" ", found[-1].end())
    return text[:start], text[start:end], text[end:]
