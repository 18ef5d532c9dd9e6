"""How much room a piece needs, in points at normal size: a little too much for either engine."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from exactam.problem.model import Box, Figure, Table, Text
from exactam.problem.text import plain_math, runs
from exactam.targets.print.pieces import Entries, Heading, Options, Piece, Prompt, Section

FONT, LINE, GAP = 11, 14, 6
WIDTH = 480
INDENT = 22
POINTS_COLUMN = 58
CELL_PADDING = 12
BOX_HEIGHT = 24
INLINE_BOX_HEIGHT = 19
_MARK = 20
_SIZES = {"letter": (612, 792), "a4": (595.28, 841.89)}
_MARGIN = 58
_TIGHT_OPERATOR = re.compile(r"(?<=[^ (])[=+<>≤≥−·×]")


class Page(NamedTuple):
    """Large print is the same line, enlarged to run along the paper's long side."""

    paper: str
    large: bool = False

    @property
    def size(self) -> tuple[float, float]:
        short, long = _SIZES[self.paper]
        return (long, short) if self.large else (short, long)

    @property
    def zoom(self) -> float:
        return 1.5 if self.large else 1

    @property
    def margins(self) -> tuple[float, float]:
        return round((self.size[0] - WIDTH * self.zoom) / 2, 2), _MARGIN

    @property
    def height(self) -> float:
        return (self.size[1] - 2 * _MARGIN) / self.zoom

    def scale(self, figure: Figure) -> float:
        return min(1, WIDTH / figure["width"], (self.height - 2 * GAP) / figure["height"])


# Computer Modern's widths, in hundredths of an em, rounded up to a few classes.
_WIDTHS = {
    30: "!',.:;[]il|fj·",
    34: " -",
    39: 'I"()rst₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹',
    45: "cez",
    51: "?$*/0123456789ago{}J",
    56: "kqvxySbdhnpu",
    70: "ZLFEPB",
    76: "CTwRAHNUVXYD_&@GKOQ−+=<>≤≥×",
    100: "#%mMW∞→←",
}
_LETTERS = {letter: size for size, letters in _WIDTHS.items() for letter in letters}


@lru_cache(maxsize=8192)
def width(text: Text) -> float:
    hundredths = 0.0
    for kind, content, bold in runs(text):
        letters = (
            content if kind == "text" else plain_math(content).replace("-", "−") if kind == "math" else "___"
        )
        run = sum(_LETTERS.get(letter, 62 if letter < "\u2e80" else 100) for letter in letters)
        if kind == "math":
            # Italics are wider, and operators get space whether or not it was typed.
            run += 4 * sum(map(str.isalpha, letters)) + 50 * len(_TIGHT_OPERATOR.findall(letters))
        hundredths += run * (1.16 if bold else 1)
    return hundredths * FONT / 100


def box_width(box: Box, *, inline: bool) -> float:
    """It depends on the options alone, never on the key."""
    if box["kind"] == "number":
        return 50 if inline else 76
    if box["kind"] == "select":
        return min(150, max(40, 16 + max(width(text) for _, text in box["options"])))
    return 130 if inline else max(150, min(330, WIDTH - 2 * INDENT - width(box["label"])))


