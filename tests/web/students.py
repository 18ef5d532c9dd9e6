"""Answers of several qualities to any problem, and giving them in a browser."""

from exactam.problem.follow import followed, sources
from exactam.problem.marking import as_responses, mark
from exactam.problem.rounding import stored_number
from exactam.problem.structure import NONE
from exactam.problem.text import plain
from exactam.targets.html.attempt import all_boxes
from exactam.targets.html.inline import field_name


def right(problem):
    return {box: value for part in problem["parts"] for box, value in as_responses(part).items()}


def partly(problem):
    """Every other box right and the rest blank, or None if there is only one."""
    key = list(right(problem).items())
    return dict(key[::2]) if len(key) > 1 else None


def wrong(problem):
    """One box answered, for no marks."""
    for box in all_boxes(problem).values():
        options = [option for option, _ in box["options"]]
        lists = [[NONE]] * (box["kind"] == "subset") + [[option] for option in options]
        for value in {"number": ["98765"], "subset": lists, "order": lists}.get(box["kind"], options):
            if mark(problem, {box["id"]: value}).score == 0:
                return {box["id"]: value}
    return None


def slipped(problem):
    """One wrong number, carried rightly through the boxes that follow from it; None if none does."""
    boxes = all_boxes(problem).values()
    for slip in dict.fromkeys(
        source for box in boxes if box["follows"] for source in sources(box["follows"])
    ):
        responses = right(problem)
        responses[slip] = "97"
        for box in [box for box in boxes if box["follows"] and box["id"] != slip] * len(boxes):
            numbers = {
                one["id"]: stored_number(responses[one["id"]]) for one in boxes if one["kind"] == "number"
            }
            finite = {name: number for name, number in numbers.items() if not isinstance(number, float)}
            responses[box["id"]] = [*followed(box["follows"], finite), responses[box["id"]]][0]
        marks = mark(problem, responses)
        if not marks.errors and any("follows" in part.verdicts.values() for part in marks.parts.values()):
            return responses
    return None


def _controls(page, box):
    return page.locator(f'[name="{field_name(box["id"])}"]')


def click_in(page, problem, responses, *, stock=False):
    """Answer by mouse wherever there is something to click. Stock elements use small letters for choices."""
    boxes = all_boxes(problem)
    for box_id, value in responses.items():
        box, controls = boxes[box_id], _controls(page, boxes[box_id])
        if box["kind"] == "number":
            controls.fill(value)
        elif box["kind"] == "order":
            buttons = page.locator(".xm-ordering", has=controls).locator("button")
            for option in value:
                buttons.nth([one for one, _ in box["options"]].index(option)).click()
        elif box["kind"] == "select" and controls.count() == 1:
            controls.select_option(value)
        else:
            for option in value if box["kind"] == "subset" else [value]:
                option = option.lower() if stock and box["kind"] == "choice" else option
                controls.and_(page.locator(f'[value="{option}"]')).click()


def type_in(page, problem, responses):
    """Answer by keyboard alone, from the top of the page, and stop on the button that marks."""
    boxes = {field_name(box_id): box for box_id, box in all_boxes(problem).items()}
    for _ in range(1000):
        page.keyboard.press("Tab")
        name, kind, option = page.evaluate("(e => [e.name, e.type, e.value])(document.activeElement)")
        if name == "mark":
            return
        if name not in boxes:
            continue
        box = boxes[name]
        value, texts = responses[box["id"]], dict(box["options"])
        if kind == "text":
            page.keyboard.type(
                value if box["kind"] == "number" else " ".join(plain(texts[one]) for one in value)
            )
        elif kind == "checkbox" and option in value:
            page.keyboard.press("Space")
        elif kind != "checkbox":
            page.keyboard.press("Space" if kind == "radio" else "ArrowDown")
            for _ in range(list(texts).index(value)):
                page.keyboard.press("ArrowDown")
    raise AssertionError("Tab never reaches the button that marks")
