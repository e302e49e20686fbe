"""Copying a machine, looking back at it, and taking a match a step at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import RULES, Match, MatchwitsError, preset
from matchwits.learning.store.file import dumps


@settings(max_examples=25, deadline=None)
@given(st.sampled_from([*RULES]), st.sampled_from(["random", "self"]), st.integers(0, 20))
def test_as_of_is_the_machine_that_stopped_there(rule, against, games):
    machine, stopped = (preset("ladder", rule=rule, seed=3) for _each in range(2))
    stopped.train(against, games)
    machine.train(against, games)
    machine.set_beads(9, {"1": 50})
    machine.train(against, 5)
    before = dumps(machine)
    assert dumps(machine.as_of(games)) == dumps(stopped)
    assert dumps(machine) == before


def test_a_copy_has_the_same_luck_and_a_life_of_its_own():
    machine = preset("hexapawn", seed=1)
    twin = machine.copy()
    twin.train("self", 30)
    assert machine.is_fresh and not twin.is_fresh
    machine.train("self", 30)
    assert dumps(machine) == dumps(twin)


def test_an_edit_is_not_fresh_and_a_game_to_come_is_refused():
    machine = preset("ladder")
    machine.set_beads(9, {"1": 2})
    assert not machine.is_fresh
    with pytest.raises(MatchwitsError, match="from 0 to 0"):
        machine.as_of(1)


def test_draw_then_follow_is_advance():
    whole, halves = (Match(preset("menace", seed=2)) for _each in range(2))
    events, bead = halves.draw()
    assert not halves.moves
    assert events + halves.follow(bead) == whole.advance()
    assert Match(halves.machine).resume(halves.moves).drawn == [bead.slot]


def test_follow_refuses_a_bead_from_another_box_or_out_of_turn():
    match = Match(preset("ladder", seed=1))
    with pytest.raises(MatchwitsError, match="not from box 9"):
        match.follow(match.machine.box(5).beads[0])
    match.advance()
    with pytest.raises(MatchwitsError, match="your turn"):
        match.follow(None)
