"""The lesson planner: will the machines be unbeatable before the bell?"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from matchwits._i18n import N_, _
from matchwits.analysis import Forecast, LessonPlan
from matchwits.analysis.forecasts import forecast_within
from matchwits.analysis.lesson import MINUTES, PACE, PAIRS, plan_with, read_lesson
from matchwits.analysis.stats import percent
from matchwits.app.core.page import Page, Visit
from matchwits.draw.boards import look
from matchwits.draw.experiments import forecast_chart, swatch
from matchwits.errors import MatchwitsError
from matchwits.games import Nim
from matchwits.learning import OPPONENTS, Machine
from matchwits.learning.design import Design
from matchwits.learning.machine import build
from matchwits.learning.opponents import about_opponent, read_opponent
from matchwits.parsing.settings import read_word
from matchwits.scenes.beads import cup

# Less than the command line allows itself, so that a tablet answers promptly.
CHAIN_WORK = SIMULATION_WORK = 400_000
MOST_PAIRS = 40
RESULTS = ("narration", "classroom", "forecast", "advice", "about", "minutes", "pairs", "pace")


@dataclass
class Plan:
    minutes: float = MINUTES
    pairs: int = PAIRS
    pace: float = PACE
    against: str = "random"
    from_now: bool = False  # does each pair start with the bench's beads, or with new ones?


def opponents(machine: Machine) -> tuple[str, ...]:
    piles = isinstance(machine.game, Nim)
    return tuple(name for name in OPPONENTS if piles or name != "remainder")


@lru_cache(maxsize=32)
def _forecast(design: Design, beads: tuple[int, ...], against: str) -> Forecast:
    machine = build(design, 0)
    machine.beads.put(dict(enumerate(beads)))
    opponent = read_opponent(against)
    return forecast_within(machine, opponent, CHAIN_WORK, SIMULATION_WORK)


def _lesson(visit: Visit[Plan]) -> LessonPlan:
    try:
        _check(visit.state, visit.machine)
    except MatchwitsError:  # only settings are stored here, so there is no work to lose
        visit.state = Plan()
    plan, design = visit.state, visit.machine.design
    machine = visit.machine if plan.from_now else build(design, 0)
    ahead = _forecast(design, tuple(machine.beads.counts), plan.against)
    opponent = read_opponent(plan.against)
    return plan_with(ahead, machine, opponent, plan.minutes, plan.pairs, plan.pace)


def _check(plan: Plan, machine: Machine) -> None:
    plan.minutes, pairs, plan.pace = read_lesson(plan.minutes, plan.pairs, plan.pace)
    plan.pairs = min(pairs, MOST_PAIRS)
    plan.against = read_word(plan.against, _("The opponent"), opponents(machine))


def view(visit: Visit[Plan]) -> dict[str, Any]:
    lesson, machine = _lesson(visit), visit.machine
    boxes = machine.beads.layout.boxes
    beads = max((box.beads for box in boxes), key=len, default=())[:4]
    looks = [(look(machine.game, bead), 1) for bead in beads]
    return {
        "machine": machine,
        "plan": visit.state,
        "lesson": lesson,
        "ahead": lesson.forecast,
        "finished": round(lesson.expected_pairs),
        "cups": {True: cup(looks[:1]), False: cup(looks)},
        "chart": forecast_chart(lesson.forecast, bell=lesson.games, size=(520, 230)),
        "trained": machine.beads.counts != machine.beads.fresh,
        "opponents": [(name, name) for name in opponents(machine)],
        "about": about_opponent(read_opponent(visit.state.against)),
        "most_pairs": MOST_PAIRS,
        "percent": percent,
        "swatch": swatch,
    }


page = Page(
    "plan",
    N_("Plan a lesson"),
    Plan,
    view,
    regions=("masthead", "dials", "narration", "classroom", "forecast", "advice"),
    styles=("plan.css",),
)


@page.action("adjust")
def adjust(visit: Visit[Plan]) -> None:
    plan = visit.state
    given = (visit.text(name, str(getattr(plan, name))) for name in ("minutes", "pairs", "pace"))
    plan.minutes, plan.pairs, plan.pace = read_lesson(*given)
    plan.against = visit.text("against", plan.against)
    _check(plan, visit.machine)
    visit.regions = RESULTS  # redrawing a slider would drop it in mid-drag


@page.action("start-from")
def start_from(visit: Visit[Plan]) -> None:
    visit.state.from_now = visit.text("beads") == "now"


@page.action("try")
def try_suggestion(visit: Visit[Plan]) -> None:
    with suppress(IndexError):  # a second tap, after the list has changed
        chosen = _lesson(visit).suggestions[visit.number("number", _("The suggestion"), 0, 99)]
        visit.state.against, visit.state.minutes = chosen.against, chosen.minutes
        if chosen.settings:
            visit.slot.replace(visit.machine.changed(**chosen.settings))
        visit.focus("dial-minutes")
