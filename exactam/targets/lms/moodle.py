"""Moodle XML: a category for each problem, holding its variants as multiple-choice or cloze questions."""

import base64
import math
from html import escape
from xml.etree.ElementTree import Element

from exactam.exam.output import Output
from exactam.exam.papers import stem
from exactam.exam.plan import Plan
from exactam.problem.model import Box, StoredPart, StoredProblem, Text
from exactam.problem.rounding import stored_number
from exactam.problem.structure import flattened, is_choice
from exactam.problem.text import plain
from exactam.rational import Q, to_decimal
from exactam.targets.html.blocks import placed
from exactam.targets.job import Job, Written
from exactam.targets.lms.banks import System, Variant, banks
from exactam.targets.lms.decimals import Limits, accepted, decimal, instruction
from exactam.targets.lms.elements import DECLARATION, element, serialized
from exactam.targets.lms.pages import Page, letter

_LIMITS = Limits(places=9, zero_is_safe=True)
_WHOLE_WIDTH = 6


def write_moodle(plan: Plan, job: Job, output: Output) -> Written:
    folder = job.folder / "moodle"
    name = f"{stem(plan)}.xml"
    sizes, notes = [], []
    with (output.stage(folder, stem(plan)).staged / name).open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{DECLARATION}<quiz>\n")
        for bank in banks(plan, job, System(_LIMITS, False, _question)):
            # A slash would start a subcategory.
            path = "/".join(["top", plan.heading.replace("/", "\N{DIVISION SLASH}"), bank.name])
            info = element(
                "info",
                element("text", f"Ask one at random, for {decimal(bank.points, 4)} points."),
                format="html",
            )
            file.write(
                serialized(
                    element("question", element("category", element("text", path)), info, type="category")
                )
            )
            file.writelines(bank.items)
            sizes.append(len(bank.items))
            notes += bank.notes
        file.write("</quiz>\n")
    return Written(
        folder / name,
        f"{sum(sizes)} questions in {len(sizes)} categories.",
        "import it as Moodle XML, then give a quiz one random question from each category.",
        tuple(notes),
    )


def _tex(tex: str, display: bool) -> str:
    return rf"\[{escape(tex, False)}\]" if display else rf"\({escape(tex, False)}\)"


def _address(name: str) -> str:
    return f"@@PLUGINFILE@@/{name}.svg"


def _question(variant: Variant, plan: Plan) -> str:
    problem = variant.problem
    page, solved = _Cloze(variant), Page(_tex, _address)
    [first, *others] = problem["parts"]
    single = is_choice(first) and not others
    asked = page.blocks(problem["statement"]) + (
        f"<p>{page.text(first['prompt'])}</p>" if single else page.parts()
    )
    return serialized(
        element(
            "question",
            element("name", element("text", variant.name)),
            _html("questiontext", asked, page.images),
            _html("generalfeedback", solved.solution(problem), solved.images),
            element("penalty", "0"),
            *(_multichoice(first, variant.points, page) if single else ()),
            type="multichoice" if single else "cloze",
        )
    )


def _html(tag: str, html: str, images: dict[str, str]) -> Element:
    files = (
        element(
            "file", base64.b64encode(svg.encode()).decode(), name=f"{name}.svg", path="/", encoding="base64"
        )
        for name, svg in images.items()
    )
    return element(tag, element("text", html), *files, format="html")


def _multichoice(part: StoredPart, points: Q, page: Page) -> list[Element]:
    [box], feedback = part["boxes"], _feedback(part)
    settings = {
        "defaultgrade": decimal(points, 7),
        "single": "true",
        "shuffleanswers": "false",
        "answernumbering": "ABCD",
    }
    return [element(tag, value) for tag, value in settings.items()] + [
        element(
            "answer",
            element("text", page.choice(text)),
            _html("feedback", page.text(feedback.get((box["id"], option), "")), {}),
            fraction="100" if option in box["keys"] else "0",
            format="html",
        )
        for option, text in box["options"]
    ]


def _feedback(part: StoredPart) -> dict[tuple[str, str], Text]:
    """By box and value. A mistake speaks at the first box where it departs from the key."""
    found: dict[tuple[str, str], Text] = {}
    for wrong in part["mistakes"]:
        for box, value in zip(part["boxes"], wrong["values"], strict=True):
            if value not in box["keys"]:
                found.setdefault((box["id"], str(value)), wrong["feedback"])
                break
    return found


