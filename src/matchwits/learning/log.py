"""A machine's record: enough to draw its chart, undo a game and look back through training."""

from collections import deque
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from matchwits.learning.beads import Change
from matchwits.learning.rule import Result

REMEMBERED = 1000  # entries kept in full; older games stay in the totals and the chart
MOST_MILESTONES = 200
EDIT: Final = "edit"


class Entry(NamedTuple):
    result: Result | Literal["edit"]  # EDIT is for beads changed by hand
    against: str
    moves: tuple[str, ...]
    changes: tuple[Change, ...]
    rival_changes: tuple[Change, ...]
    random: int  # the generator's state beforehand

    @property
    def eaten(self) -> list[int]:
        """The slots that lost beads."""
        return [slot for slot, gain in self.changes if gain < 0]


class Score(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def after(self, result: str, times: int = 1) -> "Score":
        return Score(
            self.wins + times * (result == Result.WIN),
            self.draws + times * (result == Result.DRAW),
            self.losses + times * (result == Result.LOSS),
        )


@dataclass
class Log:
    score: Score = field(default_factory=Score)
    entries: deque[Entry] = field(default_factory=deque)
    # The score now and then among the forgotten games. The last is just before `entries`.
    milestones: list[Score] = field(default_factory=lambda: [Score()])
    texts: dict[Entry, str] = field(default_factory=dict, compare=False)  # kept by `dumps`

    def copy(self) -> "Log":
        return Log(self.score, self.entries.copy(), list(self.milestones))

    @property
    def earliest(self) -> int:
        """The number of the game that undo can go back to."""
        return self.milestones[-1].games

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.score = self.score.after(entry.result)
        self.keep_last(REMEMBERED)

    def pop(self) -> Entry:
        entry = self.entries.pop()
        self.score = self.score.after(entry.result, -1)
        return entry

    def keep_last(self, count: int) -> None:
        """Turn the entries before those into milestones."""
        while len(self.entries) > count:
            marks = self.milestones
            latest = marks[-1].after(self.entries.popleft().result)
            gap = 1 + latest.games // MOST_MILESTONES
            if len(marks) > 1 and marks[-1].games - marks[-2].games < gap:
                marks.pop()
            marks.append(latest)
            if len(marks) > MOST_MILESTONES:
                self.milestones = [*marks[:-1:2], latest]

    def curve(self) -> list[tuple[Score, Entry | None]]:
        """The score after each game, thinned out among the forgotten ones."""
        points: list[tuple[Score, Entry | None]] = [(mark, None) for mark in self.milestones]
        for entry in self.entries:
            if entry.result != EDIT:
                points.append((points[-1][0].after(entry.result), entry))
        return points
