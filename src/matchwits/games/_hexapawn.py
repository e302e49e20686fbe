"""Hexapawn: chess with pawns alone (Martin Gardner, Scientific American, March 1962)."""

import re
from dataclasses import dataclass

from matchwits._i18n import _
from matchwits.errors import UnreadableMoveError
from matchwits.games._game import Outcome, Position, Seat
from matchwits.games._grid import GridGame
from matchwits.games._settings import read_cells, read_number, read_seat

LONGEST_SIDE = 26  # the files run out at z


def _pawn(seat: Seat) -> str:
    return "W" if seat is Seat.FIRST else "B"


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
        winner = self._across(position.board)
        if winner:
            reason = _("A {winner} pawn reached the far side.")
        elif self.moves(position):
            return None
        else:
            winner = position.turn.other
            if _pawn(position.turn) in position.board:
                reason = _("{loser} cannot move: all its pawns are blocked.")
            else:
                reason = _("{loser} has no pawns left: all were captured.")
        names = {"winner": self.seat_name(winner), "loser": self.seat_name(winner.other)}
        return Outcome(winner, reason.format(**names))

    def _across(self, cells: str) -> Seat | None:
        if "W" in cells[: self.columns]:
            return Seat.FIRST
        return Seat.SECOND if "B" in cells[-self.columns :] else None

    def mirror(self, position: Position[str]) -> Position[str]:
        return self.at("".join(row[::-1] for row in self.lines(position)), position.turn)

    def canonical(self, position: Position[str]) -> Position[str]:
        mirrored = self.mirror(position)
        return mirrored if mirrored.board > position.board else position

    def position(self, name: str, turn: Seat | str | None = None) -> Position[str]:
        cells = read_cells(name, "BW", self.rows * self.columns, str(self.start))
        return self.at(cells, read_seat(turn or self.whose_turn(cells) or Seat.FIRST))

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

    @property
    def title(self) -> str:
        return _("Hexapawn")

    @property
    def rules(self) -> str:
        return _(
            "A pawn steps straight forward onto an empty square, or captures one step "
            "diagonally. To win, reach the far side or leave the other player with no move."
        )

    def seat_name(self, seat: Seat) -> str:
        return _("White") if seat is Seat.FIRST else _("Black")

    def tell(self, position: Position[str], move: str, who: str) -> str:
        here, there = map(self.square, self.move_squares(move))
        if "-" in move:
            return _("{who} moved {here} to {there}.").format(who=who, here=here, there=there)
        return _("{who} captured on {there} from {here}.").format(who=who, here=here, there=there)

    def read_move(self, position: Position[str], text: str) -> str:
        square = text.strip().lower()
        if square in self._squares(position) and self.legal(position):  # a tap on the board
            raise UnreadableMoveError(f"{self._about(position, square)} {self.offer(position)}")
        return super().read_move(position, text)

    def _squares(self, position: Position[str]) -> dict[str, str]:
        return {self.square(index): cell for index, cell in enumerate(position.board)}

    def _about(self, position: Position[str], square: str) -> str:
        cell = self._squares(position)[square]
        if cell == ".":
            sentence = _("There is no pawn on {square}. Start with the pawn that is to move.")
        elif cell != _pawn(position.turn):
            sentence = _("The pawn on {square} is not yours. You are {side}.")
        elif any(self.square(self.move_squares(m)[0]) == square for m in self.legal(position)):
            sentence = _("Where should the pawn on {square} go?")
        else:
            sentence = _("The pawn on {square} is blocked, and has nothing to capture.")
        return sentence.format(square=square, side=self.seat_name(position.turn))

    def _why_not(self, position: Position[str], text: str) -> str:
        squares = self._squares(position)
        named = re.findall(r"[a-z]\d+", text.lower()) if self._spell(position, text) else []
        if len(named) != 2 or not all(square in squares for square in named):
            return ""
        here, there = named
        if squares[here] != _pawn(position.turn):
            return self._about(position, here)
        if int(there[1:]) - int(here[1:]) != (1 if position.turn is Seat.FIRST else -1):
            return _("A pawn always goes one row forward.")
        if here[0] == there[0]:
            return _("A pawn cannot step forward onto another pawn.")
        return _("A pawn goes diagonally only to capture, and only one step.")

    def _spell(self, position: Position[str], text: str) -> str | None:
        found = re.fullmatch(r"([a-z]\d\d?)\s*(?:[-–x×,]|to)?\s*([a-z]\d\d?)", text.lower())
        if not found:
            return None
        return found[1] + ("-" if found[1][0] == found[2][0] else "x") + found[2]