def _protected(html: str) -> str:
    """HTML in a cloze field. Moodle splits at ``~ # }``, decodes entities once, then drops backslashes."""
    return html.replace("&", "&amp;").replace("~", "&#126;").replace("#", r"\#").replace("}", r"\}")


class _Cloze(Page):
    def __init__(self, variant: Variant) -> None:
        super().__init__(_tex, _address)
        self.problem: StoredProblem = variant.problem
        self.places = variant.places
        parts = self.problem["parts"]
        self.boxes = {box["id"]: (part, box) for part in parts for box in part["boxes"]}
        self.feedback = {where: says for part in parts for where, says in _feedback(part).items()}
        # Weights must be whole numbers.
        self.scale = math.lcm(*(Q(part["weight"], len(part["boxes"])).denominator for part in parts))
        blocks = flattened(
            [*self.problem["statement"], *(block for part in parts for block in part["blocks"])]
        )
        on_figures = {box for box, _ in placed(block for block in blocks if block["type"] == "figure")}
        self.in_text = {box for box, _ in placed(block for block in blocks if block["type"] != "figure")}
        self.numbered = {box: at for at, box in enumerate(filter(on_figures.__contains__, self.boxes), 1)}

    def parts(self) -> str:
        html: list[str] = []
        for index, part in enumerate(self.problem["parts"]):
            hints = [instruction(part, self.places[part["id"]])]
            if any(box["id"] in self.numbered for box in part["boxes"]):
                hints.append(
                    "The numbered boxes on the figure are answered in the fields with the same numbers."
                )
            prompt = " ".join(filter(None, [self.text(part["prompt"]), *hints]))
            html += f"<p>{letter(self.problem, index)}{prompt}</p>", self.blocks(part["blocks"])
            html += (self._set_out(box) for box in part["boxes"] if box["id"] not in self.in_text)
        return "".join(html)

    def _set_out(self, box: Box) -> str:
        number = f"#{self.numbered[box['id']]}" if box["id"] in self.numbered else ""
        label = (
            f"{number} ({self.text(box['label'])})"
            if number and box["label"]
            else number or self.text(box["label"])
        )
        stacked = box["kind"] != "number" and not number
        layout = "margin-bottom:8px" if stacked else "display:inline-block;margin:0 24px 8px 0"
        return f'<div style="{layout}">{label}{": " * bool(label)}{self._field(box["id"], stacked)}</div>'

    def box(self, box_id: str) -> str:
        return self._field(box_id, False) if box_id in self.boxes else super().box(box_id)

    def _field(self, box_id: str, stacked: bool) -> str:
        part, box = self.boxes[box_id]
        weight = part["weight"] * self.scale // len(part["boxes"])
        if box["kind"] == "number":
            return f"{{{weight}:NUMERICAL:{'~'.join(self._numbers(box, self.places[part['id']]))}}}"
        answers = (
            ("=" if option in box["keys"] else "%0%")
            # A drop-down list shows no maths.
            + _protected(self.choice(text) if stacked else escape(plain(text, "−")).replace("\\", "&#92;"))
            + self._says(box_id, option)
            for option, text in box["options"]
        )
        return f"{{{weight}:MULTICHOICE{'_V' * stacked}:{'~'.join(answers)}}}"

    def _numbers(self, box: Box, places: int) -> list[str]:
        """Moodle shows the first answer as the right one, and makes the field as wide as the longest."""
        key, tolerance = accepted(box, places)
        padded = to_decimal(key, max(places + 2, _WHOLE_WIDTH + 2 * places - len(to_decimal(key, 0))))
        answers = [f"={decimal(key, places)}:0", f"={padded}:{decimal(tolerance, places + 1)}"]
        for box_id, value in self.feedback:
            if box_id == box["id"] and not isinstance(number := stored_number(value), float):
                answers.append(f"%0%{decimal(number, places or 3)}:0{self._says(box_id, value)}")
        return answers

    def _says(self, box_id: str, value: str) -> str:
        says = self.feedback.get((box_id, value))
        return f"#{_protected(self.text(says))}" if says else ""
