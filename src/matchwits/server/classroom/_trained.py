"""The machines that a class has trained, rebuilt from its stored games."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from matchwits.learning import Machine
from matchwits.learning.events import HUMAN
from matchwits.learning.log import Entry
from matchwits.learning.store.file import pretty, read_changes
from matchwits.server.classroom._state import ON_SCREEN, FinishedGame, ModeName


def learn_again(machine: Machine, game: FinishedGame) -> None:
    changes = read_changes(game.beads, machine.beads)
    machine.beads.apply(changes)
    moves, random = tuple(game.moves), machine.random.state
    machine.log.add(Entry(game.result.other, HUMAN, moves, changes, (), random))


def machine_files(
    start: Machine, names: Sequence[str], games: Iterable[Any]
) -> Iterator[tuple[str, str]]:
    """The name and text of each machine's file. `games` are rows of `Room.stored_games`."""
    lessons = defaultdict(list)
    for row in games:
        game = FinishedGame.stored(row)
        if game.mode in ON_SCREEN:
            pair = f" {names[game.player - 1]}" if game.mode is ModeName.PAIRS else ""
            lessons[f"round {row[0]}{pair}.json".replace(" ", "-")].append(game)
    for name, played in lessons.items():
        machine = start.copy()
        for game in played:
            learn_again(machine, game)
        yield name, pretty(machine)


def zipped(files: Iterable[tuple[str, str | bytes]], comment: str = "") -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.comment = comment.encode()
        for name, contents in files:
            archive.writestr(name, contents)
    return data.getvalue()
