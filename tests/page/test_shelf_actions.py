"""My machines and Undo, through `handle`."""

import base64
import io
import json
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from visiting import Visitor

import matchwits
from matchwits.app import handle
from matchwits.app._pages import MACHINE_PAGES
from matchwits.learning.machine import loads
from matchwits.learning.store.file import dumps

FIXTURES = Path(__file__).parents[1] / "fixtures" / "browser"


def trained(query="machine=ladder&pile=5&seed=1"):
    visitor = Visitor(query)
    visitor.do("train", games=10)
    return visitor, visitor.machine


@pytest.mark.parametrize("page", MACHINE_PAGES)
@pytest.mark.parametrize("link", ["pile=12", "pile=5&seed=1", "rule=michie"])
def test_a_link_to_any_page_shelves_the_machine_and_says_so(page, link):
    visitor, machine = trained()
    visitor.query = f"machine=ladder&page={page}&{link}"
    visitor.returning = False
    notice = visitor.once("open")["notice"]
    [card] = visitor.shelf
    assert card["file"] == machine
    assert "10 games" in notice and f"shelved={card['key']}" in notice
    visitor.open(f"machine=ladder&page={page}&shelved={card['key']}")
    assert visitor.machine == machine and "shelved" not in visitor.query


@pytest.mark.parametrize("page", MACHINE_PAGES)
def test_back_and_reload_never_change_the_machine(page):
    visitor, machine = trained()
    visitor.open(f"machine=ladder&page={page}&pile=12", returning=True)
    assert visitor.machine == machine and "pile=5" in visitor.query


def test_a_link_finds_the_machine_that_was_trained_for_it():
    visitor, five = trained()
    visitor.do("change", pile="9")
    visitor.do("train", games=10)
    nine = visitor.machine
    visitor.open("machine=ladder&pile=5")
    assert visitor.machine == five
    assert [card["file"] for card in visitor.shelf] == [nine]


def test_only_what_somebody_made_goes_on_the_shelf():
    visitor = Visitor("machine=board")
    for change in [{"board": "castle"}, {"rule": "reward"}, {"board": "a -> b, c"}]:
        visitor.do("change", **change)
    assert visitor.shelf == []
    visitor.do("change", board="castle")
    assert "a -> b, c" in visitor.shelf[0]["settings"]["board"]


def test_a_name_follows_its_machine_and_stays_text():
    visitor, machine = trained()
    visitor.open("page=shelf")
    visitor.do("rename", key="ladder", name=" <b>Zoë’s  best ")
    visitor.open("machine=ladder")
    visitor.do("reset")
    [card] = visitor.shelf
    assert card["name"] == "<b>Zoë’s best"
    visitor.open("page=shelf")
    file = visitor.do("download", key=card["key"])["download"]
    assert file["name"] == "b-Zoë-s-best.json"
    assert json.loads(base64.b64decode(file["base64"])) == machine
    visitor.open(f"machine=ladder&shelved={card['key']}")
    visitor.open("page=shelf")
    assert 'value="&lt;b&gt;Zoë’s best"' in visitor.regions["page"]


def test_undo_says_when_the_machine_has_been_deleted():
    visitor, _machine = trained()
    visitor.do("reset")
    key = visitor.shelf[0]["key"]
    visitor.open("page=shelf")
    visitor.do("delete", key=key)
    assert visitor.under("shelf:") == {}
    assert "not on the shelf" in visitor.do("ask", key=key)["error"]
    visitor.open("machine=ladder")
    visitor.do("undo")
    assert "not in My machines any more" in visitor.text("narration")


@pytest.mark.parametrize("text", ["COW", '{"version": 99}'])
def test_a_card_that_cannot_be_read_is_counted_and_left(text):
    storage = {"matchwits:shelf:card:1": text, "matchwits:previous:nim": text}
    assert (
        "1 more is damaged or from a newer" in Visitor("page=shelf", kept := dict(storage)).text()
    )
    assert kept == storage


@pytest.mark.parametrize("query", ["page=shelf", "machine=hexapawn"])
def test_the_earlier_machine_of_version_1_moves_to_the_shelf(query):
    storage = json.loads((FIXTURES / "previous-v1.json").read_text())
    earlier = json.loads(storage["matchwits:previous:hexapawn"])
    visitor = Visitor(query, storage)
    assert [card["file"] for card in visitor.shelf] == [earlier]
    assert "matchwits:previous:hexapawn" not in storage
    if query != "page=shelf":
        visitor.do("undo")
        assert visitor.machine == earlier


def test_a_shelf_of_version_1_opens_whole():
    visitor = Visitor("page=shelf", json.loads((FIXTURES / "shelf-v1.json").read_text()))
    [card] = visitor.shelf
    assert 'value="Five rungs"' in visitor.regions["page"]
    visitor.open("machine=ladder")
    visitor.do("undo")
    assert visitor.machine == card["file"] and len(card["file"]["log"]) == 10


def test_a_program_that_keeps_no_shelf_still_gets_the_previous_machine():
    machine = matchwits.preset("ladder", seed=1)
    machine.train("random", 10)
    reset = handle({"action": "reset", "query": "machine=ladder", "machine": dumps(machine)})
    assert "keep" not in reset and loads(reset["previous"]).boxes == machine.boxes
    stored = {part: reset[part] for part in ("state", "machine", "previous")}
    assert handle({"action": "restore", "query": "machine=ladder"} | stored)["machine"] == dumps(
        machine
    )


