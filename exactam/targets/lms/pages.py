"""A problem's HTML for systems that take no style sheet, no script and no inline SVG."""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from exactam.problem.model import Block, Figure, Label, Path, Shape, Slot, StoredProblem, Table, Text
from exactam.problem.text import plain
from exactam.targets.html.blocks import Writer
from exactam.targets.html.inline import Maths, inline
from exactam.targets.html.svg import PIXELS_PER_POINT, svg

_TABLE = 'style="border-collapse:collapse;margin:12px 0"'
_CELL = 'style="border:1px solid #888;padding:4px 10px;text-align:center"'
# A literal backslash or dollar sign could start maths, and a brace a cloze field.
_LIVE = re.compile(r"\\[\\$]|\{(?=\d*:[A-Z]|#\d)")


class Page(Writer):
    """Collects its figures in ``images``, as SVG by name. ``address`` gives the ``src`` for a name."""

    def __init__(self, maths: Maths, address: Callable[[str], str]) -> None:
        super().__init__(maths)
        self.address = address
        self.images: dict[str, str] = {}
        self.numbered: dict[str, int] = {}  # the boxes that stand on figures, by id

    def text(self, text: Text) -> str:
        return super().text(_inert(text)) if "[[" in text else _without_boxes(text, self.maths)

    def choice(self, text: Text) -> str:
        """With fractions at full size, since they are what is compared."""
        return self.text(re.sub(r"(?<!\\)\\frac", r"\\dfrac", text))

    def block(self, block: Block) -> str:
        if block["type"] != "row":
            return super().block(block)
        members = (f'<div style="margin-right:24px">{self.block(one)}</div>' for one in block["blocks"])
        return f'<div style="display:flex;flex-wrap:wrap">{"".join(members)}</div>'

    def figure(self, figure: Figure) -> str:
        boxes = [shape for slot in figure["shapes"] if slot["type"] == "slot" for shape in self._marker(slot)]
        drawing = svg({**figure, "shapes": [_backing(figure), *figure["shapes"], *boxes]})
        name = hashlib.sha256(drawing.encode()).hexdigest()[:16]
        self.images[name] = drawing
        return (
            f'<p><img src="{self.address(name)}" alt="{escape(plain(figure["alt"], "−"))}"'
            f' width="{round(figure["width"] * PIXELS_PER_POINT)}" style="max-width:100%;height:auto"></p>'
        )

    def _marker(self, slot: Slot) -> list[Shape]:
        """An image takes no answers, so a box there shows the number of its field below."""
        if slot["box"] not in self.numbered:
            return []
        x, y, across, down = slot["x"], slot["y"], slot["width"] / 2, slot["height"] / 2
        corners = [
            [x - across, y - down],
            [x + across, y - down],
            [x + across, y + down],
            [x - across, y + down],
        ]
        text = f"#{self.numbered[slot['box']]}"
        return [
            Path(type="path", points=corners, closed=True, pen="dashed", fill=0),
            Label(type="label", x=x, y=y, text=text, size=8, anchor="middle", white=False),
        ]

    def table(self, table: Table) -> str:
        rows = "".join(f"<tr>{self._row(table, row)}</tr>" for row in range(len(table["rows"])))
        caption = f'<caption style="caption-side:top">{self.text(table["caption"])}</caption>'
        html = f"<table {_TABLE}>{caption * bool(table['caption'])}{rows}</table>"
        return f'<div style="overflow-x:auto">{html}</div>'

    def _row(self, table: Table, row: int) -> str:
        cells = list(map(self.text, table["rows"][row]))
        scope, heads = ("col", len(cells)) if row < table["header_rows"] else ("row", table["header_columns"])
        return "".join(
            [
                f'<th scope="{scope}" {_CELL}>{html}</th>'
                if at < heads and html
                else f"<td {_CELL}>{html}</td>"
                for at, html in enumerate(cells)
            ]
        )

    def solution(self, problem: StoredProblem) -> str:
        keys = " ".join(
            f"{letter(problem, at)}{self.text(part['key'])}." for at, part in enumerate(problem["parts"])
        )
        return f"<p><strong>Answer.</strong> {keys}</p>{self.blocks(problem['solution'])}"


def _inert(text: Text) -> Text:
    return _LIVE.sub("\\g<0>\N{WORD JOINER}", text)


@lru_cache(maxsize=8192)
def _without_boxes(text: Text, maths: Maths) -> str:
    return inline(_inert(text), maths)


def letter(problem: StoredProblem, index: int) -> str:
    return f"<strong>({chr(ord('a') + index)})</strong> " * (len(problem["parts"]) > 1)


def _backing(figure: Figure) -> Path:
    """White paper, for dark themes."""
    left, top = figure["left"], figure["top"]
    right, bottom = left + figure["width"], top + figure["height"]
    corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
    return Path(type="path", points=corners, closed=True, pen="none", fill=0)
