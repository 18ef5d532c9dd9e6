"""A whole document: the problems inside the page frame, which an instructor may replace piece by piece."""

import math
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Literal, NamedTuple

import jinja2

from exactam.errors import InputError
from exactam.exam.papers import Asked, Paper, asked_parts, points_text
from exactam.exam.plan import DEFAULT_SITTING, Plan
from exactam.exam.tables import tidy
from exactam.rational import Q
from exactam.targets.print.bodies import Layout, has_answer_sheet, key_body, paper_body, solutions_body
from exactam.targets.print.markup import Markup
from exactam.targets.print.measure import WIDTH, Page

Kind = Literal["papers", "keys", "solutions"]
KINDS: tuple[Kind, ...] = ("papers", "keys", "solutions")
FRAME = [
    f"{part}.{suffix}" for suffix in ("typ", "tex") for part in ("preamble", "cover", "header", "footer")
]

_TEMPLATES = Path(__file__).parents[2] / "templates"
_BANNERS = {"papers": "", "keys": "Key", "solutions": "Worked solutions"}


class Document(NamedTuple):
    preamble: str  # the same for all documents of a page size
    body: str


def frame_folder(plan: Plan) -> Path | None:
    if plan.blueprint.print.frame is None:
        return None
    folder = plan.folder / plan.blueprint.print.frame
    if not any((folder / name).is_file() for name in FRAME):
        raise InputError(f'the folder "{folder}" holds none of: {", ".join(FRAME)}.', "print.frame")
    return folder.resolve()


def frame_graphics(plan: Plan) -> dict[str, bytes]:
    """The frame's images, such as a logo, which go along with the LaTeX."""
    frame = frame_folder(plan)
    files = sorted(frame.iterdir()) if frame else []
    return {path.name: path.read_bytes() for path in files if path.suffix.lower() in (".png", ".jpg", ".pdf")}


def _answer_sheets(choices: list[Asked], page: Page) -> dict[str, object]:
    """Pages of columns of rows. All rows have the same letters, so that every sheet is alike."""
    letters = ascii_uppercase[: max([5, *(len(one.part["boxes"][0]["options"]) for one in choices)])]
    rows = [(one.row, letters) for one in choices]
    across = max(1, min(3, WIDTH // (34 + 18 * len(letters))))
    down = min(int((page.height - 110) // 23), max(10, math.ceil(len(rows) / across)))
    columns = [rows[at : at + down] for at in range(0, len(rows), down)]
    return {
        "across": across,
        "answer_sheets": [columns[at : at + across] for at in range(0, len(columns), across)],
    }


def _frame_texts(frame: Path | None) -> tuple[tuple[str, str], ...]:
    paths = [frame / name for name in FRAME] if frame else []
    return tuple((path.name, path.read_text("utf-8-sig")) for path in paths if path.is_file())


@cache
def _environment(frame: tuple[tuple[str, str], ...]) -> jinja2.Environment:
    own = jinja2.DictLoader(dict(frame))
    return jinja2.Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        loader=jinja2.ChoiceLoader(
            [own, jinja2.FileSystemLoader([_TEMPLATES / "typst", _TEMPLATES / "latex"])]
        ),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def document(plan: Plan, paper: Paper, kind: Kind, markup: Markup, layout: Layout | None) -> Document:
    if kind == "papers":
        problems = paper_body(plan, paper.items, markup, layout)
    else:
        problems = (
            key_body(plan, paper.items, markup) if kind == "keys" else solutions_body(paper.items, markup)
        )
    blueprint, student, asked = plan.blueprint, paper.seat.student, asked_parts(paper.items)
    is_practice = blueprint.kind == "practice"
    texts = {
        "title": blueprint.title,
        "course": blueprint.course or "",
        "sitting": plan.sitting * (plan.sitting != DEFAULT_SITTING),
        "name": student.name if student else "",
        "id": student.id if student else "",
        "version": paper.seat.version,
        "code": "" if is_practice else paper.code,
        "banner": _BANNERS[kind],
    }
    rows = [
        one for parts in asked for one in parts if one.row and kind == "papers" and has_answer_sheet(plan)
    ]
    context = {
        **{name: markup.typed(tidy(text)) for name, text in texts.items()},
        "instructions": [
            markup.typed(tidy(line)) for line in blueprint.instructions.splitlines() if tidy(line)
        ],
        "points": [(number, points_text(item.points)) for number, item in enumerate(paper.items, 1)],
        "total": points_text(sum((item.points for item in paper.items), Q(0))),
        "rows": bool(rows),
        **_answer_sheets(rows, markup.page),
        "has_cover": kind == "papers" and not is_practice,
        "page": markup.page,
    }
    frame = frame_folder(plan)
    try:
        templates = _environment(_frame_texts(frame))
        preamble = templates.get_template(f"setup.{markup.suffix}").render(context)
        context["problems"] = markup.embedded(problems, preamble)
        body = templates.get_template(f"body.{markup.suffix}").render(context)
    except (jinja2.TemplateError, UnicodeDecodeError) as error:
        where = (
            f"{error.name}, line {error.lineno}: " if isinstance(error, jinja2.TemplateSyntaxError) else ""
        )
        raise InputError(f"{where}{error}.", "print.frame", str(frame)) from None
    return Document(preamble, body)
