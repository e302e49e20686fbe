"""Machines of boxes and beads that learn from their mistakes."""

from matchwits.learning.events import (
    BeadDrawn,
    BeadsChanged,
    BoxOpened,
    BoxRefilled,
    Event,
    GameOver,
    MoveMade,
)
from matchwits.learning.layout import LAYOUTS, Bead, Box
from matchwits.learning.machine import Machine, load, preset
from matchwits.learning.match import Match
from matchwits.learning.opponents import OPPONENTS
from matchwits.learning.presets import PRESETS
from matchwits.learning.rule import RULES, Rule
from matchwits.learning.status import Status
from matchwits.learning.strategy import Strategy
from matchwits.learning.training import Training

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
