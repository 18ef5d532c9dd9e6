"""Drawing a tree of MAX, MIN and chance nodes, to be filled in or solved."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from exactam.authoring import Figure, listed, text_width
from exactam.generators.game_tree.layout import Panel, Style, panels
from exactam.generators.game_tree.outline import Outline
from exactam.solvers.game_tree import Kind, Path


class Marks(NamedTuple):
    """What is drawn on the bare tree."""

    boxes: str = ""  # the part whose boxes stand beside the nodes
    ticks: str = ""  # the part whose ticks stand on the branches
    notes: Mapping[Path, str] = {}  # text beside the nodes
    noted: str = "value"  # what the text equivalent calls a note
    tags: Mapping[Path, str] = {}  # the probability of each branch below a chance node
    bold: Collection[Path] = ()
    pruned: Collection[Path] = ()
    box_width: int = 21


def draw(
    outline: Outline, layers: tuple[Kind, ...], payoffs: Mapping[Path, object], marks: Marks
) -> Iterator[Figure]:
    """The figure, or several if the tree is too wide for the page. ``payoffs`` are set as maths."""
    texts = {path: f"${payoffs[path]!s}$" for path in outline.leaves}
    style = Style(
        layers,
        max(15, _width(texts) + 3),
        max(marks.box_width, _width(marks.notes) + 2),
        _width(marks.tags),
        marks.boxes,
        marks.ticks,
    )
    pens = dict.fromkeys(marks.bold, "bold")
    for cut in marks.pruned:
        pens |= dict.fromkeys([cut, *outline.beneath(cut)], "dashed")
    for panel in panels(outline, style):
        shapes: list[Any] = []
        for path, pieces in panel.lines.items():
            shapes += [{**piece, "pen": pens[path]} for piece in pieces] if pens and path in pens else pieces
        shapes += panel.fixed
        for path in marks.pruned:
            shapes += panel.crosses.get(path, ())
        for labels, words in (panel.leaves, texts), (panel.notes, marks.notes), (panel.tags, marks.tags):
            shapes += [{**labels[path], "text": text} for path, text in words.items() if path in labels]
        yield {**panel.frame, "shapes": shapes, "alt": _describe(outline, style, panel, texts, marks)}


def _width(texts: Mapping[Path, str]) -> int:
    return max(map(_text_width, texts.values()), default=0)


@lru_cache(maxsize=1024)
def _text_width(text: str) -> int:
    return math.ceil(text_width(text, 9))


def _describe(outline: Outline, style: Style, panel: Panel, texts: Mapping[Path, str], marks: Marks) -> str:
    sentences = ["A game tree, children from left to right."]
    cuts: dict[Path, list[str]] = {}
    for path in marks.pruned:
        cuts.setdefault(path[:-1], []).append(outline.branches[path])
    for path, opening, middle, leaves in _sentences(outline, style):
        if path in panel.notes:
            note = f", {marks.noted} {marks.notes[path]}" if path in marks.notes else ""
            sentences.append(opening + note + middle.format(*map(texts.__getitem__, leaves)))
            if (*path, 0) in marks.tags:
                sentences.append(f"Probabilities: {listed(marks.tags[at] for at in outline.children[path])}.")
            if path in cuts:
                sentences.append(f"Pruned: {listed(cuts[path])}.")
    return " ".join(sentences)


@lru_cache(maxsize=32)
def _sentences(outline: Outline, style: Style) -> list[tuple[Path, str, str, list[Path]]]:
    """For each node, the words before and after its note, and the leaves whose payoffs fill the gaps."""
    return [
        (
            path,
            f"{outline.nodes[path]} ({style.kind(path).upper()}",
            f") leads to {listed(outline.nodes.get(child, 'leaf {}') for child in below)}.",
            [child for child in below if child not in outline.nodes],
        )
        for path, below in outline.children.items()
    ]


def value_notes(outline: Outline, values: Mapping[Path, object]) -> dict[Path, str]:
    return {path: f"**${values[path]!s}$**" for path in outline.nodes if path in values}
