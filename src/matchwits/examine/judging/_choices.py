"""The exact odds of a random choice, found by trying every way its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from matchwits.examine.runners.program import Screen

T = TypeVar("T", bound=Hashable)
Script = tuple[int, ...]
Odds = dict[int | None, Fraction]  # of each take. None: it gave no move

MOST_TRIES = 500
DEEPEST = 6


class Unknowable(Exception):
    """The odds cannot be found exactly."""


def odds(attempt: Callable[[Script], tuple[T, Screen]]) -> dict[T, Fraction]:
    """`attempt` makes the choice with its first dice fixed. Raises Unknowable."""
    tried: dict[Script, tuple[T, Screen]] = {}

    def below(script: Script) -> dict[T, Fraction]:
        result, screen = outcome(script)
        if len(screen.draws) == len(script):
            return {result: Fraction(1)}
        sides = screen.draws[len(script)][0]
        if len(script) >= DEEPEST or sides > MOST_TRIES:
            raise Unknowable
        branches = [(*script, side) for side in range(sides)]
        settled = [b for b in branches if len(outcome(b)[1].draws) == len(b)]
        if settled and len(settled) < sides and throws_again(branches, settled):
            branches = settled
        total: dict[T, Fraction] = defaultdict(Fraction)
        for branch in branches:
            for result, share in below(branch).items():
                total[result] += share / len(branches)
        return dict(total)

    def throws_again(branches: list[Script], settled: list[Script]) -> bool:
        """Does it just throw again after an unwanted throw? That changes no odds."""
        results = {branch[-1]: outcome(branch)[0] for branch in settled}
        unwanted = [branch for branch in branches if branch[-1] not in results]
        for script in [*unwanted, *((*unwanted[0], side) for side in results)]:
            result, screen = outcome(script)
            *thrown, (_sides, last) = throws = screen.draws[len(unwanted[0]) - 1 :]
            if (
                any(sides != len(branches) for sides, _side in throws)
                or any(side in results for _sides, side in thrown)
                or last not in results
                or results[last] != result
            ):
                return False
        return True

    def outcome(script: Script) -> tuple[T, Screen]:
        if script not in tried:
            if len(tried) >= MOST_TRIES:
                raise Unknowable
            tried[script] = _result, screen = attempt(script)
            if screen.hidden_luck or screen.drawn[: len(script)] != script:
                raise Unknowable
        return tried[script]

    return below(())
