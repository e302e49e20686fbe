"""The exact forecast: means and curves from the chain."""

from collections.abc import Callable
from itertools import accumulate
from math import ceil

from matchwits.analysis._chain import Budget, Chain, Transition
from matchwits.analysis.result import Forecast, Method
from matchwits.learning.loop import Matchup

FARTHEST = 100_000  # games
NEGLIGIBLE = 1e-12  # a state is dropped from the curves once its chance falls below this


def exact_forecast(matchup: Matchup, budget: Budget) -> Forecast:
    transitions = Chain(matchup, budget).transitions()
    games = _expected(transitions, each_game=lambda _step: 1)  # until nothing more can change
    losses = _expected(transitions, each_game=lambda step: step.loss)
    chance = _expected(transitions, at_the_end=lambda step: float(step.unbeatable))
    certain = all(step.onward or step.unbeatable for step in transitions)
    horizon = min(FARTHEST, 100 + ceil(20 * games))
    learnt, win_rates = _curves(transitions, horizon, budget)
    return Forecast(
        method=Method.EXACT,
        expected_games=games if certain else None,
        expected_losses=losses if certain else None,
        chance_ever=1.0 if certain else chance,
        long_run_win_rate=min(1.0, _expected(transitions, at_the_end=lambda step: step.win)),
        _games=tuple(range(horizon + 1)),
        _chances=tuple(min(1.0, chance) for chance in learnt),
        _marks=tuple(range(1, horizon + 1)),
        _win_rates=tuple(min(1.0, rate) for rate in win_rates[:horizon]),
    )


def _expected(
    transitions: list[Transition],
    each_game: Callable[[Transition], float] = lambda _step: 0.0,
    at_the_end: Callable[[Transition], float] = lambda _step: 0.0,
) -> float:
    """The mean of a total, from the machine as it is now until nothing more can change."""
    means: list[float] = []
    for step in transitions:
        later = 0.0
        for place, chance in step.onward:
            later += chance * means[place]
        means.append((each_game(step) + later) / step.leaving if step.onward else at_the_end(step))
    return means[-1]


def _curves(
    transitions: list[Transition], horizon: int, budget: Budget
) -> tuple[list[float], list[float]]:
    """After 0, 1, 2... games: the chance of being unbeatable, and of winning the next game."""
    learnt, settled_wins, wins = ([0.0] * (horizon + 1) for _ in range(3))
    arrivals = {len(transitions) - 1: [1.0]}
    for place in reversed(range(len(transitions))):
        step, arriving = transitions[place], arrivals.pop(place, [])
        if not step.onward:
            _add(settled_wins, arriving, step.win)
            _add(learnt, arriving, step.unbeatable)
            continue
        stay, chance, being = 1 - step.leaving, 0.0, []
        for new in arriving:
            chance = chance * stay + new
            being.append(chance)
        while chance > NEGLIGIBLE and len(being) <= horizon:
            chance *= stay
            being.append(chance)
        budget.spend(len(being) * (len(step.onward) + 2) // 12)
        _add(wins, being, step.win)
        a_game_later = [0.0, *being[:horizon]]
        for other, share in step.onward:
            _add(arrivals.setdefault(other, []), a_game_later, share)
    _add(wins, list(accumulate(settled_wins)), 1.0)
    return list(accumulate(learnt)), wins


def _add(total: list[float], series: list[float], times: float) -> None:
    total += [0.0] * (len(series) - len(total))
    total[: len(series)] = [was + new * times for was, new in zip(total, series, strict=False)]
