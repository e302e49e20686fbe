import json
from pathlib import Path

import pytest
from visiting import Visitor

STORED = Path(__file__).parents[1] / "fixtures" / "browser" / "plan-v1.json"


def test_the_dials_change_the_plan():
    teacher = Visitor("machine=ladder&pile=5&page=plan")
    assert "plays 30 games" in teacher.text() and "12 of the 15 pairs" in teacher.text()
    assert "needs 22 games" in teacher.text() and "exactly" in teacher.text()
    reply = teacher.do("adjust", minutes=40, pairs=8, pace=1.5, against="perfect")
    assert "dials" not in reply["regions"]
    assert "plays 60 games" in teacher.text("narration")
    assert "Unbeatable: 8" in teacher.text("classroom")
    assert "this lesson fits" in teacher.text("advice")


def test_a_suggestion_changes_the_machine_and_can_be_undone():
    teacher = Visitor("machine=ladder&page=plan")
    assert "Start from 5" in teacher.text()
    reply = teacher.do("try", number=1)
    assert "pile=5" in teacher.query and "previous" in reply
    assert "12 of the 15 pairs" in teacher.text("narration")


def test_a_trained_machine_can_be_forecast_from_now():
    teacher = Visitor("machine=ladder&pile=5&seed=1")
    teacher.do("train", games=0)
    trained = teacher.machine
    teacher.open("machine=ladder&page=plan")
    assert "needs 22 games" in teacher.text()
    teacher.do("start-from", beads="now")
    assert "unbeatable already" in teacher.text("forecast") and teacher.machine == trained


@pytest.mark.parametrize("machine", ["menace", "board", "ladder&pile=4", "nim&pile=1&seat=second"])
def test_any_machine_has_a_plan(machine):
    assert "each pair plays 30 games" in Visitor(f"machine={machine}&page=plan").text()


@pytest.mark.parametrize("bad", [{"minutes": "soon"}, {"pairs": 0}, {"against": "<b>"}])
def test_bad_dials_change_nothing(bad):
    teacher = Visitor("machine=ladder&pile=5&page=plan")
    before = dict(teacher.storage)
    assert "must be" in teacher.do("adjust", **bad)["error"] and teacher.storage == before


def test_stored_settings_open():
    teacher = Visitor("machine=ladder&pile=5&page=plan", json.loads(STORED.read_text()))
    assert "In 20 minutes, each pair plays 30 games, at 1.5 a minute" in teacher.text()
    assert "12 pairs" in teacher.text()
    teacher.storage[teacher.key("state")] = '{"version":1,"pace":0,"pairs":-4}'
    teacher.open(teacher.query)
    assert "In 15 minutes" in teacher.text()


def test_planning_the_hexapawn_lesson(any_tab):
    tab = any_tab.open("machine=hexapawn&page=plan")
    assert "none of the 15 pairs" in tab.text("#narration")
    tab.assert_accessible()
    tab.click("#try-0")
    assert tab.page.input_value("#field-against") == "coach"
    assert tab.page.locator(".plan-pair.finished").count() == 13
    tab.page.focus("#dial-pairs")
    tab.press("End")
    assert tab.text("#pairs") == "40" and tab.page.locator(".plan-pair").count() == 40
    assert tab.page.evaluate("document.activeElement.id") == "dial-pairs"
    assert "of the 40 pairs" in tab.reload().text("#narration")
    tab.assert_accessible()
    assert tab.page.evaluate("innerWidth < 900 || document.body.scrollHeight <= innerHeight")
