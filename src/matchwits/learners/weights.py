"""A weight for each of a few features (Arthur Samuel's checkers player, IBM Journal, 1959)."""

from collections.abc import Mapping
from functools import lru_cache
from math import fsum, tanh
from typing import Any

from matchwits._i18n import N_
from matchwits.catalogue import describe
from matchwits.games import Game
from matchwits.learners._faults import BIGGEST, checked_features, diverged, fault_in
from matchwits.learners.learner import Learner


class FeatureWeights(Learner):
    """`memory` is {feature's name: weight}. Every weight starts at 0."""

    name, title = "weights", N_("Feature weights")
    knows = N_("Weighs up a few things that it can notice on any board.")
    step_size = 0.03

    def features(self, position: Any) -> dict[str, float]:
        """How much of each feature there is, for the player who is waiting to move."""
        return dict(_features(self.game, position))

    def parts(self, position: Any) -> dict[str, float]:
        """What each feature adds to the value: its amount times its weight."""
        amounts = self.features(position)
        if type(self) is not FeatureWeights:  # a student may have written them
            amounts = checked_features(self, amounts, self.game.name(position))
        return {name: self.memory.get(name, 0.0) * amount for name, amount in amounts.items()}

    def value(self, position: Any) -> float:
        return tanh(fsum(self.parts(position).values()))  # tanh squeezes it between -1 and 1

    def nudge(self, position: Any, target: float) -> None:
        """Each feature takes the credit or the blame, in proportion to how much there was of it."""
        # The error is not scaled by tanh's slope, so a wrong score near 1 still moves quickly.
        change = self.step_size * (target - self.value(position))
        for name, amount in self.features(position).items():
            weight = self.memory.get(name, 0.0) + change * amount
            if abs(weight) > BIGGEST:
                raise diverged(self)
            self.memory[name] = weight


@lru_cache(maxsize=6000)
def _features(game: Game[Any], position: Any) -> Mapping[str, float]:
    own = getattr(game, "features", None)
    if not callable(own):
        return {name: float(amount) for name, amount in describe(game).features(position).items()}
    try:
        found = own(position)
    except Exception as error:
        raise fault_in(game, "features", error) from error
    return checked_features(game, found, game.name(position))
