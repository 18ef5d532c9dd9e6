import zipfile
from fractions import Fraction

import pytest
from lxml import etree

from exactam import build, mark
from exactam.building import write_targets
from exactam.problem.structure import is_choice
from exactam.targets.job import Job
from exactam.targets.lms import canvas
from exactam.targets.lms.banks import System, banks


def parsed(package, ending):
    [name] = [name for name in package.namelist() if name.endswith(ending)]
    root = etree.fromstring(package.read(name))
    for node in root.iter():
        node.tag = etree.QName(node).localname
    return root


def quiz_of(package):
    return parsed(package, parsed(package, "imsmanifest.xml").find("resources/resource/file").get("href"))


@pytest.fixture(scope="module")
def exported(every_form, tmp_path_factory):
    job = Job(tmp_path_factory.mktemp("canvas"), versions=2)
    [written] = write_targets(every_form, ["canvas"], job)
    drawn = banks(every_form, job, System(canvas._LIMITS, True, lambda variant, _: variant))
    package = zipfile.ZipFile(written.folder)
    variants = [one for bank in drawn for one in bank.items]
    return written, package, list(zip(quiz_of(package).iter("item"), variants, strict=True))


def test_one_group_for_each_problem_picks_one_for_its_points(exported, every_form):
    groups = quiz_of(exported[1]).findall("assessment/section/section")
    assert [Fraction(group.findtext(".//points_per_item")) for group in groups] == [
        Fraction(str(group.points)) for group in every_form.groups
    ]
    assert {group.findtext(".//selection_number") for group in groups} == {"1"}
    idents = [node.get("ident") for node in [*groups, *(item for item, _ in exported[2])]]
    assert len(set(idents)) == len(idents)


def test_the_key_scores_and_nothing_else_does(exported):
    kinds = set()
    for item, variant in exported[2]:
        [part] = variant.problem["parts"]
        [box] = part["boxes"]
        [scoring] = item.xpath(".//respcondition[setvar]")
        kinds.add(item.findtext(".//fieldentry"))
        if is_choice(part):
            labels = [label.get("ident") for label in item.iter("response_label")]
            for label, (letter, _) in zip(labels, box["options"], strict=True):
                ours = mark(variant.problem, {box["id"]: letter}).score
                assert ours == (label == scoring.findtext(".//varequal")), variant.name
            continue
        low, high = (round(Fraction(scoring.findtext(f".//{end}")), 4) for end in ("vargte", "varlte"))
        places = variant.places[part["id"]]
        key = Fraction(box["keys"][0])
        assert low <= round(key, places) <= high, variant.name
        assert low <= round(key, 4) <= high, variant.name
        assert not low <= 0 <= high, variant.name
        assert not places or f"rounded to {places} place" in item.findtext("presentation/material/mattext")
        for [value] in (wrong["values"] for wrong in part["mistakes"]):
            assert value.endswith("inf") or not low <= round(Fraction(value), places or 4) <= high, (
                variant.name
            )
    assert kinds == {"multiple_choice_question", "numerical_question"}


def test_images_are_packaged_and_no_solved_figure_is(exported):
    _, package, items = exported
    listed = {file.get("href") for file in parsed(package, "imsmanifest.xml").iter("file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    used = set()
    for item, _ in items:
        page = etree.HTML(item.findtext("presentation/material/mattext"))
        assert not page.xpath("//svg | //script | //img[not(@alt != '')]")
        used.update(page.xpath("//img/@src"))
        assert not any("<img" in text.text for text in item.findall("itemfeedback//mattext"))
        feedback = {one.get("ident") for one in item.findall("itemfeedback")}
        assert {one.get("linkrefid") for one in item.iter("displayfeedback")} == feedback
    assert used == {name for name in listed if name.endswith(".png")} != set()
    assert all(package.read(name).startswith(b"\x89PNG") for name in used)


def test_results_are_hidden_and_the_quiz_is_unpublished(exported):
    settings = parsed(exported[1], "assessment_meta.xml")
    assert [settings.findtext(tag) for tag in ("title", "hide_results", "available")] == [
        "A/B <i>&",
        "always",
        "false",
    ]


def test_a_key_of_zero_becomes_a_choice_and_build_says_so(exported):
    assert any(note.startswith("question-2") and "a key is 0" in note for note in exported[0].notes)
    [item] = {item.findtext(".//fieldentry") for item, variant in exported[2] if "question-2" in variant.name}
    assert item == "multiple_choice_question"


def test_typed_text_stays_text(exported):
    item = next(item for item, variant in exported[2] if variant.name == "question-1 1")
    texts = ["".join(etree.HTML(text.text).itertext()).replace("\u2060", "") for text in item.iter("mattext")]
    assert texts[0].startswith(r"Is <b>&amp; \(x\) {1:NUMERICAL:=1} {#1} $$ ]]> a set")
    assert texts[1:4] == ["a } # ~ & < \\", "=1", "%50% off"]


def test_a_rebuild_gives_the_same_bytes(tmp_path):
    (tmp_path / "b.toml").write_text('title = "T"\nseed = "s"\n[[problems]]\nform = "game-tree/pruning"\n')
    one, two = (build(tmp_path / "b.toml", "canvas", tmp_path / name, versions=2)[0] for name in "ab")
    assert one.folder.read_bytes() == two.folder.read_bytes()
