"""The lab: play a machine, train it, and watch it learn."""

from matchwits._i18n import N_
from matchwits.app.core.page import Page
from matchwits.app.pages.lab import _play as _lab_play
from matchwits.app.pages.lab import _tools as _lab_tools
from matchwits.app.pages.lab import _train as _lab_train
from matchwits.app.pages.lab._state import Lab
from matchwits.app.pages.lab._view import view

page = Page(
    "lab",
    N_("Play and train"),
    Lab,
    view,
    regions=(
        "masthead",
        "board",
        "turn",
        "helps",
        "narration",
        "rules",
        "status",
        "boxes",
        "spotlight",
        "score",
        "scrubber",
        "trainer",
        "tools",
    ),
    styles=("lab.css",),
    actions={**_lab_play.ACTIONS, **_lab_train.ACTIONS, **_lab_tools.ACTIONS},
)
