"""Time each form's phases in a running PrairieLearn, beside a question with one number input.

It needs the environment of the live checks (see docs/prairielearn.md) and runs from the repository's root:

    python -m benchmarks.prairielearn [ROUNDS]

The times are those of PrairieLearn's question tester, which takes three samples in a run. A question's figure
is the median of its samples over all rounds. The plain question is run before every fourth of ours.
A question of four stock multiple-choice elements, and nothing else, shows what those cost by themselves.
"""

import json
import re
import sys
import uuid
from collections import defaultdict
from statistics import median

from playwright.sync_api import sync_playwright

from tests.web import live
from tests.web.blueprints import build, questions

LIMIT = 1.5
PHASES = {"generate": "Generate/prepare", "render": "Initial render", "grade": "Parse/grade"}
PLAIN, STOCK = "one-number", "four-choices"
SERVER = """import random


def generate(data):
    data["params"]["x"] = x = random.randint(1, 99)
    data["correct_answers"]["y"] = 2 * x
"""
ASKING = "<pl-question-panel><p>What is twice {{params.x}}?</p></pl-question-panel>"
OPTIONS = "".join(f'<pl-answer correct="{n == 2}">${n}x$</pl-answer>' for n in range(5))
HAND_WRITTEN = {
    PLAIN: ASKING + '<pl-number-input answers-name="y"></pl-number-input>',
    STOCK: ASKING
    + "".join(f'<pl-multiple-choice answers-name="{n}">{OPTIONS}</pl-multiple-choice>' for n in "abcd"),
}


def write_by_hand(course):
    for name, html in HAND_WRITTEN.items():
        (folder := course / "questions" / name).mkdir(exist_ok=True)
        info = {
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, name)),
            "type": "v3",
            "title": name,
            "topic": "plain",
        }
        for file, text in {"info.json": json.dumps(info), "question.html": html, "server.py": SERVER}.items():
            (folder / file).write_text(text)


def sample(staff, qid, times):
    log = staff.test_question(qid)
    for phase, label in PHASES.items():
        figures = re.search(rf"{label}: +3 tests, min ([\d.]+)ms, avg ([\d.]+)ms, max ([\d.]+)ms", log)
        least, mean, most = map(float, figures.groups())
        times[qid, phase] += least, 3 * mean - least - most, most


def report(asked, times):
    """Returns whether any question is over the limit."""
    floor = {phase: median(times[PLAIN, phase]) for phase in PHASES}
    ratios = defaultdict(list)
    for qid, recipe in asked.items():
        format = "choice" if recipe.choice_parts else "entry"
        found = {phase: median(times[qid, phase]) / floor[phase] for phase in PHASES}
        print(f"{recipe.form.name:42}{format:8}", *(f"{ratio:5.2f}" for ratio in found.values()))
        for phase, ratio in found.items():
            ratios[phase, format].append((ratio, recipe.form.name))
    print(f"{STOCK:50}", *(f"{median(times[STOCK, phase]) / floor[phase]:5.2f}" for phase in PHASES))
    print(f"\n{'phase':10}{'format':8}{'plain ms':>9}{'median':>8}{'worst':>7}  over {LIMIT}")
    for (phase, format), found in ratios.items():
        over = [form for ratio, form in found if ratio > LIMIT]
        figures = f"{floor[phase]:9.0f}{median(ratio for ratio, _ in found):8.2f}{max(found)[0]:7.2f}"
        print(f"{phase:10}{format:8}{figures}  {len(over)} of {len(found)}", *over)
    return any(max(found)[0] > LIMIT for found in ratios.values())


def main(rounds=3):
    plan, written = build(
        live.FOLDER, title="Latency", kind="homework", online=live.OPEN, force=True, **live.chosen_blueprint()
    )
    print(*written.notes, sep="\n")
    write_by_hand(written.folder)
    asked = {f"exactam/{live.INSTANCE}/latency/{one.id}": one.recipe for one in questions(plan)}
    times = defaultdict(list)
    with sync_playwright() as playwright:
        staff = live.Staff(playwright)
        staff.sync()
        for _ in range(rounds):
            for at, qid in enumerate(asked):
                if at % 4 == 0:
                    sample(staff, PLAIN, times)
                if at % 40 == 0:
                    sample(staff, STOCK, times)
                sample(staff, qid, times)
    return report(asked, times)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
