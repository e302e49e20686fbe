"""One hidden layer on the raw board: a tiny TD-Gammon (Gerald Tesauro, 1995)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum, tanh
from operator import mul
from typing import Any

from matchwits._i18n import N_, _
from matchwits._random import Random
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.learners._faults import BIGGEST, diverged, fell_silent
from matchwits.learners.learner import Learner
from matchwits.learners.spots import Spot
from matchwits.parsing.settings import read_number
from matchwits.parsing.stored import bad_part

ALWAYS, OUTPUT = "always on", "output"
MOST_UNITS = 128
SAFE_STEP = 0.1
SPREAD = 0.3  # starting weights are within this of 0
STEPS = 1_000_000  # of them, from one end to the other


class Network(Learner):
    """`memory` is {input's name: its weight into each hidden unit}.

    The row `ALWAYS` holds the units' biases, and `OUTPUT` their weights into the value.
    """

    name, title = "network", N_("Neural network")
    knows = N_("Finds its own patterns in the raw board.")
    step_size = 0.05
    hidden = 16  # units

    def inputs(self, position: Any) -> dict[str, str]:
        """The inputs that are on, each with its square if it has one. All the others are 0."""
        return dict(_inputs(self.game, position))

    def units(self, position: Any) -> list[float]:
        """How strongly each hidden unit fires."""
        return self._fire(self.inputs(position))

    def value(self, position: Any) -> float:
        return self._output(self.units(position))

    def nudge(self, position: Any, target: float) -> None:
        """Backpropagation: pass the error back through the units that fired.

        Without tanh's slope, this is the gradient of the cross-entropy, not the squared error.
        """
        units, out = self.units(position), self._row(OUTPUT)
        change = self.step_size * (target - self._output(units))
        back = [change * weight if unit else 0.0 for unit, weight in zip(units, out, strict=True)]
        self._add(OUTPUT, [change * unit for unit in units])
        for name in (ALWAYS, *self.inputs(position)):
            self._add(name, back)

    def influence(self, position: Any) -> dict[str, float]:
        """For each input that is on, how much lower the value would be without it."""
        on, value = self.inputs(position), self.value(position)
        return {name: value - self._output(self._fire(on.keys() - {name})) for name in on}

    def _fire(self, on: Iterable[str]) -> list[float]:
        """A unit adds up its weights from the inputs that are on. Below 0, it stays silent."""
        totals = map(fsum, zip(self._row(ALWAYS), *map(self._row, on), strict=True))
        return [total if total > 0 else 0.0 for total in totals]

    def _output(self, units: Sequence[float]) -> float:
        return tanh(fsum(map(mul, units, self._row(OUTPUT))))

    def _row(self, name: str) -> Sequence[float]:
        return self.memory.get(name) or _starting_row(self.seed, name, self.hidden)

    def _add(self, name: str, changes: Sequence[float]) -> None:
        row = [weight + change for weight, change in zip(self._row(name), changes, strict=True)]
        if max(map(abs, row)) > BIGGEST:
            raise diverged(self)
        self.memory[name] = row

    def _learn(self, path: Sequence[Spot], seat: Seat, result: int) -> None:
        """Too big a step silences units for good, since a silent unit is never nudged."""
        super()._learn(path, seat, result)
        if self.step_size > SAFE_STEP:
            awake = [any(self.units(after.position)) for spot in path for after in spot.onward]
            if sum(awake) < len(awake) / 4:
                raise fell_silent(self)

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | {"hidden": self.hidden}

    def _read_setting(self, name: str, value: Any) -> Any:
        if name != "hidden":
            return super()._read_setting(name, value)
        units = read_number(value, _("The number of hidden units"), 1, MOST_UNITS)
        if self.memory and units != self.hidden:
            raise MatchwitsError(_("A trained network keeps its hidden units. Start a new one."))
        return units

    def _read_entry(self, entry: Any) -> Any:
        if type(entry) is not list or len(entry) != self.hidden:
            raise bad_part("memory")
        return list(map(super()._read_entry, entry))


@lru_cache(maxsize=6000)
def _inputs(game: Game[Any], position: Any) -> dict[str, str]:
    return describe(game).inputs(position)


@lru_cache(maxsize=4000)
def _starting_row(seed: int, name: str, units: int) -> tuple[float, ...]:
    """Each input has its own stream of chance, so it does not matter which is met first."""
    random = Random(seed, int.from_bytes(name.encode(errors="replace")) % 2**127)
    return tuple(SPREAD * (2 * random.below(STEPS) / STEPS - 1) for _unit in range(units))
