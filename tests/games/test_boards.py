import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from visiting import Visitor

from matchwits import BranchingBoard, MatchwitsError, Nim, load, solve
from matchwits.catalogue import describe, rebuild
from matchwits.games import BOARDS, Seat, check_game
from matchwits.players import Referee, chance_of_winning
from matchwits.server.classroom.school import School

SLIPS = Path(__file__).parents[1] / "fixtures" / "machine-v1-board-with-slips.json"
PLAIN = "title: Café walk\ngate -> pond, oak\npond -> café\noak -> pond\n"


@pytest.mark.parametrize("name", BOARDS)
def test_a_shipped_board_can_be_won_but_needs_thought(name):
    board = BranchingBoard.shipped(name)
    solution = solve(board)
    assert solution.winner is Seat.FIRST
    assert len(solution.best_moves) == 1 < len(board.legal(board.start)) - 1
    assert solution.distance >= 6
    assert chance_of_winning(board, "random", "perfect") < 0.05
    assert chance_of_winning(board, "semi-smart", "perfect") <= 0.25
    assert BranchingBoard(board.text) == board


@pytest.mark.parametrize("last", ["wins", "loses"])
def test_one_straight_path_is_nim(last):
    board = BranchingBoard(" -> ".join(map(str, range(12, -1, -1))), take="1-3", last=last)
    nim = Nim(12, last=last)
    for pile in map(str, range(13)):
        ours, nims = solve(board, board.position(pile)), solve(nim, nim.position(pile))
        assert (ours.value, ours.distance) == (nims.value, nims.distance)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a -> b\n\n# note\nb -> c\nc -> a", "Line 5 .* loop"),
        ("a -> a", "Line 1 .* loop"),
        ("a -> b\nb goes to c", "Line 2 .* no arrow"),
        ("a -> b\nb ->", "Line 2 .* each side"),
        ("a -> b\nsteps: COW", "Line 2 .*COW"),
        ("start: z\na -> b", "Line 1 .*z"),
        ("a -> pond\npnod -> c", "Line 2 .*pnod"),
        ("# nothing", "no paths"),
        ("steps: 3\na -> b", "Nobody could move"),
        (" -> ".join(map(str, range(101))), "at most 100 places"),
    ],
    ids=lambda value: value[:15],
)
def test_a_bad_board_is_refused_by_line(text, message):
    with pytest.raises(MatchwitsError, match=message):
        BranchingBoard(text)


PARK = "gate -> pond, oak\npond -> kiosk\noak -> swings -> kiosk\n"


def test_a_full_stop_does_not_change_the_winner():
    clean, typed = (BranchingBoard(f"a -> b -> d, c{stop}\nc -> d\nd -> e") for stop in ("", "."))
    assert typed == clean and typed.text == clean.text
    assert typed.rules.endswith("The finishing place is “e”.")
    assert typed.read_move(typed.position("b"), "C.") == "c"


@pytest.mark.parametrize(
    "line",
    [
        "gate -> swings, kiosk.",
        "gate -> swings,, kiosk!",
        "gate -> swings, kiosk, ...",
        "gate: -> “swings”; 'kiosk' -",
        "- gate -> (swings, kiosk)",
        "3. gate -> **swings**，kiosk。",
        '"gate -> swings, kiosk",,',
        "gate -> swings or kiosk",
        "gate -> Swings, and kiosk",
        "gate -> swings/kiosk",
        "gate -> swings. kiosk",
        "-----\ngate -> swings, kiosk\nstart: gate.\nsteps: 1,\nlast: wins!",
    ],
)
def test_stray_punctuation_is_ignored(line):
    assert BranchingBoard(PARK + line).text == BranchingBoard(PARK + "gate -> swings, kiosk").text


@pytest.mark.parametrize(
    ("name", "message"),
    [
        *((slip, "mean “kiosk”") for slip in ("kisok", "kíosk", "kios k", "kiosc", "the kiosk")),
        *((slip, "mean “swings”") for slip in ("swing", "swinngs", "zwings", "swings (new)")),
        ("oka", "mean “oak”"),
        *((two, "put commas") for two in ("oak or lake", "hut or lake", "oak & lake", "oak kiosk")),
    ],
)
def test_a_likely_slip_is_pointed_out_with_the_finishing_places(name, message):
    board = BranchingBoard(f"{PARK}gate -> hut2 -> {name}")
    places, _, doubt = board.rules.partition(f"are “kiosk” and “{name}”. “{name}” is ")
    assert places and message in doubt and doubt.count("finishing place") == 1
    assert BranchingBoard(board.text) == board and "exact" not in board.text
    assert rebuild(describe(board).stored()).rules == board.rules


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("start -> house, field\nfield -> horse\nhouse -> shop", "horse"),
        ("school -> fish -> fish and chips", "fish and chips"),
        ("start -> truth or dare", "truth or dare"),
        ("start -> red, blue\nred -> red door\nblue -> door", "red door"),
        ("start -> fish, chips\nfish -> fish and chips", "fish and chips"),
        ("ready -> go -> go!", "go!"),
    ],
)
def test_a_doubt_never_refuses_a_board(text, end):
    board = BranchingBoard(text)
    assert board.arrows[end] == () and BranchingBoard(board.text) == board


