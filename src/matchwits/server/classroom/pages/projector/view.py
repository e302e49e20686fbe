"""What the whole room sees. Nothing here may show the teacher's secret or a pupil's token."""

from itertools import islice
from math import ceil
from typing import NamedTuple

from matchwits.app.widgets.shelves import shelves
from matchwits.catalogue import scene_for
from matchwits.draw import Svg, score_chart
from matchwits.draw.boards import look
from matchwits.draw.chart import LINE_COLOURS
from matchwits.draw.score import Band, ScoreLine, class_chart, games_shown
from matchwits.learning import Box, Machine
from matchwits.learning.rule import Result
from matchwits.scenes.beads import lone_bead
from matchwits.server.classroom._pictures import board, qr_code
from matchwits.server.classroom._render import regions
from matchwits.server.classroom._room import Room
from matchwits.server.classroom._state import DeskPhase, ModeName, Pupil

MOST_LOST, MOST_NAMES, MOST_BOARDS = 15, 16, 15
ACROSS, DOWN = 11, 3  # boxes that fit, if each move is to have a shelf of its own
STILL_MARKED = 2  # of the latest lost beads, on their boxes


class LostBead(NamedTuple):
    slot: int
    box: Box
    picture: Svg
    who: str


def forecast_wanted(room: Room) -> tuple[str, int] | None:
    """The opponent and the number of games. A forecast is only true of a new machine."""
    if room.settings.way is not ModeName.PAIRS or not room.start.is_fresh:
        return None
    present = room.present
    with_cups = sum(pupil.desk.phase is DeskPhase.CUPS for pupil in present)  # and so with no coach
    coached = room.settings.hints and 2 * with_cups <= len(present)
    longest = max((len(pupil.results) for pupil in present), default=0)
    return "coach" if coached else "random", games_shown(longest)


def projector_view(room: Room, address: str, band: Band, shelf: int | None) -> dict[str, str]:
    joining = regions(
        "projector.html",
        room=room,
        address=f"{address.removeprefix('http://')}/join",
        qr=qr_code(f"{address}/join?code={room.long_code}"),
    )
    results = [game.result for game in room.games]
    if room.mode.shared:
        return joining | _together(room, room.mode.shared, results, shelf)
    if room.settings.way is ModeName.PAIRS:
        return joining | _pairs(room, band)
    return joining | _duels(room, results)


def _together(
    room: Room, machine: Machine, results: list[Result], shelf: int | None
) -> dict[str, str]:
    layout = machine.beads.layout
    eaten = (
        (layout.slots[box, move], machine.box(box), room.pupils[game.player].name)
        for game in reversed(room.games)
        for box, move, gain in game.beads
        if gain < 0
    )
    lost = [
        LostBead(slot, box, lone_bead(look(machine.game, layout.beads[slot])), who)
        for slot, box, who in islice(eaten, MOST_LOST)
    ]
    if shelf is None and scene_for(machine.game).has_thumbnails:
        shelf = 1  # every shelf changes, and the second is the easiest to read from afar
    marked = [] if machine.unbeatable else [bead.slot for bead in lost[:STILL_MARKED]]
    shown = shelves(machine.beads, near=lost[0].box if lost else None, page=shelf, eaten=marked)
    if sum(ceil(len(tiles) / ACROSS) for _heading, tiles in shown.rows) > DOWN:
        shown.rows = [("", [tile for _heading, tiles in shown.rows for tile in tiles])]
    return regions(
        "projector_together.html",
        results=results,
        status=machine.status,
        pattern=machine.strategy().sentence if machine.unbeatable else None,
        lost=lost,
        shelves=shown,
        chart=score_chart(machine, size=(620, 104)),
    )


def _pairs(room: Room, band: Band) -> dict[str, str]:
    present, wanted = room.present, forecast_wanted(room)
    claimed = {pupil for pupil in present if pupil.desk.claim}
    done = claimed | {p for p in present if (its := room.mode.machine(p)) and its.unbeatable}
    lines = [
        ScoreLine.of((result.other for result in pupil.results), _colour(pupil), pupil in done)
        for pupil in present
        if pupil.results
    ]
    return regions(
        "projector_pairs.html",
        present=present,
        done=done,
        claimed=len(claimed),
        ranked=sorted(present, key=lambda pupil: pupil not in done)[:MOST_NAMES],
        chart=class_chart(lines, band),
        against=wanted[0] if wanted and band else "",
        colour=_colour,
    )


def _colour(pupil: Pupil) -> str:
    return LINE_COLOURS[pupil.number % len(LINE_COLOURS)]


def _duels(room: Room, results: list[Result]) -> dict[str, str]:
    firsts = [p for p in room.present if p.desk.first and p.desk.rival][:MOST_BOARDS]
    ranked = sorted(room.present, key=lambda pupil: -pupil.results.count(Result.WIN))
    return regions(
        "projector_duel.html",
        results=results,
        tables=[(p, room.rival(p), board(room.start.game, p.desk.moves)) for p in firsts],
        ranked=[pupil for pupil in ranked[:MOST_NAMES] if Result.WIN in pupil.results],
    )
