"""The loop that plays many machines. Python runs it as it stands, and Numba compiles it.

It makes the same choices as `Match`, with the same steps of the same random generator, but
works on flat tables and tells nobody what happened. It is one long function because a call
costs plain Python as much as a move does.
"""

from typing import NamedTuple

from matchwits._random import LOW, MULTIPLIER
from matchwits.learning.learn import learn
from matchwits.learning.opponents import TIE

# What happens at a node. A kind of 0 or more is the number of the machine's box there.
EVEN, FORCED, WEIGHTED, COACH, RIVAL = -1, -2, -3, -4, -5
WON, DRAWN, LOST = -6, -7, -8
NEVER = -1

# The running totals kept for each mark.
WINS, DRAWS, UNBEATABLE, DEAD, SQUARES = range(5)
COLUMNS = 5


class Course(NamedTuple):
    """A machine and its opponent as flat tables. A second machine's boxes follow the first's."""

    start: int
    kind: list[int]
    value: list[int]  # for the machine, with best play
    first_edge: list[int]  # every legal move, or at a box every colour
    edges: list[int]
    first_parent: list[int]  # the same, backwards
    parents: list[int]
    first_reply: list[int]  # only the moves that this opponent makes
    choices: list[int]  # what the replies' weights add up to; for RIVAL, its box
    replies: list[int]
    weights: list[int]
    first_slot: list[int]
    box_of: list[int]
    node_of: list[int]  # each slot's box's node
    leads_to: list[int]
    fresh: list[int]
    beads: list[int]  # before the first game
    totals: list[int]
    first_boxes: list[int]  # those that a game can open before any bead is drawn
    rule: list[int]  # `lesson` for a win, then for a draw, then for a loss
    coached: int
    coasts: int  # once unbeatable it can only win, so the remaining games need not be played


class Bench(NamedTuple):
    """Room to work in, which the caller provides because each engine has its own kind of array."""

    beads: list[int]
    totals: list[int]
    drawn: list[int]
    rival_drawn: list[int]
    flaw: list[int]
    stack: list[int]
    came_from: list[int]
    came_by: list[int]
    stale: list[int]
    chances: list[float]


class Sheet(NamedTuple):
    """Where results are written. A mark is a number of games after which the score is noted."""

    marks: list[int]
    first_bin: list[int]  # each mark has a histogram of wins minus losses
    bin_width: list[int]
    bins: list[int]
    sums: list[int]  # COLUMNS for each mark
    learnt_at: list[int]  # for each machine, the game that first left it unbeatable, or NEVER
    learnt_losses: list[int]


def find_flaw(course: Course, bench: Bench) -> tuple[int, int]:
    """Put in `bench.flaw` the beads of one way to lose. While they last, it is beatable.

    Returns how many there are, or NEVER if it is unbeatable, and the nodes looked at.
    """
    kind, first_edge, edges = course.kind, course.first_edge, course.edges
    queue, came_from, came_by = bench.stack, bench.came_from, bench.came_by
    queue[0], came_from[course.start] = course.start, course.start
    found = course.start if course.value[course.start] < 0 else NEVER
    done, size = 0, 1
    while found == NEVER and done < size:
        node = queue[done]
        done += 1
        box = kind[node]
        if box >= 0 and bench.totals[box] == 0:
            found = node
        for edge in range(first_edge[node], first_edge[node + 1]):
            to = edges[edge]
            slot = course.first_slot[box] + edge - first_edge[node] if box >= 0 else NEVER
            if came_from[to] == NEVER and (box < 0 or bench.beads[slot]):
                came_from[to], came_by[to], queue[size] = node, slot, to
                size += 1
                if course.value[to] < 0:
                    found = to
    length = NEVER if found == NEVER else 0
    while found != NEVER and found != course.start:
        if came_by[found] != NEVER:
            bench.flaw[length] = came_by[found]
            length += 1
        found = came_from[found]
    for each in range(size):
        came_from[queue[each]] = NEVER
    return length, size


def rethink(course: Course, bench: Bench, lowest: int) -> int:
    """Bring the coach's `loss_chances` up to date, at stale nodes only. Returns the work done."""
    first_edge, edges, chances, stale = course.first_edge, course.edges, bench.chances, bench.stale
    work = (len(stale) - lowest) // 6
    for node in range(lowest, len(stale)):
        if not stale[node]:
            continue
        stale[node] = 0
        box, first, last = course.kind[node], first_edge[node], first_edge[node + 1]
        work += 3 + last - first
        chance = 0.0
        if box < 0:
            for edge in range(first, last):
                if chances[edges[edge]] > chance:
                    chance = chances[edges[edge]]
            if box == LOST:
                chance = 1.0
        elif bench.totals[box]:
            shift = course.first_slot[box] - first
            for edge in range(first, last):
                chance += bench.beads[edge + shift] * chances[edges[edge]]
            chance /= bench.totals[box]
        else:
            chance = 1.0
        if chance != chances[node]:
            chances[node] = chance
            for each in range(course.first_parent[node], course.first_parent[node + 1]):
                stale[course.parents[each]] = 1
    return work // 5


