"""All of this page that is only about Nim: its limits, its handicap and the score-keeper."""

import re
from dataclasses import replace
from typing import Any

from matchwits._i18n import _, quoted
from matchwits.draw import Svg
from matchwits.draw.boards import staged
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Game, Nim
from matchwits.games.nim import is_one_pile
from matchwits.parsing.settings import read_takes
from matchwits.players import Referee, Side
from matchwits.scenes.piles import MOST_DRAWN, things
from matchwits.scenes.scene import Moved, Scene
from matchwits.scenes.svg import fit, svg, tag, text

BIGGEST_PILE = 500  # in all; a longer game would not fit on the score sheet
MOST_OWED = 9
RED = "#b3202a"


def in_digits(game: Game[Any], typed: str) -> str:
    """A kind answer to THIRTY. Empty if `typed` is not a word."""
    word = typed.strip()
    if not (isinstance(game, Nim) and re.fullmatch(r"[^\W\d]+(?:[ -]+[^\W\d]+)*", word)):
        return ""
    answer = _("Sorry, I cannot read {word}. I only know numbers written in digits.")
    return answer.format(word=quoted(word))


def check_digits(game: Game[Any], settings: dict[str, str]) -> None:
    if kindly := in_digits(game, settings.get("pile", "")):
        raise MatchwitsError(kindly + " " + _("Type the pile like this: 30"))


def check_room(game: Game[Any]) -> None:
    if isinstance(game, Nim) and sum(game.piles) > BIGGEST_PILE:
        problem = _("This table has room for {most} in all. Use a smaller pile.")
        raise TooBigError(problem.format(most=BIGGEST_PILE))


def limited(game: Game[Any], side: Side, takes: str) -> Side:
    """The side with its handicap. The form sends `takes` even where it does not apply."""
    applies = takes and isinstance(game, Nim) and not side.machine
    return replace(side, takes=read_takes(takes)) if applies else side


def can_keep_score(game: Game[Any], *sides: Side) -> bool:
    return is_one_pile(game) and not any(side.machine for side in sides)


def usual_takes(game: Game[Any]) -> list[str]:
    """What a score-keeper offers, whatever is left."""
    takes = game.takes if isinstance(game, Nim) else None
    return [str(take) for take in takes] if takes else game.legal(game.start)


def strayed_board(referee: Referee, moved: Moved | None) -> Svg | None:
    """A picture for a pile that a score-keeper has let go below 0 or above its start."""
    game, position = referee.game, referee.position
    if referee.checks or not isinstance(game, Nim):
        return None
    (pile,), (start,) = position.board, game.piles
    if pile < 0:
        return _below_zero(game, pile)
    if pile > start or (moved and not 0 <= moved.before.board[0] <= start):
        return staged(Nim(min(max(pile, start), MOST_DRAWN), None), position)
    return None


def _below_zero(game: Nim, pile: int) -> Svg:
    """Outlines of the sticks that were taken although they were not there."""
    words, owed = things(game.picture, pile), min(-pile, MOST_OWED)
    body = Scene(game).tray("#ffe3e0") + text(words, 160, 90, fit(words, 44, 280), RED)
    looks = {"fill": "none", "stroke": RED, "stroke_width": 2.5, "stroke_dasharray": "6 5"}
    for index in range(owed):
        x = 160 + 30 * (index - (owed - 1) / 2)
        body += tag("rect", x=x - 7, y=150, width=14, height=100, rx=7, **looks)
    return svg(body, Scene.width, Scene.height, words, class_="board")
