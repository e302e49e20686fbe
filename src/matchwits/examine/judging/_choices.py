"""The exact odds of a random choice, found by trying every way its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Generic, TypeVar

from matchwits.examine.runners.program import Screen

T = TypeVar("T", bound=Hashable)
Script = tuple[int, ...]

MOST_TRIES = 500
DEEPEST = 6


class Unknowable(Exception):
    """The odds cannot be found exactly."""


def odds(attempt: Callable[[Script], tuple[T, Screen]]) -> dict[T, Fraction]:
    """`attempt` makes the choice with its first dice fixed. Raises Unknowable."""
    return _Tree(attempt).below(())


class _Tree(Generic[T]):
    def __init__(self, attempt: Callable[[Script], tuple[T, Screen]]) -> None:
        self._attempt = attempt
        self._tried: dict[Script, tuple[T, Screen]] = {}

    def below(self, script: Script) -> dict[T, Fraction]:
        result, screen = self._try(script)
        if len(screen.draws) == len(script):
            return {result: Fraction(1)}
        sides = screen.draws[len(script)][0]
        if len(script) >= DEEPEST or sides > MOST_TRIES:
            raise Unknowable
        branches = [(*script, side) for side in range(sides)]
        settled = [b for b in branches if len(self._try(b)[1].draws) == len(b)]
        if settled and len(settled) < sides and self._throws_again(branches, settled):
            branches = settled
        total: dict[T, Fraction] = defaultdict(Fraction)
        for branch in branches:
            for result, share in self.below(branch).items():
                total[result] += share / len(branches)
        return dict(total)

    def _throws_again(self, branches: list[Script], settled: list[Script]) -> bool:
        """The memo's try-again form: an unwanted throw is forgotten, so it changes no odds."""
        results = {branch[-1]: self._try(branch)[0] for branch in settled}
        unwanted = [branch for branch in branches if branch[-1] not in results]
        for script in [*unwanted, *((*unwanted[0], side) for side in results)]:
            result, screen = self._try(script)
            *thrown, (_sides, last) = throws = screen.draws[len(unwanted[0]) - 1 :]
            if (
                any(sides != len(branches) for sides, _side in throws)
                or any(side in results for _sides, side in thrown)
                or last not in results
                or results[last] != result
            ):
                return False
        return True

    def _try(self, script: Script) -> tuple[T, Screen]:
        if script not in self._tried:
            if len(self._tried) >= MOST_TRIES:
                raise Unknowable
            self._tried[script] = _result, screen = self._attempt(script)
            if screen.hidden_luck or screen.drawn[: len(script)] != script:
                raise Unknowable
        return self._tried[script]
