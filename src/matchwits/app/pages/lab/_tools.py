"""Changing the machine: its settings, its beads, undo, reset, and its file."""

from matchwits._files import decode
from matchwits._i18n import _, ngettext
from matchwits.app.core.messages import read_upload
from matchwits.app.pages.lab._state import (
    LabVisit,
    Phase,
    current_game,
    new_game,
    put_back_draws,
    swap,
)
from matchwits.app.widgets.settings import form
from matchwits.app.widgets.shelves import odds
from matchwits.catalogue import GAME_SETTINGS, describe
from matchwits.draw.boards import label, look
from matchwits.errors import MatchwitsError
from matchwits.learning import RULES
from matchwits.learning.design import Design
from matchwits.learning.layout import has_gardner
from matchwits.learning.log import EDIT
from matchwits.learning.machine import build, loads
from matchwits.learning.rule import RULE_FIELDS
from matchwits.learning.store.file import pretty
from matchwits.scenes.beads import cup, lone_bead

MOST_ROWS = 120  # of the table of what it learned


def do_reset(visit: LabVisit) -> None:
    said = _("Every bead is back and the score is wiped. Undo brings the old machine back.")
    swap(visit, build(visit.machine.design), said)


def do_restore(visit: LabVisit) -> None:
    previous = visit.request.previous
    if not isinstance(previous, str):
        raise MatchwitsError(_("There is no earlier machine to bring back."))
    machine = loads(previous, _("The earlier machine"), visit.own)
    swap(visit, machine, _("The machine you had is back."))
    visit.state.replaced = False


def do_undo(visit: LabVisit) -> None:
    machine = visit.machine
    if current_game(visit).moves and visit.state.play.phase is not Phase.OVER:
        put_back_draws(visit)
        said = _("That game is put away unfinished.")
    elif machine.log.entries and machine.log.entries[-1].result == EDIT:
        machine.undo()
        said = _("The beads are as they were before they were changed.")
    elif machine.undo():
        said = _("Game {game:,} is undone, and its beads are as they were.")
    else:
        raise MatchwitsError(_("There is nothing left to undo."))
    new_game(visit, said.format(game=machine.games + 1))


def _pause(visit: LabVisit) -> None:
    """For a dialog: training would change its beads, and a celebration would replace it."""
    visit.state.run, visit.state.cheer = None, False


def do_settings(visit: LabVisit) -> None:
    _pause(visit)
    machine = visit.machine
    visit.dialog(
        "lab_settings.html",
        now=machine.design.settings(),
        rules=RULES,
        gardner=has_gardner(machine.game, machine.seat),
        form=form(machine.game),
    )


def do_change(visit: LabVisit) -> None:
    machine = visit.machine
    custom = visit.text("rule") == "custom"
    names = (*GAME_SETTINGS, "seat", "layout", *(RULE_FIELDS if custom else ("rule",)))
    now = machine.design.settings()
    settings = {k: visit.args[k] for k in names if k in visit.args and visit.args[k] != now.get(k)}
    put_back_draws(visit)
    changed = machine.changed(**settings)
    carried = machine.design.carries_over(changed.game, changed.seat)
    if not carried:
        # From the preset, so that a ladder is a ladder again after a spell as several piles.
        changed = build(Design.of(visit.slot.preset).changed(**changed.design.settings()))
        changed.random.state = machine.random.state
    if changed.design.settings() == now:
        visit.close_dialog()
        return
    kept = _("It keeps what it has learned.")
    lost = _("The old beads do not fit, so this is a new machine. Undo brings the old one back.")
    said = kept if carried else lost
    swap(visit, changed, said if machine.games else "")


def do_box(visit: LabVisit) -> None:
    _pause(visit)
    machine = visit.machine
    box = machine.box(visit.text("box"))
    chances = odds(machine.game, box, machine.beads.inside(box))
    visit.dialog("lab_box.html", box=box, picture=label(machine.game, box), odds=chances)


def do_edit_box(visit: LabVisit) -> None:
    box = visit.machine.box(visit.text("box"))
    counts = {bead.move: visit.text(f"beads-{index}") for index, bead in enumerate(box.beads)}
    visit.machine.set_beads(box.name, counts)
    _edited(visit, _("Box {box} has its new beads.").format(box=box.number))


def do_mend(visit: LabVisit) -> None:
    count = visit.machine.mend()
    said = ngettext("{n:,} good bead is back.", "{n:,} good beads are back.", count)
    _edited(visit, said.format(n=count))


def _edited(visit: LabVisit, said: str) -> None:
    new_game(visit, said)
    visit.state.replaced = False
    visit.close_dialog()


def do_strategy(visit: LabVisit) -> None:
    machine, game = visit.machine, visit.machine.game
    strategy, rows = machine.strategy(), []
    for name, moves in list(strategy.table.items())[:MOST_ROWS]:
        box = machine.box(name)
        beads = [(b.move, lone_bead(look(game, b))) for b in box.beads if b.move in moves]
        rows.append((box, label(game, box, machine.beads.inside(box)), beads))
    visit.dialog(
        "lab_strategy.html",
        cheer=visit.state.cheer,
        sentence=strategy.sentence,
        rows=rows,
        more=len(strategy.table) - len(rows),
        description=describe(game),
        trophy=cup([(look(game, bead), 1) for bead in machine.beads.layout.beads[:3]]),
    )
    visit.state.cheer = False


def do_download(visit: LabVisit) -> None:
    visit.download(f"{visit.slot.name}.json", "application/json", pretty(visit.machine).encode())


def do_open_file(visit: LabVisit) -> None:
    name, data = read_upload(visit.args)
    text = decode(data)
    if name.lower().endswith(".txt") and not text.lstrip().startswith("{"):
        machine = build(visit.machine.design.changed(board=text))
    else:
        machine = loads(text, name, visit.own)
    slot = describe(machine.game).preset.name
    if slot == visit.slot.name:
        swap(visit, machine, _("{file} is open.").format(file=name))
    else:
        # It is opened in its own game's slot, so that the machine there can be brought back.
        visit.go(f"?machine={slot}")
        visit.then("open-file", file=visit.text("file"), file_name=name)
