"""Pieces as Typst. All text stands in string literals, where nothing is markup."""

import re
from functools import lru_cache

from exactam.problem.model import Figure, Table, Text
from exactam.problem.text import plain, plain_math
from exactam.targets.html.svg import svg
from exactam.targets.print.figures import drawn_and_labels, remembered
from exactam.targets.print.markup import Markup
from exactam.targets.print.measure import WIDTH, width
from exactam.targets.print.typst_maths import string, typst_maths

_DEFINED = re.compile(r"^#let (\w+)[( ]", re.M)
NUMERAL = re.compile(r"[-+]?[\d.]+")


@lru_cache(maxsize=8192)
def _equation(tex: str, display: bool) -> str:
    if not display and NUMERAL.fullmatch(tex):
        return "#" + string(tex.replace("-", "−"))
    share = width(f"${tex}$") / WIDTH
    if display:
        name = "formula" if share < 0.8 else "longformula"
    else:
        name = "shortmaths" if share < 0.15 and "=" in tex else "maths"
    return f"#{name}({string(plain_math(tex).strip() or 'space')},${typst_maths(tex, display=display)}$)"


@lru_cache(maxsize=4096)
def _plain_label(text: Text) -> str | None:
    is_plain = not re.search(r"[$*\[]", text) or NUMERAL.fullmatch(text.strip("$"))
    return string(plain(text, "−")) if is_plain else None


@remembered
def _image(lines: Figure) -> str:
    return string(svg(lines).replace('"', "'"))


class Typst(Markup):
    suffix = "typ"

    def words(self, text: str) -> str:
        return "#" + string(text) if text else ""

    def maths(self, tex: str, *, display: bool = False) -> str:
        return _equation(tex, display)

    def call(self, name: str, *arguments: str | float) -> str:
        listed = (f"[{one}]" if isinstance(one, str) else self._length(one) for one in arguments)
        return f"#{name}({','.join(listed)})"

    def _length(self, points: float) -> str:
        return f"{points * self.page.zoom:.1f}pt"

    def around(self, name: str, body: str, *lengths: float) -> str:
        return self.call(name, *lengths, body)

    def embedded(self, problems: str, preamble: str) -> str:
        """Typst remembers its work by source position. In ``eval`` that is the same on every paper."""
        scope = ",".join(f"{name}:{name}" for name in dict.fromkeys(_DEFINED.findall(preamble)))
        return f'#eval({string(problems, lines=True)},mode:"markup",scope:({scope}))'

    def items(self, items: list[str], *, numbered: bool) -> str:
        return self.call("enum" if numbered else "list", *items)

    def table(self, table: Table, *, alone: bool) -> str:
        rows = ["".join(f"{self._label(cell)}," for cell in row) for row in table["rows"]]
        top, (natural, fitted) = table["header_rows"], self.ruler.columns(table)
        wrapped = [
            self._length(fit) if fit < whole else "auto" for whole, fit in zip(natural, fitted, strict=True)
        ]
        header = f"table.header({''.join(rows[:top])})," if top else ""
        written = (
            f"#ruled(({','.join(wrapped)},),{top},{table['header_columns']},{self.ruler.table_scale(table):.2f},"
            f"{header}{''.join(rows[top:])})"
        )
        if table["caption"]:
            written = self.call("tablecaption", self.text(table["caption"])) + written
        is_long = self.ruler.height([table]) > self.page.height / 2
        return self.around("longcentred" if is_long else "centred", written) if alone else written

    def figure(self, figure: Figure) -> str:
        """Lines are one SVG image, which Typst reads faster than as many shapes of its own."""
        drawn, labels = drawn_and_labels(figure, self.slot_text)
        scale, placed = self.page.scale(figure) * self.page.zoom, dict[str, list[str]]()
        for label, is_key in labels:
            x = (label["x"] - figure["left"]) * scale
            y = (label["y"] - figure["top"] + 0.35 * label["size"]) * scale
            ink = "white" if label["white"] else "keyink" if is_key else "black"
            style = f'{label["size"] * scale:.1f}pt,{ink},"{label["anchor"]}"'
            placed.setdefault(style, []).append(f"({x:.1f},{y:.1f},{self._label(label['text'])})")
        image = _image({**figure, "shapes": drawn, "alt": ""})
        groups = "".join(f"labels({style},{','.join(group)})," for style, group in placed.items())
        return (
            f"#drawing({figure['width'] * scale:.1f}pt,{figure['height'] * scale:.1f}pt,"
            f"{string(plain(figure['alt'], '−'))},{image},{groups})"
        )

    def _label(self, text: Text) -> str:
        return _plain_label(text) or f"[{self.text(text)}]"
