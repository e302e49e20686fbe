"""What the referee's page remembers: the game in hand, and any bead machines of its own."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from matchwits._i18n import _
from matchwits.app.core.page import Visit
from matchwits.app.core.state import StorageError
from matchwits.catalogue import describe, presets
from matchwits.catalogue.description import Description
from matchwits.errors import MachineFileError, MatchwitsError, TooBigError
from matchwits.games import Game, Seat
from matchwits.learning import Machine
from matchwits.learning.machine import loads
from matchwits.learning.store.file import dumps
from matchwits.parsing.settings import read_seed, read_word
from matchwits.play.contest import Contest
from matchwits.play.seating import carried
from matchwits.players import Referee, Side

MOST_TURNS = 1000
MOST_BOXES = 3000


@dataclass
class RefereeState:
    referee: dict[str, Any] = field(default_factory=dict)  # Referee.from_data checks it
    drawn: list[str] = field(default_factory=list)  # for each turn, the bead that chose it, if any
    lesson: str = ""  # says what the game did to the beads
    taught: dict[Seat, int] = field(default_factory=dict)  # see Contest.taught
    # Used when the lab's machine does not suit the game.
    machines: dict[Seat, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)  # of the people who last played
    table: str = ""  # a pupil's own player
    advice: bool = False
    calling: bool = False
    asked_at: float = 0.0  # when this turn began

    def person(self, number: int) -> str:
        """The name of the first or second person, counting from 0."""
        usual = _("Player {number}").format(number=number + 1)
        return self.names[number] if number < len(self.names) else usual


class RefereeVisit(Visit[RefereeState]):
    contest: Contest | None = None  # set by `current`
    arriving = False  # the address names no machine yet
    slide = False  # a move has just been made


def current(visit: RefereeVisit) -> Contest:
    """The game in hand. It is picked up once for each request, and left for the view."""
    if not visit.contest:
        seed = read_seed(visit.query["seed"]) if "seed" in visit.query else None
        if stored := _stored(visit):
            visit.contest, stored.taught = stored, visit.state.taught
        else:
            slots = presets(visit.own)
            game = slots[read_word(visit.query.get("machine", "nim"), _("The machine"), slots)].game
            begin(visit, Referee(game, Side(visit.state.person(0)), "semi-smart", seed=seed))
    assert visit.contest
    return visit.contest


def _stored(visit: RefereeVisit) -> Contest | None:
    data = visit.state.referee
    if not data:
        return None
    moves, game, referee = data.get("moves"), data.get("game"), None
    own = isinstance(game, dict) and game.get("kind") == Description.kind
    if isinstance(moves, list) and len(moves) <= MOST_TURNS and math.isfinite(visit.state.asked_at):
        with suppress(MatchwitsError):
            referee = Referee.from_data(data, game=visit.own)
    if not (referee or own):
        raise StorageError(_("What this browser had stored for this page is damaged."))
    if referee and (not own or describe(referee.game).stored() == game):
        with suppress(TooBigError):  # the lab's machine has changed, and a new one is too big
            return _seated(visit, referee)
    visit.notice = _("The game that you were playing has changed, so here is a new one.")
    return None


def begin(visit: RefereeVisit, referee: Referee) -> None:
    referee.check_size()
    visit.state.drawn, visit.state.lesson = [], ""
    keep(visit, _seated(visit, referee))


def keep(visit: RefereeVisit, contest: Contest) -> None:
    state, visit.contest = visit.state, contest
    state.referee, state.taught = contest.referee.to_data(), contest.taught
    state.asked_at = time.time()
    state.machines |= {s: dumps(m) for s, m in contest.machines.items() if m is not visit.machine}


def _seated(visit: RefereeVisit, referee: Referee) -> Contest:
    seats = [seat for seat, side in referee.sides.items() if side.machine]
    return Contest(referee, {seat: _machine_at(visit, referee.game, seat) for seat in seats})


def _machine_at(visit: RefereeVisit, game: Game[Any], seat: Seat) -> Machine:
    """The lab's machine if it fits. If not, one of our own, with any beads that carry over."""
    labs, ours = visit.machine, []
    if (labs.game, labs.seat) == (game, seat):
        return labs
    too_big = TooBigError(_("A bead machine would need too many boxes. Play a smaller game."))
    if describe(game).known_positions > MOST_BOXES:
        raise too_big
    for each in (seat, seat.other):
        with suppress(KeyError, MachineFileError):  # it may be for a user's game that has gone
            ours.append(loads(visit.state.machines[each], game=visit.own))
    for machine in [*ours, labs]:
        if (fit := carried(machine, game, seat)) and fit.game == game:
            return fit
    machine = Machine(game, seat=seat)
    if len(machine.beads.layout.boxes) > MOST_BOXES:
        raise too_big
    return machine
