"""The rules, against games worked out separately."""

import random
from collections import Counter

import pytest
from fixtures.naive import small_games
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import PRESETS, RULES, Machine, Match, MatchwitsError, Rule, preset, solve
from matchwits.learning import OPPONENTS, BeadDrawn
from matchwits.learning import training as _training
from matchwits.learning.status import good_beads_gone
from matchwits.learning.store import file as _file

seats = st.sampled_from(["first", "second"])
seeds = st.integers(0, 999)
changes, small = st.integers(-3, 3), st.integers(0, 2)
rules = st.sampled_from(list(RULES.values())) | st.builds(
    Rule,
    changes,
    changes,
    changes,
    small,
    small,
    small,
    st.booleans(),
    st.lists(st.integers(1, 3), min_size=1, max_size=3),
    st.sampled_from(["resign", "refill"]),
)
layouts = st.sampled_from(["folded", "all"])
machines = st.builds(Machine, small_games, seat=seats, layout=layouts, rule=rules, seed=seeds)


def differences(before, after):
    return {
        (box, move): after[box][move] - count
        for box, inside in before.items()
        for move, count in inside.items()
        if after[box][move] != count
    }


def lesson_of(machine, moves):
    """What a game teaches. The opponent makes the last move, or the machine then moves."""
    before, (*opening, last) = machine.boxes, moves.split()
    match = Match(machine).resume(opening)
    match.play(last)
    if not match.outcome:
        match.advance()
    return match.result, differences(before, machine.boxes)


@pytest.mark.parametrize(
    ("name", "rule", "edits", "moves", "result", "lesson"),
    [
        ("ladder", "sweets", {}, "2 3 1 3", "loss", {("4", "1"): -1}),
        ("ladder", "sweets", {}, "1 3 1 3", "win", {}),
        ("ladder", "sweets", {4: {1: 0, 2: 0, 3: 0}}, "2 3", "loss", {("9", "2"): -1}),
        ("cups", "slips", {}, "2 3 1 3", "loss", {("5", "1"): -1}),
        ("cups", "slips", {5: {2: 0, 3: 0}}, "2 3 1 3", "loss", {("10", "2"): -1}),
        ("cups", "slips", {5: {2: 0, 3: 0}, 10: {1: 0, 3: 0}}, "2 3 1 3", "loss", {}),
        ("ladder", "reward", {}, "1 3 1 3", "win", {("9", "1"): 1, ("5", "1"): 1, ("1", "1"): 1}),
        ("ladder", "michie", {}, "2 3 1 3", "loss", {("9", "2"): -1, ("4", "1"): -1}),
        ("ladder", "michie", {}, "1 3 1 3", "win", {("9", "1"): 3, ("5", "1"): 3, ("1", "1"): 3}),
        (
            "ladder",
            Rule(empty="refill"),
            {4: {2: 0, 3: 0}},
            "2 3 1 3",
            "loss",
            {("4", "2"): 1, ("4", "3"): 1},
        ),
        (
            "hexapawn",
            "sweets",
            {},
            "b1-b2 a3xb2 c1xb2 c3xb2 a1xb2",
            "loss",
            {(".BB/.W./W..", "c3xb2"): -1},
        ),
    ],
)
def test_games_worked_out_on_paper(name, rule, edits, moves, result, lesson):
    machine = preset(name, rule=rule)
    for box, beads in edits.items():
        machine.set_beads(box, beads)
    if name == "cups":  # the machine has to take the last pen, and needs no cup for that
        assert "1" not in machine.boxes
    assert lesson_of(machine, moves) == (result, lesson)


def as_the_lesson_says(rule, boxes, drawn, result):
    """The four published rules, straight from their words."""
    if rule == "michie":
        for box, move in drawn:
            boxes[box][move] += {"win": 3, "draw": 1, "loss": -1}[result]
    elif result == "loss":
        spare = [d for d in drawn if rule == "sweets" or sum(boxes[d[0]].values()) > 1]
        for box, move in spare[-1:]:
            boxes[box][move] -= 1
    elif result == "win" and rule == "reward":
        for box, move in drawn:
            boxes[box][move] += 1


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("name", PRESETS)
def test_each_rule_on_each_preset_does_as_its_lesson_says(name, rule):
    machine = preset(name, rule=rule, seed=3)
    boxes = machine.boxes
    for game in range(150):
        match, events = Match(machine, ("random", "perfect")[game % 2]), []
        while not match.outcome:
            events += match.advance()
        assert all(event.sentence for event in events)
        drawn = [(e.box.name, e.bead.move) for e in events if isinstance(e, BeadDrawn)]
        as_the_lesson_says(rule, boxes, drawn, match.result)
    assert machine.boxes == boxes


def test_what_the_ladder_learns():
    machine = preset("ladder", seed=1)
    machine.train("coach", until_unbeatable=True)
    left = {box: sum(inside.values()) for box, inside in machine.boxes.items()}
    assert (left["8"], left["4"], sum(left.values())) == (3, 0, 10)
    assert machine.strategy().sentence == "It always leaves a multiple of 4."


def test_the_cups_never_open_cup_9():
    machine = preset("cups", seed=1)
    assert machine.train("coach", until_unbeatable=True).stopped == "unbeatable"
    assert machine.boxes["9"] == {"1": 1, "2": 1, "3": 1}
    assert machine.strategy().sentence == "It always leaves 1 more than a multiple of 4."


def test_mirror_moves_count_separately_for_a_random_opponent():
    machine = preset("hexapawn", layout="folded", seed=1)
    openings = Counter(Match(machine, "random").advance()[0].move for _ in range(1500))
    assert len(openings) == 3
    assert all(440 < count < 560 for count in openings.values())


