"""Which box and which bead a row of a sheet means."""

import re
from collections.abc import Collection

from matchwits._i18n import _, either, listed, quoted
from matchwits.errors import MatchwitsError
from matchwits.games import Nim
from matchwits.games.game import BoardGame
from matchwits.games.grid import GridGame
from matchwits.learning import Bead, Box
from matchwits.learning.layout import Layout
from matchwits.sheets._columns import Entry
from matchwits.sheets._rows import tidy, whole
from matchwits.sheets.turning import Likeness, likenesses

_BEFORE_NUMBER = re.compile(r"^(?:(?:matchbox|box|cup|label|number|no\.?|#) ?)+", re.IGNORECASE)


def box_words(box: Box) -> str:
    """ "9", or "1 (BBB/W../.WW)"."""
    return box.name if box.name == str(box.number) else f"{box.number} ({box.name})"


def _key(text: str) -> str:
    return tidy(text).casefold()


def _digits(text: str) -> str:
    """All that is sure to be left of piles such as 1,10 once they are taken for a number."""
    return re.sub(r"\D", "", text).strip("0")


class Naming:
    def __init__(self, layout: Layout, colours: dict[int, str], boxes: Collection[str]) -> None:
        """`boxes` is everything written in the column of boxes."""
        self.layout, self.game, self.colours = layout, layout.game, colours
        self.numbered = {box.number: box for box in layout.boxes}
        self.named = {_key(box.name): box for box in layout.boxes}
        self._found: dict[tuple[str, str], list[Likeness]] = {}
        # A board's places may be called 1, 2, 3, so the whole column decides what 2 means.
        self.numbers_first = not all(_key(text) in self.named for text in boxes) and all(
            map(self._by_number, boxes)
        )

    def bead(self, entry: Entry) -> Bead:
        if (entry.box, entry.label) not in self._found:
            self._found[entry.box, entry.label] = self._box(entry)
        ways = self._found[entry.box, entry.label]
        box, text = ways[0].box, entry.move or entry.colour
        bead = self._by_move(ways, entry.move) or self._by_colour(box, text)
        if bead:
            return bead
        choices = listed([f"{b.move} ({self.colours[b.colour_index]})" for b in box.beads])
        if not text:
            problem = _("There is no move or colour. Box {box} has {choices}.")
        else:
            problem = _("Box {box} has no move or colour {text}. Write {choices}.")
        raise MatchwitsError(problem.format(box=box_words(box), text=quoted(text), choices=choices))

    def _box(self, entry: Entry) -> list[Likeness]:
        if not (entry.box or entry.label):
            raise MatchwitsError(_("It does not say which box. Write the number on the label."))
        by_label = self._by_number(entry.label) or self._by_position(entry.label)
        position, number = self._by_position(entry.box), self._by_number(entry.box)
        by_box = number if self.numbers_first and not by_label else position or number
        if entry.label and not by_label:
            raise self._no_box(entry.label)
        if by_label and (not entry.box or self._mangled(entry.box, by_label[0].box)):
            return [way for way in position if way.box is by_label[0].box] or by_label
        if not by_box:
            raise self._no_box(entry.box)
        box = (by_label or by_box)[0].box
        if agreed := [way for way in [*by_box, *number] if way.box is box]:
            return agreed
        raise MatchwitsError(
            _("The label says box {label}, but {text} is box {box}. Put one of them right.").format(
                label=box_words(box), text=quoted(entry.box), box=by_box[0].box.number
            )
        )

    def _mangled(self, text: str, box: Box) -> bool:
        return "," in box.name and _digits(text) == _digits(box.name)

    def _no_box(self, text: str) -> MatchwitsError:
        boxes = self.layout.boxes
        problem = _(
            "This machine has no box {text}. Write a label’s number, from {first} to {last}, "
            "or a position such as {example}."
        )
        return MatchwitsError(
            problem.format(
                text=quoted(text),
                first=boxes[0].number,
                last=boxes[-1].number,
                example=boxes[0].name,
            )
        )

    def _by_number(self, text: str) -> list[Likeness]:
        number = whole(_BEFORE_NUMBER.sub("", text))
        box = None if number is None else self.numbered.get(number)
        return [Likeness(self.layout, box.position, box)] if box else []

    def _by_position(self, text: str) -> list[Likeness]:
        game = self.game
        if box := self.layout.named.get(text) or self.named.get(text.casefold()):
            return likenesses(self.layout, box.position)
        if isinstance(game, GridGame):
            text = re.sub(r"[-_·]", ".", re.sub(r"[|\\,]", "/", text))
        elif isinstance(game, Nim) and len(game.piles) > 1:
            text = re.sub(r"[-./ ,;]+", ",", text.strip("()[]"))
        elif isinstance(game, Nim):
            return []
        try:
            if isinstance(game, BoardGame):
                return likenesses(self.layout, game.position(text, self.layout.seat))
        except MatchwitsError:
            pass
        return []

    def _by_move(self, ways: list[Likeness], text: str) -> Bead | None:
        spellings = [text, re.sub(r"[‐‑–—−:→]|->", "-", text), str(whole(text))] if text else []
        for spelling in spellings:
            for way in ways:
                if way.position == way.box.position and not way.order:
                    slot = self.layout.slots.get((way.box.name, spelling))
                    if slot is not None:
                        return self.layout.beads[slot]
                try:
                    if bead := way.bead(self.game.read_move(way.position, spelling)):
                        return bead
                except MatchwitsError:
                    continue
        return next((bead for bead in ways[0].box.beads if tidy(bead.move) == text), None)

    def _by_colour(self, box: Box, text: str) -> Bead | None:
        """By its name, or by the first letters that are printed on its label."""
        names = {bead: _key(self.colours[bead.colour_index]) for bead in box.beads}
        wanted = text.casefold()
        for spelling in (wanted, re.sub(r"s$| (bead|sweet|counter)s?$", "", wanted)):
            if found := [bead for bead, name in names.items() if name == spelling]:
                return found[0]
        found = [bead for bead, name in names.items() if wanted and name.startswith(wanted)]
        if len(wanted) == 2 and not found:  # a kit marks green and grey Gn and Gy
            found = [
                b for b, name in names.items() if name[0] == wanted[0] and wanted[1] in name[1:]
            ]
        if found[1:]:
            raise MatchwitsError(
                _("{text} could be {colours}. Write the colour in full.").format(
                    text=quoted(text), colours=either([names[bead] for bead in found])
                )
            )
        return found[0] if found else None
