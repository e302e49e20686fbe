"""Surveys the JSON of the commands, the page and the server, by using them."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from click.testing import CliRunner
from starlette.testclient import TestClient

from matchwits import preset
from matchwits.app import handle
from matchwits.cli import main
from matchwits.server import create_app
from matchwits.sheets import write_counts

# Their keys are names of boxes, players or parts of a page, not a promise.
FREE = {"boxes", "strategy", "tally", "regions", "args", "settings", "job"}
PAGES = ("home", "lab", "plan", "race", "print", "audit", "festival", "referee", "workshop")
RUNS = (
    "show ladder",
    "show hexapawn",
    "show menace",
    "show ladder --board river",
    "train ladder --until-unbeatable --seed 1",
    "solve hexapawn",
    "play ladder --pile 2 --games 1 --seed 1",
    "play nim --first smart --second random --seed 1",
    "forecast ladder --pile 5 --minutes 1 --pairs 4",
    "experiment ladder --machines 3 --games 5 --seed 1 --engine plain --jobs 1",
    "audit ladder counts.csv --pile 6 --seed 1",
    "examine class/greedy.logo --pile 7",
    "examine class --pile 7 --jobs 1",
)
GREEDY = "TO NIMPLAY :STICKS\nOUTPUT 3\nEND\n"


def keys(value: Any, path: str = "") -> set[str]:
    """Such as "record.wins: number", or just "pattern" if it is null."""
    kinds = {bool: "boolean", int: "number", float: "number", str: "text", list: "list"}
    found = {path if value is None else f"{path}: {kinds.get(type(value), 'object')}"}
    if isinstance(value, list):
        found = found.union(*(keys(each, f"{path}[]") for each in value))
    elif isinstance(value, dict) and path.split(".")[-1] not in FREE:
        found = found.union(*(keys(v, f"{path}.{k}".lstrip(".")) for k, v in value.items()))
    return found - {": object"}


def of_commands() -> dict[str, list[str]]:
    found = {}
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        _write_samples()
        for run in RUNS:
            done = CliRunner().invoke(main, f"{run} --json", "1\n" * 9, catch_exceptions=False)
            assert done.stdout, f"{run}: {done.stderr}"
            found[run] = [f"exit {done.exit_code}", *sorted(keys(json.loads(done.stdout)))]
    return found


def _write_samples() -> None:
    faulty = preset("ladder", pile=6, seed=1)
    faulty.set_beads("3", {"3": 0})
    write_counts(faulty, "counts.csv")
    Path("class").mkdir()
    Path("class/greedy.logo").write_text(GREEDY)


def _send(**request: Any) -> Any:
    return json.loads(json.dumps(handle(request)))


def of_pages() -> dict[str, list[str]]:
    opened = {page: _send(query=f"page={page}&machine=ladder&seed=1") for page in PAGES}
    return {
        "pages": [reply["page"] for reply in opened.values()],
        "open": sorted(set().union(*map(keys, opened.values()))),
        "a page that is not there": sorted(keys(_send(query="page=nowhere"))),
        "an action that is not there": sorted(keys(_send(action="nothing"))),
        "actions": sorted(set().union(*map(keys, _press_buttons())) - {"error: text"}),
    }


def _press_buttons() -> Iterator[Any]:
    """A page's actions are private, so they are found as a user finds them."""
    trained = preset("ladder", seed=1)
    trained.train("perfect", 3)
    with TemporaryDirectory() as folder:
        trained.save(Path(folder, "machine.json"))
        stored = Path(folder, "machine.json").read_text()
    for page in ("lab", "audit", "referee"):
        waiting, pressed = [("open", {})], set()
        for action, args in waiting:
            query = f"page={page}&machine=ladder&seed=1"
            yield (reply := _send(action=action, args=args, query=query, machine=stored))
            html = "".join(reply.get("regions", {}).values()) + reply.get("dialog", "")
            for tag in re.findall(r"<[^>]*\bdata-action=[^>]*>", html):
                data = dict(re.findall(r'data-([\w-]+)="([^"]*)"', tag))
                if data["action"] not in pressed:
                    pressed.add(data["action"])
                    waiting.append((data.pop("action"), data))


@contextlib.contextmanager
def _app() -> Iterator[Any]:
    with TemporaryDirectory() as folder:
        yield create_app(data=folder)


def routes() -> dict[str, list[str]]:
    with _app() as app:
        return {
            re.sub(r"/\{.*", "", route.path): sorted(getattr(route, "methods", ["GET", "HEAD"]))
            for route in app.routes
        }


def of_the_server() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    pupil = {"token": "t" * 32}
    here = {"base_url": "http://127.0.0.1:8642", "client": ("127.0.0.1", 50000)}
    with _app() as app, TestClient(app, **here) as client:

        def post(route: str, note: str = "", **args: Any) -> Any:
            response = client.post(f"/api{route}", json=args)
            kind = response.headers["content-type"].split(";")[0]
            reply = response.json() if kind == "application/json" else {}
            name = " ".join(f"/api{route} {args.get('action', '')} {note}".split())
            found[name] = [f"status {response.status_code}", kind, *sorted(keys(reply))]
            return reply

        def play(action: str, **args: Any) -> Any:
            step = client.post("/api/class/play", json=pupil).json()["step"]
            return post("/class/play", way, action=action, step=step, **pupil, **args)

        post("", action="open", query="machine=ladder&seed=1")
        post("/class/join", "a class that is not there", code="", **pupil)
        for way in ("duel", "pairs", "together"):
            teacher = {"secret": way.ljust(32, "s")}
            code = post("/class/open", way, way=way, machine="ladder", pile=20, **teacher)["code"]
            teacher["code"] = pupil["code"] = code
            post("/class/join", way, **pupil)
            for action in ("cups", "tally", "undo", "back") if way == "pairs" else ():
                play(action, result="win")
            post("/class/watch", way, code=code)
            post("/class/teach", way, **teacher)
        play("start")
        play("move", move="1")
        for kind in ("csv", "xlsx", "json"):
            post("/class/export", kind, kind=kind, **teacher)
        for action, to in (("paused", False), ("joining", True), ("hints", True)):
            post("/class/teach", action=action, to=to, **teacher)
        post("/class/teach", action="remove", player=1, **teacher)
        for action in ("remote", "reset", "delete"):
            post("/class/teach", action=action, **teacher)
    return found
