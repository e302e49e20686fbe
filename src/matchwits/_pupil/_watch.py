"""The little people and the table of names. Looking never runs any of the pupil's code."""

from collections import deque
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from matchwits._i18n import _
from matchwits._pupil._outline import Loop, Outline
from matchwits.languages.python.harness import outwards

MOST_CALLS = 5
MOST_NAMES = 12
ROUNDS_KEPT = 40
ROUNDS_WATCHED = 2000  # a longer loop is a calculation, which watching would slow down
BRACKETS: dict[type, str] = {list: "[%s]", tuple: "(%s)", set: "{%s}", dict: "{%s}"}


class Rounds:
    """A row for each round of the outermost loop: names as it began, and those that it made."""

    def __init__(self, loops: list[Loop], lines_begun: set[int]) -> None:
        self._lines_begun = lines_begun  # in this round; the harness adds to it
        self._loops = loops
        self._loop: Loop | None = None
        self.frame: FrameType | None = None
        self._count = 0
        self._rows: deque[dict[str, Any]] = deque(maxlen=ROUNDS_KEPT)

    def begin(self, number: int, frame: FrameType) -> None:
        loop = self._loops[number]
        if loop is not self._loop or not (loop.recurs or frame is self.frame):
            if self._still_going(frame):
                return
            self._loop, self.frame, self._count = loop, None, 0
            self._rows.clear()
        self._count += 1
        if self._count <= ROUNDS_WATCHED:
            self._note_made(whole=not loop.recurs)
            names = {k: v for k, v in names_in(frame).items() if k not in loop.made}
            self._rows.append({"number": self._count, "names": names})
        self.frame = frame
        self._lines_begun.clear()

    def rows(self) -> list[dict[str, Any]]:
        if self._count > ROUNDS_WATCHED:
            return []
        self._note_made(whole=False)
        return list(self._rows)

    def _still_going(self, frame: FrameType) -> bool:
        loop, ours = self._loop, self.frame
        if loop is None or ours is None:
            return False
        if loop.recurs:
            return any(each.f_code is ours.f_code for each in outwards(frame))
        return ours.f_lineno in loop.lines and ours in outwards(frame)

    def _note_made(self, *, whole: bool) -> None:
        """A name that this round has not set yet still holds the last round's value."""
        loop, frame = self._loop, self.frame
        if loop and frame and self._rows and (whole or frame.f_lineno in loop.lines):
            done = self._lines_begun if whole else self._lines_begun - {frame.f_lineno}
            made = {name for name, lines in loop.made.items() if lines & done}
            self._rows[-1]["names"] |= {k: v for k, v in names_in(frame).items() if k in made}


def people(frames: list[FrameType], outline: Outline) -> dict[str, object]:
    """`frames` are outermost first. With no call in hand, the program itself does the work."""
    calls = [frame for frame in frames if frame.f_code.co_name in outline.functions]
    shown = [
        {
            "name": frame.f_code.co_name,
            "names": names_in(frame),
            "link": "operation" if outline.functions[frame.f_code.co_name] else "command",
        }
        for frame in calls[-MOST_CALLS:]
    ]
    alone = [{"name": _("Python"), "names": names_in(frame), "link": ""} for frame in frames[:1]]
    return {"calls": shown or alone, "depth": len(calls) or len(alone)}


def names_in(place: FrameType | dict[str, Any]) -> dict[str, str]:
    names = place if isinstance(place, dict) else place.f_locals
    things = (
        (name, thing)
        for name, thing in list(names.items())
        if type(name) is str and name.isidentifier() and not name.startswith("__")
        if not callable(thing) and type(thing) is not ModuleType
    )
    return {name[:40]: _written(thing)[:40] for name, thing in islice(things, MOST_NAMES)}


def _written(thing: Any, depth: int = 0) -> str:
    kind = type(thing)
    if kind is int and thing.bit_length() > 120:
        return _("a huge number")
    if kind in (int, float, bool, range) or thing is None:
        return repr(thing)
    if kind is str:
        return repr(thing[:40])
    if kind not in BRACKETS:
        return kind.__name__
    if depth > 1:
        return "…"
    items = [_written(item, depth + 1) for item in islice(thing, 8)]
    if kind is dict:
        pairs = zip(items, thing.values(), strict=False)
        items = [f"{key}: {_written(value, depth + 1)}" for key, value in pairs]
    return BRACKETS[kind] % ", ".join(items + ["…"] * (len(thing) > 8))
