"""Colours that are chosen on one tab are the machine's, and so are on every tab."""

import base64
import json
import re

import pytest
from visiting import Visitor

from matchwits import preset
from matchwits.learning.machine import loads
from matchwits.learning.store.file import dumps
from matchwits.sheets.counts import counts_bytes

OWN = "red, yellow, pink, green"
FORM = {"pairs": "1", "paper": "a4", "part_shopping": "on"}


def colours_of(visitor):
    return ", ".join(visitor.machine.get("kit", {"colours": []})["colours"])


def test_colours_from_print_are_used_by_check_and_which_box(any_tab):
    tab = any_tab.open("machine=hexapawn&page=print").click("#print-options summary")
    tab.page.fill("#field-colours", OWN)
    assert "210 yellow sweets" in tab.press("Tab").text("#shopping")
    tab.open("machine=hexapawn&page=audit").click("#bead-0")
    assert "Put 1 yellow bead back in box 1 (move b3xa2)." in tab.text("#findings")
    assert tab.page.text_content("#bead-0") == "Y"
    assert tab.click("#sheets").page.input_value("#field-colours") == OWN
    assert json.loads(tab.press("Escape").download("#download"))["kit"]["colours"][2] == "pink"
    tab.open("machine=hexapawn&page=festival").click("#which")
    tab.click("#square-c1").click("#square-c1").click("#square-c2")
    for figure in tab.page.locator("#finder_answer figure").all():
        assert figure.locator("svg text").all_text_contents() == ["Y", "P", "G"]
    assert tab.page.locator("#finder_answer figure").count() == 2


def test_choosing_colours_costs_neither_the_record_nor_the_game_in_hand():
    visitor = Visitor("machine=ladder&seed=1")
    visitor.do("train", games=10)
    visitor.do("again")
    before, state = visitor.machine, visitor.storage[visitor.key("state")]
    visitor.open("machine=ladder&page=print")
    visitor.do("choose", colours=OWN, **FORM)
    assert visitor.machine == before | {"version": 2, "kit": visitor.machine["kit"]}
    assert visitor.query == "machine=ladder&page=print"
    visitor.open("machine=ladder")
    assert json.loads(visitor.storage[visitor.key("state")]) == json.loads(state)
    visitor.do("reset")
    assert colours_of(visitor) == OWN


def test_a_mistake_is_kept_to_put_right_and_leaves_the_machines_colours():
    visitor = Visitor("machine=hexapawn&page=print")
    visitor.do("choose", colours=OWN, **FORM)
    visitor.do("choose", colours="red, blue", **FORM)
    visitor.open(visitor.query)
    assert "needs 4 colours" in visitor.text() and 'value="red, blue"' in visitor.regions["page"]
    assert colours_of(visitor) == OWN
    visitor.do("choose", colours="", **FORM)
    assert "purple sweets" in visitor.text("preview") and visitor.machine["version"] == 1


@pytest.mark.parametrize("page", ["print", "audit"])
def test_colours_in_a_version_1_state_go_to_the_machine(page):
    key, state = f"matchwits:state:{page}:hexapawn", json.dumps({"version": 1, "colours": OWN})
    visitor = Visitor(f"machine=hexapawn&page={page}", {key: state})
    assert colours_of(visitor) == OWN
    visitor.open("machine=hexapawn&page=audit")
    visitor.do("colours", colours="gold, navy, pink, lemon")
    visitor.storage[key] = state
    visitor.open(f"machine=hexapawn&page={page}")
    assert colours_of(visitor) == "gold, navy, pink, lemon"
    assert f"You once gave the colours {OWN}" in visitor.text()


def test_check_finds_what_a_version_1_print_page_stored():
    key = "matchwits:state:print:cups"
    state = {"version": 1, "pairs": "4", "colours": OWN, "counters": True}
    stored = {key: json.dumps(state), "matchwits:machine:cups": dumps(preset("cups"))}
    visitor = Visitor("machine=cups&page=audit", stored)
    assert visitor.machine["kit"] == {"colours": OWN.split(", "), "counters": True}
    visitor.do("colours", colours="")
    visitor.open("machine=cups&page=print")
    assert "36 purple counters" in visitor.text()


