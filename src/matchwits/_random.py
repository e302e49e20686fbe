"""One small random generator that gives the same numbers in CPython, Numba and Pyodide.

It is Marsaglia's multiply-with-carry. The state never leaves a signed 64-bit integer.
"""

import hashlib
import os
from collections.abc import Sequence

# MULTIPLIER * 2**32 - 1 is a safe prime, so the period is about 2**61.
MULTIPLIER = 1_059_999_618
LOW = 0xFFFFFFFF
STATES = MULTIPLIER * 2**32 - 1


def first_state(seed: int, stream: int = 0) -> int:
    """Hashed, so that neighbouring seeds and streams have nothing in common."""
    digest = hashlib.sha256(f"{seed}/{stream}".encode()).digest()
    return int.from_bytes(digest[:16]) % (STATES - 1) + 1


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


class Random:
    """A seeded source of chance. Each choice uses exactly one step of the generator."""

    def __init__(self, seed: int | None = None, stream: int = 0) -> None:
        self.state = first_state(fresh_seed() if seed is None else seed, stream)

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit - 1, for a limit under 2**31."""
        self.state = (self.state & LOW) * MULTIPLIER + (self.state >> 32)
        return ((self.state & LOW) * limit) >> 32

    def pick(self, weights: Sequence[int]) -> int:
        """An index, as likely as its weight."""
        left = self.below(sum(weights))
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        raise ValueError("there is nothing to pick from")
