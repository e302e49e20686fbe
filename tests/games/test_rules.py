import pytest
from fixtures.naive import every_position, pawn_moves

from matchwits import Hexapawn, MatchwitsError, Nim, NoughtsAndCrosses
from matchwits.errors import IllegalMoveError, TooBigError, UnreadableMoveError
from matchwits.games import Seat


def after(game, moves):
    position = game.start
    for move in moves.split():
        position = game.after(position, game.read_move(position, move))
    return position


@pytest.mark.parametrize(
    ("rows", "columns", "count"),
    [
        (3, 3, 135),
        (3, 4, 1128),
        (3, 5, 8698),
        (3, 6, 64074),
        (4, 3, 987),
        (4, 4, 20286),
        (5, 3, 3708),
    ],
)
def test_hexapawn_positions(rows, columns, count):
    assert len(every_position(Hexapawn(rows, columns))) == count


def test_noughts_and_crosses_positions():
    game = NoughtsAndCrosses()
    positions = every_position(game)
    assert (len(positions), len(set(map(game.canonical, positions)))) == (5478, 765)


@pytest.mark.parametrize("size", [(3, 3), (4, 3), (3, 4), (3, 1)])
def test_pawns_move_as_in_a_separate_model(size):
    game, (moves, start) = Hexapawn(*size), pawn_moves(*size)
    todo = {(game.start, start)}
    while todo:
        position, state = todo.pop()
        assert game.moves(position).keys() == moves(state).keys()
        todo |= {(game.after(position, move), to) for move, to in moves(state).items()}


def test_black_on_a3_and_c2_has_three_moves():
    game = Hexapawn()
    position = game.position("B../.WB/...", "second")
    assert sorted(game.legal(position)) == ["a3-a2", "a3xb2", "c2-c1"]
    assert game.outcome(position) is None


def test_white_wins_because_black_is_blocked():
    game = Hexapawn()
    outcome = game.outcome(after(game, "b1-b2 a3xb2 c1xb2 c3xb2 a1xb2"))
    assert outcome.winner is Seat.FIRST
    assert outcome.reason == "Black cannot move: all its pawns are blocked."


def test_every_hexapawn_ending_gives_its_true_reason():
    game, reasons = Hexapawn(), set()
    for position in every_position(game):
        if outcome := game.outcome(position):
            across = "W" in position.board[:3] or "B" in position.board[6:]
            loser = "B" if outcome.winner is Seat.FIRST else "W"
            reason = "far side" if across else "blocked" if loser in position.board else "captured"
            assert reason in outcome.reason
            assert outcome.winner is position.turn.other
            reasons.add(reason)
    assert len(reasons) == 3


def test_a_pawn_never_advances_onto_any_pawn():
    game = Hexapawn(4, 3)
    for position in every_position(game):
        for move in game.legal(position):
            assert (position.board[game.move_squares(move)[1]] == ".") == ("-" in move)


def test_whose_turn_follows_from_the_steps_until_a_capture():
    game = Hexapawn(4, 3)
    for position in every_position(game):
        captured = position.board.count(".") > 6
        assert game.whose_turn(position.board) is (None if captured else position.turn)


def test_last_loses_from_two():
    game = Nim(2, last="loses")
    assert game.outcome(after(game, "2")).winner is Seat.SECOND
    assert "last stick loses" in game.rules
    with pytest.raises(IllegalMoveError, match="1 or 2"):
        game.read_move(game.start, "3")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        *((text, UnreadableMoveError) for text in ["COW", "1.5", "", "²", "9" * 5000, "1 2"]),
        *((text, IllegalMoveError) for text in ["0", "5", "-1"]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_move_lists_the_legal_ones(typed, error):
    with pytest.raises(error, match="You may take 1, 2 or 3"):
        Nim().read_move(Nim().start, typed)


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        (Nim(), " Take 02 ", "2"),
        (Nim("3,4"), "2 from pile B", "b2"),
        (Hexapawn(), "B1 b2", "b1-b2"),
        (Hexapawn(), "a1–a2", "a1-a2"),
        (NoughtsAndCrosses(), "B 2", "b2"),
    ],
)
def test_moves_as_people_type_them(game, typed, move):
    assert game.read_move(game.start, typed) == move


@pytest.mark.parametrize(
    ("typed", "takes"),
    [
        ("1,3,4", (1, 3, 4)),
        ("1 – 3", (1, 2, 3)),
        ("4, 1 or 2", (1, 2, 4)),
        ("ANY", None),
        (2, (2,)),
    ],
)
def test_takes_as_people_type_them(typed, takes):
    assert Nim(take=typed).takes == takes


@pytest.mark.parametrize(
    "settings",
    [
        *({"pile": pile} for pile in ["COW", 0, -1, 1.5, "", "1,000,000", [1] * 11, True]),
        *({"take": take} for take in ["0", "3-1", "", "30", [], "1-1000000000"]),
        {"last": "draws"},
    ],
)
def test_bad_nim_settings(settings):
    with pytest.raises(MatchwitsError):
        Nim(**settings)


def test_a_million_takes_are_not_listed_to_read_one():
    game = Nim("1000000,5", "any")
    choices = game.choices(game.start)
    assert (len(choices), choices[-1], choices[:2]) == (1_000_005, "b5", ["a1", "a2"])
    assert [move in choices for move in ("a999999", "b6", "c1", "a01", "")] == [True] + [False] * 4
    with pytest.raises(TooBigError):
        Nim(10**9, "any")


def test_a_full_board_with_a_line_is_a_win_and_without_is_a_draw():
    game = NoughtsAndCrosses()
    assert game.outcome(game.position("XOX/OXO/OXX")).winner is Seat.FIRST
    assert game.outcome(game.position("XOX/XOO/OXX")).winner is None


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("a2", "The pawn on a2 is blocked"),
        ("a3", "The pawn on a3 is not yours. You are White."),
        ("a1", "There is no pawn on a1"),
        ("C1", "Where should the pawn on c1 go?"),
        ("a2-a3", "cannot step forward onto another pawn"),
        ("a2-a1", "always goes one row forward"),
        ("a2xb3", "diagonally only to capture"),
        ("c3-c2", "The pawn on c3 is not yours"),
        ("z9-z8", "is not allowed here"),
    ],
)
def test_a_refused_pawn_move_says_why(typed, why):
    game = Hexapawn()
    with pytest.raises(MatchwitsError) as refused:
        game.read_move(game.position("B.B/W../..W", "first"), typed)
    assert why in str(refused.value)
    assert str(refused.value).endswith("You may play c1-c2.")


def test_nine_cups_is_called_that_while_it_has_nine():
    assert Nim(10, last="loses", picture="pens").title == "Nine cups"
    assert Nim(15, last="loses", picture="pens").title == "Nim"
