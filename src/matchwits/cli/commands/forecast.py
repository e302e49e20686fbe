"""matchwits forecast: how long learning will take, and whether it fits the lesson."""

import json
from typing import Any

import click

from matchwits._i18n import _
from matchwits.analysis import Forecast, LessonPlan, forecast, lesson_plan
from matchwits.analysis.forecasts import why_no_chain
from matchwits.analysis.lesson import MINUTES, PACE, PAIRS
from matchwits.analysis.result import Method, at_game
from matchwits.analysis.rounding import chance_by, enough, outwards, round_mean, share
from matchwits.analysis.stats import Interval
from matchwits.cli.choice import Choice, machine_command
from matchwits.cli.opponents import open_opponent
from matchwits.cli.options import Seed, against_option, json_option
from matchwits.cli.terminal import report
from matchwits.cli.terminal.screen import say
from matchwits.draw.chart import ticks
from matchwits.learning.training import MOST_GAMES
from matchwits.parsing.settings import read_number

BAR = 20  # characters

HELP = _(
    "Forecast how long a machine will take to learn.\n\n"
    "Add --minutes, --pairs or --pace to see how many pairs will finish in a lesson, "
    "and what would help."
)


def _usually(text: str, value: float) -> str:
    """These options have no real default, since giving any of them asks for a plan."""
    return _("{help}  [default: {value:g}]").format(help=text, value=value)


@machine_command(HELP)
@against_option(default="random")
@click.option("--exact", is_flag=True, help=_("Work longer for an exact answer, if there is one."))
@click.option("--games", metavar="N", help=_("Also give the chances after this many games."))
@click.option("--minutes", metavar="M", help=_usually(_("Time spent playing."), MINUTES))
@click.option("--pairs", metavar="N", help=_usually(_("Pairs, each with a machine."), PAIRS))
@click.option("--pace", metavar="G", help=_usually(_("Games a pair plays in a minute."), PACE))
@click.option("--seed", type=Seed(), default=0, metavar="S", help=_("Simulate with other luck."))
@json_option
def command(
    choice: Choice,
    against: str,
    exact: bool,
    games: str | None,
    seed: int,
    as_json: bool,
    **lesson: Any,
) -> None:
    asked = None if games is None else read_number(games, _("The number of games"), 1, MOST_GAMES)
    opened = choice.open()
    opponent = open_opponent(against, choice, opened.game)
    given = {name: value for name, value in lesson.items() if value is not None}
    plan = lesson_plan(opened, opponent, exact=exact, seed=seed, **given) if given else None
    outlook = plan.forecast if plan else forecast(opened, opponent, exact=exact, seed=seed)
    if exact and outlook.method is Method.SIMULATED:
        click.echo(_("There is no exact answer. {how}").format(how=outlook.how), err=True)
    if asked and asked > outlook.horizon and outlook.expected_games is None:
        note = _("The forecast looks {games:,} games ahead. For more, run an experiment.")
        click.echo(note.format(games=outlook.horizon), err=True)
    if as_json:
        extra = {"lesson": plan.as_dict()} if plan else {}
        if asked:
            extra["after"] = at_game(outlook, asked)
        click.echo(json.dumps(outlook.as_dict() | extra))
        return
    report.introduce(opened, opponent)
    if opened.games:
        say(report.record(opened))
    say()
    say(outlook.sentence, "bold")
    if not opened.unbeatable:
        _figures(outlook)
        _by_game(outlook, asked)
        say(outlook.how)
        if not exact and outlook.games_interval and not why_no_chain(opened, opponent):
            say(_("Add --exact to work longer for an exact answer."))
    if plan:
        _lesson(plan)


def _figures(outlook: Forecast) -> None:
    rows = [
        (_("Expected games"), _mean(outlook, outlook.expected_games, outlook.games_interval)),
        (_("Expected losses"), _mean(outlook, outlook.expected_losses, outlook.losses_interval)),
        (_("Median games"), _games_for(outlook, 0.5)),
        (_("90th percentile"), _games_for(outlook, 0.9)),
    ]
    width = max(len(name) for name, _value in rows)
    if lines := [f"  {name:<{width}}  {value}" for name, value in rows if value]:
        say("\n" + "\n".join(lines))


def _mean(outlook: Forecast, value: float | None, interval: Interval | None) -> str | None:
    if value is None:
        return None
    if outlook.method is Method.EXACT:
        return f"{value:,.4f}".rstrip("0").rstrip(".")
    if interval is None:
        return _("about {n:,}").format(n=round(value))
    low, high = outwards(interval)
    return _("about {mean:,} (95% interval {low:,} to {high:,})").format(
        mean=round_mean(value, interval), low=low, high=high
    )


def _games_for(outlook: Forecast, chance: float) -> str | None:
    if not (games := enough(outlook, chance)):
        return None
    return _("about {n:,}").format(n=games) if outlook.machines else f"{games:,}"


def _by_game(outlook: Forecast, asked: int | None) -> None:
    games = {1, *map(int, ticks(1, outlook.span(), 10, 1)), *([asked] if asked else [])}
    names = _("Game"), _("Wins it"), _("Unbeatable by then")
    say()
    say(f"  {names[0]:>10}  {names[1]:>10}  {names[2]}", "bold")
    for game in sorted(games):
        wins, unbeatable = share(outlook, outlook.win_rate(game)), chance_by(outlook, game)
        bar = "#" * round(outlook.chance_unbeatable(game) * BAR)
        line = f"  {game:>10,}  {wins:>10}  {unbeatable:>10} {bar}"
        say(line.rstrip(), "bold" if game == asked else "")
    say()


def _lesson(plan: LessonPlan) -> None:
    say()
    say(plan.sentence, "bold")
    if plan.suggestions:
        say(_("What would help:"))
    for each in plan.suggestions:
        if plan.pairs == 1:
            tenths = round(10 * each.chance)  # its trial may have had only 30 machines
            result = _("Then its chance is about {n} in 10.").format(n=tenths)
        else:
            result = _("Then about {pairs} of the {all} pairs finish.").format(
                pairs=round(each.chance * plan.pairs), all=plan.pairs
            )
        flags = dict(each.settings)
        if each.against != plan.forecast.against:
            flags["against"] = each.against
        if each.minutes != plan.minutes:
            flags["minutes"] = f"{each.minutes:g}"
        say(f"  {each.sentence} {result}")
        say("    " + " ".join(f"--{flag} {value}" for flag, value in flags.items()), "cyan")
