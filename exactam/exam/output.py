"""Putting built files in place without losing anything: not an earlier build, nor someone's edit.

Targets write into a staging folder. Only when all have succeeded are the files moved into place. A ledger
in each destination remembers what was written there and by which exam, so that a later build replaces or
removes only those files, and only while they are unchanged.
"""

import hashlib
import json
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from exactam.errors import InputError

LEDGER = ".exactam-files.json"

Ledger = dict[str, dict[str, list[str]]]
"""By owner, then by file: the digests that the file may have if nobody has edited it."""


class Delivery(NamedTuple):
    staged: Path
    folder: Path
    owner: str
    complete: bool  # whether the owner's earlier files that were not staged again are out of date
    merged: set[str]  # files built from their present content, edits and all


class Output:
    """Use as a context manager: the files land when the block ends, and not at all if it raises."""

    def __init__(self, *, force: bool = False) -> None:
        self.force = force
        self._deliveries: list[Delivery] = []

    def stage(self, folder: Path, owner: str, *, complete: bool = True) -> Delivery:
        """An empty folder, on the same disk, whose files will be moved into ``folder``."""
        folder.mkdir(parents=True, exist_ok=True)
        prefix = f".exactam-staging-{hashlib.sha256(owner.encode()).hexdigest()[:8]}-"
        # A build that was killed has left its folder behind, with keys in it.
        for left in folder.glob(f"{prefix}*"):
            if left.name not in (delivery.staged.name for delivery in self._deliveries):
                shutil.rmtree(left, ignore_errors=True)
        staged = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
        self._deliveries.append(Delivery(staged, folder, owner, complete, set()))
        return self._deliveries[-1]

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                digests = [self._checked(delivery) for delivery in self._deliveries]
                with _uninterrupted():
                    for delivery, files in zip(self._deliveries, digests, strict=True):
                        _deliver(delivery, files)
        finally:
            for delivery in self._deliveries:
                shutil.rmtree(delivery.staged, ignore_errors=True)
                with suppress(OSError):
                    delivery.folder.rmdir()

    def _checked(self, delivery: Delivery) -> dict[str, str]:
        staged = sorted(path for path in delivery.staged.rglob("*") if path.is_file())
        files = {path.relative_to(delivery.staged).as_posix(): _digest(path) for path in staged}
        ledger = read_ledger(delivery.folder)
        for name, digest in files.items():
            path = delivery.folder / name
            if path.exists() and not self.force and name not in delivery.merged:
                known = [one for written in ledger.values() for one in written.get(name, [])]
                if _digest(path) not in (digest, *known):
                    why = "has been edited since it was built" if known else "was not written by exactam"
                    raise InputError(
                        f"this file {why}. Move it away, or add --force to replace it.", file=str(path)
                    )
        return files


def read_ledger(folder: Path) -> Ledger:
    path = folder / LEDGER
    try:
        ledger: Ledger = json.loads(path.read_text("utf-8")) if path.exists() else {}
    except ValueError:
        raise InputError(
            "this record of built files is damaged. Delete it and build with --force.", file=str(path)
        ) from None
    return ledger


def _deliver(delivery: Delivery, files: dict[str, str]) -> None:
    ledger = read_ledger(delivery.folder)
    before = ledger.get(delivery.owner, {})
    # Recorded first with both digests, so that being killed halfway leaves no file looking edited.
    _record(
        delivery, ledger, before | {name: [digest, *before.get(name, [])] for name, digest in files.items()}
    )
    for name in files:
        (delivery.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (delivery.staged / name).replace(delivery.folder / name)
    stale = {name: digests for name, digests in before.items() if name not in files}
    for name, digests in stale.items() if delivery.complete else ():
        path = delivery.folder / name
        shared = any(name in written for owner, written in ledger.items() if owner != delivery.owner)
        inside = path.resolve().is_relative_to(delivery.folder.resolve())
        if inside and not shared and path.is_file() and _digest(path) in digests:
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()
    _record(
        delivery, ledger, ({} if delivery.complete else stale) | {name: [one] for name, one in files.items()}
    )


def _record(delivery: Delivery, ledger: Ledger, written: dict[str, list[str]]) -> None:
    draft = delivery.staged / LEDGER
    text = json.dumps(ledger | {delivery.owner: written}, indent=1, sort_keys=True)
    draft.write_text(text + "\n", "utf-8", newline="\n")
    draft.replace(delivery.folder / LEDGER)


def _digest(path: Path) -> str:
    # Git may change line ends on checkout, which is nobody's edit.
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


@contextmanager
def _uninterrupted() -> Iterator[None]:
    main = threading.current_thread() is threading.main_thread()
    handlers = {
        number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM) if main
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
