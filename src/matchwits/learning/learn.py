"""The one place where beads change after a game.

The step-by-step machine, the exact forecast and the compiled mass runs all call `learn`, so it
uses only what Numba can compile: flat arrays and whole numbers.
"""

from collections.abc import MutableSequence, Sequence

from matchwits.learning.rule import Empty, Rule

FULLEST_BOX = 1_000_000_000  # the random generator can choose among fewer than 2**31

RuleNumbers = tuple[int, int, int, int, int]


def rule_numbers(rule: Rule, change: int) -> RuleNumbers:
    """The last five arguments of `learn`, for a result worth `change` beads."""
    reach = rule.gain_reach if change > 0 else rule.reach
    return change, reach, rule.keep, int(rule.pass_back), int(rule.empty == Empty.REFILL)


def learn(
    beads: MutableSequence[int],  # how many of each colour of each box; an index is a "slot"
    totals: MutableSequence[int],  # how many in each box
    box_of: Sequence[int],  # each slot's box
    first_slot: Sequence[int],  # each box's first slot, then one more entry to close the last box
    fresh: Sequence[int],  # each slot's starting beads
    drawn: Sequence[int],  # the slots drawn in this game, in order
    count: int,  # how many of `drawn` to use
    change: int,
    reach: int,
    keep: int,
    pass_back: int,
    refill: int,
) -> None:
    """Go back through the game from the last bead drawn, adding or removing beads."""
    if change == 0:
        return
    moves_left = reach if reach else count
    while count and moves_left:
        count -= 1
        slot = drawn[count]
        box = box_of[slot]
        if change > 0:
            if totals[box] < FULLEST_BOX:
                beads[slot] += change
                totals[box] += change
        # If an overlapping game has removed this bead already, no earlier one goes in its place.
        elif beads[slot]:
            lost = min(-change, beads[slot], totals[box] - keep)
            if lost > 0:
                beads[slot] -= lost
                totals[box] -= lost
                if refill and totals[box] == 0:
                    for each in range(first_slot[box], first_slot[box + 1]):
                        beads[each] = fresh[each]
                        totals[box] += fresh[each]
            elif pass_back:
                continue
        moves_left -= 1
