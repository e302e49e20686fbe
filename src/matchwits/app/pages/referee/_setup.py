"""Who plays, and by what rules."""

from dataclasses import replace
from typing import Any

from matchwits._i18n import _
from matchwits.app.pages.referee._play import in_digits
from matchwits.app.pages.referee._state import TableVisit, begin, current, person
from matchwits.catalogue import describe
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import BOARDS, BranchingBoard, Game, Hexapawn, Nim, NoughtsAndCrosses, Seat
from matchwits.games.nim import is_one_pile
from matchwits.parsing.settings import read_number, read_takes, read_word, write_takes
from matchwits.players import PLAYERS, Referee, Side, TablePlayer
from matchwits.players.side import BIGGEST_HEAD_START

BIGGEST_PILE = 500  # in all; a longer game would not fit on the score sheet


def kinds() -> dict[str, str]:
    """Everyone who can sit at the table."""
    programs = {name: name for name in PLAYERS}
    return {
        "person": _("a person"),
        **programs,
        "table": _("my table"),
        "machine": _("bead machine"),
    }


def kind_of(side: Side) -> str:
    if isinstance(side.player, TablePlayer):
        return "table"
    return side.player.name if side.player else "machine" if side.machine else "person"


def _side(visit: TableVisit, kind: str, name: str) -> Side:
    kind = read_word(kind, _("The player"), kinds())
    if kind == "table":
        return Side(_("My table"), TablePlayer(visit.state.table))
    if kind == "machine":
        return Side(_("The machine"), machine=True)
    return Side(name) if kind == "person" else Side.of(kind)


def challenge(visit: TableVisit) -> None:
    """One click: a person against whoever was chosen."""
    table, old, kind = visit.state, current(visit), visit.text("kind")
    if "table" in visit.args:
        table.table = visit.text("table")
        visit.close_dialog()
    elif kind == "table":
        visit.dialog("referee_table.html")
        return
    game, sides = old.game, [Side(person(table, 0)), _side(visit, kind, person(table, 1))]
    if kind == "machine" and (visit.machine.game, visit.machine.seat) == (game, Seat.FIRST):
        sides.reverse()  # so that it is the lab's own machine that plays, and learns
    checks = old.checks or kind == "machine"
    begin(visit, Referee(game, *sides, checks=checks, time_limit=old.time_limit, seed=_seed(visit)))


def _seed(visit: TableVisit) -> int | None:
    return current(visit).seed if "seed" in visit.query else None


def set_checks(visit: TableVisit) -> None:
    begin(visit, current(visit).again(checks=visit.text("checks") == "yes"))


def show_rules(visit: TableVisit) -> None:
    visit.dialog("referee_rules.html", referee=current(visit))


def show_settings(visit: TableVisit) -> None:
    table, referee = visit.state, current(visit)
    game = referee.game
    boards = {name: BranchingBoard.shipped(name) for name in BOARDS}
    games = {"nim": _("Nim"), **{name: board.title for name, board in boards.items()}}
    games |= {
        "board": _("My own board"),
        "pawns": _("Hexapawn"),
        "noughts": _("Noughts and crosses"),
    }
    people = sum(side.person for side in referee.sides.values())
    sides = {
        seat.value: {
            "kind": kind_of(side),
            "name": side.name if side.person else person(table, people or index),
            "takes": write_takes(side.takes) if side.takes else "",
            "head_start": str(side.head_start),
        }
        for index, (seat, side) in enumerate(referee.sides.items())
    }
    chosen = {Nim: "nim", Hexapawn: "pawns", NoughtsAndCrosses: "noughts"}.get(type(game))
    visit.dialog(
        "referee_settings.html",
        games=list(games.items()),
        chosen=chosen or next((name for name in boards if boards[name] == game), "board"),
        nim=describe(game if isinstance(game, Nim) else Nim()).settings(),
        board=(game if isinstance(game, BranchingBoard) else boards[BOARDS[0]]).text,
        kinds=list(kinds().items()),
        sides=sides,
        head_starts=[(str(n), str(n)) for n in range(BIGGEST_HEAD_START + 1)],
        time_limit=f"{referee.time_limit:g}" if referee.time_limit else "",
    )


def change(visit: TableVisit) -> None:
    table, old, game = visit.state, current(visit), _game(visit)
    table.table = visit.text("table", table.table)
    first, second = (_seated(visit, game, seat, index) for index, seat in enumerate(Seat))
    limit = visit.text("time_limit").strip() or None
    one_pile = is_one_pile(game)
    checks = old.checks or not one_pile or any(s.machine or s.head_start for s in (first, second))
    referee = Referee(game, first, second, checks=checks, time_limit=limit, seed=_seed(visit))
    if [*referee.tally] == [*old.tally]:  # the same two, so their wins still count
        referee = old.again(game, first=first, second=second, checks=checks, time_limit=limit)
    names = [side.name for side in referee.sides.values() if side.person]
    table.names = [*names, *(name for name in table.names[len(names) :] if name not in names)]
    begin(visit, referee)
    visit.close_dialog()


def _seated(visit: TableVisit, game: Game[Any], seat: Seat, index: int) -> Side:
    name = visit.text(f"{seat.value}_name").strip() or person(visit.state, index)
    side = _side(visit, visit.text(seat.value, "person"), name)
    takes = visit.text(f"{seat.value}_takes").strip()
    if takes and isinstance(game, Nim) and not side.machine:
        side = replace(side, takes=read_takes(takes))
    if side.person:
        free = visit.text(f"{seat.value}_head_start", "0")
        side = replace(side, head_start=read_number(free, _("A head start"), 0, BIGGEST_HEAD_START))
    return side


def _game(visit: TableVisit) -> Game[Any]:
    name = read_word(
        visit.text("game", "nim"), _("The game"), ["nim", *BOARDS, "board", "pawns", "noughts"]
    )
    if name == "pawns":
        return Hexapawn()
    if name == "noughts":
        return NoughtsAndCrosses()
    if name != "nim":
        return (
            BranchingBoard.shipped(name) if name in BOARDS else BranchingBoard(visit.text("board"))
        )
    pile, old = visit.text("pile", "21"), current(visit).game
    if kindly := in_digits(pile):
        raise MatchwitsError(kindly + " " + _("Type the pile like this: 30"))
    picture = old.picture if isinstance(old, Nim) else "sticks"
    game = Nim(pile, visit.text("take", "1-3"), visit.text("last", "wins"), picture=picture)
    if sum(game.piles) > BIGGEST_PILE:
        raise TooBigError(
            _("This table has room for {most} in all. Use a smaller pile.").format(
                most=BIGGEST_PILE
            )
        )
    return game


ACTIONS = {
    "challenge": challenge,
    "checks": set_checks,
    "rules": show_rules,
    "settings": show_settings,
    "change": change,
}
