"""The files of a course: what they say, and what a rebuild does to them."""

import json
import os
from pathlib import Path

import jsonschema
import pytest

from exactam.errors import InputError
from tests.web.blueprints import FORMS, SECRET, build, own_questions, run_questions

ASSESSMENT = "courseInstances/main/assessments/exam-3/infoAssessment.json"
DATES = {"timezone": "America/Chicago", "opens": "2027-03-10T09:00:00", "closes": "2027-03-10T11:00:00"}
EVERYTHING = DATES | {
    "solutions": "2027-03-12T06:00:00Z",
    "time_limit": 45,
    "password": "sesame",
    "extra_time": {"Double": 2, "Extra time": 1.5},
    "attempts": [100, 50],
}
POOL = {"forms": FORMS[:3], "pick": 2, "points": 2.5, "section": "Pool", "id": "pool"}


def read(path):
    return json.loads(path.read_text("utf-8"))


def edit(path, **changes):
    path.write_text(json.dumps(read(path) | changes))


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def built(folder, problems=None, **settings):
    return build(folder, problems or own_questions(), **settings)[1]


@pytest.fixture
def theirs(tmp_path):
    """An instructor's course in another time zone."""
    course = tmp_path / "theirs"
    (course / "courseInstances/Sp27").mkdir(parents=True)
    (course / "infoCourse.json").write_text('{"name": "CS 1", "timezone": "America/New_York"}')
    (course / "courseInstances/Sp27/infoCourseInstance.json").write_text('{"longName": "Spring"}')
    return course


@pytest.mark.parametrize(
    "settings", [{"online": EVERYTHING}, {"kind": "homework", "online": DATES}, {"kind": "practice"}]
)
def test_the_course_fits_prairielearns_schemas(tmp_path, settings):
    if "PRAIRIELEARN_SCHEMAS" not in os.environ:
        pytest.skip("PRAIRIELEARN_SCHEMAS does not name the folder with PrairieLearn's JSON schemas")
    course = built(tmp_path, [*own_questions(), POOL], instructions="Hello", **settings).folder
    patterns = {
        "infoCourse": "infoCourse.json",
        "infoCourseInstance": "courseInstances/*/*.json",
        "infoAssessment": ASSESSMENT,
        "infoQuestion": "questions/**/info.json",
        "infoElementCourse": "elements/*/info.json",
    }
    for name, pattern in patterns.items():
        schema, paths = (
            read(Path(os.environ["PRAIRIELEARN_SCHEMAS"]) / f"{name}.json"),
            list(course.glob(pattern)),
        )
        assert paths
        for path in paths:
            jsonschema.Draft7Validator(schema).validate(read(path))


def test_defaults_hide_the_exam_its_keys_and_the_seed(tmp_path):
    written = built(tmp_path)
    settings = read(written.folder / ASSESSMENT)
    assert settings["accessControl"] == [] and "Students cannot see it" in written.notes[0]
    assert settings["allowRealTimeGrading"] is False
    assert {read(path)["showCorrectAnswer"] for path in written.folder.glob("questions/**/info.json")} == {
        False
    }
    assert not any(SECRET.encode() in content for content in files(written.folder).values())
    assert not [name for name in files(written.folder) if "/generators/" in name or "/solvers/" in name]


def test_an_exam_with_everything(tmp_path):
    course = built(tmp_path, [*own_questions(), POOL], online=EVERYTHING, instructions="<{{a}}>").folder
    settings = read(course / ASSESSMENT)
    everyone, extra, double = settings["accessControl"]
    assert everyone == {
        "dateControl": {
            "release": {"date": "2027-03-10T09:00:00"},
            "due": {"date": "2027-03-10T11:00:00"},
            "durationMinutes": 45,
            "password": "sesame",
        },
        "afterComplete": {"questions": {"hidden": True, "visibleFromDate": "2027-03-12T00:00:00"}},
    }
    assert extra["dateControl"] == {"due": {"date": "2027-03-10T11:23:00"}, "durationMinutes": 68}
    assert (double["labels"], double["dateControl"]["durationMinutes"]) == (["Double"], 90)
    (typed, chosen), [pool] = (zone["questions"] for zone in settings["zones"])
    assert (typed["points"], chosen["points"], chosen["allowRealTimeGrading"]) == ([1, 0.5], 1, False)
    assert (pool["numberChoose"], [one["points"] for one in pool["alternatives"]]) == (2, [[2.5, 1.25]] * 3)
    assert (settings["number"], settings["zones"][1]["title"]) == ("3", "Pool")
    assert "&lt;&#123;&#123;a}}&gt;" in settings["text"]
    instance = read(course / "courseInstances/main/infoCourseInstance.json")
    assert {label["name"] for label in instance["studentLabels"]} == {"Double", "Extra time"}
    assert instance["publishing"]["startDate"] <= DATES["opens"] < instance["publishing"]["endDate"]


def test_verbatim_rules(tmp_path):
    rules = [
        {"integrations": {"prairieTest": {"exams": [{"examUuid": "5719ebfe-ad20-42b1-b0dc-c47f0f714871"}]}}},
        {"labels": ["Late"], "dateControl": {"due": {"date": None}}},
    ]
    first, second = read(built(tmp_path, online={"access_control": rules}).folder / ASSESSMENT)[
        "accessControl"
    ]
    assert second.pop("uuid") and [first, second] == rules


