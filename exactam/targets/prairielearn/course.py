"""Writing one assessment, with its questions, into a new or an existing PrairieLearn course.

Each assessment has its own copy of the code, and the element is named for its content. So nothing that a
later build writes, for another assessment or from another release, is read by the questions of this one.
"""

import hashlib
import json
from functools import partial
from importlib.resources import files
from pathlib import Path
from pprint import pformat

from jinja2 import Environment, PackageLoader, StrictUndefined

from exactam import __version__
from exactam.errors import InputError
from exactam.exam.output import Output
from exactam.exam.plan import Plan
from exactam.forms.blocks import counted
from exactam.forms.form import Form
from exactam.targets.job import Job, Written
from exactam.targets.prairielearn.access import access_rules, labels_in
from exactam.targets.prairielearn.assessment import Policy, assessment_settings, policy_of
from exactam.targets.prairielearn.bytecode import ARCHIVE, write_bytecode
from exactam.targets.prairielearn.library import library_files
from exactam.targets.prairielearn.linking import linked
from exactam.targets.prairielearn.place import (
    COURSE_FILE,
    Place,
    find_place,
    write_course_file,
    write_instance_file,
)
from exactam.targets.prairielearn.settings import write_settings, write_text

_CODE = "exactam_code"
_RENDERING = "exactam_rendering"

# Double braces are left to PrairieLearn's Mustache. Each template quotes its values for its own language.
_templates = Environment(
    loader=PackageLoader("exactam", "templates/prairielearn"),
    variable_start_string="${",
    variable_end_string="}",
    comment_start_string="<#",
    comment_end_string="#>",
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)
_templates.filters["json"] = partial(json.dumps, ensure_ascii=False)
_templates.filters["python"] = partial(pformat, sort_dicts=False, width=100)


def write_course(plan: Plan, job: Job, output: Output) -> Written:
    root = job.course or job.folder / "prairielearn"
    if job.course and not (root / COURSE_FILE).is_file():
        raise InputError(f"this is not a PrairieLearn course: it has no {COURSE_FILE}.", file=str(root))
    online, policy, place = plan.blueprint.prairielearn, policy_of(plan.blueprint), find_place(plan, root)
    zone = place.stated_zone() or online.zone
    rules = access_rules(online, zone, place.uuid, exam=policy.exam)
    forms = [question.recipe.form for group in plan.groups for question in group.questions]

    delivery = output.stage(root, f"prairielearn/{place.key}")
    write_course_file(plan, sorted({form.family for form in forms}), delivery)
    notes = write_instance_file(plan, place, zone, labels_in(rules), delivery)
    settings = assessment_settings(plan, place, policy, rules)
    kept = write_settings(
        delivery, place.assessment_file, settings, force=output.force, edit_wins=["accessControl"]
    )
    _write_questions(plan, place, policy, delivery.staged)

    if "accessControl" in kept:
        notes.append(
            "Its access rules were edited and are kept, in place of the blueprint's dates and limits."
        )
    elif not rules:
        notes.append('Students cannot see it until the blueprint\'s [prairielearn] table gives "opens".')
    if others := sorted(kept - {"accessControl"}):
        notes.append(f"Edited settings are kept: {', '.join(others)}.")
    notes += _write_code(forms, delivery.staged / "serverFilesCourse" / _CODE / place.key)
    return Written(
        root,
        f'{plan.blueprint.kind} "{place.assessment}" with {counted(len(forms), "question")},'
        f' in the course instance "{place.instance}"',
        "commit and push the course, then press Sync in PrairieLearn."
        if job.course
        else "mount this folder in a local PrairieLearn, or build into your own course with --course DIR.",
        tuple(notes),
    )


def _write_questions(plan: Plan, place: Place, policy: Policy, staged: Path) -> None:
    element = _write_element(staged)
    for question in (question for group in plan.groups for question in group.questions):
        recipe = question.recipe
        for name in ("info.json", "question.html", "server.py"):
            text = _templates.get_template(f"question/{name}.jinja").render(
                uuid=place.uuid("question", question.id),
                recipe=recipe,
                policy=policy,
                element=element,
                code=f"{_CODE}.{place.key.replace('/', '.')}",
            )
            write_text(staged / "questions" / place.qid(question.id) / name, text)


def _write_code(forms: list[Form], folder: Path) -> list[str]:
    """Returns notes for the instructor."""
    for name, source in library_files(forms).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.read_bytes().replace(b"\r\n", b"\n"))
    write_text(folder / f"{_RENDERING}.py", linked("exactam.targets.prairielearn.rendering"))
    notes = write_bytecode(folder)
    text = _templates.get_template("code.py.jinja").render(version=__version__, archive=ARCHIVE)
    write_text(folder / "__init__.py", text)
    return notes


def _write_element(staged: Path) -> str:
    assets = {name: files("exactam.targets.html").joinpath(name) for name in ("exactam.css", "exactam.js")}
    texts = {name: path.read_text("utf-8") for name, path in assets.items()}
    for name in ("info.json", "controller.py"):
        texts[name] = _templates.get_template(f"element/{name}.jinja").render(rendering=_RENDERING)
    element = f"exactam-problem-{hashlib.sha256(''.join(texts.values()).encode()).hexdigest()[:6]}"
    for name, text in texts.items():
        write_text(staged / "elements" / element / name, text)
    return element
