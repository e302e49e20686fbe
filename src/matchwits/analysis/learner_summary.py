"""What an experiment on learners found."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from matchwits.analysis.lanes import Lane
from matchwits.analysis.stats import Interval, mean_interval, wilson
from matchwits.catalogue import describe
from matchwits.learning.log import Score
from matchwits.learning.opponents import opponent_name


class Career(NamedTuple):
    """How one learner got on."""

    training: Score
    tests: list[Score]  # one for each checkpoint
    unbeatable: bool | None  # at the end. None if no proof was looked for


@dataclass(frozen=True, kw_only=True)
class LearnerPoint:
    """All the learners after so many games, each tested at its best against the yardstick."""

    game: int
    mean: float  # of their scores: wins minus losses, in 100 test games
    low: float  # the 10th percentile of the scores
    middle: float
    high: float  # the 90th
    win_rate: float  # in the test games
    draw_rate: float
    loss_rate: float
    win_low: float  # the 95% interval for `win_rate`
    win_high: float
    loss_low: float
    loss_high: float


@dataclass(frozen=True, kw_only=True)
class LearnerExperiment:
    """Many learners that began alike, each trained with its own luck, and tested on the way."""

    label: str
    learner: str
    settings: dict[str, Any]
    game: dict[str, str]
    against: str  # in training
    yardstick: str  # in the tests
    seat: str | None  # None for first and second by turns
    machines: int  # the learners that finished
    games: int  # of training, for each
    test_games: int  # for each, at each point of the curve
    seed: int
    wins: int  # in all the training. Against "self", these are the first player's
    draws: int
    losses: int
    win_rate: float  # this and the rest are from the last test
    draw_rate: float
    loss_rate: float
    win_interval: Interval  # 95%
    score: float
    score_interval: Interval | None  # 95%, for that mean
    unbeatable: float | None  # the share proved so. None if too big to prove, or a lost seat
    interrupted: bool
    curve: tuple[LearnerPoint, ...] = field(repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        return asdict(self)


def summary(
    lane: Lane, careers: Sequence[Career], checkpoints: list[int], seed: int, interrupted: bool
) -> LearnerExperiment:
    tests = list(zip(*(career.tests for career in careers), strict=True))
    curve = tuple(map(_point, checkpoints, tests))
    wins, draws, losses = map(sum, zip(*(career.training for career in careers), strict=True))
    proofs, last = [career.unbeatable for career in careers], curve[-1]
    low, high = _rate([2 * each.wins + each.draws for each in tests[-1]], lane.test_games, 2)
    return LearnerExperiment(
        label=lane.label,
        learner=lane.kind.name,
        settings=lane.settings,
        game=describe(lane.game).stored(),
        against=opponent_name(lane.opponent),
        yardstick=opponent_name(lane.yardstick),
        seat=lane.seat and lane.seat.value,
        machines=len(careers),
        games=last.game,
        test_games=lane.test_games,
        seed=seed,
        wins=wins,
        draws=draws,
        losses=losses,
        win_rate=last.win_rate,
        draw_rate=last.draw_rate,
        loss_rate=last.loss_rate,
        win_interval=(last.win_low, last.win_high),
        score=last.mean,
        score_interval=(200 * low - 100, 200 * high - 100) if len(careers) > 1 else None,
        unbeatable=None if None in proofs else proofs.count(True) / len(proofs),
        interrupted=interrupted,
        curve=curve,
    )


def _point(game: int, tests: Sequence[Score]) -> LearnerPoint:
    each, count = tests[0].games, len(tests)
    wins, draws, losses = zip(*tests, strict=True)
    scores = sorted(100 * (test.wins - test.losses) / each for test in tests)
    (win_low, win_high), (loss_low, loss_high) = _rate(wins, each), _rate(losses, each)
    return LearnerPoint(
        game=game,
        mean=100 * (sum(wins) - sum(losses)) / (each * count),
        low=scores[count // 10],
        middle=(scores[count // 2] + scores[~(count // 2)]) / 2,
        high=scores[~(count // 10)],
        win_rate=sum(wins) / (each * count),
        draw_rate=sum(draws) / (each * count),
        loss_rate=sum(losses) / (each * count),
        win_low=win_low,
        win_high=win_high,
        loss_low=loss_low,
        loss_high=loss_high,
    )


def _rate(counts: Sequence[int], games: int, each: int = 1) -> Interval:
    """The interval for a share of the points, where a game has `each` to give.

    It comes from how the learners differ, but is never narrower than the luck of the games allows.
    """
    count, points = len(counts), games * each
    low, high = wilson(sum(counts) / (points * count), games * count)
    if between := mean_interval(sum(counts), sum(n * n for n in counts), count):
        low, high = min(low, between[0] / points), max(high, between[1] / points)
    return max(0.0, low), min(1.0, high)
