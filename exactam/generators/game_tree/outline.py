"""The shape of a tree and the names of its nodes, which many variants have in common."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import ascii_uppercase

from exactam.solvers.game_tree import Path


class Outline:
    """Inner nodes are lettered level by level. A branch is named for the node above it: ``B2``."""

    def __init__(self, paths: Iterable[Path]) -> None:
        ordered = sorted(paths, key=lambda path: (len(path), path))
        self.children: dict[Path, list[Path]] = {}
        for path in ordered[1:]:
            self.children.setdefault(path[:-1], []).append(path)
        self.leaves = sorted(path for path in ordered if path not in self.children)
        self.nodes = {path: _letters(place) for place, path in enumerate(self.children)}
        # A branch goes by the path of the node below it.
        self.branches = {path: f"{self.nodes[path[:-1]]}{path[-1] + 1}" for path in ordered[1:]}
        self.moves = self.named(self.children[()])

    def named(self, branches: Iterable[Path]) -> list[str]:
        return [self.branches[path] for path in branches]

    def line_to(self, path: Path) -> list[str]:
        return [self.branches[path[: depth + 1]] for depth in range(len(path))]

    def beneath(self, path: Path) -> Iterator[Path]:
        for child in self.children.get(path, ()):
            yield child
            yield from self.beneath(child)


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


_shared = lru_cache(maxsize=32)(Outline)


def outline_of(values: Mapping[Path, object]) -> Outline:
    """Trees of one shape get the same object, so that whatever depends on shape alone can be cached by it."""
    return _shared(tuple(values))
