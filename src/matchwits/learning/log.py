"""A machine's record: enough to draw its chart, undo a game and look back through training."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, Protocol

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

    def since(self, earlier: "Score") -> "Score":
        return Score(*(now - was for now, was in zip(self, earlier, strict=True)))

    def plus(self, results: Sequence[str]) -> "Score":
        return Score(
            self.wins + results.count(Result.WIN),
            self.draws + results.count(Result.DRAW),
            self.losses + results.count(Result.LOSS),
        )


class Unwritten(Protocol):
    """Games whose entries take time to make, and may be forgotten before anybody looks."""

    results: list[Result]

    def entries(self) -> Iterator[Entry]: ...


@dataclass
class Log:
    score: Score = field(default_factory=Score)
    _entries: deque[Entry] = field(default_factory=deque)
    _milestones: list[Score] = field(default_factory=lambda: [Score()])
    _unwritten: tuple[Unwritten, ...] = ()  # the games after `_entries`
    texts: dict[Entry, str] = field(default_factory=dict, compare=False)  # kept by `dumps`

    @property
    def entries(self) -> deque[Entry]:
        self.write_up()
        return self._entries

    @property
    def milestones(self) -> list[Score]:
        """The score now and then among the forgotten games. The last is just before `entries`."""
        self.write_up()
        return self._milestones

    @milestones.setter
    def milestones(self, marks: list[Score]) -> None:
        self._milestones = marks

    @property
    def earliest(self) -> int:
        """The number of the game that undo can go back to."""
        return self.milestones[-1].games

    def copy(self) -> "Log":
        return Log(self.score, self.entries.copy(), list(self.milestones))

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.score = self.score.after(entry.result)
        self.keep_last(REMEMBERED)

    def pop(self) -> Entry:
        entry = self.entries.pop()
        self.score = self.score.after(entry.result, -1)
        return entry

    def followed_by(self, games: Unwritten) -> "Log":
        """A new log that has these games too."""
        log = Log(self.score.plus(games.results), self._entries.copy(), list(self._milestones))
        unwritten = [*self._unwritten, games]
        while sum(len(each.results) for each in unwritten[1:]) >= REMEMBERED:
            log.keep_last(0)
            log._forget(unwritten.pop(0).results)
        log._unwritten = tuple(unwritten)
        return log

    def write_up(self) -> None:
        """Make the entries for any unwritten games."""
        if self._unwritten:
            log = Log(self.score, self._entries.copy(), list(self._milestones))
            for games in self._unwritten:
                log._entries.extend(games.entries())
            log.keep_last(REMEMBERED)
            self.become(log)

    def become(self, log: "Log") -> None:
        """In one step, which Ctrl-C cannot split."""
        vars(self).update(vars(log), texts=self.texts)

    def keep_last(self, count: int) -> None:
        """Turn the entries before those into milestones."""
        entries = self.entries
        if len(entries) > count:
            self._forget([entries.popleft().result for _ in range(len(entries) - count)])

    def _forget(self, results: Sequence[str]) -> None:
        """The last milestone moves on until it is far enough from the one before. Then it stays."""
        done = 0
        while done < len(results):
            marks = self._milestones
            apart = marks[-1].games - marks[-2].games if len(marks) > 1 else None
            stride = 1 if apart is None else max(1, _gap(marks[-1]) - apart)
            latest = marks[-1].plus(results[done : done + stride])
            done += stride
            if apart is not None and apart < _gap(latest):
                marks.pop()
            marks.append(latest)
            if len(marks) > MOST_MILESTONES:
                self._milestones = [*marks[:-1:2], latest]

    def curve(self) -> list[tuple[Score, Entry | None]]:
        """The score after each game, thinned out among the forgotten ones."""
        points: list[tuple[Score, Entry | None]] = [(mark, None) for mark in self.milestones]
        for entry in self.entries:
            if entry.result != EDIT:
                points.append((points[-1][0].after(entry.result), entry))
        return points


def _gap(latest: Score) -> int:
    """How many games apart milestones should be, by then."""
    return 1 + latest.games // MOST_MILESTONES
