"""Noticing answers that are about to be marked against another paper than the one they were written on."""

import math
from collections import Counter, defaultdict
from pathlib import Path

from exactam.errors import InputError
from exactam.exam.papers import asked_parts
from exactam.exam.tables import heading
from exactam.marks.library import Library, Printed, Rows
from exactam.marks.responses import Column, Response

_CHANCE = 0.001
"""How often someone who only guesses may be taken for a mix-up."""
_MOST_RIVALS = 60


class Mixups:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._keys: dict[str, dict[Column, str]] = {}

    def check_build(self, rows: Rows) -> None:
        """Refuse a file whose answers, taken together, fit the same students' papers of another build."""
        rivals = [(row, printed, self._same_seat(row, printed)) for row, printed in rows if printed]
        sizes = Counter(path for _, _, codes in rivals for path in codes)
        tallies: dict[Path, Counter[bool]] = defaultdict(Counter)
        for row, printed, codes in rivals:
            for path, code in codes.items():
                # A few rows without codes are held back one by one.
                if row.code or 2 * sizes[path] > len(rivals):
                    tallies[path] += self._tally(row, printed, code)
        for path, tally in sorted(tallies.items(), key=lambda pair: pair[1][False] - pair[1][True]):
            if _is_beyond_chance(tally, len(tallies)):
                raise InputError(
                    f"these answers fit the papers of {path} better: where its keys differ, {tally[True]} "
                    f"match it and {tally[False]} the papers named. Compare the codes on the printed papers, "
                    "and correct the file's codes or --manifest. To mark it as it is, add --force.",
                    file=rows[0][0].file,
                )

    def doubt(self, response: Response, printed: Printed | None) -> str:
        """Why a row without a code may be from a spare, another version or another sitting."""
        if response.code or response.is_absent or printed is None:
            return ""
        builds, own = self._library.builds, heading(printed.paper.code)
        same_seat = self._same_seat(response, printed)
        homes = [build for build in builds.values() if own in build.codes]
        ask = 'Put the code from the paper in a column "code".'
        for path, code in same_seat.items():
            is_for_few = 0 < len(builds[path].by_id) < max(len(home.by_id) for home in homes) / 2
            if builds[path].sitting != printed.sitting and is_for_few and code in builds[path].by_id.values():
                return f'this student also has a paper in the sitting "{builds[path].sitting}". {ask}'
        unnamed = [code for home in homes for code in list(home.by_version.values())[:_MOST_RIVALS]]
        rivals = sorted({*same_seat.values(), *unnamed} - {own})
        for code in rivals:
            if _is_beyond_chance(self._tally(response, printed, code), len(rivals)):
                paper = self._library.papers[code].paper
                name = paper.code + f" ({paper.version})" * bool(paper.version)
                return f"the answers fit paper {name} far better than {printed.paper.code}. {ask}"
        return ""

    def _same_seat(self, response: Response, printed: Printed) -> dict[Path, str]:
        """By manifest, the other papers that this student or version has."""
        ids = (printed.paper.student.id,) if printed.paper.student else response.ids
        return {
            path: code
            for path, build in self._library.builds.items()
            if (code := build.code_for(ids, printed.paper.version)) and code != heading(printed.paper.code)
        }

    def _tally(self, response: Response, printed: Printed, rival: str) -> Counter[bool]:
        """Of the answers that match one of the two papers' keys, whether that is the rival's."""
        own, other = self._letters(heading(printed.paper.code)), self._letters(rival)
        return Counter(
            given == other[column]
            for column in own.keys() & other.keys()
            if ((given := response.cells.get(column, "").upper()) == own[column]) != (given == other[column])
        )

    def _letters(self, code: str) -> dict[Column, str]:
        if code not in self._keys:
            keys = self._keys[code] = {}
            for asked in asked_parts(self._library.papers[code].paper.items):
                for one in asked:
                    if one.row:
                        keys["row", str(one.row)] = str(one.part["boxes"][0]["keys"][0])
                        keys["answer", one.label] = keys["row", str(one.row)]
        return self._keys[code]


def _is_beyond_chance(tally: Counter[bool], tests: int) -> bool:
    """A one-sided sign test, since a guess is as likely to match either key."""
    count = tally.total()
    if tally[True] <= tally[False]:
        return False
    logs = (
        math.lgamma(count + 1) - math.lgamma(n + 1) - math.lgamma(count - n + 1) - count * math.log(2)
        for n in range(tally[False] + 1)
    )
    return sum(map(math.exp, logs)) * tests < _CHANCE
