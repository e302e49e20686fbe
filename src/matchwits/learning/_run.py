"""One machine's games against one opponent, played by the fast loop a stretch at a time."""

from copy import copy

from matchwits.learning import loop, matchup, opponents
from matchwits.learning._notes import Notes
from matchwits.learning.loop import Matchup, Note, Scratch
from matchwits.learning.opponents import Opponent, Trainer
from matchwits.learning.state import MachineState
from matchwits.learning.status import can_become_unbeatable
from matchwits.players import Player


class Run:
    """The loop's `Scribe`. It plays on a copy of the beads, so Ctrl-C never half changes them.

    A `watchful` run ends a stretch at the game that leaves the machine unbeatable, or hopeless.
    """

    def __init__(self, machine: MachineState, opponent: Opponent, *, watchful: bool) -> None:
        self.machine, self.opponent, self.watchful = machine, opponent, watchful
        self.games = self.moves = 0
        self.notes: list[Note] = []
        self.places: list[int] = []
        self._start_asking()

    def _start_asking(self) -> None:
        self._edition = _edition(self.opponent)
        self._weights: dict[int, list[int]] = {}
        self._asked: Matchup | None = None  # the tables, with the replies met so far

    def notice_changes(self) -> None:
        """If the player has changed its mind, forget its answers."""
        if self._edition != _edition(self.opponent):
            self._start_asking()

    def weights(self, opponent: Opponent, node: int) -> list[int]:
        """A player is asked once about each position, and only about those that it meets."""
        if not isinstance(opponent, Player):
            return self.machine._weights(opponent, node)
        if node not in self._weights:
            self._weights[node] = self.machine._weights(opponent, node)
        return self._weights[node]

    def play(self, games: int) -> None:
        """One stretch. Between stretches the machine is whole, and anybody may change it."""
        machine, opponent = self.machine, self.opponent
        self._sets = [machine.beads]
        if opponent is Trainer.SELF:
            self._sets.append(machine._second_machine())
        if self._asked is None:
            self._asked = matchup.unasked(machine.beads.layout, opponent, looks_ahead=self.watchful)
        tables = self._tables = matchup.with_beads(self._asked, self._sets)
        scratch = self._scratch = Scratch.new(tables)
        if opponent is Trainer.COACH:
            scratch.risks[:] = machine.beads.ask(opponents.loss_chances)
        line_length = loop.find_losing_line(tables, scratch)[0] if self.watchful else 0
        self.notes = []
        loop.play(tables, scratch, machine.random.state, [games], line_length, None, self)
        *_game, state = self.notes[-1]
        self._keep(state)

    def ask(self, node: int, state: int) -> None:
        try:
            matchup.ask(self._tables, self.machine.beads.layout, self.opponent, node, self.weights)
        except BaseException:
            self._keep(state)  # a player's fault does not undo the games before it
            raise

    def has_seen_enough(self, unbeatable: bool) -> bool:
        """Only the loss of a good colour can make it hopeless."""
        if unbeatable or not self.watchful:
            return unbeatable
        tables, counts = self._tables, self._scratch.beads
        _ending, drawn, *_rest = self.notes[-1]
        if all(counts[slot] or tables.value[tables.leads_to[slot]] < 0 for slot in drawn):
            return False
        beads = copy(self.machine.beads)
        beads.counts = counts
        return not can_become_unbeatable(beads)

    def _keep(self, state: int) -> None:
        """Give the machine the stretch's beads, games and luck: all of them, or none."""
        machine, scratch, notes = self.machine, self._scratch, self.notes
        against = opponents.opponent_name(self.opponent)
        log = machine.log.followed_by(Notes(notes, against, self._sets, machine.random.state))

        def hand_over() -> None:
            slots, boxes = len(machine.beads.counts), len(machine.beads.totals)
            machine.beads.become(scratch.beads[:slots], scratch.totals[:boxes])
            for rival in self._sets[1:]:
                rival.become(scratch.beads[slots:], scratch.totals[boxes:])
            machine.log.become(log)
            machine.random.state = state

        try:
            hand_over()
        except BaseException:  # Ctrl-C can come between any two lines, and repeating does no harm
            hand_over()
            raise
        self.games += len(notes)
        self.moves += sum([len(drawn) + len(places) for _, drawn, _, places, _ in notes])


def _edition(opponent: Opponent) -> int:
    return opponent.edition if isinstance(opponent, Player) else 0
