"""A form with its options settled, from which any number of variants can be drawn."""

import importlib
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from exactam.forms.fields import Level
from exactam.forms.finishing import finish
from exactam.forms.form import Form
from exactam.forms.rng import Rng
from exactam.forms.sampling import Band, Candidate, twins
from exactam.problem.model import StoredProblem


class Variant(NamedTuple):
    instance: Any
    problem: StoredProblem


class Recipe(NamedTuple):
    """Made by ``exactam.forms.preparing.prepare``, which refuses whatever could fail here."""

    form: Form
    options: Any
    difficulty: Level
    parts: tuple[str, ...]
    choice_parts: tuple[str, ...]  # those of ``parts`` that are asked in the choice format
    band: Band | None  # None for the instructor's own instance
    instance: Any = None
    arithmetic: bool = False

    def draw(self, seed: int, *, solved: bool = True) -> Variant:
        """The variant of that seed. Unless ``solved``, its worked solution is left out, to save time."""
        try:
            return self._draw(seed, solved)
        except Exception as error:
            raise self.form.blame(error, f"seed {seed}") from error.__cause__

    def _draw(self, seed: int, solved: bool) -> Variant:
        if self.band is None:
            found = iter([Candidate(self.instance, self.form.pose(self.instance, self.options))])
        else:
            found = twins(self.form, self.options, self.band, Rng(self.form.name, seed))
        offers = {}
        if self.choice_parts:
            # PrairieLearn imports everything afresh on every request.
            from exactam.forms.choices import offer, pick_twin

            chosen, others = pick_twin(found, self.choice_parts, Rng("twin", self.form.name, seed))
            for part in chosen.problem.parts:
                if part.id in self.choice_parts:
                    offers[part.id] = offer(
                        part.as_choice, others, Rng("choices", self.form.name, part.id, seed)
                    )
        else:
            chosen = next(found)
        posed = chosen.problem if solved else chosen.problem._replace(solution=())
        problem = finish(self.form, posed, self.parts, offers, arithmetic=self.arithmetic)
        return Variant(chosen.instance, problem)

    def to_data(self) -> dict[str, Any]:
        """JSON data from which ``from_data`` gets the recipe back, importing only the form's own module."""
        from exactam.forms.reading import fields, to_data

        plain = {name: to_data(value) for name, value in self._asdict().items() if name != "form"}
        # Only those that differ from their defaults, since PrairieLearn reads them for every variant.
        for name, field in fields(self.form.options_type).items():
            if repr(getattr(self.options, name)) == repr(field.default):  # Q(3) is not 3, and order counts
                plain["options"].pop(name, None)
        return {"module": self.form.module, "function": self.form.pose.__name__, **plain}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Recipe":
        form: Form = getattr(importlib.import_module(data["module"]), data["function"])
        return Recipe(
            form,
            _read(form.options_type, data["options"]),
            data["difficulty"],
            tuple(data["parts"]),
            tuple(data["choice_parts"]),
            data["band"] and Band(**data["band"]),
            None if data["instance"] is None else _read(form.instance_type, data["instance"]),
            data["arithmetic"],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # The form's function has lost its name to the Form, so pickle cannot find it unaided.
        from exactam.forms.own import revive

        return revive, (self.to_data(), sys.modules[self.form.module].__file__)


def _read(record: Any, data: Mapping[str, Any]) -> Any:
    """Data that was checked when the recipe was made. A named tuple of defaults needs no reader."""
    if data == {} and hasattr(record, "_fields"):
        return record()
    from exactam.forms.reading import read

    return read(record, data)
