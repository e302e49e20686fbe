"""Learning as a Markov chain, for rules that only remove beads.

A state is the beads in the boxes that still matter: those that a game can open and from which
it can still be lost. Beads never come back, so the chain has no loops but standing still.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from matchwits.analysis._loop import COACH, DRAWN, LOST, WON, Course
from matchwits.learning.learn import learn
from matchwits.learning.opponents import TIE

MOST_BOXES = 1000
MOST_WAYS = 5000  # of reaching one box, that would be punished differently

Beads = tuple[int, ...]
State = tuple[int, ...]  # the number of each box's `Filling`, earliest in the game first
Blame = tuple[int, ...]  # the slots drawn so far that a loss could cost


class OverBudgetError(Exception):
    pass


class Link(NamedTuple):
    """What one game does to a state."""

    unbeatable: bool
    win: float
    loss: float
    onward: tuple[tuple[int, float], ...]  # each other state's place in the list, and its chance


class Filling(NamedTuple):
    """A box with particular beads in it."""

    node: int
    beads: Beads
    total: int
    bit: int
    next_bits: int
    draws: list[tuple[int, int, float]]  # each colour's slot, where it leads, and its chance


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
        self.fillings: list[Filling] = []
        self.numbers: dict[tuple[int, Beads], int] = {}
        self.punished: dict[tuple[Blame, State], list[int]] = {}
        self.trimmed: dict[State, State] = {}
        self.stops: dict[int, list[tuple[int, float]]] = {}
        self.unbeatable: set[State] = set()

    def links(self) -> list[Link]:
        nodes = [node for node, kind in enumerate(self.course.kind) if kind >= 0]
        first = self._trim(tuple(map(self._number, reversed(nodes))))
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

    def _number(self, node: int) -> int:
        """The number for what is now in this node's box."""
        course, box = self.course, self.course.kind[node]
        first = course.first_slot[box]
        beads = tuple(self.beads[first : course.first_slot[box + 1]])
        if (node, beads) not in self.numbers:
            total = sum(beads)
            draws = [(s, course.leads_to[s], n / total) for s, n in enumerate(beads, first) if n]
            next_bits = 0 if total else self.losing_bit
            for _slot, to, _chance in draws:
                next_bits |= self.bits[to]
            self.numbers[node, beads] = len(self.fillings)
            self.fillings.append(Filling(node, beads, total, self.bits[node], next_bits, draws))
            self.budget.spend(len(beads))
        return self.numbers[node, beads]

    def _trim(self, state: State) -> State:
        """Leave out the boxes that no longer matter."""
        if (known := self.trimmed.get(state)) is not None:
            return known
        fillings, reached, opened = self.fillings, self.bits[self.course.start], []
        for number in state:
            if reached & fillings[number].bit:
                reached |= fillings[number].next_bits
                opened.append(number)
        risky, kept = self.losing_bit, []
        for number in reversed(opened):
            if risky & fillings[number].next_bits:
                risky |= fillings[number].bit
                kept.append(number)
            elif self.draws:
                kept.append(number)
        trimmed = tuple(reversed(kept))
        if not reached & self.losing_bit:
            self.unbeatable.add(trimmed)
        return self.trimmed.setdefault(trimmed, trimmed)

    def _play(self, state: State) -> tuple[float, float, dict[State, float]]:
        """The chances of a win, of a loss, and of each state that a loss can leave."""
        boxes = [self.fillings[number] for number in state]
        win, lost = self._endings(boxes)
        self.budget.spend(len(lost) * (8 + len(state)))
        places = {box.node: place for place, box in enumerate(boxes)}
        loss, after, node_of = 0.0, dict[State, float](), self.course.node_of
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

    def _endings(self, boxes: list[Filling]) -> tuple[float, dict[Blame, float]]:
        """Pour chance through the game: how much ends in a win, and how much in each loss."""
        course = self.course
        _change, reach, keep, pass_back, _refill = self.lesson
        risks = self._risks(boxes) if course.coached else None
        stops = {} if course.coached else self.stops
        lost: dict[Blame, float] = {}
        here: dict[int, dict[Blame, float]] = {box.node: {} for box in boxes} | {LOST: lost}
        win, work = 0.0, len(boxes)

        def arrive(node: int, ways: dict[Blame, float], share: float) -> None:
            nonlocal win, work
            if node not in stops:
                stops[node] = self._stops(node, risks)
            work += len(ways) * len(stops[node])
            for blame, before in ways.items():
                before *= share
                for stop, chance in stops[node]:
                    if stop in here:
                        there = here[stop]
                        there[blame] = there.get(blame, 0.0) + before * chance
                    elif stop != DRAWN:  # a win, or a box from which it can only win
                        win += before * chance

        arrive(course.start, {(): 1.0}, 1.0)
        for box in boxes:
            if not (ways := here[box.node]):
                continue
            if work > self.budget.left or len(ways) > MOST_WAYS:
                raise OverBudgetError
            if not box.total:
                for blame, chance in ways.items():
                    lost[blame] = lost.get(blame, 0.0) + chance
            elif pass_back and box.total <= keep:  # it has nothing to lose, so is never blamed
                for _slot, to, share in box.draws:
                    arrive(to, ways, share)
            else:
                recent: dict[Blame, float] = {}
                for blame, chance in ways.items():
                    blame = blame[1:] if len(blame) == reach > 0 else blame
                    recent[blame] = recent.get(blame, 0.0) + chance
                for slot, to, share in box.draws:
                    arrive(to, {(*blame, slot): chance for blame, chance in recent.items()}, share)
        self.budget.spend(work)
        return win, lost

    def _punish(self, key: tuple[Blame, State]) -> list[int]:
        """What the blamed boxes hold after a loss."""
        if key not in self.punished:
            course, blame, boxes = self.course, key[0], [self.fillings[n] for n in key[1]]
            for box in boxes:
                index = course.kind[box.node]
                self.beads[course.first_slot[index] : course.first_slot[index + 1]] = box.beads
                self.totals[index] = box.total
            learn(
                self.beads, self.totals, course.box_of, course.first_slot, course.fresh,
                blame, len(blame), *self.lesson,
            )  # fmt: skip
            self.punished[key] = [self._number(box.node) for box in boxes]
            self.budget.spend(10 * len(boxes))
        return self.punished[key]

    def _risks(self, boxes: list[Filling]) -> dict[int, float]:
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
            kind = self.course.kind[node]
            if kind >= 0 or kind <= WON:
                return float(kind == LOST)
            risks[node] = max([self._risk(to, risks) for to in self._edges(node)])
        return risks[node]

    def _stops(self, node: int, risks: dict[int, float] | None) -> list[tuple[int, float]]:
        """Where the opponent's moves lead: to the next box's node, or WON, DRAWN or LOST."""
        course, kind = self.course, self.course.kind[node]
        if kind >= 0 or kind <= WON:
            return [(node if kind >= 0 else kind, 1.0)]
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
    onward = tuple([(place, _rounded(chance)) for place, chance in link.onward])
    return link.unbeatable, _rounded(link.win), _rounded(link.loss), onward


def _rounded(chance: float) -> float:
    return chance * 4097 - (chance * 4097 - chance)  # drops the last 12 bits (Veltkamp's split)
