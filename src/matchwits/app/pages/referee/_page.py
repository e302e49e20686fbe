"""The referee: any two players, with the frills of Papert and Solomon's memo."""

from matchwits._i18n import N_
from matchwits.app.core.page import Page
from matchwits.app.pages.referee import _play as _referee_play
from matchwits.app.pages.referee import _setup as _referee_setup
from matchwits.app.pages.referee._state import Table
from matchwits.app.pages.referee._view import view

page = Page(
    "referee",
    N_("Referee"),
    Table,
    view,
    regions=("rivals", "narration", "first", "board", "second", "turn", "frills", "sheet"),
    styles=("referee.css",),
    scripts=("referee.js",),
    actions={**_referee_play.ACTIONS, **_referee_setup.ACTIONS},
)
