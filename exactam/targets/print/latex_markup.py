"""Pieces as LaTeX that a person can read and edit."""

import re
from itertools import groupby

from exactam.errors import InputError
from exactam.forms.rng import derive
from exactam.problem.model import Figure, Label, Point, Shape, Table
from exactam.targets.print.figures import drawn_and_labels, remembered
from exactam.targets.print.latex_text import escape, split_foreign
from exactam.targets.print.markup import Markup
from exactam.targets.print.measure import Page
from exactam.targets.print.typst_engine import text_picture

_LONG_LINE = re.compile(r"(.{60,100}) (?=.{20})")
_NAMES = {"bolded": "textbf", "beside": "besideothers"}


class Latex(Markup):
    suffix = "tex"

    def __init__(self, page: Page, *, keyed: bool = False) -> None:
        super().__init__(page, keyed=keyed)
        self.graphics: dict[str, bytes] = {}
        """Words in other scripts, as pictures: a stock TeX may have no font for them."""

    def words(self, text: str) -> str:
        before, foreign, after = split_foreign(text)
        if not foreign:
            return _LONG_LINE.sub("\\1\n", escape(text)) if len(text) > 100 else escape(text)
        name, picture = f"text-{derive(foreign):014x}.pdf", text_picture(foreign)
        if picture is None:
            raise InputError(f'no installed font has all the letters of "{foreign[:60]}".')
        self.graphics[name] = picture
        return rf"{escape(before)}\otherscript{{{name}}}{{{escape(foreign)}}}{escape(after)}"

    def typed(self, text: str) -> str:
        return self.words(text).replace("'", r"\textquotesingle{}")

    def maths(self, tex: str, *, display: bool = False) -> str:
        return rf"\formula{{{tex}}}" if display else f"${tex}$"

    def call(self, name: str, *arguments: str | float) -> str:
        listed = "".join(f"{{{one if isinstance(one, str) else int(one)}}}" for one in arguments)
        return f"\\{_NAMES.get(name, name)}{listed or '{}'}"

    def around(self, name: str, body: str, *lengths: float) -> str:
        name, listed = _NAMES.get(name, name), "".join(f"{{{length:.0f}}}" for length in lengths)
        return f"\\begin{{{name}}}{listed}\n{body}{chr(10) * bool(body)}\\end{{{name}}}"

    def items(self, items: list[str], *, numbered: bool) -> str:
        return self.around(
            "enumerate" if numbered else "itemize", "\n".join(rf"\item {one}" for one in items)
        )

    def table(self, table: Table, *, alone: bool) -> str:
        natural, fitted = self.ruler.columns(table)
        columns = "|".join(
            f"P{{{fit:.0f}}}" if fit < whole else "c" for whole, fit in zip(natural, fitted, strict=True)
        )
        rows = [" & ".join(map(self.text, row)) + r" \\ \hline" for row in table["rows"]]
        top, is_wide = table["header_rows"], self.ruler.table_scale(table) < 1
        caption = self.call("tablecaption", self.text(table["caption"])) + "\n" if table["caption"] else ""
        is_long = alone and not is_wide and self.ruler.height([table]) > self.page.height * 0.9
        if top:
            rows[top - 1] += r" \hline" + r" \endhead" * is_long
        name = "longtable" if is_long else "tabular"
        written = "\n".join([rf"\begin{{{name}}}{{|{columns}|}} \hline", *rows, rf"\end{{{name}}}"])
        written = caption + (self.call("shrunk", written) if is_wide else written)
        return self.around("centred", written) if alone and not is_long else written

    def figure(self, figure: Figure) -> str:
        drawn, labels = drawn_and_labels(figure, self.slot_text)
        scale = self.page.scale(figure)
        size, corner = (
            [figure["width"], -figure["height"]],
            [figure["left"], figure["top"] + figure["height"]],
        )
        lines = [rf"\begin{{drawing}}{{{scale:.3g}}}{_points([size, corner])}", _linework(drawn)]
        for (is_key, font), some in groupby(sorted(labels, key=_style), key=_style):
            lines.append(rf"\labelsize{{{font * scale:.3g}}}" + r"\color{keyink}" * is_key)
            lines += (self._label(label) for label, _ in some)
        return "\n".join([*lines, r"\end{drawing}"])

    def _label(self, label: Label) -> str:
        text = self.text(label["text"])
        if label["white"]:
            text = rf"\textcolor{{white}}{{{text}}}"
        name = {"start": "textfrom", "middle": "textat", "end": "textto"}[label["anchor"]]
        return rf"\{name}({label['x']:g},{-label['y'] - 0.35 * label['size']:.1f}){{{text}}}"


def _style(labelled: tuple[Label, bool]) -> tuple[bool, float]:
    return labelled[1], labelled[0]["size"]


def _points(points: list[Point]) -> str:
    return "".join(f"({x:g},{0 - y:g})" for x, y in points)


@remembered
def _linework(drawn: list[Shape]) -> str:
    lines, pen = [r"\linework{"], "thin"
    for shape in drawn:
        assert shape["type"] != "label" and shape["type"] != "slot"
        if shape["pen"] not in (pen, "none"):
            pen = shape["pen"]
            lines.append(rf"\{pen}pen")
        lines.append(_shape(shape))
    return "\n".join(lines) + r"\thinpen" * (pen != "thin") + "}"


def _shape(shape: Shape) -> str:
    assert shape["type"] != "label" and shape["type"] != "slot"
    if shape["type"] == "curve":
        return r"\qbezier" + _points(shape["points"])
    if shape["type"] == "path" and shape["fill"] is not None and shape["pen"] != "none":
        return rf"\filledpolygon{{{1 - shape['fill'] / 100:.2g}}}{{{_points(shape['points'])}}}"
    if shape["type"] == "circle":
        path = rf"\put{_points([[shape['x'], shape['y']]])}{{\circle*{{{2 * shape['radius']:g}}}}}"
    else:
        path = (r"\polygon*" if shape["closed"] else r"\polyline") + _points(shape["points"])
    fill = "" if shape["fill"] is None else rf"\shaded{{{1 - shape['fill'] / 100:.2g}}}{{{path}}}"
    return fill + path.replace("*", "") * (shape["pen"] != "none")
