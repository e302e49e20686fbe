"""A box's label, at true size. It has to survive a black-and-white copier, so every arrow
carries its bead's shape and letter, and no two beads touch."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from matchwits._i18n import _
from matchwits.catalogue import scene_for
from matchwits.games import Nim
from matchwits.games.nim import is_one_pile
from matchwits.kit._ink import MONO, SHADE, arrow, bead, piece
from matchwits.kit.settings import Size
from matchwits.kit.stock import Stock
from matchwits.learning import Bead, Box, Machine
from matchwits.scenes.beads import Look, along
from matchwits.scenes.squares import CELL, NoughtScene, PawnScene
from matchwits.scenes.svg import INK, Svg, fit, place, svg, tag, text


class Picture(NamedTuple):
    body: str
    width: float
    height: float
    lettering: float  # the size of its smallest letters

    def scale_for(self, room: Size) -> float:
        return min(room.width / self.width, room.height / self.height)

    def centred(self, x: float, y: float, room: Size) -> str:
        scale = self.scale_for(room)
        spare = Size(room.width - self.width * scale, room.height - self.height * scale)
        return place(self.body, x + spare.width / 2, y + spare.height / 2, scale)


def picture(machine: Machine, stock: Stock, position: Any, beads: Sequence[Bead]) -> Picture:
    """A position, with a move for each of these beads."""
    game, scene = machine.game, scene_for(machine.game)
    marked = [(each.move, stock.look(each)) for each in beads]
    if isinstance(scene, PawnScene):
        return _pawns(scene, position, marked)
    if isinstance(scene, NoughtScene):
        spots = (bead(look, *scene.centre(scene.game.index(m), 0), 28) for m, look in marked)
        return Picture(noughts_grid() + _pieces(scene, position) + "".join(spots), 300, 300, 35)
    if not is_one_pile(game):
        captions = [_caption(machine, position, move) for move, _look in marked]
    else:  # the bead shows its take, so the caption gives the colour that a copy would lose
        captions = [each.move if stock.kind == "slips" else stock.word(each) for each in beads]
    captioned = [(words, look) for words, (_move, look) in zip(captions, marked, strict=True)]
    if is_one_pile(game) and len(beads) <= 3 and all(len(words) <= 8 for words in captions):
        return _fan(game.name(position), captioned)
    return _listed(game.name(position).replace(",", ", "), captioned)


def _counted_squares(scene: NoughtScene, stock: Stock, box: Box, counts: Sequence[int]) -> Picture:
    """A trained MENACE has too many numbers for a label's edge, so each goes in its square."""
    body = noughts_grid() + _pieces(scene, box.position)
    for each, n in zip(box.beads, counts, strict=True):
        x, y = scene.centre(scene.game.index(each.move), 0)
        body += bead(stock.look(each), x, y - 16, 24) + text(
            f"×{n}", x, y + 30, fit(f"×{n}", 34, 100)
        )
    return Picture(body, 300, 300, 32)


def noughts_grid(stroke: float = 3) -> str:
    return tag(
        "path", d="M100 0v300M200 0v300M0 100h300M0 200h300", stroke=INK, stroke_width=stroke
    )


def pawn_grid(scene: PawnScene, stroke: float = 3) -> str:
    wide, tall = scene.game.columns * CELL, scene.game.rows * CELL
    lines = "".join(f"M{x} 0v{tall}" for x in range(0, wide + 1, CELL))
    lines += "".join(f"M0 {y}h{wide}" for y in range(0, tall + 1, CELL))
    pen = {"stroke": INK, "stroke_width": stroke, "stroke_linecap": "square"}
    return scene.squares("#fff", SHADE) + tag("path", d=lines, **pen)


def _pieces(scene: PawnScene | NoughtScene, position: Any) -> str:
    cells = ((cell, scene.centre(i, 0)) for i, cell in enumerate(position.board) if cell != ".")
    size = 0.8 if isinstance(scene, PawnScene) else 1
    return "".join(piece(cell, *centre, size) for cell, centre in cells)


