"""Which beads a rule can take away, and which a machine cannot do without."""

from collections.abc import Collection
from math import inf

from matchwits.learning import Bead
from matchwits.learning.beads import RESULTS, Beads
from matchwits.learning.rule import EVERY_MOVE, Empty


def safe_from_rule(beads: Beads) -> list[Bead]:
    """The beads that do not lose, and that no games played by the rule could ever take away.

    Under `sweets` and `slips` that is every bead that does not lose. Under `michie` a good bead
    pays for a bad one drawn after it, so it is only those after which the machine cannot lose.
    """
    layout, rule = beads.layout, beads.rule
    passes_far = rule.pass_back and rule.keep and (rule.keep > 1 or rule.reach > 1)
    reach = inf if rule.reach == EVERY_MOVE or passes_far else rule.reach
    draws: list[float] = []  # from each node, the fewest beads drawn before one is removed
    for node, edges in enumerate(layout.edges):
        onward = [draws[to] for _move, to in edges]
        if not edges:
            draws.append(0 if rule.change(RESULTS[layout.value[node]]) < 0 else inf)
        elif layout.box_at[node] is None:
            draws.append(min(onward))
        else:  # this box can empty, and then the bead before it is removed
            draws.append(0 if max(onward) < reach else 1 + min(onward))
    return [b for b in layout.beads if layout.value[b.node] >= 0 and draws[b.node] >= reach]


def needed(beads: Beads, returning: Collection[Bead]) -> list[Bead]:
    """A few good beads that, with `returning`, would let the machine become unbeatable again."""
    layout = beads.layout
    if layout.value[layout.start] < 0 or beads.rule.empty == Empty.REFILL:
        return []

    def price(bead: Bead) -> float:
        return cost[bead.node] + (not beads.counts[bead.slot] and bead not in returning)

    cost: list[float] = []  # beads to put back so that the machine need not lose from each node
    for node, edges in enumerate(layout.edges):
        if layout.value[node] < 0:
            cost.append(inf)
        elif box := layout.box_at[node]:
            cost.append(min(map(price, box.beads)))
        else:
            cost.append(min(1e12, sum(cost[to] for to in {to for _move, to in edges})))
    wanted, visit = [], {layout.start}
    for node in range(layout.start, -1, -1):
        if node not in visit or not cost[node]:
            continue
        if box := layout.box_at[node]:
            best = min(box.beads, key=price)
            wanted += [best] * (not beads.counts[best.slot] and best not in returning)
            visit.add(best.node)
        else:
            visit.update(to for _move, to in layout.edges[node])
    return sorted(wanted, key=lambda bead: bead.slot)
