"""The first screen: a picture for each activity."""

from dataclasses import dataclass

from matchwits.app.core.page import NoState, Page, Visit
from matchwits.catalogue import presets
from matchwits.catalogue.description import Preset
from matchwits.draw import Svg, board


@dataclass
class View:
    cards: list[tuple[Preset, Svg]]


def view(visit: Visit[NoState]) -> View:
    return View([(each, board(each.game, each.pictured)) for each in presets(visit.own).values()])


page = Page("home", "", NoState, view)
