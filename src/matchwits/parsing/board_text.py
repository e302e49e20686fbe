"""Reads and writes the text of a branching board. docs/games.md has the format."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from matchwits._i18n import _, quoted
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.parsing.settings import Last, read_last, read_takes, write_takes

LONGEST_TEXT = 50_000
MOST_PLACES = 100
MOST_ARROWS = 400
LONGEST_NAME = 24
LONGEST_TITLE = 80

# Word turns --> into a Wingdings arrow (U+F0E0), and -> into a dash and a bracket.
ARROW = re.compile(r"[-–—=]*\s*>|[→⟶➔➜⇒\uf0e0]")
SETTING = re.compile(r"(title|start|steps|take|last)\s*[:=](?!>)\s*(.*)", re.IGNORECASE)


@dataclass
class BoardText:
    title: str = ""
    start: str = ""
    takes: tuple[int, ...] | None = (1,)
    last: Last = Last.WINS
    paths: dict[str, list[str]] = field(default_factory=dict)


def read_board(text: str) -> BoardText:
    if len(text) > LONGEST_TEXT:
        raise TooBigError(_("A board may have at most {most:,} letters.").format(most=LONGEST_TEXT))
    reader = _Reader()
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        try:
            reader.read(number, " ".join(line.replace("\ufeff", "").replace("\u200b", "").split()))
        except MatchwitsError as error:
            raise _on_line(number, str(error)) from None
    return reader.finish()


def write_board(
    title: str,
    start: str,
    takes: tuple[int, ...] | None,
    last: Last,
    paths: Mapping[str, Sequence[str]],
) -> str:
    lines = [f"title: {title}"] if title else []
    lines += [f"start: {start}", f"steps: {write_takes(takes)}", f"last: {last}", ""]
    lines += [f"{place} -> {', '.join(onward)}" for place, onward in paths.items() if onward]
    return "\n".join(lines) + "\n"


def _on_line(number: int, problem: str) -> MatchwitsError:
    return MatchwitsError(
        _("Line {number} of the board: {problem}").format(number=number, problem=problem)
    )


class _Reader:
    def __init__(self) -> None:
        self.board = BoardText()
        self.spelling: dict[str, str] = {}
        self.first_line: dict[str, int] = {}
        self.start_line = 0
        self.arrows = 0

    def read(self, number: int, line: str) -> None:
        if setting := SETTING.fullmatch(line):
            self.set(number, setting[1].lower(), setting[2])
            return
        line = _uncommented(line)
        if not line:
            return
        stops = ARROW.split(line)
        if len(stops) < 2:
            raise MatchwitsError(
                _("{line} has no arrow. Write paths like this: gate -> pond, oak").format(
                    line=quoted(line)
                )
            )
        groups = [
            [self.place(number, name) for name in re.split(r"[,;]", stop.strip(" ,;"))]
            for stop in stops
        ]
        for before, after in pairwise(groups):
            for here, there in product(dict.fromkeys(before), dict.fromkeys(after)):
                self.join(here, there)

    def set(self, number: int, key: str, value: str) -> None:
        if key == "title":
            self.board.title = "".join(filter(str.isprintable, value))[:LONGEST_TITLE].strip()
        elif key == "start":
            self.board.start, self.start_line = _uncommented(value), number
        elif key == "last":
            self.board.last = read_last(_uncommented(value))
        else:
            self.board.takes = read_takes(_uncommented(value))

    def place(self, number: int, name: str) -> str:
        name = name.strip()
        if not name:
            raise MatchwitsError(_("An arrow or a comma needs a place on each side of it."))
        if len(name) > LONGEST_NAME or not name.isprintable() or SETTING.match(name):
            raise MatchwitsError(
                _("{name} cannot be a place. Use up to {most} ordinary letters.").format(
                    name=quoted(name), most=LONGEST_NAME
                )
            )
        name = self.spelling.setdefault(name.casefold(), name)
        self.first_line.setdefault(name, number)
        self.board.paths.setdefault(name, [])
        if len(self.board.paths) > MOST_PLACES:
            raise TooBigError(_("A board may have at most {most} places.").format(most=MOST_PLACES))
        return name

    def join(self, here: str, there: str) -> None:
        if there in self.board.paths[here]:
            return
        if here in self.reached_from(there):
            raise MatchwitsError(
                _(
                    "The arrow from {here} to {there} makes a loop, so a game might never end. "
                    "Remove it or turn it round."
                ).format(here=quoted(here), there=quoted(there))
            )
        self.board.paths[here].append(there)
        self.arrows += 1
        if self.arrows > MOST_ARROWS:
            raise TooBigError(_("A board may have at most {most} arrows.").format(most=MOST_ARROWS))

    def reached_from(self, start: str) -> list[str]:
        reached = [start]
        for place in reached:
            reached.extend(to for to in self.board.paths[place] if to not in reached)
        return reached

    def finish(self) -> BoardText:
        board = self.board
        if not board.paths:
            raise MatchwitsError(
                _("The board has no paths. Write them like this: gate -> pond, oak")
            )
        if board.start and board.start.casefold() not in self.spelling:
            problem = _("No path starts from {name}. Check its spelling.")
            raise _on_line(self.start_line, problem.format(name=quoted(board.start)))
        pointed_at = {to for onward in board.paths.values() for to in onward}
        sources = [place for place in board.paths if place not in pointed_at]
        board.start = self.spelling[(board.start or sources[0]).casefold()]
        reached = self.reached_from(board.start)
        # Most often a misspelt name, which would quietly change who wins.
        for place in sources:
            if place != board.start and not (
                self.start_line and board.start in self.reached_from(place)
            ):
                problem = _("No arrow leads to {name}. Check its spelling, or add an arrow.")
                raise _on_line(self.first_line[place], problem.format(name=quoted(place)))
        board.paths = {place: board.paths[place] for place in reached}
        return board


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()
