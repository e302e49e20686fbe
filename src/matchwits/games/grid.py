"""Boards of squares, numbered from the top left and named as in chess.

0 1 2      a3 b3 c3
3 4 5      a2 b2 c2
6 7 8      a1 b1 c1
"""

from string import ascii_lowercase as FILES

from matchwits.games.game import BoardGame, Position


class GridGame(BoardGame[str]):
    """A board is one character for each square, row by row from the top. '.' is empty."""

    rows: int
    columns: int

    def square(self, index: int) -> str:
        row, column = divmod(index, self.columns)
        return f"{FILES[column]}{self.rows - row}"

    def index(self, square: str) -> int:
        return (self.rows - int(square[1:])) * self.columns + FILES.index(square[0])

    def lines(self, position: Position[str]) -> list[str]:
        cells, width = position.board, self.columns
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def name(self, position: Position[str]) -> str:
        return "/".join(self.lines(position))
