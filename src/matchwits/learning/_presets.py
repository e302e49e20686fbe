"""The machines of the published lessons."""

from matchwits._i18n import _
from matchwits.games import Hexapawn, Nim, NoughtsAndCrosses, Seat
from matchwits.games._settings import read_word
from matchwits.learning._design import Design
from matchwits.learning._rule import RULES

DESIGNS = {
    "ladder": Design(Nim(9, picture="ladder"), Seat.FIRST, "folded", RULES["sweets"]),
    "chilli": Design(Nim(9, picture="chilli"), Seat.FIRST, "folded", RULES["sweets"]),
    "cups": Design(Nim(10, last="loses", picture="pens"), Seat.FIRST, "folded", RULES["slips"]),
    "hexapawn": Design(Hexapawn(), Seat.SECOND, "gardner", RULES["sweets"]),
    "menace": Design(NoughtsAndCrosses(), Seat.FIRST, "folded", RULES["michie"]),
    "nim": Design(Nim(21), Seat.FIRST, "folded", RULES["sweets"]),
}
PRESETS = tuple(DESIGNS)


def preset_design(name: str) -> Design:
    return DESIGNS[read_word(name, _("The machine"), PRESETS)]
