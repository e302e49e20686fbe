import itertools
import json
import random
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from matchwits import load, preset
from matchwits.cli.terminal import dialogue as _dialogue
from matchwits.cli.terminal import two_sides as _two_sides

PEOPLE = "nim --first Jon --second Bill"


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    """What `play` prints when the lines, parted by |, are typed."""
    monkeypatch.chdir(tmp_path)

    def run(line, typed=""):
        lines = typed.replace("|", "\n") + "\n" * bool(typed)
        result = cli("play", *shlex.split(line), "--seed", 1, input=lines)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_beating_the_machine_eats_a_bead_and_saves(play):
    text = play("ladder --pile 3 --seat second --save m.json", "3")
    assert "You won!" in text
    text = play("ladder --pile 4 --save n.json", "3|2|1")
    for words in ("bead machine", "opens box 4", "It draws", "You won!", "so it is eaten"):
        assert words in text
    assert (load("n.json").losses, sum(load("n.json").boxes["4"].values())) == (1, 2)


@pytest.mark.parametrize("line", ["nim --seat second", PEOPLE])
def test_a_bad_move_asks_again_and_lists_the_legal_ones(play, line):
    text = play(line, "COW|0|1.5|5|[/b]|2")
    assert (
        text.count("here. You may take 1, 2 or 3.") + text.count("move. You may take 1, 2 or 3.\n")
        == 5
    )
    assert "took 2 sticks, leaving 19" in text


def test_following_the_hint_wins(play):
    assert "coach would play 1" in play("ladder --seat second", "hint")
    machine = preset("ladder", seed=1)
    machine.train("coach", until_unbeatable=True)
    machine.save("m.json")
    assert "no way to beat" in play("m.json", "hint")


def test_undo_takes_back_a_move_and_then_a_game(play):
    text = play("ladder --seat second --pile 5 --save m.json", "undo|1|undo|1|3|2|1|undo")
    assert "nothing to take back" in text
    assert "last move is taken back" in text
    assert "You won!" in text
    assert "last game is taken back" in text
    assert (load("m.json").games, load("m.json").boxes) == (0, preset("ladder", pile=5).boxes)


def test_playing_on_makes_it_unbeatable(play):
    typed = random.Random(1).choices(["1", "2", "3", "yes"], k=600)
    assert "It always leaves a multiple of 4." in play("ladder --pile 5", "|".join(typed))


def test_ctrl_c_ends_cleanly_and_saves(play, monkeypatch):
    lines = ["3"]

    def ask(_prompt):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    monkeypatch.setattr(_dialogue, "ask", ask)
    play("ladder --pile 3 --seat second --save m.json")
    assert load("m.json").games == 1


def test_every_hexapawn_ending_is_explained(play):
    text = play("hexapawn --first Jon --second Bill", "b1-b2|a3xb2|c1xb2|c3xb2|a1xb2")
    assert "Jon wins! Black cannot move: all its pawns are blocked." in text


def test_the_memos_script(play):
    text = play(f"{PEOPLE} --pile 8 --score-sheet", "2|3|3")
    assert "  ||||||  6 sticks left" in text
    assert "Bill to play. You may take 1, 2 or 3. 3\n" in text
    assert "Jon wins!" in text
    assert "Score sheet" in text


def test_the_memos_dialogue(play):
    text = play("nim --ask", "no|I am|yes|Jon|COMPUTER|THIRTY|31|1")
    for words in ("last stick wins", "answer yes or no", "Use digits", "|" * 31 + "  31 sticks"):
        assert words in text
    assert "COMPUTER took 2 sticks, leaving 28." in text
    assert play("nim --ask", "yes|Jon").endswith("Who plays second? \n")


@pytest.mark.parametrize("level", ["random", "finisher", "semi-smart", "smart", "remainder"])
def test_the_level_is_named_and_says_why(play, level):
    text = play(f"nim --first Jon --second {level}", "2")
    assert f"Level “{level}”" in text
    assert any(
        line.startswith(f"{level} took") and line.endswith(".”") for line in text.splitlines()
    )


def test_a_pile_of_a_million(play):
    text = play("nim --pile 1000000 --first Jon --second smart --advice --call-ahead", "1")
    assert "smart will win, 500,000 moves from now" in text
    assert "smart took 3 sticks, leaving 999,996." in text


def test_a_long_game_between_programs_is_cut_short_in_the_telling(play):
    text = play("nim --pile 2001 --first smart --second random")
    assert "1,001 moves in all" in text
    assert "smart wins!" in text
    assert text.count(" took ") < 110


def test_the_slip_by(play):
    text = play(f"{PEOPLE} --pile 2 --score-keeper", "3|1")
    assert "-2 sticks left" in text
    assert "slipped by" in text
    assert "wins!" not in text
    assert "slipped by" in play(
        "nim --pile 3 --take 2 --first random --second smart --score-keeper"
    )


