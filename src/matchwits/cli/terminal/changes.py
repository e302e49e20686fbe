"""What a person can type to the referee, and the changes to the rules that `set` makes."""

from dataclasses import replace
from typing import Any

from matchwits._i18n import _
from matchwits.catalogue import GAME_SETTINGS, changed_game, describe
from matchwits.cli.choice import with_board
from matchwits.errors import MatchwitsError
from matchwits.games import Game
from matchwits.games.game import read_seat
from matchwits.players import Referee

HELP = _(
    """\
Type a move, or one of these:
  hint     advice on this move         undo     take your last move back
  call     who is going to win?        score    the score sheet
  time     how long each has taken     rules    how to play
  resign   give up this game           quit     stop playing
These start a new game, and keep the score:
  again                                swap     change who goes first"""
)
SETS = _(
    """\
  set pile 15   set take 1-5   set last loses   set size 4x4   set board river
  set time 10   set time off   set referee off (a score-keeper)   set referee on
  set first takes 1,2   set first takes any   set second head start 1"""
)


def help_for(game: Game[Any]) -> str:
    """A game of one's own is offered only what can be set in it."""
    description = describe(game)
    if not description.own:
        return f"{HELP}\n{SETS}"
    sets = [f"set {each.name} {each.metavar}" for each in description.form]
    return f"{HELP}\n  " + "   ".join([*sets, "set time 10", "set time off"])


def read_changes(referee: Referee, words: list[str]) -> dict[str, Any]:
    """What `set ...` asks for, as arguments for `Referee.again`."""
    key, value = "".join(words[:1]).lower(), " ".join(words[1:])
    match [word.lower() for word in words]:
        case [_key, _value, *_more] if key in GAME_SETTINGS:
            return {"game": changed_game(referee.game, with_board({key: value}))}
        case ["time", limit]:
            return {"time_limit": None if limit == "off" else limit}
        case ["referee", "on" | "off" as switch]:
            return {"checks": switch == "on"}
        case ["first" | "second", "takes" | "take", *takes]:
            limited: Any = " ".join(takes)
            return {key: replace(referee.sides[read_seat(key)], takes=limited)}
        case ["first" | "second", "head", "start", moves]:
            free: Any = moves
            return {key: replace(referee.sides[read_seat(key)], head_start=free)}
    example = "set time 10" if describe(referee.game).own else "set pile 15"
    problem = _("I cannot set that. Try: {example}. Type help for more.")
    raise MatchwitsError(problem.format(example=example))
