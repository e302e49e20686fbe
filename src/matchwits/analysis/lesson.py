"""Will the machines finish learning before the bell, and what would help?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import accumulate
from math import ceil, comb, isfinite
from typing import Any

from matchwits._i18n import _, ngettext, quoted
from matchwits.analysis._course import coasting, course_for
from matchwits.analysis._result import Forecast
from matchwits.analysis._tally import run_within, work_per_game
from matchwits.analysis.forecasts import forecast
from matchwits.analysis.stats import Interval, percent
from matchwits.errors import MatchwitsError
from matchwits.games import Hexapawn, Nim
from matchwits.games.nim import is_one_pile
from matchwits.learning import RULES, Machine
from matchwits.learning.opponents import Opponent, opponent_name, read_opponent
from matchwits.parsing.settings import read_number
from matchwits.players import Player

MINUTES, PAIRS, PACE = 15, 15, 2.0
MOST_MINUTES, MOST_PAIRS, MOST_PACE = 600, 500, 60
GOOD_ENOUGH = 0.9
TRIAL_WORK = 80_000
FEWEST_MACHINES = 30  # a trial with fewer says too little

Change = tuple[str, dict[str, str], Opponent]


@dataclass(frozen=True)
class Suggestion:
    """A change to the lesson, and a pair's chance of finishing with it (simulated)."""

    sentence: str
    chance: float
    settings: dict[str, str]  # for `Machine.changed`
    against: str
    minutes: float


