"""Turns the workshop's state into what its template shows."""

from itertools import islice, zip_longest
from typing import Any

from matchwits._i18n import _
from matchwits.app.pages.workshop._python import wanted
from matchwits.app.pages.workshop._replay import resumed
from matchwits.app.pages.workshop._state import (
    DIALECTS,
    FREE,
    LESSONS,
    Person,
    Place,
    Row,
    Scene,
    Trial,
    WorkshopVisit,
    here,
    languages_for,
    nearest_place,
)
from matchwits.draw import Svg
from matchwits.draw.people import Link, Mood, little_person, portrait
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
        scene = trial.scene
        if not place.dialect.in_browser:
            with resumed(trial) as run:
                scene = _scene(run, place) if run else None
            behind = not run and trial.state != "gone"
        if scene:
            shown = _people(scene, trial) | _names(scene)
        if "next" not in visit.reply and not work.job and (behind or _moving(trial)):
            visit.then("go-on", delay=SLOW if trial.pace == "slow" and not behind else 0)
    visit.reply["job"] = wanted(visit)
    examining = work.job.kind if work.job and work.job.kind != "run" else ""
    status = _("Finding where it had got to…") if behind else _status(trial, place)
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
        "can_stop": behind or bool(work.job) or bool(trial and trial.alive),
        "examining": examining,
        "paused": bool(current and current.alive and current.pace != "run"),
        "asking": bool(trial and trial.state == "waiting"),
        "mark": _mark(current),
        "status": _("The examiner is trying it…") if examining else status,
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


def _scene(run: Run, place: Place) -> Scene:
    calls = [
        Person(
            call.name, call.inputs | call.locals, "operation" if call.is_operation else "command"
        )
        for call in run.calls(last=MOST_PEOPLE)
    ]
    if not place.dialect.operations and run.state != "finished":
        calls = [Person(place.dialect.name, run.names())]
    rounds = [Row(row.number, row.names) for row in run.rounds()[-MOST_ROUNDS:]]
    return Scene(calls, run.depth, rounds, {} if rounds else run.names())


def _people(scene: Scene, trial: Trial) -> dict[str, Any]:
    moods: dict[str, Mood] = {"waiting": "asking", "failed": "puzzled"}
    links: dict[str, Link] = {"operation": "operation", "command": "command"}
    room = MOST_PEOPLE - (scene.depth > MOST_PEOPLE)
    calls = [] if trial.state == "stopped" else scene.calls[-room:]
    people: list[Svg] = []
    for call, callee in zip_longest(calls, calls[1:]):
        resting: Mood = "waiting" if callee and callee.link == "operation" else "asleep"
        mood = resting if callee else moods.get(trial.state, "awake")
        people.append(little_person(call.name, call.names, mood, link=links.get(call.link)))
    return {"people": people, "hidden": max(0, scene.depth - len(calls)) if calls else 0}


def _names(scene: Scene) -> dict[str, Any]:
    rows = [(str(row.number), row.names) for row in scene.rounds[-MOST_ROUNDS:]]
    if not rows and (names := dict(islice(scene.now.items(), MOST_COLUMNS))):
        rows = [(_("now"), names)]
    columns = list(dict.fromkeys(name for _number, row in rows for name in row))[:MOST_COLUMNS]
    return {
        "columns": [_short(name) for name in columns],
        "rounds": [(number, [_short(row.get(c, "")) for c in columns]) for number, row in rows],
    }


def _short(text: str) -> str:
    return text if len(text) <= 20 else text[:19] + "…"
