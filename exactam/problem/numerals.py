"""Reading a number as a person means it, with bounded work and no ``eval``."""

import math
import re
import unicodedata

from exactam.errors import InputError
from exactam.rational import Q

MAX_LENGTH = 120
MAX_EXPONENT = 40
_MAX_BITS = 2000

_SIGNS = str.maketrans("−–—‐‑－＋⁄∕÷×·⋅∗％．", "------+///****%.")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_INFINITY = re.compile(r"([+-]?) ?(?:∞|inf|infty|infinity)", re.I)
_TOKEN = re.compile(r"\d+ \d+ ?/ ?\d+(?![\d.,])|[\d.,]+(?:[eE][+-]?\d+)?|\*\*|\S")
_ONE_NUMBER = re.compile(r"[+-]?(n(/[+-]?n)?|\([+-]?n(/[+-]?n)?\))%?")
_EXAMPLES = "Write a number such as 12, -0.75 or 3/4."


def read_number(text: str, *, arithmetic: bool = False) -> Q | float:
    """The exact value of the text. The only floats returned are the two infinities."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"this is longer than {MAX_LENGTH} characters. {_EXAMPLES}")
    # Not NFKC throughout, which would turn 1½ into 11/2 and 2² into 22.
    spelt = _VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    cleaned = " ".join(spelt.translate(_SIGNS).split())
    if infinite := _INFINITY.fullmatch(cleaned):
        return -math.inf if infinite[1] == "-" else math.inf
    tokens = _TOKEN.findall(cleaned)
    value = _Parser(tokens, text.strip()).whole()
    shape = "".join("n" if _is_numeral(token) else token for token in tokens)
    if not arithmetic and not _ONE_NUMBER.fullmatch(shape):
        raise InputError(f'"{text.strip()}" is a calculation. Work it out and give one number.')
    return value


def _is_numeral(token: str) -> bool:
    return token[0].isdecimal() or token[0] in ".,"


def _numeral(token: str) -> Q:
    if " " in token:
        whole, top, bottom = map(int, re.findall(r"\d+", token))
        if not 0 < top < bottom:
            raise InputError(f'"{token}" is not a mixed number such as 1 1/2. {_EXAMPLES}')
        return whole + Q(top, bottom)
    digits, _, exponent = token.lower().partition("e")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        readings = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
        raise InputError(f'"{digits}" could mean {readings}. Write it without the comma.')
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    units, _, decimals = digits.replace(",", "" if grouped else ".").partition(".")
    if not (units + decimals).isdecimal() or digits.endswith(","):
        raise InputError(f'"{token}" cannot be read as one number. {_EXAMPLES}')
    return Q(int(units + decimals), 10 ** len(decimals)) * _power(Q(10), Q(int(exponent or 0)))


def _power(base: Q, exponent: Q) -> Q:
    if exponent.denominator != 1 or abs(exponent) > MAX_EXPONENT:
        raise InputError(f"an exponent must be a whole number from -{MAX_EXPONENT} to {MAX_EXPONENT}.")
    times = int(exponent)
    if max(abs(int(base.numerator)), int(base.denominator)).bit_length() * abs(times) > _MAX_BITS:
        raise InputError("this power is too large.")
    return base**times if times >= 0 else _quotient(Q(1), base**-times)


def _quotient(top: Q, bottom: Q) -> Q:
    if not bottom:
        raise InputError("this divides by zero.")
    return top / bottom


class _Parser:
    """Recursive descent. The limit on length bounds its depth."""

    def __init__(self, tokens: list[str], text: str) -> None:
        self.tokens = tokens[::-1]
        self.unreadable = InputError(f'"{text}" cannot be read as a number. {_EXAMPLES}')

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def whole(self) -> Q:
        # A percent sign after a lone fraction covers all of it: 100/3% is a third.
        percent = self.tokens[:1] == ["%"] and self.tokens[2:3] == ["/"] and len(self.tokens) <= 5
        self.tokens = self.tokens[percent:]
        value = self.sum()
        if self.tokens:
            raise self.unreadable
        return value / 100 if percent else value

    def sum(self) -> Q:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> Q:
        value = self.signed()
        while operator := self.take("*", "/"):
            value = value * self.signed() if operator == "*" else _quotient(value, self.signed())
        return value

    def signed(self) -> Q:
        if sign := self.take("+", "-"):
            return self.signed() if sign == "+" else -self.signed()
        value = self.atom()
        if self.take("%"):
            value /= 100
        return _power(value, self.signed()) if self.take("^", "**") else value

    def atom(self) -> Q:
        if self.take("("):
            value = self.sum()
            if self.take(")"):
                return value
        elif self.tokens and _is_numeral(self.tokens[-1]):
            return _numeral(self.tokens.pop())
        raise self.unreadable
