"""The festival's curve, drawn to be read from the back of a hall."""

from itertools import accumulate

from matchwits._i18n import _
from matchwits.draw import Svg
from matchwits.draw.chart import LINE_COLOURS, Chart
from matchwits.scenes.svg import INK, tag

STEPS = {"w": 1, "d": 0, "l": -1}
SHADES = {"w": "#1a7340", "d": "#66573f", "l": "#b3202a"}
MOST_DOTS = 60
MOST_POINTS = 1000


def scores(results: str) -> list[int]:
    """Wins less losses, before the first game and after each."""
    return [0, *accumulate(STEPS[result] for result in results)]


def curve(results: str, size: tuple[float, float]) -> Svg:
    heights, games = scores(results), len(results)
    low, high = min(-3, min(heights)), max(3, max(heights))
    margin, width = (high - low) * 0.08, 20
    while width < games * 1.05:  # in steps, so that the line has room to grow into
        width = round(width * 0.15) * 10
    chart = Chart(
        (0, width),
        (low - margin, high + margin),
        size=size,
        font=30,
        up_step=1,
        up_name=_("Up for a win, down for a loss"),
    )
    line = list(enumerate(heights))
    chart.line([*line[: -1 : 1 + games // MOST_POINTS], line[-1]], LINE_COLOURS[0], 10)
    for game in range(1 if games <= MOST_DOTS else games, games + 1):
        (x, y), latest = chart.at(*line[game]), game == games
        chart.body += tag(
            "circle",
            cx=x,
            cy=y,
            r=17 if latest else min(11, size[0] / width / 2.4),
            fill=SHADES[results[game - 1]],
            stroke=INK if latest else "#fff",
            stroke_width=3,
        )
    about = _("The machine's score: {wins:,} won, {draws:,} drawn, {losses:,} lost.")
    wins, draws, losses = map(results.count, STEPS)
    return chart.finish(about.format(wins=wins, draws=draws, losses=losses))
