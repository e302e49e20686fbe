"""What the whole room sees. Nothing here may show the teacher's secret or a pupil's token."""

from collections.abc import Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from matchwits._i18n import _
from matchwits.app.widgets.shelves import shelves
from matchwits.catalogue import describe
from matchwits.draw import Svg, score_chart
from matchwits.draw.boards import look
from matchwits.draw.chart import LINE_COLOURS, Chart
from matchwits.draw.score import Band, games_shown
from matchwits.games import NoughtsAndCrosses
from matchwits.learning import Machine
from matchwits.scenes.beads import lone_bead
from matchwits.scenes.svg import INK, place, tag
from matchwits.server.classroom._pupil_view import board
from matchwits.server.classroom._render import qr_code, regions
from matchwits.server.classroom._room import Pupil, Room
from matchwits.server.classroom._ways import Duels, Pairs, Together

MOST_BITES, MOST_NAMES, MOST_BOARDS = 15, 16, 15
MOST_POINTS = 40  # on a pair's curve
FRESH_BITES = 2  # are still marked on their boxes
STAR = "M0-10 3-3.5 10-3 4.7 2 6.2 9 0 5.3-6.2 9-4.7 2-10-3-3-3.5z"
MACHINES_SCORE = {"win": -1, "draw": 0, "loss": 1}  # for each result of its opponent's


class Bite(NamedTuple):
    slot: int
    box: int
    picture: Svg
    who: str


def title(machine: Machine) -> str:
    return describe(machine.game).machine_title


def forecast_wanted(room: Room) -> tuple[str, int] | None:
    """The opponent and the number of games. A forecast is only true of a new machine."""
    beads = room.start.beads
    if not isinstance(room.way, Pairs) or beads.counts != beads.fresh:
        return None
    with_cups = [pupil.desk.phase == "cups" for pupil in room.present]  # and so with no coach
    coached = room.settings.hints and 2 * sum(with_cups) <= len(with_cups)
    return "coach" if coached else "random", _width(room)


def projector_view(room: Room, address: str, band: Band, shelf: int | None) -> dict[str, str]:
    context: dict[str, Any] = {
        "room": room,
        "title": title(room.start),
        "present": room.present,
        "address": f"{address.removeprefix('http://')}/join",
        "qr": qr_code(f"{address}/join?code={room.long_code}"),
        "results": [game.result for game in room.games],
    }
    if isinstance(room.way, Together):
        context |= _together(room, room.way.shared, shelf)
    elif isinstance(room.way, Pairs):
        context |= _pairs(room, room.way, band)
    elif isinstance(room.way, Duels):
        context |= _duels(room, room.way)
    return regions("projector.html", context) | regions(f"projector_{room.way.name}.html", context)


def _together(room: Room, machine: Machine, shelf: int | None) -> dict[str, Any]:
    layout = machine.beads.layout
    lost = (
        (layout.slots[box, move], game.player)
        for game in reversed(room.games)
        for box, move, gain in game.beads
        if gain < 0
    )
    bites = [
        Bite(
            slot,
            layout.boxes[layout.box_of[slot]].number,
            lone_bead(look(machine.game, layout.beads[slot])),
            room.pupils[player].name,
        )
        for slot, player in islice(lost, MOST_BITES)
    ]
    if shelf is None and isinstance(machine.game, NoughtsAndCrosses):
        shelf = 1  # its beads go from every shelf at once, and this one reads best from afar
    near = layout.boxes[layout.box_of[bites[0].slot]] if bites else None
    fresh = [] if machine.unbeatable else [bite.slot for bite in bites[:FRESH_BITES]]
    return {
        "status": machine.status,
        "pattern": machine.strategy().sentence if machine.unbeatable else None,
        "bites": bites,
        "shelves": shelves(machine.beads, near=near, page=shelf, eaten=fresh),
        "chart": score_chart(machine, size=(620, 104)),
    }


def _pairs(room: Room, way: Pairs, band: Band) -> dict[str, Any]:
    present = room.present
    cups = [pupil for pupil in present if pupil.desk.phase == "cups"]
    proved = [
        pupil
        for pupil in present
        if pupil.desk.phase != "cups" and way.machines.get(pupil.number, room.start).unbeatable
    ]
    claimed = [pupil for pupil in cups if pupil.desk.claim]
    done = {*proved, *claimed}
    ranked = sorted(present, key=lambda pupil: pupil not in done)
    wanted = forecast_wanted(room)
    return {
        "done": done,
        "claimed": len(claimed),
        "ranked": ranked[:MOST_NAMES],
        "chart": _curves(room, done, band),
        "against": wanted[0] if wanted and band else "",
        "colour": _colour,
    }


def _width(room: Room) -> int:
    return games_shown(max((len(pupil.results) for pupil in room.present), default=0))


def _colour(pupil: Pupil) -> str:
    return LINE_COLOURS[pupil.number % len(LINE_COLOURS)]


def _curves(room: Room, done: set[Pupil], band: Band) -> Svg:
    curves = {pupil: _curve(pupil.results) for pupil in room.present if pupil.results}
    heights = [y for curve in curves.values() for _x, y in curve]
    heights += [int(y) for row in band for y in row[1:]]
    chart = Chart(
        (0, _width(room)),
        (min([-4, *heights]) - 1, max([4, *heights]) + 1),
        size=(760, 500),
        font=17,
        across_name=_("Games played"),
        up_name=_("The machine’s wins minus its losses"),
        up_step=1,
    )
    if band:
        chart.band([(game, low, high) for game, low, _middle, high in band], LINE_COLOURS[5])
        middle = [(game, typical) for game, _low, typical, _high in band]
        chart.line(middle, LINE_COLOURS[5], 2, stroke_dasharray="2 7")
    for pupil, curve in curves.items():
        chart.line(
            curve, _colour(pupil), 3.5 if len(curves) <= 20 else 2, opacity=0.8, class_="pair"
        )
    for pupil, curve in curves.items():
        if pupil in done:
            end = tag("path", d=STAR, fill="#ffd23f", stroke=INK, stroke_linejoin="round")
        else:
            end = tag("circle", r=4, fill=_colour(pupil))
        chart.body += place(end, *chart.at(*curve[-1]), 1.4)
    return chart.finish(_("A line for each pair: up when its machine wins, down when it loses."))


def _curve(results: Sequence[str]) -> list[tuple[int, int]]:
    points = list(enumerate(accumulate((MACHINES_SCORE[each] for each in results), initial=0)))
    return [*points[: -1 : 1 + len(results) // MOST_POINTS], points[-1]]


def _duels(room: Room, way: Duels) -> dict[str, Any]:
    firsts = [p for p in room.present if p.desk.first and p.desk.phase in ("on", "over")]
    ranked = sorted(room.present, key=lambda pupil: -pupil.results.count("win"))
    return {
        "tables": [
            (pupil, way.rival(pupil), board(room.start.game, pupil.desk.moves))
            for pupil in firsts[:MOST_BOARDS]
        ],
        "ranked": [pupil for pupil in ranked[:MOST_NAMES] if "win" in pupil.results],
    }
