"""Race the rules: a team of new machines for each rule, against the same opponent.

Each team plays all its games in a request of its own. The race is then shown a frame at a time.
"""

from dataclasses import replace

from matchwits._i18n import N_, _
from matchwits._random import fresh_seed
from matchwits.analysis.experiments import machine_work, run_here
from matchwits.analysis.summary import Setup
from matchwits.app.core.page import Page, Visit, actions_in
from matchwits.app.pages.race._state import (
    BIGGEST_TEAM,
    LENGTHS,
    SMALLEST_TEAM,
    Lane,
    Race,
    offered,
)
from matchwits.app.pages.race._view import View
from matchwits.app.widgets.opponents import opponents
from matchwits.errors import MatchwitsError
from matchwits.learning import RULES, Rule
from matchwits.learning.machine import build
from matchwits.learning.opponents import read_opponent
from matchwits.parsing.settings import read_seed, read_word

FRAME_DELAY = 80  # milliseconds
TEAM_WORK = 400_000


def _setup(visit: Visit[Race], rule: Rule) -> Setup:
    machine = build(replace(visit.machine.design, rule=rule), 0)
    return Setup(rule.name, machine, read_opponent(visit.state.against))


def _repair(visit: Visit[Race]) -> None:
    """Go back to the start line, unless the stored race is sound and is for this machine."""
    race, link = visit.state, visit.slot.link("race")
    if race.against not in opponents(visit.machine.game) or race.games not in LENGTHS:
        visit.state = Race(machine=link)
    elif race.machine != link or not race.is_sound(len(race.rules(visit.machine))):
        visit.state = replace(race.at_the_start(), machine=link)


def _carry_on(visit: Visit[Race]) -> None:
    if visit.state.running and "next" not in visit.reply:
        visit.then("advance", delay=FRAME_DELAY if visit.state.frame else 0)


def do_choose(visit: Visit[Race]) -> None:
    race = visit.state = visit.state.at_the_start()
    against, games = visit.text("against", race.against), visit.text("games", str(race.games))
    race.against = read_word(against, _("The opponent"), opponents(visit.machine.game))
    race.games = int(read_word(games, _("The number of games"), map(str, LENGTHS)))


def do_pick(visit: Visit[Race]) -> None:
    race = visit.state = visit.state.at_the_start()
    rule = read_word(visit.text("rule"), _("The rule"), offered(visit.machine))
    race.left_out = [name for name in race.left_out if name != rule]
    if not visit.text("racing"):
        race.left_out.append(rule)


def do_start(visit: Visit[Race]) -> None:
    race = visit.state = visit.state.at_the_start()
    if len(race.rules(visit.machine)) < 2:
        raise MatchwitsError(_("A race needs two rules or more. Tick another."))
    # Michie's rule changes beads after every game, so its machines cost the most.
    cost = machine_work(_setup(visit, RULES["michie"]), race.checkpoints)
    team = min(BIGGEST_TEAM, TEAM_WORK // cost)
    if team < SMALLEST_TEAM:
        raise MatchwitsError(_("That race is too long. Choose fewer games, or a smaller game."))
    race.seed = read_seed(visit.text("seed")) if visit.text("seed") else fresh_seed()
    race.team = team - team % SMALLEST_TEAM


def do_advance(visit: Visit[Race]) -> None:
    race = visit.state
    rules = list(race.rules(visit.machine).values())
    if not race.running:
        return
    if len(race.lanes) < len(rules):
        setup = _setup(visit, rules[len(race.lanes)])
        found, learnt = run_here(setup, race.team, race.checkpoints, race.seed)
        margin = found.score_interval[1] - found.score if found.score_interval else 0.0
        race.lanes.append(Lane(list(found.curve), margin, learnt))
    else:
        race.frame += 1
    if race.running:
        visit.regions = ("track", "charts")


def do_skip(visit: Visit[Race]) -> None:
    race = visit.state
    if not race.running:
        return
    if len(race.lanes) == len(race.rules(visit.machine)):
        race.frame = len(race.checkpoints)
    else:
        do_advance(visit)
        visit.then("skip")


def do_cancel(visit: Visit[Race]) -> None:
    if visit.state.running:
        visit.state = visit.state.at_the_start()
        visit.notice = _("The race was called off.")


page = Page(
    "race",
    N_("Race the rules"),
    Race,
    View,
    actions=actions_in(globals()),
    before=_repair,
    after=_carry_on,
)
