import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from matchwits import Match, MatchwitsError, load, preset, solve
from matchwits.audit import audit
from matchwits.sheets import write_counts


def pairs(spots):
    return [(spot.box.name, spot.bead.move) for spot in spots]


def without(machine, *gone):
    counts = machine.boxes
    for box, move in gone:
        counts[box][move] = 0
    return counts


def trained(name, **changes):
    machine = preset(name, seed=1, **changes)
    machine.train("coach", until_unbeatable=True)
    return machine


@pytest.mark.parametrize("name", ["ladder", "cups", "hexapawn"])
def test_a_bead_is_missing_exactly_when_its_move_wins(name):
    machine = preset(name)
    for box, moves in machine.boxes.items():
        for move in moves:
            wins = (
                solve(machine.game, machine.game.after(machine.box(box).position, move)).value < 0
            )
            report = audit(machine, without(machine, (box, move)))
            assert pairs(report.missing) == [(box, move)] * wins
            assert report.faulty == wins


def test_a_winning_bead_is_missed_even_where_no_game_goes():
    machine = trained("ladder")
    report = audit(
        machine, without(machine, ("7", "3"), ("9", "2")) | {"8": {"1": 0, "2": 0, "3": 0}}
    )
    assert pairs(report.missing) == [("7", "3")]
    machine = trained("ladder", pile=7)
    report = audit(machine, without(machine, ("6", "2")))
    assert report.unbeatable and pairs(report.missing) == [("6", "2")]


@settings(max_examples=150)
@given(
    st.sampled_from(["ladder", "cups", "hexapawn"]),
    st.fixed_dictionaries(
        {
            "win": st.sampled_from([0, 0, 2, -1]),
            "loss": st.integers(-2, 0),
            "reach": st.integers(0, 3),
            "keep": st.integers(0, 2),
            "pass_back": st.booleans(),
            "empty": st.sampled_from(["resign", "refill"]),
            "seat": st.sampled_from(["first", "second"]),
        }
    ),
    st.integers(0, 99),
)
@example("ladder", {"reach": 0}, 1)  # a rule that does take beads that are needed
def test_playing_by_any_rule_never_makes_a_bead_wrongly_gone(name, rule, seed):
    machine = preset(name, seed=seed, **rule)
    machine.train("random", 150)
    report = audit(machine)
    assert report.missing == ()
    layout = machine.beads.layout
    can_learn = layout.value[layout.start] >= 0
    assert bool(report.needed) == (can_learn and machine.status.state in ("damaged", "dead"))
    if can_learn:
        assert report.mended().status.state in ("learning", "unbeatable")
    for spare in report.needed:  # none is put back for nothing
        partly = report.mended()
        partly.edit({spare.bead.slot: 0})
        assert partly.status.state in ("damaged", "dead")


def test_a_harsh_rule_takes_beads_that_are_needed():
    machine = preset("ladder", seed=1, reach="all")
    machine.train("perfect", 50)
    report = audit(machine)
    assert (machine.status.state, report.missing) == ("dead", ())
    assert pairs(report.needed) == [("9", "1")]
    assert report.mended().status.state == "learning"


def test_michie_may_take_a_good_bead_but_not_one_that_wins_at_once():
    machine = preset("menace")
    assert not audit(machine, without(machine, (".../.../...", "b2"))).faulty
    assert pairs(audit(machine, without(machine, ("XX./OO./...", "c3"))).missing) == [
        ("XX./OO./...", "c3")
    ]
    dead = audit(machine, without(machine, *((".../.../...", m) for m in ("a3", "b3", "b2"))))
    assert (dead.missing, len(dead.needed), dead.faulty) == ((), 1, True)
    assert dead.mended().status.state == "learning"


