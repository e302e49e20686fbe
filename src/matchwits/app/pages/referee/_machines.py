"""The page's own bead machines, which play when the lab's does not fit."""

from dataclasses import replace
from typing import Any

from matchwits._i18n import _
from matchwits.catalogue import describe
from matchwits.errors import MachineFileError, TooBigError
from matchwits.games import Game, Seat
from matchwits.learning import Machine
from matchwits.learning.machine import build, loads
from matchwits.play.seating import carried

MOST_BOXES = 3000


def opened(text: str, own: Game[Any] | None) -> Machine | None:
    try:
        return loads(text, game=own)
    except MachineFileError:  # it may be for a user's game that has gone
        return None


def machine_at(game: Game[Any], seat: Seat, labs: Machine, ours: dict[Seat, Machine]) -> Machine:
    """The lab's machine if it fits. If not, one of our own, with any beads that carry over."""
    if (labs.game, labs.seat) == (game, seat):
        return labs
    too_big = TooBigError(_("A bead machine would need too many boxes. Play a smaller game."))
    if describe(game).known_positions > MOST_BOXES:
        raise too_big
    for machine in [*(ours[each] for each in (seat, seat.other) if each in ours), labs]:
        if (fit := carried(machine, game, seat)) and fit.game == game:
            return fit
    machine = build(replace(Machine(game, seat=seat).design, kit=labs.design.kit))
    if len(machine.beads.layout.boxes) > MOST_BOXES:
        raise too_big
    return machine


def lives_on(old: Machine, new: Machine) -> bool:
    """Does `new` hold all that `old` has learned, as when a ladder grows?"""
    if old is new:
        return True
    alike = (old.games, old.rule) == (new.games, new.rule)
    carries = alike and old.design.carries_over(new.game, new.seat)
    return carries and old.boxes.items() <= new.boxes.items()
