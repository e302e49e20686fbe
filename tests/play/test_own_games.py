"""Games of one's own, in the terminal and on the Referee page."""

import json
import shlex
from pathlib import Path

import pytest
from visiting import Visitor

from matchwits.catalogue.own import load_game
from matchwits.games import Nim
from matchwits.learning.machine import loads
from matchwits.players import PLAYERS, Referee
from matchwits.solver import solve

CHOMP = (Path(__file__).parents[2] / "examples" / "chomp.py").read_text()
OTHERS = '''
from dataclasses import dataclass
from matchwits.games import Game, Hexapawn, Nim, NoughtsAndCrosses, Outcome, Seat

@dataclass(frozen=True)
class Twice(Game):
    """Five members. After a small step you go again, and going past zero is a draw."""
    start = (7, Seat.FIRST)
    def turn(self, position): return position[1]
    def name(self, position): return f"<b>[red]{position[0]}"
    def moves(self, position):
        left, turn = position
        steps = {"<i>small": (left - 2, turn), "[/big] Step": (left - 3, turn.other)}
        return steps if left > 0 else {}
    def outcome(self, position):
        left, turn = position
        return None if left > 0 else Outcome(None if left else turn.other, "It is over.")

class Fussy(Twice):
    def read_move(self, position, text):
        return super().read_move(position, "<i>small" if text == "s" else "[/big] Step")

class Misere(NoughtsAndCrosses):
    def outcome(self, position):
        usual = super().outcome(position)
        return usual and Outcome(usual.winner and usual.winner.other, "A line loses.")

class Pawns(Hexapawn): ...
class Sticks(Nim): ...
'''
GAMES = [
    "chomp.py:Chomp",
    *(f"own.py:{n}" for n in ("Twice", "Fussy", "Misere", "Pawns", "Sticks")),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "chomp.py").write_text(CHOMP)
    (folder / "own.py").write_text(OTHERS)
    return folder


@pytest.fixture(autouse=True)
def play(cli, folder, monkeypatch):
    monkeypatch.chdir(folder)

    def run(line, typed="", code=0):
        result = cli("play", *shlex.split(line), "--seed", 1, input=typed.replace("|", "\n") + "\n")
        assert result.exit_code == code, result.output
        return result.output

    return run


def stored(guest):
    return Referee.from_data(
        json.loads(guest.storage[guest.key("state")])["referee"], game=guest.game
    )


def test_chomp_against_a_machine(play):
    text = play("chomp.py:Chomp --seat second --games 1", "hint|boxes|z9|d3|undo|a2|b1")
    for words in (
        "coach would play",
        "“z9” is not a move",
        "taken back",
        "poisoned square is left",
    ):
        assert words in text


def test_chomp_between_two_people_with_every_frill(play):
    typed = "no|yes|Ada|Ben|help|set pile 3|set x|set time 99|hint|call|d3|undo|a2|b1"
    text = play("chomp.py:Chomp --ask --advice --call-ahead --score-sheet", typed)
    for words in (
        "Play c2.",
        "Ada will win",
        "no “pile”",
        "Try: set time 10",
        "Ben wins!",
        "0/0/4",
    ):
        assert words in text
    assert not any(words in text for words in ("Seat.", "set pile 15", "start with?"))


def test_a_saved_machine_may_sit_at_it(play):
    play("chomp.py:Chomp --first machine --second random --games 5 --save m.json")
    for line in ("chomp.py:Chomp", "m.json --game chomp.py:Chomp"):
        assert "Games won: m.json" in play(f"{line} --first m.json --second perfect")
    advice = play("chomp.py:Chomp --first Ada --second m.json", code=2).split("matchwits play ")[1]
    assert "m.json" not in play(advice.replace("FILE", "m.json"), "quit")
    assert "--game FILE.py:CLASS" in play("nim --first m.json", code=2)
    assert "a game, not a player" in play("nim --first chomp.py:Chomp", code=2)


def test_no_rules_leave_no_blank_line_and_moves_stay_text(play):
    assert play("own.py:Twice").startswith("Twice\nThe machine is")
    text = play(
        "own.py:Twice --first Ada --second Ben --score-sheet", "<i>small|<I>SMALL|undo|resign"
    )
    assert text.startswith("Twice\nAda is") and "Ben to play" not in text
    assert "│ <b>[red]7 │ <i>small │ <b>[red]5 │" in text


@pytest.mark.parametrize("name", GAMES[:3])
def test_two_machines_play_it_to_the_end(play, name):
    text = play(f"{name} --first machine --second machine --games 6 --json")
    result = json.loads(text.splitlines()[-1])
    assert sum(result["tally"].values()) + result["draws"] == 6


@pytest.mark.parametrize("left", range(1, 12))
def test_looking_ahead_claims_only_real_wins_when_a_player_moves_twice(left):
    game, player = load_game("own.py:Twice"), PLAYERS["semi-smart"]
    position = (left, game.start[1])
    for move in player.weights(game, position):
        if "guessed" not in player.why(game, position, move):
            assert solve(game, game.after(position, move)).winner is position[1]


@pytest.mark.parametrize("name", GAMES)
def test_the_page_offers_it_stores_it_and_seats_a_machine(name):
    game = load_game(name)
    guest = Visitor("page=referee&seed=1", game=game)
    assert stored(guest).game == game
    guest.do("settings")
    assert f'value="own-{type(game).__name__.lower()}" selected' in guest.regions["dialog"]
    guest.do("challenge", kind="machine")
    guest.do("advice")
    while not (referee := stored(guest)).outcome:
        assert "error" not in guest.do("move", move=referee.legal()[0])
        assert "error" not in guest.open(guest.query) and len(stored(guest).turns) > len(
            referee.turns
        )
    assert game.name(referee.position) in guest.text() and "<i>small" not in guest.regions["page"]
    assert "lab’s own machine" in guest.text()
    assert loads(guest.storage[guest.key("machine")], game=game).games == 1


def test_the_page_starts_afresh_when_the_game_has_gone_or_changed():
    guest = Visitor("machine=nim&page=referee", game=load_game("chomp.py:Chomp"))
    guest.do("change", game="own-chomp", second="machine")
    guest.do("move", move="d3")
    assert stored(guest).turns[0].move == "d3"
    for game in (None, load_game("own.py:Twice")):
        later = Visitor(guest.query, dict(guest.storage), game)
        assert "here is a new one" in later.text() and stored(later).game == Nim(21)
        assert "error" not in later.do("challenge", kind="machine")
        assert "error" in later.do("change", game="own-chomp")
