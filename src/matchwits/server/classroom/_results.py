"""A class's games as a table. Its words are for programs too, so are not translated."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from matchwits.learning import Machine
from matchwits.learning.rule import Result
from matchwits.server.classroom._pictures import position_after
from matchwits.server.classroom._state import ModeName

# Programs may count the columns, so a new one goes at the end.
HEADS = (
    "round",
    "game",
    "way",
    "player",
    "opponent",
    "result",
    "moves",
    "beads",
    "resigned",
    "labels",
)


def table(start: Machine, names: Iterable[str], games: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    """The headings, then a row for each of `Room.stored_games`. `names` are in order of joining."""
    yield HEADS
    game, counts = start.game, Counter[int]()
    called: Mapping[int | None, str] = {None: "machine"} | dict(enumerate(names, 1))
    labels = {box.name: box.number for box in start.beads.layout.boxes}
    for number, mode, player, rival, result, *lists in games:
        counts[number] += 1
        moves, beads = map(json.loads, lists)
        # A game on screen that stops short of its end was given up by its loser.
        played_out = mode == ModeName.CUPS or game.outcome(position_after(game, tuple(moves)))
        yield (
            *(number, counts[number], mode, called[player], called[rival], result),
            " ".join(moves),
            ", ".join(f"box {box} move {move} {gain:+}" for box, move, gain in beads),
            "" if played_out else called[rival if result == Result.WIN else player],
            ", ".join(str(labels[box]) for box, _move, _gain in beads),
        )
