"""Training on the fast loop leaves the same machine as playing each `Match` a move at a time."""

import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from fixtures.naive import small_games
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import PRESETS, RULES, Machine, Match, MatchwitsError, Rule, preset
from matchwits.analysis import band, experiment, forecast
from matchwits.catalogue.own import load_game
from matchwits.games import Game, Outcome, Seat
from matchwits.learning import OPPONENTS, log, training
from matchwits.learning.store.file import pretty
from matchwits.players import Player, TablePlayer


class Lopsided(Player):
    def weights(self, game, position):
        return {move: n % 3 + (n == 0) for n, move in enumerate(game.legal(position))}


class Taker(Player):
    """Takes `take` where it can, and fails at the pile `fails_at`. Either may be changed."""

    def __init__(self, take, fails_at=None):
        self.take, self.fails_at, self.asked = take, fails_at, []

    def weights(self, game, position):
        (pile,) = position.board
        self.asked.append(pile)
        if pile == self.fails_at:
            raise ZeroDivisionError
        return {str(min(self.take, pile)): 1}


@dataclass(frozen=True)
class Again(Game):
    """Taking two earns another turn, a lone counter needs no box, and a game can be drawn."""

    start = (7, Seat.FIRST)

    def turn(self, position):
        return position[1]

    def moves(self, position):
        left, turn = position
        moves = {"one": (left - 1, turn.other), "two": (left - 2, turn)}
        return (moves | {"also one": moves["one"]}) if left > 0 else {}

    def outcome(self, position):
        left, turn = position
        return None if left > 0 else Outcome(None if left else turn.other, "None are left.")

    def name(self, position):
        return f"{position[0]} {position[1].value}"

    def needs_box(self, position):
        return position[0] > 1


chomp = load_game(f"{Path(__file__).parents[2]}/examples/chomp.py:Chomp")
changes, small, seeds = st.integers(-3, 3), st.integers(0, 2), st.integers(0, 999)
rules = st.sampled_from(list(RULES.values())) | st.builds(
    Rule,
    *(changes, changes, changes, small, small, small, st.booleans()),
    st.lists(st.integers(1, 3), min_size=1, max_size=3),
    st.sampled_from(["resign", "refill"]),
)
machines = st.builds(preset, st.sampled_from(list(PRESETS)), rule=rules, seed=seeds) | st.builds(
    Machine,
    small_games | st.sampled_from([chomp, Again()]),
    seat=st.sampled_from(["first", "second"]),
    layout=st.sampled_from(["all", "folded"]),
    rule=rules,
    seed=seeds,
)
opponents = st.sampled_from([*(name for name in OPPONENTS if name != "remainder"), Lopsided()])


def step_by_step(machine, against, games):
    for _ in range(games):
        match = Match(machine, against)
        while not match.outcome:
            match.advance()
    return machine


def everything(machine):
    """The file has both machines' beads, the log and the luck to come."""
    return pretty(machine), machine.log, machine.beads.totals, machine.status


