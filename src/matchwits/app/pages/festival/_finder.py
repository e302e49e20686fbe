"""“Which box?”: a position tapped in, and the label that goes with it."""

from dataclasses import dataclass
from string import ascii_lowercase as LETTERS
from typing import Any

from matchwits._i18n import _
from matchwits.audit import Lookup, which_box
from matchwits.catalogue import scene_for
from matchwits.draw import Svg
from matchwits.draw.boards import label, look, staged
from matchwits.errors import MatchwitsError
from matchwits.games import BranchingBoard, Hexapawn, Nim
from matchwits.games.game import BoardGame
from matchwits.games.grid import GridGame
from matchwits.learning import Machine
from matchwits.scenes.paths import PathScene
from matchwits.scenes.piles import LadderScene
from matchwits.scenes.scene import counter
from matchwits.scenes.squares import GridScene, piece
from matchwits.scenes.svg import svg, tag


@dataclass
class Answer:
    lookup: Lookup
    label: Svg
    on_table: Svg | None  # the same beads on the board as it lies, if that differs


def position_of(machine: Machine, name: str) -> Any:
    """The start, if the name is from another game."""
    game = machine.game
    assert isinstance(game, BoardGame)  # the bench holds no others
    try:
        return game.position(name, machine.seat)
    except MatchwitsError:
        return game.position(game.name(game.start), machine.seat)


def tapped(machine: Machine, name: str, spot: str) -> str:
    """A square changes to the next piece. A rung or a place gets the counter."""
    game, position = machine.game, position_of(machine, name)
    if not isinstance(game, GridGame):
        return game.name(position.game.position(spot))
    cells, pieces = list(position.board), ".WB." if isinstance(game, Hexapawn) else ".XO."
    for index, cell in enumerate(cells):
        if game.square(index) == spot:
            cells[index] = pieces[pieces.index(cell) + 1]
    return game.name(game.at("".join(cells)))


def stepped(machine: Machine, name: str, pile: str, by: int) -> str:
    game, piles = machine.game, position_of(machine, name).board
    if not isinstance(game, Nim):
        return name
    counts = (n + by * (letter == pile) for letter, n in zip(LETTERS, piles, strict=False))
    return ",".join(str(min(max(n, 0), most)) for n, most in zip(counts, game.piles, strict=True))


def finder(machine: Machine, name: str) -> dict[str, Any]:
    game, position = machine.game, position_of(machine, name)
    answers, why_not = [], ""
    try:
        answers = [_answer(machine, position, each) for each in which_box(machine, position)]
    except MatchwitsError as error:
        why_not = str(error)
    if why_not and game.name(position) == game.name(game.start):
        why_not = _("Tap in the position when it is the machine’s turn.")
    return {
        "board": _editable(machine, position),
        "piles": list(zip(LETTERS, position.board, strict=False)) if isinstance(game, Nim) else [],
        "places": [(p, p) for p in game.arrows] if isinstance(game, BranchingBoard) else [],
        "here": game.name(position),
        "answers": answers,
        "why_not": why_not,
    }


def _answer(machine: Machine, position: Any, lookup: Lookup) -> Answer:
    game, box = machine.game, lookup.box
    marked = [(lookup.moves[bead.move], look(game, bead)) for bead in box.beads]
    about = _("The same moves on your board: {moves}").format(
        moves=", ".join(lookup.moves.values())
    )
    on_table = svg(*scene_for(game).label(position, marked), about) if lookup.turned else None
    return Answer(lookup, label(game, box, [1] * len(marked)), on_table)


def _editable(machine: Machine, position: Any) -> Svg:
    game, scene = machine.game, scene_for(machine.game)
    if isinstance(scene, GridScene):
        body = scene.frame()
        for index, cell in enumerate(position.board):
            drawn = piece(cell, *scene.centre(index)) if cell != "." else ""
            body += scene.button(index, cell, drawn, data_move=scene.game.square(index))
    elif isinstance(scene, LadderScene):
        x, y = scene.spot(position.board[0])
        rungs = scene.squares({left: str(left) for left in range(1, scene.top + 1)})
        body = scene.tray() + rungs + _counter(x + 8, y, min(22, scene.gap * 0.44))
    elif isinstance(scene, PathScene):
        places = scene.places(list(scene.game.arrows))
        x, y = scene.spots[position.board]
        body = scene.tray() + places + _counter(x - 46, y, 16)
    else:
        return staged(game, position)
    about = _("{game}: {position}").format(game=game.title, position=game.name(position))
    role = "group" if scene.has_buttons else "img"
    return svg(body, scene.width, scene.height, about, role=role, class_="board")


def _counter(x: float, y: float, radius: float) -> str:
    return tag("g", counter(x, y, radius), class_="pointers")
