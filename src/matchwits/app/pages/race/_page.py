"""Race the rules: a team of new machines for each rule, against the same opponent.

Each team plays all its games in a request of its own. The race is then shown a frame at a time.
"""

from dataclasses import astuple, dataclass, field, replace
from typing import Any

from matchwits._i18n import N_, _
from matchwits._random import fresh_seed
from matchwits.analysis import Point
from matchwits.analysis._course import course_for
from matchwits.analysis._findings import findings
from matchwits.analysis._loop import Course
from matchwits.analysis._tally import even_marks, run_batch
from matchwits.analysis.experiments import machine_work
from matchwits.analysis.stats import percent, wilson
from matchwits.app.core.page import Page, Visit
from matchwits.app.pages.plan._page import opponents
from matchwits.draw.experiments import pen, scores_chart, share_chart, swatch
from matchwits.errors import MatchwitsError
from matchwits.learning import RULES, Machine, Rule
from matchwits.learning.machine import build
from matchwits.learning.opponents import about_opponent, read_opponent
from matchwits.parsing.settings import read_word
from matchwits.scenes.beads import Look, cup

LENGTHS = (30, 100, 300, 1000)
FRAMES, FRAME_DELAY = 34, 80  # milliseconds
TEAM_WORK = 400_000
SMALLEST_TEAM, BIGGEST_TEAM = 5, 200
CHART = (450, 250)

GISTS = {
    "sweets": N_("Eats the last bead after a loss."),
    "slips": N_("The same, but never empties a box."),
    "reward": N_("Like slips, and adds beads for a win."),
    "michie": N_("Rewards or punishes every move."),
    "custom": N_("The rule that you made."),
}


@dataclass
class Lane:
    curve: list[Point] = field(default_factory=list)
    margin: float = 0.0  # half the 95% interval of the final score


@dataclass
class Race:
    against: str = "random"
    games: int = 100
    machine: str = ""  # the address of the machine that the race is for
    seed: int = 0
    team: int = 0  # machines for each rule; 0 until a race starts
    lanes: list[Lane] = field(default_factory=list)
    frame: int = 0


def _rules(machine: Machine) -> dict[str, Rule]:
    return {**RULES, machine.rule.name: machine.rule}


def _course(visit: Visit[Race], rule: Rule) -> Course:
    machine = build(replace(visit.machine.design, rule=rule), 0)
    return course_for(machine, read_opponent(visit.state.against))


def _race(visit: Visit[Race]) -> Race:
    """The stored race, if it is sound and is for this machine. Otherwise the start line."""
    race, link = visit.state, visit.slot.link("race")
    if race.against not in opponents(visit.machine) or race.games not in LENGTHS:
        race = Race()
    marks = even_marks(race.games, FRAMES)
    sound = (
        race.machine == link
        and 0 <= race.team <= BIGGEST_TEAM
        and 0 <= race.frame <= len(marks)
        and (race.team or not race.lanes)
        and len(race.lanes) <= len(_rules(visit.machine))
        and (not race.frame or len(race.lanes) == len(_rules(visit.machine)))
        and all([point.game for point in lane.curve] == marks for lane in race.lanes)
        and all(0 <= lane.margin <= 100 * race.games for lane in race.lanes)
        and all(abs(n) <= race.games for lane in race.lanes for p in lane.curve for n in astuple(p))
    )
    visit.state = race if sound else Race(race.against, race.games, link)
    return visit.state


def _is_over(race: Race) -> bool:
    return race.frame == len(even_marks(race.games, FRAMES))


def _verdict(race: Race, names: list[str]) -> str:
    ends = {name: lane.curve[-1] for name, lane in zip(names, race.lanes, strict=True)}
    margins = {name: lane.margin for name, lane in zip(names, race.lanes, strict=True)}
    first, second = sorted(names, key=lambda name: -ends[name].mean)[:2]
    lead = ends[first].mean - ends[second].mean
    if lead * lead > margins[first] * margins[first] + margins[second] * margins[second]:
        said = _("“{first}” wins the race, {lead:,.1f} points ahead of “{second}”.")
    else:
        said = _("Too close to call between “{first}” and “{second}”: luck could explain the gap.")
    said = said.format(first=first, second=second, lead=lead)
    safest, next_safest = sorted(names, key=lambda name: -ends[name].unbeatable)[:2]
    if not ends[safest].unbeatable:
        return said + " " + _("No machine is unbeatable.")
    least = wilson(ends[safest].unbeatable, race.team)[0]
    if least <= wilson(ends[next_safest].unbeatable, race.team)[1]:
        return said
    most = _("“{rule}” has the most unbeatable machines: {share}.")
    return said + " " + most.format(rule=safest, share=percent(ends[safest].unbeatable))


