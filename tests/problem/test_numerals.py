import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactam.errors import InputError
from exactam.problem.numerals import read_number


@pytest.mark.parametrize(
    "text",
    ["3/4", "6/8", ".75", "0,75", "75%", " 3 / 4 ", "¾", "7.5e-1", "+0.750", "(3/4)", "０.７５", "-3/-4"],
)
def test_three_quarters(text):
    assert str(read_number(text)) == "3/4"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("−2", "-2"),
        ("1 1/2", "3/2"),
        ("-1 1/2", "-3/2"),
        ("1½", "3/2"),
        ("0,125", "1/8"),
        ("1,000,000", "1000000"),
        ("1,000.5", "2001/2"),
        ("100/3%", "1/3"),
        ("5.", "5"),
    ],
)
def test_other_spellings(text, value):
    assert str(read_number(text)) == value


def test_infinities():
    assert [read_number(text) for text in ("-inf", "∞", "+Infinity", "−∞")] == [
        -math.inf,
        math.inf,
        math.inf,
        -math.inf,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,000", "could mean 1000 or 1.000"),
        ("1/0", "divides by zero"),
        ("1e999999999", "exponent"),
        ("9" * 121, "longer than"),
        ("1 + 1", "is a calculation"),
        ("1 3/2", "not a mixed number"),
        ("1.2.3", "cannot be read"),
        ("1 2", "cannot be read"),
        ("2²", "cannot be read"),
        ("nan", "cannot be read"),
        ("__import__('os')", "cannot be read"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-0.04 + 0.8*1", "19/25"),
        ("-2^2", "-4"),
        ("2^-1", "1/2"),
        ("2^3^2", "512"),
        ("1-2-3", "-4"),
        ("8/2/2", "2"),
    ],
)
def test_arithmetic_where_it_is_allowed(text, value):
    assert str(read_number(text, arithmetic=True)) == value


@pytest.mark.parametrize("text", ["9^9^9", "((9^40)^40)^40", "2^0.5", "(" * 119 + "1"])
def test_arithmetic_is_bounded(text):
    with pytest.raises(InputError):
        read_number(text, arithmetic=True)


@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_a_fraction_reads_back(value):
    assert Fraction(str(read_number(str(value)))) == value


@given(st.text("0123456789 .,/+-*^()%eE−∞½٣²", max_size=40) | st.text(max_size=20), st.booleans())
def test_any_text_is_read_or_refused(text, arithmetic):
    try:
        value = read_number(text, arithmetic=arithmetic)
    except InputError as error:
        assert error.cause
    else:
        assert value in (math.inf, -math.inf) or Fraction(str(value)).denominator >= 1
