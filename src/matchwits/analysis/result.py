"""What a forecast found."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Any

from matchwits._word import Word
from matchwits.analysis.stats import Interval, wilson


class Method(Word):
    EXACT = "exact"
    SIMULATED = "simulated"


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """How long learning will take, counted from the machine as it is now.

    A figure is None when it has no value: the machine may never be unbeatable, or some
    simulated machines were still learning at the `horizon`.
    """

    method: Method
    expected_games: float | None
    expected_losses: float | None
    long_run_win_rate: float  # when simulated, over the last games before the horizon
    chance_ever: float | None  # of becoming unbeatable; None if only a simulation could say
    machines: int = 0  # how many were simulated
    games_interval: Interval | None = None  # for `expected_games`, when simulated
    losses_interval: Interval | None = None
    against: str = ""
    sentence: str = ""
    how: str = ""  # a sentence about the method
    _games: tuple[int, ...] = field(repr=False)  # from 0, at each step in `_chances`
    _chances: tuple[float, ...] = field(repr=False)
    _marks: tuple[int, ...] = field(repr=False)  # the last game of each of `_win_rates`
    _win_rates: tuple[float, ...] = field(repr=False)

    @property
    def horizon(self) -> int:
        """How many games ahead it looked. Past that, the curves repeat their last value."""
        return self._marks[-1]

    @property
    def median(self) -> int | None:
        return self.games_for(0.5)

    @property
    def percentile_90(self) -> int | None:
        return self.games_for(0.9)

    def games_for(self, chance: float) -> int | None:
        """The fewest games that give this chance of being unbeatable."""
        place = bisect_left(self._chances, chance - 1e-9)
        return self._games[place] if place < len(self._games) else None

    def chance_unbeatable(self, games: int) -> float:
        """The chance of having become unbeatable within this many games."""
        return self._chances[max(0, bisect_right(self._games, games) - 1)]

    def chance_interval(self, games: int) -> Interval | None:
        """The interval for `chance_unbeatable`, when simulated."""
        if not self.machines or self.chance_ever == 0:
            return None
        return wilson(self.chance_unbeatable(games), self.machines)

    def win_rate(self, game: int) -> float:
        """The chance that the machine wins this game. The next game is number 1."""
        return self._win_rates[min(bisect_left(self._marks, game), len(self._marks) - 1)]

    def span(self) -> int:
        """A number of games that shows most of the learning."""
        last = self.games_for(0.99 * self._chances[-1]) if self._chances[-1] else None
        if last is None:
            rates = zip(self._marks, self._win_rates, strict=True)
            last = max(
                (n for n, rate in rates if abs(rate - self._win_rates[-1]) > 0.01), default=0
            )
        return min(self.horizon, max(10, last))

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON, with the curves thinned to at most 200 points."""
        names = (
            "method", "against", "expected_games", "expected_losses", "games_interval",
            "losses_interval", "median", "percentile_90", "chance_ever", "long_run_win_rate",
            "machines", "horizon", "sentence", "how",
        )  # fmt: skip
        step = -(-self.span() // 200)
        curve = [at_game(self, n) for n in range(step, self.span() + 1, step)]
        return {name: getattr(self, name) for name in names} | {"by_game": curve}


def at_game(forecast: Forecast, game: int) -> dict[str, float]:
    """A point on its curves, ready for JSON."""
    chance = forecast.chance_unbeatable(game)
    return {"game": game, "chance_unbeatable": chance, "win_rate": forecast.win_rate(game)}
