"""“Which box?”: a position tapped in, and the label that goes with it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from matchwits._i18n import _
from matchwits.audit import Lookup, which_box
from matchwits.catalogue import describe, scene_for
from matchwits.draw import Svg
from matchwits.draw.boards import editable, label, look
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine
from matchwits.scenes.svg import svg


@dataclass
class Answer:
    lookup: Lookup
    label: Svg
    on_table: Svg | None  # the same beads on the board as it lies, if that differs


class Finder:
    def __init__(self, machine: Machine, name: str) -> None:
        game, description, position = (
            machine.game,
            describe(machine.game),
            position_of(machine, name),
        )
        self.here = game.name(position)
        self.board, self.has_buttons = editable(game, position), scene_for(game).has_buttons
        self.piles = description.piles(position)
        places = description.places(machine.seat)
        self.places = {place: place for place in [*places, self.here] if places}
        self.answers: list[Answer] = []
        self.why_not = _("Tap in the position when it is the machine’s turn.")
        try:
            self.answers = [
                _answer(machine, position, each) for each in which_box(machine, position)
            ]
        except MatchwitsError as error:
            if self.here != game.name(game.start):
                self.why_not = str(error)


def position_of(machine: Machine, name: str) -> Any:
    """With the machine to move, if that can be. The start, if the name is from another game."""
    game = machine.game
    for each, turn in product((name, game.name(game.start)), (machine.seat, None)):
        with suppress(MatchwitsError):
            return describe(game).position(each, turn)
    return game.start


def _answer(machine: Machine, position: Any, lookup: Lookup) -> Answer:
    game, box = machine.game, lookup.box
    marked = [(lookup.moves[bead.move], look(game, bead)) for bead in box.beads]
    about = _("The same moves on your board: {moves}").format(
        moves=", ".join(lookup.moves.values())
    )
    on_table = svg(*scene_for(game).label(position, marked), about) if lookup.turned else None
    return Answer(lookup, label(game, box, [1] * len(marked)), on_table)
