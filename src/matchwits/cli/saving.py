"""Opens and saves a command's machines, and knows when a save would lose one."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from matchwits._files import as_text, is_stream, read_bytes, real_path, write_atomically
from matchwits._i18n import _
from matchwits._keeping import keeper
from matchwits.errors import MatchwitsError
from matchwits.games import Game
from matchwits.learning import Machine
from matchwits.learning.design import Design
from matchwits.learning.machine import learned_boxes_lost, loads
from matchwits.learning.store.document import LEARNER, holds_learner
from matchwits.learning.store.file import BIGGEST_FILE, check_replaceable, cut_to_fit


@dataclass
class _Files:
    read: dict[str, bytes] = field(default_factory=dict)
    opened: dict[Machine, tuple[Path, Design, bytes]] = field(default_factory=dict)  # as it was
    saved: dict[Path, Machine] = field(default_factory=dict)


def _files() -> _Files:
    """Those of the command that is running."""
    files: _Files = click.get_current_context().meta.setdefault(__name__, _Files())
    return files


def contents(path: str) -> bytes:
    """As the command first found them: a pipe can be read only once."""
    read = _files().read
    if path not in read:
        read[path] = read_bytes(path, BIGGEST_FILE)
    return read[path]


def is_learner_file(path: str) -> bool:
    data = contents(path)
    mentioned = LEARNER.encode() in data.replace(b"\0", b"")  # so a machine is decoded only once
    return mentioned and holds_learner(as_text(data, path))


def open_machine(path: str, game: Game[Any] | None) -> Machine:
    if is_learner_file(path):
        problem = _(
            "{path} holds a learner, and this needs a machine of boxes. "
            "A learner works with train, play, show and experiment, and after --against."
        )
        raise MatchwitsError(problem.format(path=path))
    data = contents(path)
    machine = loads(as_text(data, path), path, game)
    _files().opened[machine] = (real_path(path), machine.design, data)
    return machine


def mark_edited(machine: Machine) -> None:
    """It has changed other than by learning, so its file is worth keeping."""
    _files().opened.pop(machine, None)


def check_saveable(path: str | None, check: Callable[[str], None] = check_replaceable) -> None:
    """Refuse before the games are played, not after."""
    if path is None:
        return
    check(path)
    with suppress(OSError):  # the write itself will name the cause
        if is_stream(path) or os.access(real_path(path).parent, os.W_OK):
            return
        problem = _("Cannot write {path}: its folder is read-only. Choose another folder.")
        raise MatchwitsError(problem.format(path=path))


def save_machine(machine: Machine, path: str) -> None:
    """The old file is kept, unless it is this same machine with fewer games behind it."""
    target, keeping = real_path(path), keeper.get()
    source, design, data = _files().opened.get(machine, (None, None, b""))
    last = _files().saved.get(target)
    if keeping and not last and (source, design) == (target, machine.design):
        keeping.release(target, data)
    if keeping and last and last is not machine and learned_boxes_lost(last, machine):
        keeping.hold(target)
    check_replaceable(path)
    text, undoable = cut_to_fit(machine, BIGGEST_FILE)
    write_atomically(path, text.encode())
    _files().saved[target] = machine
    if undoable < len(machine.log.entries):
        note = _(
            "To fit in {path}, undo was cut from {had:,} games to {left:,}. "
            "All that the machine has learned is kept."
        )
        click.echo(note.format(path=path, had=len(machine.log.entries), left=undoable), err=True)
