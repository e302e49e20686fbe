"""Running a batch of machines, and adding batches up.

A tally is whole numbers only, so the order of adding changes nothing, and its size depends on
the number of marks, never on the number of machines.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import add
from typing import Any

from matchwits._random import first_state
from matchwits.analysis import _loop
from matchwits.analysis._loop import COLUMNS, NEVER, Bench, Course, Sheet

MOST_BINS = 501  # so percentiles are exact up to 250 games, and then to 0.4% of the games played


@dataclass
class Tally:
    marks: list[int]
    sums: list[int]
    bins: list[int]
    machines: int = 0
    work: int = 0

    @classmethod
    def empty(cls, marks: Sequence[int]) -> "Tally":
        return cls(list(marks), [0] * (COLUMNS * len(marks)), [0] * _first_bins(marks)[-1])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.marks,
            list(map(add, self.sums, other.sums)),
            list(map(add, self.bins, other.bins)),
            self.machines + other.machines,
            self.work + other.work,
        )

    def column(self, which: int) -> list[int]:
        return self.sums[which::COLUMNS]

    def percentiles(self) -> list[tuple[int, int, int]]:
        """At each mark, the 10th, 50th and 90th percentile of wins minus losses."""
        starts, found = _first_bins(self.marks), []
        for mark, games in enumerate(self.marks):
            below = list(accumulate(self.bins[starts[mark] : starts[mark + 1]]))
            width = _bin_width(games)
            low, middle, high = (
                bisect_left(below, self.machines * tenths / 10) * width - games
                for tenths in (1, 5, 9)
            )
            found.append((low, min(games, middle + width // 2), min(games, high + width - 1)))
        return found


@dataclass
class Batch:
    tally: Tally
    learnt: list[tuple[int, int]]  # games and losses, for each machine that became unbeatable
    last_beads: list[int]


def even_marks(games: int, most: int) -> list[int]:
    """Every game, or every so many, ending with the last."""
    step = max(1, -(-games // most))
    return [*range(step, games, step), games]


def run_batch(
    course: Course, marks: list[int], seed: int, numbers: range, engine: str = "plain"
) -> Batch:
    """Play the machines with these numbers. Each number has its own stream of chance."""
    play: Callable[[Course, Bench, Sheet, list[int]], tuple[int, Bench, Sheet]] = _play_plain
    if engine == "compiled":
        from matchwits.analysis._compiled import play_compiled as play

    def each_node(value: Any) -> list[Any]:
        return [value] * len(course.kind)

    bench = Bench(
        beads=list(course.beads),
        totals=list(course.totals),
        drawn=each_node(0),
        rival_drawn=each_node(0),
        flaw=each_node(0),
        stack=each_node(0),
        came_from=each_node(NEVER),
        came_by=each_node(0),
        stale=each_node(0),
        chances=each_node(0.0),
    )
    blank, count = Tally.empty(marks), len(numbers)
    widths = [_bin_width(games) for games in marks]
    sheet = Sheet(
        marks, _first_bins(marks), widths, blank.bins, blank.sums, [0] * count, [0] * count
    )
    work, bench, sheet = play(course, bench, sheet, [first_state(seed, n) for n in numbers])
    learnt = zip(sheet.learnt_at, sheet.learnt_losses, strict=True)
    return Batch(
        Tally(marks, sheet.sums, sheet.bins, count, work),
        [(games, losses) for games, losses in learnt if games != NEVER],
        bench.beads,
    )


def run_within(course: Course, marks: list[int], seed: int, work: int, most: int) -> Batch:
    """As many machines as fit into this much work: at least one, and at most `most`."""
    total = run_batch(course, marks, seed, range(1))
    while (done := total.tally.machines) < most:
        room = (work - total.tally.work) * done // total.tally.work
        count = min(room, most - done, 8 * done)  # the first few may have been unusually cheap
        if count < 1:
            break
        batch = run_batch(course, marks, seed, range(done, done + count))
        total = Batch(total.tally + batch.tally, total.learnt + batch.learnt, batch.last_beads)
    return total


def work_per_game(course: Course) -> float:
    """Roughly, from a short trial."""
    course = course._replace(coasts=0)
    games = 4 if len(course.kind) > 2000 else 40
    setting_up = run_batch(course, [0], 0, range(1)).tally.work
    return max(1.0, (run_batch(course, [games], 0, range(1)).tally.work - setting_up) / games)


def _play_plain(
    course: Course, bench: Bench, sheet: Sheet, states: list[int]
) -> tuple[int, Bench, Sheet]:
    return _loop.play(course, bench, sheet, states), bench, sheet


def _bin_width(games: int) -> int:
    return -(-(2 * games + 1) // MOST_BINS)


def _first_bins(marks: Sequence[int]) -> list[int]:
    return list(accumulate((2 * games // _bin_width(games) + 1 for games in marks), initial=0))
