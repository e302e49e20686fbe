"""Hexapawn and noughts and crosses."""

from collections.abc import Sequence
from string import ascii_lowercase as FILES

from matchwits._i18n import _
from matchwits.games import Hexapawn, NoughtsAndCrosses, Position, Seat
from matchwits.games.grid import GridGame
from matchwits.scenes.beads import Look, along, arrow, bead, glide
from matchwits.scenes.scene import HINT, Marked, Moved, Scene, dot
from matchwits.scenes.svg import INK, PAPER, WOOD, Point, place, tag, text

CELL = 100
RIM = 22
PAWN = (
    "M-27 36q-4 0-3-6 2-9 12-11 9-11 10-25h-8q-4-5 2-8h5a16 16 0 1 1 18 0h5q6 3 2 8h-8"
    "q1 14 10 25 10 2 12 11 1 6-3 6z"
)


def piece(cell: str, x: float, y: float) -> str:
    """A pawn (W or B) or a mark (X or O), centred on a point."""
    pen = {"fill": "none", "stroke_width": 13, "stroke_linecap": "round"}
    if cell == "X":
        shape = tag("path", d="M-25-25 25 25M25-25-25 25", stroke="#1f3f77", **pen)
    elif cell == "O":
        shape = tag("circle", r=27, stroke="#a8431c", **pen)
    else:
        fill = "#fffdf8" if cell == "W" else "#37302b"
        shape = tag(
            "path", d=PAWN, fill=fill, stroke=INK, stroke_width=3.5, stroke_linejoin="round"
        )
    return place(shape, x, y)


def framed(squares: str, rows: int, columns: int) -> str:
    """An empty board in a wooden frame, with its letters and numbers."""
    wide, tall = columns * CELL + 2 * RIM, rows * CELL + 2 * RIM
    body = tag("rect", width=wide, height=tall, rx=16, fill=WOOD)
    for column in range(columns):
        body += text(FILES[column], RIM + (column + 0.5) * CELL, tall - RIM / 2 - 1, 15, PAPER)
    for row in range(rows):
        body += text(rows - row, RIM / 2, RIM + (row + 0.5) * CELL, 15, PAPER)
    return tag("g", body + place(squares, RIM, RIM), aria_hidden="true")


def square_button(square: str, holds: str, centre: Point, body: str, **attributes: object) -> str:
    x, y = centre
    pad = tag("rect", x=x - 46, y=y - 46, width=92, height=92, rx=10, class_="pad")
    return tag(
        "g",
        pad + body,
        id=f"square-{square}",
        role="button",
        tabindex=0,
        aria_label=f"{square}, {holds}",
        data_square=square,
        **attributes,
    )


class GridScene(Scene):
    game: GridGame
    has_buttons = True

    def __init__(self, game: GridGame) -> None:
        super().__init__(game)
        self.width, self.height = game.columns * CELL + 2 * RIM, game.rows * CELL + 2 * RIM

    def centre(self, index: int, rim: float = RIM) -> Point:
        row, column = divmod(index, self.game.columns)
        return rim + (column + 0.5) * CELL, rim + (row + 0.5) * CELL

    def squares(self) -> str:
        raise NotImplementedError

    def frame(self) -> str:
        return framed(self.squares(), self.game.rows, self.game.columns)

    def button(self, index: int, cell: str, body: str, **attributes: object) -> str:
        holds = {"W": _("white pawn"), "B": _("black pawn"), ".": _("empty")}.get(cell, cell)
        return square_button(self.game.square(index), holds, self.centre(index), body, **attributes)

    def editable(self, position: Position[str]) -> str:
        body = self.frame()
        for index, cell in enumerate(position.board):
            drawn = piece(cell, *self.centre(index)) if cell != "." else ""
            body += self.button(index, cell, drawn, data_move=self.game.square(index))
        return body

    def bare(self, position: Position[str]) -> str:
        """The squares and pieces, with no frame."""
        cells = enumerate(position.board)
        return self.squares() + "".join(piece(c, *self.centre(i, 0)) for i, c in cells if c != ".")


