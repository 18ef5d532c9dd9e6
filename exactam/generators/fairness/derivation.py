"""The steps by which a student gets a group's four counts from its size and three rates."""

from collections.abc import Iterator
from itertools import permutations

from exactam.authoring import Q, dec, listed
from exactam.generators.fairness.wording import MEASURES, MeasureName
from exactam.solvers.fairness import CELLS, Cell, Confusion

Rates = dict[MeasureName, Q]
Cells = tuple[Cell, ...]
Step = tuple[Cells, str, str]  # whose total is found, why, and the arithmetic


def _named(cells: Cells) -> str:
    return " + ".join(rf"\text{{{cell.upper()}}}" for cell in cells)


def derivation(rates: Rates, group: Confusion) -> Iterator[str]:
    """Each line uses only totals that earlier lines found."""
    known, unused = [CELLS], dict(rates)
    while not all((cell,) in known for cell in CELLS):
        found = _by_a_rate(known, unused, group) or _by_subtraction(known, group)
        if found is None:
            equations = (
                rf"${_named(counted)} = {dec(value)} \times ({_named(among)})$"
                for measure, value in unused.items()
                for counted, among in [MEASURES[measure].rate]
            )
            yield f"Solve {listed(equations)} together with the known totals. All four make {group.total()}."
            return
        cells, reason, working = found
        known.append(cells)
        yield f"{reason}, ${_named(cells)} = {working} = {group.total(cells)}$."


def _by_a_rate(known: list[Cells], unused: Rates, group: Confusion) -> Step | None:
    """The rate that is used is taken out of ``unused``."""
    for measure, value in unused.items():
        name, _, (counted, among) = MEASURES[measure]
        if among in known and counted not in known:
            cells, working = counted, rf"{dec(value)} \times {group.total(among)}"
        elif counted in known and among not in known and value:
            cells, working = among, f"{group.total(counted)} / {dec(value)}"
        else:
            continue
        del unused[measure]
        return cells, f"By the {name}", working
    return None


def _by_subtraction(known: list[Cells], group: Confusion) -> Step | None:
    """A single count if there is one to be had, or else the other row of the table."""
    rests = [
        (rest, "By subtraction", f"{group.total(whole)} - {group.total(part)}")
        for whole, part in permutations(known, 2)
        if set(part) < set(whole) and (rest := tuple(cell for cell in whole if cell not in part)) not in known
    ]
    return min((step for step in rests if len(step[0]) < 3), key=lambda step: len(step[0]), default=None)
