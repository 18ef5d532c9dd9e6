"""Which combinations of dominant actions and equilibria a finite two-player game can have.

No player is indifferent between two of their own actions against any one action of the opponent.
"""

from typing import NamedTuple


class Kind(NamedTuple):
    row_dominant: bool
    col_dominant: bool
    pure: int  # equilibria, where 2 stands for two or more
    mixed: bool  # whether in some equilibrium a player chooses at random


def kinds(rows: int, columns: int) -> list[Kind]:
    """Every kind that occurs among games of this size, with at least two actions each.

    - A dominant action is played in every equilibrium and has one best reply, so there is just one.
    - With no pure equilibrium, Nash's theorem gives a mixed one.
    - Strict equilibria each have index +1 and all indices sum to +1, so two pure ones force a mixed one.
    - In a 2 by 2 game with no dominant action, best replies either cycle or meet twice.
    """
    found = [Kind(row, col, 1, False) for row, col in ((True, True), (True, False), (False, True))]
    found += [Kind(False, False, 0, True), Kind(False, False, 2, True)]
    if max(rows, columns) > 2:
        found += [Kind(False, False, 1, False), Kind(False, False, 1, True)]
    return found
