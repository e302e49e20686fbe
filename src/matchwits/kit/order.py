"""Everything a teacher has asked for, checked before any work is done."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil

from matchwits._i18n import _, one_line
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import NoughtsAndCrosses
from matchwits.games.nim import is_one_pile
from matchwits.kit import settings
from matchwits.kit._labels import label as draw_label
from matchwits.kit.settings import LABEL_SIZES, Size
from matchwits.kit.stock import Stock
from matchwits.learning import Box, Machine
from matchwits.sheets.colours import Colours

MOST_BOXES = 4000
MOST_ARROWS = 15_000
MOST_PAGES = 1500
# Lettering in millimetres: what we aim for, what a crowded label settles for, and what we allow.
CLEAR, READABLE, SMALLEST = 1.9, 1.3, 0.9
BIG_LABELS = (LABEL_SIZES["cup"], Size(62, 79), Size(93, 119), Size(186, 238))


class Order:
    def __init__(
        self,
        machine: Machine,
        *,
        pairs: int | str = 1,
        paper: str = "a4",
        label: str | None = None,
        parts: str | Iterable[str] = settings.USUAL_PARTS,
        colours: Colours = None,
        counters: bool = False,
        title: str | None = None,
    ) -> None:
        self.machine, self.game, self.boxes = machine, machine.game, machine.beads.layout.boxes
        self.pairs, self.paper = settings.read_pairs(pairs), settings.read_paper(paper)
        self.room, self.parts = settings.room_on(self.paper), settings.read_parts(parts)
        self.title = settings.read_title(title or "") or _usual_title(machine)
        _check_size(machine)
        self.stock = Stock(machine, colours, counters)
        self.label = settings.read_label(label, self.paper) if label else self._best_label()
        if "labels" in self.parts:
            if self._lettering(self.label) < SMALLEST:
                raise MatchwitsError(
                    _(
                        "This machine's labels would be too small to read at {size}. "
                        "Choose a bigger label, or a smaller game."
                    ).format(size=self.label)
                )
            check_pages(self.label_pages(self.label) * self.pairs)

    @property
    def groups(self) -> list[list[Box]]:
        """The boxes, move by move. With one pile there is one group, in the order of the piles."""
        if is_one_pile(self.game):
            return [self.boxes]
        return [list(boxes) for _turn, boxes in groupby(self.boxes, lambda box: box.turn)]

    def grid(self, size: Size) -> tuple[int, int]:
        """How many fit across a page, and down it."""
        return int(self.room.width // size.width), int(self.room.height // size.height)

    def label_pages(self, size: Size) -> int:
        across, down = self.grid(size)
        signs = len(self.groups) if len(self.groups) > 1 else 0
        return ceil((len(self.boxes) + signs) / (across * down))

    def _best_label(self) -> Size:
        """The biggest label that needs no more paper than the smallest clear one."""
        clear = [size for size in LABEL_SIZES.values() if self._lettering(size) >= CLEAR]
        if clear:
            return min(clear, key=self.label_pages)
        return next((s for s in BIG_LABELS if self._lettering(s) >= READABLE), BIG_LABELS[-1])

    def _lettering(self, size: Size) -> float:
        """Measured on the fullest boxes and those with the longest names."""

        def crowding(box: Box) -> int:
            return len(box.beads) * (4 + max(len(bead.move) for bead in box.beads))

        worst = max(self.boxes, key=crowding), max(self.boxes, key=lambda box: len(box.name))
        return min(draw_label(self.machine, self.stock, box, size).lettering for box in worst)


def check_pages(pages: int) -> None:
    if pages > MOST_PAGES:
        raise TooBigError(
            _(
                "That would take at least {pages:,} pages, and the limit is {most:,}. "
                "Print for fewer pairs, or choose smaller labels."
            ).format(pages=pages, most=MOST_PAGES)
        )


def _check_size(machine: Machine) -> None:
    boxes, arrows = len(machine.beads.layout.boxes), len(machine.beads.layout.beads)
    if not boxes:
        raise MatchwitsError(
            _("This machine never has a choice, so it has no boxes. Try a longer game.")
        )
    if boxes > MOST_BOXES or arrows > MOST_ARROWS:
        raise TooBigError(
            _(
                "This machine is too big to print: it has {boxes:,} boxes and {arrows:,} arrows. "
                "The limit is {most:,} boxes and {most_arrows:,} arrows. "
                "Try a smaller board or pile."
            ).format(boxes=boxes, arrows=arrows, most=MOST_BOXES, most_arrows=MOST_ARROWS)
        )


def _usual_title(machine: Machine) -> str:
    game = machine.game
    if isinstance(game, NoughtsAndCrosses):
        return _("MENACE: a machine that learns noughts and crosses")
    return one_line(_("{game}: a machine that learns").format(game=game.title))
