"""One picture for anything that can be drawn."""

from matchwits._i18n import _
from matchwits.draw.boards import board, box_cup, label
from matchwits.games import Game, Position
from matchwits.learning import Machine
from matchwits.scenes.svg import FAINT, PAPER, Svg, fit, place, svg, tag, text

COLUMNS, WIDE, TALL = 8, 100, 190
MOST_BOXES = 96


def picture(thing: object) -> Svg:
    """A machine's boxes, a position, or a game at its start."""
    if isinstance(thing, Machine):
        return _machine(thing)
    if isinstance(thing, Position):
        return board(thing.game, thing)
    if isinstance(thing, Game):
        return board(thing)
    raise TypeError(
        f"only a machine, a game or a position can be drawn, not {type(thing).__name__}"
    )


def _machine(machine: Machine) -> Svg:
    game, boxes = machine.game, machine.beads.layout.boxes
    about = f"{game.title}. {machine.status.sentence}"
    width = COLUMNS * WIDE + 20
    height = 70 + -(-len(boxes[:MOST_BOXES]) // COLUMNS) * TALL
    body = tag("rect", width=width, height=height, rx=12, fill=PAPER)
    body += text(about, 20, 24, fit(about, 16, width - 40), text_anchor="start")
    for index, box in enumerate(boxes[:MOST_BOXES]):
        row, column = divmod(index, COLUMNS)
        counts = machine.beads.inside(box)
        tile = label(game, box, counts)
        drawing = place(tile.body, 0, 0, 88 / max(tile.width, tile.height))
        drawing += place(box_cup(game, box, counts).body, 0, 92)
        drawing += text(box.number, 3, 162, 11, FAINT)
        body += place(drawing, 16 + column * WIDE, 48 + row * TALL)
    if len(boxes) > MOST_BOXES:
        more = _("…and {count:,} more boxes.").format(count=len(boxes) - MOST_BOXES)
        body += text(more, width / 2, height - 16, 14, FAINT)
    return svg(body, width, height, about)
