"""Turns the referee's state into what its template shows."""

import time
from dataclasses import dataclass

from matchwits._i18n import _
from matchwits.app.pages.referee import _nim
from matchwits.app.pages.referee._setup import kinds
from matchwits.app.pages.referee._state import RefereeVisit
from matchwits.app.widgets.moves import Moves
from matchwits.catalogue import describe
from matchwits.draw import Svg
from matchwits.draw.boards import staged
from matchwits.draw.people import Mood, portrait
from matchwits.games import Seat
from matchwits.play.contest import Contest
from matchwits.players import Referee, Side
from matchwits.players.side import kind_of
from matchwits.scenes.scene import Moved


@dataclass
class SeatView:
    side: Side
    portrait: Svg
    about: str
    why: str  # it made its latest move
    to_move: bool
    seconds: float


@dataclass
class RefereeView:
    referee: Referee
    said: str
    advice: str
    call: str
    moves: Moves
    board: Svg
    seats: dict[Seat, SeatView]
    elapsed: float
    kinds: dict[str, str]
    against: str  # the kind of the person's opponent; empty if no person is playing
    can_keep_score: bool
    can_take_back: bool
    whistle: str = ""  # an action may say something in place of `said`
    arriving: bool = False


def view(visit: RefereeVisit) -> RefereeView | dict[str, str]:
    if "arriving" in visit.view:
        return {}
    contest: Contest = visit.view["contest"]
    state, referee, my_turn = visit.state, contest.referee, contest.person_to_move
    game, turns, sides = referee.game, referee.turns, referee.sides.values()
    advice = referee.advice() if state.advice and my_turn else None
    hints = advice.moves[:1] if advice else []
    moved = Moved(turns[-1].before, str(turns[-1].move)) if visit.view.get("slide") else None
    pointers = [(hint, None) for hint in hints]
    opponents = [kind_of(side) for side in sides if not side.person]
    unfit = {"remainder", "table"} - {*describe(game).special_opponents}
    offered = kinds() | {"person": _("a friend")}
    return RefereeView(
        referee,
        said=_said(referee, state.lesson),
        advice=advice.sentence if advice else "",
        call=_call(referee) if state.calling and not referee.outcome else "",
        moves=Moves(game, referee.legal() if referee.checks else _nim.usual_takes(game)),
        board=_nim.strayed_board(referee, moved)
        or staged(game, referee.position, moved=moved, pointers=pointers, live=my_turn),
        seats={seat: _seat(visit, contest, seat) for seat in Seat},
        elapsed=max(0.0, time.time() - state.asked_at),
        kinds={kind: name for kind, name in offered.items() if kind not in unfit},
        against=[*opponents, "person"][0] if contest.has_person else "",
        can_keep_score=_nim.can_keep_score(game, *sides),
        can_take_back=any(referee.sides[turn.seat].person for turn in turns),
    )


def _said(referee: Referee, learning: str) -> str:
    if not referee.turns:
        handicaps = [side.handicap for side in referee.sides.values()]
        lax = "" if referee.checks else _("Nobody is checking. What if you take too many?")
        return " ".join([referee.game.rules or referee.offer(), *handicaps, lax])
    told = referee.tell(referee.turns[-1]) if referee.turns[-1].played else ""
    if referee.slipped_by:
        told += " " + _(
            "The pile has slipped by zero! A score-keeper only stops at exactly 0, "
            "so this game goes on and on."
        )
    return " ".join([told, referee.verdict, learning]).strip()


def _call(referee: Referee) -> str:
    call = referee.call()
    return call.sentence if call else _("There is no telling who will win.")


def _seat(visit: RefereeVisit, contest: Contest, seat: Seat) -> SeatView:
    referee = contest.referee
    side, outcome = referee.sides[seat], referee.outcome
    mood: Mood = "awake"
    if outcome and outcome.winner:
        mood = "glad" if outcome.winner is seat else "puzzled"
    about = side.player.about if side.player else ""
    if machine := contest.machines.get(seat):
        whose = _("The lab’s own machine.") if machine is visit.machine else ""
        about = f"{whose} {machine.status.sentence}"
    own, why = [index for index, turn in enumerate(referee.turns) if turn.seat is seat], ""
    if own:
        drawn = visit.state.drawn[own[-1] : own[-1] + 1]
        why = referee.why(referee.turns[own[-1]]) or "".join(drawn)
    picture = portrait(side.name, mood, robot=not side.person)
    to_move = not outcome and referee.seat is seat
    return SeatView(side, picture, about, why, to_move, referee.seconds_used(seat))
