"""Finding places for the nodes of a graph that came without any. A point is a complex number."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import combinations

from exactam.authoring import Rng

Places = dict[str, complex]

_STARTS = 8
_SWEEPS = 60


def layouts(names: Sequence[str], pairs: Sequence[tuple[str, str]]) -> Iterator[Places]:
    """A few layouts to try, those with the fewest crossings first. The first name lies towards the left."""
    hops = _hops(names, pairs)
    found = [_level(_relax(names, hops, Rng("layout", start)), names[0]) for start in range(_STARTS)]
    yield from sorted(found, key=lambda places: _crossings(places, pairs))
    yield {name: -cmath.rect(1, cmath.tau * at / len(names)) for at, name in enumerate(names)}


def _hops(names: Sequence[str], pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """Edges between any two nodes (Floyd-Warshall). Separate pieces count as just out of reach."""
    hops = {(a, b): 0 if a == b else len(names) for a in names for b in names}
    for a, b in pairs:
        hops[a, b] = hops[b, a] = 1
    for via in names:
        for a, b in hops:
            hops[a, b] = min(hops[a, b], hops[a, via] + hops[via, b])
    widest = max(count for count in hops.values() if count < len(names))
    return {pair: min(count, widest + 1) for pair, count in hops.items()}


def _relax(names: Sequence[str], hops: dict[tuple[str, str], int], rng: Rng) -> Places:
    """Stress majorization: each node in turn moves to where its distances best match its hop counts."""
    places = {name: complex(rng.below(10**6), rng.below(10**6)) / 10**5 for name in names}
    for _ in range(_SWEEPS):
        for name in names:
            pull, weight = 0j, 0.0
            for other in names:
                if gap := places[name] - places[other]:
                    wanted = hops[name, other]
                    pull += (places[other] + wanted * gap / abs(gap)) / wanted**2
                    weight += 1 / wanted**2
            places[name] = pull / weight
    return places


def _level(places: Places, first: str) -> Places:
    """Turn the longest span to lie across the page."""
    span = max((a - b for a, b in combinations(places.values(), 2)), key=abs)
    turned = {name: at / span for name, at in places.items()}
    across = [at.real for at in turned.values()]
    flip = 1 if 2 * turned[first].real <= min(across) + max(across) else -1
    return {name: flip * complex(round(at.real, 3), round(at.imag, 3)) for name, at in turned.items()}


def _crossings(places: Places, pairs: Sequence[tuple[str, str]]) -> int:
    def splits(edge: tuple[str, str], other: tuple[str, str]) -> bool:
        start, end = places[edge[0]], places[edge[1]]
        one, two = (((places[name] - start) * (end - start).conjugate()).imag for name in other)
        return one * two < 0

    return sum(len({*a, *b}) == 4 and splits(a, b) and splits(b, a) for a, b in combinations(pairs, 2))
