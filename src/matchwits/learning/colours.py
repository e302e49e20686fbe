"""Bead colours: the usual ones, and a teacher's own."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from matchwits._i18n import N_, _, one_line, quoted
from matchwits.errors import MatchwitsError

Colours = Sequence[str] | str | None  # as they would be typed

LONGEST_NAME = 20
MOST_COLOURS = 100


class Colour(NamedTuple):
    name: str
    word: str  # the name in the reader's language
    letter: str  # stands for it on a black-and-white copy
    rgb: str


# Printed kits depend on this order, so it never changes. No two share an initial.
USUAL = {
    N_("purple"): "#8347c4",
    N_("red"): "#d62f39",
    N_("green"): "#1d8646",
    N_("orange"): "#f28c18",
    N_("blue"): "#1f6fd0",
    N_("yellow"): "#f5cf1d",
    N_("white"): "#fbfbf7",
    N_("chocolate"): "#6f4324",
    N_("silver"): "#aab2bb",
    N_("magenta"): "#c9218c",
    N_("teal"): "#0b7f83",
    N_("lime"): "#a5d627",
}
KNOWN = USUAL | {_(name).lower(): rgb for name, rgb in USUAL.items()} | {
    "black": "#26221f", "brown": "#7a4a21", "pink": "#f6a3c4", "grey": "#9a9a9a",
    "gray": "#9a9a9a", "gold": "#d9ab2b", "violet": "#7a4fd6", "lilac": "#c3a6e6",
    "turquoise": "#35c4c0", "cyan": "#35c8e8", "navy": "#1b2d6b", "cream": "#f7eed2",
}  # fmt: skip
UNKNOWN = "#e6e6e6"


def colour(index: int) -> Colour:
    """One of the usual colours. After the twelfth they come round again: "purple 2", "red 2"..."""
    lap, place = divmod(index, len(USUAL))
    name, number = [*USUAL][place], str(lap + 1) if lap else ""
    word = f"{_(name)} {number}".strip()
    return Colour(f"{name} {number}".strip(), word, word[0].upper() + number, USUAL[name])


def palette(names: Sequence[str], needed: int) -> list[Colour]:
    """`needed` colours: these and then, if they run out, usual ones that are unlike them."""
    names = names[:needed]
    letters = initials(names)
    own = [Colour(n, n, letter, _rgb(n)) for n, letter in zip(names, letters, strict=True)]
    return [*islice(chain(own, _unlike(own)), needed)]


def _unlike(own: list[Colour]) -> Iterator[Colour]:
    names = {each.name.casefold() for each in own}
    letters = {each.letter for each in own} | {each.letter[0] for each in own}
    for usual in map(colour, count()):
        if usual.letter not in letters and names.isdisjoint((usual.name, usual.word.casefold())):
            yield usual


def initials(names: Sequence[str]) -> list[str]:
    """Names that share an initial get a second letter that the others lack: Gn and Gy."""
    marks: list[str] = []
    for name in names:
        first, rest = name[0].upper(), [c for c in name[1:].lower() if c.isalnum()]
        rivals = [other.lower() for other in names if other != name and other[0].upper() == first]
        own = [c for c in rest if not any(c in rival for rival in rivals)]
        second_word = [word[0].lower() for word in name.split()[1:]]
        seconds = chain([] if rivals else [""], second_word, own, rest, map(str, count(2)))
        marks.append(next(first + each for each in seconds if first + each not in marks))
    return marks


def _rgb(name: str) -> str:
    """ "Dark blue" is drawn blue. A name we do not know, such as "lemon", is drawn pale grey."""
    return next((KNOWN[word] for word in name.lower().split()[::-1] if word in KNOWN), UNKNOWN)


def read_colours(colours: Sequence[str] | str) -> tuple[str, ...]:
    """A teacher's colours, which replace the usual ones in order."""
    if isinstance(colours, str):
        between = r"[,;]" if re.search(r"[,;]", colours) else r"\s"
        # The last two of a list may be joined by "and".
        parts = re.split(rf"{between}|(?<![^\s,;])and\s(?=[^,;]*$)", colours, flags=re.IGNORECASE)
        colours = [part.strip().rstrip(".") for part in parts]
    names = [name for name in map(one_line, colours) if name]
    if len(names) > MOST_COLOURS:
        raise MatchwitsError(_("Give at most {most} colours.").format(most=MOST_COLOURS))
    for index, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            problem = _("The colour {name} is too long. Use at most {most} letters.")
            raise MatchwitsError(problem.format(name=quoted(name), most=LONGEST_NAME))
        if name.casefold() in (earlier.casefold() for earlier in names[:index]):
            problem = _("The colour {name} is there twice. Each move needs a different colour.")
            raise MatchwitsError(problem.format(name=quoted(name)))
    return tuple(names)
