"""Time each form's phases in a running PrairieLearn, beside a question with one number input.

It needs the environment of the live checks (see docs/prairielearn.md) and runs from the repository's root:

    python -m benchmarks.prairielearn [ROUNDS]

The times are those that PrairieLearn's question tester reports. It takes three samples in a run and gives
the least; a question's figure is the least over its rounds. The plain question is run before every fourth
of ours, and its figure is the median of such leasts, so that both rest on as many samples.
"""

import json
import re
import sys
from statistics import median

from playwright.sync_api import sync_playwright

from tests.web import live
from tests.web.blueprints import build, questions

LIMIT = 1.5
PHASES = {"generate": "Generate/prepare", "render": "Initial render", "grade": "Parse/grade"}
PLAIN = "one-number"
PLAIN_FILES = {
    "info.json": json.dumps(
        {
            "uuid": "0b7a2c5e-51f3-4d0c-9a57-6a1c1d3e8f42",
            "type": "v3",
            "title": "One number",
            "topic": "plain",
        }
    ),
    "question.html": "<pl-question-panel><p>What is twice {{params.x}}?</p></pl-question-panel>\n"
    '<pl-number-input answers-name="y"></pl-number-input>\n',
    "server.py": "import random\n\n\ndef generate(data):\n"
    '    data["params"]["x"] = x = random.randint(1, 99)\n    data["correct_answers"]["y"] = 2 * x\n',
}


def timed(staff, qid):
    log = staff.test_question(qid)
    return {
        phase: float(re.search(rf"{label}: .*?min ([\d.]+)ms", log)[1]) for phase, label in PHASES.items()
    }


def least(runs):
    return {phase: min(run[phase] for run in runs) for phase in PHASES}


def main(rounds=2):
    plan, written = build(
        live.FOLDER, title="Latency", kind="homework", online=live.OPEN, force=True, **live.chosen_blueprint()
    )
    (folder := written.folder / "questions" / PLAIN).mkdir(exist_ok=True)
    for name, text in PLAIN_FILES.items():
        (folder / name).write_text(text)
    rows, floors = [], []
    with sync_playwright() as playwright:
        staff = live.Staff(playwright)
        staff.sync()
        for at, question in enumerate(questions(plan)):
            if at % 4 == 0:
                floors.append(least([timed(staff, PLAIN) for _ in range(rounds)]))
            times = least(
                [timed(staff, f"exactam/{live.INSTANCE}/latency/{question.id}") for _ in range(rounds)]
            )
            rows.append(
                (question.recipe.form.name, "choice" if question.recipe.choice_parts else "entry", times)
            )
            print(f"{rows[-1][0]:42}{rows[-1][1]:8}", *(f"{ms:6.0f}" for ms in times.values()), flush=True)
    floor = {phase: median(one[phase] for one in floors) for phase in PHASES}
    print(f"\n{'phase':10}{'format':8}{'plain ms':>9}{'median':>8}{'worst':>7}  over {LIMIT}")
    slow = False
    for phase in PHASES:
        for format in sorted({format for _, format, _ in rows}, reverse=True):
            ratios = [(times[phase] / floor[phase], form) for form, asked, times in rows if asked == format]
            over = [form for ratio, form in ratios if ratio > LIMIT]
            slow |= bool(over)
            figures = f"{floor[phase]:9.0f}{median(ratio for ratio, _ in ratios):8.2f}{max(ratios)[0]:7.2f}"
            print(f"{phase:10}{format:8}{figures}  {len(over)} of {len(ratios)}", *over)
    return slow


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
