"""The lesson planner: will the machines be unbeatable before the bell?"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from matchwits._i18n import N_, _
from matchwits.analysis import Forecast, LessonPlan
from matchwits.analysis.forecasts import forecast_within
from matchwits.analysis.lesson import MINUTES, PACE, PAIRS, plan_with, read_lesson
from matchwits.app.core.page import Page, Visit
from matchwits.app.widgets.opponents import Menu, menu, opponents
from matchwits.draw import Svg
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
class Dials:
    minutes: float = MINUTES
    pairs: int = PAIRS
    pace: float = PACE
    against: str = "random"
    from_now: bool = False  # does each pair start with the lab's beads, or with new ones?


@dataclass
class View:
    dials: Dials
    lesson: LessonPlan
    cups: dict[bool, Svg]  # by whether the pair has finished
    chart: Svg
    swatches: tuple[Svg, Svg]
    opponents: Menu
    most_pairs: int = MOST_PAIRS


@lru_cache(maxsize=32)
def _forecast(design: Design, beads: tuple[int, ...], against: str) -> Forecast:
    machine = build(design, 0)
    machine.edit(dict(enumerate(beads)))
    return forecast_within(machine, read_opponent(against), CHAIN_WORK, SIMULATION_WORK)


def _lesson(visit: Visit[Dials]) -> LessonPlan:
    dials, design = visit.state, visit.machine.design
    machine = visit.machine if dials.from_now else build(design, 0)
    outlook = _forecast(design, tuple(machine.beads.counts), dials.against)
    opponent = read_opponent(dials.against)
    return plan_with(outlook, machine, opponent, dials.minutes, dials.pairs, dials.pace)


def _set(visit: Visit[Dials], typed: dict[str, str]) -> None:
    """Check every dial, with any that were typed in place of those stored."""
    dials, given = visit.state, vars(visit.state) | typed
    dials.minutes, pairs, dials.pace = read_lesson(given["minutes"], given["pairs"], given["pace"])
    dials.pairs = min(pairs, MOST_PAIRS)
    dials.against = read_word(given["against"], _("The opponent"), opponents(visit.machine.game))


def _repair(visit: Visit[Dials]) -> None:
    try:
        _set(visit, {})
    except MatchwitsError:  # only settings are stored here, so there is no work to lose
        visit.state = Dials()


def view(visit: Visit[Dials]) -> View:
    lesson, game, boxes = _lesson(visit), visit.machine.game, visit.machine.beads.layout.boxes
    beads = max((box.beads for box in boxes), key=len, default=())[:4]
    looks = [(look(game, bead), 1) for bead in beads]
    cups = {True: cup(looks[:1]), False: cup(looks)}
    chart = forecast_chart(lesson.forecast, bell=lesson.games, size=(520, 230))
    against = menu(game, visit.state.against)
    return View(visit.state, lesson, cups, chart, (swatch(0), swatch(1)), against)


page = Page(
    "plan",
    N_("Plan a lesson"),
    Dials,
    view,
    regions=("masthead", "dials", "narration", "classroom", "forecast", "advice"),
    styles=("plan.css",),
    after=_repair,
)


@page.action("adjust")
def adjust(visit: Visit[Dials]) -> None:
    _set(visit, visit.args)
    visit.regions = RESULTS  # redrawing a slider would drop it in mid-drag


@page.action("start-from")
def start_from(visit: Visit[Dials]) -> None:
    visit.state.from_now = visit.text("beads") == "now"


@page.action("try")
def try_suggestion(visit: Visit[Dials]) -> None:
    _repair(visit)
    with suppress(IndexError):  # a second tap, after the list has changed
        chosen = _lesson(visit).suggestions[visit.number("number", _("The suggestion"), 0, 99)]
        visit.state.against, visit.state.minutes = chosen.against, chosen.minutes
        if chosen.settings:
            visit.slot.replace(visit.machine.changed(**chosen.settings))
        visit.focus("dial-minutes")
