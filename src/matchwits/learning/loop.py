"""The fast loop, for training and experiments. Python runs it as it stands, and Numba compiles it.

It makes the same choices as `Match`, with the same steps of the same random generator, but
works on flat tables and yields no events. `play` is one long function because a call
costs plain Python as much as a move does.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from matchwits._random import LOW, MULTIPLIER
from matchwits.learning.learn import learn
from matchwits.learning.opponents import TIE

# What happens at a node. A kind of 0 or more is the number of the machine's box there.
EVEN, FORCED, WEIGHTED, COACH, RIVAL, UNASKED = -1, -2, -3, -4, -5, -6
WON, DRAWN, LOST = -7, -8, -9
NEVER = -1

# The running totals kept for each checkpoint.
WINS, DRAWS, UNBEATABLE, DEAD, SQUARES = range(5)
COLUMNS = 5


class Matchup(NamedTuple):
    """A machine and its opponent as flat tables. A second machine's boxes follow the first's."""

    start: int
    kind: list[int]
    value: list[int]  # for the machine, with best play
    first_slot: list[int]
    box_of: list[int]
    leads_to: list[int]  # each slot's next node
    coached: int
    # The moves that this opponent makes.
    first_reply: list[int]
    choices: list[int]  # what the replies' weights add up to; for RIVAL, its box
    replies: list[int]
    weights: list[int]
    places: list[int]  # each reply's place among its node's legal moves
    # The whole game, for looking ahead. Playing does not need it, unless against the coach.
    first_edge: list[int]  # every legal move, or at a box every colour
    edges: list[int]
    first_parent: list[int]  # the same, backwards
    parents: list[int]
    node_of: list[int]  # each slot's box's node
    first_boxes: list[int]  # those that a game can open before any bead is drawn
    # The machine's rule and beads.
    fresh: Sequence[int] = ()
    beads: Sequence[int] = ()  # before the first game
    totals: Sequence[int] = ()
    rule: Sequence[int] = ()  # `rule_numbers` for a win, then for a draw, then for a loss
    skips_wins: int = 0  # once unbeatable it can only win, so the remaining games are just counted


class Scratch(NamedTuple):
    """Room to work in, which the caller provides because each engine has its own kind of array."""

    beads: list[int]
    totals: list[int]
    drawn: list[int]
    rival_drawn: list[int]
    losing_line: list[int]
    queue: list[int]
    came_from: list[int]
    came_by: list[int]
    stale: list[int]  # is the node's risk out of date?
    risks: list[float]  # at each node, the chance of losing to the coach

    @classmethod
    def new(cls, matchup: Matchup) -> "Scratch":
        longest_game = len(matchup.totals)  # no box is opened twice
        nodes = len(matchup.kind) if matchup.first_edge else 0
        return cls(
            beads=list(matchup.beads),
            totals=list(matchup.totals),
            drawn=[0] * longest_game,
            rival_drawn=[0] * longest_game,
            losing_line=[0] * longest_game,
            queue=[0] * nodes,
            came_from=[NEVER] * nodes,
            came_by=[0] * nodes,
            stale=[0] * nodes,
            risks=[0.0] * nodes,
        )


class Output(NamedTuple):
    """An experiment's results. The score is noted at each checkpoint, a number of games."""

    checkpoints: list[int]
    first_bin: list[int]  # each checkpoint has a histogram of wins minus losses
    bin_width: list[int]
    bins: list[int]
    sums: list[int]  # COLUMNS for each checkpoint
    learnt_at: list[int]  # for each machine, the game that first left it unbeatable, or NEVER
    learnt_losses: list[int]


# One game: its ending, the slots that the machine drew, those that its rival drew, the place among
# the legal moves of each move that the machine drew no bead for, and the generator's state after.
Note = tuple[int, list[int], list[int], list[int], int]


class Scribe(Protocol):
    """Follows the games of a machine that keeps a log. Numba's loop has none."""

    notes: list[Note]
    places: list[int]  # for the game that is being played

    def ask(self, node: int, state: int) -> None:
        """Put the replies at an UNASKED node into the tables."""

    def has_seen_enough(self, unbeatable: bool) -> bool:
        """Should play stop here? It is asked after each game that costs beads."""


