"""Any game's board, and the label on a box."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from matchwits._i18n import _
from matchwits.draw._beads import Look, look
from matchwits.draw._paths import PathScene
from matchwits.draw._piles import TALLEST_LADDER, LadderScene, PileScene
from matchwits.draw._scene import Marked, Moved, Scene
from matchwits.draw._squares import NoughtScene, PawnScene
from matchwits.draw._svg import Svg, svg, tag
from matchwits.games import BranchingBoard, Game, Hexapawn, Nim, NoughtsAndCrosses
from matchwits.learning import Box
from matchwits.learning._colours import PALETTE, Colour


@lru_cache(maxsize=32)
def scene_for(game: Game[Any]) -> Scene:
    if isinstance(game, Hexapawn):
        return PawnScene(game)
    if isinstance(game, NoughtsAndCrosses):
        return NoughtScene(game)
    if isinstance(game, BranchingBoard):
        return PathScene(game)
    if isinstance(game, Nim):
        climbable = game.picture == "ladder" and game.piles[0] <= TALLEST_LADDER
        return LadderScene(game) if climbable else PileScene(game)
    return Scene(game)


def board(game: Game[Any], position: Any = None) -> Svg:
    """A picture of `position`, or of the start."""
    return staged(game, game.start if position is None else position)


def staged(
    game: Game[Any],
    position: Any,
    *,
    moved: Moved | None = None,
    pointers: Sequence[tuple[str, Look | None]] = (),
    live: bool = False,
) -> Svg:
    """The board in play: the last move sliding in, arrows for a bead or a hint, parts to tap."""
    scene = scene_for(game)
    body = scene.art(position, moved, live)
    if pointers:
        arrows = "".join(scene.pointer(position, move, bead) for move, bead in pointers)
        body += tag("g", arrows, class_="pointers", aria_hidden="true")
    about = _("{game}: {position}").format(game=game.title, position=game.name(position))
    role = "group" if live and scene.has_buttons else "img"
    return svg(body, scene.width, scene.height, about, role=role, class_="board")


def label(
    game: Game[Any], box: Box, counts: Sequence[int], palette: Sequence[Colour] = PALETTE
) -> Svg:
    """The box's position, with an arrow for each colour that is left. Its number is not drawn."""
    left = (bead for bead, count in zip(box.beads, counts, strict=True) if count)
    return _label(game, box.position, tuple((b.move, look(game, b, palette)) for b in left))


@lru_cache(maxsize=2048)
def _label(game: Game[Any], position: Any, marked: Marked) -> Svg:
    return svg(*scene_for(game).label(position, marked), None, class_="label")
