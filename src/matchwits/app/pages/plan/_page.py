"""The lesson planner: will the machines be unbeatable before the bell?"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from matchwits._i18n import N_, _
from matchwits.analysis import Forecast, LessonPlan
from matchwits.analysis.forecasts import forecast_within
from matchwits.analysis.lesson import MINUTES, PACE, PAIRS, plan_with, read_lesson
from matchwits.app.core.page import Page, Visit, actions_in
from matchwits.app.widgets.opponents import Menu, opponents
from matchwits.draw.boards import look
from matchwits.draw.experiments import forecast_chart, swatch
from matchwits.errors import MatchwitsError
from matchwits.learning.design import Design
from matchwits.learning.machine import build
from matchwits.learning.opponents import read_opponent
from matchwits.parsing.settings import read_word
from matchwits.scenes.beads import cup

# Less than the command line allows itself, so that a tablet answers promptly.
CHAIN_WORK = SIMULATION_WORK = 400_000
MOST_PAIRS = 40
RESULTS = ("narration", "classroom", "forecast", "advice", "about", "minutes", "pairs", "pace")


@dataclass
class PlanSettings:
    minutes: float = MINUTES
    pairs: int = PAIRS
    pace: float = PACE
    against: str = "random"
    from_now: bool = False  # does each pair start with the lab's beads, or with new ones?


@lru_cache(maxsize=32)
def _forecast(design: Design, beads: tuple[int, ...], against: str) -> Forecast:
    machine = build(design, 0)
    machine.edit(dict(enumerate(beads)))
    return forecast_within(machine, read_opponent(against), CHAIN_WORK, SIMULATION_WORK)


def _lesson(visit: Visit[PlanSettings]) -> LessonPlan:
    dials, design = visit.state, visit.machine.design
    machine = visit.machine if dials.from_now else build(design, 0)
    outlook = _forecast(design, tuple(machine.beads.counts), dials.against)
    opponent = read_opponent(dials.against)
    return plan_with(outlook, machine, opponent, dials.minutes, dials.pairs, dials.pace)


def _set(visit: Visit[PlanSettings], typed: dict[str, str]) -> None:
    """Check every dial, with any that were typed in place of those stored."""
    dials, given = visit.state, vars(visit.state) | typed
    dials.minutes, pairs, dials.pace = read_lesson(given["minutes"], given["pairs"], given["pace"])
    dials.pairs = min(pairs, MOST_PAIRS)
    dials.against = read_word(given["against"], _("The opponent"), opponents(visit.machine.game))


def _repair(visit: Visit[PlanSettings]) -> None:
    try:
        _set(visit, {})
    except MatchwitsError:  # only settings are stored here, so there is no work to lose
        visit.state = PlanSettings()


class View:
    def __init__(self, visit: Visit[PlanSettings]) -> None:
        game, boxes = visit.machine.game, visit.machine.beads.layout.boxes
        self.dials, self.lesson, self.most_pairs = visit.state, _lesson(visit), MOST_PAIRS
        beads = max((box.beads for box in boxes), key=len, default=())[:4]
        looks = [(look(game, bead), 1) for bead in beads]
        self.cups = {True: cup(looks[:1]), False: cup(looks)}  # by whether the pair has finished
        self.chart = forecast_chart(self.lesson.forecast, self.lesson.games, (520, 230))
        self.swatch, self.opponents = swatch, Menu(game, visit.state.against)


def do_adjust(visit: Visit[PlanSettings]) -> None:
    _set(visit, visit.args)
    visit.regions = RESULTS  # redrawing a slider would drop it in mid-drag


def do_start_from(visit: Visit[PlanSettings]) -> None:
    visit.state.from_now = visit.text("beads") == "now"


def do_try(visit: Visit[PlanSettings]) -> None:
    _repair(visit)
    with suppress(IndexError):  # a second tap, after the list has changed
        chosen = _lesson(visit).suggestions[visit.number("number", _("The suggestion"), 0, 99)]
        visit.state.against, visit.state.minutes = chosen.against, chosen.minutes
        if chosen.settings:
            visit.slot.replace(visit.machine.changed(**chosen.settings))
        visit.focus("dial-minutes")


page = Page(
    "plan",
    N_("Plan a lesson"),
    PlanSettings,
    View,
    regions=("masthead", "dials", "narration", "classroom", "forecast", "advice"),
    actions=actions_in(globals()),
    after=_repair,
)
