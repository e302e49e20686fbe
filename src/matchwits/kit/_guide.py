"""The teacher's guide: how long it takes, how to coach, what to ask, and what to watch for."""

from math import ceil

from matchwits._i18n import _, ngettext, together
from matchwits.analysis import Forecast
from matchwits.analysis.forecasts import CHAIN_WORK, SIMULATION_WORK, forecast_within, why_never
from matchwits.analysis.lesson import MINUTES, PACE
from matchwits.analysis.result import Method
from matchwits.analysis.rounding import chance_by, enough_between, round_mean
from matchwits.kit import _blocks as b
from matchwits.kit._key import verdict
from matchwits.kit.order import Order
from matchwits.learning import Machine, preset
from matchwits.learning.layout import NEVER
from matchwits.learning.opponents import read_opponent

# A kit needs three forecasts and must be quick.
QUICK_WORK = SIMULATION_WORK // 5
# The most colours for which an exact answer is likely to be found in time.
EXACT_UP_TO = {"random": 24, "perfect": 55, "coach": 55}


def guide_sheet(order: Order) -> b.SheetBlock:
    about = order.say(
        _(
            "Pupils build a machine from boxes and {beads}. It knows which moves are allowed, and "
            "picks one by luck. After each game they change its {beads} by a fixed rule."
        )
    )
    blocks: list[b.Content] = [
        f"{about} {verdict(order)}",
        b.heading(_("How long it takes")),
        *_timings(order.machine),
        b.heading(_("How to coach")),
        b.bullets(*_coaching(order)),
        b.heading(_("Questions to discuss")),
        b.steps(*[[b.bold(question), answer] for question, answer in _questions(order).items()]),
    ]
    if mistakes := [_with_figures(_(each), order) for each in order.words.mistakes]:
        blocks += [b.heading(_("Mistakes in the published lesson")), b.bullets(*mistakes)]
    credit = b.small(_(order.description.preset.credit))
    return b.sheet(_("Teacher’s guide"), *blocks, credit, largest=12.5)


def _with_figures(mistake: str, order: Order) -> str:
    """Fill in figures for the published machine, whatever was changed in this one."""
    machine = preset(order.description.preset.name, seed=0)
    if "{empty}" in mistake or "{left}" in mistake:
        machine.train("coach", until_unbeatable=True)
    held = {name: sum(beads.values()) for name, beads in machine.boxes.items()}
    return mistake.format(
        boxes=len(held),
        never=together([box.name for box in machine.beads.layout.boxes if box.turn == NEVER]),
        empty=together([name for name, n in held.items() if not n]),
        left=sum(held.values()),
    )


def _forecast(machine: Machine, against: str) -> Forecast:
    # `pass_back` multiplies the ways in which the beads can end up.
    size = len(machine.beads.layout.beads) * (1 + 2 * machine.rule.pass_back)
    chain_work = CHAIN_WORK if size <= EXACT_UP_TO[against] else 0
    return forecast_within(machine, read_opponent(against), chain_work, QUICK_WORK)


def _timings(machine: Machine) -> list[b.Content]:
    if machine.unbeatable:
        return [_("This machine is unbeatable already. Challenge the class to find out why.")]
    if obstacle := why_never(machine):
        return [obstacle]
    pupils = {
        "random": _("Play by luck"),
        "perfect": _("Play their best"),
        "coach": _("Coach it (see below)"),
    }
    found = {against: _forecast(machine, against) for against in pupils}
    pace = _("Times allow {pace:g} games a minute, after the machine is built.").format(pace=PACE)
    if all(each.expected_games is None for each in found.values()):
        luck = found["random"]
        marks = [game for game in (5, 30, 120, 500) if game <= luck.horizon] or [1]
        head = [_("Against pupils who play by luck"), *(_("Game {n:,}").format(n=n) for n in marks)]
        times = [_("Time so far"), *map(_minutes, marks)]
        wins = [_("The machine wins about"), *(_win_rate(luck, n) for n in marks)]
        advice = _(
            "Do not expect an unbeatable machine in one lesson. Share one machine, keep it "
            "for a term or a fair, and watch the chart."
        )
        table = b.table(head, [times, wins], (0, *[1] * len(marks)))
        return [advice, table, b.small(f"{pace} {luck.how}")]
    head = [
        _("If pupils…"),
        _("Games until it is unbeatable"),
        _("Time for the average pair"),
        _("Time for 9 pairs in 10"),
        _("Pairs done in {n} minutes").format(n=MINUTES),
    ]
    rows = [[pupils[against], *_figures(each)] for against, each in found.items()]
    how = _("Where a row says “about”, all its figures come from simulated machines.")
    if all(each.method == Method.EXACT for each in found.values()):
        how = _("The figures are worked out exactly.")
    return [b.table(head, rows, (0, 1.05, 1.25, 1.3, 0.95)), b.small(f"{pace} {how}")]


