"""The referee's page."""

import json
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from visiting import Visitor

from matchwits.games import BOARDS, Hexapawn, Nim
from matchwits.players import PLAYERS, Referee

FIXTURES = Path(__file__).with_name("fixtures")
KINDS = ["person", *PLAYERS, "table", "machine"]


class Guest(Visitor):
    def __init__(self, storage=None, query="page=referee&seed=1", **settings):
        super().__init__(query, storage)
        if settings:
            assert "error" not in self.do("change", **settings)

    @property
    def referee(self):
        return Referee.from_data(json.loads(self.storage[self.key("state")])["referee"])

    def play(self, *moves):
        for move in moves:
            self.do("move", move=move)
        return self.text("narration")


@pytest.mark.parametrize("kind", KINDS[1:])
def test_every_player_plays_another_to_the_end_and_says_why(kind):
    guest = Guest(first=kind, second="machine", pile="9", table="with 9 take 1")
    assert " wins! " in guest.text("narration")
    assert all("<p>" in guest.regions[seat].split("<svg")[0] for seat in ("first", "second"))
    assert "opens box" in guest.text("second")


def test_the_slip_by_can_be_seen_only_with_a_score_keeper():
    guest = Guest(first="person", second="person", pile="5")
    assert "You may take 1 or 2" in guest.play(3, 3)
    guest.do("checks", checks="no")
    assert "slipped by zero" in guest.play(3, 3)
    assert "-1 stick" in guest.text("board")
    guest.play(-900)
    assert "899 sticks" in guest.text("board")
    guest.play(999_999_999_999, -999_999_999_999)
    assert "wins!" in guest.play(899)


def test_thirty_gets_a_kind_answer():
    guest = Guest()
    assert guest.play("THIRTY").endswith("written in digits. You may take 1, 2 or 3.")
    assert "like this: 30" in guest.do("change", pile="thirty one")["error"]
    assert "smaller pile" in guest.do("change", pile="100000")["error"]


def test_advice_beats_the_best_player_as_the_call_foretold():
    guest = Guest(first="person", first_name="Ada", second="smart", pile="10", last="loses")
    guest.do("advice")
    guest.do("call")
    assert "Ada will win" in guest.text("narration")
    while not guest.referee.outcome:
        guest.play(guest.text("narration").split("Play ")[1][0])
    guest.do("swap")
    assert guest.referee.tally == {"smart": 0, "Ada": 1}


def test_a_slow_move_loses(monkeypatch):
    guest = Guest(first="person", second="person", time_limit="5")
    guest.do("time-up")
    assert guest.referee.turns == []
    later = time.time() + 6
    monkeypatch.setattr(time, "time", lambda: later)
    guest.do("time-up")
    assert "Player 2 wins! Player 1 ran out of time" in guest.text("narration")


def test_handicaps():
    guest = Guest(first="person", first_takes="1,2", second="person", second_head_start="1")
    assert guest.referee.side.name == "Player 2"
    assert "You may take 1 or 2" in guest.play(3, 3)


def test_the_labs_machine_learns_from_a_loss_and_forgets_one_taken_back():
    lab = Visitor("machine=nim&pile=4&seed=1")
    boxes = lab.machine["boxes"]
    guest = Guest(lab.storage, pile="4")
    guest.do("challenge", kind="machine")
    assert "lab’s own machine" in guest.text("first")
    assert "Player 1 wins!" in guest.play(guest.referee.position.board[0])
    assert guest.machine["boxes"] != boxes
    guest.do("take-back")
    assert guest.machine["boxes"] == boxes
    guest.do("change", first="machine", second="smart", pile="8")
    assert guest.referee.outcome
    assert guest.machine["boxes"] == boxes  # it does not fit, so a copy played


def test_a_board_of_your_own():
    guest = Guest(game="board", board="gate -> pond, oak\npond -> oak\n", second="perfect")
    assert "Player 1 wins!" in guest.play("oak")
    assert "2" in guest.do("change", game="board", board="a -> b\nb -> a")["error"]


@pytest.mark.parametrize("value", ["nim", *BOARDS, "board", "pawns", "noughts"])
def test_the_settings_open_at_the_game_in_hand(value):
    guest = Guest(game=value, board="gate -> pond\n")
    guest.do("settings")
    assert f'value="{value}" selected' in guest.regions["dialog"]