@pytest.mark.parametrize(
    ("online", "says"),
    [
        ({"opens": DATES["opens"]}, "prairielearn.opens: a date needs a time zone"),
        (DATES | {"timezone": "America/Chicgo"}, 'Did you mean "America/Chicago"?'),
        (DATES | {"closes": DATES["opens"]}, 'closes: this must be later than "opens"'),
        (DATES | {"closes": None, "solutions": DATES["closes"]}, 'solutions: this needs "closes"'),
        (
            EVERYTHING | {"solutions": "2027-03-10T11:30"},
            "students can still be working until 2027-03-10 11:45",
        ),
        (DATES | {"access_control": [{}]}, '"access_control" replaces this'),
        ({"extra_time": {"Slow": 2}}, "something to extend"),
        ({"attempts": [100, 40, 60]}, "a later try cannot be worth more"),
        ({"attempts": [90, 40]}, "the first try is worth 100"),
        ({"instance": "../up"}, "instance: use only letters"),
    ],
)
def test_bad_settings_are_refused_and_nothing_is_written(tmp_path, online, says):
    with pytest.raises(InputError, match=r"blueprint\.json: prairielearn\.") as refusal:
        built(tmp_path, online=online)
    assert says in str(refusal.value)
    assert list(files(tmp_path)) == ["blueprint.json"]


def test_rebuilds_are_identical_and_uuids_survive_changes(tmp_path):
    def uuids():
        return {path: read(path)["uuid"] for path in course.rglob("info*.json") if "uuid" in read(path)}

    problems = [*own_questions(), {"form": FORMS[0], "count": 2}]
    course = built(tmp_path, problems, online=EVERYTHING).folder
    first, before = files(course), uuids()
    assert len(set(before.values())) == len(before) == 6
    assert files(built(tmp_path, problems, online=EVERYTHING).folder) == first
    assert files(built(tmp_path / "elsewhere", problems, online=EVERYTHING).folder) == first
    built(tmp_path, [problems[2] | {"format": "choice", "options": {"difficulty": "hard"}}, *problems[1::-1]])
    assert uuids() == before
    built(tmp_path, problems, sitting="makeup")
    assert len(set(uuids().values())) == 11


def test_a_rebuild_keeps_edits(tmp_path):
    path = built(tmp_path, online=DATES).folder / ASSESSMENT
    rules = [*read(path)["accessControl"], {"uuid": "for one student"}]
    edit(path, accessControl=rules, module="Games", number="7", uuid="theirs")
    for _ in range(2):
        written = built(tmp_path, own_questions()[:1], online=DATES | {"time_limit": 30})
        settings = read(path)
        assert (settings["accessControl"], settings["module"], settings["number"]) == (rules, "Games", "7")
        assert len(settings["zones"][0]["questions"]) == 1
        assert "access rules were edited and are kept" in written.notes[0]
    assert not (written.folder / "questions/exactam/main/exam-3/chosen").exists()
    with pytest.raises(InputError, match="number: both this and the blueprint have been changed"):
        built(tmp_path, online={"number": "8"})
    built(tmp_path, force=True)
    assert (read(path)["accessControl"], read(path)["uuid"]) == ([], "theirs")


def test_an_edited_question_is_not_overwritten(tmp_path):
    course = built(tmp_path).folder
    (course / "questions/exactam/main/exam-3/typed/question.html").write_text("mine")
    before = files(course)
    with pytest.raises(InputError, match="has been edited"):
        built(tmp_path, instructions="new")
    assert files(course) == before


def test_adding_to_a_course_touches_none_of_its_files(tmp_path, theirs):
    before = files(theirs)
    built(tmp_path, into=theirs, online=DATES)
    assert before.items() <= files(theirs).items()
    settings = read(theirs / ASSESSMENT.replace("main", "Sp27"))
    assert settings["accessControl"][0]["dateControl"]["release"] == {"date": "2027-03-10T10:00:00"}


def test_a_course_that_does_not_fit_is_refused(tmp_path, theirs):
    def refused(says, course=theirs, **online):
        before = files(course)
        with pytest.raises(InputError, match=says):
            built(tmp_path, into=course, online=online)
        assert files(course) == before

    refused("not a PrairieLearn course", theirs / "courseInstances")
    refused('unknown course instance "Sp72"', instance="Sp72")
    refused('no student label "Double"', **DATES, extra_time={"Double": 2})
    (taken := theirs / ASSESSMENT.replace("main", "Sp27")).parent.mkdir(parents=True)
    taken.write_text('{"title": "Their own exam 3"}')
    refused("was not written by exactam")
    (theirs / "courseInstances/Fa27").mkdir()
    (theirs / "courseInstances/Fa27/infoCourseInstance.json").write_text("{}")
    refused("has the instances Fa27, Sp27")


def test_another_assessment_changes_nothing_that_this_one_runs(tmp_path):
    course = built(tmp_path, online=DATES).folder
    before = files(course)
    later = {"timezone": "UTC", "opens": "2029-01-01T00:00"}
    built(tmp_path, [{"form": FORMS[0]}], title="Homework 1", kind="homework", online=later)
    after = files(course)
    changed = {name.rpartition("/")[2] for name, content in before.items() if after.get(name) != content}
    assert changed == {".exactam-files.json", "infoCourse.json", "infoCourseInstance.json"}
    publishing = read(course / "courseInstances/main/infoCourseInstance.json")["publishing"]
    assert publishing["startDate"] == DATES["opens"] and publishing["endDate"] > later["opens"]
    for path in course.glob("serverFilesCourse/*/main/homework-1/**/*.py"):
        path.write_text("raise SystemExit('another release')")
    [result], _ = run_questions(course, [{"qid": "exactam/main/exam-3/typed", "seed": 1}])
    assert "of 100?" in result["question"]
