"""Race the learners. The address says who races at what, so that a link can start a race."""

from collections.abc import Mapping
from functools import reduce
from urllib.parse import urlencode

from matchwits._i18n import N_, _
from matchwits._random import fresh_seed
from matchwits.app.core.learner_shelf import LearnerShelf
from matchwits.app.core.page import Page, actions_in
from matchwits.app.pages.learner_race._state import RaceVisit, Racing
from matchwits.app.pages.learner_race._view import View
from matchwits.app.widgets.learner_games import address, game_named, link
from matchwits.app.widgets.learner_race import (
    FRAME_DELAY,
    TRAINERS,
    USUAL_RACE,
    LearnerRace,
    lengths,
)
from matchwits.errors import LearnerError, MatchwitsError
from matchwits.learners import LEARNERS
from matchwits.learners.kinds import make, read_kind
from matchwits.parsing.settings import read_seed, read_word


def _line_up(visit: RaceVisit, query: Mapping[str, str]) -> None:
    """Read who races, and go back to the start line unless the stored race is that one."""
    game = visit.game = game_named(query, visit.own)
    names = query.get("learners", "beads,weights").split(",")
    chosen = {read_kind(name).name for name in names if name}
    visit.kinds = [kind for kind in LEARNERS if kind in chosen]
    games = query.get("games", str(lengths(game, USUAL_RACE)[-1]))
    visit.games = int(read_word(games, _("The number of games"), map(str, lengths(game))))
    visit.against = read_word(query.get("against", "self"), _("The trainer"), TRAINERS)
    more = {"learners": ",".join(visit.kinds), "games": str(visit.games), "against": visit.against}
    visit.query = address(game, "learner_race", visit.own, **more)
    if visit.state.address != urlencode(visit.query) or not _take_up(visit):
        _back_to_the_start(visit)


def _take_up(visit: RaceVisit) -> bool:
    """Open the stored race's learners. False if there is none, or it makes no sense."""
    race, game = visit.state.race, visit.game
    try:
        visit.learners = race.learners(visit.own)
        reduce(game.after, race.shown, game.start)
    except (KeyError, ValueError):
        return False
    return (
        [(kind, each.name, each.game) for kind, each in visit.learners.items()]
        == [(kind, kind, game) for kind in visit.kinds]
        and len(race.lanes) == len(visit.kinds) > 1
        and (race.games, race.against) == (visit.games, visit.against)
        and 0 <= race.played <= race.games
        and all(tested.is_sound for lane in race.lanes for tested in lane.curve)
        and all(lane.curve or race.running for lane in race.lanes)
    )


def _back_to_the_start(visit: RaceVisit) -> None:
    visit.state = Racing(urlencode(visit.query))
    visit.learners = {kind: make(LEARNERS[kind], visit.game, 0) for kind in visit.kinds}


def prepare(visit: RaceVisit) -> None:
    query = visit.query
    _line_up(visit, query)
    if visit.action == "open" and "start" in query and not visit.request.returning:
        _start(visit, query.get("seed", ""))


def carry_on(visit: RaceVisit) -> None:
    if visit.state.race.running and not visit.state.paused:
        visit.then("advance", delay=FRAME_DELAY)


def _start(visit: RaceVisit, seed: str) -> None:
    if len(visit.kinds) < 2:
        raise MatchwitsError(_("A race needs two learners or more. Choose another."))
    number = read_seed(seed) if seed else fresh_seed()
    race = LearnerRace.start(visit.game, visit.kinds, visit.games, visit.against, number)
    visit.state, visit.learners = Racing(visit.state.address, race), race.learners(visit.own)


def do_start(visit: RaceVisit) -> None:
    _start(visit, visit.text("seed"))


def do_choose(visit: RaceVisit) -> None:
    changes = {name: text for name, text in visit.args.items() if name in ("games", "against")}
    if kind := visit.text("kind"):
        changes["learners"] = ",".join({*visit.kinds} ^ {read_kind(kind).name})
    _line_up(visit, visit.query | changes)


def do_advance(visit: RaceVisit) -> None:
    race = visit.state.race
    try:
        if race.running and not visit.state.paused:
            race.advance(visit.learners)
    except LearnerError as error:
        _back_to_the_start(visit)
        visit.notice = _("The race was called off.") + f" {error}"
    if visit.state.race.running:
        visit.regions = ("board", "chart", "lanes")


def do_cancel(visit: RaceVisit) -> None:
    visit.state.paused = visit.state.race.running


def do_resume(visit: RaceVisit) -> None:
    visit.state.paused = False


def do_adopt(visit: RaceVisit) -> None:
    """Take one of the runners to the Learners page."""
    race = visit.state.race
    for lane in race.lanes:
        if lane.kind == visit.text("kind") and not race.running:
            displaced = LearnerShelf(visit.kept).replace(visit.learners[lane.kind], lane.curve)
            more = {"learner": lane.kind, "raced": "displaced" if displaced else "new"}
            visit.go(link(visit.game, "learners", visit.own, **more))


page = Page(
    "learner_race",
    N_("Race the learners"),
    Racing,
    View,
    RaceVisit,
    styles=("minds.css", "learner_race.css"),
    scripts=("minds.js",),
    actions=actions_in(globals()),
    per_tab=("address", "race", "paused"),
    before=prepare,
    after=carry_on,
)
