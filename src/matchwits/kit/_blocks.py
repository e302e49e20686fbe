"""A page as plain data, which kit.typ sets in type. No text ever becomes typst's markup."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypedDict

from matchwits.kit.settings import BLEED
from matchwits.scenes.beads import Look
from matchwits.scenes.paper import Size, bead, printed
from matchwits.scenes.svg import Svg, place

Block = Mapping[str, object]
Content = str | Block | Sequence["Content"]  # a sequence is set on one line


class SheetBlock(TypedDict, total=False):
    title: str
    note: str
    blocks: Sequence[Content]
    fit: float | None
    drawing: Svg  # in place of `blocks`
    ruler: bool
    copy: int  # in place of either: a page of the pairs' PDF, marked as this `pair`'s
    pair: str


def sheet(title: str, *blocks: Content, note: str = "", largest: float | None = 14) -> SheetBlock:
    """One page, in the biggest type that fits, up to `largest` points. With None, it runs on."""
    return {"title": title, "note": note, "blocks": blocks, "fit": largest}


def drawn_sheet(
    title: str, body: str, room: Size, *, note: str = "", ruler: bool = False
) -> SheetBlock:
    """One drawing, in millimetres."""
    drawing = printed(place(body, BLEED, BLEED), room.width + 2 * BLEED, room.height + 2 * BLEED)
    return {"title": title, "note": note, "drawing": drawing, "ruler": ruler}


def _block(kind: str, *parts: Content) -> Block:
    return {"kind": kind, "parts": parts}


heading = partial(_block, "heading")
bold = partial(_block, "bold")
small = partial(_block, "small")
code = partial(_block, "code")
steps = partial(_block, "steps")
bullets = partial(_block, "bullets")
panel = partial(_block, "panel")
unbroken = partial(_block, "unbroken")
columns = partial(_block, "columns")
TICK_BOX, WRITING_LINES = _block("tick"), _block("lines")


def beside(left: Sequence[Content], right: Sequence[Content], width: float) -> Block:
    """Two columns. The right one is `width` millimetres wide."""
    return {"kind": "beside", "left": left, "right": right, "width": width}


def table(
    head: Sequence[str], rows: Sequence[Sequence[Content]], shares: Sequence[float], tall: float = 0
) -> Block:
    """A share of 0 is a column as wide as it needs. `tall` rows are ruled, for writing in."""
    return {"kind": "table", "head": head, "rows": rows, "shares": shares, "tall": tall}


def gallery(items: Sequence[Sequence[Content]], across: int) -> Block:
    return {"kind": "gallery", "items": items, "across": across}


def image(drawing: Svg, width: float) -> Block:
    return {"kind": "image", "svg": drawing, "width": width}


def icon(look: Look) -> Block:
    return {"kind": "icon", "svg": printed(bead(look, 13, 13, 10), 26, 26)}
