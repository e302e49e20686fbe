"""The first screen: a picture for each activity."""

from typing import Any

from matchwits._i18n import _
from matchwits.app.core.page import NoState, Page, Visit
from matchwits.catalogue import presets
from matchwits.draw import board


def view(visit: Visit[NoState]) -> dict[str, Any]:
    cards = [
        (name, _(preset.title), _(preset.blurb), board(preset.game, preset.pictured))
        for name, preset in presets(visit.own).items()
    ]
    return {"cards": cards}


page = Page("home", "", NoState, view)
