"""The loop and `learn`, compiled by Numba from the very same source."""

import hashlib
import marshal
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from matchwits.analysis import _loop
from matchwits.analysis._loop import Bench, Course, Sheet
from matchwits.learning.learn import learn

PARTS = (learn, _loop.find_flaw, _loop.rethink, _loop.coach_move, _loop.play)
# Numba checks every signed index for counting from the end. These tables are never below zero.
UNSIGNED = {"first_slot", "box_of", "leads_to", "first_reply", "replies", "drawn", "rival_drawn"}


def play_compiled(
    course: Course, bench: Bench, sheet: Sheet, states: list[int]
) -> tuple[int, Bench, Sheet]:
    arrays = [_arrays(course), _arrays(bench), _arrays(sheet)]
    work = _compiled()(*arrays, np.array(states, np.int64))
    return work, bench._replace(beads=arrays[1].beads.tolist()), Sheet(*map(_listed, arrays[2]))


def fingerprint() -> str:
    """Changes whenever the code that is compiled does, or a constant that it uses."""
    digest = hashlib.sha256(repr((Course._fields, Bench._fields, Sheet._fields)).encode())
    for part in PARTS:
        code, known = part.__code__, part.__globals__
        numbers = [
            known[name] for name in code.co_names if isinstance(known.get(name), int | float)
        ]
        digest.update(marshal.dumps((code.co_code, code.co_consts, code.co_names, numbers), 2))
    return digest.hexdigest()


@cache
def _compiled() -> Callable[..., int]:
    for part in PARTS:
        # The loop allocates nothing, and counting references would take most of its time.
        register_jitable(_nrt=False, forceinline=part is learn)(part)
    version = fingerprint()

    # Numba's cache watches only this file, and whatever this function closes over.
    def entry(course: Course, bench: Bench, sheet: Sheet, states: list[int]) -> int:
        return _loop.play(course, bench, sheet, states) if version else 0

    def fresh() -> Callable[..., int]:
        compiled: Callable[..., int] = numba.njit(entry, nogil=True)
        return compiled

    try:
        cached: Callable[..., int] = numba.njit(entry, nogil=True, cache=True)
    except RuntimeError:  # there is nowhere to keep the cache
        return fresh()

    def run(*arguments: Any) -> int:
        nonlocal cached
        try:
            return cached(*arguments)
        except Exception:  # a damaged cache or a full disk; a real fault will happen again
            cached = fresh()
            return cached(*arguments)

    return run


def _arrays(tables: Any) -> Any:
    def array(name: str, value: Any) -> Any:
        kind = np.float64 if name == "chances" else np.uint32 if name in UNSIGNED else np.int64
        return np.array(value, kind) if isinstance(value, list) else value

    return type(tables)(*map(array, tables._fields, tables))


def _listed(array: Any) -> list[int]:
    values: list[int] = array.tolist()
    return values