def can_lose(machine, position):
    """Brute force over the real game, with every bead and every reply."""
    game = machine.game
    if outcome := game.outcome(position):
        return outcome.winner is machine.seat.other
    if machine.layout == "folded":
        position = game.canonical(position)
    moves = game.legal(position)
    if game.turn(position) is machine.seat and game.needs_box(position):
        moves = [move for move, count in machine.boxes[game.name(position)].items() if count]
    return not moves or any(can_lose(machine, game.after(position, move)) for move in moves)


@given(machines, st.sampled_from(OPPONENTS), st.integers(0, 60))
def test_any_rule_on_any_game_keeps_its_promises(machine, against, games):
    least = [min(machine.rule.keep, sum(inside.values())) for inside in machine.boxes.values()]
    assert machine.train(against, games).games == games == machine.games
    for inside, fewest in zip(machine.boxes.values(), least, strict=True):
        assert min(inside.values()) >= 0
        assert sum(inside.values()) >= max(fewest, machine.rule.empty == "refill")
    assert machine.unbeatable != can_lose(machine, machine.game.start)


@given(small_games, layouts, st.sampled_from(["sweets", "slips"]), seeds)
def test_the_coach_makes_any_winning_seat_unbeatable(game, layout, rule, seed):
    machine = Machine(game, seat=solve(game).winner, layout=layout, rule=rule, seed=seed)
    assert machine.train("coach", until_unbeatable=True).stopped == "unbeatable"
    assert not can_lose(machine, game.start)
    assert (machine.status.losing_beads, good_beads_gone(machine.beads)) == (0, [])


@given(machines, st.sampled_from(OPPONENTS))
def test_until_unbeatable_always_ends_and_says_why(machine, against):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_training, "PATIENCE", 200)
        run = machine.train(against, until_unbeatable=True)
    assert run.stopped != "games"
    assert (run.stopped == "unbeatable") == machine.unbeatable
    assert run.sentence


def test_an_open_ended_run_stops_at_the_limit_on_moves(monkeypatch):
    monkeypatch.setattr(_training, "MOST_MOVES", 500)
    run = preset("nim", pile=201, seed=1).train("coach", until_unbeatable=True)
    assert (run.stopped, run.games) == ("too-long", 100)


def test_very_long_games_run_out_of_patience_sooner(monkeypatch):
    monkeypatch.setattr(_training, "PATIENCE_IN_MOVES", 5000)
    run = preset("cups", pile=102, seed=1).train(until_unbeatable=True)
    assert (run.stopped, run.games < _training.PATIENCE) == ("stalled", True)


@given(machines, st.sampled_from(OPPONENTS), st.integers(1, 20))
def test_undo_restores_the_file_exactly(machine, against, games):
    machine.train(against, 3)
    before = _file.pretty(machine)
    machine.train(against, games)
    assert all(machine.undo() for _ in range(games))
    assert _file.pretty(machine) == before


def test_undoing_the_first_game_against_a_second_machine_restores_the_file():
    machine = preset("ladder", seed=1)
    before = _file.pretty(machine)
    machine.train("self", 1)
    assert machine.undo()
    assert (_file.pretty(machine), machine.undo()) == (before, False)


@given(seeds)
@settings(max_examples=25)
def test_a_ladder_grows_from_5_to_9_and_keeps_its_cups(seed):
    short = preset("ladder", pile=5, seed=seed)
    short.train(until_unbeatable=True)
    grown = short.changed(pile=9)
    assert grown.boxes == preset("ladder").boxes | short.boxes
    assert (grown.games, grown.unbeatable) == (short.games, False)
    assert grown.train(until_unbeatable=True).losses == 14 - 5


@given(small_games, st.sampled_from(["sweets", "slips"]), seeds)
def test_overlapping_games_never_destroy_a_winning_move(game, rule, seed):
    machine, order = (
        Machine(game, seat=solve(game).winner, rule=rule, seed=seed),
        random.Random(seed),
    )
    matches = [Match(machine, "perfect") for _ in range(30)]
    for _ in range(600):
        desk = order.randrange(30)
        matches[desk].advance()
        if matches[desk].outcome:
            matches[desk] = Match(machine, "perfect")
    assert good_beads_gone(machine.beads) == []


def test_a_lost_seat_a_death_and_damage_are_each_named():
    assert preset("ladder", seat="second").train(until_unbeatable=True).stopped == "lost-seat"
    menace = preset("menace", seed=1)
    assert menace.train("perfect", until_unbeatable=True).stopped == "dead"
    assert (menace.mend() > 0, menace.status.state) == (True, "learning")
    ladder = preset("ladder")
    ladder.set_beads(9, {1: 0})
    assert ladder.status.state == "damaged"


@pytest.mark.parametrize("count", ["COW", -1, "1.5", "", 10**10])
def test_a_bad_bead_count_is_refused_and_changes_nothing(count):
    machine = preset("ladder")
    with pytest.raises(MatchwitsError, match="whole number"):
        machine.set_beads(5, {"1": 7, "2": count})
    assert machine.boxes == preset("ladder").boxes


@pytest.mark.parametrize(("against", "least", "most"), [("random", 0, 5), ("coach", 155, 185)])
def test_how_many_of_200_hexapawn_machines_finish_in_a_lesson(against, least, most):
    runs = (
        preset("hexapawn", seed=n).train(against, 30, until_unbeatable=True) for n in range(200)
    )
    assert least <= sum(run.stopped == "unbeatable" for run in runs) <= most
