"""A real game, move by move, that brings a losing bead out of its box and punishes it."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf, log
from typing import Any, NamedTuple

from matchwits.learning import Bead, Box
from matchwits.learning.beads import Beads
from matchwits.learning.rule import Result


class PlannedMove(NamedTuple):
    move: str  # on the real board, which may be a mirror image of the label
    position: Any  # before the move
    by_machine: bool
    box: Box | None
    bead: Bead | None


@dataclass(frozen=True)
class Plan:
    """A whole game that the machine loses, if it draws the beads that the plan hopes for."""

    turns: tuple[PlannedMove, ...]
    resigns_at: Box | None  # the empty box that ends it, if one does
    chance: float  # that the machine draws those beads
    removes: tuple[tuple[Box, Bead], ...]  # what the rule then takes away

    @property
    def moves(self) -> list[str]:
        """Both sides' moves, from the start."""
        return [turn.move for turn in self.turns]


class Planner:
    def __init__(self, beads: Beads) -> None:
        self.beads, self.layout = beads, beads.layout
        self._came_from = self._likeliest_routes()
        self.beads_to_go = self._beads_to_go()

    def plan(self, box: Box, bead: Bead) -> Plan:
        nodes = [bead.node, box.node]
        while nodes[-1] != self.layout.start:
            nodes.append(self._came_from[nodes[-1]])
        nodes.reverse()
        while onward := self.beads.onward(nodes[-1]):
            nodes.append(min(onward, key=self._quickest))
        turns = self._turns(nodes)
        chance, drawn = 1.0, []
        for turn in turns:
            if turn.box and turn.bead:
                chance *= self.beads.counts[turn.bead.slot] / self.beads.totals[turn.box.index]
                drawn.append(turn.bead.slot)
        return Plan(tuple(turns), self.layout.box_at[nodes[-1]], chance, self._removed(drawn))

    def _quickest(self, node: int) -> tuple[float, int]:
        return self.beads_to_go[node], self.layout.table.distance[node]

    def _likeliest_routes(self) -> dict[int, int]:
        beads, layout = self.beads, self.layout
        odds, came_from = {layout.start: 0.0}, {}  # as logarithms, since games can be long
        for node in range(layout.start, -1, -1):
            if node not in odds:
                continue
            steps = dict.fromkeys(beads.onward(node), 0.0)
            if box := layout.box_at[node]:
                inside = zip(box.beads, beads.inside(box), strict=True)
                steps = {b.node: log(n / beads.totals[box.index]) for b, n in inside if n}
            for to, step in steps.items():
                if odds[node] + step > odds.get(to, -inf):
                    odds[to], came_from[to] = odds[node] + step, node
        return came_from

    def _beads_to_go(self) -> list[float]:
        """From each lost node, roughly how many beads go before a loss costs an earlier one."""
        beads, layout = self.beads, self.layout
        work: list[float] = []
        for node, value in enumerate(layout.value):
            onward = [work[to] for to in beads.onward(node)]
            if value >= 0:
                work.append(inf)
            elif box := layout.box_at[node]:
                spare = max(0, beads.totals[box.index] - beads.rule.keep)
                work.append(min(1e12, spare + sum(onward)))
            else:
                work.append(min(onward, default=0))
        return work

    def _turns(self, nodes: list[int]) -> list[PlannedMove]:
        layout = self.layout
        position, turns = layout.game.start, list[PlannedMove]()
        for here, there in pairwise(nodes):
            box = layout.box_at[here]
            bead = next(b for b in box.beads if b.node == there) if box else None
            steps = layout.steps(position, turns[0].move if turns else None)
            # Of mirror moves, take the one that leaves the labels easiest to read.
            step = max(
                (step for step in steps if step.node == there),
                key=lambda step: (
                    bead is not None and step.move == bead.move,
                    step.position == layout.table.positions[there],
                ),
            )
            turns.append(
                PlannedMove(step.move, position, layout.table.turn[here] is layout.seat, box, bead)
            )
            position = step.position
        return turns

    def _removed(self, drawn: list[int]) -> tuple[tuple[Box, Bead], ...]:
        layout, edition = self.layout, self.beads.edition
        changes = self.beads.learn(drawn, Result.LOSS)
        self.beads.apply(changes, -1)
        self.beads.edition = edition
        lost = (slot for slot, gain in changes if gain < 0)
        return tuple((layout.holder(slot), layout.beads[slot]) for slot in lost)
