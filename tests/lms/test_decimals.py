import pytest

from exactam.forms.answers import Number
from exactam.rational import Q
from exactam.targets.lms.decimals import Limits, Unsafe, places_for

CANVAS, MOODLE = Limits(4, False), Limits(9, True)


def part(key, *mistakes):
    return {"boxes": Number(key).boxes("x"), "mistakes": [{"values": [str(value)]} for value in mistakes]}


def test_places_grow_until_a_near_mistake_is_refused():
    assert places_for(part(Q(1, 3), Q(1, 4)), MOODLE) == 3
    assert places_for(part(Q(1, 3), Q(3326, 10000)), MOODLE) == 4
    assert places_for(part(Q(1, 2), Q(500001, 10**6)), MOODLE) == 6


@pytest.mark.parametrize(
    "unsafe", [part(Q(0)), part(float("inf")), part(Q(1, 30000)), part(Q(1, 2), Q(500001, 10**6))]
)
def test_what_four_places_cannot_mark_is_refused(unsafe):
    with pytest.raises(Unsafe):
        places_for(unsafe, CANVAS)