def _win_rate(ahead: Forecast, game: int) -> str:
    """Averaged over nearby games, since few machines were simulated."""
    near = range(max(1, game - 4 - game // 3), min(ahead.horizon, game + 4 + game // 3) + 1)
    return f"{5 * round(20 * sum(map(ahead.win_rate, near)) / len(near))}%"


def _figures(ahead: Forecast) -> list[str]:
    expected, simulated = ahead.expected_games, ahead.method != Method.EXACT
    if expected is None:
        games = _("too many to tell") if simulated else _("it may never be")
    elif simulated:
        expected = round_mean(expected, ahead.games_interval)
        games = _("about {n:,.0f}").format(n=expected)
    else:
        games = f"{expected:,.0f}"
    usual = _minutes(None if expected is None else ceil(expected / PACE), roughly=simulated)
    return [games, usual, _nine_in_ten(ahead), chance_by(ahead, int(MINUTES * PACE))]


def _nine_in_ten(ahead: Forecast) -> str:
    """A short run says little about its slowest machines, so it gives a range."""
    low, high = enough_between(ahead, 0.9, PACE)
    if low == high or low is None:
        return _minutes(low, roughly=bool(ahead.machines))
    if high is None:
        return _("over {time}").format(time=_minutes(low))
    return _("{low:,} to {time}").format(low=low, time=_minutes(high))


def _minutes(minutes: int | None, *, roughly: bool = False) -> str:
    if minutes is None:
        return "–"
    time = ngettext("{n:,} minute", "{n:,} minutes", minutes).format(n=minutes)
    return _("about {time}").format(time=time) if roughly else time


def _coaching(order: Order) -> list[str]:
    tips = [
        order.say(
            _(
                "A bad {bead} only goes when it is drawn and the machine then loses. So let "
                "pupils look in the boxes, steer the game to a box that still holds one, and then "
                "play to win."
            )
        ),
        order.say(
            _(
                "A run of wins proves nothing. If the machine keeps winning, have pupils try a "
                "move that they have not tried yet. The answer key shows which {beads} still have "
                "to go."
            )
        ),
        order.say(
            _(
                "The usual mistake is to lose track of whose turn it is, and take away a good "
                "{bead}. Have each {bead} stay beside its box until the game ends. Matchwits’ "
                "Check page finds any that went wrongly."
            )
        ),
    ]
    sharing = order.say(
        _(
            "If several games share one machine and the {bead} to blame has gone already, take "
            "nothing away. Going further back would punish a good move."
        )
    )
    return [*tips, sharing] if order.machine.rule.pass_back else tips


def _questions(order: Order) -> dict[str, str]:
    seat = _(
        "Whoever can force a win keeps that power, so a machine in the losing seat cannot become "
        "unbeatable. It can still learn to profit from mistakes, if its boxes never empty."
    )
    if order.layout.value[order.layout.start] == 0:
        seat = _("Best play is a draw, so it could learn never to lose from either seat.")
    return {
        _("Where is what it has learnt?"): order.say(
            _(
                "In which {beads} are in which boxes. Nobody wrote down a strategy, and it has "
                "no idea why its moves work."
            )
        ),
        _("Which moves does it learn first?"): _(
            "Those near the end of a game, where a mistake is punished at once. Earlier moves "
            "come right later."
        ),
        _("Why do two pairs’ machines differ?"): order.say(
            _(
                "They drew different {beads} and met different moves. Any AI is shaped by the "
                "examples that it is given."
            )
        ),
        _("What if it swapped seats?"): seat,
        _("Could boxes learn chess?"): _(
            "There are far too many positions. Bigger AIs must carry what they learn over to "
            "positions that they have never seen."
        ),
    }
