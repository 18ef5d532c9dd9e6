"""What the forms about yes-or-no features share."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from exactam.authoring import Cosmetic, Limit, Name, listed, literal
from exactam.generators.probability.chances import check_distinct, check_length

Bit = Annotated[int, Limit(0, 1)]
Features = Annotated[tuple[Name, ...], Cosmetic]


class Scene(NamedTuple):
    story: str
    classes: str
    features: str


SCENES = (
    Scene("A game sorts the creatures of an invented planet.", "glim torp", "striped winged horned furry"),
    Scene("A filter sorts email.", "work personal", "long link image reply"),
    Scene("An app predicts what a listener does with a song.", "play skip", "fast live vocal new"),
    Scene("A museum sorts pots by the site that they came from.", "hill coast", "glazed tall painted lidded"),
    Scene("A shop predicts what becomes of an order.", "kept returned", "gift sale large online"),
)


def check_features(features: Sequence[str], query: Sequence[int]) -> None:
    if features:
        check_distinct(features, "features")
        check_length(query, len(features), "feature", "query")


def feature_names(features: Sequence[str], query: Sequence[int]) -> list[str]:
    return list(map(literal, features)) or [f"$X_{place + 1}$" for place in range(len(query))]


def observation(names: Sequence[str], query: Sequence[int]) -> str:
    return listed(f"{name} = {bit}" for name, bit in zip(names, query, strict=True))
