"""What earlier runs were told, kept so that leaving out an option next time changes no mark."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError, located, unknown
from exactam.exam.files import load
from exactam.forms.reading import read

FILE = "last-run.json"
ADJUSTMENTS = "adjustments.csv"


class Standing(NamedTuple):
    adjustments: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    give: tuple[str, ...] = ()

    @staticmethod
    def load(folder: Path) -> "Standing":
        with located(file=folder / FILE):
            return read(Standing, load(folder / FILE)) if (folder / FILE).exists() else Standing()

    def text(self) -> str:
        return json.dumps(self._asdict(), indent=1) + "\n"

    def updated(
        self, adjustments: Path | None, drop: Sequence[str], give: Sequence[str], undo: Sequence[str]
    ) -> "Standing":
        held = (*self.drop, *self.give, *self.adjustments)
        undone = {name if name in held else _whole(Path(name)) for name in undo}
        for name in undo:
            if name not in held and _whole(Path(name)) not in held:
                with located("--undo"):
                    raise unknown("dropped problem, given problem or file", name, held)

        def kept(old: Iterable[str], new: Iterable[str], ended: Iterable[str] = ()) -> tuple[str, ...]:
            return tuple(dict.fromkeys([*(one for one in old if one not in {*undone, *ended}), *new]))

        for name in kept(self.adjustments, ()):
            if not Path(name).is_file():
                raise InputError(
                    f"these adjustments are gone. Put them back, or add --undo {name}", file=name
                )
        return self._replace(
            adjustments=kept(self.adjustments, [_whole(adjustments)] if adjustments else []),
            drop=kept(self.drop, drop, give),
            give=kept(self.give, give, drop),
        )

    def files(self, folder: Path) -> list[Path]:
        own = [_whole(folder / ADJUSTMENTS)] * (folder / ADJUSTMENTS).exists()
        return list(map(Path, dict.fromkeys([*own, *self.adjustments])))

    def notes(self) -> list[str]:
        return [
            f"{what}, until you add --undo: problem {', '.join(names)}."
            for what, names in (("Dropped", self.drop), ("Given to all", self.give))
            if names
        ]


def _whole(path: Path) -> str:
    return str(path.resolve())
