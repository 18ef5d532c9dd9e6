"""The XML is read back by the rules of Moodle's cloze parser, and its marks are compared with ours."""

import base64
import html
import re
from fractions import Fraction

import pytest
from lxml import etree

from exactam import build, mark
from exactam.building import write_targets
from exactam.problem.marking import as_responses
from exactam.targets.job import Job
from exactam.targets.lms import moodle
from exactam.targets.lms.banks import System, banks

FIELD = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.S)


def decoded(text):
    once = re.sub(r"&(?:\w+|#\w+);", lambda entity: html.unescape(entity[0]), text)
    return once.replace(r"\}", "}").replace(r"\#", "#")


def fields(question):
    """Each field's weight, type and answers, as (share, text, feedback)."""
    if question.get("type") == "multichoice":
        answers = [
            (Fraction(one.get("fraction")) / 100, one.findtext("text"), one.findtext("feedback/text"))
            for one in question.findall("answer")
        ]
        return [(1, "MULTICHOICE", answers)]
    found = []
    for weight, kind, body in FIELD.findall(question.findtext("questiontext/text")):
        answers = []
        for one in re.split(r"(?<!\\)~", body):
            share, text = re.fullmatch(r"(=|%-?\d+%|)(.+)", one, re.S).groups()
            text, _, says = re.sub(r"(?<!\\)#", "\0", text, count=1).partition("\0")
            share = Fraction(1) if share == "=" else Fraction(share.strip("%") or 0) / 100
            answers.append((share, decoded(text), decoded(says)))
        found.append((int(weight), kind, answers))
    return found


def hit(field, box, typed):
    """The answer that Moodle matches, if any."""
    _, kind, answers = field
    if kind != "NUMERICAL":
        return answers[[option for option, _ in box["options"]].index(typed)]
    ranges = ((one, *map(Fraction, one[1].split(":"))) for one in answers)
    return next((one for one, key, slack in ranges if abs(Fraction(typed) - key) <= slack), (0, "", ""))


def as_typed(box, value, places):
    if box["kind"] != "number" or not places:
        return value
    scaled = Fraction(value) * 10**places
    return str(Fraction(int(scaled + Fraction(1, 2) * (1 if scaled > 0 else -1)), 10**places))


@pytest.fixture(scope="module")
def exported(every_form, tmp_path_factory):
    job = Job(tmp_path_factory.mktemp("moodle"), versions=3)
    [written] = write_targets(every_form, ["moodle"], job)
    drawn = banks(every_form, job, System(moodle._LIMITS, False, lambda variant, _: variant))
    root = etree.parse(written.folder, etree.XMLParser(huge_tree=True)).getroot()
    questions = [one for one in root if one.get("type") != "category"]
    return written, root, list(zip(questions, [one for bank in drawn for one in bank.items], strict=True))


def boxes_in_page_order(question, variant):
    """Fields follow the page, so a table may put them in another order than the part lists them."""
    page = moodle._Cloze(variant)
    order = []
    page._field = lambda box_id, stacked: order.append(box_id) or ""
    page.blocks(variant.problem["statement"]), page.parts()
    return dict(zip(order, fields(question), strict=True))


def test_right_wrong_and_blank_answers_score_as_ours_do(exported):
    for question, variant in exported[2]:
        problem, by_box = variant.problem, boxes_in_page_order(question, variant)
        total = sum(weight for weight, _, _ in by_box.values())
        for part in problem["parts"]:
            for box in part["boxes"]:
                box["follows"] = None
        for part in problem["parts"]:
            tries = [as_responses(part), *(as_responses(part, wrong["values"]) for wrong in part["mistakes"])]
            for number, responses in enumerate(tries):
                given = {
                    box["id"]: (box, as_typed(box, responses[box["id"]], variant.places[part["id"]]))
                    for box in part["boxes"]
                    if not responses[box["id"]].endswith("inf")
                }
                shares = {name: hit(by_box[name], box, typed)[0] for name, (box, typed) in given.items()}
                theirs = Fraction(sum(by_box[name][0] * share for name, share in shares.items()), total)
                ours = mark(problem, {name: typed for name, (_, typed) in given.items()})
                assert str(theirs) == str(ours.score), (variant.name, part["id"], responses)
                assert (ours.parts[part["id"]].score == 1) == (number == 0), (variant.name, responses)


