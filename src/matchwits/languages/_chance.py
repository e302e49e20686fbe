"""Chance that is the same on every Python, so that a seed replays a run anywhere."""

import os
from collections.abc import Callable

Below = Callable[[int], int]
MASK = 2**64 - 1


def seeded(seed: int | None) -> Below:
    """Steele, Lea and Flood's SplitMix64."""
    state = int.from_bytes(os.urandom(8)) if seed is None else seed

    def below(limit: int) -> int:
        nonlocal state
        bits = 0
        for _ in range(1 + (limit.bit_length() + 31) // 64):  # 32 spare bits hide the bias
            state = (state + 0x9E3779B97F4A7C15) & MASK
            mixed = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & MASK
            mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MASK
            bits = bits << 64 | mixed ^ mixed >> 31
        return bits % limit

    return below
