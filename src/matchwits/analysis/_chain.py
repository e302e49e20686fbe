"""Learning as a Markov chain, for rules that only remove beads.

A state is the beads in the boxes that still matter: those that a game can open and from which
it can still be lost. Beads never come back, so the chain has no loops but standing still.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from matchwits.analysis._loop import COACH, DRAWN, LOST, WON, Course
from matchwits.learning._learn import learn
from matchwits.learning._opponents import TIE

MOST_BOXES = 1000
MOST_WAYS = 5000  # of reaching one box, that would be punished differently

Beads = tuple[int, ...]
State = tuple[tuple[int, Beads], ...]  # each box's node and beads, earliest in the game first
Blame = tuple[int, ...]  # the slots drawn so far that a loss could cost


class OverBudgetError(Exception):
    pass


class Link(NamedTuple):
    """What one game does to a state."""

    unbeatable: bool
    win: float
    loss: float
    onward: tuple[tuple[int, float], ...]  # each other state's place in the list, and its chance


@dataclass
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudgetError


def build_chain(course: Course, budget: Budget) -> list[Link]:
    """Each link comes after those it leads to, so the machine as it is now is the last."""
    if len(course.totals) > MOST_BOXES:
        raise OverBudgetError
    return _Builder(course, budget).links()


class _Builder:
    def __init__(self, course: Course, budget: Budget) -> None:
        self.course, self.budget = course, budget
        self.beads, self.totals = list(course.beads), list(course.totals)
        self.lesson = course.rule[10:]
        self.draws = DRAWN in course.kind  # then a safe box still decides how often it wins
        self.losing_bit = 1 << len(course.totals)
        self.bits: list[int] = []  # for each node, the boxes that can be opened next, and losing
        for node, kind in enumerate(course.kind):
            bits = 1 << kind if kind >= 0 else self.losing_bit * (kind == LOST)
            for to in self._edges(node) if kind < 0 else ():
                bits |= self.bits[to]
            self.bits.append(bits)
        self.next_bits: dict[tuple[int, Beads], int] = {}
        self.stops: dict[int, list[tuple[int, float]]] = {}
        self.unbeatable: set[State] = set()

    def links(self) -> list[Link]:
        course = self.course
        boxes = [(node, kind) for node, kind in enumerate(course.kind) if kind >= 0]
        first = self._trim(tuple((node, self._inside(box)) for node, box in reversed(boxes)))
        # States that behave alike, such as mirror images, share one link.
        links: list[Link] = []
        alike: dict[object, int] = {}
        place: dict[State, int] = {}
        waiting: dict[State, tuple[float, float, dict[State, float]]] = {}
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
                link = Link(state in self.unbeatable, win, loss, tuple(sorted(onward.items())))
                place[state] = alike.setdefault(_likeness(link), len(links))
                if place[state] == len(links):
                    links.append(link)
        return links[: place[first] + 1]

    def _edges(self, node: int) -> list[int]:
        first_edge = self.course.first_edge
        return self.course.edges[first_edge[node] : first_edge[node + 1]]

    def _inside(self, box: int) -> Beads:
        first_slot = self.course.first_slot
        return tuple(self.beads[first_slot[box] : first_slot[box + 1]])

    def _trim(self, state: State) -> State:
        """Leave out the boxes that no longer matter."""
        bits, next_bits = self.bits, self.next_bits
        reached, opened = bits[self.course.start], []
        for box in state:
            if reached & bits[box[0]]:
                if box not in next_bits:
                    next_bits[box] = 0 if any(box[1]) else self.losing_bit
                    for count, to in zip(box[1], self._edges(box[0]), strict=True):
                        next_bits[box] |= bits[to] if count else 0
                onward = next_bits[box]
                reached |= onward
                opened.append((box, onward))
        risky, kept = self.losing_bit, []
        for box, onward in reversed(opened):
            if onward & risky:
                risky |= bits[box[0]]
                kept.append(box)
            elif self.draws:
                kept.append(box)
        trimmed = tuple(reversed(kept))
        if not reached & self.losing_bit:
            self.unbeatable.add(trimmed)
        return trimmed

    def _play(self, state: State) -> tuple[float, float, dict[State, float]]:
        """The chances of a win, of a loss, and of each state that a loss can leave."""
        course = self.course
        kind, first_slot, leads_to = course.kind, course.first_slot, course.leads_to
        _change, reach, keep, pass_back, _refill = self.lesson
        risks = self._risks(state) if course.coached else None
        stops = {} if course.coached else self.stops
        here: dict[int, dict[Blame, float]] = {node: {} for node, _beads in state}
        lost: dict[Blame, float] = defaultdict(float)
        win, work = 0.0, len(state)

        def arrive(node: int, ways: dict[Blame, float], share: float) -> None:
            nonlocal win, work
            if node not in stops:
                stops[node] = self._stops(node, risks)
            for stop, chance in stops[node]:
                chance *= share
                there = lost if kind[stop] == LOST else here.get(stop)
                work += len(ways)
                for blame, before in ways.items():
                    if there is not None:
                        there[blame] = there.get(blame, 0.0) + before * chance
                    elif kind[stop] != DRAWN:  # a win, or a box from which it can only win
                        win += before * chance

        arrive(course.start, {(): 1.0}, 1.0)
        for node, beads in state:
            if not (ways := here[node]):
                continue
            box, total = kind[node], sum(beads)
            self.beads[first_slot[box] : first_slot[box + 1]], self.totals[box] = beads, total
            if not total:
                for blame, chance in ways.items():
                    lost[blame] += chance
            for slot, count in enumerate(beads, first_slot[box]):
                if count and pass_back and total <= keep:
                    arrive(leads_to[slot], ways, count / total)
                elif count:
                    longer: dict[Blame, float] = {}
                    for blame, chance in ways.items():
                        blame = (*blame, slot)[-reach:]  # a reach of 0 keeps them all
                        longer[blame] = longer.get(blame, 0.0) + chance
                    arrive(leads_to[slot], longer, count / total)
            if work > self.budget.left or len(ways) > MOST_WAYS:
                raise OverBudgetError

        self.budget.spend(work + len(lost) * (8 + len(state)))
        loss, after = 0.0, dict[State, float]()
        for blame, chance in lost.items():
            loss += chance
            if (other := self._after_loss(state, blame)) != state:
                after[other] = after.get(other, 0.0) + chance
        return win, loss, after

    def _after_loss(self, state: State, blame: Blame) -> State:
        course, beads, totals = self.course, self.beads, self.totals
        before = [(slot, beads[slot], totals[course.box_of[slot]]) for slot in blame]
        learn(
            beads, totals, course.box_of, course.first_slot, course.fresh,
            blame, len(blame), *self.lesson,
        )  # fmt: skip
        boxes = dict(state)
        for slot, count, total in before:
            box = course.box_of[slot]
            boxes[course.node_of[slot]] = self._inside(box)
            beads[slot], totals[box] = count, total
        return self._trim(tuple(boxes.items()))

    def _risks(self, state: State) -> dict[int, float]:
        """The chance of losing to the coach from each box."""
        boxes = dict(state)
        risks = dict.fromkeys(boxes, 0.0)
        for node, beads in reversed(state):
            weighted = 0.0
            for count, to in zip(beads, self._edges(node), strict=True):
                weighted += count * self._risk(to, risks) if count else 0.0
            risks[node] = weighted / sum(beads) if any(beads) else 1.0
        self.budget.spend(6 * len(state))
        return risks

    def _risk(self, node: int, risks: dict[int, float]) -> float:
        if node not in risks:
            kind = self.course.kind[node]
            if kind >= 0 or kind <= WON:
                return float(kind == LOST)
            risks[node] = max([self._risk(to, risks) for to in self._edges(node)])
        return risks[node]

    def _stops(self, node: int, risks: dict[int, float] | None) -> list[tuple[int, float]]:
        """Where the opponent's moves lead, as far as the next box or the end of the game."""
        course, kind = self.course, self.course.kind[node]
        if kind >= 0 or kind <= WON:
            return [(node, 1.0)]
        if kind == COACH and risks is not None:
            enough = self._risk(node, risks) * (1 - TIE)
            replies = [(to, 1) for to in self._edges(node) if self._risk(to, risks) >= enough]
        else:
            span = range(course.first_reply[node], course.first_reply[node + 1])
            replies = [(course.replies[reply], course.weights[reply]) for reply in span]
        total = sum(weight for _to, weight in replies)
        return [
            (stop, chance * weight / total)
            for to, weight in replies
            for stop, chance in self._stops(to, risks)
        ]


def _likeness(link: Link) -> object:
    """The same for links that differ only by rounding."""
    onward = tuple([(place, f"{chance:.12e}") for place, chance in link.onward])
    return link.unbeatable, f"{link.win:.12e}", f"{link.loss:.12e}", onward
