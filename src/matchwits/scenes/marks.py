"""Draws a game of the user's own from its `marks`: rows of characters, one for each square."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from string import ascii_lowercase as FILES
from typing import Any

from matchwits._i18n import _
from matchwits.errors import TooBigError
from matchwits.games import Game
from matchwits.scenes import paper
from matchwits.scenes.beads import Look, Marked, bead
from matchwits.scenes.paper import Drawing, Square
from matchwits.scenes.scene import Moved, dot
from matchwits.scenes.squares import SquaresScene, square_button
from matchwits.scenes.svg import FAINT, INK, fit, place, tag, text
from matchwits.solver.table import positions_by_name

EMPTY = ". "
LONGEST_SIDE = len(FILES)
TINTS = ("#f0cf9a", "#bcd9f2", "#c9e5b6", "#f4bfc4", "#dccbf0", "#f5e79a")


def has_marks(game: Game[Any]) -> bool:
    return callable(getattr(game, "marks", None))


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
    def has_buttons(self) -> bool:  # type: ignore[override]
        """Only if every move in the whole game is made on a square."""
        try:
            positions = chain.from_iterable(positions_by_name(self.game).values())
        except TooBigError:
            return False
        squares = set(self.names)
        return all(squares.issuperset(self.game.choices(each)) for each in positions)

    def rows_of(self, position: Any) -> list[str]:
        """Filled out with empty squares to the size of the board."""
        rows = [*self.game.marks(position), *[""] * self.rows][: self.rows]
        shown = ("".join(c if c.isprintable() else "?" for c in row) for row in rows)
        return [row[: self.columns].replace(" ", ".").ljust(self.columns, ".") for row in shown]

    def tile(self, mark: str, x: float, y: float, *, aside: bool = False) -> str:
        """With its mark `aside`, it has room for a bead."""
        if mark in EMPTY:
            return ""
        tint = TINTS[(self.kinds.index(mark) if mark in self.kinds else ord(mark)) % len(TINTS)]
        edge = {"fill": tint, "stroke": INK, "stroke_width": 2.5}
        body = tag("rect", x=x - 41, y=y - 41, width=82, height=82, rx=12, **edge)
        return body + (text(mark, x - 23, y - 21, 38) if aside else text(mark, x, y, 54))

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
                holds = _("empty") if mark in EMPTY else mark
                drawn = square_button(square, holds, centre, drawn, data_move=taps[square], class_="playable")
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

    def label(self, position: Any, marked: Marked) -> tuple[str, float, float]:
        """A bead lies on its square. One whose move is not a square is listed underneath."""
        body = self.squares() + "".join(self.tile(*each) for each in self.occupied(position))
        wide, tall = self.wide, self.tall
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

    # On paper

    @cached_property
    def _boards(self) -> dict[Any, str]:
        """The cells of every position that can arise."""
        return {p: self.cells(p) for alike in positions_by_name(self.game).values() for p in alike}

    @cached_property
    def hides_something(self) -> bool:
        """Do two positions in which a player must move look the same? Then labels need names."""
        game = self.game
        looks = [(game.turn(p), cells) for p, cells in self._boards.items() if not game.outcome(p)]
        return len(set(looks)) < len(looks)

    def every_move(self) -> set[str]:
        return {move for position in self._boards for move in self.game.legal(position)}

    def loose_pieces(self) -> str:
        boards, start, most = (
            set(self._boards.values()),
            self.cells(self.game.start),
            Counter[str](),
        )
        changing = {c for each in boards for c in zip(start, each, strict=True) if c[0] != c[1]}
        for cells in boards:
            most |= Counter(cells)
        return "".join(mark * most[mark] for mark in sorted(set().union(*changing) - {"."}))

    def paper_piece(self, cell: str, x: float, y: float, scale: float = 1) -> str:
        return place(self.tile(cell, 0, 0), x, y, scale)

    def paper_squares(self) -> list[Square]:
        start = zip(self.names, self.cells(self.game.start), strict=True)
        return [Square(name, cell.strip(".")) for name, cell in start]

    def paper_label(self, position: Any, marked: Marked) -> Drawing:
        return self._paper_label(position, marked, {})

    def counted_label(self, position: Any, marked: Marked, counts: Sequence[int]) -> Drawing | None:
        counted = {move: f"×{n}" for (move, _look), n in zip(marked, counts, strict=True)}
        on_squares = counted.keys() <= set(self.names)
        return self._paper_label(position, marked, counted) if on_squares else None

    def _paper_label(self, position: Any, marked: Marked, counted: dict[str, str]) -> Drawing:
        body, looks, tall, lettering = self.paper_grid(2), dict(marked), self.tall, 30.0
        for index, (square, mark) in enumerate(zip(self.names, self.cells(position), strict=True)):
            (x, y), look = self.centre(index, 0), looks.pop(square, None)
            body += self.tile(mark, x, y, aside=bool(look))
            aside = 14 * (mark != ".")
            if look and (count := counted.get(square)):
                body += paper.bead(look, x + 1.3 * aside, y - 18, 20)
                body += text(count, x, y + 24, fit(count, 32, 84))
            elif look:
                body += paper.bead(look, x + aside, y + aside, 24)
        if self.hides_something:
            name = self.game.name(position)
            lettering = min(lettering, size := fit(name, 40, self.wide))
            body, tall = body + text(name, self.wide / 2, tall + 30, size), tall + 56
        board = Drawing(body, self.wide, tall, lettering)
        return paper.listed(board, list(looks.items())) if looks else board
