"""The choices that open a class."""

from functools import cache
from typing import Any

from matchwits.app.widgets.settings import form
from matchwits.catalogue import presets
from matchwits.draw import board
from matchwits.games import Game
from matchwits.learning import RULES
from matchwits.learning.design import Design
from matchwits.server.classroom._modes import MODES
from matchwits.server.classroom._render import render


@cache
def setup_page(own: Game[Any] | None, shared: bool) -> str:
    machines = [
        (preset, board(preset.game, preset.pictured), form(preset.game), Design.of(preset))
        for preset in presets(own).values()
    ]
    choices = {"machines": machines, "modes": MODES.values(), "rules": [(r, r) for r in RULES]}
    return render("setup_page.html", name="setup", shared=shared, own=own, **choices)
