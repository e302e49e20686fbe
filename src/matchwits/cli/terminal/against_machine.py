"""You against a bead machine, which learns from each game."""

from collections.abc import Iterable

from matchwits._i18n import _, listed
from matchwits.cli.commands.show import show_boxes
from matchwits.cli.terminal import report
from matchwits.cli.terminal.dialogue import Leave, hear, meaning
from matchwits.cli.terminal.screen import narrate, say, show_board
from matchwits.errors import MatchwitsError
from matchwits.learning import Event, Machine, Match

HELP = _("Type a move, or: hint, undo, boxes, rules, again (a new game) or quit.")


class Sitting:
    """One game after another, until the person leaves."""

    def __init__(self, machine: Machine, save: str | None, games: int | None) -> None:
        self.machine, self.save, self.games = machine, save, games
        self.match = Match(machine)
        self.my_moves: list[int] = []  # how far the game had got before each of the person's moves
        self.results: list[str] = []  # the machine's, in this sitting

    def run(self) -> None:
        report.introduce(self.machine)
        say(HELP, "dim")
        self._begin()
        while not (self.match.outcome and len(self.results) == self.games):
            if self.match.machine_to_move:
                self._happened(self.match.advance())
            else:
                self._listen()

    def _begin(self) -> None:
        machine = self.machine
        self.match, self.my_moves = Match(machine), []
        say()
        heading = _("Game {number}: you ({side}) against the bead machine. {status}").format(
            number=machine.games + 1,
            side=machine.game.seat_name(machine.seat.other),
            status=machine.status.sentence,
        )
        say(heading, "bold")
        self._show()

    def _show(self) -> None:
        show_board(self.machine.game, self.match.position)

    def _happened(self, events: Iterable[Event]) -> None:
        for event in events:
            narrate(event)
        if not self.match.machine_to_move:
            self._show()
        if self.match.result:
            self.results.append(self.match.result)
            self._save()
            say(report.record(self.machine))
            if self.machine.unbeatable and self.match.result != "loss":
                say(self.machine.status.sentence, "bold green")
            else:
                report.conclude(self.machine)

    def _save(self) -> None:
        if self.save:  # after every game, so that closing the window loses nothing
            self.machine.save(self.save)

    def _listen(self) -> None:
        match, game = self.match, self.machine.game
        if match.outcome:
            line = hear(_("Play again? (yes, no or undo)"))
            word = {"": "again", "yes": "again", "no": "quit"}.get(meaning(line), meaning(line))
            if not self._obey(word):
                say(_("Please answer yes or no."), "yellow")
            return
        line = hear(_("Your move. {offer}").format(offer=game.offer(match.position)))
        so_far = len(match.moves)
        try:
            events = match.play(line)  # first, as a board may have a place called "help"
        except MatchwitsError as error:
            if not self._obey(meaning(line)):
                say(str(error), "yellow")
        else:
            self.my_moves.append(so_far)
            self._happened(events)

    def _obey(self, word: str) -> bool:
        match word:
            case "quit":
                raise Leave
            case "again":
                self._begin()
            case "hint" if not self.match.outcome:
                self._hint()
            case "undo":
                self._undo()
            case "boxes" | "show":
                show_boxes(self.machine)
            case "rules":
                report.introduce(self.machine)
            case "score":
                say(report.record(self.machine))
            case "help":
                say(HELP)
            case _:
                return False
        return True

    def _hint(self) -> None:
        if moves := self.match.hint():
            hint = _("The coach would play {moves}: that gives you the best chance.")
            say(hint.format(moves=listed(moves)), "cyan")
        else:
            say(_("The coach sees no way to beat the machine from here."), "cyan")

    def _undo(self) -> None:
        if self.my_moves and not self.match.outcome:
            self.match = self.match.rewound(self.my_moves.pop())
            say(_("Your last move is taken back."))
            self._show()
        elif self.results and self.machine.undo():
            self.results.pop()
            self._save()
            say(_("The last game is taken back, and the beads are as they were before it."))
            self._begin()
        else:
            say(_("There is nothing to take back yet."), "yellow")
