"""The three ways to play. An action either raises before it changes anything, or succeeds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from matchwits._i18n import N_, _
from matchwits.games import Seat
from matchwits.learning import BeadsChanged, BoxOpened, Event, GameOver, Machine, Match, MoveMade
from matchwits.learning.events import HUMAN
from matchwits.learning.log import Entry
from matchwits.learning.rule import Result
from matchwits.learning.store.file import named_changes, read_changes
from matchwits.parsing.settings import read_word
from matchwits.play.narration import narrate
from matchwits.players import Referee
from matchwits.server._refusal import Refusal
from matchwits.server.classroom._room import OTHER_SIDE, Played, Pupil, Room


class Way(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]

    def __init__(self, room: Room) -> None:
        self.room = room

    @abstractmethod
    def seat(self, pupil: Pupil) -> None:
        """Lay the desk of someone who has just joined, or whose round has just begun."""

    @abstractmethod
    def act(self, pupil: Pupil, action: str, args: Mapping[str, str]) -> None: ...

    def unseat(self, pupil: Pupil) -> None:  # noqa: B027
        """Someone is about to be removed."""

    def replay(self, game: Played) -> None:  # noqa: B027
        """Take account of a stored game, after a restart."""


def not_now() -> Refusal:
    return Refusal(409, _("You cannot do that just now."))


class AgainstMachine(Way):
    """A game is settled at its last move, in the transaction that stores that move."""

    @abstractmethod
    def machine(self, pupil: Pupil) -> Machine: ...

    def match(self, pupil: Pupil) -> Match:
        return Match(self.machine(pupil)).resume(pupil.desk.moves)

    def act(self, pupil: Pupil, action: str, args: Mapping[str, str]) -> None:
        if action == "start" and pupil.desk.phase in ("ready", "over"):
            self.room.clear(pupil, "on")
            self._answer(pupil, self.match(pupil), [])
        elif action == "move" and pupil.desk.phase == "on":
            match = self.match(pupil)
            self._answer(pupil, match, match.play(args.get("move", "")))
        else:
            raise not_now()

    def replay(self, game: Played) -> None:
        if game.way != "cups":
            machine = self.machine(self.room.pupils[game.player])
            changes = read_changes(game.beads, machine.beads)
            machine.beads.apply(changes)
            moves, random = tuple(game.moves), machine.random.state
            machine.log.add(Entry(Result(game.result).other, HUMAN, moves, changes, (), random))

    def _answer(self, pupil: Pupil, match: Match, events: list[Event]) -> None:
        while match.machine_to_move:
            events += match.advance()
        desk, machine = pupil.desk, match.machine
        desk.moves = match.moves
        if not match.result:
            desk.said = narrate([e for e in events if _is_the_machines(e)])
            return
        changes = machine.log.entries[-1].changes
        desk.phase, desk.result = "over", OTHER_SIDE[match.result]
        desk.eaten = [slot for slot, gain in changes if gain < 0]
        ending = next(i for i, event in enumerate(events) if isinstance(event, GameOver))
        assert match.outcome
        desk.said = f"{match.outcome.reason} {narrate(events[ending + 1 :])}".strip()
        spared = match.result == "loss" and not any(isinstance(e, BeadsChanged) for e in events)
        if spared and any(not machine.beads.counts[slot] for slot in match.drawn):
            desk.said += " " + _("Someone else had just eaten the bead to blame.")
        beads = named_changes(changes, machine.beads.layout)
        self.room.record(Played(self.name, pupil.number, None, desk.result, match.moves, beads))


def _is_the_machines(event: Event) -> bool:
    return event.who != HUMAN if isinstance(event, MoveMade) else isinstance(event, BoxOpened)


class Together(AgainstMachine):
    name = "together"
    title = N_("Everyone trains one machine")
    about = N_("Every win costs it a bead, until nobody can beat it.")

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.shared = room.new_machine()

    def machine(self, pupil: Pupil) -> Machine:
        return self.shared

    def seat(self, pupil: Pupil) -> None:
        if not Match(self.shared).machine_to_move:
            pupil.desk.phase = "on"


class Pairs(AgainstMachine):
    name = "pairs"
    title = N_("Each pair trains its own")
    about = N_("On screen, or with real cups and a tap for each result.")

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.machines: dict[int, Machine] = {}

    def machine(self, pupil: Pupil) -> Machine:
        if pupil.number not in self.machines:
            self.machines[pupil.number] = self.room.new_machine()
        return self.machines[pupil.number]

    def seat(self, pupil: Pupil) -> None:
        """The pair has first to choose between the screen and real cups."""

    def act(self, pupil: Pupil, action: str, args: Mapping[str, str]) -> None:
        room, desk = self.room, pupil.desk
        if action in ("cups", "back") and not pupil.results:
            room.clear(pupil, "cups" if action == "cups" else "ready")
        elif desk.phase != "cups":
            return super().act(pupil, action, args)
        elif action == "tally":
            machines = read_word(args.get("result"), _("The machine’s result"), OTHER_SIDE)
            desk.claim = desk.claim and machines != "loss"
            room.record(Played("cups", pupil.number, None, OTHER_SIDE[machines], [], []))
        elif action == "undo" and pupil.results:
            room.take_back(pupil)
            desk.claim = False
        elif action == "claim":
            desk.claim = not desk.claim
        else:
            raise not_now()
        room.edition += 1
        return None


class Duels(Way):
    name = "duel"
    title = N_("Two people play each other")
    about = N_("Two devices, with the referee between them.")

    def referee(self, pupil: Pupil) -> Referee:
        names = [pupil.name, self.rival(pupil).name]
        first, second = names if pupil.desk.first else reversed(names)
        referee = Referee(self.room.start.game, first, second, seed=0)
        for move in pupil.desk.moves:
            referee.play(move)
        return referee

    def rival(self, pupil: Pupil) -> Pupil:
        return self.room.pupils[pupil.desk.rival]

    def seat(self, pupil: Pupil) -> None:
        pupil.desk.phase = "waiting"
        self.pair(pupil)

    def unseat(self, pupil: Pupil) -> None:
        if pupil.desk.phase == "on":
            rival = self.rival(pupil)
            said = _("{name} has left, so that game does not count.").format(name=pupil.name)
            self.room.clear(rival, "waiting", said)
            self.room.save(rival)

    def partner(self, pupil: Pupil) -> Pupil | None:
        """Someone else who is waiting, if `pupil` is, and whose device is awake."""
        if pupil.desk.phase != "waiting" or pupil.away:
            return None
        others = (each for each in self.room.pupils.values() if each is not pupil)
        return next(
            (each for each in others if each.desk.phase == "waiting" and not each.away), None
        )

    def pair(self, pupil: Pupil) -> None:
        if other := self.partner(pupil):
            # Whoever went first last time goes second, as the first move often decides the game.
            first, second = sorted((other, pupil), key=lambda each: each.desk.first)
            for one, two in ((first, second), (second, first)):
                desk = self.room.clear(one, "on")
                desk.rival, desk.first = two.number, one is first
            self.room.save(first, second)
            self.room.edition += 1

    def act(self, pupil: Pupil, action: str, args: Mapping[str, str]) -> None:
        phase, was_first = pupil.desk.phase, pupil.desk.first
        if phase == "on" and action in ("move", "resign"):
            self._move(pupil, args.get("move", "") if action == "move" else None)
        elif (phase, action) == ("over", "start") or (
            (phase, action) == ("on", "leave") and self.rival(pupil).away
        ):
            self.unseat(pupil)
            self.room.clear(pupil).first = was_first
            self.seat(pupil)
        else:
            raise not_now()
        self.room.edition += 1

    def _move(self, pupil: Pupil, move: str | None) -> None:
        referee, rival = self.referee(pupil), self.rival(pupil)
        seat = Seat.FIRST if pupil.desk.first else Seat.SECOND
        if referee.seat is not seat:
            raise Refusal(409, _("It is {name} to play.").format(name=rival.name))
        turn = referee.resign() if move is None else referee.play(move)
        moves = [each.move for each in referee.turns if each.move is not None]
        outcome = referee.outcome
        for desk in (pupil.desk, rival.desk):
            desk.moves, desk.said = list(moves), outcome.reason if outcome else referee.tell(turn)
        if outcome:
            result = {seat: "win", seat.other: "loss", None: "draw"}[outcome.winner]
            pupil.desk.phase = rival.desk.phase = "over"
            pupil.desk.result, rival.desk.result = result, OTHER_SIDE[result]
            first, second = (pupil, rival) if pupil.desk.first else (rival, pupil)
            self.room.record(
                Played("duel", first.number, second.number, first.desk.result, moves, [])
            )
        rival.desk.step += 1
        self.room.save(rival)


WAYS: dict[str, type[Way]] = {way.name: way for way in (Together, Pairs, Duels)}


def read_way(text: object) -> type[Way]:
    return WAYS[read_word(text, _("The way to play"), WAYS)]
