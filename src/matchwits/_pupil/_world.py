"""Gives a program the same luck, clock and empty folder each time that it is replayed."""

import contextlib
import datetime
import io
import os
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory
from typing import Any

Change = tuple[object, str, object]


class Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._show(text)
        return len(text)

    def reconfigure(self, **options: object) -> None:
        pass


class Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._ask() + "\n"


def luck(seed: int) -> list[Change]:
    """Whatever would have come from the computer's own noise comes from the seed."""
    noise, real_seed = random.Random(seed + 1), random.Random.seed

    def reseed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, noise.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    return [
        (random.Random, "seed", reseed),
        (random, "seed", reseed.__get__(vars(random)["_inst"])),
        (random, "_urandom", noise.randbytes),
        (os, "urandom", noise.randbytes),
    ]


def clock(now: Callable[[], float], sleep: Callable[[float], None]) -> list[Change]:
    class Moment(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(now(), tz)

    Moment.__name__ = Moment.__qualname__ = "datetime"
    changes: list[Change] = [(time, "sleep", sleep), (datetime, "datetime", Moment)]
    for name in ("time", "monotonic", "perf_counter"):
        changes += [(time, name, now), (time, f"{name}_ns", lambda: int(now() * 1e9))]
    return changes


@contextlib.contextmanager
def changed(changes: list[Change]) -> Iterator[None]:
    changes = [
        *changes,
        (os, "system", lambda command: 0),  # "cls", as a rule
        (os, "_exit", sys.exit),
        (sys, "argv", ["program.py"]),
        (sys, "unraisablehook", lambda unraisable: None),
    ]
    before = [(owner, name, getattr(owner, name)) for owner, name, _new in changes]
    deepest = sys.getrecursionlimit()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore"),
    ):
        for owner, name, new in changes:
            setattr(owner, name, new)
        try:
            yield
        finally:
            sys.setrecursionlimit(deepest)
            for owner, name, old in before:
                setattr(owner, name, old)
