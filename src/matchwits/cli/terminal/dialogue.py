"""Questions to a person at the keyboard, and the opening dialogue of the memo's section 8."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from matchwits._i18n import _, either
from matchwits.catalogue import describe
from matchwits.cli.terminal.keyboard import ask
from matchwits.cli.terminal.screen import say
from matchwits.errors import MatchwitsError
from matchwits.learning import Event
from matchwits.learning.design import Design
from matchwits.play.contest import Contest
from matchwits.players import PLAYERS

# Other words that people try, and the command that each one means.
SAME_AS = {
    **dict.fromkeys(["q", "exit", "stop", "bye", "goodbye"], "quit"),
    **dict.fromkeys(["back", "u", "take back"], "undo"),
    **dict.fromkeys(["advice", "h"], "hint"),
    **dict.fromkeys(["new", "restart"], "again"),
    **dict.fromkeys(["y", "yeah", "ok", _("yes")], "yes"),
    **dict.fromkeys(["n", "nope", _("no")], "no"),
    "?": "help",
}


class Leave(Exception):
    """The person typed quit, or the input ended."""


def until_they_leave(games: Callable[[], None]) -> None:
    with suppress(Leave):
        try:
            games()
        except KeyboardInterrupt:
            say()


def hear(prompt: str) -> str:
    line = ask(prompt + " ")
    if line is None:
        raise Leave
    return line.strip()


def meaning(line: str) -> str:
    word = " ".join(line.lower().split()).rstrip(".!")
    return SAME_AS.get(word, word)


def next_move(
    contest: Contest, prompt: str, obey: Callable[[str, str], bool], since: float | None = None
) -> list[Event] | None:
    """What the next move did. None if the person typed something else, or the game is over.

    `obey` gets a command and its line, and says if it knows it. The turn began at `since`.
    """
    if contest.program_to_move:
        return contest.advance()
    line = hear(prompt)
    word, problem = meaning(line), _("Please answer yes or no.")
    if contest.person_to_move:
        try:  # as a move first, since a board may have a place called "help"
            return contest.play(line, seconds=None if since is None else monotonic() - since)
        except MatchwitsError as error:
            problem = str(error)
    else:
        word = {"": "again", "yes": "again", "no": "quit"}.get(word, word)
    if word == "quit":
        raise Leave
    if not obey(word, line):
        say(problem, "yellow")
    return None


def until_understood(question: str, check: Callable[[str], object]) -> str:
    """The first answer that `check` does not refuse."""
    while True:
        line = hear(question)
        if meaning(line) == "quit" and len(line) > 1:  # Q could be somebody's name
            raise Leave
        try:
            check(line)
            return line
        except MatchwitsError as error:
            say(str(error), "yellow")


def agrees(question: str) -> bool:
    def check(line: str) -> None:
        if meaning(line) not in ("yes", "no"):
            raise MatchwitsError(_("Please answer yes or no."))

    return meaning(until_understood(question, check)) == "yes"


def offer_rules(design: Design) -> None:
    if not agrees(_("Do you know how to play {game}?").format(game=design.game.title)):
        say(design.game.rules or design.game.offer(design.game.start))
        say(_("It is easier once you try. I will tell you if a move is not allowed."))
        if not agrees(_("Are you ready?")):
            say(_("Take your time. Type help at any move, or rules to read them again."))


def ask_names(names: list[str | None], check: Callable[[str], object]) -> list[str | None]:
    """Fills in the names that the command line left out."""
    if None in names:
        players = either(["computer", "machine", *PLAYERS])
        say(_("A player is a person's name, or {players}.").format(players=players))
    questions = (_("Who plays first?"), _("Who plays second?"))
    return [n or until_understood(q, check) for n, q in zip(names, questions, strict=True)]


def ask_pile(design: Design) -> Design:
    def read(line: str) -> Design:
        if any(letter.isalpha() for letter in line):
            raise MatchwitsError(_("I cannot read numbers in words. Use digits, like 30."))
        return design.changed(pile=line) if line else design

    pile = describe(design.game).settings().get("pile")
    if pile is None:
        return design
    question = _("How many shall we start with? (Enter keeps {pile}.)")
    return read(until_understood(question.format(pile=pile), read))
