"""Running a batch of machines, and adding batches up.

A tally is whole numbers only, so the order of adding changes no total.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate
from operator import add

from matchwits._random import first_state
from matchwits._word import Word
from matchwits.analysis import _loop
from matchwits.learning.loop import COLUMNS, NEVER, Matchup, Output, Scratch

MOST_BINS = 501  # so percentiles are exact up to 250 games, and then to 0.4% of the games played


class Engine(Word):
    AUTO = "auto"
    PLAIN = "plain"
    COMPILED = "compiled"


@dataclass
class Tally:
    checkpoints: list[int]
    sums: list[int]
    bins: list[int]
    machines: int = 0
    work: int = 0
    learnt: list[tuple[int, int]] = field(default_factory=list)  # games and losses to be unbeatable

    @classmethod
    def empty(cls, checkpoints: list[int]) -> "Tally":
        sums, bins = COLUMNS * len(checkpoints), _first_bins(checkpoints)[-1]
        return cls(checkpoints, [0] * sums, [0] * bins)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.checkpoints,
            list(map(add, self.sums, other.sums)),
            list(map(add, self.bins, other.bins)),
            self.machines + other.machines,
            self.work + other.work,
            self.learnt + other.learnt,
        )

    def column(self, which: int) -> list[int]:
        return self.sums[which::COLUMNS]

    def percentiles(self) -> list[tuple[int, int, int]]:
        """At each checkpoint, the 10th, 50th and 90th percentile of wins minus losses."""
        starts, found = _first_bins(self.checkpoints), []
        for n, games in enumerate(self.checkpoints):
            below = list(accumulate(self.bins[starts[n] : starts[n + 1]]))
            width = _bin_width(games)
            low, middle, high = (
                bisect_left(below, self.machines * tenths / 10) * width - games
                for tenths in (1, 5, 9)
            )
            found.append((low, min(games, middle + width // 2), min(games, high + width - 1)))
        return found


def run_batch(
    matchup: Matchup,
    checkpoints: list[int],
    seed: int,
    numbers: range,
    engine: Engine = Engine.PLAIN,
) -> Tally:
    """Play the machines with these numbers. Each number has its own stream of chance."""
    play = _loop.play_machines
    if engine is Engine.COMPILED:
        from matchwits.analysis._compiled import play

    scratch, tally = Scratch.new(matchup), Tally.empty(checkpoints)
    layout = checkpoints, _first_bins(checkpoints), list(map(_bin_width, checkpoints))
    output = Output(*layout, tally.bins, tally.sums, [0] * len(numbers), [0] * len(numbers))
    tally.work = play(matchup, scratch, output, [first_state(seed, n) for n in numbers])
    tally.machines = len(numbers)
    learnt = zip(output.learnt_at, output.learnt_losses, strict=True)
    tally.learnt = [each for each in learnt if each[0] != NEVER]
    return tally


def run_within(matchup: Matchup, checkpoints: list[int], seed: int, work: int, most: int) -> Tally:
    """As many machines as fit into this much work: at least one, and at most `most`."""
    total = run_batch(matchup, checkpoints, seed, range(1))
    while (done := total.machines) < most:
        room = (work - total.work) * done // total.work
        count = min(room, most - done, 8 * done)  # the first few may have been unusually cheap
        if count < 1:
            break
        total += run_batch(matchup, checkpoints, seed, range(done, done + count))
    return total


def work_per_game(matchup: Matchup) -> float:
    """Roughly, from a short trial."""
    matchup = matchup._replace(skips_wins=0)
    games = 4 if len(matchup.kind) > 2000 else 40
    setting_up = run_batch(matchup, [0], 0, range(1)).work
    return max(1.0, (run_batch(matchup, [games], 0, range(1)).work - setting_up) / games)


def _bin_width(games: int) -> int:
    return -(-(2 * games + 1) // MOST_BINS)


def _first_bins(checkpoints: list[int]) -> list[int]:
    return [0, *accumulate(2 * games // _bin_width(games) + 1 for games in checkpoints)]
