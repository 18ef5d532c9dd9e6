"""Blueprints for the tests, which name no family."""

import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

from exactam.building import load_plan, write_targets
from exactam.forms.catalogue import Catalogue
from exactam.targets.job import Job
from exactam.targets.prairielearn import bytecode

FORMS = [form.name for form in Catalogue().all() if form.built_in]
FORMATS = ("entry", "choice")
SECRET = "a secret that must stay out of the course"


def every_form():
    return [{"form": form, "format": format} for form in FORMS for format in FORMATS]


def build(folder, problems, *, into=None, force=False, sitting="main", online=None, **settings):
    """Build into ``folder``/prairielearn, or ``into`` a course. Returns the plan and what was written."""
    folder.mkdir(parents=True, exist_ok=True)
    blueprint = {"title": "Exam 3", "seed": SECRET, **settings, "problems": problems}
    path = folder / "blueprint.json"
    path.write_text(json.dumps(blueprint | {"prairielearn": online or {}}, default=str))
    plan = load_plan(path, sitting)
    [written] = write_targets(plan, ["prairielearn"], Job(folder, course=into), force=force)
    return plan, written


def compiled_for_this_python():
    """Build as though PrairieLearn ran the Python that runs the tests."""
    return patch.object(bytecode, "SERVER_PYTHON", f"{sys.version_info.major}.{sys.version_info.minor}")


def questions(plan):
    return [question for group in plan.groups for question in group.questions]


def run_questions(course, jobs):
    """Run jobs of ``standin.py`` with no gmpy2, as in PrairieLearn.

    Returns the results and, for each module that was imported, whether it had to be compiled.
    """
    done = subprocess.run(
        [sys.executable, "-B", "-W", "error", str(Path(__file__).with_name("standin.py")), str(course)],
        input=json.dumps(jobs),
        capture_output=True,
        text=True,
        env=os.environ | {"SYMPY_GROUND_TYPES": "python"},
    )
    # PrairieLearn files any output as a course issue.
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    output = json.loads(done.stdout)
    return output["results"], output["modules"]


def own_questions():
    """A typed and a multiple-choice question that need no family, and so are quick to build."""
    return [
        {"id": "typed", "question": "What is $1/3$ of 100?", "answer": "100/3"},
        {
            "id": "chosen",
            "question": "Pick <b>{{x}}</b>.",
            "choices": ["$a<b$", "<i>&", "{{y}}"],
            "answer": "B",
        },
    ]
