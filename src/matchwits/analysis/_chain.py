"""Learning as a Markov chain, for rules that only remove beads.

A state is the beads in the boxes that still matter: those that a game can open and from which
it can still be lost. Beads never come back, so the chain has no loops but standing still.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from matchwits.learning.learn import learn
from matchwits.learning.loop import COACH, DRAWN, LOST, WON, Matchup
from matchwits.learning.opponents import TIE

MOST_BOXES = 1000
MOST_ROUTES = 5000  # different lists of drawn beads that lead to one box

Boxes = tuple[int, ...]  # a state: the number of each box's `Contents`, earliest first
Blame = tuple[int, ...]  # the beads drawn so far that a loss could remove, as slots


class OverBudgetError(Exception):
    pass


class Transition(NamedTuple):
    """What one game does to a state."""

    unbeatable: bool
    win: float
    loss: float
    onward: tuple[tuple[int, float], ...]  # each other state's place in the list, and its chance

    @property
    def leaving(self) -> float:
        total = 0.0  # not sum(), which rounds differently from one Python to the next
        for _place, chance in self.onward:
            total += chance
        return min(1.0, total)


class Contents(NamedTuple):
    """A box with particular beads in it."""

    node: int
    beads: tuple[int, ...]
    total: int
    bit: int  # stands for this box in a set of boxes
    next_bits: int  # the boxes that can be opened next, and losing
    draws: list[tuple[int, int, float]]  # each colour's slot, where it leads, and its chance


@dataclass
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError


class Chain:
    def __init__(self, matchup: Matchup, budget: Budget) -> None:
        if len(matchup.totals) > MOST_BOXES:
            raise OverBudgetError
        self.matchup, self.budget = matchup, budget
        self.beads, self.totals = list(matchup.beads), list(matchup.totals)
        self.loss_rule = matchup.rule[10:]
        # If games can be drawn, even a box that cannot lose affects the win rate.
        self.draws = DRAWN in matchup.kind
        self.losing_bit = 1 << len(matchup.totals)
        self.bits: list[int] = []  # for each node, the boxes that can be opened next, and losing
        for node, kind in enumerate(matchup.kind):
            bits = 1 << kind if kind >= 0 else self.losing_bit * (kind == LOST)
            for to in self._edges(node) if kind < 0 else ():
                bits |= self.bits[to]
            self.bits.append(bits)
        self.contents: list[Contents] = []
        self.numbers: dict[tuple[int, tuple[int, ...]], int] = {}
        self.punished: dict[tuple[Blame, Boxes], list[int]] = {}
        self.trimmed: dict[Boxes, Boxes] = {}
        self.stops: dict[int, list[tuple[int, float]]] = {}
        self.unbeatable: set[Boxes] = set()

    def transitions(self) -> list[Transition]:
        """Each comes after those it leads to, so the machine as it is now is the last."""
        nodes = [node for node, kind in enumerate(self.matchup.kind) if kind >= 0]
        first = self._trim(tuple(map(self._number, reversed(nodes))))
        # States that behave alike, such as mirror images, share one transition.
        transitions: list[Transition] = []
        alike: dict[object, int] = {}
        place: dict[Boxes, int] = {}
        waiting: dict[Boxes, tuple[float, float, dict[Boxes, float]]] = {}
        stack = [first]
        while stack:
            state = stack[-1]
            if state in place:
                stack.pop()
            elif state not in waiting:
                waiting[state] = self._play(state)
                stack.extend(waiting[state][2])
            else:
                win, loss, after = waiting.pop(state)
                onward: dict[int, float] = defaultdict(float)
                for other, chance in after.items():
                    onward[place[other]] += chance
                step = Transition(
                    state in self.unbeatable, win, loss, tuple(sorted(onward.items()))
                )
                place[state] = alike.setdefault(_rounded_key(step), len(transitions))
                if place[state] == len(transitions):
                    transitions.append(step)
        return transitions[: place[first] + 1]

    def _edges(self, node: int) -> list[int]:
        first_edge = self.matchup.first_edge
        return self.matchup.edges[first_edge[node] : first_edge[node + 1]]

    def _number(self, node: int) -> int:
        """The number for what is now in this node's box."""
        matchup, box = self.matchup, self.matchup.kind[node]
        first = matchup.first_slot[box]
        beads = tuple(self.beads[first : matchup.first_slot[box + 1]])
        if (node, beads) not in self.numbers:
            total = sum(beads)
            draws = [(s, matchup.leads_to[s], n / total) for s, n in enumerate(beads, first) if n]
            next_bits = 0 if total else self.losing_bit
            for _slot, to, _chance in draws:
                next_bits |= self.bits[to]
            self.numbers[node, beads] = len(self.contents)
            self.contents.append(Contents(node, beads, total, self.bits[node], next_bits, draws))
            self.budget.spend(len(beads))
        return self.numbers[node, beads]

    def _trim(self, state: Boxes) -> Boxes:
        """Leave out the boxes that no longer matter."""
        if (known := self.trimmed.get(state)) is not None:
            return known
        contents, reached, opened = self.contents, self.bits[self.matchup.start], []
        for number in state:
            if reached & contents[number].bit:
                reached |= contents[number].next_bits
                opened.append(number)
        risky, kept = self.losing_bit, []
        for number in reversed(opened):
            if risky & contents[number].next_bits:
                risky |= contents[number].bit
                kept.append(number)
            elif self.draws:
                kept.append(number)
        trimmed = tuple(reversed(kept))
        if not reached & self.losing_bit:
            self.unbeatable.add(trimmed)
        return self.trimmed.setdefault(trimmed, trimmed)

    def _play(self, state: Boxes) -> tuple[float, float, dict[Boxes, float]]:
        """The chances of a win, of a loss, and of each state that a loss can leave."""
        boxes = [self.contents[number] for number in state]
        win, lost = self._endings(boxes)
        self.budget.spend(len(lost) * (8 + len(state)))
        places = {box.node: place for place, box in enumerate(boxes)}
        loss, after, node_of = 0.0, dict[Boxes, float](), self.matchup.node_of
        for blame, chance in lost.items():
            loss += chance
            blamed = [places[node_of[slot]] for slot in blame]
            key = (blame, tuple([state[place] for place in blamed]))
            changed = list(state)
            for place, number in zip(blamed, self._punish(key), strict=True):
                changed[place] = number
            if (other := self._trim(tuple(changed))) != state:
                after[other] = after.get(other, 0.0) + chance
        return win, loss, after

    def _endings(self, boxes: list[Contents]) -> tuple[float, dict[Blame, float]]:
        """The chance that the next game is won, and that it is lost with each `Blame`."""
        matchup = self.matchup
        _change, reach, keep, pass_back, _refill = self.loss_rule
        risks = self._risks(boxes) if matchup.coached else None
        stops = {} if matchup.coached else self.stops
        lost: dict[Blame, float] = {}
        here: dict[int, dict[Blame, float]] = {box.node: {} for box in boxes} | {LOST: lost}
        win, work = 0.0, len(boxes)

        def arrive(node: int, routes: dict[Blame, float], share: float) -> None:
            nonlocal win, work
            if node not in stops:
                stops[node] = self._stops(node, risks)
            work += len(routes) * len(stops[node])
            for blame, before in routes.items():
                before *= share
                for stop, chance in stops[node]:
                    if stop in here:
                        there = here[stop]
                        there[blame] = there.get(blame, 0.0) + before * chance
                    elif stop != DRAWN:  # a win, or a box from which it can only win
                        win += before * chance

        arrive(matchup.start, {(): 1.0}, 1.0)
        for box in boxes:
            if not (routes := here[box.node]):
                continue
            if work > self.budget.left or len(routes) > MOST_ROUTES:
                raise OverBudgetError
            if not box.total:
                for blame, chance in routes.items():
                    lost[blame] = lost.get(blame, 0.0) + chance
            elif pass_back and box.total <= keep:  # no bead can be removed from this box
                for _slot, to, share in box.draws:
                    arrive(to, routes, share)
            else:
                recent: dict[Blame, float] = {}
                for blame, chance in routes.items():
                    blame = blame[1:] if len(blame) == reach > 0 else blame
                    recent[blame] = recent.get(blame, 0.0) + chance
                for slot, to, share in box.draws:
                    arrive(to, {(*blame, slot): chance for blame, chance in recent.items()}, share)
        self.budget.spend(work)
        return win, lost

    def _punish(self, key: tuple[Blame, Boxes]) -> list[int]:
        """What the boxes of these drawn beads hold after a loss."""
        if key not in self.punished:
            matchup, blame, boxes = self.matchup, key[0], [self.contents[n] for n in key[1]]
            for box in boxes:
                index = matchup.kind[box.node]
                self.beads[matchup.first_slot[index] : matchup.first_slot[index + 1]] = box.beads
                self.totals[index] = box.total
            learn(
                self.beads, self.totals, matchup.box_of, matchup.first_slot, matchup.fresh,
                blame, len(blame), *self.loss_rule,
            )  # fmt: skip
            self.punished[key] = [self._number(box.node) for box in boxes]
            self.budget.spend(10 * len(boxes))
        return self.punished[key]

    def _risks(self, boxes: list[Contents]) -> dict[int, float]:
        """The chance of losing to the coach from each box."""
        risks: dict[int, float] = {}
        for box in reversed(boxes):
            risk = 0.0 if box.total else 1.0
            for _slot, to, share in box.draws:
                risk += share * self._risk(to, risks)
            risks[box.node] = risk
        self.budget.spend(16 * len(boxes))
        return risks

    def _risk(self, node: int, risks: dict[int, float]) -> float:
        if node not in risks:
            kind = self.matchup.kind[node]
            if kind >= 0 or kind <= WON:
                return float(kind == LOST)
            risks[node] = max([self._risk(to, risks) for to in self._edges(node)])
        return risks[node]

    def _stops(self, node: int, risks: dict[int, float] | None) -> list[tuple[int, float]]:
        """Where the opponent's moves lead: to the next box's node, or WON, DRAWN or LOST."""
        matchup, kind = self.matchup, self.matchup.kind[node]
        if kind >= 0 or kind <= WON:
            return [(node if kind >= 0 else kind, 1.0)]
        if kind == COACH and risks is not None:
            enough = self._risk(node, risks) * (1 - TIE)
            replies = [(to, 1) for to in self._edges(node) if self._risk(to, risks) >= enough]
        else:
            span = range(matchup.first_reply[node], matchup.first_reply[node + 1])
            replies = [(matchup.replies[reply], matchup.weights[reply]) for reply in span]
        total = sum(weight for _to, weight in replies)
        return [
            (stop, chance * weight / total)
            for to, weight in replies
            for stop, chance in self._stops(to, risks)
        ]


def _rounded_key(step: Transition) -> object:
    """The same for transitions that differ only by rounding."""
    onward = tuple([(place, _rounded(chance)) for place, chance in step.onward])
    return step.unbeatable, _rounded(step.win), _rounded(step.loss), onward


def _rounded(chance: float) -> float:
    return chance * 4097 - (chance * 4097 - chance)  # drops the last 12 bits (Veltkamp's split)
