"""Keeps classes.sqlite whole by itself, so that a copy of that one file is a backup."""

import asyncio
import atexit
import time

from matchwits.server.classroom._store import Store

QUIET_SECONDS = 1.0  # a checkpoint waits for the disk, so it is left for a lull
LATEST_SECONDS = 15.0  # in a class that never has one

_waiting: dict[Store, asyncio.TimerHandle] = {}


def soon(store: Store) -> None:
    """Call on the event loop, after anything that may have changed `store`."""
    if store.changed is not None and store not in _waiting:
        _wait(store, time.monotonic() + LATEST_SECONDS)


@atexit.register
def now() -> None:
    """For a process that is about to stop."""
    while _waiting:
        store, timer = _waiting.popitem()
        timer.cancel()
        store.checkpoint()


def _wait(store: Store, latest: float) -> None:
    _waiting[store] = asyncio.get_running_loop().call_later(QUIET_SECONDS, _look, store, latest)


def _look(store: Store, latest: float) -> None:
    del _waiting[store]
    if store.changed is None:
        return
    if time.monotonic() >= min(latest, store.changed + QUIET_SECONDS):
        store.checkpoint()
        latest = time.monotonic() + LATEST_SECONDS
    if store.changed is not None:  # the class is busy, or the disk is full
        _wait(store, latest)
