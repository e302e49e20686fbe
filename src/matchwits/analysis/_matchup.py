"""The fast loop's tables with every reply filled in, as forecasts and other processes need them."""

from functools import lru_cache, partial

from matchwits.learning import Machine, loop, opponents
from matchwits.learning.beads import Beads
from matchwits.learning.layout import Layout
from matchwits.learning.loop import Matchup
from matchwits.learning.matchup import ask, reached, unasked, with_beads
from matchwits.learning.opponents import Opponent, Trainer, is_built_in


def matchup_for(machine: Machine, opponent: Opponent) -> Matchup:
    """Starts from the machine's beads as they are now, and leaves the machine alone."""
    layout, rule, sets = machine.beads.layout, machine.rule, [machine.beads]
    if opponent is Trainer.SELF:
        sets.append(machine.rival or Beads(opponents.rival_layout(layout), rule))
    tables = _built_in_tables if is_built_in(opponent) else _tables
    matchup = with_beads(tables(layout, opponent), sets)
    return matchup._replace(skips_wins=int(rule.win == 0 and not layout.has_draws))


def results_only(matchup: Matchup) -> Matchup:
    """Skip sure wins even if they add beads, which cannot spoil an unbeatable machine."""
    return matchup._replace(skips_wins=int(matchup.rule[0] >= 0 and loop.DRAWN not in matchup.kind))


def _tables(layout: Layout, opponent: Opponent) -> Matchup:
    matchup = unasked(layout, opponent, looks_ahead=True)
    met, weigh = reached(matchup, past_boxes=True), partial(opponents.player_weights, layout)
    for node, kind in enumerate(matchup.kind):
        if kind == loop.UNASKED and node in met:
            ask(matchup, layout, opponent, node, weigh)
        matchup.first_reply[node + 1] = len(matchup.replies)
    return matchup


_built_in_tables = lru_cache(maxsize=16)(_tables)
