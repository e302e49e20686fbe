"""The first screen: a picture for each activity."""

from typing import Any

from matchwits._i18n import _
from matchwits.app._bench import Bench, base_design
from matchwits.app._page import NoState, Page, Visit
from matchwits.draw import board

# A game under way makes a better picture than an empty board.
OPENINGS = {"hexapawn": ("b1-b2",), "menace": ("b2", "a3", "c3"), "ladder": ("3",)}


def view(visit: Visit[NoState]) -> dict[str, Any]:
    blurbs = {
        "hexapawn": _("Beat it until you can’t."),
        "ladder": _("Race it to the top."),
        "chilli": _("Dodge the chilli."),
        "cups": _("Leave it the last pen."),
        "nim": _("Take the last stick."),
        "menace": _("Noughts and crosses."),
        "board": _("Paths that branch."),
    }
    cards = []
    for slot, name in Bench.names().items():
        game = base_design(slot).game
        position = game.start
        for move in OPENINGS.get(slot, ()):
            position = game.after(position, move)
        cards.append((slot, name, blurbs[slot], board(game, position)))
    return {"cards": cards}


page = Page("home", "", NoState, view)
