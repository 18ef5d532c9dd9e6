"""The answer panel: the only HTML that reads a key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactam.problem.rounding import printed, stored_number
from exactam.problem.structure import NONE
from exactam.targets.html.attempt import Attempt, all_boxes
from exactam.targets.html.boxes import Entered
from exactam.targets.html.inline import Maths
from exactam.targets.html.panels import lettered, panel, with_slots

if TYPE_CHECKING:
    from exactam.problem.model import Box, StoredProblem


class _Key(Entered):
    def field(self, box: Box) -> str:
        if box["kind"] == "number":
            key = printed(stored_number(str(box["keys"][0])), box["style"], box["places"])
        elif box["kind"] == "order":
            key = ", ".join(
                text for one in box["keys"][0] for option, text in box["options"] if option == one
            )
        else:
            return super().field(box)
        return f'<span class="xm-value" role="group" aria-label="{self.name(box)}">{self.text(key)}</span>'


def answer_panel(problem: StoredProblem, maths: Maths) -> str:
    keys = {box_id: box["keys"][0] or [NONE] for box_id, box in all_boxes(problem).items()}
    writer = _Key(problem, maths, Attempt(keys))
    html = []
    for index, part in enumerate(problem["parts"]):
        others = any(len(box["keys"]) > 1 for box in part["boxes"])
        hint = ' <span class="xm-hint">This is one of several right answers.</span>' * others
        body = f"<p>{writer.text(part['key'])}{hint}</p>{writer.blocks(with_slots(part['blocks']))}"
        html.append(lettered(problem, index, body))
    return panel(*html, '<h3 class="xm-heading">Solution</h3>', writer.blocks(problem["solution"]))
