"""Plays many machines with the fast loop. Numba can compile it."""

from matchwits.learning.loop import Matchup, Output, Scratch, find_losing_line, play, update_risks


def play_machines(matchup: Matchup, scratch: Scratch, output: Output, states: list[int]) -> int:
    """Play one machine for each state of the generator. Returns the work done."""
    beads, totals, checkpoints = scratch.beads, scratch.totals, output.checkpoints
    work = 0
    for machine in range(len(states)):
        for slot in range(len(beads)):
            beads[slot] = matchup.beads[slot]
        for box in range(len(totals)):
            totals[box] = matchup.totals[box]
        if matchup.coached:
            for node in range(len(scratch.stale)):
                scratch.stale[node] = 1
            work += update_risks(matchup, scratch, 0)
        line_length, looked = find_losing_line(matchup, scratch)
        output.learnt_at[machine], output.learnt_losses[machine], playing = play(
            matchup, scratch, states[machine], checkpoints, line_length, output, None
        )
        work += playing + 2 + len(beads) // 32 + looked // 3 + len(checkpoints) // 2
    return work
