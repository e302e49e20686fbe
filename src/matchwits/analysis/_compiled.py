"""The loop and `learn`, compiled by Numba from the very same source."""

import hashlib
import marshal
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from matchwits.analysis._loop import play_machines
from matchwits.learning import loop
from matchwits.learning.learn import learn
from matchwits.learning.loop import Matchup, Output, Scratch

PARTS = (learn, loop.find_losing_line, loop.update_risks, loop.coach_move, loop.play, play_machines)
# Numba checks every signed index for counting from the end. These tables are never below zero.
UNSIGNED = {"first_slot", "box_of", "leads_to", "first_reply", "replies", "drawn", "rival_drawn"}


def play(matchup: Matchup, scratch: Scratch, output: Output, states: list[int]) -> int:
    """`play_machines`, on arrays that are then copied back."""
    room, written = _arrays(scratch), _arrays(output)
    work = _compiled()(_arrays(matchup), room, written, np.array(states, np.int64))
    scratch.beads[:] = room.beads.tolist()
    for name in ("bins", "sums", "learnt_at", "learnt_losses"):
        getattr(output, name)[:] = getattr(written, name).tolist()
    return work


def fingerprint() -> str:
    """Changes whenever the code that is compiled does, or a constant that it uses."""
    digest = hashlib.sha256(repr((Matchup._fields, Scratch._fields, Output._fields)).encode())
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
        register_jitable(_nrt=False, forceinline=part in (learn, loop.play))(part)
    version = fingerprint()

    # Numba's cache watches only this file, and whatever this function closes over.
    def entry(matchup: Matchup, scratch: Scratch, output: Output, states: list[int]) -> int:
        return play_machines(matchup, scratch, output, states) if version else 0

    uncached: Callable[..., int] = numba.njit(entry, nogil=True)  # compiled only if it is called
    try:
        cached: Callable[..., int] = numba.njit(entry, nogil=True, cache=True)
    except RuntimeError:  # there is nowhere to keep the cache
        return uncached

    def run(*arguments: Any) -> int:
        nonlocal cached
        try:
            return cached(*arguments)
        except Exception:  # a damaged cache or a full disk; a real fault will happen again
            cached = uncached
            return cached(*arguments)

    return run


def _arrays(tables: Any) -> Any:
    def array(name: str, value: Any) -> Any:
        kind = np.float64 if name == "risks" else np.uint32 if name in UNSIGNED else np.int64
        return np.array(value, kind) if isinstance(value, list) else value

    return type(tables)(*map(array, tables._fields, tables))
