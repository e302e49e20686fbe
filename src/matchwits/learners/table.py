"""A score for each position seen (Sutton and Barto, Reinforcement Learning, section 1.5)."""

from itertools import repeat
from typing import Any

from matchwits._i18n import N_
from matchwits.learners.learner import Learner
from matchwits.learners.spots import Spot


class ValueTable(Learner):
    """`memory` is {position's name: score}. A position that is not in it scores 0."""

    name, title = "table", N_("Value table")
    knows = N_("Keeps a score for each position that it has seen.")
    step_size, exploration = 0.3, 0.3
    generalises = False

    def value(self, position: Any) -> float:
        return float(self.memory.get(self.key(position), 0))

    def nudge(self, position: Any, target: float) -> None:
        self._move_towards(self.key(position), target)

    def _move_towards(self, key: str, target: float) -> float:
        score: float = self.memory.get(key, 0.0)
        if score or not self.full:
            self.memory[key] = score = score + self.step_size * (target - score)
        return score

    # Short cuts, as a spot knows its key. They would miss a subclass's own `value` and `nudge`.

    def _values(self, spot: Spot) -> list[float]:
        if type(self) is not ValueTable:
            return super()._values(spot)
        return list(map(self.memory.get, spot.keys, repeat(0.0)))

    def _nudged(self, spot: Spot, target: float) -> float:
        if type(self) is not ValueTable:
            return super()._nudged(spot, target)
        return self._move_towards(spot.key, target)