def test_each_game_has_the_catalogues_settings():
    guest = Guest(query="machine=ladder&page=referee", pile="12")
    assert guest.referee.game == Nim(12, picture="ladder")
    guest.do("change", game="pawns", size="3x4")
    assert guest.referee.game == Hexapawn(3, 4)
    assert "too many boxes" in guest.do("change", pile="30,30,30", second="machine")["error"]


def test_the_settings_show_each_side_as_it_is():
    guest = Guest(first="smart", first_takes="1,2", second_name="Ada", second_head_start="2")
    guest.do("settings")
    for shown in ('"smart" selected', 'value="1-2"', 'value="Ada"', '"2" selected', '"Player 2"'):
        assert shown in guest.regions["dialog"]


def test_a_game_too_big_for_the_page_ends_when_the_labs_machine_leaves_it():
    lab = Visitor("machine=nim&pile=54,54&take=1")
    guest = Guest(lab.storage, "page=referee", first="machine", pile="54,54", take="1")
    lab.open("machine=nim&pile=9")
    guest.open("page=referee")
    assert "here is a new one" in guest.text() and guest.referee.game == Nim(21)


def test_the_seed_is_read_as_everywhere_else():
    assert Guest(query="page=referee&seed=-1").referee.seed == -1
    assert "seed must be a whole number" in Guest(query="page=referee&seed=x").text()


def test_a_game_stored_by_version_1_opens_and_a_damaged_one_is_kept():
    key, stored = "matchwits:state:referee:nim", (FIXTURES / "referee-state-1.json").read_text()
    assert "Ada 2 19" in Guest({key: stored}).text()
    damaged = stored.replace('"sticks"', '"stones"')
    guest = Guest({key: damaged})
    assert "damaged" in guest.text()
    assert guest.storage[key] == damaged


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.sampled_from(["nim", "hexapawn"]),
    st.sampled_from(["nim", "pawns", *BOARDS]),
    st.sampled_from(["person", "machine", "random"]),
    st.sampled_from(["person", "machine", "smart"]),
    st.lists(st.sampled_from([0, 1, 2, 2, "take-back", "resign", "swap", "again", "call"])),
)
def test_no_button_ever_fails(slot, game, first, second, presses):
    query = f"machine={slot}&page=referee&seed=2"
    guest = Guest(query=query, game=game, first=first, second=second, pile="7")
    for press in presses:
        legal = guest.referee.legal() or ["1"]
        if isinstance(press, int):
            assert "error" not in guest.do("move", move=legal[-press % len(legal)])
        else:
            assert "error" not in guest.do(press)
        assert guest.referee.outcome or guest.referee.side.person


def test_two_friends_from_the_first_screen(any_tab):
    tab = any_tab.open().click("a[href='?page=referee']").click("#against-person")
    assert "last stick wins" in tab.click("#rules").text("#dialog")
    tab.press("Escape").click("#settings")
    tab.page.fill("#field-first_name", "<i>Ada</i>")
    tab.page.select_option("#field-game", "pawns")
    assert tab.page.is_visible("#field-size") and tab.page.is_hidden("#field-pile")
    tab.page.select_option("#field-game", "nim")
    tab.page.fill("#field-pile", "THIRTY")
    assert "digits" in tab.click("#apply").text(".dialog-error")
    tab.assert_accessible()
    tab.page.fill("#field-pile", "6")
    tab.click("#apply").click("#board [data-move='2']").click("#advice")
    assert "<i>Ada</i> took 2 sticks" in tab.reload().text("#narration")
    assert "Ada" not in tab.page.url
    tab.click("#move-3").click("#take-back").click("#move-1")
    tab.page.fill("#typed", "3")
    assert "<i>Ada</i> wins!" in tab.press("Enter").text("#narration")
    assert tab.page.locator("#sheet tbody tr").count() == 3
    assert tab.page.locator("#board svg").bounding_box()["width"] > 250
    tab.assert_accessible()


@pytest.mark.quick
def test_a_program_replies_and_the_clock_runs_out_by_itself(tab):
    tab.open("page=referee").click("#against-smart").click("#move-2")
    assert "remainder 3" in tab.text("#second")
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tab.click("#settings").page.fill("#field-time_limit", "0.3")
    tab.click("#apply").page.wait_for_selector("#again")
    assert "ran out of time" in tab.text("#narration")
