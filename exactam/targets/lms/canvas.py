"""A QTI 1.2 package as Canvas writes them: a quiz with a group of variants for each problem."""

import re
import zipfile
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import typst
from math_core import LatexToMathML

from exactam.exam.output import Output
from exactam.exam.papers import stem
from exactam.exam.plan import Plan
from exactam.forms.rng import derive
from exactam.problem.model import Figure, StoredPart
from exactam.problem.structure import is_choice
from exactam.problem.text import literal
from exactam.rational import Q
from exactam.targets.job import Job, Written
from exactam.targets.lms.banks import Bank, System, Variant, banks
from exactam.targets.lms.decimals import Limits, accepted, decimal, instruction
from exactam.targets.lms.elements import DECLARATION, element, serialized
from exactam.targets.lms.pages import Page

_LIMITS = Limits(places=4, zero_is_safe=False)
_RESPONSE = "response1"
_PIXELS_PER_INCH = 144
_converter = LatexToMathML()


class _Item(NamedTuple):
    xml: Element
    images: dict[str, bytes]  # by path in the package


def write_canvas(plan: Plan, job: Job, output: Output) -> Written:
    folder, quiz = job.folder / "canvas", _ident(plan, "quiz")
    name = f"{stem(plan)}.zip"
    groups, notes, images, points = [], [], [], Q(0)
    with zipfile.ZipFile(output.stage(folder, stem(plan)).staged / name, "w") as package:
        for bank in banks(plan, job, System(_LIMITS, True, _item)):
            for path, png in {path: png for item in bank.items for path, png in item.images.items()}.items():
                if path not in package.NameToInfo:
                    package.writestr(zipfile.ZipInfo(path), png)
                    images.append(path)
            groups.append(_group(plan, bank))
            notes += bank.notes
            points += bank.points
        assessment = element(
            "assessment", element("section", *groups, ident="root_section"), ident=quiz, title=plan.heading
        )
        documents = {
            f"{quiz}/{quiz}.xml": element(
                "questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
            ),
            f"{quiz}/assessment_meta.xml": _settings(plan, quiz, points),
            "imsmanifest.xml": _manifest(quiz, images),
        }
        for path, root in documents.items():
            package.writestr(zipfile.ZipInfo(path), DECLARATION + serialized(root), zipfile.ZIP_DEFLATED)
    return Written(
        folder / name,
        f"{sum(len(group) - 1 for group in groups)} questions in {len(groups)} groups.",
        'in Settings, Import Course Content, choose "QTI .zip file"; then hide its figures in Files.',
        tuple(notes),
    )


def _ident(plan: Plan, *keys: object) -> str:
    """Stable, so that importing again can overwrite, and made without the secret seed."""
    return f"g{derive(stem(plan), *keys):014x}"


@lru_cache(maxsize=4096)
def _mathml(tex: str, display: bool) -> str:
    return _converter.convert_with_local_state(tex, displaystyle=display)


def _path(name: str) -> str:
    return f"exactam-figures/{name}.png"


@cache
def _painter() -> typst.Compiler:
    """With only the fonts that come with Typst, so that every machine paints alike."""
    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))


def _png(svg: str) -> bytes:
    source = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    inputs = {"svg": re.sub('font-family="[^"]*"', 'font-family="Libertinus Serif"', svg, count=1)}
    png = _painter().compile(source, format="png", ppi=_PIXELS_PER_INCH, sys_inputs=inputs)
    assert isinstance(png, bytes)
    return png


class _InWords(Page):
    """Packaged images become course files, which students may be able to browse. A solved figure must not."""

    def figure(self, figure: Figure) -> str:
        return f"<p><em>The figure, in words.</em> {self.text(figure['alt'])}</p>"


def _item(variant: Variant, plan: Plan) -> _Item:
    problem = variant.problem
    [part] = problem["parts"]
    page = Page(_mathml, _path)
    solved = page if plan.blueprint.kind == "practice" else _InWords(_mathml, _path)
    places = variant.places[part["id"]]
    prompt = f"{page.text(part['prompt'])} {instruction(part, places)}".strip()
    question = _material(f"<div>{page.blocks(problem['statement'])}<p>{prompt}</p></div>")
    feedback = {"general_fb": solved.solution(problem)}
    if is_choice(part):
        feedback |= {
            f"{_number(wrong['values'][0])}_fb": page.text(wrong["feedback"])
            for wrong in part["mistakes"][::-1]
        }
    response, conditions = _choice(part, page) if is_choice(part) else _range(part, places)
    fields = {
        "question_type": "multiple_choice_question" if is_choice(part) else "numerical_question",
        "points_possible": decimal(variant.points, 4),
    }
    metadata = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in fields.items()
    )
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    xml = element(
        "item",
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", question, response),
        element(
            "resprocessing", element("outcomes", score), _showing("general_fb", element("other")), *conditions
        ),
        *(
            element("itemfeedback", element("flow_mat", _material(html)), ident=ident)
            for ident, html in feedback.items()
        ),
        ident=_ident(plan, variant.name),
        title=problem["title"],
    )
    return _Item(xml, {_path(name): _png(svg) for name, svg in page.images.items()})


