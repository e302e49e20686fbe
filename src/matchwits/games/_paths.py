"""A counter on branching paths: the variation in section 8.1 of Papert and Solomon's memo."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from matchwits._files import FilePath, read_text
from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError
from matchwits.games._game import BoardGame, Outcome, Position, Seat, listed
from matchwits.games._nim_words import amounts
from matchwits.games._paths_text import LONGEST_TEXT, read_plan, write_plan
from matchwits.games._settings import Last, read_last, read_seat, read_takes, read_word

BOARDS = ("river", "castle", "volcano")


@dataclass(frozen=True, init=False)
class BranchingBoard(BoardGame[str]):
    """Made from the text of a board file. Positions and moves are both named by a place."""

    paths: tuple[tuple[str, tuple[str, ...]], ...]  # each place, and where its arrows go
    first_place: str
    takes: tuple[int, ...] | None  # how many arrows one move may follow; None is any number
    last: Last
    heading: str = field(compare=False)

    def __init__(
        self, text: str, *, take: int | str | Iterable[int] | None = None, last: str | None = None
    ) -> None:
        plan = read_plan(text)
        vars(self).update(
            paths=tuple((place, tuple(onward)) for place, onward in plan.paths.items()),
            first_place=plan.start,
            takes=plan.takes if take is None else read_takes(take),
            last=plan.last if last is None else read_last(last),
            heading=plan.title,
        )
        if not self.moves(self.start):
            raise MatchwitsError(
                _("Nobody could move: make the paths longer or allow fewer steps.")
            )

    @classmethod
    def read(cls, path: FilePath) -> "BranchingBoard":
        return cls(read_text(path, LONGEST_TEXT * 4))

    @classmethod
    def shipped(cls, name: str) -> "BranchingBoard":
        """One of `BOARDS`."""
        name = read_word(name, _("The board"), BOARDS)
        return cls.read(Path(__file__).with_name("boards") / f"{name}.txt")

    @property
    def text(self) -> str:
        """The board as a file that reads back the same."""
        return write_plan(self.heading, self.first_place, self.takes, self.last, self.arrows)

    @cached_property
    def arrows(self) -> dict[str, tuple[str, ...]]:
        return dict(self.paths)

    @property
    def start(self) -> Position[str]:
        return self.at(self.first_place)

    def moves(self, position: Position[str]) -> dict[str, Position[str]]:
        moves: dict[str, Position[str]] = {}
        places, steps = [position.board], 0
        while places and (self.takes is None or steps < self.takes[-1]):
            places = list(dict.fromkeys(to for place in places for to in self.arrows[place]))
            steps += 1
            if self.takes is None or steps in self.takes:
                moves |= {to: self.at(to, position.turn.other) for to in places if to not in moves}
        return moves

    def outcome(self, position: Position[str]) -> Outcome | None:
        if self.moves(position):
            return None
        winner = position.turn.other if self.last == "wins" else position.turn
        return Outcome(winner, _("The counter can go no further.") + " " + self._goal)

    def name(self, position: Position[str]) -> str:
        return position.board

    def position(self, name: str, turn: Seat | str | None = None) -> Position[str]:
        place = self._spell(self.start, name.strip())
        if place is None:
            raise MatchwitsError(
                _("The board has no place called {name}.").format(name=quoted(name))
            )
        return self.at(place, read_seat(turn or Seat.FIRST))

    @property
    def title(self) -> str:
        return self.heading or _("Branching board")

    @property
    def rules(self) -> str:
        if self.takes == (1,):
            how = _("Take turns to move the counter along one arrow.")
        else:
            how = _("Take turns to move the counter along {takes} of the arrows.")
        steps = amounts(self.takes) if self.takes else _("any number")
        return f"{how.format(takes=steps)} {self._goal}"

    @property
    def _goal(self) -> str:
        if self.last == "wins":
            return _("Whoever makes the last move wins.")
        return _("Whoever makes the last move loses.")

    def tell(self, position: Position[str], move: str, who: str) -> str:
        return _("{who} moved the counter to {place}.").format(who=who, place=move)

    def offer(self, position: Position[str]) -> str:
        return _("You may move to {places}.").format(places=listed(self.legal(position)))

    def _spell(self, position: Position[str], text: str) -> str | None:
        wanted = " ".join(text.split()).casefold()
        return next((place for place in self.arrows if place.casefold() == wanted), None)
