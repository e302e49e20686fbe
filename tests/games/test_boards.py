import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchwits import BranchingBoard, MatchwitsError, Nim, solve
from matchwits.games import BOARDS, Seat, check_game
from matchwits.players import chance_of_winning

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
]


@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_text_is_refused_or_is_a_sound_board_that_reads_back(pieces):
    try:
        board = BranchingBoard("a -> b" + "".join(pieces))
    except MatchwitsError as error:
        assert str(error)
    else:
        assert check_game(board) > 1
        assert BranchingBoard(board.text) == board
