"""The problems of a paper, of its key and of its worked solutions, in either engine's source."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from exactam.exam.papers import Asked, asked_parts
from exactam.exam.plan import Group, Item, Plan
from exactam.forms.recipe import Recipe
from exactam.problem.model import StoredProblem, Table
from exactam.problem.text import literal
from exactam.targets.html.blocks import placed
from exactam.targets.print.marking_notes import marking_notes
from exactam.targets.print.markup import Markup, ruler_for
from exactam.targets.print.measure import GAP, WIDTH, Page
from exactam.targets.print.paging import Band, Place, band_pieces, measured, paginate, tallest
from exactam.targets.print.pieces import Piece, ProblemPieces, key_options, points_words, problem_pieces

SAMPLES = 12
_TITLE = 60


class Layout(NamedTuple):
    """The places of every problem's bands. A pool has those of each of its questions, on pages of its own."""

    places: list[dict[str, list[Place]]]
    pages: list[int]  # for a pool's problem, how many pages it has; otherwise 0


def is_written(plan: Plan) -> bool:
    recipes = (question.recipe for group in plan.groups for question in group.questions)
    return any(len(recipe.choice_parts) < len(recipe.parts) for recipe in recipes)


def has_answer_sheet(plan: Plan) -> bool:
    asks = any(question.recipe.choice_parts for group in plan.groups for question in group.questions)
    return asks and plan.blueprint.print.answer_sheet and plan.blueprint.kind != "practice"


def common_layout(plan: Plan, page: Page) -> Layout:
    """It comes from the blueprint alone, so that a paper printed later has it too."""
    problems: list[dict[str, list[Band]]] = []
    section = None
    for group in plan.groups:
        bands = {}
        for question in group.questions:
            recipe = json.dumps(question.recipe.to_data())
            bands[question.id] = tallest(
                [
                    _sampled(plan, page, group, problem, group.section != section)
                    for problem in _samples(recipe)
                ]
            )
        problems += [bands] * group.pick
        section = group.section
    return _laid_out(plan, page, problems)


@lru_cache(maxsize=128)
def _samples(recipe: str) -> list[StoredProblem]:
    draw = Recipe.from_data(json.loads(recipe)).draw
    return [draw(seed, solved=False).problem for seed in range(SAMPLES)]


def _sampled(plan: Plan, page: Page, group: Group, problem: StoredProblem, new_section: bool) -> list[Band]:
    item = Item("", group.section, group.points, problem)
    # Any choice part may turn out to need its row named.
    asked = [one._replace(row=one.row and 999) for one in asked_parts([item])[0]]
    pieces = problem_pieces(item, asked, new_section=new_section, rows=has_answer_sheet(plan))
    return measured(pieces, ruler_for(page, problem))


def _laid_out(plan: Plan, page: Page, problems: list[dict[str, list[Band]]], top: float = 0) -> Layout:
    """``top`` is what the first page has above its first problem."""
    layout, room = Layout([], []), plan.blueprint.print.room / 100
    waiting: list[tuple[str, list[Band]]] = []
    for bands in [*problems, {}]:
        if len(bands) == 1:
            waiting += bands.items()
            continue
        for (name, _), places in zip(
            waiting, paginate([b for _, b in waiting], page.height, room, top), strict=True
        ):
            layout.places.append({name: places})
            layout.pages.append(0)
        waiting = []
        if bands:
            pool = {name: paginate([one], page.height, room)[0] for name, one in bands.items()}
            layout.places.append(pool)
            layout.pages.append(max(sum(place.turns for place in places) for places in pool.values()))
    return layout


def _problems(
    items: list[Item], markup: Markup, *, rows: bool
) -> Iterator[tuple[Item, list[Asked], ProblemPieces]]:
    section = None
    for item, asked in zip(items, asked_parts(items), strict=True):
        markup.ruler = ruler_for(markup.page, item.problem)
        yield item, asked, problem_pieces(item, asked, new_section=item.section != section, rows=rows)
        section = item.section


def _kept(markup: Markup, *runs: list[Piece], top: float = 0) -> str:
    """The runs on one page if they fit there below ``top``, or else each on one page if it fits."""
    whole = [piece for run in runs for piece in run]
    if markup.ruler.height(whole) <= markup.page.height - top:
        return markup.around("together", markup.pieces(whole))
    if len(runs) == 1:
        return markup.pieces(whole) + "\n"
    return "\n".join([_kept(markup, runs[0], top=top), *(_kept(markup, run) for run in runs[1:])])


