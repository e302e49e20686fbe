"""Charts of forecasts and experiments."""

from collections.abc import Callable, Sequence

from matchwits._i18n import _
from matchwits.analysis import Experiment, Forecast, Point
from matchwits.analysis._result import percent
from matchwits.draw._chart import DASHES, LINE_COLOURS, Chart
from matchwits.draw._svg import INK, PAPER, Svg, fit, place, svg, tag, text

Size = tuple[float, float]
MOST_POINTS = 150


def pen(number: int) -> tuple[str, str | None]:
    """The colour and dashes of the line with this number."""
    return LINE_COLOURS[number % len(LINE_COLOURS)], DASHES[number % len(DASHES)]


def swatch(number: int) -> Svg:
    """A scrap of a line, for a key."""
    colour, dashes = pen(number)
    line = tag("path", d="M2 6H38", stroke=colour, stroke_width=3.5, stroke_dasharray=dashes)
    return svg(line, 40, 12, None, class_="swatch")


def forecast_chart(
    forecast: Forecast, *, bell: int | None = None, size: Size = (640, 300), font: float = 13
) -> Svg:
    """Line 0 is the chance of being unbeatable, and line 1 of winning. `bell` marks a game."""
    last = max(forecast.span(), min(forecast.horizon, round((bell or 0) * 1.15)))
    games = sorted({round(last * n / MOST_POINTS) for n in range(MOST_POINTS + 1)})
    chart = _shares(last, size, font, "")
    if bell is not None and bell <= last:
        x = chart.at(bell, 0)[0]
        lesson = {"width": x - chart.left, "height": chart.bottom - chart.top, "opacity": 0.22}
        chart.body += tag("rect", x=chart.left, y=chart.top, fill="#f2b63c", **lesson)
        chart.line([(bell, 0), (bell, 1)], INK, 1.5, stroke_dasharray="4 3")
        side = 1 if bell < 0.7 * last else -1
        y = chart.at(0, 0.3)[1]
        anchor = "start" if side > 0 else "end"
        chart.body += text(_("the bell"), x + 6 * side, y, font, text_anchor=anchor)
    doubts = [(n, *both) for n in games if (both := forecast.chance_interval(n))]
    if doubts:
        chart.band(doubts, pen(0)[0])
    _line(chart, 1, [(n, forecast.win_rate(n)) for n in games if n])
    _line(chart, 0, [(n, forecast.chance_unbeatable(n)) for n in games])
    about = _("After {games:,} games, the chance that it is unbeatable is {chance}.")
    shown = last if bell is None else bell
    return chart.finish(
        about.format(games=shown, chance=percent(forecast.chance_unbeatable(shown)))
    )


def scores_chart(found: Sequence[Experiment], *, size: Size = (640, 300), font: float = 13) -> Svg:
    """Each experiment's mean score, in a band that holds eight machines in ten."""
    heights = [y for each in found for p in each.curve for y in (p.low, p.mean, p.high)]
    chart = Chart(
        (0, max(each.games for each in found)),
        (min(0, *heights), max(1, *heights)),
        size=size,
        font=font,
        across_name=_("Games played"),
        up_name=_("Wins minus losses"),
        up_step=1,
    )
    for number, each in enumerate(found):
        chart.band([(0, 0, 0), *((p.game, p.low, p.high) for p in each.curve)], pen(number)[0])
    for number, each in enumerate(found):
        _line(chart, number, [(0, 0), *((p.game, p.mean) for p in each.curve)])
    ends = "; ".join(f"{each.label}: {each.score:+,.1f}" for each in found)
    return chart.finish(_("Wins minus losses, on average. {results}").format(results=ends))


def unbeatable_chart(
    found: Sequence[Experiment], *, size: Size = (640, 220), font: float = 13
) -> Svg:
    return _share_chart(found, _("Machines unbeatable"), lambda p: p.unbeatable, size, font)


def experiment_chart(found: Sequence[Experiment]) -> Svg:
    """A figure that can stand alone: the scores, the shares unbeatable and dead, and a key."""
    panels = [scores_chart(found), unbeatable_chart(found)]
    if any(each.dead for each in found):
        panels.append(_share_chart(found, _("Machines dead"), lambda p: p.dead, (640, 180), 13))
    body, y = "", 16.0
    for panel in panels:
        body += place(panel.body, 16, y)
        y += panel.height + 14
    for number, each in enumerate(found):
        words = _("{label} ({machines:,} machines)").format(**vars(each))
        body += place(swatch(number).body, 40, y - 6)
        body += text(words, 90, y, fit(words, 14, 560), text_anchor="start")
        y += 22
    note = _("Lines are means. Bands hold eight machines in ten. Seed {seed}.")
    body += text(
        note.format(seed=found[0].seed), 40, y + 4, 12, text_anchor="start", font_weight=400
    )
    paper = tag("rect", width=672, height=y + 24, fill=PAPER)
    return svg(paper + body, 672, y + 24, _("How the machines learned, game by game."))


def _share_chart(
    found: Sequence[Experiment], name: str, share: Callable[[Point], float], size: Size, font: float
) -> Svg:
    chart = _shares(max(each.games for each in found), size, font, name)
    for number, each in enumerate(found):
        _line(chart, number, [(p.game, share(p)) for p in each.curve])
    ends = "; ".join(f"{each.label}: {percent(share(each.curve[-1]))}" for each in found)
    return chart.finish(f"{name}. {ends}")


def _shares(games: int, size: Size, font: float, name: str) -> Chart:
    return Chart(
        (0, games),
        (0, 1),
        size=size,
        font=font,
        across_name=_("Games played"),
        up_name=name,
        up_format="{:.0%}".format,
    )


def _line(chart: Chart, number: int, data: list[tuple[float, float]]) -> None:
    colour, dashes = pen(number)
    chart.line(data, colour, 3, stroke_dasharray=dashes)