def _material(html: str) -> Element:
    return element("material", element("mattext", html, texttype="text/html"))


def _number(letter: object) -> str:
    """Canvas wants the id of an answer to be a number."""
    return str(1000 + ord(str(letter)))


def _choice(part: StoredPart, page: Page) -> tuple[Element, list[Element]]:
    [box] = part["boxes"]

    def picked(letter: object) -> Element:
        return element("varequal", _number(letter), respident=_RESPONSE)

    labels = (
        element("response_label", _material(page.choice(text)), ident=_number(one))
        for one, text in box["options"]
    )
    response = element(
        "response_lid", element("render_choice", *labels), ident=_RESPONSE, rcardinality="Single"
    )
    mistaken = dict.fromkeys(str(wrong["values"][0]) for wrong in part["mistakes"])
    conditions = [_showing(f"{_number(letter)}_fb", picked(letter)) for letter in mistaken]
    return response, [*conditions, _scoring(picked(box["keys"][0]))]


def _range(part: StoredPart, places: int) -> tuple[Element, list[Element]]:
    """Canvas takes every range that is listed as right, so mistakes get no feedback here."""
    key, tolerance = accepted(part["boxes"][0], places)
    blank = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
    ends = {"vargte": key - tolerance, "varlte": key + tolerance}
    within = (element(tag, decimal(end, 10), respident=_RESPONSE) for tag, end in ends.items())
    return element("response_str", blank, ident=_RESPONSE, rcardinality="Single"), [_scoring(*within)]


def _showing(feedback: str, condition: Element) -> Element:
    shown = element("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return element("respcondition", element("conditionvar", condition), shown, **{"continue": "Yes"})


def _scoring(*conditions: Element) -> Element:
    full = element("setvar", "100", action="Set", varname="SCORE")
    return element("respcondition", element("conditionvar", *conditions), full, **{"continue": "No"})


def _group(plan: Plan, bank: Bank[_Item]) -> Element:
    points = element("selection_extension", element("points_per_item", decimal(bank.points, 4)))
    selection = element("selection_ordering", element("selection", element("selection_number", "1"), points))
    items = (item.xml for item in bank.items)
    return element("section", selection, *items, ident=_ident(plan, "group", bank.name), title=bank.name)


def _settings(plan: Plan, quiz: str, points: Q) -> Element:
    kind, page = plan.blueprint.kind, Page(_mathml, _path)
    lines = filter(str.strip, plan.blueprint.instructions.splitlines())
    settings = {
        "title": plan.heading,
        "description": "".join(f"<p>{page.text(literal(line))}</p>" for line in lines),
        "quiz_type": "practice_quiz" if kind == "practice" else "assignment",
        "points_possible": decimal(points, 4),
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "allowed_attempts": "-1" if kind == "practice" else "1",
        # Results include the worked solution, so they wait for the instructor.
        "hide_results": "" if kind == "practice" else "always",
        "show_correct_answers": "true" if kind == "practice" else "false",
        "available": "false",
    }
    fields = (element(tag, value) for tag, value in settings.items())
    return element("quiz", *fields, identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")


def _manifest(quiz: str, images: list[str]) -> Element:
    def resource(ident: str, kind: str, path: str, *more: Element) -> Element:
        return element("resource", element("file", href=path), *more, identifier=ident, type=kind, href=path)

    settings = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element(
            "resources",
            resource(
                quiz, "imsqti_xmlv1p2", f"{quiz}/{quiz}.xml", element("dependency", identifierref=f"{quiz}m")
            ),
            resource(f"{quiz}m", settings, f"{quiz}/assessment_meta.xml"),
            *(resource(f"g{derive(path):014x}", "webcontent", path) for path in images),
        ),
        identifier=f"{quiz}p",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
