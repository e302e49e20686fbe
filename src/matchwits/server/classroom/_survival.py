"""A class wins far more often than one visitor does, which under some rules kills a machine."""

from dataclasses import replace

from matchwits.learning.design import Design
from matchwits.learning.rule import Empty, Rule


def can_die(rule: Rule) -> bool:
    """Can it lose good beads until its first box is empty? A loss's last bead is never good."""
    takes_good_beads = (rule.loss < 0 and rule.reach != 1) or min(rule.win, rule.draw) < 0
    return takes_good_beads and not rule.keep and rule.empty == Empty.RESIGN


def kept_alive(design: Design) -> Design:
    rule = design.rule
    return replace(design, rule=replace(rule, empty=Empty.REFILL)) if can_die(rule) else design
