"""The simulated forecast: as many machines as a budget of work allows."""

from collections import Counter
from itertools import accumulate

from matchwits.analysis._matchup import results_only
from matchwits.analysis._tally import run_batch, run_within, work_per_game
from matchwits.analysis.result import Forecast, Method
from matchwits.analysis.stats import Interval, mean_interval
from matchwits.learning.loop import WINS, Matchup

FARTHEST = 1_000_000  # games
FEWEST_MACHINES = 60  # the horizon is set so that the budget covers this many
MOST_MACHINES = 10_000
TRIAL_MACHINES = 6


def simulated_forecast(matchup: Matchup, work: int, seed: int, *, hopeless: bool) -> Forecast:
    matchup = results_only(matchup)
    horizon = max(1, int(work / FEWEST_MACHINES / work_per_game(matchup)))
    if matchup.skips_wins and not hopeless:
        # Machines that finish stop costing anything, so the slow ones can be followed further.
        trial = run_batch(matchup, [horizon], seed, range(-TRIAL_MACHINES, 0))
        horizon *= 12 if 2 * len(trial.learnt) >= TRIAL_MACHINES else 1
    checkpoints = _widening_checkpoints(min(horizon, FARTHEST))
    tally = run_within(matchup, checkpoints, seed, work, MOST_MACHINES)
    count, wins = tally.machines, [0, *tally.column(WINS)]
    played = [0, *checkpoints]

    def win_rate(since: int, until: int) -> float:
        return (wins[until] - wins[since]) / (played[until] - played[since]) / count

    finishing = Counter(games for games, _losses in tally.learnt)
    steps = sorted({0, *finishing})
    everyone = len(tally.learnt) == count
    games, games_interval = _mean([games for games, _ in tally.learnt] if everyone else [])
    losses, losses_interval = _mean([losses for _, losses in tally.learnt] if everyone else [])
    return Forecast(
        method=Method.SIMULATED,
        machines=count,
        expected_games=games,
        expected_losses=losses,
        games_interval=games_interval,
        losses_interval=losses_interval,
        chance_ever=0.0 if hopeless else None,
        long_run_win_rate=win_rate(max(0, len(checkpoints) - 4), -1),
        _games=tuple(steps),
        _chances=tuple(done / count for done in accumulate(finishing[step] for step in steps)),
        _marks=tuple(checkpoints),
        _win_rates=tuple(win_rate(n, n + 1) for n in range(len(checkpoints))),
    )


def _widening_checkpoints(horizon: int) -> list[int]:
    """Every game at first, then further and further apart."""
    checkpoints = [1]
    while (later := checkpoints[-1] + 1 + checkpoints[-1] // 8) < horizon - horizon // 16:
        checkpoints.append(later)
    return sorted({*checkpoints, horizon})


def _mean(values: list[int]) -> tuple[float | None, Interval | None]:
    if not values:
        return None, None
    interval = mean_interval(sum(values), sum(value * value for value in values), len(values))
    return sum(values) / len(values), interval and (max(0.0, interval[0]), interval[1])
