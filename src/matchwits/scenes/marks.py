"""Draws a game of the user's own from its `marks`: rows of characters, one for each square."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from string import ascii_lowercase as FILES
from typing import Any

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.scenes.beads import Look, Marked, bead
from matchwits.scenes.paper import MONO, Drawing, Square
from matchwits.scenes.scene import Moved, dot
from matchwits.scenes.squares import CELL, SquaresScene
from matchwits.scenes.svg import INK, fit, place, rect_at, tag, text
from matchwits.solver.table import positions_by_name

EMPTY = ". "
SQUARE_OR_FILE = re.compile(r"[a-z]\d|^[a-z]( |$)")
LONGEST_SIDE = len(FILES)
TINTS = ("#f0cf9a", "#bcd9f2", "#c9e5b6", "#f4bfc4", "#dccbf0", "#f5e79a")


class MarkScene(SquaresScene):
    """The board is as big as it is at the start. A move named like a1 is made on that square."""

    game: Any  # it has `marks`, which Game lacks
    faint_piece = 0.45

    def __init__(self, game: Any) -> None:
        start = list(game.marks(game.start))
        rows, columns = max(1, len(start)), max([1, *map(len, start)])
        if max(rows, columns) > LONGEST_SIDE:
            problem = _("marks() may give at most {most} rows of {most} squares.")
            raise TooBigError(problem.format(most=LONGEST_SIDE))
        super().__init__(game, rows, columns)
        self.kinds = sorted(set("".join(start)) - set(EMPTY))

    @cached_property
    def _boards(self) -> dict[Any, str]:
        """The cells of every position that can arise, or none if there are too many."""
        try:
            named = positions_by_name(self.game)
        except TooBigError:
            return {}
        return {position: self.cells(position) for alike in named.values() for position in alike}

    @cached_property
    def has_buttons(self) -> bool:  # type: ignore[override]
        """Only if every move in the whole game is made on a square."""
        moves = {move for position in self._boards for move in self.game.choices(position)}
        return bool(moves) and moves <= set(self.names)

    def rows_of(self, position: Any) -> list[str]:
        """Filled out with empty squares to the size of the board."""
        rows = [*self.game.marks(position), *[""] * self.rows][: self.rows]
        shown = ("".join(c if c.isprintable() else "?" for c in row) for row in rows)
        return [row[: self.columns].replace(" ", ".").ljust(self.columns, ".") for row in shown]

    def _letters(self, below: float, aside: float, size: float, ink: str) -> str:
        """Left out if the moves are named in some other way, which they would only confuse."""
        opening = " ".join(self.game.choices(self.game.start))
        return super()._letters(below, aside, size, ink) if SQUARE_OR_FILE.search(opening) else ""

    def _tint(self, mark: str) -> str:
        return TINTS[(self.kinds.index(mark) if mark in self.kinds else ord(mark)) % len(TINTS)]

    def tile(self, mark: str, x: float, y: float) -> str:
        body = rect_at(x, y, 82, 82, rx=12, fill=self._tint(mark), stroke=INK, stroke_width=2.5)
        return "" if mark in EMPTY else body + text(mark, x, y, 54)

    def art(self, position: Any, moved: Moved | None, live: bool) -> str:
        legal = self.game.choices(position) if live else ()
        return self._board(position, moved, {move: move for move in legal})

    def editable(self, position: Any) -> str:
        """A tap plays a move, by naming the position that it leads to."""
        game = self.game
        onward = {move: game.name(game.after(position, move)) for move in game.choices(position)}
        return self._board(position, None, onward)

    def _board(self, position: Any, moved: Moved | None, taps: dict[str, str]) -> str:
        body, cells = self.frame(), self.cells(position)
        before = self.cells(moved.before) if moved else cells
        for index, mark in enumerate(cells):
            centre, square = self.centre(index), self.names[index]
            drawn = self.tile(mark, *centre)
            if mark != before[index]:
                body += tag("g", self.tile(before[index], *centre), class_="leaving", opacity=0)
                drawn = tag("g", drawn, class_="arriving")
            if square in taps:
                drawn = self.button(index, mark, drawn, data_move=taps[square], class_="playable")
            body += drawn
        return body

    def pointer(self, position: Any, move: str, look: Look | None) -> str:
        """On the square that the move is named after, or else on each square that it changes."""
        if move in self.names:
            squares = [self.names.index(move)]
        else:
            now, then = self.cells(position), self.cells(self.game.after(position, move))
            squares = [index for index, mark in enumerate(now) if mark != then[index]]
        spots = ((x + 24, y - 24) for x, y in map(self.centre, squares))
        return "".join(bead(look, *spot, 20) if look else dot(*spot, 15) for spot in spots)

    def badge_spot(self, position: Any, move: str) -> tuple[float, float, float] | None:
        """Low in the square, so that its mark can be read."""
        spot = super().badge_spot(position, move)
        return spot and (spot[0], spot[1] + 34, min(20, spot[2]))

    def label(self, position: Any, marked: Marked) -> tuple[str, float, float]:
        return self.paper_label(position, marked)[:3]

    # On paper

    @cached_property
    def hides_something(self) -> bool:
        """Do two positions in which a player must move look the same? Then labels need names."""
        game = self.game
        looks = [(game.turn(p), cells) for p, cells in self._boards.items() if not game.outcome(p)]
        return len(set(looks)) < len(looks)

    def paper_position(self, position: Any, beaded: Collection[str] = ()) -> Drawing:
        body, tall, lettering = "", self.tall, 26.0
        cornered = {self._centre_of(square) for square in beaded}
        for mark, x, y in self.occupied(position):
            body += rect_at(x, y, CELL, CELL, fill=self._tint(mark))
            body += text(mark, x - 35, y - 32, 30) if (x, y) in cornered else text(mark, x, y, 66)
        if self.hides_something:
            name = self.game.name(position)
            lettering = min(lettering, size := fit(name, 40, self.wide))
            body, tall = body + text(name, self.wide / 2, tall + 30, size), tall + 56
        return Drawing(body + self.paper_grid(2), self.wide, tall, lettering)

    def loose_pieces(self) -> str:
        """As many of each mark as are ever on the board, except for marks that never move."""
        start, most, moving = self.cells(self.game.start), Counter[str](), set[str]()
        for cells in set(self._boards.values()) or {start, "." * len(start)}:
            most |= Counter(cells)
            moving.update(*(pair for pair in zip(start, cells, strict=True) if pair[0] != pair[1]))
        return "".join(mark * most[mark] for mark in sorted(moving - {"."}))

    def paper_piece(self, cell: str, x: float, y: float, scale: float = 1) -> str:
        return place(self.tile(cell, 0, 0), x, y, scale, font_family=MONO)

    def paper_squares(self) -> list[Square]:
        start = zip(self.names, self.cells(self.game.start), strict=True)
        return [Square(name, cell.strip(".")) for name, cell in start]