def _whole(problem: ProblemPieces, markup: Markup) -> list[list[Piece]]:
    """The runs that should each stay on one page. The first part stays with the statement if it can."""
    statement: list[Piece] = [*problem.heading, *problem.lead, *problem.rest]
    first, *others = ([*part.prompt, *part.answer] for part in problem.parts)
    fits = markup.ruler.height([*statement, *first]) <= markup.page.height
    return [[*statement, *first], *others] if fits else [statement, first, *others]


def paper_body(plan: Plan, items: list[Item], markup: Markup, layout: Layout | None) -> str:
    """With no common ``layout``, a written paper is laid out for its own problems."""
    rows, written = has_answer_sheet(plan), list[str]()
    if not is_written(plan):
        gap = "\n" + markup.call("nextproblem") + "\n"
        return gap.join(
            _kept(markup, *_whole(pieces, markup)) for _, _, pieces in _problems(items, markup, rows=rows)
        )
    if layout is None:
        own = [
            {item.question: measured(pieces, markup.ruler)}
            for item, _, pieces in _problems(items, markup, rows=rows)
        ]
        lines = [
            markup.ruler.lines(literal(line), WIDTH) + GAP
            for line in plan.blueprint.instructions.splitlines()
        ]
        title = 1.6 * markup.ruler.lines(literal(plan.blueprint.title), WIDTH / 1.8) + 2 * GAP
        layout = _laid_out(plan, markup.page, own, (title + sum(lines)) * (plan.blueprint.kind == "practice"))
    for at, (item, _, pieces) in enumerate(_problems(items, markup, rows=rows)):
        places, bands = layout.places[at][item.question], band_pieces(pieces, markup.page)
        for number, place in enumerate(places):
            if place.turns and written:
                written.append(markup.call("turnpage"))
            band = bands[number] if number < len(bands) else []
            body = markup.pieces(band)
            if place.height:
                markup.has_overrun |= markup.ruler.height(band) > place.height + GAP
                written.append(markup.around("reserve", body, place.height))
            elif body:
                written.append(body + "\n")
        written += [markup.call("workpage")] * (layout.pages[at] - sum(place.turns for place in places))
    return "\n".join(written)


def key_body(plan: Plan, items: list[Item], markup: Markup) -> str:
    """Multiple choice is one table. Written answers stand in their boxes, with their points."""
    written = []
    choices = [one for asked in asked_parts(items) for one in asked if one.row]
    if choices:
        rows = [
            [
                one.label,
                str(one.row),
                key_options(one.part["boxes"][0])[0],
                one.part["key"],
                points_words(one.points),
            ]
            for one in choices
        ]
        rows.insert(0, ["Problem", "Row", "Key", "Answer", "Worth"])
        if all(row[0] == row[1] for row in rows[1:]) or not has_answer_sheet(plan):
            rows = [row[:1] + row[2:] for row in rows]
        written.append(
            markup.piece(Table(type="table", rows=rows, header_rows=1, header_columns=0, caption=""))
        )
    for _, asked, pieces in _problems(items, markup, rows=False):
        runs: list[list[Piece]] = [
            [*part.prompt[:1], *part.answer, *marking_notes(one)]
            for one, part in zip(asked, pieces.parts, strict=True)
            if not one.row
        ]
        if runs:
            runs[0][:0] = [*pieces.heading, *(block for block in pieces.rest if placed([block]))]
            written.append(_kept(markup, *runs, top=_TITLE * (not written)))
    return ("\n" + markup.call("nextproblem") + "\n").join(written)


def solutions_body(items: list[Item], markup: Markup) -> str:
    written: list[str] = []
    for item, _, pieces in _problems(items, markup, rows=False):
        asked = "\n".join(_kept(markup, run, top=_TITLE * (not written)) for run in _whole(pieces, markup))
        written.append(
            "\n".join([asked, markup.call("solutionhead"), markup.pieces(item.problem["solution"]), ""])
        )
    return ("\n" + markup.call("nextproblem") + "\n").join(written)
