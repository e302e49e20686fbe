"""Many games in a row, and knowing when to stop."""

from collections.abc import Callable
from dataclasses import dataclass

from matchwits._i18n import _
from matchwits._word import Word
from matchwits.learning import opponents
from matchwits.learning.log import Score
from matchwits.learning.match import Match
from matchwits.learning.opponents import Trainer
from matchwits.learning.rule import Empty
from matchwits.learning.state import MachineState
from matchwits.learning.status import State, losing_beads

MOST_GAMES = 10_000_000
PATIENCE = 20_000  # games without losing a losing colour, before giving up
PATIENCE_IN_MOVES = 500_000  # the same, for very long games
MOST_MOVES = 3_000_000  # for a run with no number of games: about half a minute
CHECK_EVERY = 100


class Stopped(Word):
    GAMES = "games"  # it played them all
    STUCK = "stuck"  # this opponent has nothing more to teach it
    STALLED = "stalled"  # it went a long time without progress
    TOO_LONG = "too-long"  # it is still learning, but the run has used up its moves
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Training:
    """One run's results, and why it stopped. A `State` there is unbeatable, or hopeless."""

    wins: int
    draws: int
    losses: int
    stopped: Stopped | State
    sentence: str

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def train(
    machine: MachineState,
    opponent: opponents.Opponent,
    games: int,
    until_unbeatable: bool,
    progress: Callable[[int], None] | None,
) -> Training:
    before, beads = machine.log.score, machine.beads
    fewest, improved_at = len(beads.counts) + 1, 0
    played = moves = moves_then = 0
    stopped: Stopped | State | None = None
    while True:
        if until_unbeatable and (played % CHECK_EVERY == 0 or played == games):
            left = len(losing_beads(beads))
            if left < fewest:
                fewest, improved_at, moves_then = left, played, moves
            stalled = played - improved_at >= PATIENCE or moves - moves_then >= PATIENCE_IN_MOVES
            stopped = obstacle(machine, opponent) or (Stopped.STALLED if stalled else None)
            if not stopped and games == MOST_GAMES and moves >= MOST_MOVES:
                stopped = Stopped.TOO_LONG
        if stopped or played == games:
            break
        match = Match(machine, opponent)
        while not match.outcome:
            match.advance()
        played += 1
        moves += len(match.moves)
        if progress and played % CHECK_EVERY == 0:
            progress(played)
        changes = machine.log.entries[-1].changes
        colour_gone = until_unbeatable and any(not beads.counts[slot] for slot, _gain in changes)
        if colour_gone and machine.status.state is not State.LEARNING:
            stopped = machine.status.state
            break
    score = Score(*(now - was for now, was in zip(machine.log.score, before, strict=True)))
    stopped = stopped or Stopped.GAMES
    return Training(*score, stopped, why_stopped(machine, stopped))


def obstacle(machine: MachineState, opponent: opponents.Opponent) -> Stopped | State | None:
    """Why more games against this opponent would be pointless, if they would."""
    if machine.status.state is not State.LEARNING:
        return machine.status.state
    return None if _can_remove_beads(machine, opponent) else Stopped.STUCK


def why_stopped(machine: MachineState, stopped: Stopped | State) -> str:
    rule = machine.rule
    if stopped is Stopped.STUCK and min(rule.win, rule.draw, rule.loss) >= 0:
        never = _("This rule never removes a {bead}, so the losing {beads} stay. Try another rule.")
        return never.format(**machine.beads.words)
    if stopped is Stopped.STUCK:
        return _("This opponent can no longer beat it, but a cleverer one could. Try the coach.")
    if stopped is Stopped.STALLED:
        return _("It has made no progress for a long time. Try the coach, or the rule “sweets”.")
    if stopped is Stopped.TOO_LONG:
        return _("It is still learning, but that was a long run. Train it again, or try the coach.")
    return machine.status.sentence


def _can_remove_beads(machine: MachineState, opponent: opponents.Opponent) -> bool:
    """Can a game against this opponent still end in a way that costs a bead?"""
    layout, beads, rule = machine.beads.layout, machine.beads, machine.rule
    costly = {value for value, gain in ((1, rule.win), (0, rule.draw), (-1, rule.loss)) if gain < 0}
    stack, seen = [layout.start], {layout.start}
    while stack and costly:
        node = stack.pop()
        edges = layout.edges[node]
        if edges and layout.table.turn[node] is not layout.seat:
            onward, ending = _replies(machine, opponent, node), 1
        else:
            onward, ending = beads.onward(node), -1 if edges else layout.value[node]
        if not onward and ending in costly:
            return True
        stack.extend(set(onward) - seen)
        seen.update(onward)
    return False


def _replies(machine: MachineState, opponent: opponents.Opponent, node: int) -> list[int]:
    layout = machine.beads.layout
    onward = [to for _move, to in layout.edges[node]]
    if opponent is not Trainer.SELF:
        weights = machine._weights(opponent, node)
        return [to for to, weight in zip(onward, weights, strict=True) if weight]
    if machine.rule.empty == Empty.REFILL:
        return onward
    rival = machine._second_machine()
    wanted = rival.onward(opponents.rival_node(layout, rival.layout, node))
    return [onward[opponents.rival_edge(layout, rival.layout, node, to)] for to in wanted]
