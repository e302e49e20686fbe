"""A machine and its opponent, copied into the flat tables that the fast loop plays on."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from matchwits.learning import loop, opponents
from matchwits.learning.beads import Beads
from matchwits.learning.layout import Layout
from matchwits.learning.learn import rule_numbers
from matchwits.learning.loop import Matchup
from matchwits.learning.opponents import Opponent, Trainer
from matchwits.players import Player

ENDINGS = {1: loop.WON, 0: loop.DRAWN, -1: loop.LOST}

Weigh = Callable[[Player, int], list[int]]  # how a player weighs a node's edges


def unasked(layout: Layout, opponent: Opponent, *, looks_ahead: bool) -> Matchup:
    """Tables with no replies in them yet, so that a short run pays only for what it meets."""
    coached = opponent is Trainer.COACH
    tables = _whole_game if looks_ahead or coached else _boxes
    shared, nodes = tables(layout, opponent is Trainer.SELF), len(layout.edges)
    return shared._replace(
        coached=int(coached),
        kind=list(shared.kind),
        first_reply=[0] * (nodes + 1),
        choices=[0] * nodes,
        replies=[],
        weights=[],
        places=[],
    )


def ask(matchup: Matchup, layout: Layout, opponent: Opponent, node: int, weigh: Weigh) -> None:
    """Fill in what happens at a node where the machine has no box."""
    edges = layout.edges[node]
    kind, choices, weights = loop.FORCED, 0, {0: 1}  # the weight for each place among the edges
    if layout.table.turn[node] is layout.seat:
        pass
    elif isinstance(opponent, Player):
        weights = {place: weight for place, weight in enumerate(weigh(opponent, node)) if weight}
        choices = sum(weights.values())
        kind = loop.EVEN if choices == len(weights) else loop.WEIGHTED
    elif opponent is Trainer.COACH:
        kind, weights = loop.COACH, dict.fromkeys(range(len(edges)), 1)
    else:
        rival = opponents.rival_layout(layout)
        if box := rival.box_at[opponents.rival_node(layout, rival, node)]:
            kind, choices = loop.RIVAL, len(layout.boxes) + box.index
            seen_as = opponents.rival_nodes(layout, rival, node)
            weights = {seen_as.index(bead.node): 1 for bead in box.beads}
    matchup.kind[node], matchup.choices[node] = kind, choices
    matchup.first_reply[node] = len(matchup.replies)
    matchup.replies.extend([edges[place][1] for place in weights])
    matchup.places.extend(weights)
    matchup.weights.extend(weights.values())


def with_beads(matchup: Matchup, sets: Sequence[Beads]) -> Matchup:
    """With a copy of the machine's beads, followed by the second machine's if it has one."""
    rule = sets[0].rule
    return matchup._replace(
        fresh=_joined(beads.fresh for beads in sets),
        beads=_joined(beads.counts for beads in sets),
        totals=_joined(beads.totals for beads in sets),
        rule=_joined(rule_numbers(rule, change) for change in (rule.win, rule.draw, rule.loss)),
    )


def reached(matchup: Matchup, *, past_boxes: bool) -> set[int]:
    """The nodes that some game can come to."""
    nodes, first_edge = {matchup.start}, matchup.first_edge
    for node in range(matchup.start, -1, -1):
        if node in nodes and (past_boxes or matchup.kind[node] < 0):
            nodes.update(matchup.edges[first_edge[node] : first_edge[node + 1]])
    return nodes


@lru_cache(maxsize=16)
def _boxes(layout: Layout, with_rival: bool) -> Matchup:
    first_slot, box_of = layout.first_slot, layout.box_of
    if with_rival:
        rival = opponents.rival_layout(layout)
        first_slot = first_slot[:-1] + [len(box_of) + slot for slot in rival.first_slot]
        box_of = box_of + [len(layout.boxes) + box for box in rival.box_of]
    kind = [
        box.index if box else loop.UNASKED if edges else ENDINGS[value]
        for box, edges, value in zip(layout.box_at, layout.edges, layout.value, strict=True)
    ]
    blank = Matchup._make([] for _field in Matchup._fields)
    return blank._replace(
        start=layout.start,
        kind=kind,
        value=layout.value,
        first_slot=first_slot,
        box_of=box_of,
        leads_to=[bead.node for bead in layout.beads],
        skips_wins=0,
    )


@lru_cache(maxsize=16)
def _whole_game(layout: Layout, with_rival: bool) -> Matchup:
    onward = [
        [bead.node for bead in box.beads] if box else [to for _move, to in edges]
        for box, edges in zip(layout.box_at, layout.edges, strict=True)
    ]
    parents: list[list[int]] = [[] for _ in onward]
    for node, nodes in enumerate(onward):
        for to in set(nodes):
            parents[to].append(node)
    matchup = _boxes(layout, with_rival)._replace(
        first_edge=_starts(onward),
        edges=_joined(onward),
        first_parent=_starts(parents),
        parents=_joined(parents),
        node_of=[layout.boxes[box].node for box in layout.box_of],
    )
    opened = (matchup.kind[node] for node in reached(matchup, past_boxes=False))
    return matchup._replace(first_boxes=sorted(box for box in opened if box >= 0))


def _starts(lists: Iterable[list[int]]) -> list[int]:
    return list(accumulate(map(len, lists), initial=0))


def _joined(lists: Iterable[Iterable[int]]) -> list[int]:
    joined: list[int] = []
    for each in lists:
        joined += each
    return joined