@dataclass(frozen=True)
class LessonPlan:
    """Each pair trains a machine of its own, at `pace` games a minute."""

    minutes: float
    pairs: int
    pace: float
    games: int  # for each pair
    chance: float  # that one pair's machine is unbeatable by the end
    expected_pairs: float
    likely_pairs: tuple[int, int]  # the 10th and 90th percentile
    sentence: str
    suggestions: tuple[Suggestion, ...]  # the most helpful first
    forecast: Forecast

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON, without the forecast."""
        found = {name: value for name, value in vars(self).items() if name != "forecast"}
        return found | {"suggestions": [asdict(each) for each in self.suggestions]}


def lesson_plan(
    machine: Machine,
    against: Player | str = "random",
    *,
    minutes: float | str = MINUTES,
    pairs: int | str = PAIRS,
    pace: float | str = PACE,
    exact: bool = False,
    seed: int = 0,
) -> LessonPlan:
    """How many pairs will have an unbeatable machine in time. `pace` is in games a minute."""
    lesson, opponent = read_lesson(minutes, pairs, pace), read_opponent(against)
    return plan_with(
        forecast(machine, opponent, exact=exact, seed=seed), machine, opponent, *lesson
    )


def read_lesson(minutes: object, pairs: object, pace: object) -> tuple[float, int, float]:
    return (
        _read_amount(minutes, _("The number of minutes"), MOST_MINUTES),
        read_number(pairs, _("The number of pairs"), 1, MOST_PAIRS),
        _read_amount(pace, _("The pace, in games a minute,"), MOST_PACE),
    )


def plan_with(
    ahead: Forecast, machine: Machine, opponent: Opponent, minutes: float, pairs: int, pace: float
) -> LessonPlan:
    games = int(minutes * pace + 1e-9)
    chance = ahead.chance_unbeatable(games)
    low, high = _likely(pairs, chance)
    time = ngettext("{n:g} minute", "{n:g} minutes", 1 if minutes == 1 else 2).format(n=minutes)
    sentence = ngettext(
        "In {time}, each pair plays {games:,} game, at {pace:g} a minute.",
        "In {time}, each pair plays {games:,} games, at {pace:g} a minute.",
        games,
    ).format(time=time, pace=pace, games=games)
    sentence += " " + _verdict(pairs, chance, ahead.chance_interval(games), low, high)
    if games > ahead.horizon and chance < 0.999 and ahead.chance_ever is None:
        sentence += " " + _("Only the first {games:,} games were simulated.").format(
            games=ahead.horizon
        )
    suggestions = []
    if chance < GOOD_ENOUGH:
        suggestions = _suggestions(machine, opponent, games, minutes, chance)
        enough = ahead.games_for(GOOD_ENOUGH)
        if enough is not None and (longer := ceil(enough / pace)) <= MOST_MINUTES:
            suggestions.append(
                Suggestion(
                    _("Allow {minutes:,} minutes.").format(minutes=longer),
                    ahead.chance_unbeatable(int(longer * pace + 1e-9)),
                    {},
                    ahead.against,
                    longer,
                )
            )
    return LessonPlan(
        minutes, pairs, pace, games, chance, pairs * chance, (low, high), sentence,
        tuple(suggestions), ahead,
    )  # fmt: skip


def _read_amount(value: object, what: str, most: int) -> float:
    with suppress(ValueError):
        amount = float(str(value).strip().replace(",", "."))
        if isfinite(amount) and 0.01 <= amount <= most:
            return amount
    raise MatchwitsError(
        _("{what} must be a number above 0, up to {most}, not {value}.").format(
            what=what, most=most, value=quoted(value)
        )
    )


def _likely(pairs: int, chance: float) -> tuple[int, int]:
    exactly = (comb(pairs, n) * chance**n * (1 - chance) ** (pairs - n) for n in range(pairs + 1))
    at_most = list(accumulate(exactly))
    low, high = (sum(each < share for each in at_most) for share in (0.1, 0.9))
    return low, high


def _verdict(pairs: int, chance: float, doubt: Interval | None, low: int, high: int) -> str:
    shown = percent(chance)
    if doubt and chance < 0.02:  # too few machines got there for the digits to mean much
        shown = _("under {n}%").format(n=ceil(100 * doubt[1]))
    elif doubt and chance > 0.98:
        shown = _("over {n}%").format(n=int(100 * doubt[0]))
    if pairs == 1:
        sentence = _("The chance that its machine is unbeatable by then is {chance}.")
    elif chance == 0:
        sentence = _("Expect none of the {pairs} pairs to finish.")
    elif pairs * chance < 0.5:
        sentence = _("Expect none of the {pairs} pairs to finish: each has a chance of {chance}.")
    elif pairs * (1 - chance) < 0.5:
        sentence = _("Expect all {pairs} pairs to finish: each has a chance of {chance}.")
    else:
        sentence = _(
            "Expect about {about} of the {pairs} pairs to finish (likely {low} to {high})."
        )
    return sentence.format(
        pairs=pairs, chance=shown, about=round(pairs * chance), low=low, high=high
    )


def _suggestions(
    machine: Machine, opponent: Opponent, games: int, minutes: float, chance: float
) -> list[Suggestion]:
    """Try each change alone. If none is enough, try them all together."""

    def tried(sentence: str, settings: dict[str, str], against: Opponent) -> Suggestion:
        better = _trial(machine, settings, against, games)
        return Suggestion(sentence, better, settings, opponent_name(against), minutes)

    changes = list(_changes(machine, opponent))
    found = [tried(*change) for change in changes]
    if len(changes) > 1 and all(each.chance < GOOD_ENOUGH for each in found):
        sentence = " ".join(sentence for sentence, _settings, _against in changes)
        merged = {key: value for _s, settings, _a in changes for key, value in settings.items()}
        together = tried(sentence, merged, "coach")
        found += [together] if all(together.chance > each.chance + 0.05 for each in found) else []
    helpful = [each for each in found if each.chance > chance + 0.05]
    return sorted(helpful, key=lambda each: -each.chance)


def _changes(machine: Machine, opponent: Opponent) -> Iterator[Change]:
    game, lost_seat = machine.game, machine.beads.layout.value[machine.beads.layout.start] < 0
    if opponent != "coach":
        yield _("Follow the coach’s hints, which draw out the losing beads."), {}, "coach"
    if machine.rule != RULES["sweets"]:
        yield _("Use the rule “sweets”."), {"rule": "sweets"}, opponent
    if isinstance(game, Hexapawn) and game != Hexapawn(3, 3):
        yield _("Play on the 3x3 board."), {"size": "3x3", "seat": "second"}, opponent
    elif pile := _smaller_pile(machine):
        yield _("Start from {pile}.").format(pile=pile), {"pile": str(pile)}, opponent
    elif lost_seat:
        yield (
            _("Let the machine take the other seat."),
            {"seat": machine.seat.other.value},
            opponent,
        )
    if machine.layout == "all" and not isinstance(game, Nim):
        yield _("Let mirror images share a box."), {"layout": "folded"}, opponent


def _smaller_pile(machine: Machine) -> int | None:
    """A start of about half the size, or about 9, from which this seat can win."""
    game, layout = machine.game, machine.beads.layout
    if not is_one_pile(game) or layout.value[layout.start] < 0:
        return None
    wanted = 1 if machine.seat.value == "first" else -1
    half = min(9, (game.piles[0] + 1) // 2)
    for pile in range(max(4, half), min(half + 3, game.piles[0])):
        if layout.value[layout.table.nodes[game.at((pile,), machine.seat)]] == wanted:
            return pile
    return None


def _trial(machine: Machine, settings: dict[str, str], opponent: Opponent, games: int) -> float:
    try:
        course = coasting(
            course_for(machine.changed(**settings) if settings else machine, opponent)
        )
    except MatchwitsError:  # the change does not suit this game or this opponent
        return 0.0
    games = min(games, int(TRIAL_WORK / FEWEST_MACHINES / work_per_game(course)))
    batch = run_within(course, [games], 0, TRIAL_WORK, 2000)
    return len(batch.learnt) / batch.tally.machines
