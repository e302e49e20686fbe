"""Playing by hand. The machine's turn has three beats: open the box, draw a bead, move."""

from matchwits._i18n import _
from matchwits.app.pages.lab._state import (
    PACES,
    LabVisit,
    current_match,
    narrate,
    new_game,
    show_last_game,
)
from matchwits.learning import BoxOpened, Event, Match, MoveMade
from matchwits.parsing.settings import read_word


def arrive(visit: LabVisit) -> None:
    lab = visit.state
    if visit.slot.previous:
        said = _("This link makes a new machine. Undo brings back the one you had.")
        new_game(visit, said if visit.slot.had_learned else "", begin=True)
        lab.replaced = True
    if "against" in visit.query:  # a link can bring a trainer, as the workshop's does
        lab.against, lab.table = visit.query["against"], visit.query.get("table", lab.table)
    current_match(visit)


def move(visit: LabVisit) -> None:
    match = current_match(visit)
    if visit.state.play.phase == "on" and not match.machine_to_move:  # or it was a double click
        was_unbeatable = visit.machine.unbeatable
        _record(visit, match, match.play(visit.text("move")), was_unbeatable)
        if visit.state.pace == "quick":
            step(visit)


def step(visit: LabVisit) -> None:
    match, lab = current_match(visit), visit.state
    if lab.play.phase in ("ready", "over") or not match.machine_to_move:
        return
    told = lab.said if match.moves else ""
    _beat(visit, match)
    if lab.pace == "quick":
        while lab.play.phase in ("opened", "drawn"):
            _beat(visit, match)
        lab.said = lab.said if match.outcome else f"{told} {lab.said}".strip()


def _beat(visit: LabVisit, match: Match) -> None:
    machine, lab, box = visit.machine, visit.state, match.box
    play, was_unbeatable = lab.play, machine.unbeatable
    if box and play.phase == "on":
        play.phase = "opened"
        lab.said = BoxOpened(box, tuple(machine.beads.inside(box))).sentence
        return
    bead = machine.beads.layout.beads[play.bead] if play.phase == "drawn" else None
    if play.phase == "opened":
        events, bead = match.draw()
        if bead:
            play.phase, play.bead, lab.said = "drawn", bead.slot, events[-1].sentence
            return
    _record(visit, match, match.follow(bead), was_unbeatable)


def _record(visit: LabVisit, match: Match, events: list[Event], was_unbeatable: bool) -> None:
    lab = visit.state
    if match.outcome:
        show_last_game(visit, narrate([e for e in events if not isinstance(e, MoveMade)]))
        lab.cheer = visit.machine.unbeatable and not was_unbeatable
    else:
        lab.play.phase, lab.play.moves, lab.play.bead = "on", match.moves, -1
        lab.said = narrate(events)


def again(visit: LabVisit) -> None:
    new_game(visit, begin=True)
    if visit.state.pace == "quick":
        step(visit)


def set_pace(visit: LabVisit) -> None:
    visit.state.pace = read_word(visit.text("pace"), _("The pace"), PACES)


def toggle_hints(visit: LabVisit) -> None:
    visit.state.hints = not visit.state.hints


ACTIONS = {
    "open": arrive,
    "move": move,
    "step": step,
    "again": again,
    "pace": set_pace,
    "hints": toggle_hints,
}
