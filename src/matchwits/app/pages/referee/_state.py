"""What the referee's page remembers: the game in hand, and any bead machines of its own."""

import math
import time
from dataclasses import dataclass, field
from typing import Any

from matchwits._i18n import _
from matchwits.app.core.page import Visit
from matchwits.app.core.state import StorageError
from matchwits.catalogue import describe, presets
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Nim, Seat
from matchwits.learning import Machine
from matchwits.learning.machine import loads
from matchwits.learning.state import MachineState
from matchwits.learning.store.file import dumps
from matchwits.parsing.settings import read_word
from matchwits.players import Referee, Side

MOST_TURNS = 1000
MOST_BOXES = 3000


@dataclass
class Table:
    referee: dict[str, Any] = field(default_factory=dict)  # from Referee.to_data
    drawn: list[str] = field(default_factory=list)  # for each turn, the bead that chose it, if any
    lesson: str = ""  # what the bead machines made of the game
    taught: dict[str, int] = field(default_factory=dict)  # by seat: its games, once it had learned
    machines: dict[str, str] = field(default_factory=dict)  # by seat, where the bench's is no fit
    names: list[str] = field(default_factory=list)  # of the people who last played
    table: str = ""  # a pupil's own player
    advice: bool = False
    calling: bool = False
    asked_at: float = 0.0  # when this turn began


TableVisit = Visit[Table]


def person(table: Table, number: int) -> str:
    """The name of the first or second person, counting from 0."""
    usual = _("Player {number}").format(number=number + 1)
    return table.names[number] if number < len(table.names) else usual


def current(visit: TableVisit) -> Referee:
    table = visit.state
    if not table.referee:
        slot = read_word(visit.query.get("machine", "nim"), _("The machine"), presets(visit.own))
        seed = visit.query.get("seed", "")
        referee = Referee(
            presets(visit.own)[slot].game,
            Side(person(table, 0)),
            "semi-smart",
            seed=int(seed) if seed.isdecimal() and len(seed) < 19 else None,
        )
        begin(visit, referee)
    try:
        moves = table.referee.get("moves")
        if isinstance(moves, list) and len(moves) <= MOST_TURNS and math.isfinite(table.asked_at):
            return Referee.from_data(table.referee)
    except MatchwitsError:
        pass
    raise StorageError(_("What this browser had stored for this page is damaged."))


def begin(visit: TableVisit, referee: Referee) -> None:
    """Start a game. One that is too big for a player is refused now, and not half way."""
    table, game = visit.state, referee.game
    for seat, side in referee.sides.items():
        if side.player:
            side.player.why(referee._rules, game.start, game.choices(game.start)[0])
        elif side.machine:
            keep_machine(visit, seat, machine_at(visit, game, seat))
    table.drawn, table.lesson, table.taught = [], "", {}
    keep(visit, referee)


def keep(visit: TableVisit, referee: Referee) -> None:
    visit.state.referee, visit.state.asked_at = referee.to_data(), time.time()


def machine_at(visit: TableVisit, game: Game[Any], seat: Seat) -> Machine:
    """The bench's machine if it fits. If not, one of our own, with any beads that carry over."""
    bench = visit.machine
    if (bench.game, bench.seat) == (game, seat):
        return bench
    if isinstance(game, Nim) and math.prod(pile + 1 for pile in game.piles) > MOST_BOXES:
        raise TooBigError(_("A bead machine would need too many boxes. Use smaller piles."))
    stored = visit.state.machines
    own = [loads(stored[each.value]) for each in (seat, seat.other) if each.value in stored]
    for machine in [*own, bench]:
        if (machine.game, machine.seat) == (game, seat):
            return machine
        if type(game) is type(machine.game) and machine.design.carries_over(game, seat):
            moved = machine.changed(**describe(game).settings(), seat=seat)
            if moved.game == game:
                return moved
    return Machine(game, seat=seat)


def keep_machine(visit: TableVisit, seat: Seat, machine: MachineState) -> None:
    if machine is not visit.machine:
        visit.state.machines[seat.value] = dumps(machine)
