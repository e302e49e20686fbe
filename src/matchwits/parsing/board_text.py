"""Reads and writes the text of a branching board. docs/games.md has the format."""

import re
import unicodedata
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


def _on_line(number: int, problem: str) -> MatchwitsError:
    return MatchwitsError(
        _("Line {number} of the board: {problem}").format(number=number, problem=problem)
    )


class BoardText:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            problem = _("A board may have at most {most:,} letters.")
            raise TooBigError(problem.format(most=LONGEST_TEXT))
        self.title, self.start, self.last = "", "", Last.WINS
        self.takes: tuple[int, ...] | None = (1,)
        self.paths: dict[str, list[str]] = {}
        self._spelling: dict[str, str] = {}
        self._first_line: dict[str, int] = {}
        self._start_line = 0
        for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
            try:
                self._read(number, " ".join(re.sub("[\ufeff\u200b]", "", line).split()))
            except MatchwitsError as error:
                raise _on_line(number, str(error)) from None
        self._finish()

    def written(self) -> str:
        lines = [f"title: {self.title}"] if self.title else []
        lines += [f"start: {self.start}", f"steps: {write_takes(self.takes)}", f"last: {self.last}"]
        arrows = [f"{place} -> {', '.join(to)}" for place, to in self.paths.items() if to]
        return "\n".join([*lines, "", *arrows]) + "\n"

    def _read(self, number: int, line: str) -> None:
        if setting := SETTING.fullmatch(line):
            self._set(number, setting[1].lower(), setting[2])
            return
        line = _uncommented(line)
        if not line:
            return
        stops = ARROW.split(line)
        if len(stops) < 2:
            problem = _("{line} has no arrow. Write paths like this: gate -> pond, oak")
            raise MatchwitsError(problem.format(line=quoted(line)))
        groups = [
            [self._place(number, name) for name in re.split(r"[,;]", stop.strip(" ,;"))]
            for stop in stops
        ]
        for before, after in pairwise(groups):
            for here, there in product(dict.fromkeys(before), dict.fromkeys(after)):
                self._join(here, there)

    def _set(self, number: int, key: str, value: str) -> None:
        if key == "title":
            self.title = "".join(filter(str.isprintable, value))[:LONGEST_TITLE].strip()
        elif key == "start":
            self.start, self._start_line = _uncommented(value), number
        elif key == "last":
            self.last = read_last(_uncommented(value))
        else:
            self.takes = read_takes(_uncommented(value))

    def _place(self, number: int, name: str) -> str:
        name = name.strip()
        if not name:
            raise MatchwitsError(_("An arrow or a comma needs a place on each side of it."))
        if len(name) > LONGEST_NAME or not name.isprintable() or SETTING.match(name):
            problem = _("{name} cannot be a place. Use up to {most} ordinary letters.")
            raise MatchwitsError(problem.format(name=quoted(name), most=LONGEST_NAME))
        name = self._spelling.setdefault(name.casefold(), name)
        self._first_line.setdefault(name, number)
        self.paths.setdefault(name, [])
        if len(self.paths) > MOST_PLACES:
            raise TooBigError(_("A board may have at most {most} places.").format(most=MOST_PLACES))
        return name

    def _join(self, here: str, there: str) -> None:
        if there in self.paths[here]:
            return
        if here in self._reached_from(there):
            problem = _(
                "The arrow from {here} to {there} makes a loop, so a game might never end. "
                "Remove it or turn it round."
            )
            raise MatchwitsError(problem.format(here=quoted(here), there=quoted(there)))
        self.paths[here].append(there)
        if sum(map(len, self.paths.values())) > MOST_ARROWS:
            raise TooBigError(_("A board may have at most {most} arrows.").format(most=MOST_ARROWS))

    def _reached_from(self, start: str) -> list[str]:
        reached = [start]
        for place in reached:
            reached.extend(to for to in self.paths[place] if to not in reached)
        return reached

    def _finish(self) -> None:
        if not self.paths:
            raise MatchwitsError(
                _("The board has no paths. Write them like this: gate -> pond, oak")
            )
        if self.start and self.start.casefold() not in self._spelling:
            problem = _("No path starts from {name}. Check its spelling.")
            raise _on_line(self._start_line, problem.format(name=quoted(self.start)))
        pointed_at = {to for onward in self.paths.values() for to in onward}
        sources = [place for place in self.paths if place not in pointed_at]
        self.start = self._spelling[(self.start or sources[0]).casefold()]
        reached = self._reached_from(self.start)
        # Most often a misspelt name, which would quietly change who wins.
        for place in sources:
            if place != self.start and not (
                self._start_line and self.start in self._reached_from(place)
            ):
                problem = _("No arrow leads to {name}. Check its spelling, or add an arrow.")
                raise _on_line(self._first_line[place], problem.format(name=quoted(place)))
        self.paths = {place: self.paths[place] for place in reached}


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()
