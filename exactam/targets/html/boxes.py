"""Answer boxes, in text and on figures: as native inputs, or showing what was entered."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from exactam.problem.structure import NONE
from exactam.problem.text import plain
from exactam.targets.html.attempt import Attempt, all_boxes
from exactam.targets.html.blocks import Writer
from exactam.targets.html.inline import Maths, blank, field_name, inline, shielded
from exactam.targets.html.svg import coordinates, view_box

if TYPE_CHECKING:
    from exactam.problem.model import Box, Figure, Slot, StoredProblem, Text

# A sign and words for each verdict, so that none rests on colour.
VERDICTS = {
    "right": ("✓", "right"),
    "follows": ("↳", "follows from your other answers"),
    "partly": ("½", "partly right"),
    "wrong": ("✗", "wrong"),
    "unreadable": ("?", "cannot be read"),
}
NONE_TEXT = "None of them"
_RADIOS_AT_MOST = 8


def part_letter(index: int) -> str:
    return f"({chr(ord('a') + index) if index < 26 else index + 1})"


class Entered(Writer):
    """Shows what was entered, with no inputs. It never reads a key."""

    def __init__(self, problem: StoredProblem, maths: Maths, attempt: Attempt) -> None:
        super().__init__(maths)
        self.problem, self.attempt, self.boxes = problem, attempt, all_boxes(problem)
        self.part_index = {box["id"]: at for at, part in enumerate(problem["parts"]) for box in part["boxes"]}
        self.verdicts = {
            box: said for part in attempt.results.values() for box, said in part["verdicts"].items()
        }
        self.verdicts |= dict.fromkeys(attempt.errors, "unreadable")

    def text(self, text: Text) -> str:
        return inline(text, self.maths, self.box, shielded)

    def given(self, box: Box) -> list[str]:
        response = self.attempt.responses.get(box["id"]) or []
        return [response] if isinstance(response, str) else response

    def name(self, box: Box) -> str:
        """What a screen reader calls the box."""
        part = f"Part {part_letter(self.part_index[box['id']])}, " * (len(self.problem["parts"]) > 1)
        return escape(part + (plain(box["label"]) or "answer"))

    def box(self, box_id: str) -> str:
        box = self.boxes.get(box_id)
        return self.judged(box, self.field(box)) if box and box["kind"] != "choice" else blank(box_id)

    def judged(self, box: Box, html: str) -> str:
        """The box with the sign of its verdict, if it has one."""
        kind, verdict = f"xm-box xm-{box['kind']}", self.verdicts.get(box["id"])
        if verdict not in VERDICTS:
            return f'<span class="{kind}">{html}</span>'
        sign, words = VERDICTS[verdict]
        badge = f'<span class="xm-sign" role="img" aria-label="{words}" title="{words}">{sign}</span>'
        return f'<span class="{kind} xm-{verdict}">{html}{badge}</span>'

    def field(self, box: Box) -> str:
        typed = box["kind"] in ("number", "order")
        texts = {} if typed else {option: text for option, text in [[NONE, NONE_TEXT], *box["options"]]}  # noqa: C416
        shown = [self.text(texts[one]) if one in texts else shielded(one[:200]) for one in self.given(box)]
        joint = "; " if any("," in text for text in texts.values()) else ", "
        html = joint.join(shown) or '<span role="img" aria-label="blank">\N{NO-BREAK SPACE}</span>'
        return f'<span class="xm-value" role="group" aria-label="{self.name(box)}">{html}</span>'

    def tick(self, box: Box, option: str, name: str, place: str) -> str:
        """``place`` has the attributes that put it on the figure."""
        mark = f' role="img" aria-label="{name}: marked">×' if option in self.given(box) else ">"
        return f'<span {place}><span class="xm-ticked"{mark}</span></span>'

    def set_out(self, box: Box, options: list[list[str]]) -> str:
        """A box that has no slot, or those ``options`` of a subset that have none."""
        return self.judged(box, self.field(box))

    def figure(self, figure: Figure) -> str:
        slots = [
            shape for shape in figure["shapes"] if shape["type"] == "slot" and shape["box"] in self.boxes
        ]
        if not slots:
            return super().figure(figure)
        slots.sort(key=self._tab_order)
        lines = "".join(self._line(slot) for slot in slots)
        clickable = f'<svg viewBox="{view_box(figure)}" aria-hidden="true">{lines}</svg>' * bool(lines)
        return self.framed(figure, clickable + "".join(self._slot(figure, s) for s in slots), least=0.85)

    def _tab_order(self, slot: Slot) -> tuple[int, int]:
        options = [option for option, _ in self.boxes[slot["box"]]["options"]]
        return list(self.boxes).index(slot["box"]), options.index(slot["option"]) if slot["option"] else 0

    def _line(self, slot: Slot) -> str:
        if not slot["line"] or slot["option"] is None:
            return ""
        on = " xm-on" * (slot["option"] in self.given(self.boxes[slot["box"]]))
        return (
            f'<path class="xm-line{on}" d="M{coordinates(slot["line"])}"'
            f' data-name="{escape(field_name(slot["box"]))}" data-value="{escape(slot["option"])}"/>'
        )

    def _slot(self, figure: Figure, slot: Slot) -> str:
        box = self.boxes[slot["box"]]
        left = (slot["x"] - figure["left"]) / figure["width"]
        top = (slot["y"] - figure["top"]) / figure["height"]
        style = f"left:{left:.2%};top:{top:.2%};--width:{slot['width']:g};--height:{slot['height']:g}"
        if slot["option"] is None:
            return f'<span class="xm-slot" style="{style}">{self.box(box["id"])}</span>'
        text = next(text for option, text in box["options"] if option == slot["option"])
        name = f"{self.name(box)}: {escape(plain(text))}"
        return self.tick(box, slot["option"], name, f'class="xm-slot xm-tick" style="{style}"')


class Inputs(Entered):
    """Native inputs that hold the last response. They look the same whatever the key is."""

    def __init__(self, problem: StoredProblem, maths: Maths, attempt: Attempt, *, editable: bool) -> None:
        super().__init__(problem, maths, attempt)
        self.disabled = "" if editable else " disabled"

    def _attributes(self, box: Box) -> str:
        invalid = f' aria-invalid="true" aria-describedby="xm-errors-{self.part_index[box["id"]]}"'
        state = invalid * (box["id"] in self.attempt.errors) + self.disabled
        return f'name="{escape(field_name(box["id"]))}"{state}'

    def field(self, box: Box) -> str:
        if box["kind"] == "subset":
            return self._options(box, box["options"])
        named = f'{self._attributes(box)} aria-label="{self.name(box)}"'
        if box["kind"] == "select":
            options = "".join(
                f'<option value="{escape(option)}"{" selected" * (option in self.given(box))}>'
                f"{escape(plain(text, '−'))}</option>"
                for option, text in box["options"]
            )
            nothing = '<option value="" aria-label="no answer"></option>'
            return f'<select class="mathjax_ignore" {named}>{nothing}{options}</select>'
        typed = f' value="{escape(" ".join(self.given(box)))}"' * bool(self.given(box))
        names = ' autocapitalize="off"' * (box["kind"] == "order")
        return f'<input type="text" {named}{typed} autocomplete="off"{names}>'

    def tick(self, box: Box, option: str, name: str, place: str) -> str:
        named = f' aria-label="{name}"'
        return f"<label {place}>{self._toggle(box, option, named)}</label>"

    def set_out(self, box: Box, options: list[list[str]]) -> str:
        if box["kind"] == "order":
            return self._order(box)
        many = box["kind"] == "select" and len(box["options"]) > _RADIOS_AT_MOST
        if box["kind"] == "number" or many:
            return self.box(box["id"])
        # With every tick on the figure, a sign here would seem to judge "None of them".
        return self.judged(box, self._options(box, options)) if options else self._options(box, [])

    def _toggle(self, box: Box, option: str, more: str = "") -> str:
        kind = "checkbox" if box["kind"] == "subset" else "radio"
        checked = " checked" * (option in self.given(box))
        return f'<input type="{kind}" {self._attributes(box)} value="{escape(option)}"{checked}{more}>'

    def _options(self, box: Box, options: list[list[str]]) -> str:
        offered = [*options, [NONE, NONE_TEXT]] if box["kind"] == "subset" else options
        labels = "".join(
            f"<label>{self._toggle(box, option)}<span>{self.text(text)}</span></label>"
            for option, text in offered
        )
        stacked = box["kind"] == "choice" or any(len(plain(text)) > 24 for _, text in offered)
        kind = "xm-options" + " xm-stacked" * stacked
        return f'<span class="{kind}" role="group" aria-label="{self.name(box)}">{labels}</span>'

    def _order(self, box: Box) -> str:
        if self.disabled:
            return self.box(box["id"])
        buttons = "".join(
            f'<button type="button" data-add="{escape(plain(text))}" aria-label="Add {escape(plain(text))}">'
            f"{self.text(text)}</button>"
            for _, text in box["options"]
        )
        buttons = f'<span class="xm-buttons">{buttons}<button type="button">Undo</button></span>'
        return f'<span class="xm-ordering">{self.box(box["id"])}{buttons}</span>'
