"""PrairieLearn's phases without its server, as a program: ``standin.py COURSE`` reads jobs on standard input.

It runs only what is in the course, and passes the data through PrairieLearn's JSON limits after each phase.
"""

import json
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import chevron
import lxml.html

OURS = "exactam", "exactam_rendering"
STUDENT, STAFF = "/pl/course_instance/1", "/pl/course_instance/1/instructor"


def through_json(value):
    """What comes back from the database: keys reordered, whole floats as integers, nothing but JSON."""
    if isinstance(value, dict):
        assert all(type(key) is str for key in value)
        return {key: through_json(value[key]) for key in sorted(value, key=lambda key: (len(key), key))}
    if isinstance(value, list):
        return [through_json(item) for item in value]
    assert value is None or type(value) in (bool, int, float, str), repr(value)
    if isinstance(value, str):
        assert "\0" not in value
    elif type(value) in (int, float):
        assert abs(value) < 2**53
        return int(value) if value == int(value) else value
    return value


def run_file(path):
    names = {"__file__": str(path)}
    exec(compile(path.read_text("utf-8"), str(path), "exec"), names)
    return names


class Question:
    def __init__(self, course, qid):
        self.course, self.folder = course, course / "questions" / qid
        self.server = run_file(self.folder / "server.py")

    def generate(self, seed):
        data = {"params": {}, "correct_answers": {}, "variant_seed": seed, "options": {}}
        self.server["generate"](data)
        data = through_json(data)
        # The stock element's own ``prepare`` would refuse options that are already stored.
        assert not self.element(data).xpath("//pl-multiple-choice")
        self.server["prepare"](data)
        return through_json(data)

    def element(self, data):
        return lxml.html.fragment_fromstring(
            chevron.render((self.folder / "question.html").read_text("utf-8"), data)
        )

    def phase(self, name, data):
        element = self.element(data)
        folder = self.course / "elements" / element.tag
        controller = run_file(folder / json.loads((folder / "info.json").read_text())["controller"])
        result = controller[name](lxml.html.tostring(element), data)
        data.update(through_json(data))
        return result

    def fresh(self, variant, **more):
        empty = ("raw_submitted_answers", "submitted_answers", "format_errors", "partial_scores", "feedback")
        return through_json(variant) | {name: {} for name in empty} | more

    def submit(self, variant, posted):
        data = self.fresh(variant, raw_submitted_answers=posted)
        self.phase("parse", data)
        if not data["format_errors"]:
            self.phase("grade", data)
        return data

    def render(self, data, panel, base_url=STUDENT, manual_grading=False):
        options = {"base_url": base_url}
        return self.phase(
            "render",
            data | {"panel": panel, "editable": True, "manual_grading": manual_grading, "options": options},
        )


def run(course, job):
    """A job has a "qid", a "seed" or a stored "variant", and perhaps fields that are "posted"."""
    question = Question(course, job["qid"])
    variant = job.get("variant") or question.generate(job["seed"])
    data = question.submit(variant, job["posted"]) if "posted" in job else question.fresh(variant)
    tests = {}
    for kind in job.get("tests", ()):
        expected = question.fresh(variant, test_type=kind)
        question.phase("test", expected)
        found = question.submit(variant, expected["raw_submitted_answers"])
        question.render(found, "submission")
        tests[kind] = [
            {
                "errors": sorted(one["format_errors"]),
                "scores": {} if one["format_errors"] else one["partial_scores"],
            }
            for one in (expected, found)
        ]
    choices = {
        name: variant["params"][name]
        for name in question.element(variant).xpath("//pl-multiple-choice/@answers-name")
    }
    panels = {
        panel: question.render(data, panel, **job.get("page", {}))
        for panel in ("question", "submission", "answer")
    }
    return {"variant": variant, "data": data, "tests": tests, "choices": choices, **panels}


if __name__ == "__main__":
    course = Path(sys.argv[1])
    sys.path.insert(0, str(course / "serverFilesCourse"))
    results = [run(course, job) for job in json.load(sys.stdin)]
    ours = {name: module for name, module in sys.modules.items() if name.partition(".")[0] in OURS}
    assert all(Path(module.__file__).is_relative_to(course) for module in ours.values()), ours
    compiled_now = {name: type(module.__loader__) is SourceFileLoader for name, module in ours.items()}
    json.dump({"results": results, "modules": compiled_now}, sys.stdout)
