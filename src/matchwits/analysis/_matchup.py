"""A machine and its opponent, copied into the flat tables that the loop plays on."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, chain

from matchwits.analysis import _loop
from matchwits.analysis._loop import Matchup
from matchwits.learning import Machine, opponents
from matchwits.learning.beads import Beads
from matchwits.learning.layout import Layout
from matchwits.learning.learn import rule_numbers
from matchwits.learning.opponents import Opponent, Trainer
from matchwits.players import PLAYERS, Player

ENDINGS = {1: _loop.WON, 0: _loop.DRAWN, -1: _loop.LOST}


def matchup_for(machine: Machine, opponent: Opponent) -> Matchup:
    """Starts from the machine's beads as they are now, and leaves the machine alone."""
    layout, rule, sets = machine.beads.layout, machine.rule, [machine.beads]
    if opponent is Trainer.SELF:
        sets.append(machine.rival or Beads(opponents.rival_layout(layout), rule))
    tables = _built_in_tables if is_built_in(opponent) else _tables
    return tables(layout, opponent)._replace(
        fresh=_joined(beads.fresh for beads in sets),
        beads=_joined(beads.counts for beads in sets),
        totals=_joined(beads.totals for beads in sets),
        rule=_joined(rule_numbers(rule, change) for change in (rule.win, rule.draw, rule.loss)),
        skips_wins=int(rule.win == 0 and not layout.has_draws),
    )


def results_only(matchup: Matchup) -> Matchup:
    """Skip sure wins even if they add beads, which cannot spoil an unbeatable machine."""
    return matchup._replace(
        skips_wins=int(matchup.rule[0] >= 0 and _loop.DRAWN not in matchup.kind)
    )


def is_built_in(opponent: Opponent) -> bool:
    """A user's own player may change its mind, so nothing about it can be remembered."""
    return not isinstance(opponent, Player) or PLAYERS.get(opponent.name) is opponent


def _tables(layout: Layout, opponent: Opponent) -> Matchup:
    onward = [
        [bead.node for bead in box.beads] if box else [to for _move, to in edges]
        for box, edges in zip(layout.box_at, layout.edges, strict=True)
    ]
    parents: list[list[int]] = [[] for _ in onward]
    for node, nodes in enumerate(onward):
        for to in set(nodes):
            parents[to].append(node)
    met = _reached(layout, onward, past_boxes=True)
    turns = [_turn(layout, opponent, node, node in met) for node in range(len(onward))]
    kinds, choices, replies = zip(*turns, strict=True)
    boxes = list(layout.boxes)
    if opponent is Trainer.SELF:
        boxes += opponents.rival_layout(layout).boxes
    opened = (layout.box_at[node] for node in _reached(layout, onward, past_boxes=False))
    return Matchup(
        start=layout.start,
        kind=list(kinds),
        value=layout.value,
        first_edge=_starts(map(len, onward)),
        edges=_joined(onward),
        first_parent=_starts(map(len, parents)),
        parents=_joined(parents),
        first_reply=_starts(map(len, replies)),
        choices=list(choices),
        replies=[to for to, _weight in chain(*replies)],
        weights=[weight for _to, weight in chain(*replies)],
        first_slot=_starts(len(box.beads) for box in boxes),
        box_of=[index for index, box in enumerate(boxes) for _bead in box.beads],
        node_of=[box.node for box in layout.boxes for _bead in box.beads],
        leads_to=[bead.node for bead in layout.beads],
        first_boxes=sorted(box.index for box in opened if box),
        coached=int(opponent is Trainer.COACH),
    )


_built_in_tables = lru_cache(maxsize=16)(_tables)


def _turn(
    layout: Layout, opponent: Opponent, node: int, met: bool
) -> tuple[int, int, list[tuple[int, int]]]:
    """A node's kind, its `choices`, and its replies with their weights."""
    box, onward = layout.box_at[node], [to for _move, to in layout.edges[node]]
    if box:
        return box.index, 0, []
    if not onward:
        return ENDINGS[layout.value[node]], 0, []
    forced = _loop.FORCED, 0, [(onward[0], 1)]
    if layout.table.turn[node] is layout.seat or not met:
        return forced
    if opponent is Trainer.COACH:
        return _loop.COACH, 0, []
    if isinstance(opponent, Player):
        weights = opponents.player_weights(layout, opponent, node)
        replies = [(to, weight) for to, weight in zip(onward, weights, strict=True) if weight]
        return _loop.EVEN if max(weights) == 1 else _loop.WEIGHTED, sum(weights), replies
    rival = opponents.rival_layout(layout)
    box = rival.box_at[opponents.rival_node(layout, rival, node)]
    if box is None:
        return forced
    seen_as = [opponents.rival_node(layout, rival, to) for to in onward]
    replies = [(onward[seen_as.index(bead.node)], 1) for bead in box.beads]
    return _loop.RIVAL, len(layout.boxes) + box.index, replies


def _reached(layout: Layout, onward: list[list[int]], *, past_boxes: bool) -> set[int]:
    nodes = {layout.start}
    for node in range(layout.start, -1, -1):
        if node in nodes and (past_boxes or not layout.box_at[node]):
            nodes.update(onward[node])
    return nodes


def _starts(lengths: Iterable[int]) -> list[int]:
    return list(accumulate(lengths, initial=0))


def _joined(lists: Iterable[Iterable[int]]) -> list[int]:
    return list(chain.from_iterable(lists))