def option_columns(options: Options) -> tuple[float, int, int]:
    """The width of the label beside the options (0 if it is above), how many go in a row, and their width."""
    texts = [text for option, text, _ in options.options if option]
    widest = max(40, _MARK + 20 + max(map(width, texts), default=0))
    # "None of them" comes last, and takes as many columns as it needs.
    extra = math.ceil(92 / widest) - 1 if len(texts) < len(options.options) else 0
    count = len(options.options) + extra
    label = max(130, width(options.label) + 12) if options.label else 0
    if label + widest * count > WIDTH - INDENT:
        label = 0
    fit = max(1, int((WIDTH - INDENT - label) // widest))
    columns = min(fit, max(math.ceil(count / math.ceil(count / fit)), 1))
    while columns > 1 and extra and len(texts) % columns + extra >= columns:
        columns -= 1
    # Labelled rows come several together, and line up if each takes the usual width.
    usual = 64 if label else 88
    return label, columns, math.floor(min((WIDTH - INDENT - label - 1) / columns, max(widest + 10, usual)))


class Ruler(NamedTuple):
    page: Page
    boxes: Mapping[str, Box]

    def text_width(self, text: Text) -> float:
        if "[[" not in text:
            return width(text)
        slots = (self.boxes.get(run.content) for run in runs(text) if run.kind == "slot")
        return width(text) + sum(box_width(box, inline=True) - 18 for box in slots if box)

    def lines(self, text: Text, room: float) -> float:
        whole = self.text_width(text)
        # A line ends half a word early, on average.
        count = 1 if whole <= room else math.ceil(whole / max(room - 20, room * 0.8))
        if "\\frac" not in text and "[[" not in text:
            return count * LINE
        return count * LINE + min(count, text.count(r"\frac")) * 3 + min(count, text.count("[[")) * 9

    def columns(self, table: Table) -> tuple[list[float], list[float]]:
        """The columns' natural widths, and their widths once the widest are wrapped to fit the page."""
        natural = [max(map(self.text_width, column)) for column in zip(*table["rows"], strict=True)]
        left, limit = WIDTH - CELL_PADDING * len(natural) - 4.0, math.inf
        for done, narrowest in enumerate(sorted(natural)):
            if narrowest * (len(natural) - done) > left:
                limit = max(left / (len(natural) - done), 60)
                break
            left -= narrowest
        return natural, [min(one, limit) for one in natural]

    def table_scale(self, table: Table) -> float:
        """Below 1 where even wrapping cannot make the table fit."""
        return min(1, (WIDTH + 1) / sum(one + CELL_PADDING for one in self.columns(table)[1]))

    def block_width(self, block: Table | Figure) -> float:
        if block["type"] == "figure":
            return block["width"] * self.page.scale(block)
        cells = sum(one + CELL_PADDING for one in self.columns(block)[1])
        return min(WIDTH, max(cells, min(width(block["caption"]), 220)))

    def rows(self, blocks: list[Table | Figure]) -> list[list[Table | Figure]]:
        rows: list[list[Table | Figure]] = []
        left = 0.0
        for block in blocks:
            if (needed := self.block_width(block) + 22) > left:
                rows.append([])
                left = WIDTH + 4
            rows[-1].append(block)
            left -= needed
        return rows

    def height(self, pieces: Iterable[Piece]) -> float:
        return sum(self._height(piece) + GAP for piece in pieces)

    def _height(self, piece: Piece) -> float:
        if isinstance(piece, Section):
            return self.lines(piece.title, WIDTH / 1.4) * 1.3 + 4
        if isinstance(piece, Heading):
            return self.lines(piece.title, 330) + 8
        if isinstance(piece, Prompt):
            return self.lines(piece.text, WIDTH - (INDENT + POINTS_COLUMN) * bool(piece.letter)) + 2
        if isinstance(piece, Entries):
            return (BOX_HEIGHT + GAP + 3) * len(entry_rows(piece))
        if isinstance(piece, Options):
            label, columns, _ = option_columns(piece)
            above = self.lines(piece.label, WIDTH - INDENT) + GAP if piece.label and not label else 0
            starts = piece.options[::columns]
            return (
                above + sum(self.lines(text, WIDTH - INDENT - _MARK) + GAP for _, text, _ in starts) - GAP + 2
            )
        match piece["type"]:
            case "paragraph":
                return self.lines(piece["text"], WIDTH)
            case "formula":
                return 38 if any(tall in piece["tex"] for tall in (r"\frac", r"\sum", r"\max")) else 20
            case "items":
                return sum(self.lines(item, WIDTH - INDENT) + 3 for item in piece["items"])
            case "figure":
                return piece["height"] * self.page.scale(piece) + 4
            case "row":
                return sum(max(map(self._height, row)) + GAP for row in self.rows(piece["blocks"])) - GAP
            case "table":
                widths = self.columns(piece)[1]
                cells = sum(
                    max(map(self.lines, row, (one + 1 for one in widths))) + 4.5 for row in piece["rows"]
                )
                caption = (
                    self.lines(piece["caption"], self.block_width(piece) + 1) + 3 if piece["caption"] else 0
                )
                return caption + cells + 4


def entry_rows(entries: Entries) -> list[list[Box]]:
    widest = max(width(box["label"]) + box_width(box, inline=False) + 20 for box in entries.boxes)
    count = len(entries.boxes)
    across = math.ceil(count / math.ceil(count / max(1, int(WIDTH // widest))))
    return [entries.boxes[at : at + across] for at in range(0, count, across)]
