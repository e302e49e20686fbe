"""What a pupil's device shows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from matchwits._i18n import _
from matchwits.catalogue import scene_for
from matchwits.draw import Svg
from matchwits.draw.boards import look, staged
from matchwits.games import Game, Hexapawn, Seat
from matchwits.games.nim import is_one_pile
from matchwits.learning import Machine
from matchwits.scenes.beads import lone_bead
from matchwits.scenes.scene import Moved
from matchwits.server.classroom._render import regions
from matchwits.server.classroom._room import Pupil, Room
from matchwits.server.classroom._ways import AgainstMachine, Duels

MOST_BUTTONS = 12
POLL, POLL_FOR_RIVAL = 2000, 700  # milliseconds


def pupil_view(room: Room, pupil: Pupil, *, had: str = "", moved: bool = False) -> dict[str, Any]:
    """`had` is the stamp of what is on the device. A board that is still right is left alone."""
    desk, way, settings = pupil.desk, room.way, room.settings
    phase = "removed" if desk.removed else "paused" if settings.paused else desk.phase
    rival = way.rival(pupil) if isinstance(way, Duels) and desk.rival else None
    machine = None
    if isinstance(way, AgainstMachine) and phase != "removed" and desk.phase != "cups":
        machine = way.machine(pupil)
    status = machine.status if machine else None
    table = f"{desk.step}.{phase}.{settings.hints:d}.{bool(rival and rival.away):d}"
    stamp = f"{table}/{status.state}.{status.losing_beads}" if status else f"{table}/"
    reply: dict[str, Any] = {
        "code": room.code,
        "name": pupil.name,
        "step": desk.step,
        "phase": phase,
        "games": len(pupil.results),
        "stamp": stamp,
        "delay": POLL_FOR_RIVAL if isinstance(way, Duels) and phase != "over" else POLL,
    }
    if had == stamp:
        return reply
    context = {"room": room, "pupil": pupil, "desk": desk, "phase": phase, "status": status}
    if had.startswith(f"{table}/"):
        return reply | {"regions": regions("pupil.html", context, "progress")}
    context |= _table(room, pupil, machine, phase) | {"rival": rival}
    if moved and machine and _machine_moved_last(machine, desk.moves) and len(desk.moves) > 1:
        reply["first"] = board(machine.game, desk.moves[:-1])  # shown before its answer
    drawn = regions("pupil.html", context)
    return reply | {"legal": context["legal"], "hint": context["hint"], "regions": drawn}


def _table(room: Room, pupil: Pupil, machine: Machine | None, phase: str) -> dict[str, Any]:
    game, desk = room.start.game, pupil.desk
    seat = machine.seat.other if machine else Seat.FIRST if desk.first else Seat.SECOND
    turn, moves = _choices(game, tuple(desk.moves)) if phase == "on" else (None, [])
    legal = moves if turn is seat else []
    hint = ""
    if legal and room.settings.hints and isinstance(room.way, AgainstMachine):
        # Neighbours are sent down different lines, so that they do not all find the same bead.
        hints = room.way.match(pupil).hint() or [""]
        hint = hints[(pupil.number + len(pupil.results)) % len(hints)]
    layout = room.start.beads.layout
    on_show = phase in ("on", "over", "ready", "waiting")
    return {
        "game": game,
        "legal": legal,
        "hint": hint,
        "how": _how_to_move(game, legal),
        "ask": _ask(game, seat),
        "board": board(game, desk.moves, hint, live=bool(legal)) if on_show else "",
        "eaten": [lone_bead(look(game, layout.beads[slot])) for slot in desk.eaten],
    }


def board(game: Game[Any], moves: Sequence[str], hint: str = "", *, live: bool = False) -> Svg:
    return _board(game, game.title, tuple(moves), hint, live)


@lru_cache(maxsize=1024)
def _board(game: Game[Any], title: str, moves: tuple[str, ...], hint: str, live: bool) -> Svg:
    moved = Moved(_after(game, moves[:-1]), moves[-1]) if moves else None
    pointers = [(hint, None)] if hint else []
    return staged(game, _after(game, moves), moved=moved, pointers=pointers, live=live)


def _after(game: Game[Any], moves: Sequence[str]) -> Any:
    position = game.start
    for move in moves:
        position = game.after(position, move)
    return position


@lru_cache(maxsize=4096)
def _choices(game: Game[Any], moves: tuple[str, ...]) -> tuple[Seat, list[str]]:
    """Whose turn it is after these moves, and what they may play."""
    position = _after(game, moves)
    return game.turn(position), game.legal(position)


def _machine_moved_last(machine: Machine, moves: Sequence[str]) -> bool:
    return _choices(machine.game, tuple(moves[:-1]))[0] is machine.seat


def _how_to_move(game: Game[Any], legal: Sequence[str]) -> str:
    if scene_for(game).has_buttons:
        return "board"
    return "buttons" if len(legal) <= MOST_BUTTONS else "typing"


def _ask(game: Game[Any], seat: Seat) -> str:
    if isinstance(game, Hexapawn):
        sentence = _("You are {side}. Tap a pawn, then where it goes.")
    elif scene_for(game).has_buttons:
        sentence = _("You are {side}. Tap a square.")
    elif is_one_pile(game):
        sentence = (
            _("How many steps?") if game.picture == "ladder" else _("How many will you take?")
        )
    else:
        sentence = _("Choose your move.")
    return sentence.format(side=game.seat_name(seat))
