"""One class: its players, the games of this round, and what the teacher can do to it."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from matchwits._i18n import _
from matchwits._random import Random
from matchwits.learning import Machine
from matchwits.learning.machine import build
from matchwits.server._refusal import Refusal
from matchwits.server.classroom._names import nickname
from matchwits.server.classroom._store import Store

if TYPE_CHECKING:
    from matchwits.server.classroom._ways import Way

MOST_PLAYERS = 400
FEWEST_PLACES = 35  # however big the machine
MOST_SLOTS = 2_000_000  # in all the pairs' machines together
MOST_EVER = 2000  # removed players included
MOST_GAMES = 100_000
MOST_GAMES_EACH = 2000  # in a round
AWAY_SECONDS = 15

OTHER_SIDE = {"win": "loss", "draw": "draw", "loss": "win"}


@dataclass
class Settings:
    way: str = "together"
    round: int = 1
    hints: bool = True
    paused: bool = False
    joining: bool = True


@dataclass
class Desk:
    """What is in front of a player. `phase` is ready, waiting, on, over or cups."""

    step: int = 0  # a request names the step it answers, so a repeat is recognised
    phase: str = "ready"
    moves: list[str] = field(default_factory=list)
    said: str = ""
    result: str = ""  # the player's
    eaten: list[int] = field(default_factory=list)
    rival: int = 0
    first: bool = False  # moves first in the duel
    claim: bool = False  # says that the real cups are unbeatable
    removed: bool = False


class Played(NamedTuple):
    """A finished game."""

    way: str
    player: int
    rival: int | None
    result: str  # the player's
    moves: list[str]
    beads: list[tuple[str, str, int]]


@dataclass(eq=False)
class Pupil:
    number: int
    token: str
    name: str
    desk: Desk = field(default_factory=Desk)
    results: list[str] = field(default_factory=list)  # in this round
    seen: float = float("-inf")

    @property
    def away(self) -> bool:
        return time.monotonic() - self.seen > AWAY_SECONDS


class Room:
    way: "Way"

    def __init__(
        self,
        store: Store,
        random: Random,
        codes: tuple[str, str],
        teacher: str,
        start: Machine,
        settings: Settings,
    ) -> None:
        self.store, self.random, self.teacher = store, random, teacher
        self.code, self.long_code = codes
        self.start, self.settings = start, settings
        self.pupils: dict[int, Pupil] = {}
        self.by_token: dict[str, Pupil] = {}
        self.games: list[Played] = []  # of this round
        self.games_ever = 0
        self.edition = 0  # goes up whenever the projector has something new to show
        self.used = time.monotonic()

    @property
    def present(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils.values() if not pupil.desk.removed]

    @property
    def places(self) -> int:
        size = len(self.start.beads.layout.edges) + len(self.start.beads.layout.beads)
        return min(MOST_PLAYERS, max(FEWEST_PLACES, MOST_SLOTS // size))

    def new_machine(self) -> Machine:
        """A machine with the beads that the class was opened with, and no record."""
        machine, start = build(self.start.design), self.start.beads
        machine.beads.counts, machine.beads.totals = list(start.counts), list(start.totals)
        machine.random = self.random
        return machine

    def add(self, pupil: Pupil) -> Pupil:
        self.pupils[pupil.number] = self.by_token[pupil.token] = pupil
        return pupil

    def join(self, token: str) -> Pupil:
        if token in self.by_token:
            return self.by_token[token]
        if not self.settings.joining:
            raise Refusal(403, _("Joining is closed. Ask your teacher to open it."))
        if len(self.present) >= self.places or len(self.pupils) >= MOST_EVER:
            raise Refusal(403, _("This class is full. Share a device with a friend."))
        name = nickname({pupil.name for pupil in self.pupils.values()})
        pupil = self.add(Pupil(len(self.pupils) + 1, token, name, seen=time.monotonic()))
        self.store.run(
            "INSERT INTO players VALUES (?, ?, ?, ?, '')", self.code, pupil.number, token, name
        )
        self.way.seat(pupil)
        self.save(pupil)
        self.save_settings()
        return pupil

    def act(self, pupil: Pupil, step: str, action: str, args: Mapping[str, str]) -> bool:
        """False if this step has been answered already, or swept away by a reset."""
        if step != str(pupil.desk.step):
            return False
        if pupil.desk.removed:
            raise Refusal(403, _("Your teacher has taken you out of this class."))
        if self.settings.paused:
            raise Refusal(409, _("Your teacher has paused the class."))
        if self.games_ever >= MOST_GAMES and action != "undo":
            raise Refusal(409, _("This class can hold no more games. Open a new one."))
        if len(pupil.results) >= MOST_GAMES_EACH and action != "undo":
            raise Refusal(409, _("That is all the games you can play until the next round."))
        self.way.act(pupil, action, args)
        pupil.desk.step += 1
        self.save(pupil)
        return True

    def clear(self, pupil: Pupil, phase: str = "ready", said: str = "") -> Desk:
        """Sweep a desk. A game that was on it is abandoned, and so teaches nothing."""
        pupil.desk = Desk(pupil.desk.step + 1, phase, said=said, removed=pupil.desk.removed)
        return pupil.desk

    def record(self, game: Played) -> None:
        self.store.run(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            self.code,
            self.settings.round,
            *game[:4],
            json.dumps(game.moves),
            json.dumps(game.beads),
        )
        self.games_ever += 1
        self.count(game)

    def count(self, game: Played) -> None:
        self.games.append(game)
        self.pupils[game.player].results.append(game.result)
        if game.rival:
            self.pupils[game.rival].results.append(OTHER_SIDE[game.result])
        self.edition += 1

    def take_back(self, pupil: Pupil) -> None:
        """Forget a player's latest game, which must have changed no beads."""
        self.store.run(
            "DELETE FROM games WHERE id = "
            "(SELECT max(id) FROM games WHERE class = ? AND round = ? AND player = ?)",
            self.code,
            self.settings.round,
            pupil.number,
        )
        del self.games[max(i for i, game in enumerate(self.games) if game.player == pupil.number)]
        pupil.results.pop()
        self.games_ever -= 1
        self.edition += 1

    def reset(self, way: "type[Way]") -> None:
        """A new round. Earlier rounds stay in the export."""
        self.settings.way, self.settings.round = way.name, self.settings.round + 1
        self.games, self.way = [], way(self)
        for pupil in self.pupils.values():
            pupil.results = []
            self.clear(pupil)
        for pupil in self.present:
            self.way.seat(pupil)
        self.save(*self.pupils.values())
        self.save_settings()

    def remove(self, pupil: Pupil) -> None:
        """Their finished games still count."""
        self.way.unseat(pupil)
        self.clear(pupil).removed = True
        self.save(pupil)
        self.edition += 1

    def save(self, *pupils: Pupil) -> None:
        for pupil in pupils:
            self.store.run(
                "UPDATE players SET desk = ? WHERE class = ? AND number = ?",
                as_json(pupil.desk),
                self.code,
                pupil.number,
            )

    def save_settings(self) -> None:
        self.store.run(
            "UPDATE classes SET settings = ?, used = ? WHERE code = ?",
            as_json(self.settings),
            int(time.time()),
            self.code,
        )
        self.edition += 1


def as_json(state: Desk | Settings) -> str:
    return json.dumps(vars(state), separators=(",", ":"))
