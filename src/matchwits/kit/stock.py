"""What goes in the boxes: sweets, beads, counters or slips, and their colours."""

from collections import Counter
from itertools import chain, count

from matchwits._i18n import ngettext
from matchwits._word import Word
from matchwits.catalogue import describe
from matchwits.draw.boards import look
from matchwits.learning import Bead, Machine
from matchwits.learning.colours import PALETTE, Colour, colour
from matchwits.scenes.beads import Look
from matchwits.sheets.colours import Colours, read_colours

MOST_SWEETS = 100  # a machine with more than this is built with beads
UNKNOWN = "#e6e6e6"
SLIP = 1  # the square among draw's shapes
KNOWN = {each.name: each.rgb for each in PALETTE} | {
    "black": "#26221f", "brown": "#7a4a21", "pink": "#f6a3c4", "grey": "#9a9a9a",
    "gray": "#9a9a9a", "gold": "#d9ab2b", "violet": "#7a4fd6", "lilac": "#c3a6e6",
    "turquoise": "#35c4c0", "cyan": "#35c8e8", "navy": "#1b2d6b", "cream": "#f7eed2",
}  # fmt: skip


class Kind(Word):
    SWEETS = "sweets"
    BEADS = "beads"
    COUNTERS = "counters"
    SLIPS = "slips"


class Stock:
    def __init__(self, machine: Machine, colours: Colours, counters: bool) -> None:
        self.machine, description = machine, describe(machine.game)
        self.numbered, self.counts = description.numbered, machine.beads.counts
        self.chosen = read_colours(colours, machine)
        self.marks = initials(self.chosen)
        self.palette = [Colour(name, _rgb(name)) for name in self.chosen] or PALETTE
        self.grows = max(machine.rule.win, machine.rule.draw, machine.rule.loss) > 0
        if counters:
            self.kind = Kind.COUNTERS
        elif self.numbered and description.kit(machine.layout, food=True).slips:
            self.kind = Kind.SWEETS if self.chosen else Kind.SLIPS
        else:
            self.kind = Kind.BEADS if self.grows or sum(self.counts) > MOST_SWEETS else Kind.SWEETS

    def look(self, bead: Bead) -> Look:
        usual = look(self.machine.game, bead, self.palette)
        if self.kind == Kind.SLIPS:
            return Look("#ffffff", SLIP, usual.mark)
        if self.chosen and not self.numbered:
            return usual._replace(mark=self.marks[bead.colour_index])
        return usual

    def word(self, bead: Bead) -> str:
        return self.chosen[bead.colour_index] if self.chosen else colour(bead.colour_index).word

    def totals(self) -> list[tuple[Bead, int]]:
        """A bead of each colour, and how many like it one machine holds."""
        totals, samples = Counter[int](), {}
        for bead in self.machine.beads.layout.beads:
            totals[bead.colour_index] += self.counts[bead.slot]
            samples[bead.colour_index] = bead
        return [(samples[index], totals[index]) for index in sorted(samples)]

    def amount(self, bead: Bead, n: int) -> str:
        words = {
            Kind.SWEETS: ngettext("{n:,} {colour} sweet", "{n:,} {colour} sweets", n),
            Kind.BEADS: ngettext("{n:,} {colour} bead", "{n:,} {colour} beads", n),
            Kind.COUNTERS: ngettext("{n:,} {colour} counter", "{n:,} {colour} counters", n),
            Kind.SLIPS: ngettext("{n:,} slip marked {take}", "{n:,} slips marked {take}", n),
        }
        return words[self.kind].format(n=n, colour=self.word(bead), take=bead.move)


def initials(names: list[str]) -> list[str]:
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
    known = KNOWN | {each.word.lower(): each.rgb for each in PALETTE}
    return next((known[word] for word in name.lower().split()[::-1] if word in known), UNKNOWN)
