"""The lab: play a machine, train it, and watch it learn."""

from matchwits._i18n import N_
from matchwits.app._page import Page
from matchwits.app.pages import _lab_play, _lab_tools, _lab_train
from matchwits.app.pages._lab_state import Lab
from matchwits.app.pages._lab_view import view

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
