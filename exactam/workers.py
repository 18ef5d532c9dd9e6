"""Work spread over processes that never outlive their parent."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_less_often() -> None:
    """For our own processes. A full collection walks all of sympy, and costs as much as fifty variants."""
    gc.set_threshold(20_000, 20, 100)


def mapped(function: Callable[..., T], calls: Iterable[tuple[Any, ...]], jobs: int) -> Iterator[T]:
    """``function(*call)`` for each call, in order, with only a few results held at a time."""
    waiting = iter(calls)
    if jobs <= 1:
        yield from (function(*call) for call in waiting)
        return
    # A fork of a process in which Typst has started its threads would hang.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    try:
        running: deque[Future[T]] = deque(pool.submit(function, *call) for call in islice(waiting, 4 * jobs))
        while running:
            result = running.popleft().result()
            running.extend(pool.submit(function, *call) for call in islice(waiting, 1))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and stop if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_less_often()
    parent = multiprocessing.parent_process()

    def watch() -> None:
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
