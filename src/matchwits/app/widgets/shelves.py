"""The shelves of boxes, as the lab and the classroom's projector show them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from matchwits._i18n import _, ngettext
from matchwits.catalogue import scene_for
from matchwits.draw import Svg
from matchwits.draw.boards import label, look
from matchwits.games import Hexapawn, NoughtsAndCrosses
from matchwits.games.nim import is_one_pile
from matchwits.learning import Bead, Box, Machine
from matchwits.learning.beads import Beads
from matchwits.learning.colours import colour
from matchwits.learning.status import open_boxes
from matchwits.scenes.beads import cup, lone_bead
from matchwits.scenes.squares import NoughtScene
from matchwits.scenes.svg import svg

MOST_CUPS = 33  # on the table at once
MOST_THUMBNAILS = 200


@dataclass
class Tile:
    box: Box
    label: Svg
    cup: Svg | None
    spoken: str
    looks: str  # its CSS classes


@dataclass
class Shelves:
    rows: list[tuple[str, list[Tile]]]  # each with its heading
    size: str  # "large", "medium" or "tiny"
    pages: list[str]  # their names, when the boxes do not all fit
    page: int


@dataclass
class Odds:
    bead: Bead
    picture: Svg
    colour: str
    count: int
    percent: int


def odds(machine: Machine, box: Box, counts: Sequence[int]) -> list[Odds]:
    total = sum(counts) or 1
    return [
        Odds(
            b,
            lone_bead(look(machine.game, b)),
            colour(b.colour_index).word,
            n,
            round(100 * n / total),
        )
        for b, n in zip(box.beads, counts, strict=True)
    ]


def shelves(
    beads: Beads,
    *,
    near: Box | None = None,
    page: int | None = None,
    lit: Box | None = None,
    lifted: Collection[int] = (),
    eaten: Collection[int] = (),
) -> Shelves:
    """All the boxes if they fit. Otherwise one page of them: `page`, or the one with `near`."""
    game, boxes = beads.layout.game, beads.layout.boxes
    by_turn = isinstance(game, Hexapawn | NoughtsAndCrosses)
    rows = [
        (_heading(turn), list(same)) for turn, same in groupby(boxes, lambda b: b.turn * by_turn)
    ]
    names: list[str] = []
    if len(boxes) > MOST_CUPS + 7:
        room = MOST_THUMBNAILS if isinstance(game, NoughtsAndCrosses) else MOST_CUPS
        rows = [(h, row[i : i + room]) for h, row in rows for i in range(0, len(row), room)]
        whole = isinstance(game, NoughtsAndCrosses) and len({h for h, _row in rows}) == len(rows)
        names = [h if whole else f"{row[0].number}–{row[-1].number}" for h, row in rows]
        if page is None or not 0 <= page < len(rows):
            page = next(
                (i for i, (_h, row) in enumerate(rows) if near and near.index <= row[-1].index), 0
            )
        rows = [rows[page]]
    count = sum(len(row) for _h, row in rows)
    size = "large" if count <= 12 and len(rows) == 1 else "medium" if count <= 40 else "tiny"
    in_use, scene = {box.index for box in open_boxes(beads)}, scene_for(game)

    def tile(box: Box) -> Tile:
        counts = beads.inside(box)
        pairs = [(bead, count) for bead, count in zip(box.beads, counts, strict=True) if count]
        out = next((look(game, b) for b in box.beads if b.slot in lifted), None)
        gone = next((look(game, b) for b in box.beads if b.slot in eaten), None)
        looks = ["lit"] * (box is lit) + ["used"] * bool(out) + ["bitten"] * bool(gone)
        looks += ["idle"] * (box.index not in in_use)
        total = sum(counts)
        spoken = ngettext("Box {box}, {name}: {n:,} bead", "Box {box}, {name}: {n:,} beads", total)
        spoken = spoken.format(box=box.number, name=box.name, n=total)
        if box.index not in in_use:
            spoken += ". " + _("No game can reach it now")
        if size == "tiny" and isinstance(scene, NoughtScene):
            shares = tuple([(b.move, b.colour_index, n / total) for b, n in pairs])
            return Tile(box, _thumbnail(scene, box.position, shares), None, spoken, " ".join(looks))
        holder = cup([(look(game, b), n) for b, n in pairs], lifted=out, eaten=gone)
        numbered = is_one_pile(game)
        looks += ["numbered"] * numbered
        return Tile(box, label(game, box, counts), holder, spoken, " ".join(looks))

    return Shelves([(h, [tile(box) for box in row]) for h, row in rows], size, names, page or 0)


@lru_cache(maxsize=2048)
def _thumbnail(
    scene: NoughtScene, position: Any, shares: tuple[tuple[str, int, float], ...]
) -> Svg:
    dots = [(move, colour(index).rgb, share) for move, index, share in shares]
    return svg(scene.thumbnail(position, dots), 30, 30, None, font_family=None)


def _heading(turn: int) -> str:
    return _("Move {n}").format(n=turn) if turn else ""
