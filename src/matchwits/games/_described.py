"""A game as plain text settings, for whatever stores one."""

from typing import Any

from matchwits._i18n import _
from matchwits.errors import MatchwitsError
from matchwits.games._game import Game
from matchwits.games._hexapawn import Hexapawn
from matchwits.games._nim import Nim
from matchwits.games._noughts import NoughtsAndCrosses
from matchwits.games._paths import BranchingBoard
from matchwits.games._settings import bad_part, read_part, read_size, write_takes

KINDS: dict[type, str] = {
    Nim: "nim",
    Hexapawn: "hexapawn",
    NoughtsAndCrosses: "noughts-and-crosses",
    BranchingBoard: "board",
}


def game_settings(game: Game[Any]) -> dict[str, str]:
    if isinstance(game, Nim):
        pile = ",".join(map(str, game.piles))
        return {"pile": pile, "take": write_takes(game.takes), "last": game.last}
    if isinstance(game, Hexapawn):
        return {"size": f"{game.rows}x{game.columns}"}
    if isinstance(game, BranchingBoard):
        return {"board": game.text, "take": write_takes(game.takes), "last": game.last}
    return {}


def describe(game: Game[Any]) -> dict[str, str]:
    described = {"kind": KINDS.get(type(game), "custom"), **game_settings(game)}
    if isinstance(game, Nim):
        described["picture"] = game.picture
    if described["kind"] == "custom":
        described["title"] = game.title
    return described


def rebuild(described: dict[str, Any], own: Game[Any] | None = None) -> Game[Any]:
    """The game that `describe` described. A game of your own has to be handed in."""

    def text(key: str) -> str:
        return read_part(described, key, str)

    match text("kind"):
        case "nim":
            return Nim(text("pile"), text("take"), text("last"), picture=text("picture"))
        case "hexapawn":
            size: tuple[Any, Any] = read_size(text("size"))
            return Hexapawn(*size)
        case "noughts-and-crosses":
            return NoughtsAndCrosses()
        case "board":
            return BranchingBoard(text("board"), take=text("take"), last=text("last"))
        case "custom" if own is not None:
            return own
        case "custom":
            raise MatchwitsError(_("It is for a game of your own, so pass that as game=..."))
    raise bad_part("game")
