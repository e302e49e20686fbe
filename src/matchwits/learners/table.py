"""A score for each position seen (Sutton and Barto, Reinforcement Learning, section 1.5)."""

from functools import partial
from typing import Any

from matchwits._i18n import N_
from matchwits.learners._quick import ZEROS, practise
from matchwits.learners.learner import Learner
from matchwits.learners.spots import Spot
from matchwits.learners.trainee import Practice
from matchwits.learning.opponents import Opponent
from matchwits.players import PLAYERS


class ValueTable(Learner):
    """`memory` is {position's name: score}. A position that is not in it scores 0."""

    name, title = "table", N_("Value table")
    knows = N_("Keeps a score for each position that it has seen.")
    step_size, exploration = 0.3, 0.3
    generalises = False

    def value(self, position: Any) -> float:
        return float(self.memory.get(self.key(position), 0))

    def nudge(self, position: Any, target: float) -> None:
        ValueTable._nudged(self, self._spot(position), target)

    def _nudged(self, spot: Spot, target: float) -> float:
        """Move the score a step of the way to the target. This is all that a table does."""
        key, memory = spot.key, self.memory
        score: float = memory.get(key, 0.0)
        if score or len(memory) < self._room:
            memory[key] = score = score + self.step_size * (target - score)
        return score

    def _scores(self, spot: Spot) -> list[float]:
        """`value` for every move at once, which is quicker."""
        if spot.moves_twice:
            return super()._scores(spot)
        return [*map(self.memory.get, spot.keys, ZEROS)]

    def _practice(self, opponent: Opponent) -> Practice:
        quick = type(self) is ValueTable and opponent == PLAYERS["random"]
        return partial(practise, self) if quick else super()._practice(opponent)

    def __init_subclass__(cls) -> None:
        """The short cuts would miss a subclass's own `value` and `nudge`."""
        super().__init_subclass__()
        cls._scores, cls._nudged = Learner._scores, Learner._nudged  # type: ignore[method-assign]
