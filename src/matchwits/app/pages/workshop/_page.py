"""The workshop: grow a program from score-keeper to unbeatable player."""

from matchwits._i18n import N_
from matchwits.app.core.page import Action, Page
from matchwits.app.pages.workshop import _check as _workshop_check
from matchwits.app.pages.workshop import _run as _workshop_run
from matchwits.app.pages.workshop import _sheets as _workshop_sheets
from matchwits.app.pages.workshop._state import Workshop, WorkshopVisit, here
from matchwits.app.pages.workshop._view import view


def _on_latest_text(action: Action[Workshop]) -> Action[Workshop]:
    def act(visit: WorkshopVisit) -> None:
        _workshop_sheets.keep_draft(visit)
        here(visit)
        action(visit)

    return act


_ACTIONS = {**_workshop_run.ACTIONS, **_workshop_sheets.ACTIONS, **_workshop_check.ACTIONS}

page = Page(
    "workshop",
    N_("Workshop"),
    Workshop,
    view,
    regions=(
        "extras",
        "stairs",
        "tip",
        "helps",
        "controls",
        "mark",
        "people",
        "status",
        "console",
        "news",
        "names",
    ),
    styles=("workshop.css",),
    scripts=("workshop.js", "workshop-python.js", "workshop-indent.js"),
    actions={name: _on_latest_text(action) for name, action in _ACTIONS.items()},
)
