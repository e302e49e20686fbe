"""A game between any two sides, kept by the referee."""

from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from matchwits._i18n import _
from matchwits.catalogue import describe
from matchwits.cli.opponents import Guest
from matchwits.cli.saving import save_machine
from matchwits.cli.terminal.changes import help_for, read_changes
from matchwits.cli.terminal.dialogue import next_move
from matchwits.cli.terminal.screen import progress, say, show_board, show_event, show_rules
from matchwits.cli.terminal.seating import seated
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Seat
from matchwits.learning import Event, Machine
from matchwits.play.contest import Contest
from matchwits.play.narration import called_ahead, drawing, learned, slipped_by
from matchwits.players import Referee
from matchwits.players.referee import Turn

if TYPE_CHECKING:
    from matchwits.cli.learners.pupil import Pupil

MOVES_TOLD = 100  # of a game that no person is in; then only its end
LAST_MOVES_TOLD = 6
GAMES_TOLD = 3
LONGEST_GAME = 1_000_000  # moves, when no person is in it
LONGEST_SHEET = 200


@dataclass
class Commentary:
    """What the referee does without being asked."""

    timed: bool
    call_ahead: bool
    advice: bool
    score_sheet: bool


class Series:
    """One game after another between the same two sides."""

    contest: Contest

    def __init__(
        self,
        contest: Contest,
        commentary: Commentary,
        games: int | None,
        save: str | None,
        pupil: "Pupil | None" = None,
    ):
        self.commentary, self.games, self.save, self.pupil = commentary, games, save, pupil
        self._set_up(contest.referee, contest.machines)

    @property
    def referee(self) -> Referee:
        return self.contest.referee

    @property
    def played(self) -> int:
        return sum(self.referee.tally.values()) + self.referee.draws

    def run(self) -> None:
        self._introduce()
        if not self.contest.has_person:
            self._run_alone(self.games or 1)
            return
        say(_("Type help to see what else the referee can do."), "dim")
        self._begin()
        while not (self.referee.outcome and self.played == self.games):
            events = next_move(self.contest, self._prompt(), self._obey, self.asked_at)
            if events is not None:
                self._moved(events)

    def _run_alone(self, games: int) -> None:
        """With nobody to wait for, tell the first few games and count the rest."""
        for number in range(min(games, GAMES_TOLD)):
            if number:
                self._set_up(self.referee.again(), self.contest.machines)
            self._begin()
            self._play_out()
            if self.referee.slipped_by:
                return
        if games > GAMES_TOLD:
            with progress(_("Games played"), games) as show:
                for number in range(GAMES_TOLD, games):
                    self.contest = Contest(self.referee.again(), self.contest.machines)
                    self.contest.reply()
                    if self.pupil:
                        self.pupil.study(self.contest)
                    show(number + 1)
            say("\n" + _("After {games:,} games:").format(games=games), "bold")
            self._standings()

    def _play_out(self) -> None:
        contest, turns = self.contest, self.referee.turns
        while contest.program_to_move and len(turns) < MOVES_TOLD:
            self._moved(contest.advance())
        if not contest.program_to_move:
            return
        with progress(_("Moves made"), None) as show:
            while contest.program_to_move:
                events = contest.advance()
                if len(turns) % 1000 == 0:
                    show(len(turns))
        say(_("The game goes on, for {n:,} moves in all. It ends:").format(n=len(turns)))
        for turn in turns[MOVES_TOLD:][-LAST_MOVES_TOLD:-1]:
            self._tell(turn)
        self._moved(learned(events))

    def _set_up(self, referee: Referee, machines: dict[Seat, Machine]) -> None:
        """Start a new contest. If that is refused, the old one stays."""
        game = referee.game
        contest = Contest(referee, {seat: seated(m, game, seat) for seat, m in machines.items()})
        if describe(game).known_length > LONGEST_GAME and not contest.has_person:
            problem = _("That game could last over {most:,} moves. Use a smaller pile.")
            raise TooBigError(problem.format(most=LONGEST_GAME))
        for side in referee.sides.values():
            if isinstance(side.player, Guest):
                side.player.move_to(game)
        referee.check_size()
        self.contest = contest
        self.called: list[Seat | None] = []  # the winner that was last called ahead, if any

    def _introduce(self) -> None:
        referee = self.referee
        show_rules(referee.game)
        for seat, side in referee.sides.items():
            about = _("A person.")
            if isinstance(side.player, Guest):
                about = side.player.about
            elif side.player:
                about = _("Level “{level}”. {about}").format(
                    level=side.player.name, about=side.player.about
                )
            elif machine := self.contest.machines.get(seat):
                about = _("A bead machine. {status}").format(status=machine.status.sentence)
            line = _("{name} is {side}. {about}").format(
                name=side.name, side=referee.game.seat_name(seat), about=about
            )
            say(f"{line} {side.handicap}".strip())
        if referee.time_limit:
            warning = _("Take more than {limit:g} s over a move and you lose.")
            say(warning.format(limit=referee.time_limit))
        if not referee.checks:
            say(_("There is no referee, only a score-keeper, who checks nothing."))

    def _begin(self) -> None:
        first, second = (side.name for side in self.referee.sides.values())
        heading = _("Game {number}: {first} against {second}")
        say("\n" + heading.format(number=self.played + 1, first=first, second=second), "bold")
        self._before_a_move()

    def _before_a_move(self) -> None:
        referee = self.referee
        show_board(referee.game, referee.position)
        self.asked_at = monotonic()
        if referee.slipped_by:
            say(slipped_by(referee), "yellow")
        call = referee.call() if self.commentary.call_ahead else None
        if call and self.called != [call.winner]:
            self.called = [call.winner]
            say(call.sentence, "cyan")
        if self.commentary.advice and self.contest.person_to_move:
            say(referee.advice().sentence, "cyan")

    def _tell(self, turn: Turn) -> None:
        line = Text(self.referee.tell(turn))
        if why := self.referee.why(turn):
            line.append(f" “{why}”", "italic cyan")
        if turn.seconds is not None and (self.commentary.timed or self.referee.time_limit):
            line.append(f" ({turn.seconds:.1f} s)", "dim")
        say(line)

    def _moved(self, events: list[Event]) -> None:
        turn = self.referee.turns[-1]
        for event in drawing(events):
            show_event(event)
        if turn.played:  # or else the verdict says it all
            self._tell(turn)
        self._before_a_move()
        if not self.referee.outcome:
            return
        say(self.referee.verdict, "bold")
        for event in learned(events):
            show_event(event)
        if self.pupil:
            say(self.pupil.study(self.contest))
        if self.save and self.contest.has_person:  # so that closing the window loses nothing
            save_machine(next(iter(self.contest.machines.values())), self.save)
        if self.commentary.score_sheet:
            self._sheet()
        self._standings()

    def _standings(self) -> None:
        referee = self.referee
        scores = [f"{name} {wins:,}" for name, wins in referee.tally.items()]
        scores += [_("drawn {n:,}").format(n=referee.draws)] if referee.draws else []
        say(_("Games won: {scores}").format(scores=", ".join(scores)))
        for seat, machine in self.contest.machines.items():
            say(f"{referee.sides[seat].name}: {machine.status.sentence}")

    def _sheet(self) -> None:
        referee = self.referee
        sheet = Table(
            "", _("Player"), _("From"), _("Move"), _("To"), _("Seconds"), title=_("Score sheet")
        )
        for number, turn in list(enumerate(referee.turns, 1))[-LONGEST_SHEET:]:
            seconds = "" if turn.seconds is None else f"{turn.seconds:.1f}"
            name, move = referee.sides[turn.seat].name, turn.move or _("resigns")
            before, after = map(referee.game.name, (turn.before, turn.after))
            sheet.add_row(*map(Text, (str(number), name, before, move, after, seconds)))
        Console().print(sheet)

    def _prompt(self) -> str:
        referee = self.referee
        if not self.contest.person_to_move:
            return _("Play again? (yes, no, swap or help)")
        prompt = _("{name} to play. {offer}")
        if referee.free_moves:
            prompt = _("{name}, a free move. {offer}")
        return prompt.format(name=referee.side.name, offer=referee.offer())

    def _obey(self, word: str, line: str) -> bool:
        referee = self.referee
        match word.split():
            case ["help"]:
                say(help_for(referee.game))
            case ["rules"]:
                self._introduce()
            case ["hint"]:
                say(referee.advice().sentence, "cyan")
            case ["call"]:
                say(called_ahead(referee), "cyan")
            case ["score"] | ["sheet"] | ["score", "sheet"]:
                self._sheet()
                self._standings()
            case ["time"]:
                self.commentary.timed = True
                for seat, side in referee.sides.items():
                    taken = _("{name} has taken {seconds:.1f} s.")
                    say(taken.format(name=side.name, seconds=referee.seconds_used(seat)))
            case ["undo"]:
                self._undo()
            case ["resign"] if not referee.outcome:
                self._moved(self.contest.resign())
            case ["again"] | ["swap"]:
                self._next_game(None, swap=word == "swap")
            case ["set", *_]:
                self._next_game(line.split()[1:], swap=False)
            case _:
                return False
        return True

    def _undo(self) -> None:
        if not self.contest.take_back():
            say(_("There is nothing to take back yet."), "yellow")
            return
        if self.pupil:
            self.pupil.forget(self.contest)
        say(_("{name}'s last move is taken back.").format(name=self.referee.side.name))
        self._before_a_move()

    def _next_game(self, setting: list[str] | None, *, swap: bool) -> None:
        machines = {seat.other if swap else seat: m for seat, m in self.contest.machines.items()}
        try:
            changes = {} if setting is None else read_changes(self.referee, setting)
            self._set_up(self.referee.again(swap=swap, **changes), machines)
        except MatchwitsError as error:
            say(str(error), "yellow")
            return
        if changes:
            self._introduce()
        self._begin()
