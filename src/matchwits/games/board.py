"""A counter on branching paths: the variation in section 8.1 of Papert and Solomon's memo."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from matchwits._files import FilePath, read_text
from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.games.game import BoardGame, Outcome, Position
from matchwits.parsing.board_text import LONGEST_TEXT, read_board
from matchwits.parsing.settings import Last, read_last, read_takes, read_word

BOARDS = ("river", "castle", "volcano")


@dataclass(frozen=True)
class BranchingBoard(BoardGame[str]):
    """Made from the text of a board file. Positions and moves are both named by a place.

    `take` and `last` overrule the text, which is then rewritten to agree.
    """

    __match_args__ = ("paths", "first_place", "takes", "last", "heading")

    text: str = field(compare=False)
    take: int | str | Iterable[int] | None = field(default=None, kw_only=True, compare=False)
    last: str | None = field(default=None, kw_only=True)
    # Each place, and where its arrows go.
    paths: tuple[tuple[str, tuple[str, ...]], ...] = field(init=False, repr=False)
    first_place: str = field(init=False, repr=False)
    takes: tuple[int, ...] | None = field(init=False, repr=False)  # arrows in a move; None is any
    heading: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        board = read_board(self.text)
        take = vars(self).pop("take")  # the text has it from now on
        board.takes = board.takes if take is None else read_takes(take)
        board.last = board.last if self.last is None else read_last(self.last)
        vars(self).update(
            text=board.written(),
            last=board.last,
            paths=tuple((place, tuple(onward)) for place, onward in board.paths.items()),
            first_place=board.start,
            takes=board.takes,
            heading=board.title,
        )
        if not self.moves(self.start):
            problem = _("Nobody could move: make the paths longer or allow fewer steps.")
            raise MatchwitsError(problem)

    @classmethod
    def read(cls, path: FilePath) -> "BranchingBoard":
        return cls(read_text(path, LONGEST_TEXT * 4))

    @classmethod
    def shipped(cls, name: str) -> "BranchingBoard":
        """One of `BOARDS`."""
        name = read_word(name, _("The board"), BOARDS)
        return cls((Path(__file__).with_name("boards") / f"{name}.txt").read_text("utf-8"))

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
        winner = position.turn.other if self.last == Last.WINS else position.turn
        return self._ended(position, winner)

    def name(self, position: Position[str]) -> str:
        return position.board
