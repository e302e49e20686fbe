"""draw's beads, arrows and pieces, adjusted for a copier that knows only black and white."""

from functools import lru_cache

from matchwits.scenes import beads as _beads
from matchwits.scenes import squares as _squares
from matchwits.scenes.beads import SHAPES, Look
from matchwits.scenes.svg import INK, Point, place, tag, text

MONO = "DejaVu Sans Mono"
SERIF = "Libertinus Serif"
SHADE = "#eee6d6"
DARK, LIGHT = 115, 200  # a copier may turn a tone between these either black or white
TRIANGLE = 2


def bead(look: Look, x: float, y: float, radius: float) -> str:
    return place(_glyph(look), x, y, radius / 10)


@lru_cache(maxsize=512)
def _glyph(look: Look) -> str:
    """A white rim parts it from whatever it lies on. A middle tone's letter gets a white spot."""
    red, green, blue = bytes.fromhex(look.rgb[1:7])
    tone, drop = 0.3 * red + 0.59 * green + 0.11 * blue, 1.8 * (look.shape == TRIANGLE)
    outline = {"d": SHAPES[look.shape], "stroke_linejoin": "round"}
    body = tag("path", stroke="#fff", stroke_width=3.6, **outline)
    body += tag("path", fill=look.rgb, stroke=INK, **outline)
    if DARK < tone < LIGHT:
        body += tag("circle", cy=drop, r=6.1, fill="#fff")
    size = (12.5 if DARK < tone < LIGHT else 14) if len(look.mark) == 1 else 19 / len(look.mark)
    return body + text(look.mark, 0, drop, size, INK if tone > DARK else "#fff")


def arrow(start: Point, end: Point, rgb: str, width: float) -> str:
    line = {"x1": start[0], "y1": start[1], "x2": end[0], "y2": end[1]}
    rim = tag("line", stroke="#fff", stroke_width=width * 1.8, **line)
    return rim + _beads.arrow(start, end, rgb, width)


def piece(cell: str, x: float, y: float, scale: float) -> str:
    """Noughts and crosses are black, so that nobody takes a nought for a bead."""
    pen = {"fill": "none", "stroke": INK, "stroke_width": 13, "stroke_linecap": "round"}
    marks = {
        "X": tag("path", d="M-27-27 27 27M27-27-27 27", **pen),
        "O": tag("circle", r=30, **pen),
    }
    return place(marks.get(cell) or _squares.piece(cell, 0, 0), x, y, scale)
