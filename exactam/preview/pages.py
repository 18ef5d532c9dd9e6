"""The preview's pages. A variant is named by its URL, so nothing is kept between requests."""

import secrets
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from math_core import LatexError, LatexToMathML

from exactam.building import load_plan
from exactam.errors import InputError, located
from exactam.exam.plan import DEFAULT_SITTING, Plan
from exactam.forms.catalogue import Catalogue
from exactam.forms.describing import describe_form
from exactam.forms.fields import PRESETS, Preset
from exactam.forms.form import Form
from exactam.forms.preparing import Format, example_parts, prepare
from exactam.forms.reading import read
from exactam.forms.recipe import Recipe
from exactam.problem.marking import mark
from exactam.problem.model import StoredProblem
from exactam.problem.text import plain_math
from exactam.targets.html.attempt import (
    NOT_MARKED,
    NOTHING_ENTERED,
    Attempt,
    as_float,
    read_posted,
    results_of,
)
from exactam.targets.html.panels import question_panel
from exactam.targets.html.solution import answer_panel

Fields = Mapping[str, list[str]]

_ASSETS = {
    "/exactam.css": ("targets/html", "text/css"),
    "/exactam.js": ("targets/html", "text/javascript"),
    "/preview.css": ("templates/preview", "text/css"),
}
_templates = Environment(
    loader=PackageLoader("exactam", "templates/preview"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Response(NamedTuple):
    status: HTTPStatus
    text: str = ""
    media_type: str = "text/html"
    location: str = ""


class _Asked(NamedTuple):
    seed: int
    format: Format = "entry"
    preset: Preset | None = None


class Site:
    def __init__(
        self, catalogue: Catalogue, blueprint: Path | None = None, sitting: str = DEFAULT_SITTING
    ) -> None:
        self.catalogue, self.blueprint, self.sitting = catalogue, blueprint, sitting

    def plan(self) -> Plan | None:
        """The blueprint as it is now, so that an edit shows on reloading."""
        if self.blueprint is None:
            return None
        changed = self.blueprint.stat().st_mtime_ns if self.blueprint.exists() else 0
        return _plan(self.blueprint, self.sitting, changed)

    def respond(self, path: str, query: Fields, posted: Fields | None = None) -> Response:
        if path in _ASSETS:
            folder, media_type = _ASSETS[path]
            return Response(
                HTTPStatus.OK, files("exactam").joinpath(folder + path).read_text("utf-8"), media_type
            )
        kind, _, name = path[1:].partition("/")
        try:
            if path == "/":
                families = {name: self.catalogue.family(name) for name in self.catalogue.families()}
                return _page("index", plan=self.plan(), families=families)
            if kind in ("forms", "problems") and "seed" not in query:
                fresh = urlencode({**query, "seed": secrets.randbelow(10**6)}, doseq=True)
                return Response(HTTPStatus.SEE_OTHER, location=f"?{fresh}")
            if kind == "forms":
                return _form_page(self.catalogue.form(name), query, posted)
            if kind == "problems" and (plan := self.plan()):
                return _blueprint_page(plan, name, query, posted)
        except InputError as error:
            return _page("base", error=str(error))
        return _page("base", error="There is no such page.")._replace(status=HTTPStatus.NOT_FOUND)


@lru_cache(maxsize=1)
def _plan(path: Path, sitting: str, changed: int) -> Plan:
    return load_plan(path, sitting)


def mathml(tex: str, display: bool) -> str:
    try:
        html: str = LatexToMathML().convert_with_local_state(tex, displaystyle=display)
    except LatexError:
        return f"<code>{escape(tex)}</code>"
    # Without a label, a table's heading that is all maths has no name.
    return html.replace("<math", f'<math aria-label="{escape(plain_math(tex))}"', 1)


def _page(template: str, *, error: str = "", **values: Any) -> Response:
    html = _templates.get_template(f"{template}.html.jinja").render(error=error, **values)
    return Response(HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK, html)


def _asked(query: Fields) -> _Asked:
    return read(_Asked, {name: query[name][-1] for name in _Asked._fields if name in query})


def _form_page(form: Form, query: Fields, posted: Fields | None) -> Response:
    asked = _asked(query)
    options = {name[4:]: values[-1] for name, values in query.items() if name.startswith("set-")}
    page: dict[str, Any] = {"form": describe_form(form), "asked": asked, "given": options, "presets": PRESETS}
    try:
        recipe = prepare(form, options, format=asked.format, parts=query.get("part"), preset=asked.preset)
        parts = {part.id: part.id in query.get("part", ()) for part in example_parts(recipe)}
        return _page("form", **page, parts=parts, **_variant(recipe, query, posted))
    except InputError as error:
        return _page("form", **page, parts={}, problem=None, error=str(error))


def _blueprint_page(plan: Plan, name: str, query: Fields, posted: Fields | None) -> Response:
    recipes = {question.id: question.recipe for group in plan.groups for question in group.questions}
    if name not in recipes:
        raise InputError(f'the blueprint has no problem "{name}".')
    ids = [None, *recipes, None]
    before, _, after = ids[ids.index(name) - 1 : ids.index(name) + 2]
    with located(name):
        return _page(
            "problem", name=name, before=before, after=after, **_variant(recipes[name], query, posted)
        )


def _variant(recipe: Recipe, query: Fields, posted: Fields | None) -> dict[str, Any]:
    seed = _asked(query).seed
    problem = recipe.draw(seed).problem
    wants_solution = posted is not None and "solution" in posted
    attempt, score = (Attempt(), None) if posted is None else _marked(problem, posted)
    if wants_solution and attempt.notice == NOTHING_ENTERED:
        attempt = Attempt()
    return {
        "problem": problem,
        "seed": seed,
        "another": "?" + urlencode({name: query[name] for name in query if name != "seed"}, doseq=True),
        "question": question_panel(problem, mathml, attempt),
        "score": score,
        "solution": answer_panel(problem, mathml) if wants_solution or score == 1 else "",
    }


def _marked(problem: StoredProblem, posted: Fields) -> tuple[Attempt, float | None]:
    responses = read_posted(problem, posted)
    marks = mark(problem, responses)
    if marks.blank or marks.errors:
        return Attempt(responses, marks.errors, notice=NOTHING_ENTERED if marks.blank else NOT_MARKED), None
    return Attempt(responses, results=results_of(marks)), as_float(marks.score)
