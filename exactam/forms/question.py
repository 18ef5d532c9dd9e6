"""An instructor's fixed question, as a form with no sampler."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Annotated, NamedTuple

from exactam.errors import InputError, located, unknown
from exactam.forms.answers import Answer, Number, OneOf, Rounded
from exactam.forms.fields import Limit
from exactam.forms.form import Part, Problem, form
from exactam.forms.reading import read
from exactam.forms.rng import Rng
from exactam.problem.model import Text
from exactam.problem.text import literal
from exactam.rational import Q

Prose = Annotated[str, Limit(1, 5000)]
Choices = Annotated[tuple[Annotated[str, Limit(1, 500)], ...], Limit(2, 12)]
Places = Annotated[int, Limit(0, 10)]

# Maths touches its dollars and no digit follows it, so "$5 or $10" is money.
_MARKUP = re.compile(r"\\\$|\$\$(.+?)\$\$|\$(?!\s)([^$]*?[^\s$\\])\$(?!\d)|\*\*(?=\S)([^*$]+?)(?<=\S)\*\*")
# What TOML makes of \rho, \times and \neq in double quotes.
_SWALLOWED = re.compile(r"\r[a-z]|(?<![\n\t])\t[a-z]|\n(eq?|eg|u|abla|otin)\b[^$]*\$")


class Question(NamedTuple):
    question: Prose
    answer: Prose
    choices: Choices | None = None
    shuffle: bool = False
    places: Places | None = None
    solution: Prose | None = None


class NoOptions(NamedTuple):
    pass


def _never(rng: Rng, options: NoOptions) -> Iterator[Question]:
    return iter(())


@form("question", "Question", sample=_never)
def fixed(own: Question, options: NoOptions) -> Problem:
    *statement, prompt = _paragraphs(own.question)
    answer = _number(own) if own.choices is None else _choice(own.choices, own.answer)
    part = Part("answer", prompt, answer, choices=len(own.choices or range(5)), shuffled=own.shuffle)
    solution = _paragraphs(own.solution) if own.solution else [f"The answer is {answer.show(answer.key)}."]
    return Problem(statement, [part], solution, workload=1)


def _number(own: Question) -> Answer:
    with located("answer"):
        key = read(Q, own.answer)
    if own.places is None:
        return Number(key, decimal="/" not in own.answer)
    rounded = Rounded(key)
    rounded.places = own.places
    return rounded


def _choice(choices: tuple[str, ...], answer: str) -> Answer:
    texts = {letter: _marked_up(text) for letter, text in zip(ascii_uppercase, choices, strict=False)}
    if len(set(texts.values())) < len(texts):
        raise InputError("two of these are the same.", "choices")
    for letter, text in texts.items():
        if _marked_up(answer) in (text, text.strip("$")):
            return OneOf(letter, texts)
    if answer.upper() not in texts:
        with located("answer"):
            raise unknown("choice", answer, choices)
    return OneOf(answer.upper(), texts)


def _paragraphs(typed: str) -> list[Text]:
    return [_marked_up(paragraph) for paragraph in re.split(r"\n\s*\n", typed)]


def _marked_up(typed: str) -> Text:
    """Maths and bold are kept, and all else prints as it was typed."""
    if _SWALLOWED.search(typed):
        raise InputError("double quotes have swallowed a backslash. Put maths in single quotes: '$\\beta$'.")
    typed = " ".join(typed.split())
    pieces, done = list[str](), 0
    for found in _MARKUP.finditer(typed):
        maths, bold = found[1] or found[2], found[3]
        markup = f"${maths.strip()}$" if maths else f"**{literal(bold)}**" if bold else literal("$")
        pieces += literal(typed[done : found.start()]), markup
        done = found.end()
    return "".join(pieces) + literal(typed[done:])