def play(
    matchup: Matchup,
    scratch: Scratch,
    state: int,  # the generator's
    checkpoints: list[int],  # numbers of games; it stops at the last
    line_length: int,  # from `find_losing_line`, or 0 not to watch for it becoming unbeatable
    output: Output | None,
    scribe: Scribe | None,
) -> tuple[int, int, int]:
    """Play one machine, whose beads are in `scratch`, and let it learn.

    Returns the game that first left it unbeatable (or NEVER), its losses by then, and the work
    done. A unit of work is about one bead drawn and the reply to it.
    """
    start, kind, rule, coached = matchup.start, matchup.kind, matchup.rule, matchup.coached
    first_reply, choices, replies = matchup.first_reply, matchup.choices, matchup.replies
    first_slot, box_of, leads_to = matchup.first_slot, matchup.box_of, matchup.leads_to
    beads, totals, drawn, fresh = scratch.beads, scratch.totals, scratch.drawn, matchup.fresh
    keep, pass_back, refill = rule[2], rule[3], rule[4]
    luck = state & LOW
    learnt_at = 0 if line_length == NEVER else NEVER
    played = wins = draws = learnt_losses = work = 0

    for checkpoint in range(len(checkpoints)):
        last_game = checkpoints[checkpoint]
        while played < last_game:
            if line_length == NEVER and matchup.skips_wins:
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
                    state = luck * MULTIPLIER + (state >> 32)
                    luck = state & LOW
                    slot = first_slot[box]
                    left = ((luck * total) >> 32) - beads[slot]
                    while left >= 0:
                        slot += 1
                        left -= beads[slot]
                    drawn[count] = slot
                    count += 1
                    node = leads_to[slot]
                    continue
                if box == EVEN:
                    state = luck * MULTIPLIER + (state >> 32)
                    luck = state & LOW
                    reply = first_reply[node] + ((luck * choices[node]) >> 32)
                elif box <= WON:
                    break
                elif box == FORCED:
                    reply = first_reply[node]
                elif scribe is not None and box == UNASKED:
                    scribe.ask(node, state)
                    continue
                elif box == RIVAL and totals[choices[node]] == 0:
                    box = WON
                    break
                else:
                    state = luck * MULTIPLIER + (state >> 32)
                    luck = state & LOW
                    reply = first_reply[node]
                    if box == COACH:
                        reply += coach_move(matchup, scratch.risks, node, luck)
                    elif box == WEIGHTED:
                        left = ((luck * choices[node]) >> 32) - matchup.weights[reply]
                        while left >= 0:
                            reply += 1
                            left -= matchup.weights[reply]
                    else:
                        slot = first_slot[choices[node]]
                        left = ((luck * totals[choices[node]]) >> 32) - beads[slot]
                        while left >= 0:
                            slot += 1
                            reply += 1
                            left -= beads[slot]
                        scratch.rival_drawn[rival_count] = slot
                        rival_count += 1
                    work += 1
                node = replies[reply]
                if scribe is not None:
                    scribe.places.append(matchup.places[reply])

            work += count + 1
            if box == WON:
                wins += 1
            elif box == DRAWN:
                draws += 1
            if scribe is not None:
                rival_drawn = scratch.rival_drawn[:rival_count]
                scribe.notes.append((box, drawn[:count], rival_drawn, scribe.places, state))
                scribe.places = []
            if rival_count:
                row = (box - LOST) * 5
                learn(
                    beads, totals, box_of, first_slot, fresh, scratch.rival_drawn, rival_count,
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
            if coached and (scribe is None or played < last_game):  # a scribe stops there
                for each in range(count):
                    scratch.stale[matchup.node_of[drawn[each]]] = 1
                work += update_risks(matchup, scratch, matchup.node_of[drawn[count - 1]])
            if change < 0:
                look_again = line_length == NEVER  # it may have lost a bead that it needs
                for each in range(line_length):
                    if beads[scratch.losing_line[each]] == 0:
                        look_again = True
                if look_again:
                    line_length, looked = find_losing_line(matchup, scratch)
                    work += looked // 3
                    if line_length == NEVER and learnt_at == NEVER:
                        learnt_at, learnt_losses = played, played - wins - draws
                if scribe is not None and scribe.has_seen_enough(line_length == NEVER):
                    return learnt_at, learnt_losses, work

        if output is not None:
            score, row, sums = 2 * wins + draws - played, checkpoint * COLUMNS, output.sums
            place = (score + played) // output.bin_width[checkpoint]
            output.bins[output.first_bin[checkpoint] + place] += 1
            sums[row + WINS] += wins
            sums[row + DRAWS] += draws
            sums[row + SQUARES] += score * score
            if line_length == NEVER:
                sums[row + UNBEATABLE] += 1
            elif len(matchup.first_boxes):
                for box in matchup.first_boxes:
                    if totals[box]:
                        break
                else:
                    sums[row + DEAD] += 1
    return learnt_at, learnt_losses, work


def find_losing_line(matchup: Matchup, scratch: Scratch) -> tuple[int, int]:
    """Put in `scratch.losing_line` the beads drawn in one game that the machine can lose.

    It is beatable for as long as they last. Returns how many there are, or NEVER if it is
    unbeatable, and the number of nodes looked at.
    """
    kind, first_edge, edges = matchup.kind, matchup.first_edge, matchup.edges
    queue, came_from, came_by = scratch.queue, scratch.came_from, scratch.came_by
    queue[0], came_from[matchup.start] = matchup.start, matchup.start
    found = matchup.start if matchup.value[matchup.start] < 0 else NEVER
    done, size = 0, 1
    while found == NEVER and done < size:
        node = queue[done]
        done += 1
        box = kind[node]
        if box >= 0 and scratch.totals[box] == 0:
            found = node
        for edge in range(first_edge[node], first_edge[node + 1]):
            to = edges[edge]
            slot = matchup.first_slot[box] + edge - first_edge[node] if box >= 0 else NEVER
            if came_from[to] == NEVER and (box < 0 or scratch.beads[slot]):
                came_from[to], came_by[to], queue[size] = node, slot, to
                size += 1
                if matchup.value[to] < 0:
                    found = to
    length = NEVER if found == NEVER else 0
    while found != NEVER and found != matchup.start:
        if came_by[found] != NEVER:
            scratch.losing_line[length] = came_by[found]
            length += 1
        found = came_from[found]
    for each in range(size):
        came_from[queue[each]] = NEVER
    return length, size


def update_risks(matchup: Matchup, scratch: Scratch, lowest: int) -> int:
    """Do what `loss_chances` does, at stale nodes only. Returns the work done."""
    first_edge, edges = matchup.first_edge, matchup.edges
    risks, stale = scratch.risks, scratch.stale
    work = (len(stale) - lowest) // 6
    for node in range(lowest, len(stale)):
        if not stale[node]:
            continue
        stale[node] = 0
        box, first, last = matchup.kind[node], first_edge[node], first_edge[node + 1]
        work += 3 + last - first
        risk = 0.0
        if box < 0:
            for edge in range(first, last):
                if risks[edges[edge]] > risk:
                    risk = risks[edges[edge]]
            if box == LOST:
                risk = 1.0
        elif scratch.totals[box]:
            shift = matchup.first_slot[box] - first
            for edge in range(first, last):
                risk += scratch.beads[edge + shift] * risks[edges[edge]]
            risk /= scratch.totals[box]
        else:
            risk = 1.0
        if risk != risks[node]:
            risks[node] = risk
            for each in range(matchup.first_parent[node], matchup.first_parent[node + 1]):
                stale[matchup.parents[each]] = 1
    return work // 5


def coach_move(matchup: Matchup, risks: list[float], node: int, luck: int) -> int:
    """Evenly among the moves that make the machine's loss likeliest. Returns its place."""
    first, last, edges = matchup.first_edge[node], matchup.first_edge[node + 1], matchup.edges
    enough, best = risks[node] * (1 - TIE), 0
    for edge in range(first, last):
        if risks[edges[edge]] >= enough:
            best += 1
    left = (luck * best) >> 32
    for edge in range(first, last):
        if risks[edges[edge]] >= enough:
            left -= 1
            if left < 0:
                return edge - first
    return NEVER
