"""Draws a game of the user's own from its `marks`: rows of characters, one for each square."""

from functools import cached_property
from itertools import chain
from string import ascii_lowercase as FILES
from typing import Any

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.games import Game
from matchwits.scenes.beads import Look, bead
from matchwits.scenes.scene import Marked, Moved, Scene, dot
from matchwits.scenes.squares import CELL, RIM, framed, square_button
from matchwits.scenes.svg import FAINT, INK, PAPER, Point, fit, tag, text
from matchwits.solver.table import positions_by_name

EMPTY = ". "
LONGEST_SIDE = len(FILES)
TINTS = ("#f0cf9a", "#bcd9f2", "#c9e5b6", "#f4bfc4", "#dccbf0", "#f5e79a")


def has_marks(game: Game[Any]) -> bool:
    return callable(getattr(game, "marks", None))


class MarkScene(Scene):
    """The board is as big as it is at the start. A move named like a1 is made on that square."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game)
        start = self._marks(game.start)
        self.rows, self.columns = max(1, len(start)), max([1, *map(len, start)])
        if max(self.rows, self.columns) > LONGEST_SIDE:
            problem = _("marks() may give at most {most} rows of {most} squares.")
            raise TooBigError(problem.format(most=LONGEST_SIDE))
        self.width, self.height = self.columns * CELL + 2 * RIM, self.rows * CELL + 2 * RIM
        self.names = [
            f"{file}{self.rows - row}" for row in range(self.rows) for file in FILES[: self.columns]
        ]
        self.kinds = sorted(set("".join(start)) - set(EMPTY))

    @cached_property
    def has_buttons(self) -> bool:  # type: ignore[override]
        """Only if every move in the whole game is made on a square."""
        try:
            positions = chain.from_iterable(positions_by_name(self.game).values())
        except TooBigError:
            return False
        squares = set(self.names)
        return all(squares.issuperset(self.game.choices(each)) for each in positions)

    def _marks(self, position: Any) -> list[str]:
        return list(self.game.marks(position))  # type: ignore[attr-defined]

    def rows_of(self, position: Any) -> list[str]:
        """Filled out with empty squares to the size of the board."""
        rows = [*self._marks(position), *[""] * self.rows][: self.rows]
        shown = ("".join(c if c.isprintable() else "?" for c in row) for row in rows)
        return [row[: self.columns].replace(" ", ".").ljust(self.columns, ".") for row in shown]

    def centre(self, index: int, rim: float = RIM) -> Point:
        row, column = divmod(index, self.columns)
        return rim + (column + 0.5) * CELL, rim + (row + 0.5) * CELL

    def squares(self) -> str:
        wide, tall = self.columns * CELL, self.rows * CELL
        lines = "".join(f"M{x} 0v{tall}" for x in range(0, wide + 1, CELL))
        lines += "".join(f"M0 {y}h{wide}" for y in range(0, tall + 1, CELL))
        paper = tag("rect", width=wide, height=tall, fill=PAPER)
        return paper + tag("path", d=lines, stroke="#a08560", stroke_width=3)

    def tile(self, mark: str, x: float, y: float) -> str:
        if mark in EMPTY:
            return ""
        tint = TINTS[(self.kinds.index(mark) if mark in self.kinds else ord(mark)) % len(TINTS)]
        edge = {"fill": tint, "stroke": INK, "stroke_width": 2.5}
        return tag("rect", x=x - 41, y=y - 41, width=82, height=82, rx=12, **edge) + text(
            mark, x, y, 54
        )

    def art(self, position: Any, moved: Moved | None, live: bool) -> str:
        legal = self.game.choices(position) if live else ()
        return self._board(position, moved, {move: move for move in legal})

    def editable(self, position: Any) -> str:
        """A tap plays a move, by naming the position that it leads to."""
        game = self.game
        onward = {move: game.name(game.after(position, move)) for move in game.choices(position)}
        return self._board(position, None, onward)

    def _board(self, position: Any, moved: Moved | None, taps: dict[str, str]) -> str:
        body, cells = framed(self.squares(), self.rows, self.columns), self.rows_of(position)
        before = "".join(self.rows_of(moved.before) if moved else cells)
        for index, mark in enumerate("".join(cells)):
            centre, square = self.centre(index), self.names[index]
            drawn = self.tile(mark, *centre)
            if mark != before[index]:
                body += tag("g", self.tile(before[index], *centre), class_="leaving", opacity=0)
                drawn = tag("g", drawn, class_="arriving")
            if square in taps:
                holds = _("empty") if mark in EMPTY else mark
                drawn = square_button(square, holds, centre, drawn, data_move=taps[square])
            body += drawn
        return body

    def pointer(self, position: Any, move: str, look: Look | None) -> str:
        """On the square that the move is named after, or else on each square that it changes."""
        if move in self.names:
            squares = [self.names.index(move)]
        else:
            now, then = (
                "".join(self.rows_of(p)) for p in (position, self.game.after(position, move))
            )
            squares = [index for index, mark in enumerate(now) if mark != then[index]]
        spots = ((x + 24, y - 24) for x, y in map(self.centre, squares))
        return "".join(bead(look, *spot, 20) if look else dot(*spot, 15) for spot in spots)

    def bare(self, position: Any) -> str:
        """The squares and marks, with no frame."""
        cells = enumerate("".join(self.rows_of(position)))
        return self.squares() + "".join(self.tile(c, *self.centre(i, 0)) for i, c in cells)

    def label(self, position: Any, marked: Marked) -> tuple[str, float, float]:
        """A bead lies on its square. One whose move is not a square is listed underneath."""
        body, wide, tall = self.bare(position), self.columns * CELL, self.rows * CELL
        listed = [(move, look) for move, look in marked if move not in self.names]
        for move, look in marked:
            if move in self.names:
                x, y = self.centre(self.names.index(move), 0)
                body += bead(look, x + 16, y + 16, 28)
        across = max(2, self.columns // 2) if listed else 1
        step = wide / across
        for index, (move, look) in enumerate(listed):
            row, column = divmod(index, across)
            x, y = column * step, tall + (row + 0.6) * step * 0.36
            body += bead(look, x + step * 0.17, y, step * 0.14)
            size = fit(move, step * 0.24, step * 0.62)
            body += text(move, x + step * 0.36, y, size, FAINT, text_anchor="start")
        return body, wide, tall + (-(-len(listed) // across) + 0.2 * bool(listed)) * step * 0.36
