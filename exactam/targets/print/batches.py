"""One worker's share of a build: dealing some papers and writing their files."""

from collections import defaultdict
from pathlib import Path
from typing import Literal, NamedTuple

from exactam.exam.key_tables import Keys, paper_keys
from exactam.exam.manifest import manifest_entry
from exactam.exam.papers import Paper, Seat, deal_paper, stem
from exactam.exam.plan import Plan
from exactam.targets.print.bodies import Layout
from exactam.targets.print.documents import Kind, document, frame_folder, frame_graphics
from exactam.targets.print.latex_engine import compile_latex, latex_file
from exactam.targets.print.latex_markup import Latex
from exactam.targets.print.measure import Page
from exactam.targets.print.typst_engine import compile_typst, is_printable
from exactam.targets.print.typst_markup import Typst

Product = Literal["tex", "typst", "latex"]
"""LaTeX source, or a PDF from one of the engines."""


class Order(NamedTuple):
    plan: Plan
    product: Product
    folders: dict[Kind, Path]  # for each kind of document that is wanted
    layout: Layout | None


class Made(NamedTuple):
    seat: Seat
    code: str
    entry: str  # for the manifest
    keys: Keys
    paper: Path | None
    is_nameless: bool  # no font has the letters of the student's name
    has_moved: bool  # an answer area may not be where it is on the other papers


def _path(order: Order, paper: Paper, kind: Kind) -> Path:
    """A key has its paper's code in its name, so that the key of another build cannot be taken for it."""
    words = [stem(order.plan), paper.seat.file]
    if kind != "papers":
        words += [paper.code * (order.plan.blueprint.kind != "practice"), "key" if kind == "keys" else kind]
    name = "_".join(filter(None, words)) + (".tex" if order.product == "tex" else ".pdf")
    return order.folders[kind] / kind / name


def make_batch(order: Order, seats: list[Seat]) -> list[Made]:
    plan, made = order.plan, []
    waiting: dict[str, dict[Path, str]] = defaultdict(dict)
    graphics = frame_graphics(plan) if order.product != "typst" else {}
    for seat in seats:
        paper = shown = deal_paper(plan, seat, solved="solutions" in order.folders)
        if seat.student and not is_printable(seat.student.name):
            shown = paper._replace(seat=seat._replace(student=seat.student._replace(name="")))
        has_moved = False
        for kind in order.folders:
            page = Page(
                plan.blueprint.print.paper,
                kind != "keys" and any(map(seat.is_called, plan.blueprint.print.large_print)),
            )
            markup = (Typst if order.product == "typst" else Latex)(page, keyed=kind != "papers")
            source = document(plan, shown, kind, markup, None if page.large else order.layout)
            path, has_moved = _path(order, paper, kind), has_moved or markup.has_overrun
            path.parent.mkdir(exist_ok=True)
            if isinstance(markup, Latex):
                graphics |= markup.graphics
            if order.product == "typst":
                path.write_bytes(compile_typst(source.preamble + source.body, frame_folder(plan)))
            elif order.product == "tex":
                path.write_text(latex_file(*source), "utf-8", newline="\n")
            else:
                waiting[source.preamble][path] = source.body
        printed = _path(order, paper, "papers") if "papers" in order.folders else None
        keys = paper_keys(paper.items)
        made.append(
            Made(seat, paper.code, manifest_entry(paper), keys, printed, shown is not paper, has_moved)
        )
    for preamble, bodies in waiting.items():
        for path, pdf in zip(bodies, compile_latex(preamble, list(bodies.values()), graphics), strict=True):
            path.write_bytes(pdf)
    for name, content in graphics.items() if order.product == "tex" else ():
        for folder in order.folders.values():
            (folder / "graphics").mkdir(exist_ok=True)
            (folder / "graphics" / name).write_bytes(content)
    return made
