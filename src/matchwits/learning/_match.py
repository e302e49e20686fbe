"""One game against a machine, a move at a time."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from matchwits._i18n import _
from matchwits.errors import IllegalMoveError
from matchwits.games import Outcome
from matchwits.learning import _opponents as opponents
from matchwits.learning._beads import RESULTS, Change
from matchwits.learning._events import (
    HUMAN,
    MACHINE,
    BeadDrawn,
    BeadsChanged,
    BoxOpened,
    BoxRefilled,
    Event,
    GameOver,
    MoveMade,
)
from matchwits.learning._layout import Bead, Box, Step
from matchwits.learning._log import Entry
from matchwits.players import Player

if TYPE_CHECKING:
    from matchwits.learning._machine import Machine


class Match:
    """The machine learns once, when the game ends. Each method returns the events it caused.

    `against` names the opponent that `advance` plays for. Without it, the opponent is a person.
    """

    def __init__(self, machine: "Machine", against: Player | str | None = None) -> None:
        self.machine = machine
        self.position: Any = machine.game.start
        self.moves: list[str] = []
        self.outcome: Outcome | None = None
        self.result: str | None = None  # the machine's: "win", "draw" or "loss"
        self._opponent = HUMAN if against is None else opponents.read_opponent(against)
        self._layout = machine._layout
        self._node = self._layout.start
        self._drawn: list[int] = []
        self._rival_drawn: list[int] = []
        self._random_before = machine._random.state

    @property
    def machine_to_move(self) -> bool:
        return not self.outcome and self._layout.table.turn[self._node] is self._layout.seat

    @property
    def box(self) -> Box | None:
        """The box that the machine is about to open."""
        return None if self.outcome else self._layout.box_at[self._node]

    def play(self, move: str) -> list[Event]:
        """Make the opponent's move, given as it was typed."""
        if self.machine_to_move:
            raise IllegalMoveError(_("It is the machine's turn."))
        self._must_be_on()
        return self._move(self._step_called(move), opponents.opponent_name(self._opponent))

    def advance(self) -> list[Event]:
        """Make the next move for the machine, or for the opponent named by `against`."""
        self._must_be_on()
        if self.machine_to_move:
            events, bead = self._draw()
            return events + self._follow(bead)
        if self._opponent == HUMAN:
            raise IllegalMoveError(_("It is your turn."))
        return self._move_for(self._opponent)

    def hint(self) -> list[str]:
        """The coach's moves: those that make the machine's loss likeliest.

        Empty when it is not the opponent's turn, or when nothing can beat the machine now.
        """
        chances = self.machine._loss_chances()
        if self.outcome or self.machine_to_move or not chances[self._node]:
            return []
        weights = opponents.coach_weights(self._layout, chances, self._node)
        return [step.move for step, weight in zip(self._steps(), weights, strict=True) if weight]

    def _resume(self, moves: Iterable[str]) -> "Match":
        """Go through moves already made, without drawing beads or learning."""
        for move in moves:
            step, box = self._step_called(move), self.box
            if box:
                self._drawn += [bead._slot for bead in box.beads if bead._node == step.node]
            self._take(step)
        return self

    def _rewound(self, moves: int) -> "Match":
        """This game after its first few moves. Whatever its ending taught is undone."""
        if self.outcome:
            self.machine.undo()
        earlier = Match(self.machine)._resume(self.moves[:moves])
        earlier._opponent, earlier._random_before = self._opponent, self._random_before
        return earlier

    def _must_be_on(self) -> None:
        if self.outcome:
            raise IllegalMoveError(_("The game is over, so there are no more moves."))

    def _steps(self) -> list[Step]:
        return self._layout.steps(self.position, self.moves[0] if self.moves else None)

    def _step_called(self, text: str) -> Step:
        steps = {step.move: step for step in self._steps()}
        move = text if text in steps else self.machine.game.read_move(self.position, str(text))
        if move not in steps:
            raise IllegalMoveError(_("The machine has no bead for that move."))
        return steps[move]

    def _step_for(self, bead: Bead) -> Step:
        """The real move that leads where the bead does."""
        steps = [step for step in self._steps() if step.node == bead._node]
        return next((step for step in steps if step.move == bead.move), steps[0])

    def _draw(self) -> tuple[list[Event], Bead | None]:
        box, beads = self.box, self.machine._beads
        if box is None:
            return [], None
        opened = BoxOpened(box, tuple(beads.inside(box)))
        bead = beads.draw(box, self.machine._random)
        if bead is None:
            return [opened], None
        count, total = beads.counts[bead._slot], beads.totals[box._index]
        return [opened, BeadDrawn(box, bead, count, total)], bead

    def _follow(self, bead: Bead | None) -> list[Event]:
        box = self.box
        if box is None:
            return self._move(self._steps()[0], MACHINE)
        if bead is None:
            reason = _("Box {box} is empty, so the machine resigns.").format(box=box.number)
            return self._finish(Outcome(self._layout.seat.other, reason))
        self._drawn.append(bead._slot)
        return self._move(self._step_for(bead), MACHINE)

    def _move_for(self, opponent: opponents.Opponent) -> list[Event]:
        machine = self.machine
        if opponent == "self":
            edge = self._rival_edge()
        else:
            edge = machine._random.pick(machine._weights(opponent, self._node))
        if edge is None:
            reason = _("The second machine's box is empty, so it resigns.")
            return self._finish(Outcome(machine.seat, reason))
        return self._move(self._steps()[edge], opponents.opponent_name(opponent))

    def _rival_edge(self) -> int | None:
        rival = self.machine._second_machine()
        box = rival.layout.box_at[opponents.rival_node(self._layout, rival.layout, self._node)]
        if box is None:
            return 0
        bead = rival.draw(box, self.machine._random)
        if bead is None:
            return None
        self._rival_drawn.append(bead._slot)
        return opponents.rival_edge(self._layout, rival.layout, self._node, bead._node)

    def _take(self, step: Step) -> None:
        self.moves.append(step.move)
        self.position, self._node = step.position, step.node

    def _move(self, step: Step, who: str) -> list[Event]:
        game = self.machine.game
        events: list[Event] = [MoveMade(game, who, step.move, self.position, step.position)]
        self._take(step)
        outcome = None if self._layout.edges[step.node] else game.outcome(self.position)
        return events + self._finish(outcome) if outcome else events

    def _finish(self, outcome: Outcome) -> list[Event]:
        machine, against = self.machine, opponents.opponent_name(self._opponent)
        value = 0 if outcome.winner is None else 1 if outcome.winner is machine.seat else -1
        self.outcome, self.result = outcome, RESULTS[value]
        changes = machine._beads.learn(self._drawn, RESULTS[value])
        rival = machine._rival if self._rival_drawn else None
        rival_changes = rival.learn(self._rival_drawn, RESULTS[-value]) if rival else []
        machine._log.add(
            Entry(
                RESULTS[value],
                against,
                tuple(self.moves),
                tuple(changes),
                tuple(rival_changes),
                self._random_before,
            )
        )
        over = GameOver(RESULTS[value], outcome, against)
        return [over, *self._lessons(changes, over.result)]

    def _lessons(self, changes: list[Change], result: str) -> list[Event]:
        layout, beads, gains = self._layout, self.machine._beads, dict(changes)
        punished, events = getattr(beads.rule, result) < 0, list[Event]()
        for slot in reversed(self._drawn):
            box = layout.boxes[layout.box_of[slot]]
            refilled = any(gains.get(bead._slot, 0) > 0 for bead in box.beads)
            if punished and refilled:
                events.append(BoxRefilled(box))
            elif slot in gains:
                passed_back = punished and not events and slot != self._drawn[-1]
                events.append(
                    BeadsChanged(box, layout.beads[slot], gains[slot], result, passed_back)
                )
        return events