def test_print_follows_colours_that_another_tab_chose(tab):
    tab.open("machine=hexapawn&page=print").click("#print-options summary")
    other = tab.beside().open("machine=hexapawn&page=audit").click("#sheets")
    other.page.fill("#field-colours", OWN)
    other.press("Enter")
    tab.come_back().click("#part-guide")
    assert tab.page.input_value("#field-colours") == OWN
    assert "pink sweets" in tab.text("#shopping")


def test_undo_can_be_pressed_quickly(tab):
    tab.open("machine=hexapawn&page=audit").click("#bead-0").click("#bead-1")
    tab.page.dblclick("#undo")
    assert tab.settle().page.locator(".audit-bead.gone").count() == 0


def test_check_takes_the_colours_that_a_sheet_lists():
    real = preset("hexapawn")
    real.set_beads("BBB/W../.WW", {"b3xa2": 0})
    visitor = Visitor("machine=hexapawn&page=audit")
    visitor.upload("open-sheet", "c.csv", counts_bytes(real, "csv", colours=OWN))
    assert "Put 1 yellow bead back in box 1" in visitor.text("findings")
    assert "its own colours, red, yellow, pink and green" in visitor.text("guide")
    assert colours_of(visitor) == OWN
    visitor.do("undo")
    assert colours_of(visitor) == "" and "Nothing wrong" in visitor.text("verdict")


def test_print_says_which_colours_a_bigger_game_adds():
    machine = preset("ladder")
    machine.set_kit(OWN)
    stored = {"matchwits:machine:ladder": dumps(machine.changed(take="1-6"))}
    visitor = Visitor("machine=ladder&page=print", stored)
    visitor.do("choose", colours=OWN, **FORM)
    assert "so these are added: orange and blue" in visitor.text("preview")


def test_check_has_slips_for_nine_cups():
    visitor = Visitor("machine=cups&page=audit")
    visitor.do("tap", slot=0)
    visitor.do("box", box=10)
    assert "Put 1 slip marked 1 back in box 2" in visitor.text("findings")
    assert "slip 1 − + 2 slip 2" in visitor.text("dialog")
    regions = ("guide", "cards", "verdict", "findings", "dialog")
    spoken = re.findall('aria-label="(.*?)"', "".join(map(visitor.regions.get, regions)))
    assert not re.search("bead|purple|colour", " ".join([*map(visitor.text, regions), *spoken]))


def test_checks_download_is_small_enough_for_the_page_to_open():
    machine = preset("ladder", seed=1)
    machine.train(games=100)
    for index, entry in enumerate(machine.log.entries):  # as long as games on a pile of thousands
        machine.log.entries[index] = entry._replace(moves=("1" * 51_000,))
    visitor = Visitor("machine=ladder&page=audit", {"matchwits:machine:ladder": dumps(machine)})
    data = base64.b64decode(visitor.do("download")["download"]["base64"])
    assert 4_900_000 < len(data) <= 5_000_000 and loads(data.decode()).games == 100


def test_the_lab_has_slips_for_nine_cups():
    visitor = Visitor("machine=cups&seed=1")
    said = visitor.text()
    for action in ("train", "box", "settings", "undo", "reset"):
        assert "error" not in visitor.do(action, games=10, box=10)
        said += " ".join(map(visitor.text, visitor.regions))
    assert "slip" in said and not re.findall(".{30}(?:[Bb]ead|purple|{)", said)


@pytest.mark.parametrize("page", ["lab", "festival"])
def test_any_tab_finds_the_colours_that_a_version_1_print_page_stored(page):
    stored = {
        "matchwits:state:print:hexapawn": json.dumps({"version": 1, "colours": OWN}),
        "matchwits:machine:hexapawn": dumps(preset("hexapawn")),
    }
    assert colours_of(Visitor(f"machine=hexapawn&page={page}", stored)) == OWN
