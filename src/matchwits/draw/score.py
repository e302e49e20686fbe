"""The lesson's chart: up for each win by the machine, down for each loss."""

from collections.abc import Sequence

from matchwits._i18n import _
from matchwits.draw.boards import look
from matchwits.draw.chart import LINE_COLOURS, Chart
from matchwits.learning import Machine
from matchwits.scenes.beads import bead
from matchwits.scenes.svg import INK, Svg, tag

MOST_BEADS_DRAWN = 60  # beyond this, a lost bead is a dot

Band = Sequence[tuple[float, float, float, float]]  # game, low, middle, high


def games_shown(games: int) -> int:
    """The chart's width in games. It grows in steps, so that the line has room to grow into."""
    width = 30
    while width < games:
        width *= 2
    return width


def score_chart(
    machine: Machine,
    *,
    band: Band = (),
    cursor: int | None = None,
    size: tuple[float, float] = (640, 240),
) -> Svg:
    """Each lost bead is marked. `band` goes behind, and `cursor` points at a game."""
    curve = machine.log.curve()
    line = [(score.games, score.wins - score.losses) for score, _entry in curve]
    heights = [y for _x, y in line] + [y for row in band for y in row[1:]]
    low, high = min(-4, *heights), max(4, *heights)
    margin = (high - low) * 0.06
    chart = Chart(
        (0, games_shown(machine.games)),
        (low - margin, high + margin),
        size=size,
        font=13,
        up_step=1,
    )
    if band:
        chart.band([(game, bottom, top) for game, bottom, _middle, top in band], LINE_COLOURS[5])
    chart.line(line, LINE_COLOURS[0])
    lost = [
        (point, machine.beads.layout.beads[slot])
        for point, (_score, entry) in zip(line, curve, strict=True)
        for slot, gain in (entry.changes if entry else ())
        if gain < 0
    ]
    if len(lost) <= MOST_BEADS_DRAWN:
        stacked: dict[int, int] = {}
        for point, each in lost:
            x, y = chart.at(*point)
            stacked[point[0]] = height = stacked.get(point[0], -1) + 1
            mark = bead(look(machine.game, each), x, y - 9 * height, 7.5)
            chart.body += tag("g", mark, class_="lost-bead")
    else:
        spots = dict.fromkeys(chart.at(*point) for point, _each in lost)
        dots = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in spots)
        chart.body += tag("path", d=dots, stroke="#d62f39", stroke_width=4, stroke_linecap="round")
    if cursor is not None:
        ends = [(cursor, chart.up[0]), (cursor, chart.up[1])]
        chart.line(ends, INK, 1.5, stroke_dasharray="4 3")
    about = _("The machine's score: {wins:,} won, {draws:,} drawn, {losses:,} lost.")
    return chart.finish(about.format(wins=machine.wins, draws=machine.draws, losses=machine.losses))
