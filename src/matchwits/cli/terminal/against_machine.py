"""You against a bead machine, which learns from each game."""

from matchwits._i18n import _, listed
from matchwits.cli.saving import save_machine
from matchwits.cli.terminal import report
from matchwits.cli.terminal.boxes import show_boxes
from matchwits.cli.terminal.dialogue import next_move
from matchwits.cli.terminal.screen import say, show_board, show_event
from matchwits.learning import Event, Machine
from matchwits.learning.rule import Result
from matchwits.play.contest import Contest

HELP = _("Type a move, or: hint, undo, boxes, rules, again (a new game) or quit.")


class Sitting:
    """One game after another, until the person leaves."""

    def __init__(self, machine: Machine, save: str | None, games: int | None) -> None:
        self.machine, self.save, self.games = machine, save, games
        self.results: list[Result] = []  # the machine's, in this sitting

    def run(self) -> None:
        report.introduce(self.machine)
        say(HELP, "dim")
        self._begin()
        while not (self.contest.referee.outcome and len(self.results) == self.games):
            prompt = _("Play again? (yes, no or undo)")
            if self.contest.person_to_move:
                prompt = _("Your move. {offer}").format(offer=self.contest.referee.offer())
            if (events := next_move(self.contest, prompt, self._obey)) is not None:
                self._happened(events)

    def _begin(self) -> None:
        machine = self.machine
        self.contest = Contest.against(machine)
        say()
        heading = _("Game {number}: you ({side}) against the bead machine. {status}").format(
            number=machine.games + 1,
            side=machine.game.seat_name(machine.seat.other),
            status=machine.status.sentence,
        )
        say(heading, "bold")
        self._show()

    def _show(self) -> None:
        show_board(self.machine.game, self.contest.referee.position)

    def _happened(self, events: list[Event]) -> None:
        for event in events:
            show_event(event)
        if not self.contest.program_to_move:
            self._show()
        if result := self.contest.match.result:
            self.results.append(result)
            self._save()
            say(report.record(self.machine))
            if self.machine.unbeatable and result is not Result.LOSS:
                say(self.machine.status.sentence, "bold green")
            else:
                report.conclude(self.machine)

    def _save(self) -> None:
        if self.save:  # after every game, so that closing the window loses nothing
            save_machine(self.machine, self.save)

    def _obey(self, word: str, _line: str) -> bool:
        match word:
            case "again":
                self._begin()
            case "hint" if self.contest.person_to_move:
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
        if moves := self.contest.match.hint():
            hint = _("The coach would play {moves}: that gives you the best chance.")
            say(hint.format(moves=listed(moves)), "cyan")
        else:
            say(_("The coach sees no way to beat the machine from here."), "cyan")

    def _undo(self) -> None:
        if self.contest.person_to_move and self.contest.take_back():
            say(_("Your last move is taken back."))
            self._show()
        elif self.results and self.machine.undo():
            self.results.pop()
            self._save()
            said = _("The last game is taken back, and the {beads} are as they were before it.")
            say(said.format(**self.machine.beads.words))
            self._begin()
        else:
            say(_("There is nothing to take back yet."), "yellow")
