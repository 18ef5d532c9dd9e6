from functools import reduce
from operator import xor

import pytest

from exactam.solvers.nim import mover_wins, successors


@pytest.mark.parametrize("last_move_wins", [True, False])
def test_nim_follows_boutons_theorem(last_move_wins):
    wins = mover_wins((3, 4, 6), range(1, 7), last_move_wins=last_move_wins)
    assert (3, 4, 6) in wins
    for piles, won in wins.items():
        reversed_ending = not last_move_wins and all(pile == 1 for pile in piles)
        assert won == (bool(reduce(xor, piles, 0)) != reversed_ending)


@pytest.mark.parametrize("most", [2, 3, 5])
@pytest.mark.parametrize(("last_move_wins", "remainder"), [(True, 0), (False, 1)])
def test_one_pile_is_lost_at_regular_intervals(most, last_move_wins, remainder):
    wins = mover_wins((30,), range(1, most + 1), last_move_wins=last_move_wins)
    assert [sum(piles) for piles, won in wins.items() if not won] == list(range(remainder, 31, most + 1))


def test_a_player_can_be_stuck_with_sticks_left():
    wins = mover_wins((7,), [2, 3], last_move_wins=True)
    assert [sum(piles) for piles, won in wins.items() if not won] == [0, 1, 5, 6]


def test_equal_piles_give_each_move_once():
    assert successors((2, 2), [1, 2]) == [(2,), (1, 2)]
