"""Race the rules: a team of new machines for each rule, against the same opponent.

Each team plays all its games in a request of its own. The race is then shown a frame at a time.
"""

from dataclasses import astuple, dataclass, field, fields, replace
from math import hypot

from matchwits._i18n import N_, _
from matchwits._random import fresh_seed
from matchwits.analysis import Point
from matchwits.analysis.experiments import machine_work, run_here
from matchwits.analysis.stats import percent, spread, wilson
from matchwits.analysis.summary import Setup
from matchwits.app.core.page import Page, Visit, actions_in
from matchwits.app.widgets.opponents import Menu, opponents
from matchwits.draw.experiments import pen, scores_chart, share_chart, swatch
from matchwits.errors import MatchwitsError
from matchwits.learning import RULES, Machine, Rule
from matchwits.learning.machine import build
from matchwits.learning.opponents import read_opponent
from matchwits.parsing.settings import read_seed, read_word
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

    @property
    def checkpoints(self) -> list[int]:
        """The number of games played at each frame."""
        return spread(self.games, FRAMES)

    @property
    def running(self) -> bool:
        return bool(self.team) and self.frame < len(self.checkpoints)

    def is_sound(self, rules: int) -> bool:
        points = (point for lane in self.lanes for point in lane.curve)
        return (
            0 <= self.team <= BIGGEST_TEAM
            and 0 <= self.frame <= len(self.checkpoints)
            and len(self.lanes) <= (rules if self.team else 0)
            and (not self.frame or len(self.lanes) == rules)
            and all([p.game for p in lane.curve] == self.checkpoints for lane in self.lanes)
            and all(0 <= lane.margin <= 100 * self.games for lane in self.lanes)
            and all(abs(n) <= self.games for point in points for n in astuple(point))
        )


class Runner:
    """A team, where it is now on the track."""

    def __init__(self, race: Race, number: int, name: str) -> None:
        self.name, self.gist, self.swatch = name, _(GISTS[name]), swatch(number)
        self.cup = cup([(Look(pen(number)[0], number, name[0].upper()), 3)])
        self.now = race.lanes[number].curve[race.frame - 1] if race.frame else None
        means = [point.mean for lane in race.lanes for point in lane.curve] if race.frame else []
        back, front = min([0, *means]), max([1, *means])
        score = self.now.mean if self.now else 0
        self.along = round(100 * (score - back) / (front - back), 1)  # per cent


def _rules(machine: Machine) -> dict[str, Rule]:
    return {**RULES, machine.rule.name: machine.rule}


def _setup(visit: Visit[Race], rule: Rule) -> Setup:
    machine = build(replace(visit.machine.design, rule=rule), 0)
    return Setup(rule.name, machine, read_opponent(visit.state.against))


def _repair(visit: Visit[Race]) -> None:
    """Go back to the start line, unless the stored race is sound and is for this machine."""
    race, link = visit.state, visit.slot.link("race")
    if race.against not in opponents(visit.machine.game) or race.games not in LENGTHS:
        visit.state = Race(machine=link)
    elif race.machine != link or not race.is_sound(len(_rules(visit.machine))):
        visit.state = Race(race.against, race.games, link)


def _said(race: Race, names: list[str]) -> str:
    if not race.team:
        return _("Which rule learns best? A win moves a team on, and a loss moves it back.")
    if race.running:
        return _("They’re off! Each rule has a team of {n} new machines.").format(n=race.team)
    ends = {name: lane.curve[-1] for name, lane in zip(names, race.lanes, strict=True)}
    margins = {name: lane.margin for name, lane in zip(names, race.lanes, strict=True)}
    first, second = sorted(names, key=lambda name: -ends[name].mean)[:2]
    lead = ends[first].mean - ends[second].mean
    if lead > hypot(margins[first], margins[second]):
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


class View:
    def __init__(self, visit: Visit[Race]) -> None:
        race, names = visit.state, list(_rules(visit.machine))
        self.race, self.lengths, self.percent = race, LENGTHS, percent
        self.runners = [Runner(race, number, name) for number, name in enumerate(names)]
        self.said, self.opponents = _said(race, names), Menu(visit.machine.game, race.against)
        curves = [(name, lane.curve) for name, lane in zip(names, race.lanes, strict=False)]
        if not race.frame:  # one point that is never drawn gives the empty charts their scales
            blank = {each.name: 0 for each in fields(Point)}
            curves = [("", [Point(**blank | {"game": race.games, "high": race.games})])]
        self.game = [0, *race.checkpoints][race.frame]
        self.scores = scores_chart(curves, CHART, self.game)
        self.shares = share_chart(curves, "unbeatable", CHART, self.game)


def do_open(visit: Visit[Race]) -> None:
    if visit.state.running:
        visit.then("advance")


def do_choose(visit: Visit[Race]) -> None:
    against = visit.text("against", visit.state.against)
    games = visit.text("games", str(visit.state.games))
    visit.state = Race(
        read_word(against, _("The opponent"), opponents(visit.machine.game)),
        int(read_word(games, _("The number of games"), map(str, LENGTHS))),
        visit.state.machine,
    )


def do_start(visit: Visit[Race]) -> None:
    race = visit.state
    # Michie's rule changes beads after every game, so its machines cost the most.
    cost = machine_work(_setup(visit, RULES["michie"]), race.checkpoints)
    team = min(BIGGEST_TEAM, TEAM_WORK // cost)
    if team < SMALLEST_TEAM:
        raise MatchwitsError(_("That race is too long. Choose fewer games, or a smaller game."))
    seed = read_seed(visit.text("seed")) if visit.text("seed") else fresh_seed()
    visit.state = Race(race.against, race.games, race.machine, seed, team - team % SMALLEST_TEAM)
    visit.then("advance")


def do_advance(visit: Visit[Race]) -> None:
    race, rules = visit.state, list(_rules(visit.machine).values())
    if not race.running:
        return
    if len(race.lanes) < len(rules):
        setup = _setup(visit, rules[len(race.lanes)])
        found = run_here(setup, race.team, race.checkpoints, race.seed)
        margin = found.score_interval[1] - found.score if found.score_interval else 0.0
        race.lanes.append(Lane(list(found.curve), margin))
    else:
        race.frame += 1
    if race.running:
        visit.regions = ("track", "charts")
        visit.then("advance", delay=FRAME_DELAY if race.frame else 0)


def do_skip(visit: Visit[Race]) -> None:
    race = visit.state
    if len(race.lanes) == len(_rules(visit.machine)):
        race.frame = len(race.checkpoints)
    elif race.team:
        do_advance(visit)
        visit.then("skip")


page = Page("race", N_("Race the rules"), Race, View, actions=actions_in(globals()), before=_repair)