def test_no_answer_costs_marks_and_every_field_has_a_key(exported):
    for question, variant in exported[2]:
        for _, _, answers in fields(question):
            assert {share for share, _, _ in answers} - {0} == {1}, variant.name
        assert question.findtext("penalty") == "0"


def test_a_named_mistake_gets_feedback(exported):
    for question, variant in exported[2]:
        named = any(
            not any(str(value).endswith("inf") for value in wrong["values"])
            for part in variant.problem["parts"]
            for wrong in part["mistakes"]
        )
        assert not named or any(says for _, _, answers in fields(question) for _, _, says in answers)


def test_every_image_is_packaged_where_it_is_used_and_has_alt_text(exported):
    areas = exported[1].findall("question/questiontext") + exported[1].findall("question/generalfeedback")
    assert any(area.findall("file") for area in areas)
    for area in areas:
        images = etree.HTML(area.findtext("text")).findall(".//img")
        files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in area.findall("file")}
        assert {image.get("src") for image in images} == set(files)
        assert all(image.get("alt") for image in images)
        assert all(etree.fromstring(base64.b64decode(data)).tag.endswith("svg") for data in files.values())


def test_each_problem_has_a_category(exported, every_form):
    paths = [one.findtext("category/text").split("/") for one in exported[1] if one.get("type") == "category"]
    assert len({tuple(path) for path in paths}) == len(every_form.groups)
    assert {(len(path), path[1]) for path in paths} == {(3, "A∕B <i>&")}


def test_typed_text_stays_text(exported):
    question = next(question for question, variant in exported[2] if variant.name == "question-1 1")
    source = question.findtext("questiontext/text")
    shown = "".join(etree.HTML(source).itertext())
    assert shown.replace("\u2060", "").startswith(r"Is <b>&amp; \(x\) {1:NUMERICAL:=1} {#1} $$ ]]> a set")
    assert not FIELD.search(source)
    assert re.findall(r"\\\((.*?)\\\)|\$\$", shown) == [r"\{1, \frac{1}{2}\}"]
    assert "secret-seed" not in exported[0].folder.read_text("utf-8")


@pytest.mark.parametrize("text", ["a } # ~ & &lt; b", r"\(\{1\}\)", "=1", "%50%", "&#x27;~"])
def test_cloze_delimiters_survive(text):
    body = f"{{1:MULTICHOICE_V:%0%{moodle._protected(text)}#{moodle._protected(text)}~=b}}"
    question = etree.Element("question", type="cloze")
    etree.SubElement(etree.SubElement(question, "questiontext"), "text").text = body
    [(_, _, [(share, answer, says), _])] = fields(question)
    assert (share, html.unescape(answer), html.unescape(says)) == (0, *[html.unescape(text)] * 2)


def test_build_names_the_parts_that_it_changed(exported):
    [note] = [note for note in exported[0].notes if note.startswith("game-tree-pruning-1")]
    assert '"pruned" is multiple choice, since its answer is a set' in note


def test_a_pool_never_gives_a_form_twice(tmp_path):
    forms = ["game-tree/pruning", "fairness/parity", "pinhole/projection"]
    (tmp_path / "b.toml").write_text(f'title = "T"\nseed = "s"\n[[problems]]\nforms = {forms}\npick = 2\n')
    [written] = build(tmp_path / "b.toml", "moodle", tmp_path, versions=2)
    categories = []
    for question in etree.parse(written.folder).getroot():
        if question.get("type") == "category":
            categories.append(set())
        else:
            categories[-1].add(question.findtext("name/text").split()[0])
    first, second = categories
    assert len(first | second) == 3
    assert not first & second
