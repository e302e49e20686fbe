"""Noughts and crosses, the game of Donald Michie's MENACE (The Computer Journal, 1963)."""

from dataclasses import dataclass
from operator import itemgetter

from matchwits.games.game import Outcome, Position, Seat
from matchwits.games.grid import GridGame

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

# Which square ends up where: no turn and one, two and three quarter turns clockwise,
# then the same four after a flip from left to right.
SYMMETRIES = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (6, 3, 0, 7, 4, 1, 8, 5, 2),
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (2, 5, 8, 1, 4, 7, 0, 3, 6),
    (2, 1, 0, 5, 4, 3, 8, 7, 6),
    (8, 5, 2, 7, 4, 1, 6, 3, 0),
    (6, 7, 8, 3, 4, 5, 0, 1, 2),
    (0, 3, 6, 1, 4, 7, 2, 5, 8),
)
_TURNED = [itemgetter(*order) for order in SYMMETRIES]


@dataclass(frozen=True)
class NoughtsAndCrosses(GridGame):
    """X moves first. A position is written from the top row down: X../.O./..."""

    rows = columns = 3

    @property
    def start(self) -> Position[str]:
        return self.at("." * 9)

    def moves(self, position: Position[str]) -> dict[str, Position[str]]:
        cells, mark = position.board, "X" if position.turn is Seat.FIRST else "O"
        if self.three_in_a_row(position):
            return {}
        return {
            self.square(here): self.at(cells[:here] + mark + cells[here + 1 :], position.turn.other)
            for here in range(9)
            if cells[here] == "."
        }

    def three_in_a_row(self, position: Position[str]) -> tuple[int, int, int] | None:
        cells = position.board
        return next(
            ((a, b, c) for a, b, c in LINES if "." != cells[a] == cells[b] == cells[c]), None
        )

    def outcome(self, position: Position[str]) -> Outcome | None:
        if line := self.three_in_a_row(position):
            crosses = position.board[line[0]] == "X"
            return self._ended(position, Seat.FIRST if crosses else Seat.SECOND)
        return None if "." in position.board else self._ended(position, None)

    def canonical(self, position: Position[str]) -> Position[str]:
        return self.at(max("".join(turned(position.board)) for turned in _TURNED), position.turn)

    def needs_box(self, position: Position[str]) -> bool:
        return position.board.count(".") > 1
