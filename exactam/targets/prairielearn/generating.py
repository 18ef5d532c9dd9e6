"""A question's ``generate``: the one phase that runs a sampler or a solver."""

import json
from collections.abc import Mapping
from typing import Any

from exactam.forms.recipe import Recipe
from exactam.problem.model import StoredPart
from exactam.problem.structure import is_choice
from exactam.problem.text import plain


def generate(recipe: Mapping[str, Any], data: dict[str, Any]) -> None:
    problem = Recipe.from_data(recipe).draw(data["variant_seed"]).problem
    # One string, because PrairieLearn copies and compares its data several times in every phase.
    data["params"]["problem"] = json.dumps(problem, separators=(",", ":"))
    # Staff see these beside a student's variant. Marking reads the problem.
    data["correct_answers"].update({part["id"]: plain(part["key"]) for part in problem["parts"]})
    data["params"]["choices"] = [_store_choices(part, data) for part in problem["parts"] if is_choice(part)]
    data["params"]["preparing"] = True


def _store_choices(part: StoredPart, data: dict[str, Any]) -> dict[str, Any]:
    """Store the options as ``pl-multiple-choice`` does, and return what question.html needs to place it.

    Its own ``prepare`` would take as long as drawing the problem, so question.html hides it until that phase
    is over. PrairieLearn has to keep reading this shape, since every course's past variants hold it.
    """
    from exactam.targets.html.inline import field_name, inline, mathjax, shielded

    [box] = part["boxes"]
    name = field_name(box["id"])
    feedback = {str(wrong["values"][0]): wrong["feedback"] for wrong in reversed(part["mistakes"])}
    options = data["params"][name] = [
        {
            "key": letter.lower(),
            "html": inline(text, mathjax, words=shielded),
            "feedback": inline(feedback.get(letter, ""), mathjax, words=shielded) or None,
            "score": int(letter in box["keys"]),
        }
        for letter, text in box["options"]
    ]
    [data["correct_answers"][name]] = (option for option in options if option["score"])
    return {"name": name, "weight": part["weight"]}
