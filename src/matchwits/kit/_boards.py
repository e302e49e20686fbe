"""The board and its pieces, for a table and for the floor."""

from math import ceil
from string import ascii_lowercase as LETTERS

from matchwits._i18n import _, either
from matchwits.draw._boards import scene_for
from matchwits.draw._paths import TALL, PathScene
from matchwits.draw._piles import LadderScene, PileScene, chilli, thing
from matchwits.draw._scene import counter
from matchwits.draw._squares import CELL, GridScene, PawnScene
from matchwits.draw._svg import INK, fit, place, tag, text
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.kit._blocks import Block, drawn_sheet
from matchwits.kit._cutouts import GAP, Strip, cards, together_on_a_page
from matchwits.kit._ink import SERIF, SHADE, piece
from matchwits.kit._labels import Picture, noughts_grid, pawn_grid
from matchwits.kit._order import Order
from matchwits.kit._settings import Size

MOST_PAPER_THINGS = 60  # beyond this, a class uses real ones
MOST_FLOOR_PAGES = 60
TILE = 180
GOLD = "#ffe98f"


def table_top(order: Order) -> list[Strip]:
    scene, room = scene_for(order.game), order.room
    if isinstance(scene, PileScene):
        wide = Size(23, 23) if scene.round else Size(8.8, 32)
        return cards(_("pieces"), _things(scene, wide), wide, room) if has_pieces(order) else []
    if isinstance(scene, GridScene):
        board, kinds = _grid(scene), _men(scene)
        rows = ceil(len(kinds) / 10)
        side = min(32, int(room.width / ceil(len(kinds) / rows)))
        board_room = Size(room.width, room.height - GAP - rows * side - 1)
        size = Size(*[min(side, int(CELL * board.scale_for(board_room) * 0.8))] * 2)
        men = [_man(kind, size) for kind in kinds]
    elif isinstance(scene, LadderScene | PathScene):
        board, size = _route(scene), Size(18, 18)
        board_room, men = Size(room.width, room.height - GAP - 19), [counter(9, 9, 7.5)]
    else:
        return []
    tall = board.height * board.scale_for(board_room)
    drawn = tag("g", board.centred(0, 0, Size(room.width, tall)), font_family=SERIF)
    note = _("Cut off the pieces, and keep the board whole.")
    strips = [Strip("", drawn, tall, note), *cards("", men, size, room)]
    return [together_on_a_page(_("board and pieces"), strips)]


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
    elif isinstance(scene, PileScene):
        _check_floor(sum(scene.game.piles) // 4)
        size = Size(90, 90) if scene.round else Size(45, 200)
        pieces = _things(scene, size)
    else:
        pieces, size = [counter(TILE / 2, TILE / 2, 70)], big
        if isinstance(scene, LadderScene):
            words = {0: _("target"), scene.top: _("start")}
            for left in range(scene.top, -1, -1):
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
    body += text(name, TILE / 2, TILE / 2 - 10 * bool(caption), fit(name, 70, TILE))
    body += text(caption, TILE / 2, TILE - 35, fit(caption, 24, TILE + 20))
    return tag("g", body, font_family=SERIF)


def _check_floor(pages: int) -> None:
    if pages > MOST_FLOOR_PAGES:
        raise TooBigError(
            _("A floor board for this game would take over {most} pages. Leave it out.").format(
                most=MOST_FLOOR_PAGES
            )
        )