def test_the_clock_keeps_running_through_a_bad_move(play, monkeypatch):
    clock, ask = [0], _dialogue.ask

    def slowly(prompt):
        clock[0] += 4
        return ask(prompt)

    monkeypatch.setattr(_dialogue, "ask", slowly)
    for module in (_two_sides, _dialogue):
        monkeypatch.setattr(module, "monotonic", lambda: clock[0])
    text = play(f"{PEOPLE} --time-limit 5", "1|COW|1")
    assert "leaving 20. (4.0 s)" in text
    assert "Jon wins! Bill ran out of time: 8.0 s" in text


@pytest.mark.parametrize(
    ("flags", "typed", "words"),
    [
        ("", "hint", "Play 1."),
        ("", "call", "Jon will win, 11 moves from now"),
        ("", "2|undo", "Jon's last move is taken back"),
        ("", "resign|again|resign", "Jon 0, Bill 2"),
        ("", "resign|swap|resign", "Bill 1, Jon 1"),
        ("", "set take 1-5|5", "leaving 16"),
        ("", "set pile 1|set last loses|1", "Bill wins!"),
        ("", "set pile COW|1", "leaving 20"),
        ("", "set referee off|30", "slipped by"),
        ("", "set time 9", "more than 9 s"),
        ("", "set first takes 1,2|3", "“3” is not allowed here. You may take 1 or 2."),
        ("", "set first head start 1|1|1", "Jon took 1 stick, leaving 19"),
        ("--second-takes 1", "1|2", "“2” is not allowed here. You may take 1."),
        ("--second-head-start 2", "1|1", "Bill took 1 stick, leaving 19"),
        ("--board river", "LOG", "Jon moved the counter to log."),
        ("--pile 3,4", "b4|a3", "not allowed"),
    ],
)
def test_frills(play, flags, typed, words):
    assert words in play(f"{PEOPLE} {flags}", typed)


def test_a_name_is_text_and_not_markup(play):
    assert "[b]Jo:cat: took" in play(
        "nim --first [b]Jo:cat: --second Bill --score-sheet --pile 1", "1"
    )


def test_a_table_plays(play, tmp_path):
    (tmp_path / "mine.txt").write_text("with 5 take 1")
    assert "My table says: with 5, take 1." in play("nim --pile 5 --first mine.txt --second Jon")


@pytest.mark.parametrize("other", ["semi-smart", "other.json"])
def test_a_bead_machine_learns_at_the_referees_table(play, other):
    preset("ladder", seat="second").save("other.json")
    saving = "--save m.json" * (other == "semi-smart")
    result = json.loads(
        play(f"ladder --first machine --second {other} --games 300 --json {saving}")
    )
    assert result["games"] == 300
    assert result["tally"][other] <= 14
    if saving:
        assert (load("m.json").unbeatable, load("m.json").losses) == (True, 14)


def test_a_saved_machine_brings_what_it_learned(play):
    machine = preset("ladder", seed=1)
    machine.train("coach", until_unbeatable=True)
    machine.save("m.json")
    result = json.loads(play("nim --pile 9 --first m.json --second smart --games 5 --json"))
    assert result["tally"] == {"m.json": 5, "smart": 0}


def test_undoing_a_finished_game_gives_the_machine_its_bead_back(play):
    text = play("ladder --pile 5 --first Jon --second machine --save m.json", "1|3|2|1|undo")
    assert "so it is eaten" in text
    assert (load("m.json").games, load("m.json").boxes) == (0, preset("ladder", pile=5).boxes)


WORDS = (
    "1|2|3|1|2|3|9|-9|COW|undo|hint|call|score|time|resign|again|swap|yes|boxes|rules|"
    "a1-a2|b1-b2|c1-c2|a2xb3|c1xb2|a3-a2|b3-b2|b2|a1|set pile 4|set pile 2,3|set last loses|"
    "set take any|set referee off|set size 4x3|set first takes 2|set second head start 1|"
    "set board river|set|set first takes"
)
TABLES = ["ladder --pile 5", "hexapawn", "menace --seat second"] + [
    f"{game} --first Jon --second {other}"
    for game, other in itertools.product(["nim --pile 6", "hexapawn"], ["Bill", "smart", "machine"])
]


@given(
    st.sampled_from(TABLES), st.lists(st.sampled_from(WORDS.split("|")), min_size=8, max_size=25)
)
@settings(suppress_health_check=list(HealthCheck))
def test_whatever_is_typed_play_ends_cleanly(play, table, lines):
    assert "Game 1" in play(table, "|".join(lines))
