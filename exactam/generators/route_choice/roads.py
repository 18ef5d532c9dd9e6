"""The names that the route-choice forms share."""

from typing import Annotated

from exactam.authoring import Cosmetic, Limit, Name, Q, Rng

MAX_ROUTES = 5
Minutes = Annotated[Q, Limit(0, None)]
Routes = Annotated[tuple[Name, ...], Limit(0, MAX_ROUTES), Cosmetic]

_ROADS = (
    "Bay Road",
    "Hill Road",
    "Mill Lane",
    "Park Way",
    "Ring Road",
    "Dock Road",
    "Elm Street",
    "Fen Lane",
)


def some_routes(rng: Rng, count: int) -> tuple[str, ...]:
    return tuple(sorted(rng.sample(_ROADS, count)))


def route_names(given: tuple[str, ...], count: int) -> tuple[str, ...]:
    return given or tuple(f"R{number + 1}" for number in range(count))
