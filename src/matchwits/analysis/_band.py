"""Where the score of a typical machine goes: the band behind a live chart."""

from functools import lru_cache

from matchwits._i18n import _
from matchwits.analysis._matchup import matchup_for, results_only
from matchwits.analysis._tally import run_within, work_per_game
from matchwits.analysis.stats import spread
from matchwits.learning import Machine
from matchwits.learning.design import Design
from matchwits.learning.machine import build
from matchwits.learning.opponents import Opponent, is_built_in, read_opponent
from matchwits.parsing.settings import read_number
from matchwits.players import Player

WORK = 50_000
MOST_WORK = 200_000  # for long runs, which would otherwise rest on too few machines
FEWEST_MACHINES, MOST_MACHINES = 20, 400
MOST_POINTS = 60

Percentiles = tuple[int, int, int, int]


def band(machine: Machine, against: Player | str, games: int) -> list[Percentiles]:
    """(game, low, middle, high): the 10th, 50th and 90th percentile of wins minus losses.

    It is for a new machine with this one's game and rule, from game 0, thinned to 61 points.
    The work is bounded, so for thousands of games the band may stop short.
    """
    opponent = read_opponent(against)
    games = read_number(games, _("The number of games"), 0, 10**12)
    points = _remembered if is_built_in(opponent) else _band
    return [(0, 0, 0, 0), *(points(machine.design, opponent, games) if games else ())]


def _band(design: Design, opponent: Opponent, games: int) -> list[Percentiles]:
    matchup = results_only(matchup_for(build(design, 0), opponent))
    each = FEWEST_MACHINES * work_per_game(matchup)
    games = max(1, min(games, int(MOST_WORK / each)))
    checkpoints = spread(games, MOST_POINTS)
    tally = run_within(matchup, checkpoints, 0, max(WORK, int(games * each)), MOST_MACHINES)
    return [(game, *scores) for game, scores in zip(checkpoints, tally.percentiles(), strict=True)]


_remembered = lru_cache(maxsize=64)(_band)
