"""The board and its pieces, for a table and for the floor."""

from math import ceil
from string import ascii_lowercase as LETTERS

from matchwits._i18n import _, either
from matchwits.catalogue import scene_for
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Nim
from matchwits.kit._blocks import Block, drawn_sheet
from matchwits.kit._cutouts import GAP, Strip, cards, together_on_a_page
from matchwits.kit._ink import SERIF, SHADE, piece
from matchwits.kit._labels import Picture, noughts_grid, pawn_grid
from matchwits.kit.order import Order
from matchwits.kit.settings import Size
from matchwits.scenes.paths import TALL, PathScene
from matchwits.scenes.piles import LadderScene, PileScene, chilli, thing
from matchwits.scenes.scene import counter
from matchwits.scenes.squares import CELL, GridScene, PawnScene
from matchwits.scenes.svg import INK, fit, place, tag, text

MOST_PAPER_THINGS = 60  # beyond this, a class uses real ones
MOST_FLOOR_PAGES = 60
SMALLEST_SCALE = 0.25  # millimetres to a unit of the drawing: a counter needs somewhere to stand
TILE = 180
GOLD = "#ffe98f"


def table_top(order: Order) -> list[Strip]:
    scene, room = scene_for(order.game), order.room
    if (steps := ladder_steps(order)) and not isinstance(scene, LadderScene):
        return _long_ladder(steps, room)
    if isinstance(scene, PileScene):
        wide = Size(23, 23) if scene.round else Size(8.8, 32)
        return cards(_("pieces"), _things(scene, wide), wide, room) if has_pieces(order) else []
    if isinstance(scene, GridScene):
        board, kinds = _grid(scene), _men(scene)
        rows = ceil(len(kinds) / 8)
        side = min(32, int(room.width / ceil(len(kinds) / rows)))
        board_room = Size(room.width, room.height - GAP - rows * side - 1)
        size = Size(*[min(side, int(CELL * board.scale_for(board_room) * 0.8))] * 2)
        men = [_man(kind, size) for kind in kinds]
    elif isinstance(scene, LadderScene | PathScene):
        board, size = _route(scene), Size(18, 18)
        board_room, men = Size(room.width, room.height - GAP - 19), [counter(9, 9, 7.5)]
    else:
        return []
    if board.scale_for(board_room) < SMALLEST_SCALE:
        return [*_in_parts(board, room), *cards(_("pieces"), men, size, room)]
    tall = board.height * board.scale_for(board_room)
    drawn = tag("g", board.centred(0, 0, Size(room.width, tall)), font_family=SERIF)
    note = _("Cut off the pieces, and keep the board whole.")
    strips = [Strip("", drawn, tall, note), *cards("", men, size, room)]
    return [together_on_a_page(_("board and pieces"), strips)]


def ladder_steps(order: Order) -> int:
    game = order.game
    return game.piles[0] if isinstance(game, Nim) and game.picture == "ladder" else 0


def _long_ladder(steps: int, room: Size) -> list[Strip]:
    """Too tall to draw as a ladder, so it is a track of numbered squares."""
    size = Size(18, 18)
    cells = [text(left, 9, 9, fit(left, 8, 17)) for left in range(steps, -1, -1)]
    note = _("Move the counter along the rows, counting down to 0.")
    track = cards(_("board"), cells, size, room, note)
    return [*track, *cards(_("pieces"), [counter(9, 9, 7.5)], size, room)]


