"""Turns the referee's state into what its template shows."""

import time
from typing import Any

from matchwits._i18n import _
from matchwits.app.pages.referee._play import program_is_due
from matchwits.app.pages.referee._setup import kind_of, kinds
from matchwits.app.pages.referee._state import TableVisit, current, machine_at
from matchwits.catalogue import scene_for
from matchwits.draw import Svg
from matchwits.draw.boards import staged
from matchwits.draw.people import Mood, portrait
from matchwits.games import Nim, Seat
from matchwits.games.nim import is_one_pile
from matchwits.players import Referee
from matchwits.scenes.piles import MOST_DRAWN, things
from matchwits.scenes.scene import Moved, Scene
from matchwits.scenes.svg import fit, svg, tag, text

THINKING = 900  # milliseconds before a program moves
MOST_BUTTONS = 8
MOST_OWED = 9
RED = "#b3202a"


def view(visit: TableVisit) -> dict[str, Any]:
    if visit.view.get("arriving"):
        return {}
    table, referee = visit.state, current(visit)
    game, turns = referee.game, referee.turns
    my_turn = referee.side.person and not referee.outcome
    watched = any(side.person for side in referee.sides.values())
    if program_is_due(referee):
        visit.then("advance", delay=THINKING)
    advice = referee.advice() if table.advice and my_turn else None
    call = referee.call() if table.calling else None
    opponents = [kind_of(side) for side in referee.sides.values() if not side.person]
    one_pile = is_one_pile(game)
    return {
        "arriving": False,
        "whistle": "",
        "table": table,
        "referee": referee,
        "said": _said(referee, table.lesson),
        "advice": advice,
        "call": call,
        "my_turn": my_turn,
        "buttons": _buttons(referee) if my_turn else [],
        "board": _board(visit, referee, advice.moves[:1] if advice else [], live=my_turn),
        "seats": {seat.value: _seat(visit, referee, seat) for seat in Seat},
        "elapsed": max(0.0, time.time() - table.asked_at),
        "kinds": {
            kind: _("a friend") if kind == "person" else name
            for kind, name in kinds().items()
            if one_pile or kind not in ("table", "remainder")
        },
        "against": [*opponents, "person"][0] if watched else "",
        "can_keep_score": one_pile and not any(s.machine for s in referee.sides.values()),
        "can_take_back": any(referee.sides[turn.seat].person for turn in turns),
    }


def _said(referee: Referee, lesson: str) -> str:
    if not referee.turns:
        handicaps = [side.handicap for side in referee.sides.values()]
        lax = "" if referee.checks else _("Nobody is checking. What if you take too many?")
        return " ".join([referee.game.rules, *handicaps, lax])
    last = referee.turns[-1]
    told = referee.tell(last) if last.after != last.before else ""
    if referee.slipped_by:
        told += " " + _(
            "The pile has slipped by zero! A score-keeper only stops at exactly 0, "
            "so this game goes on and on."
        )
    return " ".join([told, referee.verdict, lesson]).strip()


def _buttons(referee: Referee) -> list[str]:
    game = referee.game
    if scene_for(game).has_buttons:
        return []
    moves = referee.legal() if referee.checks else game.legal(game.start)
    if not referee.checks and isinstance(game, Nim) and game.takes:
        moves = [str(take) for take in game.takes]
    return moves if len(moves) <= MOST_BUTTONS else []


def _board(visit: TableVisit, referee: Referee, hints: list[str], *, live: bool) -> Svg:
    game, position, moved = referee.game, referee.position, None
    if visit.view.get("slide"):
        moved = Moved(referee.turns[-1].before, str(referee.turns[-1].move))
    if isinstance(game, Nim) and not referee.checks:
        (pile,) = position.board
        if pile < 0:
            return _below_zero(game, pile)
        if pile > game.piles[0] or (moved and not 0 <= moved.before.board[0] <= game.piles[0]):
            # Someone gave sticks back, and the game's own picture has no room for them.
            tray = Nim(min(max(pile, *game.piles), MOST_DRAWN), None)
            return staged(tray, position)
    return staged(game, position, moved=moved, pointers=[(h, None) for h in hints], live=live)


def _below_zero(game: Nim, pile: int) -> Svg:
    """Outlines of the sticks that were taken although they were not there."""
    words, owed = things(game.picture, pile), min(-pile, MOST_OWED)
    body = Scene(game).tray("#ffe3e0") + text(words, 160, 90, fit(words, 44, 280), RED)
    looks = {"fill": "none", "stroke": RED, "stroke_width": 2.5, "stroke_dasharray": "6 5"}
    for index in range(owed):
        x = 160 + 30 * (index - (owed - 1) / 2)
        body += tag("rect", x=x - 7, y=150, width=14, height=100, rx=7, **looks)
    return svg(body, Scene.width, Scene.height, words, class_="board")


def _seat(visit: TableVisit, referee: Referee, seat: Seat) -> dict[str, Any]:
    side, outcome, drawn = referee.sides[seat], referee.outcome, visit.state.drawn
    mood: Mood = "awake"
    if outcome and outcome.winner:
        mood = "glad" if outcome.winner is seat else "puzzled"
    about = side.player.about if side.player else ""
    if side.machine:
        machine = machine_at(visit, referee.game, seat)
        whose = _("The lab’s own machine.") if machine is visit.machine else ""
        about = f"{whose} {machine.status.sentence}"
    own = [index for index, turn in enumerate(referee.turns) if turn.seat is seat]
    why = ""
    if own:
        why = referee.why(referee.turns[own[-1]]) or "".join(drawn[own[-1] : own[-1] + 1])
    return {
        "side": side,
        "portrait": portrait(side.name, mood, robot=not side.person),
        "about": about,
        "why": why,
        "wins": referee.tally[side.name],
        "to_move": not outcome and referee.seat is seat,
        "seconds": referee.seconds_used(seat),
    }