class PawnScene(GridScene):
    game: Hexapawn

    def squares(self, light: str = "#f6e3bd", dark: str = "#d9b07a") -> str:
        rows, columns = self.game.rows, self.game.columns
        chequer = "".join(
            f"M{column * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}z"
            for row in range(rows)
            for column in range(columns)
            if (rows - row + column) % 2
        )
        ground = tag("rect", width=columns * CELL, height=rows * CELL, fill=light)
        return ground + tag("path", d=chequer, fill=dark)

    def art(self, position: Position[str], moved: Moved | None, live: bool) -> str:
        game, body, captured = self.game, "", ""
        here, there = game.move_squares(moved.move) if moved else (-1, -1)
        targets: dict[int, list[str]] = {}
        for move in game.legal(position) if live else ():
            start, end = game.move_squares(move)
            targets.setdefault(start, []).append(game.square(end))
        mine = "W" if position.turn is Seat.FIRST else "B"
        for index, cell in enumerate(position.board):
            centre = self.centre(index)
            pawn = tag("g", piece(cell, *centre), class_="piece") if cell != "." else ""
            if moved and index == there:
                pawn = glide(pawn, self.centre(here), centre)
                if (victim := moved.before.board[index]) != ".":
                    captured = tag("g", piece(victim, *centre), class_="leaving", opacity=0)
            if live:
                onward = " ".join(targets.get(index, [])) if cell == mine else None
                pawn = self.button(index, cell, pawn, data_targets=onward)
            body += pawn
        return self.frame() + captured + body

    def route(
        self, position: Position[str], move: str, rim: float = RIM
    ) -> tuple[Point, Point, float]:
        start, end = (self.centre(index, rim) for index in self.game.move_squares(move))
        return along(start, end, 0.14), along(start, end, 0.97), 0

    def label(self, position: Position[str], marked: Marked) -> tuple[str, float, float]:
        body = self.squares("#fffaf0", "#eadcc0")
        for index, cell in enumerate(position.board):
            if cell != ".":
                x, y = self.centre(index, 0)
                body += place(piece(cell, 0, 0), x, y - 4, 0.92)
        badges = ""
        for move, look in marked:
            start, end, _bend = self.route(position, move, 0)
            body += arrow(start, end, look.rgb, 13)
            # Captures can cross at their middles, so their beads sit further back.
            badges += bead(look, *along(start, end, 0.3 if "-" in move else 0.26), 19)
        return body + badges, self.game.columns * CELL, self.game.rows * CELL


class NoughtScene(GridScene):
    game: NoughtsAndCrosses
    has_thumbnails = True

    def squares(self) -> str:
        lines = "M100 8v284M200 8v284M8 100h284M8 200h284"
        grid = tag("path", d=lines, stroke="#a08560", stroke_width=5, stroke_linecap="round")
        return tag("rect", width=300, height=300, rx=6, fill=PAPER) + grid

    def art(self, position: Position[str], moved: Moved | None, live: bool) -> str:
        game, body = self.game, self.frame()
        for index, cell in enumerate(position.board):
            square = game.square(index)
            mark = piece(cell, *self.centre(index)) if cell != "." else ""
            if moved and moved.move == square:
                mark = tag("g", mark, class_="arriving")
            body += self.button(index, cell, mark, data_move=square) if live else mark
        if line := game.three_in_a_row(position):
            (x1, y1), (x2, y2) = self.centre(line[0]), self.centre(line[2])
            pen = {"stroke": HINT, "stroke_width": 16, "stroke_linecap": "round", "opacity": 0.8}
            body += tag("line", x1=x1, y1=y1, x2=x2, y2=y2, **pen)
        return body

    def pointer(self, position: Position[str], move: str, look: Look | None) -> str:
        x, y = self.centre(self.game.index(move))
        return bead(look, x, y, 24) if look else dot(x, y, 18)

    def label(self, position: Position[str], marked: Marked) -> tuple[str, float, float]:
        beads = (bead(look, *self.centre(self.game.index(move), 0), 31) for move, look in marked)
        return self.bare(position) + "".join(beads), 300, 300

    def thumbnail(self, position: Position[str], shares: Sequence[tuple[str, str, float]]) -> str:
        crosses, body = "", ""
        for index, cell in enumerate(position.board):
            x, y = index % 3 * 10 + 5, index // 3 * 10 + 5
            if cell == "X":
                crosses += f"M{x - 3} {y - 3}l6 6m0-6-6 6"
            elif cell == "O":
                crosses += f"M{x - 3} {y}a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
        for move, rgb, share in shares:
            row, column = divmod(self.game.index(move), 3)
            size = max(1.2, 4.6 * share**0.5)
            body += (
                f'<circle cx="{column * 10 + 5}" cy="{row * 10 + 5}" r="{size:.1f}" fill="{rgb}"/>'
            )
        return (
            '<path d="M10 0v30M20 0v30M0 10h30M0 20h30" stroke="#d8c7a6" stroke-width=".6"/>'
            f'<path d="{crosses}" fill="none" stroke="{INK}" stroke-width="1.3"/>'
            f'<g stroke="{INK}" stroke-width=".3">{body}</g>'
        )
