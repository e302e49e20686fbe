"""Machines of boxes and beads that learn from their mistakes."""

from matchwits.learning._events import (
    BeadDrawn,
    BeadsChanged,
    BoxOpened,
    BoxRefilled,
    Event,
    GameOver,
    MoveMade,
)
from matchwits.learning._layout import LAYOUTS, Bead, Box
from matchwits.learning._machine import Machine, load, preset
from matchwits.learning._match import Match
from matchwits.learning._opponents import OPPONENTS
from matchwits.learning._presets import PRESETS
from matchwits.learning._rule import RULES, Rule
from matchwits.learning._status import Status
from matchwits.learning._strategy import Strategy
from matchwits.learning._training import Training

__all__ = [
    "LAYOUTS",
    "OPPONENTS",
    "PRESETS",
    "RULES",
    "Bead",
    "BeadDrawn",
    "BeadsChanged",
    "Box",
    "BoxOpened",
    "BoxRefilled",
    "Event",
    "GameOver",
    "Machine",
    "Match",
    "MoveMade",
    "Rule",
    "Status",
    "Strategy",
    "Training",
    "load",
    "preset",
]
