"""Follow-through: the value that a box should have, given the student's own other boxes."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from exactam.rational import Q, from_text

if TYPE_CHECKING:
    from exactam.problem.model import Rule


def sources(rule: Rule) -> list[str]:
    """The ids of the boxes that the rule reads."""
    if isinstance(rule, str):
        return []
    if rule[0] == "box":
        return [rule[1]]
    terms = rule[2::2] if rule[0] in ("argmax", "argmin") else rule[1:]
    return [box for term in terms if not isinstance(term, str) for box in sources(term)]


def followed(rule: Rule, numbers: Mapping[str, Q]) -> list[str]:
    """The values that follow from ``numbers``: none if the rule lacks one of them or divides by zero."""
    try:
        if isinstance(rule, list) and rule[0] in ("argmax", "argmin"):
            values = [_value(term, numbers) for term in rule[2::2]]
            best = max(values) if rule[0] == "argmax" else min(values)
            return [option for option, value in zip(rule[1::2], values, strict=True) if value == best]
        return [str(_value(rule, numbers))]
    except (KeyError, ZeroDivisionError):
        return []


def _value(rule: Rule, numbers: Mapping[str, Q]) -> Q:
    if isinstance(rule, str):
        return from_text(rule)
    operation, *terms = rule
    if operation == "box":
        return numbers[terms[0]]
    values = [_value(term, numbers) for term in terms]
    match operation:
        case "max":
            return max(values)
        case "min":
            return min(values)
        case "sum":
            return sum(values, Q(0))
        case "product":
            return math.prod(values, start=Q(1))
        case "quotient":
            return values[0] / values[1]
    raise ValueError(f"unknown follow-through operation {operation!r}")
