"""The workshop: grow a program from score-keeper to unbeatable player."""

from matchwits._i18n import N_
from matchwits.app.core.page import Action, Page
from matchwits.app.pages.workshop import _run, _sheets
from matchwits.app.pages.workshop._state import Workshop, WorkshopVisit, arrive
from matchwits.app.pages.workshop._view import view


def _on_latest_text(action: Action[Workshop]) -> Action[Workshop]:
    def act(visit: WorkshopVisit) -> None:
        _sheets.keep_draft(visit)
        arrive(visit)
        action(visit)

    return act


def _open(visit: WorkshopVisit) -> None:
    arrive(visit)
    _run.stated_seed(visit)  # a bad one is refused at once, and not when Run is pressed


def _examine(visit: WorkshopVisit) -> None:
    from matchwits.app.pages.workshop import _check  # the examiner is slow to load

    _check.ACTIONS[visit.action](visit)


_EXAMINING = dict.fromkeys(("check", "examined", "train", "tabulated"), _examine)
_ACTIONS = _run.ACTIONS | _sheets.ACTIONS | _EXAMINING

page = Page(
    "workshop",
    N_("Workshop"),
    Workshop,
    view,
    regions=(
        *("extras", "stairs", "tip", "helps", "controls", "mark"),
        *("people", "status", "console", "news", "names"),
    ),
    styles=("workshop.css",),
    scripts=("workshop.js", "workshop-python.js", "workshop-indent.js"),
    actions={"open": _open} | {name: _on_latest_text(act) for name, act in _ACTIONS.items()},
    after=_run.keep_going,
)