def _pawns(scene: PawnScene, position: Any, marked: Sequence[tuple[str, Look]]) -> Picture:
    game, arrows, beads = scene.game, "", ""
    routes = [[scene.centre(i, 0) for i in game.move_squares(move)] for move, _look in marked]
    middles = [along(start, end, 0.5) for start, end in routes]
    for (start, end), middle, (_move, look) in zip(routes, middles, marked, strict=True):
        tip = 1.12 if start[0] == end[0] else 0.92  # a capture leaves its victim in view
        arrows += arrow(along(start, end, 0.16), along(start, end, tip), look.rgb, 11)
        crossed = middles.count(middle) > 1
        beads += bead(look, *along(start, end, 0.26 if crossed else 0.51), 20.5)
    body = pawn_grid(scene, 2) + _pieces(scene, position) + arrows + beads
    return Picture(body, game.columns * CELL, game.rows * CELL, 26)


def _caption(machine: Machine, position: Any, move: str) -> str:
    """Piles that may be in any order are known by their size, not their letter."""
    if not (isinstance(machine.game, Nim) and machine.layout == "folded"):
        return move
    index, take = machine.game.move_parts(move)
    return f"{position.board[index]}→{position.board[index] - take}"


def _fan(name: str, captioned: Sequence[tuple[str, Look]]) -> Picture:
    """The size of the pile, with an arrow down to each bead."""
    body = text(name, 150, 56, fit(name, 124, 270))
    for index, (words, look) in enumerate(captioned):
        x = 150 + (index - (len(captioned) - 1) / 2) * 102
        body += arrow((150 + (x - 150) * 0.4, 122), (150 + (x - 150) * 0.86, 176), look.rgb, 10)
        body += bead(look, x, 222, 35)
        body += text(words, x, 282, fit(words, 26, 108)) if words != look.mark else ""
    return Picture(body, 300, 300, 22)


def _listed(name: str, captioned: Sequence[tuple[str, Look]]) -> Picture:
    """The position's name, over a list of beads with an arrow to what each one means."""
    arrowed = not any("→" in words for words, _look in captioned)
    indent = 56 if arrowed else 32
    wide = indent + 12.5 * max((len(words) for words, _look in captioned), default=1) + 6
    total = max(1, len(captioned))
    columns = min(range(1, 9), key=lambda n: max(n * wide, 44 + 31 * ceil(total / n)))
    rows = ceil(total / columns)
    width = max(columns * wide, 130)
    lettering = fit(name, 36, width)
    body = text(name, width / 2, 19, lettering)
    for index, (words, look) in enumerate(captioned):
        column, row = divmod(index, rows)
        x, y = (width - columns * wide) / 2 + column * wide, 58 + row * 31
        body += arrow((x + 20, y), (x + 52, y), look.rgb, 5) if arrowed else ""
        body += bead(look, x + 15, y, 12) + text(words, x + indent, y, 20, text_anchor="start")
    return Picture(body, width, 44 + 31 * rows, min(15, lettering))


class Label(NamedTuple):
    body: str
    lettering: float  # in millimetres


def label(machine: Machine, stock: Stock, box: Box, size: Size) -> Label:
    """The number, the move, the picture and the beads to put in."""
    drawing = picture(machine, stock, box.position, box.beads)
    counts = machine.beads.inside(box)
    held = [(stock.look(each), n) for each, n in zip(box.beads, counts, strict=True) if n]
    even = len(set(counts)) == 1 and counts[0] > 0
    summary = None
    scene = scene_for(machine.game)
    if isinstance(scene, NoughtScene) and held and not even:
        drawing, even = _counted_squares(scene, stock, box, counts), True
        summary = _("{n:,} in all").format(n=sum(counts))
    pad = min(size) * 0.045

    def contents(x: float, y: float, room: Size) -> str:
        return _words(summary, x, y, room) if summary else _contents(held, even, x, y, room)

    wide, tall = size.width - 2 * pad, size.height - 2 * pad
    move = _("move {n}").format(n=box.turn) if box.turn and not is_one_pile(machine.game) else ""
    if wide > 1.45 * tall:  # the picture on the left, and the rest beside it
        room = Size(min(wide * 0.6, tall * drawing.width / drawing.height), tall)
        x, side, line = 2 * pad + room.width, wide - room.width - pad, min(tall * 0.36, wide / 6)
        body = drawing.centred(pad, pad, room) + _heading(box, move, x, pad, Size(side, line))
        body += contents(x, pad + line, Size(side, tall - line))
        return Label(body, drawing.scale_for(room) * drawing.lettering)
    line = min(wide * 0.24, max(tall * 0.135, (tall - wide) / 4))
    if even and tall - wide < 2 * line:  # one line for it all leaves most room for the picture
        room = Size(wide, tall - line - pad / 2)
        body = _heading(box, move, pad, pad, Size(wide * 0.57, line))
        body += contents(pad + wide * 0.6, pad, Size(wide * 0.4, line))
    else:
        foot = max(line * (1 if even or len(held) < 5 else 1.7), tall - line - wide - pad)
        room = Size(wide, tall - line - foot - pad)
        body = _heading(box, move, pad, pad, Size(wide, line))
        body += contents(pad, pad + tall - foot, Size(wide, foot))
    body += drawing.centred(pad, 1.5 * pad + line, room)
    return Label(body, drawing.scale_for(room) * drawing.lettering)


