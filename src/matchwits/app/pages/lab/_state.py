"""What the lab remembers besides the machine: the game in hand, and how the user likes to play."""

import json
import zlib
from dataclasses import dataclass, field

from matchwits._i18n import _
from matchwits._random import STATES
from matchwits.app.core.page import Visit
from matchwits.errors import MatchwitsError
from matchwits.learning import BeadsChanged, Event, Machine, Match
from matchwits.learning.events import HUMAN
from matchwits.learning.log import Entry
from matchwits.learning.rule import Result

PACES = ("step", "steady", "quick")


@dataclass
class Play:
    """`phase` is "ready" before a game, then "on", "opened" or "drawn" in turn, and "over"."""

    phase: str = "on"
    moves: list[str] = field(default_factory=list)
    bead: int = -1  # the slot drawn and not yet played
    random: str = ""  # the generator's state when the game began, for undo
    eaten: list[int] = field(default_factory=list)
    result: str = ""
    opponent: str = HUMAN


@dataclass
class Run:
    """Training that is under way."""

    games: int = 0  # 0 is until unbeatable
    wins: int = 0
    draws: int = 0
    losses: int = 0


@dataclass
class Lab:
    play: Play = field(default_factory=Play)
    run: Run | None = None
    stamp: str = ""  # of the machine that `play` belongs to
    said: str = ""
    pace: str = "steady"
    hints: bool = False
    against: str = "random"
    table: str = ""  # a pupil's own player
    cheer: bool = False  # a celebration is due
    replaced: bool = False  # Undo would bring back the previous machine


LabVisit = Visit[Lab]


def stamp(machine: Machine) -> str:
    described = json.dumps([machine.design.settings(), machine.beads.counts], sort_keys=True)
    return f"{machine.games}-{zlib.crc32(described.encode())}"


def new_game(visit: LabVisit, said: str = "", *, begin: bool = False) -> None:
    """Unless told to `begin`, a machine that moves first waits to be asked."""
    machine, lab = visit.machine, visit.state
    machine_first = Match(machine).machine_to_move
    waits = machine_first and not begin
    lab.play = Play("ready" if waits else "on", random=f"{machine.random.state:x}")
    lab.run, lab.cheer, lab.stamp = None, False, stamp(machine)
    starts = _("The machine goes first.") if machine_first else _("You go first. Can you beat it?")
    lab.said = said or starts


def current_match(visit: LabVisit) -> Match:
    """The game in hand. If the machine was changed elsewhere, that game is dropped."""
    machine, lab = visit.machine, visit.state
    if lab.stamp == stamp(machine):
        try:
            match = Match(machine).resume(lab.play.moves)
            match.random_before = int(lab.play.random, 16)
            if _fits(match, lab.play):
                return match
        except (MatchwitsError, ValueError):
            pass
    lab.replaced = bool(lab.stamp)
    new_game(visit, begin=not machine.games)
    return Match(machine)


def put_back_draws(visit: LabVisit) -> None:
    """An unfinished game leaves no trace, so a seed gives what it gives on the command line."""
    match = current_match(visit)
    if visit.state.play.phase != "over":
        visit.machine.random.state = match.random_before


def _fits(match: Match, play: Play) -> bool:
    slots = range(len(match.machine.beads.layout.beads))
    if not 0 < match.random_before < STATES or not all(slot in slots for slot in play.eaten):
        return False
    if play.phase == "drawn":
        return match.box is not None and play.bead in [bead.slot for bead in match.box.beads]
    if play.phase == "opened":
        return match.box is not None
    return play.phase == "over" or (play.phase in ("ready", "on") and bool(match.steps()))


def show_last_game(visit: LabVisit, said: str) -> None:
    """Leave the game that has just ended on the table, with the beads that it cost."""
    machine, lab = visit.machine, visit.state
    entry = machine.log.entries[-1]
    eaten = [slot for slot, gain in entry.changes if gain < 0]
    lab.play = Play(
        "over", list(entry.moves), -1, f"{entry.random:x}", eaten, entry.result, entry.against
    )
    lab.said, lab.stamp, lab.replaced = said, stamp(machine), False


def retell(machine: Machine, entry: Entry) -> str:
    """What a game in the log did to the beads."""
    lessons = Match(machine).resume(entry.moves).explain(list(entry.changes), Result(entry.result))
    return narrate(lessons) or _("No bead is added or eaten.")


def narrate(events: list[Event]) -> str:
    changes = [event for event in events if isinstance(event, BeadsChanged)]
    sentences = [event.sentence for event in events if len(changes) < 2 or event not in changes]
    if len(changes) > 1:
        total = sum(event.change for event in changes)
        if total > 0:
            summary = _("The {boxes} boxes it used gain {n} beads in all.")
        else:
            summary = _("The {boxes} boxes it used lose {n} beads in all.")
        sentences.append(summary.format(boxes=len(changes), n=abs(total)))
    return " ".join(sentences)
