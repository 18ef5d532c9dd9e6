"""A question's ``generate``: the one phase that runs a sampler or a solver."""

import json
from collections.abc import Mapping
from typing import Any

from exactam.forms.recipe import Recipe
from exactam.problem.model import StoredPart, is_choice
from exactam.problem.text import plain
from exactam.targets.html.inline import field_name, inline, mathjax


def generate(recipe: Mapping[str, Any], data: dict[str, Any]) -> None:
    problem = Recipe.from_data(recipe).draw(data["variant_seed"]).problem
    # One string, because PrairieLearn copies and compares its data several times in every phase.
    data["params"]["problem"] = json.dumps(problem, separators=(",", ":"))
    data["params"]["choices"] = [_choices(part) for part in problem["parts"] if is_choice(part)]
    # Staff see these beside a student's variant. Marking reads the problem.
    data["correct_answers"].update({part["id"]: plain(part["key"]) for part in problem["parts"]})


def _choices(part: StoredPart) -> dict[str, Any]:
    """What question.html needs for a ``pl-multiple-choice``."""
    [box] = part["boxes"]
    feedback = {str(wrong["values"][0]): wrong["feedback"] for wrong in reversed(part["mistakes"])}
    return {
        "name": field_name(box["id"]),
        "weight": part["weight"],
        "options": [
            {
                "html": inline(text, mathjax),
                "correct": "true" if letter in box["keys"] else "false",
                "feedback": inline(feedback.get(letter, ""), mathjax),
            }
            for letter, text in box["options"]
        ],
    }