def _heading(box: Box, move: str, x: float, y: float, room: Size) -> str:
    digits = len(str(box.number))
    size = min(room.height * 0.86, room.width * 0.46 / (0.6 * digits + 0.4))
    badge, middle = size * (0.6 * digits + 0.4), y + room.height / 2
    plate = {"x": x, "y": middle - size * 0.56, "width": badge, "height": size * 1.12}
    body = tag("rect", rx=size / 5, fill=INK, **plate)
    body += text(box.number, x + badge / 2, middle, size, "#fff")
    small = min(size * 0.62, (room.width - badge - size / 5) / (0.6 * max(1, len(move))))
    plain = {"text_anchor": "start", "font_weight": 400}
    return body + (text(move, x + badge + size / 5, middle, small, **plain) if move else "")


def _words(words: str, x: float, y: float, room: Size) -> str:
    size = fit(words, min(room.height * 0.7, 5), room.width)
    return text(words, x + room.width / 2, y + room.height / 2, size)


def _contents(held: list[tuple[Look, int]], even: bool, x: float, y: float, room: Size) -> str:
    """The beads that go in: each drawn, with its number, or just "3 each" if that is clearer."""
    single = all(n == 1 for _look, n in held)
    each = 2.5 if single else 2.9 + 0.95 * len(f"×{max(n for _look, n in held)}")
    radius, across = max(
        (min(room.width / (n * each), room.height / (2.45 * ceil(len(held) / n) or 1), 4), n)
        for n in range(1, max(1, len(held)) + 1)
    )
    if not held or (even and radius < 1.25):
        words = _("{n} each").format(n=held[0][1]) if held else _("empty")
        return _words(words, x, y, room)
    body, rows = "", ceil(len(held) / across)
    for index, (look, n) in enumerate(held):
        row, column = divmod(index, across)
        left = x + room.width / 2 + (column - across / 2) * each * radius
        middle = y + room.height / 2 + (row - (rows - 1) / 2) * 2.45 * radius
        body += bead(look, left + 1.25 * radius, middle, radius)
        if not single:
            body += text(f"×{n}", left + 2.5 * radius, middle, radius * 1.55, text_anchor="start")
    return body


def sign(boxes: Sequence[Box], size: Size) -> str:
    """Goes on the table beside one move's boxes."""
    first, last, turn = boxes[0].number, boxes[-1].number, boxes[0].turn
    name = _("Move {n}").format(n=turn)
    span = _("box {n}").format(n=first)
    if last > first:
        span = _("boxes {first}–{last}").format(first=first, last=last)
    big = fit(name, size.height * 0.3, size.width * 0.88)
    small = fit(span, big * 0.55, size.width * 0.92)
    body = tag("rect", width=size.width, height=size.height, fill=SHADE)
    body += text(name, size.width / 2, size.height / 2 - big * 0.4, big)
    return body + text(span, size.width / 2, size.height / 2 + big * 0.65, small, font_weight=400)


def framed(body: str, size: Size, about: str | None = None) -> Svg:
    """One label on its own, with its edge drawn."""
    frame = {"x": 0.15, "y": 0.15, "width": size.width - 0.3, "height": size.height - 0.3}
    edge = tag("rect", fill="#fff", stroke="#777", stroke_width=0.3, **frame)
    return svg(edge + body, *size, about, font_family=MONO)