def coach_move(course: Course, chances: list[float], node: int, luck: int) -> int:
    """Evenly among the moves that make the machine's loss likeliest."""
    first, last, edges = course.first_edge[node], course.first_edge[node + 1], course.edges
    enough, best = chances[node] * (1 - TIE), 0
    for edge in range(first, last):
        if chances[edges[edge]] >= enough:
            best += 1
    left = (luck * best) >> 32
    for edge in range(first, last):
        if chances[edges[edge]] >= enough:
            left -= 1
            if left < 0:
                return edges[edge]
    return NEVER


def play(course: Course, bench: Bench, sheet: Sheet, states: list[int]) -> int:
    """Play one machine for each state of the generator. Returns the work done.

    A unit of work is about one bead drawn and the reply to it.
    """
    start, kind, rule, coached = course.start, course.kind, course.rule, course.coached
    first_reply, choices, replies = course.first_reply, course.choices, course.replies
    first_slot, box_of, leads_to = course.first_slot, course.box_of, course.leads_to
    beads, totals, drawn, fresh = bench.beads, bench.totals, bench.drawn, course.fresh
    marks, sums = sheet.marks, sheet.sums
    keep, pass_back, refill = rule[2], rule[3], rule[4]
    work = 0
    for machine in range(len(states)):
        luck, carry = states[machine] & LOW, states[machine] >> 32
        for slot in range(len(beads)):
            beads[slot] = course.beads[slot]
        for box in range(len(totals)):
            totals[box] = course.totals[box]
        if coached:
            for node in range(len(kind)):
                bench.stale[node] = 1
            work += rethink(course, bench, 0)
        flaw, looked = find_flaw(course, bench)
        work += 2 + len(beads) // 32 + looked // 3 + len(marks) // 2
        learnt_at = 0 if flaw == NEVER else NEVER
        played = wins = draws = learnt_losses = 0

        for mark in range(len(marks)):
            last_game = marks[mark]
            while played < last_game:
                if flaw == NEVER and course.coasts:
                    wins += last_game - played
                    played = last_game
                    break
                played += 1
                node, count, rival_count = start, 0, 0
                while True:
                    box = kind[node]
                    if box >= 0:
                        total = totals[box]
                        if total == 0:
                            box = LOST
                            break
                        carry += luck * MULTIPLIER
                        luck, carry = carry & LOW, carry >> 32
                        slot = first_slot[box]
                        left = ((luck * total) >> 32) - beads[slot]
                        while left >= 0:
                            slot += 1
                            left -= beads[slot]
                        drawn[count] = slot
                        count += 1
                        node = leads_to[slot]
                    elif box == EVEN:
                        carry += luck * MULTIPLIER
                        luck, carry = carry & LOW, carry >> 32
                        node = replies[first_reply[node] + ((luck * choices[node]) >> 32)]
                    elif box <= WON:
                        break
                    elif box == FORCED:
                        node = replies[first_reply[node]]
                    elif box == RIVAL and totals[choices[node]] == 0:
                        box = WON
                        break
                    else:
                        carry += luck * MULTIPLIER
                        luck, carry = carry & LOW, carry >> 32
                        reply = first_reply[node]
                        if box == COACH:
                            node = coach_move(course, bench.chances, node, luck)
                        elif box == WEIGHTED:
                            left = ((luck * choices[node]) >> 32) - course.weights[reply]
                            while left >= 0:
                                reply += 1
                                left -= course.weights[reply]
                            node = replies[reply]
                        else:
                            slot = first_slot[choices[node]]
                            left = ((luck * totals[choices[node]]) >> 32) - beads[slot]
                            while left >= 0:
                                slot += 1
                                reply += 1
                                left -= beads[slot]
                            bench.rival_drawn[rival_count] = slot
                            rival_count += 1
                            node = replies[reply]
                        work += 1

                work += count + 1
                if box == WON:
                    wins += 1
                elif box == DRAWN:
                    draws += 1
                if rival_count:
                    row = (box - LOST) * 5
                    learn(
                        beads, totals, box_of, first_slot, fresh, bench.rival_drawn, rival_count,
                        rule[row], rule[row + 1], keep, pass_back, refill,
                    )  # fmt: skip
                row = (WON - box) * 5
                change = rule[row]
                if change == 0 or count == 0:
                    continue
                learn(
                    beads, totals, box_of, first_slot, fresh, drawn, count,
                    change, rule[row + 1], keep, pass_back, refill,
                )  # fmt: skip
                if coached:
                    for each in range(count):
                        bench.stale[course.node_of[drawn[each]]] = 1
                    work += rethink(course, bench, course.node_of[drawn[count - 1]])
                if change < 0:
                    doubt = flaw == NEVER
                    for each in range(flaw):
                        if beads[bench.flaw[each]] == 0:
                            doubt = True
                    if doubt:
                        flaw, looked = find_flaw(course, bench)
                        work += looked // 3
                        if flaw == NEVER and learnt_at == NEVER:
                            learnt_at, learnt_losses = played, played - wins - draws

            score, row = 2 * wins + draws - played, mark * COLUMNS
            sheet.bins[sheet.first_bin[mark] + (score + played) // sheet.bin_width[mark]] += 1
            sums[row + WINS] += wins
            sums[row + DRAWS] += draws
            sums[row + SQUARES] += score * score
            if flaw == NEVER:
                sums[row + UNBEATABLE] += 1
            elif len(course.first_boxes):
                for box in course.first_boxes:
                    if totals[box]:
                        break
                else:
                    sums[row + DEAD] += 1
        sheet.learnt_at[machine], sheet.learnt_losses[machine] = learnt_at, learnt_losses
    return work
