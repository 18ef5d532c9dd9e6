"""Fixing where everything stands on a written paper, so that answer areas do not move from paper to paper.

A problem is a run of bands, and each answer area opens one. A band is as high as the tallest of several
sample variants needs, plus the room to work, which takes up whatever a longer variant adds.
"""

import math
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from exactam.targets.print.measure import Page, Ruler
from exactam.targets.print.pieces import Options, Piece, ProblemPieces

_ROOM = 26
_MOST_ROOM = 70
_BETWEEN_PROBLEMS = 13


class Band(NamedTuple):
    height: float
    room: float = 0  # its share of the room to work
    may_turn: bool = False  # whether a page may begin with it


class Place(NamedTuple):
    height: int
    turns: int = 0  # pages to turn before it


def band_pieces(problem: ProblemPieces, page: Page) -> list[list[Piece]]:
    """The first prompt shares a band with the statement, except in large print, where both may not fit."""
    lead: list[Piece] = [*problem.heading, *problem.lead]
    if page.large:
        own, shared = [*lead, *problem.rest], list[Piece]()
    else:
        own, shared = (lead, list[Piece](problem.rest)) if problem.rest else ([], lead)
    bands = [own]
    for part in problem.parts:
        bands += [part.prompt, part.answer]
    bands[1] = [*shared, *bands[1]]
    return bands


def measured(problem: ProblemPieces, ruler: Ruler) -> list[Band]:
    """A part is worked above its boxes; but options stay with their prompt, and have the room below them."""
    heights = [ruler.height(pieces) for pieces in band_pieces(problem, ruler.page)]
    bands = [Band(heights[0])]
    for at, part in enumerate(problem.parts):
        below = any(not isinstance(piece, Options) for piece in part.answer)
        prompt = Band(heights[2 * at + 1], part.room * below, at > 0 or ruler.page.large)
        bands += [prompt, Band(heights[2 * at + 2], part.room * (not below))]
    return [*bands, Band(_BETWEEN_PROBLEMS)]


def tallest(samples: Sequence[list[Band]]) -> list[Band]:
    """Where the samples differ, one more variant may be taller still, so half their spread is added."""
    bands = []
    for same in zip_longest(*samples, fillvalue=Band(0)):
        most, least = max(band.height for band in same), min(band.height for band in same)
        bands.append(max(same)._replace(height=most + min(28, (most - least) / 2)))
    return bands


def paginate(problems: list[list[Band]], page: float, room: float, top: float = 0) -> list[list[Place]]:
    """Keep each problem on one page if it fits there at all, and share out what is left of each page."""
    page, unit = page - 2, _ROOM * room
    pages: list[list[Band]] = [[Band(top)]]
    left = page - top
    for bands in problems:
        runs = [bands]
        # Parts that are answered on the statement's figure need it beside them more than they need room.
        least = 0 if bands[0].height else unit / 4
        if sum(band.height + band.room * least for band in bands[:-1]) > page - top * (len(pages[0]) == 1):
            starts = [0, *(at for at, band in enumerate(bands) if band.may_turn), len(bands)]
            runs = [bands[start:end] for start, end in pairwise(starts)]
            left *= len(pages[0]) == 1
        for run in runs:
            wanted = sum(band.height + band.room * unit for band in run)
            if wanted > left and len(pages[0]) > 1:
                pages.append([])
                left = page
            pages[-1] += run
            left -= wanted
    places = iter([place for bands in pages for place in _filled(bands, page, room)][1:])
    placed = [[next(places) for _ in bands] for bands in problems]
    for first in placed[:1]:
        first[0] = first[0]._replace(turns=1)
    return placed


def _filled(bands: list[Band], page: float, room: float) -> list[Place]:
    heights = [math.ceil(band.height) for band in bands]
    if bands[-1].height == _BETWEEN_PROBLEMS:
        heights[-1] = 0
    spare = page - sum(heights)
    if spare < -len(bands):
        # Too tall for any page: it flows as it must.
        return [Place(0, at == 0) for at in range(len(bands))]
    unit = min(_MOST_ROOM * max(room, 1), max(spare, 0) / (sum(band.room for band in bands) or 1))
    return [
        Place(height + int(band.room * unit), at == 0)
        for at, (band, height) in enumerate(zip(bands, heights, strict=True))
    ]
