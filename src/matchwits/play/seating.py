"""Who may sit at a game, and how a bead machine is fitted to a game and a seat."""

from typing import Any

from matchwits._i18n import _
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError
from matchwits.games import Game, Seat
from matchwits.learning import Machine
from matchwits.players import Side


def machine_side() -> Side:
    return Side(_("The machine"), machine=True)


def carried(machine: Machine, game: Game[Any], seat: Seat) -> Machine | None:
    """The machine, or a copy in this game and seat. None if its beads would not mean the same."""
    if (machine.game, machine.seat) == (game, seat):
        return machine
    return _moved(machine, game, seat) if machine.design.carries_over(game, seat) else None


def fitted(machine: Machine, game: Game[Any], seat: Seat) -> Machine:
    """The same, but one that has learned nothing may always move. Any other is refused."""
    fit = carried(machine, game, seat) or (machine.is_fresh and _moved(machine, game, seat))
    if not fit:
        raise MatchwitsError(
            _(
                "The machine's beads are for {side} in {game}, with other rules or another seat. "
                "To play its own game, use: matchwits play FILE --{seat} machine"
            ).format(
                side=machine.game.seat_name(machine.seat),
                game=machine.game.title,
                seat=machine.seat.value,
            )
        )
    return fit


def _moved(machine: Machine, game: Game[Any], seat: Seat) -> Machine | None:
    """None if no change of its settings makes its game this one."""
    settings = describe(game).settings()
    if settings.keys() != describe(machine.game).settings().keys():
        return None
    moved = machine.changed(**settings, seat=seat)
    return moved if moved.game == game else None
