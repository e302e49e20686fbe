"""When the browser will not store the user's work, it is handed over as files."""

import io
from contextlib import suppress
from typing import Any

from matchwits._i18n import _
from matchwits.app._pages import page_called
from matchwits.app.core.messages import Request
from matchwits.app.core.page import Files, Visit, machine_file
from matchwits.app.core.shelf import worth_keeping
from matchwits.app.core.state import read_state
from matchwits.errors import MatchwitsError
from matchwits.learning.machine import loads


def rescue(visit: Visit[Any]) -> None:
    """`unsaved` lists the keys that the browser refused. Several files go in one zip."""
    keys, files = visit.text("unsaved").split(), list[tuple[str, bytes]]()
    slots = {f"machine:{key.split(':')[-1]}" for key in keys if key.startswith("state:")}
    visit.kept.fetch(*keys, *slots)
    for key in keys:
        with suppress(MatchwitsError):  # one damaged part must not hold back the rest
            files += _files(visit, key).items()
    if not files:
        raise MatchwitsError(_("There is no work to download yet."))
    if len(files) == 1:
        visit.download(files[0][0], "application/octet-stream", files[0][1])
        return
    from zipfile import ZIP_DEFLATED, ZipFile

    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for number, (name, contents) in enumerate(files, 1):
            archive.writestr(f"{number}-{name}", contents)
    visit.download("matchwits-work.zip", "application/zip", data.getvalue())


def _files(visit: Visit[Any], key: str) -> Files:
    match key.split(":"), visit.kept.read(key).get(""):
        case ["machine", slot], str(text):
            machine = loads(text, game=visit.own)
            return {f"{slot}.json": machine_file(machine)} if worth_keeping(machine) else {}
        case ["shelf", "file", shelved], str():
            machine = loads(visit.shelf.text(shelved), game=visit.own)
            return {"from-the-shelf.json": machine_file(machine)}
        case ["learner", "file", learner], str():
            from matchwits.app.core.learner_shelf import LearnerShelf

            return {"learner.json": LearnerShelf(visit.kept).download(learner)}
        case ["state", name, slot], str(text) if (page := page_called(name)).work:
            request = Request("rescue", machine=visit.kept.read(f"machine:{slot}").get(""))
            state: Any = read_state(page.state, text)
            return page.work(page.visit(request, {"machine": slot}, state, visit.own))
    return {}
