"""Turns the workshop's state into what its template shows."""

from itertools import islice
from typing import Any

from matchwits._i18n import _
from matchwits.app.pages._workshop_replay import resumed
from matchwits.app.pages._workshop_state import (
    DIALECTS,
    FREE,
    LESSONS,
    Place,
    Trial,
    WorkshopVisit,
    here,
    languages_for,
    nearest_place,
)
from matchwits.draw import Svg
from matchwits.draw._people import Link, Mood, little_person, portrait
from matchwits.languages import Run

MOST_PEOPLE = 5
MOST_ROUNDS = 40
MOST_COLUMNS = 12
SLOW = 550  # milliseconds for a line


def view(visit: WorkshopVisit) -> dict[str, Any]:
    work, place = visit.state, here(visit)
    trial, sheet, source = work.trial, place.sheet(work), place.source(work)
    hints = place.lesson.hints_for(place.dialect.id) if place.lesson else ()
    shown: dict[str, Any] = {"people": [], "hidden": 0, "columns": [], "rounds": []}
    behind = False
    if trial:
        with resumed(trial) as run:
            if run:
                shown = _people(run, place) | _names(run)
        behind = not run and trial.state != "gone"
        if "next" not in visit.reply and (behind or _moving(trial)):
            visit.then("go-on", delay=SLOW if trial.pace == "slow" and not behind else 0)
    current = trial if trial and trial.source == source else None
    return shown | {
        "work": work,
        "place": place,
        "lesson": place.lesson,
        "sheet": sheet,
        "source": source,
        "hints": hints,
        "hint": hints[sheet.hint - 1] if 0 < sheet.hint <= len(hints) else "",
        "signs": _signs(visit, place),
        "dialects": [Place(place.step, DIALECTS[each]) for each in languages_for(place.step)],
        "climber": portrait("climber", "glad" if sheet.done else "awake"),
        "sleeper": portrait("PLAY", "asleep"),
        "can_stop": behind or bool(trial and trial.alive),
        "paused": bool(current and current.alive and current.pace != "run"),
        "asking": bool(trial and trial.state == "waiting"),
        "mark": _mark(current),
        "status": _("Finding where it had got to…") if behind else _status(trial, place),
        "news": "",
    }


def _moving(trial: Trial) -> bool:
    return trial.state == "running" and trial.pace != "step"


def _signs(visit: WorkshopVisit, place: Place) -> list[dict[str, Any]]:
    """The way to each step."""
    names = {
        "score-keeper": _("Score-keeper"),
        "referee": _("Referee"),
        "random": _("Random"),
        "finisher": _("Finisher"),
        "semi-smart": _("Semi-smart"),
        "smart": _("Smart"),
        "frills": _("Frills"),
        "slip-by": _("Bug hunt 1"),
        "wrong-rule": _("Bug hunt 2"),
        FREE: _("Free sheet"),
    }
    done = {key.partition("/")[2] for key, sheet in visit.state.sheets.items() if sheet.done}
    return [
        {
            "id": step,
            "name": name,
            "link": nearest_place(step, place.dialect.id).link,
            "stair": step in LESSONS and LESSONS[step].kind == "staircase",
            "done": step in done,
        }
        for step, name in names.items()
    ]


def _mark(trial: Trial | None) -> tuple[str, int] | None:
    if not trial or not trial.line:
        return None
    if trial.state in ("failed", "gone"):
        return "fault", trial.line
    if (
        trial.pace == "run"
    ):  # the editor is not scrolled to this one, so the pupil keeps their place
        return ("waiting", trial.line) if trial.state == "waiting" else None
    return ("current", trial.line) if trial.alive else None


def _status(trial: Trial | None, place: Place) -> str:
    if trial is None:
        return _("Press Run, or type a line.") if place.dialect.typed_lines else _("Press Run.")
    if trial.state == "running" and trial.pace == "step":
        return _("Paused. The marked line is next.")
    if trial.state == "failed" or (trial.state == "gone" and trial.line):
        return _("It found a bug.")
    return {
        "running": _("Running…"),
        "waiting": _("It is waiting for your answer."),
        "finished": _("It has finished."),
    }.get(trial.state, _("Stopped."))


def _people(run: Run, place: Place) -> dict[str, Any]:
    moods: dict[str, Mood] = {"waiting": "asking", "failed": "puzzled"}
    mood = moods.get(run.state, "awake")
    if not place.dialect.operations and run.state != "finished":
        return {"people": [little_person(place.dialect.name, run.names(), mood)], "hidden": 0}
    calls = run.calls(last=MOST_PEOPLE - (run.depth > MOST_PEOPLE))
    people: list[Svg] = []
    for index, call in enumerate(calls, 1):
        link: Link = "operation" if call.is_operation else "command"
        resting: Mood = "waiting" if calls[index:] and calls[index].is_operation else "asleep"
        people.append(
            little_person(
                call.name,
                call.inputs | call.locals,
                mood if index == len(calls) else resting,
                link=link,
            )
        )
    return {"people": people, "hidden": run.depth - len(calls)}


def _names(run: Run) -> dict[str, Any]:
    rows = [(str(row.number), row.names) for row in run.rounds()[-MOST_ROUNDS:]]
    if not rows and (names := dict(islice(run.names().items(), MOST_COLUMNS))):
        rows = [(_("now"), names)]
    columns = list(dict.fromkeys(name for _number, row in rows for name in row))[:MOST_COLUMNS]
    return {
        "columns": [_short(name) for name in columns],
        "rounds": [(number, [_short(row.get(c, "")) for c in columns]) for number, row in rows],
    }


def _short(text: str) -> str:
    return text if len(text) <= 20 else text[:19] + "…"
