"""Moves, by people, programs and bead machines, and taking them back."""

import re
import time

from matchwits._i18n import _, quoted
from matchwits.app.pages.referee._state import (
    MOST_TURNS,
    TableVisit,
    begin,
    current,
    keep,
    keep_machine,
    machine_at,
)
from matchwits.errors import IllegalMoveError, MatchwitsError, UnreadableMoveError
from matchwits.games import Nim, Outcome, Seat
from matchwits.learning import BeadDrawn, BoxOpened, Event, GameOver, Match, MoveMade
from matchwits.play.narration import narrate
from matchwits.players import Referee


def arrive(visit: TableVisit) -> None:
    if "machine" not in visit.query:
        # The browser sends the machine that the address names, and ours is Nim's.
        visit.query = {"machine": "nim", **visit.query}
        visit.view["arriving"] = True
        visit.then("open")
    else:
        keep(visit, current(visit))  # time spent away is not thinking time


def in_digits(text: str) -> str:
    """A kind answer to THIRTY. Empty if `text` is not a word."""
    if not re.fullmatch(r"[^\W\d]+(?:[ -]+[^\W\d]+)*", text.strip()):
        return ""
    return _("Sorry, I cannot read {word}. I only know numbers written in digits.").format(
        word=quoted(text.strip())
    )


def move(visit: TableVisit) -> None:
    referee, text = current(visit), visit.text("move")
    if referee.outcome or not referee.side.person:
        return  # a tap that came too soon, or too late
    if len(referee.turns) >= MOST_TURNS:
        raise MatchwitsError(_("The score sheet is full. Start a new game."))
    try:
        referee.play(text, seconds=time.time() - visit.state.asked_at)
    except (IllegalMoveError, UnreadableMoveError) as error:
        kindly = isinstance(referee.game, Nim) and in_digits(text)
        visit.view["whistle"] = f"{kindly} {referee.offer()}" if kindly else str(error)
        return
    _moved(visit, referee)


def time_up(visit: TableVisit) -> None:
    referee, seconds = current(visit), time.time() - visit.state.asked_at
    limit = referee.time_limit
    if limit and seconds > limit + 0.05 and referee.side.person and not referee.outcome:
        referee.play(next(iter(referee.legal()), "1"), seconds=seconds)  # too late to count
        _moved(visit, referee)


def resign(visit: TableVisit) -> None:
    referee = current(visit)
    if referee.side.person and not referee.outcome and len(referee.turns) < MOST_TURNS:
        referee.resign()
        _moved(visit, referee)


def program_is_due(referee: Referee) -> bool:
    """Two programs that have slipped by zero would go on for ever, so they are left there."""
    watched = any(side.person for side in referee.sides.values())
    endless = len(referee.turns) >= MOST_TURNS or (referee.slipped_by and not watched)
    return not (referee.outcome or referee.side.person or endless)


def advance(visit: TableVisit) -> None:
    referee = current(visit)
    if not program_is_due(referee):
        return
    if referee.side.player:
        referee.advance()
        _moved(visit, referee)
        return
    seat = referee.seat
    match = _match(visit, referee, seat, len(referee.turns))
    events = match.advance()
    made = next((event for event in events if isinstance(event, MoveMade)), None)
    if made:
        referee.play(made.move)
    else:
        referee.resign()
    _learned(visit, match, events)
    beads = narrate([event for event in events if isinstance(event, BoxOpened | BeadDrawn)])
    _moved(visit, referee, beads)


def _match(visit: TableVisit, referee: Referee, seat: Seat, turns: int) -> Match:
    moves = [str(turn.move) for turn in referee.turns[:turns]]
    return Match(machine_at(visit, referee.game, seat)).resume(moves)


def _learned(visit: TableVisit, match: Match, events: list[Event]) -> None:
    table, machine = visit.state, match.machine
    if match.outcome:
        end = next(index for index, event in enumerate(events) if isinstance(event, GameOver))
        table.taught[machine.seat.value] = machine.games
        table.lesson = f"{table.lesson} {narrate(events[end + 1 :])}".strip()
    keep_machine(visit, machine.seat, machine)


def _moved(visit: TableVisit, referee: Referee, beads: str = "") -> None:
    """Record the latest turn. If it ended the game, a bead machine across the table learns."""
    table, turn = visit.state, referee.turns[-1]
    table.drawn = [*table.drawn[: len(referee.turns) - 1], beads]
    # A person who gives up or runs out of time teaches it nothing.
    played = turn.after != turn.before
    teaches = played or referee.sides[turn.seat].machine
    if referee.outcome and teaches and referee.sides[turn.seat.other].machine:
        match = _match(visit, referee, turn.seat.other, len(referee.turns) - 1)
        if played:
            events = match.play(str(turn.move))
        else:
            events = match.finish(Outcome(turn.seat.other, referee.tell(turn)))
        _learned(visit, match, events)
    visit.view["slide"] = played
    keep(visit, referee)


def take_back(visit: TableVisit) -> None:
    table, referee = visit.state, current(visit)
    if not referee.take_back():
        return
    for seat in Seat:
        if seat.value in table.taught:
            machine = machine_at(visit, referee.game, seat)
            if machine.games == table.taught[seat.value]:  # it has played nobody else since
                machine.undo()
                keep_machine(visit, seat, machine)
    table.drawn, table.lesson, table.taught = table.drawn[: len(referee.turns)], "", {}
    visit.view["whistle"] = _("The move has been taken back.")
    keep(visit, referee)


def again(visit: TableVisit) -> None:
    begin(visit, current(visit).again())


def swap(visit: TableVisit) -> None:
    table, referee = visit.state, current(visit).again(swap=True)
    table.machines = {
        seat.other.value: table.machines[seat.value] for seat in Seat if seat in table.machines
    }
    begin(visit, referee)


def toggle_advice(visit: TableVisit) -> None:
    visit.state.advice = not visit.state.advice


def toggle_calling(visit: TableVisit) -> None:
    visit.state.calling = not visit.state.calling


ACTIONS = {
    "open": arrive,
    "move": move,
    "time-up": time_up,
    "resign": resign,
    "advance": advance,
    "take-back": take_back,
    "again": again,
    "swap": swap,
    "advice": toggle_advice,
    "call": toggle_calling,
}
