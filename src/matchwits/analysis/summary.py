"""What an experiment found."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from matchwits.analysis._tally import Engine, Tally
from matchwits.analysis.stats import Interval, mean_interval
from matchwits.learning import Machine, loop
from matchwits.learning.opponents import Opponent, opponent_name


class Setup(NamedTuple):
    """What to try: a row of a sweep, or a lane of a race."""

    label: str
    machine: Machine
    opponent: Opponent


@dataclass(frozen=True, kw_only=True)
class Point:
    """All the machines after so many games. A machine's score is its wins minus its losses."""

    game: int
    mean: float
    low: int  # the 10th percentile of the scores
    middle: int
    high: int  # the 90th
    win_rate: float  # in the games since the point before
    draw_rate: float
    loss_rate: float
    unbeatable: float  # the share of the machines
    dead: float  # the share that resign every game


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """Many machines that began alike, each trained with its own luck."""

    label: str
    against: str
    machines: int  # that finished
    games: int  # for each machine
    seed: int
    wins: int  # in all
    draws: int
    losses: int
    score: float  # the mean of wins minus losses
    score_interval: Interval | None  # 95%, for that mean
    unbeatable: float  # the share of the machines, at the end
    dead: float
    interrupted: bool
    curve: tuple[Point, ...] = field(repr=False)
    engine: Engine = field(compare=False)

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON, and the same whichever engine ran it."""
        return {name: value for name, value in asdict(self).items() if name != "engine"}


def summary(
    setup: Setup, tally: Tally, seed: int, engine: Engine, interrupted: bool = False
) -> Experiment:
    count, games = tally.machines, [0, *tally.checkpoints]
    wins, draws = [0, *tally.column(loop.WINS)], [0, *tally.column(loop.DRAWS)]
    losses = [n * count - won - drawn for n, won, drawn in zip(games, wins, draws, strict=True)]
    unbeatable, dead = tally.column(loop.UNBEATABLE), tally.column(loop.DEAD)

    def rate(totals: list[int], n: int) -> float:
        return (totals[n + 1] - totals[n]) / max(1, (games[n + 1] - games[n]) * count)

    curve = tuple(
        Point(
            game=games[n + 1],
            mean=(wins[n + 1] - losses[n + 1]) / count,
            low=low,
            middle=middle,
            high=high,
            win_rate=rate(wins, n),
            draw_rate=rate(draws, n),
            loss_rate=rate(losses, n),
            unbeatable=unbeatable[n] / count,
            dead=dead[n] / count,
        )
        for n, (low, middle, high) in enumerate(tally.percentiles())
    )
    return Experiment(
        label=setup.label,
        against=opponent_name(setup.opponent),
        machines=count,
        games=games[-1],
        seed=seed,
        wins=wins[-1],
        draws=draws[-1],
        losses=losses[-1],
        score=curve[-1].mean,
        score_interval=mean_interval(wins[-1] - losses[-1], tally.column(loop.SQUARES)[-1], count),
        unbeatable=curve[-1].unbeatable,
        dead=curve[-1].dead,
        interrupted=interrupted,
        curve=curve,
        engine=engine,
    )
