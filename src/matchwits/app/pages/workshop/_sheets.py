"""Hints, solutions and files. Whatever replaces a pupil's text keeps it, to be brought back."""

import json
from dataclasses import dataclass, field
from pathlib import PurePath

from matchwits._files import decode
from matchwits._i18n import _, either, quoted
from matchwits.app.core.messages import read_upload
from matchwits.app.core.page import Files
from matchwits.app.core.render import render
from matchwits.app.core.state import StorageError, read_state, write_state
from matchwits.app.pages.workshop._state import (
    DIALECTS,
    FREE,
    MOST_EARLIER,
    Place,
    Sheet,
    WorkshopVisit,
    languages_for,
    move_to,
)
from matchwits.errors import MatchwitsError
from matchwits.examine.runners.program import checked_source

FORMAT = "matchwits-workshop"


@dataclass
class AllWork:
    """The file that holds all of a pupil's work."""

    format: str = ""
    sheets: dict[str, Sheet] = field(default_factory=dict)


def keep_draft(visit: WorkshopVisit) -> None:
    """Any action may bring the editor's latest text, its sheet, and the text it was typed over."""
    if "draft" in visit.args:
        place = Place.named(visit.text("sheet"))
        sheet, stored = place.open_sheet(visit.state), place.source(visit.state)
        if visit.text("over", stored).splitlines() != stored.splitlines():
            place.replace(visit.state, visit.text("draft"))  # another tab's text is kept too
            visit.reply["notice"] = render("workshop_clash.html") if sheet.earlier else ""
        sheet.source = checked_source(visit.text("draft"))


def refresh(visit: WorkshopVisit) -> None:
    visit.reply["source"] = visit.state.source


def edit(visit: WorkshopVisit) -> None:
    visit.regions = ("controls", "mark", "earlier")


def next_hint(visit: WorkshopVisit) -> None:
    place, sheet = visit.state.place, visit.state.sheet
    if place.exercise:
        hints = place.exercise.hints_for(place.dialect.id)
        sheet.hint, sheet.note = sheet.hint % len(hints) + 1, ""


def show_dialog(visit: WorkshopVisit) -> None:
    visit.dialog(f"workshop_{visit.action}.html", place=visit.state.place)


def use_ours(visit: WorkshopVisit) -> None:
    place = visit.state.place
    place.replace(visit.state, place.starter if visit.action == "reset" else place.solution)
    _rewritten(visit)


def bring_back(visit: WorkshopVisit) -> None:
    """The text in hand goes to the back of the queue, so pressing again goes round them all."""
    place, sheet, now = visit.state.place, visit.state.sheet, visit.state.source
    if sheet.earlier:
        sheet.source = sheet.earlier.pop()
        if place.is_own_work(now) and now not in (sheet.source, *sheet.earlier):
            sheet.earlier.insert(0, now)
    _rewritten(visit)


def _rewritten(visit: WorkshopVisit) -> None:
    visit.state.trial, visit.state.console, visit.state.job = None, [], None
    visit.regions = ("page",)
    visit.close_dialog()


def download(visit: WorkshopVisit) -> None:
    place = visit.state.place
    name = place.step + place.dialect.suffix
    visit.download(name, "text/plain", visit.state.source.encode(errors="replace"))


def all_work(visit: WorkshopVisit) -> Files:
    text = write_state(AllWork(FORMAT, visit.state.sheets))
    return {"matchwits-workshop.json": json.dumps(json.loads(text), indent=1).encode()}


def download_all(visit: WorkshopVisit) -> None:
    [(name, data)] = all_work(visit).items()
    visit.download(name, "application/json", data)


def open_file(visit: WorkshopVisit) -> None:
    name, data = read_upload(visit.args)
    text, suffix, place = decode(data), PurePath(name).suffix.lower(), visit.state.place
    by_suffix = {dialect.suffix: dialect for dialect in DIALECTS.values()}
    # Some editors add .txt to whatever they save.
    dialect = by_suffix.get(PurePath(name.lower().removesuffix(".txt")).suffix)
    if suffix == ".json" or text.lstrip().startswith('{"'):
        _open_all_work(visit, name, text)
    elif "\0" in text or not (dialect or suffix in ("", ".txt", ".lgo")):
        raise MatchwitsError(
            _("{name} is not a program for this workshop. Choose a {kinds} file.").format(
                name=quoted(name), kinds=either([*by_suffix, ".txt"])
            )
        )
    else:
        dialect = dialect or place.dialect
        step = place.step if dialect.id in languages_for(place.step) else FREE
        move_to(visit, Place(step, dialect)).replace(visit.state, text)
    _rewritten(visit)


def _open_all_work(visit: WorkshopVisit, name: str, text: str) -> None:
    try:
        saved = read_state(AllWork, text)
    except StorageError:
        saved = AllWork()
    if saved.format != FORMAT:
        raise MatchwitsError(
            _(
                "{name} is not a file of workshop programs that this Matchwits can read. "
                "Choose one that “All my work” made."
            ).format(name=quoted(name))
        )
    for key, theirs in saved.sheets.items():
        place = Place.named(key)
        sheet = place.open_sheet(visit.state)
        new = [checked_source(each) for each in theirs.earlier if each not in sheet.earlier]
        sheet.earlier = [*new, *sheet.earlier][-MOST_EARLIER:]
        sheet.done |= theirs.done
        if theirs.source is not None:
            place.replace(visit.state, theirs.source)


ACTIONS = {
    "edit": edit,
    "refresh": refresh,
    "hint": next_hint,
    **dict.fromkeys(("solution", "words", "files"), show_dialog),
    **dict.fromkeys(("use-solution", "reset"), use_ours),
    "bring-back": bring_back,
    "download": download,
    "download-all": download_all,
    "open-file": open_file,
}