DEEDS = {
    "game": ("train", {"games": 1}),
    "edit": ("edit-box", {"box": "3", "beads-0": 7, "beads-1": 1, "beads-2": 1}),
    "edit back": ("edit-box", {"box": "3", "beads-0": 1, "beads-1": 1, "beads-2": 1}),
    "reset": ("reset", {}),
    "grow": ("change", {"pile": "13"}),
    "shrink": ("change", {"pile": "5"}),
    "rule": ("change", {"rule": "reward"}),
    "other game": ("change", {"last": "loses"}),
}


@settings(max_examples=40)
@given(st.lists(st.sampled_from(sorted(DEEDS)), max_size=7))
def test_undo_takes_back_each_thing_done_in_turn(deeds):
    visitor, befores = Visitor("machine=ladder&seed=1"), []
    visitor.do("undo")  # the machine's opening move
    for deed in deeds:
        before, (action, args) = visitor.machine, DEEDS[deed]
        visitor.do(action, **args)
        if visitor.machine != before:
            befores.append(before)
        elif deed != "reset":
            assert visitor.text("narration") == "Nothing has changed."
            visitor.do("undo")
            assert visitor.machine == before
    for before in reversed(befores):
        visitor.do("undo")
        assert visitor.machine == before
    assert "nothing left" in visitor.do("undo")["error"]


def test_undo_in_mid_game_puts_the_game_away_and_keeps_the_change():
    visitor, _machine = trained("machine=hexapawn&seed=1")
    visitor.do("change", rule="reward")
    visitor.do("move", move="a1-a2")
    visitor.do("undo")
    assert "put away" in visitor.text("narration") and "rule=reward" in visitor.query


def test_going_on_from_an_earlier_game_keeps_later_edits_on_the_shelf():
    visitor, _machine = trained()
    visitor.do(*DEEDS["edit"][:1], **DEEDS["edit"][1])
    edited = visitor.machine
    visitor.do("rewind", game=3)
    assert "My machines" in visitor.text("narration")
    assert [card["file"] for card in visitor.shelf] == [edited]


def test_the_address_of_a_stored_board_with_odd_names_still_opens_that_machine():
    stored = (FIXTURES.parent / "machine-v1-board-with-slips.json").read_text()
    query = urlencode({"machine": "board", "board": json.loads(stored)["game"]["board"]})
    visitor = Visitor(query, {"matchwits:machine:board": stored})
    assert visitor.machine["boxes"] == json.loads(stored)["boxes"] and visitor.shelf == []


def test_undo_finds_a_machine_that_has_been_named_and_opened_since():
    visitor, machine = trained()
    visitor.do("reset")
    key = visitor.shelf[0]["key"]
    visitor.open("page=shelf")
    visitor.do("rename", key=key, name="Bob")
    visitor.open(f"machine=ladder&shelved={key}")
    assert "not on the shelf" in visitor.open(f"machine=ladder&shelved={key}")["notice"]
    visitor.do("undo")
    visitor.do("undo")
    assert visitor.machine == machine


def test_colours_chosen_since_a_change_stay_when_it_is_undone():
    visitor, machine = trained("machine=hexapawn&seed=1")
    visitor.do("change", rule="reward")
    visitor.open("machine=hexapawn&page=print")
    visitor.do("choose", pairs="15", paper="a4", colours="red, yellow, pink, green")
    visitor.open("machine=hexapawn")
    visitor.do("undo")
    assert visitor.machine["rule"] == machine["rule"]
    assert visitor.machine["kit"]["colours"] == ["red", "yellow", "pink", "green"]


def test_a_link_with_a_table_keeps_the_one_that_was_typed():
    visitor = Visitor("machine=nim")
    visitor.do("table", table="with 7 take 2")
    visitor.open("machine=nim&against=table&table=with+1+take+1")
    assert "get yours back" in visitor.text()
    assert 'data-table="with 7 take 2"' in visitor.do("edit-table")["dialog"]
    visitor.do("table", table="with 7 take 2")
    assert "get yours back" not in visitor.text("narration")


def test_the_referee_keeps_a_typed_boards_warning_in_view_when_a_program_starts():
    board = "gate -> pond, oak\npond -> swings\noak -> pnod"
    reply = Visitor("machine=nim&page=referee").once(
        "change", game="board", board=board, first="random", second="machine"
    )
    assert "Did you mean “pond”?" in reply["notice"]


def test_check_keeps_the_counts_of_every_machine():
    visitor = Visitor()
    for pile in range(3, 12):
        visitor.open(f"machine=ladder&page=audit&pile={pile}")
        visitor.do("tap", slot=0)
    assert len(json.loads(visitor.storage[visitor.key("state")])["tallies"]) == 9


def test_work_on_the_referee_and_check_pages_is_rescued():
    visitor = Visitor("machine=ladder&page=audit")
    visitor.do("tap", slot=0)
    visitor.open("machine=ladder&page=referee")
    visitor.do("change", game="board", board="home -> pond, oak", first="person", second="machine")
    file = visitor.do("rescue", unsaved="state:audit:ladder state:referee:ladder")["download"]
    with ZipFile(io.BytesIO(base64.b64decode(file["base64"]))) as archive:
        counted, machine, board = map(archive.read, archive.namelist())
    assert loads(counted.decode()).boxes["1"] == {"1": 0}
    assert "pond" in loads(machine.decode()).game.text and b"home -> pond, oak" in board


def test_opening_a_machine_with_other_colours_says_so():
    visitor, machine = trained("machine=hexapawn&seed=1")
    visitor.open("machine=hexapawn&page=print")
    visitor.do("choose", pairs="15", paper="a4", colours="red, yellow, pink, green")
    visitor.open("machine=hexapawn")
    visitor.upload("open-file", "old.json", json.dumps(machine).encode())
    assert "has the usual colours" in visitor.text("narration")
    visitor.do("undo")
    assert "colours are red, yellow, pink, green" in visitor.text("narration")
