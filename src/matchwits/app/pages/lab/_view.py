"""Turns the lab's state into what its template shows."""

import copy
from collections.abc import Sequence
from typing import Any

from matchwits._i18n import _
from matchwits.analysis import band
from matchwits.app.pages.lab._state import LabVisit, Play, current_match, retell
from matchwits.app.pages.lab._train import opponent, opponents_for
from matchwits.app.widgets.moves import Moves
from matchwits.app.widgets.shelves import odds, shelves
from matchwits.draw import Svg, score_chart
from matchwits.draw.boards import label, look, staged
from matchwits.draw.score import games_shown
from matchwits.errors import MatchwitsError
from matchwits.games import Nim
from matchwits.learning import Box, Machine, Match
from matchwits.learning.beads import Beads
from matchwits.learning.events import HUMAN
from matchwits.learning.log import EDIT
from matchwits.learning.opponents import about_opponent, opponent_name
from matchwits.learning.status import status
from matchwits.scenes.beads import Look, cup
from matchwits.scenes.scene import Moved

BEATS = {"on": 650, "opened": 900, "drawn": 1000}  # milliseconds, at the steady pace
CHART = (560, 140)
IN_PLAY = ("board", "turn", "narration", "status", "boxes", "spotlight", "tools")


def view(visit: LabVisit) -> dict[str, Any]:
    machine, lab, match = visit.machine, visit.state, current_match(visit)
    if lab.against not in opponents_for(machine) or (lab.against == "table" and not lab.table):
        lab.against = "random"
    past: int | None = visit.view.get("past")
    beads, play, said = machine.beads, lab.play, lab.said
    if past is None:
        _schedule(visit, match)
        if visit.action in ("move", "step") and play.phase != "over":
            visit.regions = IN_PLAY
    else:
        beads, play, match, lesson = _look_back(machine, past)
        said = _("This is the machine after game {game:,}.").format(game=past) + f" {lesson}"
    my_turn = play.phase == "on" and not match.machine_to_move
    hints = match.hint() if my_turn and lab.hints else []
    box = _box_in_view(match, play)
    drawn = [*match.drawn, play.bead] if play.phase != "over" else []
    page = visit.text("shelf")
    legal = machine.game.legal(match.position) if my_turn else []
    return {
        "machine": machine,
        "lab": lab,
        "play": play,
        "past": past,
        "said": said,
        "status": machine.status if past is None else status(beads),
        "board": _board(match, play, hints, live=my_turn, slide=_just_moved(visit, play)),
        "my_turn": my_turn,
        "hints": hints,
        "moves": Moves(machine.game, legal, hints),
        "person": play.opponent == HUMAN,
        "shelves": shelves(
            beads,
            near=box,
            page=int(page) if page.isdecimal() and len(page) < 6 else None,
            lit=box if play.phase in ("opened", "drawn") else None,
            lifted=drawn,
            eaten=play.eaten,
        ),
        "spot": _spotlight(machine, beads, box, drawn, play, match) if box else None,
        "chart": lambda: _chart(visit, past),
        "opponents": opponents_for(machine),
        "about_opponent": _about_opponent(visit),
        "can_restore": lab.replaced and bool(visit.request.previous or visit.slot.previous),
        "can_undo": bool(machine.log.entries or play.moves),
    }


def _schedule(visit: LabVisit, match: Match) -> None:
    lab, phase = visit.state, visit.state.play.phase
    if "next" in visit.reply:
        return
    if lab.run:
        visit.then("keep-training", delay=0 if lab.run.games or lab.pace == "quick" else 140)
    elif lab.cheer:
        visit.then("strategy", delay=300 if lab.pace == "quick" else 1400)
    elif phase in BEATS and match.machine_to_move and lab.pace != "step":
        visit.then("step", delay=BEATS[phase] if lab.pace == "steady" else 0)


def _look_back(machine: Machine, game: int) -> tuple[Beads, Play, Match, str]:
    beads = copy.copy(machine.beads)
    beads.counts, beads.totals = list(beads.counts), list(beads.totals)
    number = machine.games
    for entry in reversed(machine.log.entries):
        if number == game and entry.result != EDIT:
            eaten = [slot for slot, gain in entry.changes if gain < 0]
            play = Play("over", list(entry.moves), -1, "", eaten, entry.result, entry.against)
            try:
                return beads, play, Match(machine).resume(entry.moves), retell(machine, entry)
            except MatchwitsError:  # it was played before the game was changed
                play.moves = []
                return beads, play, Match(machine), ""
        beads.apply(entry.changes, -1)
        number -= entry.result != EDIT
    return beads, Play("ready"), Match(machine), ""


def _box_in_view(match: Match, play: Play) -> Box | None:
    layout = match.machine.beads.layout
    if play.phase in ("opened", "drawn"):
        return match.box
    latest = play.eaten[:1] or match.drawn[-1:]
    return layout.boxes[layout.box_of[latest[0]]] if latest else None


def _just_moved(visit: LabVisit, play: Play) -> bool:
    return visit.action in ("move", "step", "again") and play.phase in ("on", "over")


def _board(match: Match, play: Play, hints: Sequence[str], *, live: bool, slide: bool) -> Svg:
    game, moved = match.machine.game, None
    if slide and match.moves:
        moved = Moved(Match(match.machine).resume(match.moves[:-1]).position, match.moves[-1])
    pointers: list[tuple[str, Look | None]] = [(move, None) for move in hints]
    if isinstance(game, Nim):
        pointers = pointers[:1]  # marks for two takes would run into one another
    if play.phase == "drawn":
        bead = match.machine.beads.layout.beads[play.bead]
        pointers = [(match.step_for(bead).move, look(game, bead))]
    return staged(game, match.position, moved=moved, pointers=pointers, live=live)


def _spotlight(
    machine: Machine, beads: Beads, box: Box, drawn: list[int], play: Play, match: Match
) -> dict[str, Any]:
    game, counts = machine.game, beads.inside(box)
    looks = {bead.slot: look(game, bead) for bead in box.beads}
    contents = list(zip(looks.values(), counts, strict=True))
    lifted = next((looks[slot] for slot in drawn if slot in looks), None)
    eaten = next((looks[slot] for slot in play.eaten if slot in looks), None)
    return {
        "box": box,
        "label": label(game, box, counts),
        "cup": cup(contents, lifted=lifted, eaten=eaten),
        "odds": odds(machine, box, counts),
        "marked": [*drawn, *play.eaten],
        "turned": play.phase in ("opened", "drawn") and match.position != box.position,
    }


def _chart(visit: LabVisit, past: int | None) -> tuple[Svg, str]:
    """The chart, and the opponent for whom the forecast behind it was made."""
    machine, lab = visit.machine, visit.state
    games = (entry for entry in reversed(machine.log.entries) if entry.result != EDIT)
    by_hand = next((entry.against for entry in games), HUMAN) == HUMAN
    try:
        against = "coach" if by_hand and lab.hints else opponent(visit)
        forecast = band(machine, against, games_shown(machine.games))
    except MatchwitsError:  # a table that does not fit this game
        against, forecast = "", []
    return score_chart(machine, band=forecast, cursor=past, size=CHART), opponent_name(against)


def _about_opponent(visit: LabVisit) -> str:
    try:
        return about_opponent(opponent(visit))
    except MatchwitsError as error:
        return str(error)
