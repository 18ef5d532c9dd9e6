"""Writing follow-through rules as ordinary arithmetic over the student's boxes."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from exactam.problem.model import Rule
from exactam.rational import Q

Operand: TypeAlias = "Term | Q | int"


class Term:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    def __add__(self, other: Operand) -> "Term":
        return _apply("sum", [self, other])

    def __mul__(self, other: Operand) -> "Term":
        return _apply("product", [self, other])

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Term":
        return self * -1

    def __sub__(self, other: Operand) -> "Term":
        return self + -other

    def __rsub__(self, other: Operand) -> "Term":
        return -self + other

    def __truediv__(self, other: Operand) -> "Term":
        return _apply("quotient", [self, other])

    def __rtruediv__(self, other: Operand) -> "Term":
        return _apply("quotient", [other, self])


def as_rule(operand: Operand) -> Rule:
    return operand.rule if isinstance(operand, Term) else str(operand)


def _apply(operation: str, operands: Iterable[Operand]) -> Term:
    return Term([operation, *map(as_rule, operands)])


def entered(box: str) -> Term:
    """The student's own number in the box ``part`` or ``part.name``."""
    return Term(["box", box])


def total(operands: Iterable[Operand]) -> Term:
    return _apply("sum", operands)


def greatest(operands: Iterable[Operand]) -> Term:
    return _apply("max", operands)


def least(operands: Iterable[Operand]) -> Term:
    return _apply("min", operands)


def argmax(options: Mapping[str, Operand]) -> Term:
    """The rule of a ``OneOf``: any option with the greatest value."""
    return Term(["argmax", *(item for option, value in options.items() for item in (option, as_rule(value)))])


def argmin(options: Mapping[str, Operand]) -> Term:
    return Term(["argmin", *argmax(options).rule[1:]])
