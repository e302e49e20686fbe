"""A game between any two sides, kept by the referee."""

from dataclasses import dataclass
from time import monotonic

from rich.console import Console
from rich.table import Table
from rich.text import Text

from matchwits._i18n import _
from matchwits.cli.terminal.changes import HELP, read_changes
from matchwits.cli.terminal.dialogue import Leave, hear, meaning
from matchwits.cli.terminal.screen import narrate, progress, say, show_board
from matchwits.cli.terminal.seating import fitted
from matchwits.errors import MatchwitsError, TooBigError
from matchwits.games import Nim, Outcome, Seat
from matchwits.learning import Event, GameOver, Machine, Match, MoveMade
from matchwits.players import Referee
from matchwits.players.referee import Turn

MOVES_TOLD = 100  # of a game that no person is in; then only its end
LAST_MOVES_TOLD = 6
GAMES_TOLD = 3
LONGEST_GAME = 1_000_000  # moves, when no person is in it
LONGEST_SHEET = 200


@dataclass
class Frills:
    """What the referee does without being asked."""

    timed: bool = False
    call_ahead: bool = False
    advice: bool = False
    score_sheet: bool = False


class Tournament:
    """One game after another. Each bead machine follows along in a match of its own."""

    def __init__(
        self,
        referee: Referee,
        machines: dict[Seat, Machine],
        frills: Frills,
        games: int | None,
        save: str | None,
    ) -> None:
        self.frills, self.save, self.told = frills, save, True
        self.watched = any(side.person for side in referee.sides.values())
        self.games = games or (None if self.watched else 1)
        self._set_up(referee, machines)

    @property
    def played(self) -> int:
        return sum(self.referee.tally.values()) + self.referee.draws

    def run(self) -> None:
        self._introduce()
        if not self.watched:
            self._run_alone()
            return
        say(_("Type help to see what else the referee can do."), "dim")
        self._begin()
        while not (self.referee.outcome and self.played == self.games):
            if self.referee.outcome:
                self._between_games()
            elif self.referee.side.person:
                self._listen()
            else:
                self._moved(self._program_moves())

    def _run_alone(self) -> None:
        """With nobody to wait for, tell the first few games and count the rest."""
        games = self.games or 1
        for number in range(min(games, GAMES_TOLD)):
            if number:
                self._set_up(self.referee.again(), self.machines)
            self._begin()
            self._play_out()
            if self.referee.slipped_by:
                return
        if games > GAMES_TOLD:
            self.told = False
            with progress(_("Games played"), games) as show:
                for number in range(GAMES_TOLD, games):
                    self._set_up(self.referee.again(), self.machines)
                    while not (self.referee.outcome or self.referee.slipped_by):
                        self._program_moves()
                    show(number + 1)
            say("\n" + _("After {games:,} games:").format(games=games), "bold")
            self._standings()

    def _play_out(self) -> None:
        referee = self.referee
        while not (referee.outcome or referee.slipped_by) and len(referee.turns) < MOVES_TOLD:
            self._moved(self._program_moves())
        if referee.outcome or referee.slipped_by:
            return
        self.told = False
        with progress(_("Moves made"), None) as show:
            while not (referee.outcome or referee.slipped_by):
                self._program_moves()
                if len(referee.turns) % 1000 == 0:
                    show(len(referee.turns))
        self.told = True
        say(_("The game goes on, for {n:,} moves in all. It ends:").format(n=len(referee.turns)))
        for turn in referee.turns[MOVES_TOLD:][-LAST_MOVES_TOLD:-1]:
            self._tell(turn)
        self._moved(referee.turns[-1])

    def _set_up(self, referee: Referee, machines: dict[Seat, Machine]) -> None:
        """Nothing changes unless all of it can."""
        game = referee.game
        machines = {seat: fitted(machine, game, seat) for seat, machine in machines.items()}
        endless = (
            isinstance(game, Nim) and game.takes and sum(game.piles) > LONGEST_GAME * game.takes[0]
        )
        if endless and not self.watched:
            problem = _("That game could last over {most:,} moves. Use a smaller pile.")
            raise TooBigError(problem.format(most=LONGEST_GAME))
        referee.check_size()
        self.referee, self.machines = referee, machines
        self.matches = {seat: Match(machine) for seat, machine in machines.items()}
        self.called: object = None
        self.lessons: list[Event] = []

    def _introduce(self) -> None:
        referee = self.referee
        say(referee.game.title, "bold")
        say(referee.game.rules)
        for seat, side in referee.sides.items():
            about = _("A person.")
            if side.player:
                about = _("Level “{level}”. {about}").format(
                    level=side.player.name, about=side.player.about
                )
            elif machine := self.machines.get(seat):
                about = _("A bead machine. {status}").format(status=machine.status.sentence)
            line = _("{name} is {side}. {about}").format(
                name=side.name, side=referee.game.seat_name(seat), about=about
            )
            say(f"{line} {side.handicap}".strip())
        if referee.time_limit:
            say(
                _("Take more than {limit:g} s over a move and you lose.").format(
                    limit=referee.time_limit
                )
            )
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
            say(_("The pile has slipped by zero, so this game can never end!"), "yellow")
        call = referee.call() if self.frills.call_ahead else None
        if call and self.called != [call.winner]:
            self.called = [call.winner]
            say(call.sentence, "cyan")
        if self.frills.advice and referee.side.person and not referee.outcome:
            say(referee.advice().sentence, "cyan")

    def _program_moves(self) -> Turn:
        referee = self.referee
        match = self.matches.get(referee.seat)
        if match is None:
            return self._passed_on(referee.advance())
        events, turn = match.advance(), None
        for event in events:
            if isinstance(event, MoveMade):
                turn = referee.play(event.move)
            elif isinstance(event, GameOver):
                self.lessons += events[events.index(event) + 1 :]
                break
            elif self.told:
                narrate(event)
        return self._passed_on(turn or referee.resign())

    def _passed_on(self, turn: Turn) -> Turn:
        """Let a bead machine see its opponent's move. A person's giving up teaches it nothing."""
        match = self.matches.get(turn.seat.other)
        if match and turn.after != turn.before:
            self.lessons += match.play(str(turn.move))[2:]
        elif match and turn.seat in self.matches:
            self.lessons += match.finish(Outcome(turn.seat.other, self.referee.tell(turn)))[1:]
        return turn

    def _tell(self, turn: Turn) -> None:
        line = Text(self.referee.tell(turn))
        if why := self.referee.why(turn):
            line.append(f" “{why}”", "italic cyan")
        if turn.seconds is not None and (self.frills.timed or self.referee.time_limit):
            line.append(f" ({turn.seconds:.1f} s)", "dim")
        say(line)

    def _moved(self, turn: Turn) -> None:
        if turn.after != turn.before or not self.referee.outcome:
            self._tell(turn)
        self._before_a_move()
        if not self.referee.outcome:
            return
        say(self.referee.verdict, "bold")
        for lesson in self.lessons:
            narrate(lesson)
        if self.save and self.watched:  # after every game, so that closing the window loses nothing
            next(iter(self.machines.values())).save(self.save)
        if self.frills.score_sheet:
            self._sheet()
        self._standings()

    def _standings(self) -> None:
        referee = self.referee
        scores = [f"{name} {wins:,}" for name, wins in referee.tally.items()]
        scores += [_("drawn {n:,}").format(n=referee.draws)] if referee.draws else []
        say(_("Games won: {scores}").format(scores=", ".join(scores)))
        for seat, machine in self.machines.items():
            say(f"{referee.sides[seat].name}: {machine.status.sentence}")

    def _sheet(self) -> None:
        referee = self.referee
        sheet = Table(
            "", _("Player"), _("From"), _("Move"), _("To"), _("Seconds"), title=_("Score sheet")
        )
        for number, turn in list(enumerate(referee.turns, 1))[-LONGEST_SHEET:]:
            seconds = "" if turn.seconds is None else f"{turn.seconds:.1f}"
            name, move = referee.sides[turn.seat].name, turn.move or _("resigns")
            cells = (number, name, turn.before, move, turn.after, seconds)
            sheet.add_row(*(Text(str(cell)) for cell in cells))
        Console().print(sheet)

    def _listen(self) -> None:
        referee = self.referee
        prompt = (
            _("{name}, a free move. {offer}")
            if referee.free_moves
            else _("{name} to play. {offer}")
        )
        line = hear(prompt.format(name=referee.side.name, offer=referee.offer()))
        try:  # as a move first, since a board may have a place called "help"
            turn = referee.play(line, seconds=monotonic() - self.asked_at)
        except MatchwitsError as error:
            if not self._obey(meaning(line), line):
                say(str(error), "yellow")
        else:
            self._moved(self._passed_on(turn))

    def _between_games(self) -> None:
        line = hear(_("Play again? (yes, no, swap or help)"))
        word = {"": "again", "yes": "again", "no": "quit"}.get(meaning(line), meaning(line))
        if not self._obey(word, line):
            say(_("Please answer yes or no."), "yellow")

    def _obey(self, word: str, line: str) -> bool:
        referee = self.referee
        match word.split():
            case ["quit"]:
                raise Leave
            case ["help"]:
                say(HELP)
            case ["rules"]:
                self._introduce()
            case ["hint"]:
                say(referee.advice().sentence, "cyan")
            case ["call"]:
                call = referee.call()
                say(
                    call.sentence if call else referee.verdict or _("I cannot tell who will win."),
                    "cyan",
                )
            case ["score"] | ["sheet"] | ["score", "sheet"]:
                self._sheet()
                self._standings()
            case ["time"]:
                self.frills.timed = True
                for seat, side in referee.sides.items():
                    say(
                        _("{name} has taken {seconds:.1f} s.").format(
                            name=side.name, seconds=referee.seconds_used(seat)
                        )
                    )
            case ["undo"]:
                self._undo()
            case ["resign"] if not referee.outcome:
                self._moved(self._passed_on(referee.resign()))
            case ["again"] | ["swap"] | ["set", *_]:
                self._next_game(
                    line.split()[1:] if word.startswith("set") else None, word == "swap"
                )
            case _:
                return False
        return True

    def _undo(self) -> None:
        if not self.referee.take_back():
            say(_("There is nothing to take back yet."), "yellow")
            return
        self.matches = {s: m.rewound(len(self.referee.turns)) for s, m in self.matches.items()}
        self.lessons = []
        say(_("{name}'s last move is taken back.").format(name=self.referee.side.name))
        self._before_a_move()

    def _next_game(self, setting: list[str] | None, swap: bool) -> None:
        machines = {seat.other if swap else seat: m for seat, m in self.machines.items()}
        try:
            changes = {} if setting is None else read_changes(self.referee, setting)
            self._set_up(self.referee.again(swap=swap, **changes), machines)
        except MatchwitsError as error:
            say(str(error), "yellow")
            return
        if changes:
            self._introduce()
        self._begin()