def _in_parts(board: Picture, room: Size) -> list[Strip]:
    """A board that is too big for one page."""
    scale, strips = max(SMALLEST_SCALE, min(0.4, room.width / board.width)), []
    wide, tall = round(room.width / scale), round(room.height / scale)
    corners = [
        (x, y) for y in range(0, int(board.height), tall) for x in range(0, int(board.width), wide)
    ]
    if len(corners) > MOST_FLOOR_PAGES:
        raise TooBigError(
            _(
                "This board would take over {most} pages. Leave it out, or use a smaller one."
            ).format(most=MOST_FLOOR_PAGES)
        )
    for x, y in corners:
        high = min(room.height, (board.height - y) * scale)
        frame = {"width": room.width, "height": high}
        window = tag("svg", board.body, viewBox=f"{x} {y} {wide} {high / scale:.1f}", **frame)
        edge = tag("rect", fill="none", stroke="#888", stroke_width=0.15, **frame)
        note = _("Row {row}, column {column}. Cut out the parts and tape them together.")
        note = note.format(row=y // tall + 1, column=x // wide + 1)
        strips.append(Strip(_("board"), tag("g", window + edge, font_family=SERIF), high, note))
    return strips


def has_pieces(order: Order) -> bool:
    scene = scene_for(order.game)
    return not isinstance(scene, PileScene) or sum(scene.game.piles) <= MOST_PAPER_THINGS


def _things(scene: PileScene, size: Size) -> list[str]:
    scale = min(size) / 46 if scene.round else size.height / 88
    shapes = [thing(scene.game.picture, index) for index in range(sum(scene.game.piles))]
    shapes += [chilli()] * scene.round
    return [place(shape, size.width / 2, size.height / 2, scale) for shape in shapes]


def _men(scene: GridScene) -> str:
    return "W" * scene.game.columns + "B" * scene.game.columns if _pawns(scene) else "XXXXXOOOO"


def _pawns(scene: GridScene) -> bool:
    return isinstance(scene, PawnScene)


def _man(kind: str, size: Size) -> str:
    return piece(kind, size.width / 2, size.height / 2, size.width / 100)


def _grid(scene: GridScene) -> Picture:
    """With its letters and numbers, and a faint pawn wherever one starts."""
    game, rim = scene.game, 14
    body = pawn_grid(scene, 1.2) if isinstance(scene, PawnScene) else noughts_grid(2)
    for index, cell in enumerate(game.start.board):
        if cell != ".":
            x, y = scene.centre(index, 0)
            body += tag("g", piece(cell, x, y, 0.26), opacity=0.45)
    wide, tall = game.columns * CELL, game.rows * CELL
    for column in range(game.columns):
        body += text(LETTERS[column], (column + 0.5) * CELL, tall + rim / 2, 11)
    for row in range(game.rows):
        body += text(game.rows - row, -rim / 2, (row + 0.5) * CELL, 11)
    return Picture(place(body, rim, 2), wide + 2 * rim, tall + rim + 4, 11)


def _route(scene: LadderScene | PathScene) -> Picture:
    if isinstance(scene, LadderScene):
        x, y = scene.spot(scene.top)
        body = scene.squares({}) + text(_("start"), x + 12, y, 15)
    else:
        x, y = scene.spots[scene.game.first_place]
        body = scene.places([]) + text(_("start"), x, y - TALL / 2 - 9, 13)
    return Picture(place(body, 0, -8), scene.width, scene.height - 16, 15)


def floor(order: Order) -> list[Block]:
    """One square or piece to a page."""
    scene, big = scene_for(order.game), Size(TILE, TILE)
    squares: list[str] = []
    if isinstance(scene, GridScene):
        game = scene.game
        for index in range(game.rows * game.columns):
            row, column = divmod(index, game.columns)
            shaded = _pawns(scene) and (game.rows - row + column) % 2
            squares.append(_tile(game.square(index), "", SHADE if shaded else "#fff"))
        pieces, size = [_man(kind, Size(115, 115)) for kind in _men(scene)], Size(115, 115)
    elif isinstance(scene, PileScene) and not ladder_steps(order):
        _check_floor(sum(scene.game.piles) // 4)
        size = Size(90, 90) if scene.round else Size(45, 200)
        pieces = _things(scene, size)
    else:
        pieces, size = [counter(TILE / 2, TILE / 2, 70)], big
        if steps := ladder_steps(order):
            words = {0: _("target"), steps: _("start")}
            for left in range(steps, -1, -1):
                squares.append(_tile(str(left), words.get(left, ""), "#fff" if left else GOLD))
        elif isinstance(scene, PathScene):
            for name, onward in scene.game.arrows.items():
                ways = "→ " + either(list(onward)) if onward else ""
                squares.append(_tile(name, ways, "#fff" if onward else GOLD))
        else:
            raise MatchwitsError(_("This game has no drawing, so it has no floor board."))
    _check_floor(len(squares))
    note = _("Lay these out like the table-top board, and tape them down.")
    strips = cards(_("Floor board"), squares, big, order.room, note)
    strips += cards(_("Floor pieces"), pieces, size, order.room, _("Cut along the lines."))
    return [drawn_sheet(each.name, each.body, order.room, note=each.note) for each in strips]


def _tile(name: str, caption: str, fill: str) -> str:
    edge = {"fill": fill, "stroke": INK, "stroke_width": 4}
    body = tag("rect", x=2, y=2, width=TILE - 4, height=TILE - 4, **edge)
    body += text(name, TILE / 2, TILE / 2 - 10 * bool(caption), fit(name, 70, TILE - 25))
    body += text(caption, TILE / 2, TILE - 35, fit(caption, 24, TILE + 20))
    return tag("g", body, font_family=SERIF)


def _check_floor(pages: int) -> None:
    if pages > MOST_FLOOR_PAGES:
        raise TooBigError(
            _("A floor board for this game would take over {most} pages. Leave it out.").format(
                most=MOST_FLOOR_PAGES
            )
        )
