"""A page as plain data, which kit.typ sets in type. No text ever becomes typst's markup."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from matchwits.scenes.beads import Look
from matchwits.scenes.paper import MONO, Size, bead
from matchwits.scenes.svg import Svg, place, svg

Block = Mapping[str, object]
Content = str | Block | list["Content"]  # a list is set on one line


class Sheet(TypedDict, total=False):
    title: str
    note: str
    blocks: Sequence[Content]
    fit: float
    drawing: Block  # in place of `blocks`
    ruler: bool
    copy: int  # in place of either: a page of the pairs' PDF, marked as this `pair`'s
    pair: str


def sheet(title: str, *blocks: Content, note: str = "", largest: float = 14) -> Sheet:
    """One page. Its type is made as big as will fit, up to `largest` points."""
    return {"title": title, "note": note, "blocks": blocks, "fit": largest}


def long_sheet(title: str, *blocks: Content, note: str = "") -> Sheet:
    """As many pages as it takes."""
    return {"title": title, "note": note, "blocks": blocks}


def drawn_sheet(title: str, body: str, room: Size, *, note: str = "", ruler: bool = False) -> Sheet:
    """One drawing in millimetres, with a little room round it for cut marks."""
    bleed = 4
    whole = Size(room.width + 2 * bleed, room.height + 2 * bleed)
    art = svg(place(body, bleed, bleed), *whole, None, font_family=MONO)
    drawing = {"svg": art, "width": whole.width, "bleed": bleed}
    return {"title": title, "note": note, "drawing": drawing, "ruler": ruler}


def joined(title: str, first: Sheet, second: Sheet) -> Sheet:
    """Two short sheets on one page."""
    blocks = [*first["blocks"], heading(second["title"]), *second["blocks"]]
    return sheet(title, *blocks, note=first["note"], largest=first["fit"])


def heading(words: str) -> Block:
    return {"kind": "heading", "text": words}


def bold(words: str) -> Block:
    return {"kind": "bold", "text": words}


def small(words: str) -> Block:
    return {"kind": "small", "text": words}


def code(lines: Sequence[str]) -> Block:
    return {"kind": "code", "lines": lines}


def steps(*items: Content) -> Block:
    return {"kind": "steps", "items": items}


def bullets(*items: Content) -> Block:
    return {"kind": "bullets", "items": items}


def panel(*blocks: Content) -> Block:
    return {"kind": "panel", "blocks": blocks}


def beside(left: Sequence[Content], right: Sequence[Content], width: float) -> Block:
    """Two columns. The right one is `width` millimetres wide."""
    return {"kind": "beside", "left": left, "right": right, "width": width}


def table(
    head: Sequence[str],
    rows: Sequence[Sequence[Content]],
    shares: Sequence[float],
    *,
    tall: float = 0,
) -> Block:
    """A share of 0 is a column as wide as it needs. `tall` rows are ruled, for writing in."""
    return {"kind": "table", "head": head, "rows": rows, "shares": shares, "tall": tall}


def gallery(items: Sequence[Sequence[Content]], across: int) -> Block:
    return {"kind": "gallery", "items": items, "across": across}


def columns(lines: Sequence[str], across: int) -> Block:
    return {"kind": "columns", "lines": lines, "across": across}


def image(drawing: Svg, width: float) -> Block:
    return {"kind": "image", "svg": drawing, "width": width}


def icon(look: Look) -> Block:
    return {"kind": "icon", "svg": svg(bead(look, 13, 13, 10), 26, 26, None, font_family=MONO)}


def keyed(look: Look, words: str) -> Block:
    """A bead and its name, kept on one line."""
    return {"kind": "unbroken", "parts": [icon(look), words]}


def tick_box() -> Block:
    return {"kind": "tick"}


def writing_lines(count: int) -> Block:
    return {"kind": "lines", "count": count}
