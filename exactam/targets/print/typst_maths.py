"""LaTeX maths as Typst maths, by way of the MathML that the web targets show.

math-core refuses unknown commands and settles what every symbol is, so paper and screen cannot disagree.
"""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from exactam.errors import InputError

_CONVERTER = LatexToMathML(fancy_error=False)
# An empty comment ends a token, where a space would be printed beside text and bars.
_JOINT = "/**/"
_INVISIBLE = {"\u2061", "\u2062", "\u2063", ""}
_OPENING, _CLOSING = set("([{⟨⌊⌈|‖\u2063"), set(")]}⟩⌋⌉|‖\u2063")
_SCRIPTS = {"msub": ["br"], "msup": ["tr"], "msubsup": ["br", "tr"]}
_LIMITS = {"munder": ["b"], "mover": ["t"], "munderover": ["b", "t"]}
_THREE_DOTS = re.compile(r"(<mo[^>]*>\.</mo>){3}")


def string(text: str, *, lines: bool = False) -> str:
    """A Typst string literal. Whatever it holds is printed, never run."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n" if lines else " ") + '"'


def typst_maths(latex: str, *, display: bool = False) -> str:
    """What goes between Typst's dollar signs."""
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise InputError(f"the formula ${latex}$ cannot be typeset: {error}") from None
    mathml = _THREE_DOTS.sub("<mo>…</mo>", mathml.replace("&ApplyFunction;", "\u2061"))
    return _row(list(fromstring(mathml)))


def _row(nodes: Sequence[Element]) -> str:
    return _JOINT.join(filter(None, map(_node, nodes)))


def _argument(node: Element) -> str:
    return _node(node) or '""'


def _node(node: Element) -> str:
    text, children = node.text or "", list(node)
    match node.tag:
        case "mn":
            return text if re.fullmatch(r"\d+(\.\d+)?", text) else string(text)
        case "mi":
            text = text.rstrip("\ufe00\ufe01")
            if len(text) != 1:
                return string(text)
            return f"upright({_symbol(text)})" if node.get("mathvariant") == "normal" else _symbol(text)
        case "mo":
            return _operator(node, text)
        case "mtext":
            return string(text)
        case "mspace":
            width = re.search(r"-?[\d.]+(em|pt)", node.get("width") or node.get("style") or "")
            return f"#h({width[0]});" if width else ""
        case "mrow" | "mstyle":
            fenced = (
                len(children) > 1 and _stretches(children[0], _OPENING) and _stretches(children[-1], _CLOSING)
            )
            return f"lr({_row(children)})" if fenced else _row(children)
        case "mfrac":
            top, bottom = map(_argument, children)
            return f"frac({top},{bottom})"
        case "msqrt":
            return f"sqrt({_row(children)})"
        case "mroot":
            return f"root({_argument(children[1])},{_argument(children[0])})"
        case tag if tag in _SCRIPTS or tag in _LIMITS:
            return _attached(node, children[0], children[1:])
    raise InputError(f"a formula uses a construct (<{node.tag}>) that cannot be printed.")


def _symbol(character: str) -> str:
    return f"\\{character}" if character.isascii() and not character.isalnum() else character


def _operator(node: Element, text: str) -> str:
    if text in _INVISIBLE:
        return "thin" if text == "\u2061" and node.get("lspace") else ""
    if text.isalpha() and len(text) > 1:
        return f"op({string(text)})"
    symbol = _symbol(text) if len(text) == 1 else f'class("relation",{string(text)})'
    is_tight = node.get("rspace") == "0" and (text == "," or node.get("lspace") == "0")
    return f'class("normal",{symbol})' if is_tight and text not in "′″" else symbol


def _stretches(node: Element, fences: set[str]) -> bool:
    return node.tag == "mo" and node.text in fences and node.get("stretchy") != "false"


def _attached(node: Element, base: Element, scripts: list[Element]) -> str:
    body = _argument(base)
    if node.get("accent"):
        return f"hat({body})"
    # Typst, like MathML, moves the limits of a sum to its side in running text.
    if node.tag in _LIMITS and (base.text or "") not in ("∑", "∏"):
        body = f"limits({body})"
    places = zip((_SCRIPTS | _LIMITS)[node.tag], scripts, strict=True)
    return f"attach({body},{','.join(f'{place}:{_argument(script)}' for place, script in places)})"
