"""The exact forecast: means and curves from the chain."""

from itertools import accumulate
from math import ceil

from matchwits.analysis._chain import Budget, Transition, build_chain
from matchwits.analysis._loop import Matchup
from matchwits.analysis._result import Forecast, Method

FARTHEST = 100_000  # games
NEGLIGIBLE = 1e-12  # a state is dropped from the curves once its chance falls below this


def exact_forecast(matchup: Matchup, budget: Budget) -> Forecast:
    transitions = build_chain(matchup, budget)
    games: list[float] = []  # until nothing more can change
    losses: list[float] = []
    chances: list[float] = []
    rates: list[float] = []
    certain: list[bool] = []
    for transition in transitions:
        leave = _leaving(transition)
        if transition.onward:
            games.append((1 + _expected(transition, games)) / leave)
            losses.append((transition.loss + _expected(transition, losses)) / leave)
            chances.append(_expected(transition, chances) / leave)
            rates.append(_expected(transition, rates) / leave)
            certain.append(all(certain[place] for place, _chance in transition.onward))
        else:
            games.append(0.0)
            losses.append(0.0)
            chances.append(float(transition.unbeatable))
            rates.append(transition.win)
            certain.append(transition.unbeatable)
    horizon = min(FARTHEST, 100 + ceil(20 * games[-1]))
    learnt, win_rates = _curves(transitions, horizon, budget)
    return Forecast(
        method=Method.EXACT,
        expected_games=games[-1] if certain[-1] else None,
        expected_losses=losses[-1] if certain[-1] else None,
        chance_ever=1.0 if certain[-1] else chances[-1],
        long_run_win_rate=min(1.0, rates[-1]),
        _games=tuple(range(horizon + 1)),
        _chances=tuple(min(1.0, chance) for chance in learnt),
        _marks=tuple(range(1, horizon + 1)),
        _win_rates=tuple(min(1.0, rate) for rate in win_rates[:horizon]),
    )


def _curves(
    transitions: list[Transition], horizon: int, budget: Budget
) -> tuple[list[float], list[float]]:
    """After 0, 1, 2... games: the chance of being unbeatable, and of winning the next game."""
    learnt, settled_wins, wins = ([0.0] * (horizon + 1) for _ in range(3))
    arrivals = {len(transitions) - 1: [1.0]}
    for place in reversed(range(len(transitions))):
        transition, arriving = transitions[place], arrivals.pop(place, [])
        if not transition.onward:
            _add(settled_wins, arriving, transition.win)
            _add(learnt, arriving, transition.unbeatable)
            continue
        stay, chance, being = 1 - _leaving(transition), 0.0, []
        for new in arriving:
            chance = chance * stay + new
            being.append(chance)
        while chance > NEGLIGIBLE and len(being) <= horizon:
            chance *= stay
            being.append(chance)
        budget.spend(len(being) * (len(transition.onward) + 2) // 12)
        _add(wins, being, transition.win)
        a_game_later = [0.0, *being[:horizon]]
        for other, share in transition.onward:
            _add(arrivals.setdefault(other, []), a_game_later, share)
    _add(wins, list(accumulate(settled_wins)), 1.0)
    return list(accumulate(learnt)), wins


def _add(total: list[float], series: list[float], times: float) -> None:
    total += [0.0] * (len(series) - len(total))
    total[: len(series)] = [was + new * times for was, new in zip(total, series, strict=False)]


# Not sum(): it rounds differently from one Python to the next.
def _leaving(transition: Transition) -> float:
    total = 0.0
    for _place, chance in transition.onward:
        total += chance
    return min(1.0, total)


def _expected(transition: Transition, values: list[float]) -> float:
    total = 0.0
    for place, chance in transition.onward:
        total += chance * values[place]
    return total
