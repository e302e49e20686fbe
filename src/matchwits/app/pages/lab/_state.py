"""What the lab remembers besides the machine: the game in hand, and how the user likes to play."""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from matchwits._i18n import _
from matchwits._random import STATES
from matchwits._word import Word
from matchwits.app.core.page import Visit
from matchwits.errors import MatchwitsError
from matchwits.learning import Machine, Match
from matchwits.learning.events import HUMAN
from matchwits.learning.log import Entry
from matchwits.play.contest import Contest


class Pace(Word):
    STEP = "step"
    STEADY = "steady"
    QUICK = "quick"


class Phase(Word):
    READY = "ready"  # the machine goes first, and waits to be asked
    ON = "on"
    OPENED = "opened"  # the machine has opened a box
    DRAWN = "drawn"  # and has drawn a bead
    OVER = "over"


@dataclass
class GameInHand:
    phase: Phase = Phase.ON
    moves: list[str] = field(default_factory=list)
    bead: int = -1  # the slot drawn and not yet played
    random: str = ""  # the generator's state when the game began, for undo
    eaten: list[int] = field(default_factory=list)
    opponent: str = HUMAN

    @classmethod
    def ended(cls, entry: Entry) -> "GameInHand":
        return cls(Phase.OVER, [*entry.moves], -1, f"{entry.random:x}", entry.eaten, entry.against)

    @property
    def box_is_open(self) -> bool:
        return self.phase in (Phase.OPENED, Phase.DRAWN)


@dataclass
class Batch:
    """Training that is under way."""

    games: int = 0  # 0 is until unbeatable
    wins: int = 0
    draws: int = 0
    losses: int = 0


@dataclass
class Lab:
    play: GameInHand = field(default_factory=GameInHand)
    run: Batch | None = None
    stamp: str = ""  # of the machine that `play` belongs to
    said: str = ""
    pace: Pace = Pace.STEADY
    hints: bool = False
    against: str = "random"
    table: str = ""  # a pupil's own player
    cheer: bool = False  # a celebration is due
    replaced: bool = False  # Undo would bring back the previous machine


class LabVisit(Visit[Lab]):
    past: int | None = None  # the game looked back at


def stamp(machine: Machine) -> str:
    described = json.dumps([machine.design.settings(), machine.beads.counts], sort_keys=True)
    return f"{machine.games}-{zlib.crc32(described.encode())}"


def new_game(visit: LabVisit, said: str = "", *, begin: bool = False) -> None:
    """Unless told to `begin`, a machine that moves first waits to be asked."""
    machine, lab = visit.machine, visit.state
    machine_first = Match(machine).machine_to_move
    waits = machine_first and not begin
    lab.play = GameInHand(Phase.READY if waits else Phase.ON, random=f"{machine.random.state:x}")
    lab.run, lab.cheer, lab.stamp = None, False, stamp(machine)
    starts = _("The machine goes first.") if machine_first else _("You go first. Can you beat it?")
    lab.said = said or starts


def current_game(visit: LabVisit) -> Contest:
    """The game in hand. If the machine was changed elsewhere, a new one is begun."""
    machine, lab = visit.machine, visit.state
    if lab.stamp == stamp(machine):
        with suppress(MatchwitsError, ValueError):
            contest = Contest.against(machine, lab.play.moves)
            contest.match.random_before = int(lab.play.random, 16)
            if _fits(contest.match, lab.play):
                return contest
    lab.replaced = bool(lab.stamp)
    new_game(visit, begin=not machine.games)
    return Contest.against(machine)


def put_back_draws(visit: LabVisit) -> None:
    """An unfinished game leaves no trace, so a seed gives what it gives on the command line."""
    match = current_game(visit).match
    if visit.state.play.phase is not Phase.OVER:
        visit.machine.random.state = match.random_before


def _fits(match: Match, play: GameInHand) -> bool:
    slots = range(len(match.machine.beads.layout.beads))
    if not 0 < match.random_before < STATES or not all(slot in slots for slot in play.eaten):
        return False
    if play.phase is Phase.DRAWN:
        return match.box is not None and play.bead in [bead.slot for bead in match.box.beads]
    if play.phase is Phase.OPENED:
        return match.box is not None
    return play.phase is Phase.OVER or bool(match.steps())


def show_last_game(visit: LabVisit, said: str) -> None:
    """Leave the game that has just ended on the table, with the beads that it cost."""
    machine, lab = visit.machine, visit.state
    lab.play = GameInHand.ended(machine.log.entries[-1])
    lab.said, lab.stamp, lab.replaced = said, stamp(machine), False


def swap(visit: LabVisit, machine: Machine, said: str) -> None:
    """Put another machine in the slot, so that Undo brings this one back."""
    visit.slot.replace(machine)
    new_game(visit, said)
    visit.state.replaced = True
    visit.close_dialog()
