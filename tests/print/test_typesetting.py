"""Every form and every symbol, through both engines."""

import copy
import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from exactam.exam.papers import deal_paper, version_seats
from exactam.exam.sheet import sheet_plan
from exactam.forms.catalogue import Catalogue
from exactam.problem.text import COMMANDS
from exactam.targets.print.documents import document
from exactam.targets.print.latex_engine import compile_latex
from exactam.targets.print.latex_markup import Latex
from exactam.targets.print.latex_text import split_foreign
from exactam.targets.print.measure import Page
from exactam.targets.print.typst_engine import compile_typst
from exactam.targets.print.typst_markup import Typst

MARKUPS = {"typst": Typst, "latex": Latex}


def sheet(names, format="entry"):
    plan = sheet_plan(Catalogue(), names, 1, {}, {"title": "Sheet", "seed": "1", "format": format})
    return plan, deal_paper(plan, version_seats(1)[0], solved=True)


def typeset(plan, paper, kind, engine):
    markup = MARKUPS[engine](Page("letter"), keyed=kind != "papers")
    source = document(plan, paper, kind, markup, None)
    if engine == "typst":
        return PdfReader(io.BytesIO(compile_typst("".join(source))))
    [pdf] = compile_latex(source.preamble, [source.body], markup.graphics)
    return PdfReader(io.BytesIO(pdf))


def showing(*texts):
    plan, paper = sheet(["game-tree/pruning"])
    paper.items[0].problem["solution"] = [{"type": "paragraph", "text": text} for text in texts]
    return plan, paper


@pytest.fixture(scope="module")
def everything():
    return sheet([form.name for form in Catalogue().all()])


def test_every_form_is_typeset(everything, engine):
    plan, paper = everything
    last = typeset(plan, paper, "solutions", engine).pages[-3:]
    assert re.search(rf"Problem\s*{len(paper.items)}\.", "".join(page.extract_text() for page in last))


@pytest.mark.parametrize("markup", MARKUPS.values())
def test_a_paper_is_the_same_whatever_its_keys_are(everything, markup):
    plan, paper = everything
    blanked = copy.deepcopy(paper)
    for item in blanked.items:
        item.problem["solution"] = []
        for part in item.problem["parts"]:
            part.update(key="", mistakes=[])
            for box in part["boxes"]:
                box.update(keys=[[]], free=[], follows=None)
    one, other = (document(plan, each, "papers", markup(Page("a4")), None) for each in (paper, blanked))
    assert one == other


def test_every_command_of_the_maths_subset(engine):
    special = {"left": r"\left(x\right)", "right": r"\left[x\right]", "frac": r"\frac{1}{2}"}
    formulas = [special.get(name, f"\\{name}{{x}}") for name in COMMANDS]
    signs = [sign for sign in COMMANDS.values() if sign.strip()]
    pdf = typeset(
        *showing(*(f"$a {tex}$" for tex in formulas), " ".join(signs), "The end"), "solutions", engine
    )
    assert "The end" in pdf.pages[-1].extract_text()


def test_every_letter_that_is_left_to_pdflatex(engine):
    letters = [letter for letter in map(chr, range(0xA1, 0x2300)) if not split_foreign(letter)[1]]
    pdf = typeset(*showing(" ".join(letters)), "solutions", engine)
    assert set("ßøłžő") <= set("".join(page.extract_text() for page in pdf.pages))


def test_a_written_tex_file_compiles_by_itself(desk):
    import shutil
    import subprocess

    if not shutil.which("pdflatex"):
        pytest.skip("TeX is not installed")
    desk.blueprint(title="Экзамен 3")
    desk.build("--only papers")
    [source] = Path("output/latex/papers").iterdir()
    for folder in (source.parent, source.parent.parent):
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", source.relative_to(folder)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        assert "Экзамен" in desk.pages(f"{folder}/*.pdf")[0]


def places(path, mark):
    found = []
    for number, page in enumerate(PdfReader(path).pages):

        def visit(text, page_matrix, text_matrix, *_, number=number):
            if mark in text:
                found.append((number, round(text_matrix[5] * page_matrix[3] + page_matrix[5])))

        page.extract_text(visitor_text=visit)
    return found


def test_answer_areas_stay_in_place_when_statements_differ_in_length(desk, engine, monkeypatch):
    from exactam.exam.plan import Plan

    deal = Plan.deal

    def wordier(plan, student, **options):
        items = deal(plan, student, **options)
        for item in items:
            item.problem["parts"][0]["prompt"] += " And so on." * 9 * (student == "b")
        return items

    monkeypatch.setattr(Plan, "deal", wordier)
    desk.blueprint(desk.tree + 'count = 3\nparts = ["play", "reorder"]')
    desk.roster("ab")
    desk.build(f"--roster class.csv --only papers --engine {engine}", to="pdf")
    one, other = (places(path, "None") for path in Path("output/pdf/papers").iterdir())
    assert len(one) == 3 and one == other