@contextmanager
def short_memory():
    """So that a hundred games are forgotten and thinned out as a million would be."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(log, "REMEMBERED", 12)
        patch.setattr(log, "MOST_MILESTONES", 6)
        patch.setattr(training, "CHECK_EVERY", 7)
        yield


@settings(max_examples=200)
@given(machines, opponents, st.integers(0, 100), opponents, st.integers(0, 15), st.booleans())
def test_training_is_playing_step_by_step(machine, against, games, earlier, history, until):
    with short_memory():
        step_by_step(machine, earlier, history).mend()
        slow = machine.copy()
        run = machine.train(against, games, until_unbeatable=until)
        for _ in range(run.games):
            assert not until or slow.status.state == "learning"
            step_by_step(slow, against, 1)
        assert everything(machine) == everything(slow)
    if until and slow.status.state != "learning":
        assert run.stopped == slow.status.state
    else:
        assert run.games == games or (until and run.stopped == "stuck")


@pytest.mark.parametrize(
    ("name", "against"),
    [("hexapawn", "self"), ("menace", "random"), ("ladder", TablePlayer({3: 3, 6: 2}))],
)
def test_a_run_longer_than_the_log_can_be_undone_as_far(name, against):
    fast, slow = preset(name, rule="michie", seed=2), preset(name, rule="michie", seed=2)
    fast.train(against, 1350)
    assert everything(fast) == everything(step_by_step(slow, against, 1350))
    start = step_by_step(preset(name, rule="michie", seed=2), against, 350)
    assert (fast.as_of(350).boxes, fast.as_of(350).random.state) == (
        start.boxes,
        start.random.state,
    )


@pytest.mark.parametrize("against", ["random", "coach", "self"])
def test_progress_sees_the_whole_machine_and_may_change_it(against):
    fast, slow = (preset("hexapawn", rule="michie", seed=3) for _ in range(2))
    told = []

    def progress(played):
        told.append(played)
        step_by_step(slow, against, 7)
        assert (fast.boxes, fast.log.score) == (slow.boxes, slow.log.score)
        if played % 5 == 0:
            assert everything(fast) == everything(slow)
            for machine in (fast, slow):
                machine.undo()
                machine.edit({0: played, 1: 0})

    with short_memory():
        fast.train(against, 110, progress=progress)
        assert everything(fast) == everything(step_by_step(slow, against, 5))
    assert told == list(range(7, 110, 7))


def test_a_player_that_raises_keeps_the_games_before():
    fast, slow = (preset("ladder", pile=30, seed=15) for _ in range(2))
    with pytest.raises(ZeroDivisionError):
        fast.train(Taker(3, fails_at=4), 500)
    with pytest.raises(ZeroDivisionError):
        step_by_step(slow, Taker(3, fails_at=4), 500)
    assert fast.games > 1 and everything(fast) == everything(slow)


def test_a_player_is_asked_once_and_only_about_positions_that_arise():
    machine, player = preset("ladder", pile=9, seat="second", seed=1), Taker(3, fails_at=8)
    machine.train(player, 300)
    assert len(player.asked) == len(set(player.asked)) and {3, 4, 5, 9} <= set(player.asked)


def test_a_player_that_gives_nonsense_is_named():
    with pytest.raises(MatchwitsError, match="whole-number weights to legal moves"):
        preset("ladder").train(Taker(4), 10)


def test_a_player_that_has_changed_is_asked_again():
    machine, player = preset("ladder", pile=9, seat="second", seed=1), Taker(1)
    for player.take in (1, 2, 3):
        machine.train(player, 5)
        step_by_step(machine, player, 1)
        assert {entry.moves[0] for entry in list(machine.log.entries)[-6:]} == {str(player.take)}


@pytest.mark.parametrize(
    "look",
    [
        lambda machine, player: forecast(machine, player),
        lambda machine, player: band(machine, player, 20),
        lambda machine, player: experiment(machine, player, machines=5, games=20, seed=1).wins,
    ],
)
def test_forecasts_and_experiments_follow_a_player_that_has_changed(look):
    machine, player = preset("ladder"), Taker(1)
    before = look(machine, player)
    player.take = 3
    assert before != look(machine, player) == look(machine, Taker(3))


def test_a_player_with_a_new_edition_is_asked_again_within_a_run():
    machine, player = preset("ladder", pile=9, seat="second", seed=1), Taker(1)

    def progress(_played):
        player.take, player.edition = 2, 1

    machine.train(player, 200, progress=progress)
    assert [entry.moves[0] for entry in machine.log.entries] == ["1"] * 100 + ["2"] * 100


def test_ctrl_c_at_any_line_leaves_whole_games():
    def new():
        return preset("ladder", pile=5, rule="michie", seed=5)

    def ctrl_c(_frame, event, _arg):
        nonlocal lines
        lines -= event == "line"
        if not lines:
            raise KeyboardInterrupt
        return ctrl_c

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(log, "REMEMBERED", 1)
        patch.setattr(training, "CHECK_EVERY", 1)
        whole = [step_by_step(new(), "self", games) for games in range(4)]
        usual, reached, run, after = sys.gettrace(), set(), None, 0
        while not run:
            machine, lines = new(), (after := after + 1)
            with suppress(KeyboardInterrupt):
                sys.settrace(ctrl_c)
                run = machine.train("self", 3)
                sys.settrace(usual)
            sys.settrace(usual)
            expected = whole[machine.games]
            machine.random.state = expected.random.state  # an unfinished game may have used some
            assert everything(machine) == everything(expected)
            reached.add(machine.games)
    assert reached == {0, 1, 2, 3}
