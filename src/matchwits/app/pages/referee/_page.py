"""The referee: any two players, with the frills of Papert and Solomon's memo."""

from matchwits._i18n import N_
from matchwits.app.core.page import Page
from matchwits.app.pages.referee import _play, _setup
from matchwits.app.pages.referee._state import RefereeState
from matchwits.app.pages.referee._view import view

page = Page(
    "referee",
    N_("Referee"),
    RefereeState,
    view,
    regions=("rivals", "narration", "first", "board", "second", "turn", "frills", "sheet"),
    styles=("referee.css",),
    scripts=("referee.js",),
    actions={**_play.ACTIONS, **_setup.ACTIONS},
    after=_play.call_the_program,
)
