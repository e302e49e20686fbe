"""The referee: any two players, with the frills of Papert and Solomon's memo."""

from matchwits._i18n import N_
from matchwits.app._page import Page
from matchwits.app.pages import _referee_play, _referee_setup
from matchwits.app.pages._referee_state import Table
from matchwits.app.pages._referee_view import view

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
