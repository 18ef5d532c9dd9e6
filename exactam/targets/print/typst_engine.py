"""Typst source to tagged PDF."""

from functools import cache
from pathlib import Path

import typst

from exactam.errors import InputError
from exactam.targets.print.typst_maths import string

_FONT = '#set text(font: "New Computer Modern", size: 10pt)'


@cache
def _compiler(root: Path | None, system_fonts: bool) -> typst.Compiler:
    """The source can read files only under ``root``: the instructor's frame, or else our own templates."""
    root = root or Path(__file__).parents[2] / "templates" / "typst"
    return typst.Compiler(root=root, font_paths=typst.Fonts(include_system_fonts=system_fonts))


def _compiled(source: str, root: Path | None) -> bytes:
    """PDF/UA makes a missing letter an error. Only then are the machine's fonts, slow to list, looked at."""
    for system_fonts in (root is not None, True):
        try:
            pdf = _compiler(root, system_fonts).compile(
                source.encode(), format="pdf", pdf_standards=["ua-1"], timestamp=0
            )
        except typst.TypstError:
            if system_fonts:
                raise
        else:
            break
    assert isinstance(pdf, bytes)
    return pdf


def compile_typst(source: str, root: Path | None = None) -> bytes:
    try:
        return _compiled(source, root)
    except typst.TypstError as error:
        raise InputError(f"Typst cannot set the page: {error.message}.", "print.frame" * bool(root)) from None


@cache
def text_picture(text: str) -> bytes | None:
    """The text alone as a PDF, in 10-point type, 3 points above the edge. None if no font has its letters."""
    source = f"""{_FONT}
        #set document(title: "Text")
        #set text(top-edge: 9pt, bottom-edge: -3pt)
        #set par(leading: 1pt)
        #set page(width: auto, height: auto, margin: 0pt, fill: none)
        #let words = {string(text)}
        #context block(width: calc.min(measure(words).width + 0.1pt, 430pt), words)"""
    try:
        return _compiled(source, None)
    except typst.TypstError:
        return None


def is_printable(text: str) -> bool:
    return text.isascii() or text_picture(text) is not None
