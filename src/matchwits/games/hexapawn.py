"""Hexapawn: chess with pawns alone (Martin Gardner, Scientific American, March 1962)."""

import re
from dataclasses import dataclass

from matchwits._i18n import _
from matchwits.games.game import Outcome, Position, Seat
from matchwits.games.grid import GridGame
from matchwits.parsing.settings import read_number

LONGEST_SIDE = 26  # the files run out at z


@dataclass(frozen=True)
class Hexapawn(GridGame):
    """White moves first, up the board. A position is written from Black's side: BBB/.../WWW."""

    rows: int = 3
    columns: int = 3

    def __post_init__(self) -> None:
        vars(self).update(
            rows=read_number(self.rows, _("The number of rows"), 3, LONGEST_SIDE),
            columns=read_number(self.columns, _("The number of columns"), 1, LONGEST_SIDE),
        )

    @property
    def start(self) -> Position[str]:
        middle = "." * self.columns * (self.rows - 2)
        return self.at("B" * self.columns + middle + "W" * self.columns)

    def moves(self, position: Position[str]) -> dict[str, Position[str]]:
        cells, width = position.board, self.columns
        if self._across(cells):
            return {}
        mine, theirs, ahead = (
            ("W", "B", -width) if position.turn is Seat.FIRST else ("B", "W", width)
        )
        moves = {}
        for here in (square for square, cell in enumerate(cells) if cell == mine):
            for sideways in (-1, 0, 1):
                there = here + ahead + sideways
                on_board = 0 <= here % width + sideways < width
                if on_board and cells[there] == (theirs if sideways else "."):
                    after = list(cells)
                    after[here], after[there] = ".", mine
                    name = self.square(here) + ("x" if sideways else "-") + self.square(there)
                    moves[name] = self.at("".join(after), position.turn.other)
        return moves

    def outcome(self, position: Position[str]) -> Outcome | None:
        """Reach the far side, or leave the other player with no move."""
        if self.moves(position):
            return None
        return self._ended(position, self._across(position.board) or position.turn.other)

    def _across(self, cells: str) -> Seat | None:
        if "W" in cells[: self.columns]:
            return Seat.FIRST
        return Seat.SECOND if "B" in cells[-self.columns :] else None

    def mirror(self, position: Position[str]) -> Position[str]:
        return self.at("".join(row[::-1] for row in self.lines(position)), position.turn)

    def canonical(self, position: Position[str]) -> Position[str]:
        mirrored = self.mirror(position)
        return mirrored if mirrored.board > position.board else position

    def whose_turn(self, cells: str) -> Seat | None:
        """Until a pawn is captured, the steps taken tell. After that, None."""
        white, black = ([i // self.columns for i, c in enumerate(cells) if c == s] for s in "WB")
        if len(white) != self.columns or len(black) != self.columns:
            return None
        return Seat.SECOND if sum(self.rows - 1 - row for row in white) > sum(black) else Seat.FIRST

    def move_squares(self, move: str) -> tuple[int, int]:
        """Where the pawn starts and ends, counting squares from the top left."""
        here, there = re.findall(r"[a-z]\d+", move)
        return self.index(here), self.index(there)