def test_a_lost_seat_is_not_a_fault():
    machine = preset("ladder", pile=8)
    report = audit(machine, without(machine, ("8", "1"), ("8", "2"), ("8", "3")))
    assert not report.unbeatable and not report.faulty


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("ladder", {}),
        ("cups", {}),
        ("hexapawn", {}),
        ("hexapawn", {"layout": "folded"}),
        ("nim", {"pile": "4,2,3"}),
        ("nim", {"board": "river"}),
    ],
)
def test_playing_the_plans_trains_the_machine(name, changes):
    machine = preset(name, **changes)
    if machine.status.state == "lost-seat":
        machine = machine.changed(seat=machine.seat.other)
    while (report := audit(machine)).losing:
        plan = next(p for p in map(report.plan, report.losing) if p.removes)
        match, before = Match(machine).resume(plan.moves), machine.boxes
        if plan.resigns_at:
            match.advance()
        else:
            match.finish(machine.game.outcome(match.position))
        assert match.result == "loss"
        lost = [(b, m) for b, ms in machine.boxes.items() for m in ms if ms[m] < before[b][m]]
        assert lost == [(box.name, bead.move) for box, bead in plan.removes]
    assert report.unbeatable and not report.faulty


def test_every_menace_plan_is_a_legal_game_that_it_loses():
    machine = preset("menace")
    report, game = audit(machine), machine.game
    for spot in report.losing:
        plan, position = report.plan(spot), game.start
        for move in plan.moves:
            position = game.moves(position)[move]
        assert game.outcome(position).winner == "second"
        assert (spot.box, spot.bead) in plan.removes
    assert report.machine.boxes == machine.boxes


def test_odd_counts_get_a_note():
    machine = preset("cups")
    counts = without(machine, ("5", "1"), ("5", "2"), ("5", "3"))
    counts["2"]["2"] = 2
    report = audit(machine, counts)
    assert [note.split(": ")[1] for note in report.notes] == ["box 2.", "box 5."]
    assert not report.faulty
    with pytest.raises(MatchwitsError, match="Box 2 has no count"):
        audit(machine, {})


def test_the_command_finds_the_sweet_and_saves_the_machine(cli, tmp_path):
    machine, sheet, out = trained("ladder"), tmp_path / "c.xlsx", tmp_path / "m.json"
    write_counts(machine, sheet)
    result = cli("audit", "ladder", sheet, "--json")
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["unbeatable"], facts["missing"]) == (0, True, [])

    machine.set_beads(5, {"1": 0})
    write_counts(machine, sheet)
    result = cli("audit", "ladder", sheet, "--json", "--save", out)
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["unbeatable"]) == (1, False)
    assert facts["missing"] == [{"box": "5", "move": "1"}]
    assert load(out).boxes == machine.boxes

    result = cli("audit", "ladder", sheet, "--colours", "pink,red,green", "--mend", "--save", out)
    assert "Put 1 pink bead back in box 5 (move 1)." in result.stdout
    assert "Once it is mended: It is unbeatable" in result.stdout
    assert load(out).unbeatable


def test_the_command_says_what_to_play_and_refuses_bad_input(cli, tmp_path):
    sheet = tmp_path / "c.csv"
    write_counts(preset("ladder", pile=2), sheet)
    result = cli("audit", "ladder", sheet, "--pile", 2)
    assert result.exit_code == 0
    assert "It draws purple from box 2 and plays 1. You play 1." in result.stdout
    (losing,) = json.loads(cli("audit", "ladder", sheet, "--pile", 2, "--json").stdout)["losing"]
    assert (losing["play"], losing["chance"]) == (["1", "1"], 0.5)
    before = sheet.read_bytes()
    for args, message in [
        ([sheet], "Box 3 has no count"),
        ([tmp_path / "none.csv"], "Cannot read"),
        ([sheet, "--pile", 2, "--save", sheet], "not been overwritten"),
        ([sheet, "--mend"], "--save"),
    ]:
        result = cli("audit", "ladder", *args)
        assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr
    assert sheet.read_bytes() == before
