"""Stand-ins for the screen, keyboard, luck, clock and shell, so that a run can be repeated."""

import contextlib
import datetime
import io
import os
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

StandIn = tuple[object, str, object]  # an owner, one of its attributes, and the stand-in

DICE = vars(random)["_inst"]  # the generator behind random.randint and the rest
TIDYING = re.compile(r"\s*(cls|clear|pause|color|title|chcp|mode|tput|reset|sleep|$)")


class OutputStream(io.BufferedIOBase):
    def write(self, data: Any) -> int:
        """Each run replaces this, since a logger may still hold the screen of an earlier one."""
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        pass


class Keyboard(io.RawIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask, self._typed = ask, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._typed = self._typed or (self._ask() + "\n").encode()
        size = min(len(buffer), len(self._typed))
        buffer[:size], self._typed = self._typed[:size], self._typed[size:]
        return size


def streams(ask: Callable[[], str]) -> list[StandIn]:
    def printer(screen: Any) -> object:
        return io.TextIOWrapper(screen, "utf-8", "replace", "\n", write_through=True)

    return [
        (sys, "stdin", io.TextIOWrapper(io.BufferedReader(Keyboard(ask)), "utf-8")),
        (sys, "stdout", printer(OutputStream())),
        (sys, "stderr", printer(OutputStream())),
    ]


def luck(noise: random.Random) -> list[StandIn]:
    """Stand-ins that take the system's randomness from `noise`, so that a run repeats."""
    real_seed = random.Random.seed

    def reseed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, noise.getrandbits(64) if a is None else a, version)

    return [
        (random.Random, "seed", reseed),
        (random, "seed", reseed.__get__(DICE)),
        (random, "_urandom", noise.randbytes),
        (os, "urandom", noise.randbytes),
    ]


def clock(now: Callable[[], float], sleep: Callable[[float], None]) -> list[StandIn]:
    class Moment(datetime.datetime):
        __slots__ = ()
        __module__ = __qualname__ = "datetime"

        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(now(), tz)

    Moment.__name__ = "datetime"
    changes: list[StandIn] = [(time, "sleep", sleep), (datetime, "datetime", Moment)]
    for name in ("time", "monotonic", "perf_counter"):
        changes += [(time, name, now), (time, f"{name}_ns", lambda: int(now() * 1e9))]
    return changes


def shell(source: str) -> list[StandIn]:
    """Skips the commands that only tidy a terminal, such as "cls"."""

    def skipping(owner: object, name: str, success: object) -> StandIn:
        run = getattr(owner, name)

        def maybe(args: Any, *more: Any, **options: Any) -> Any:
            tidying = TIDYING.match(args if isinstance(args, str) else str(args[0]))
            return success if tidying else run(args, *more, **options)

        return owner, name, maybe

    changes = [skipping(os, "system", 0)]
    if "subprocess" in source:  # it is slow to import
        import subprocess

        done = SimpleNamespace(returncode=0)
        changes += [skipping(subprocess, "run", done), skipping(subprocess, "call", 0)]
    return changes


def empty(folder: Path) -> None:
    for path in folder.iterdir():
        with contextlib.suppress(OSError):
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            else:
                empty(path)
                path.rmdir()


@contextlib.contextmanager
def changed(changes: list[StandIn]) -> Iterator[None]:
    before = [(owner, name, getattr(owner, name)) for owner, name, _new in changes]
    for owner, name, new in changes:
        setattr(owner, name, new)
    try:
        yield
    finally:
        for owner, name, old in before:
            setattr(owner, name, old)
