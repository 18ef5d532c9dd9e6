"""The kinds of answer that a part can have: how each is compared, printed and stored as boxes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

from exactam.forms.rng import Rng
from exactam.problem.model import Box, Text, Value
from exactam.problem.rounding import Real, agrees, printed
from exactam.problem.text import literal
from exactam.rational import Q

Options = Sequence[str] | Mapping[str, Text]
"""Names, which print as they are; or ids, each with its text."""


class Answer(ABC):
    """A key, and the space of answers around it. A "value" is any answer in that space, right or wrong."""

    key: Any
    label: Text = ""

    def normal(self, value: Any) -> Any:
        """The value in the hashable shape that ``key`` has."""
        return value

    def accepts(self, value: Any) -> bool:
        return bool(value == self.key)

    def closed(self) -> list[Any] | None:
        """Every possible value, where they are few and named."""
        return None

    @abstractmethod
    def admits(self, value: Any) -> bool:
        """Whether the value could be offered as a choice without being ruled out at a glance."""

    @abstractmethod
    def show(self, value: Any) -> Text: ...

    @abstractmethod
    def nearby(self, rng: Rng) -> Any:
        """Some other value, for when twins and mistakes give too few choices."""

    @abstractmethod
    def values(self, value: Any) -> list[Value]:
        """The value as it is stored, box by box."""

    @abstractmethod
    def boxes(self, box_id: str) -> list[Box]: ...

    def _box(
        self, box_id: str, kind: Literal["number", "select", "subset", "order"], keys: Iterable[Any]
    ) -> Box:
        return new_box(box_id, kind, [self.values(key)[0] for key in keys], self.label)


def new_box(
    box_id: str,
    kind: Literal["number", "select", "subset", "order", "choice"],
    keys: list[Value],
    label: Text = "",
) -> Box:
    return {
        "id": box_id,
        "kind": kind,
        "label": label,
        "keys": keys,
        "options": [],
        "free": [],
        "places": None,
        "style": "fraction",
        "follows": None,
    }


class Number(Answer):
    """A rational number or an infinity. Exact answers are right, and so is a rounding to ``places``.

    ``decimal`` prints it as a decimal. ``within`` (both ends included) and ``among`` limit the choices.
    """

    def __init__(
        self,
        key: Real,
        label: Text = "",
        *,
        decimal: bool = False,
        places: int = 3,
        within: tuple[Real | None, Real | None] = (None, None),
        among: Collection[Real] | None = None,
    ) -> None:
        self.key, self.label, self.within, self.among = self.normal(key), label, within, among
        self.style: Literal["fraction", "decimal", "rounded"] = "decimal" if decimal else "fraction"
        # A small key keeps two significant digits, or 0 and its neighbours would pass for it.
        fractional = not isinstance(self.key, float) and self.key.denominator != 1
        while (fractional or places < 1) and 0 < abs(self.key) * 10**places < 10:
            places += 1
        self.places: int | None = places

    def normal(self, value: Real) -> Q | float:
        if type(value) is Q:
            return value
        if isinstance(value, float) and abs(value) != float("inf"):
            raise TypeError(f"{value} is a float; use Q for exact numbers")
        return Q(value) if isinstance(value, int) else value

    def accepts(self, value: Real) -> bool:
        return agrees(value, self.key, self.places)

    def admits(self, value: Real) -> bool:
        low, high = self.within
        if self.among is not None:
            return value in self.among
        if isinstance(value, float):
            return (high if value > 0 else low) is None
        return (low is None or value >= low) and (high is None or value <= high)

    def show(self, value: Real) -> Text:
        return printed(value, self.style, self.places)

    def nearby(self, rng: Rng) -> Real:
        if self.among is not None:
            return self.normal(rng.choice(sorted(self.among, key=str)))
        centre = Q(0) if isinstance(self.key, float) else self.key
        grain = self._grain(centre, rng)
        return centre + Q(rng.between(-5, 5), grain)

    def _grain(self, centre: Q, rng: Rng) -> int:
        return int(centre.denominator) * rng.between(1, 2)

    def values(self, value: Real) -> list[Value]:
        return [str(value)]

    def boxes(self, box_id: str) -> list[Box]:
        box = new_box(box_id, "number", self.values(self.key), self.label)
        box["places"], box["style"] = self.places, self.style
        return [box]


class Whole(Number):
    """A count, or a number copied from the problem: no rounding rule is stated unless it is a fraction."""

    def __init__(self, key: Real, label: Text = "", **limits: Any) -> None:
        super().__init__(key, label, **limits)
        if isinstance(self.key, float) or self.key.denominator == 1:
            self.places = None

    def admits(self, value: Real) -> bool:
        whole = self.places is not None or isinstance(value, float) or value.denominator == 1
        return super().admits(value) and (whole or self.among is not None)


class Rounded(Number):
    """An irrational number, as a sympy expression, asked to ``places``. Mistakes may be either kind."""

    def __init__(self, key: Any, label: Text = "", **limits: Any) -> None:
        super().__init__(key, label, **limits)
        self.style = "rounded"

    def normal(self, value: Any) -> Q | float:
        if hasattr(value, "evalf"):
            return (
                Q(int(value.p), int(value.q))
                if value.is_Rational
                else Q(int(value.evalf(40) * 10**24), 10**24)
            )
        return super().normal(value)

    def _grain(self, centre: Q, rng: Rng) -> int:
        return rng.between(20, 60)


class _Named(Answer):
    def __init__(self, of: Options, label: Text) -> None:
        self.of, self.label = of, label
        self.text: Callable[[str], Text] = of.__getitem__ if isinstance(of, Mapping) else literal

    def _box(
        self, box_id: str, kind: Literal["number", "select", "subset", "order"], keys: Iterable[Any]
    ) -> Box:
        box = super()._box(box_id, kind, keys)
        box["options"] = [[option, self.text(option)] for option in self.of]
        return box


class OneOf(_Named):
    """One of some named options. ``also`` lists others that are just as right."""

    def __init__(self, key: str, of: Options, label: Text = "", *, also: Iterable[str] = ()) -> None:
        super().__init__(of, label)
        self.key, self.right = key, list(dict.fromkeys([key, *also]))

    def accepts(self, value: str) -> bool:
        return value in self.right

    def closed(self) -> list[str]:
        return list(self.of)

    def admits(self, value: str) -> bool:
        return value in self.of

    def show(self, value: str) -> Text:
        return self.text(value)

    def nearby(self, rng: Rng) -> str:
        return rng.choice(list(self.of))

    def values(self, value: str) -> list[Value]:
        return [value]

    def boxes(self, box_id: str) -> list[Box]:
        return [self._box(box_id, "select", self.right)]


class YesNo(OneOf):
    """True or false. Its mistakes are booleans too."""

    def __init__(self, key: bool, label: Text = "") -> None:
        super().__init__(self.normal(key), ("yes", "no"), label)

    def normal(self, value: bool | str) -> str:
        return value if isinstance(value, str) else "yes" if value else "no"


class Subset(_Named):
    """Some of the options, perhaps none. Ticking one that is ``free`` neither earns nor costs."""

    def __init__(
        self, key: Iterable[str], of: Options, label: Text = "", *, free: Iterable[str] = ()
    ) -> None:
        super().__init__(of, label)
        self.key, self.free = self.normal(key), frozenset(free)

    def normal(self, value: Iterable[str]) -> frozenset[str]:
        return frozenset(value)

    def accepts(self, value: frozenset[str]) -> bool:
        return bool(value - self.free == self.key)

    def admits(self, value: frozenset[str]) -> bool:
        return all(option in self.of for option in value)

    def show(self, value: frozenset[str]) -> Text:
        texts = [self.text(option) for option in self.of if option in value]
        return ("; " if any("," in text for text in texts) else ", ").join(texts) or "none"

    def nearby(self, rng: Rng) -> frozenset[str]:
        return frozenset(self.key ^ {rng.choice(list(self.of)) for _ in range(2)})

    def values(self, value: frozenset[str]) -> list[Value]:
        return [[option for option in self.of if option in value]]

    def boxes(self, box_id: str) -> list[Box]:
        box = self._box(box_id, "subset", [self.key])
        box["free"] = [option for option in self.of if option in self.free]
        return [box]


class Order(_Named):
    """A sequence of options, repeats allowed. Its first ``given`` items are obvious and earn nothing."""

    def __init__(
        self,
        key: Iterable[str],
        of: Options,
        label: Text = "",
        *,
        also: Iterable[Iterable[str]] = (),
        given: int = 0,
        joint: str = ", ",
    ) -> None:
        super().__init__(of, label)
        self.key, self.given, self.joint = self.normal(key), given, joint
        self.right = list(dict.fromkeys([self.key, *map(self.normal, also)]))

    def normal(self, value: Iterable[str]) -> tuple[str, ...]:
        return tuple(value)

    def accepts(self, value: tuple[str, ...]) -> bool:
        return value in self.right

    def admits(self, value: tuple[str, ...]) -> bool:
        opens_alike = value[: self.given] == self.key[: self.given]
        return bool(value) and opens_alike and all(option in self.of for option in value)

    def show(self, value: tuple[str, ...]) -> Text:
        return self.joint.join(map(self.text, value))

    def nearby(self, rng: Rng) -> tuple[str, ...]:
        rest = rng.shuffled(self.key[self.given :])
        return (*self.key[: self.given], *rest[rng.below(2) :])

    def values(self, value: tuple[str, ...]) -> list[Value]:
        return [list(value)]

    def boxes(self, box_id: str) -> list[Box]:
        box = self._box(box_id, "order", self.right)
        box["free"] = list(self.key[: self.given])
        return [box]


class Boxes(Answer):
    """Several named answers with equal shares of the mark: a table, a figure, a pair of coordinates.

    A mistake gives their values by name or in order. ``show`` prints them all from their printed members.
    """

    def __init__(self, members: Mapping[str, Answer], show: Callable[..., Text] | None = None) -> None:
        self.members, self._show = members, show
        self.key = tuple(member.key for member in members.values())

    def _paired(self, value: Iterable[Any]) -> Iterable[tuple[Answer, Any]]:
        return zip(self.members.values(), value, strict=True)

    def normal(self, value: Mapping[str, Any] | Iterable[Any]) -> tuple[Any, ...]:
        ordered = [value[name] for name in self.members] if isinstance(value, Mapping) else value
        return tuple([member.normal(item) for member, item in self._paired(ordered)])

    def accepts(self, value: tuple[Any, ...]) -> bool:
        return len(value) == len(self.key) and all(
            member.accepts(item) for member, item in self._paired(value)
        )

    def admits(self, value: tuple[Any, ...]) -> bool:
        return len(value) == len(self.key) and all(
            member.admits(item) for member, item in self._paired(value)
        )

    def show(self, value: tuple[Any, ...]) -> Text:
        texts = [member.show(item) for member, item in self._paired(value)]
        if self._show:
            return self._show(*texts)
        return "; ".join(
            f"{member.label or literal(name)}{' =' if isinstance(member, Number) else ':'} {text}"
            for (name, member), text in zip(self.members.items(), texts, strict=True)
        )

    def nearby(self, rng: Rng) -> tuple[Any, ...]:
        return tuple(
            member.nearby(rng) if rng.chance(1, 2) else member.key for member in self.members.values()
        )

    def values(self, value: tuple[Any, ...]) -> list[Value]:
        return [stored for member, item in self._paired(value) for stored in member.values(item)]

    def boxes(self, box_id: str) -> list[Box]:
        boxes = []
        for name, member in self.members.items():
            [box] = member.boxes(f"{box_id}.{name}")
            box["label"] = box["label"] or literal(name)
            boxes.append(box)
        return boxes


def coordinates(members: Mapping[str, Answer]) -> Boxes:
    """Boxes that print as ``(1, 2)``."""
    return Boxes(members, lambda *texts: f"({', '.join(texts)})")


def interval(low: Real, high: Real, **number: Any) -> Boxes:
    """The two ends of a range, either of which may be infinite. The prompt says whether they belong to it."""
    ends = {"low": Number(low, "lower end", **number), "high": Number(high, "upper end", **number)}
    return Boxes(ends, lambda start, end: f"from {start} to {end}")