def view(visit: Visit[Race]) -> dict[str, Any]:
    race, names = _race(visit), list(_rules(visit.machine))
    curves = [(name, lane.curve) for name, lane in zip(names, race.lanes, strict=False)]
    means = [point.mean for _name, curve in curves for point in curve] if race.frame else []
    back, front = min([0, *means]), max([1, *means])
    lanes = []
    for number, name in enumerate(names):
        now = curves[number][1][race.frame - 1] if race.frame else None
        bead = Look(pen(number)[0], number, name[0].upper())
        lanes.append(
            {
                "name": name,
                "gist": _(GISTS[name]),
                "cup": cup([(bead, 3)]),
                "swatch": swatch(number),
                "now": now,
                "along": round(100 * ((now.mean if now else 0) - back) / (front - back), 1),
            }
        )
    game = curves[0][1][race.frame - 1].game if race.frame else 0
    if _is_over(race):
        said = _verdict(race, names)
    elif race.team:
        said = _("They’re off! Each rule has a team of {n} new machines.").format(n=race.team)
    else:
        said = _("Which rule learns best? A win moves a team on, and a loss moves it back.")
    if not race.frame:
        blank = dict.fromkeys(("mean", "low", "middle", "unbeatable", "dead"), 0)
        rates = dict.fromkeys(("win_rate", "draw_rate", "loss_rate"), 0)
        curves = [("", [Point(game=race.games, high=race.games, **blank, **rates)])]
    return {
        "machine": visit.machine,
        "race": race,
        "lanes": lanes,
        "game": game,
        "said": said,
        "running": bool(race.team) and not _is_over(race),
        "scores": scores_chart(curves, upto=game, size=CHART),
        "shares": share_chart(curves, "unbeatable", upto=game, size=CHART),
        "opponents": [(name, name) for name in opponents(visit.machine)],
        "about": about_opponent(read_opponent(race.against)),
        "lengths": LENGTHS,
        "percent": percent,
    }


page = Page(
    "race",
    N_("Race the rules"),
    Race,
    view,
    regions=("narration", "controls", "track", "charts"),
    styles=("race.css",),
)


@page.action("open")
def carry_on(visit: Visit[Race]) -> None:
    race = _race(visit)
    if race.team and not _is_over(race):
        visit.then("advance")


@page.action("choose")
def choose(visit: Visit[Race]) -> None:
    race = _race(visit)
    against = visit.text("against", race.against)
    games = visit.text("games", str(race.games))
    visit.state = Race(
        read_word(against, _("The opponent"), opponents(visit.machine)),
        int(read_word(games, _("The number of games"), tuple(map(str, LENGTHS)))),
        race.machine,
    )


@page.action("start")
def start(visit: Visit[Race]) -> None:
    race = _race(visit)
    # Michie's rule changes beads after every game, so its machines cost the most.
    cost = machine_work(_course(visit, RULES["michie"]), even_marks(race.games, FRAMES))
    team = min(BIGGEST_TEAM, TEAM_WORK // cost)
    if team < SMALLEST_TEAM:
        raise MatchwitsError(_("That race is too long. Choose fewer games, or a smaller game."))
    seed = visit.number("seed", _("The seed"), 0, 10**18) if visit.text("seed") else fresh_seed()
    visit.state = Race(race.against, race.games, race.machine, seed, team - team % SMALLEST_TEAM)
    visit.then("advance")


@page.action("advance")
def advance(visit: Visit[Race]) -> None:
    race, rules = _race(visit), list(_rules(visit.machine).values())
    if not race.team or _is_over(race):
        return
    if len(race.lanes) < len(rules):
        course, marks = _course(visit, rules[len(race.lanes)]), even_marks(race.games, FRAMES)
        tally = run_batch(course, marks, race.seed, range(race.team)).tally
        found = findings(tally, label="", against=race.against, seed=race.seed, engine="plain")
        margin = found.score_interval[1] - found.score if found.score_interval else 0.0
        race.lanes.append(Lane(list(found.curve), margin))
    else:
        race.frame += 1
    if not _is_over(race):
        visit.regions = ("track", "charts")
        visit.then("advance", delay=FRAME_DELAY if race.frame else 0)


@page.action("skip")
def skip(visit: Visit[Race]) -> None:
    race = _race(visit)
    if len(race.lanes) == len(_rules(visit.machine)):
        race.frame = len(even_marks(race.games, FRAMES))
    elif race.team:
        advance(visit)
        visit.then("skip")
