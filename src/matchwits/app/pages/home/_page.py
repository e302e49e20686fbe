"""The first screen: a picture for each activity."""

from matchwits.app.core.page import NoState, Page, Visit
from matchwits.catalogue import presets
from matchwits.draw import board


class View:
    def __init__(self, visit: Visit[NoState]) -> None:
        offered = presets(visit.own).values()
        self.cards = [(preset, board(preset.game, preset.pictured)) for preset in offered]


page = Page("home", "", NoState, View, styles=())  # the shell has home.css already
