r"""Inline text: ``$maths$``, ``**bold**`` and ``[[box id]]``. A backslash protects ``\ $ * [``."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from exactam.problem.model import Text


_TOKEN = re.compile(r"\\([\\$*\[])|\$((?:\\.|[^$\\])+)\$|\[\[([^\[\]]+)\]\]|(\*\*)|([^\\$*\[]+|.)", re.S)


class Run(NamedTuple):
    kind: Literal["text", "math", "slot"]
    content: str
    bold: bool


@lru_cache(maxsize=4096)
def literal(text: str) -> Text:
    """Someone's own text, protected so that it prints as typed. It must stay outside maths."""
    return re.sub(r"[\\$*\[]", r"\\\g<0>", text)


@lru_cache(maxsize=4096)
def runs(text: Text) -> tuple[Run, ...]:
    found: list[Run] = []
    bold = False
    for protected, math, slot, stars, words in _TOKEN.findall(text):
        if stars:
            bold = not bold
        elif math or slot:
            found.append(Run("math" if math else "slot", math or slot, bold))
        elif found and found[-1].kind == "text" and found[-1].bold == bold:
            found[-1] = Run("text", found[-1].content + protected + words, bold)
        else:
            found.append(Run("text", protected + words, bold))
    return tuple(found)


@lru_cache(maxsize=4096)
def plain(text: Text, minus: str = "-") -> str:
    """The text in Unicode with no markup, for terminals, text equivalents and labels in figures."""
    return "".join(
        plain_math(content).replace("-", minus) if kind == "math" else content if kind == "text" else "___"
        for kind, content, _ in runs(text)
    )


_SYMBOLS = r"""
alpha α beta β gamma γ delta δ epsilon ε varepsilon ε eta η theta θ lambda λ mu μ pi π rho ρ sigma σ
tau τ phi φ Delta Δ Sigma Σ sum Σ prod Π partial ∂ nabla ∇ infty ∞ cdot · times × div ÷ pm ± ast *
le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ propto ∝ in ∈ notin ∉ mid | perp ⊥ neg ¬ emptyset ∅
to → rightarrow → leftarrow ← uparrow ↑ downarrow ↓ Rightarrow ⇒ ldots … cdots ⋯ lceil ⌈ rceil ⌉
subset ⊂ subseteq ⊆ cup ∪ cap ∩ land ∧ lor ∨ wedge ∧ vee ∨ forall ∀ exists ∃ models ⊨ vdash ⊢ equiv ≡ sim ∼
leftrightarrow ↔ Leftrightarrow ⇔ top ⊤ kappa κ nu ν xi ξ psi ψ omega ω chi χ Theta Θ Omega Ω Phi Φ Gamma Γ
sin sin cos cos tanh tanh int ∫ dots …
lfloor ⌊ rfloor ⌋ sqrt √ { { } } % % max max min min exp exp ln ln log log arg arg lim lim
""".split()  # noqa: SIM905
COMMANDS = {
    **dict(zip(_SYMBOLS[::2], _SYMBOLS[1::2], strict=True)),
    **dict.fromkeys([",", ";", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["left", "right", "text", "mathrm", "mathbf", "operatorname", "frac", "hat"], ""),
}
"""The LaTeX subset that every target is known to print rightly, with each command's plain text."""

_MATH_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.S)
_SCRIPTS = {
    "_": dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True)),
    "^": dict(zip("0123456789*", "⁰¹²³⁴⁵⁶⁷⁸⁹*", strict=True)),
}


@lru_cache(maxsize=4096)
def plain_math(tex: str) -> str:
    tokens = _MATH_TOKEN.findall(tex)[::-1]

    def group() -> str:
        pieces = []
        while tokens and tokens[-1] != "}":
            pieces.append(atom())
        del tokens[-1:]
        return "".join(pieces)

    def argument() -> str:
        while tokens and tokens[-1] == " ":
            tokens.pop()
        return atom().strip() if tokens else ""

    def atom() -> str:
        token: str = tokens.pop()
        if token == "{":
            return group()
        if token in _SCRIPTS:
            script, small = argument(), _SCRIPTS[token]
            return (
                "".join(map(small.__getitem__, script))
                if set(script) <= set(small)
                else token + _held(script)
            )
        if token == r"\frac":
            return f"{_held(argument())}/{_held(argument())}"
        if token == r"\hat":
            return argument() + "\N{COMBINING CIRCUMFLEX ACCENT}"
        if token == r"\sqrt":
            return "√" + _held(argument())
        return COMMANDS.get(token[1:], token[1:]) if token[0] == "\\" else token

    return re.sub(" +", " ", group())


def _held(term: str) -> str:
    """The term, in parentheses unless it reads as one thing."""
    return term if re.fullmatch(r"[\w.']+", term) else f"({term})"