@pytest.mark.parametrize("command", ["solve --json", "train --games 1", "forecast", "play"])
def test_commands_warn_once_of_a_likely_slip(cli, tmp_path, command):
    (tmp_path / "b.txt").write_text("start -> house, field\nfield -> horse\nhouse -> shop")
    said = cli(*command.split(), "nim", "--board", tmp_path / "b.txt").stderr
    assert said.count("“horse” is a finishing place. Did you mean “house”?") == 1


@pytest.mark.parametrize(
    "names",
    [
        ("room 1", "room 2"),
        ("end A", "end B"),
        ("lake", "cake"),
        ("east gate", "west gate"),
        ("tower", "tower top"),
        ("-1", "1"),
        ("1.5", "15"),
        ("St. Mary's", "salt and pepper"),
        ("?", "hut (old)"),
        ("🙂", "🙁"),
    ],
    ids=str,
)
def test_names_that_are_meant_are_left_alone(names):
    board = BranchingBoard("go -> up, down\nup -> {} -> out\ndown -> {}".format(*names))
    assert set(board.arrows) == {"go", "up", "down", "out", *names} and "exact" not in board.text
    assert "mean" not in board.rules


def test_names_that_are_alike_on_purpose_are_left_alone():
    tree = ["".join(turns) for n in range(4) for turns in product("LR", repeat=n)]
    board = BranchingBoard("\n".join(f"go{at} -> go{at}L, go{at}R" for at in tree))
    assert len(board.arrows) == 31 and "mean" not in board.rules
    assert [*BranchingBoard("A -> A' -> B, B*").arrows] == ["A", "A'", "B", "B*"]
    assert "mean" not in BranchingBoard("hill -> cave, cove\ncave -> home").rules
    assert "mean" not in BranchingBoard("hill -> cave, home\ncave -> cove").rules


def test_the_finishing_places_are_where_a_game_can_end():
    board = BranchingBoard("steps: 2\na -> b -> c -> d\nb -> e")
    assert board.rules.endswith("The finishing places are “c” and “e”.")


@pytest.mark.parametrize("command", ["show", "solve", "play", "train --games 1"])
def test_commands_name_the_finishing_places(cli, tmp_path, command):
    (tmp_path / "b.txt").write_text(PARK + "oak -> lake")
    said = cli(*command.split(), "nim", "--board", tmp_path / "b.txt").stdout
    assert "The finishing places are “kiosk” and “lake”." in said


def test_a_stored_machine_keeps_the_names_that_it_has(tmp_path):
    stored, machine = json.loads(SLIPS.read_bytes()), load(SLIPS)
    assert {"c", "c.", "pond or oak", "pnod", "(x)", '"y"', "."} < set(machine.game.arrows)
    assert machine.boxes == stored["boxes"] and solve(machine.game).winner is Seat.FIRST
    assert machine.changed(**machine.design.settings()).boxes == machine.boxes
    assert machine.changed(last="loses").game.paths == machine.game.paths
    machine.save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_bytes())
    assert all(again[key] == stored[key] for key in ("game", "boxes", "log"))


def test_a_stored_game_keeps_the_names_that_it_has():
    stored = json.loads(SLIPS.with_name("referee-v1-board-with-slips.json").read_bytes())
    referee = Referee.from_data(stored)
    assert (referee.position.board, referee.outcome.winner) == ("c.", Seat.SECOND)
    assert referee.to_data()["game"] == stored["game"]


def test_a_stored_class_keeps_the_names_that_it_has(tmp_path):
    school = School(tmp_path)
    code = school.open(load(SLIPS), "together", "s" * 32).code
    school.store.run("UPDATE machines SET machine = ?", SLIPS.read_text("utf-8"))
    school.store.close()
    school = School(tmp_path)
    assert school.teacher(code, "s" * 32).start.boxes == json.loads(SLIPS.read_bytes())["boxes"]
    school.store.close()


def test_the_lab_keeps_a_stored_board_at_its_own_address():
    visitor = Visitor("machine=board", {"matchwits:machine:board": SLIPS.read_text("utf-8")})
    visitor.open(visitor.query)
    assert "“c.”" in visitor.text() and not visitor.shelf
    stored = json.loads(visitor.storage["matchwits:machine:board"])
    assert stored["boxes"] == json.loads(SLIPS.read_bytes())["boxes"]


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace("->", "→").replace(" ", "\xa0").encode(),
        PLAIN.replace("é", "e\u0301").replace("oak -> pond", "OAK\t–>  Pond").encode(),
    ],
    ids=range(5),
)
def test_a_board_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "board.txt").write_bytes(saved)
    board = BranchingBoard.read(tmp_path / "board.txt")
    assert (board, board.title) == (BranchingBoard(PLAIN), "Café walk")


PIECES = [
    "a",
    "b",
    "C",
    "d e",
    " -> ",
    "->",
    ",",
    "\n",
    "\n",
    "#",
    "-",
    "=",
    "start:",
    "steps",
    "2",
    "title",
    *(".", "(", "'", '"', " or ", "1. ", "pond", "pnod", "\nnames: exact\n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_text_is_refused_or_is_a_sound_board_that_reads_back(pieces):
    try:
        board = BranchingBoard("a -> b" + "".join(pieces))
    except MatchwitsError as error:
        assert str(error)
    else:
        assert check_game(board) > 1
        assert BranchingBoard(board.text) == rebuild(describe(board).stored()) == board
