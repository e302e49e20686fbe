import json
from pathlib import Path

import pytest
from fixtures.naive import small_games
from hypothesis import given
from hypothesis import strategies as st

from matchwits import Hexapawn, MatchwitsError, Nim, NoughtsAndCrosses
from matchwits.errors import IllegalMoveError, UnreadableMoveError
from matchwits.games import Seat
from matchwits.players import PLAYERS, Referee, Side, TablePlayer, _foresight
from matchwits.solver import _listing, _pawns, solve

STORED = Path(__file__).parents[1] / "fixtures" / "referee-v1.json"


def played(referee, moves):
    for move in moves.split():
        referee.play(move)
    return referee


def test_a_game_and_its_score_sheet():
    referee = played(Referee(Nim(8), "Jon", "Bill"), "2 3 3")
    assert [referee.tell(turn) for turn in referee.turns] == [
        "Jon took 2 sticks, leaving 6.",
        "Bill took 3 sticks, leaving 3.",
        "Jon took 3 sticks, leaving 0.",
    ]
    assert referee.verdict.startswith("Jon wins!")
    with pytest.raises(IllegalMoveError, match="over"):
        referee.play("1")


@pytest.mark.parametrize("last", ["wins", "loses"])
def test_the_stated_rule_the_referee_and_the_perfect_player_agree(last):
    game = Nim(2, last=last)
    assert f"last stick {last}" in game.rules
    assert played(Referee(game, "A", "B"), "2").verdict[0] == ("A" if last == "wins" else "B")
    assert Referee(game, "perfect", "B").advance().move == ("2" if last == "wins" else "1")


def test_a_score_keeper_lets_the_pile_slip_by_and_a_referee_does_not():
    keeper = played(Referee(Nim(9), "Jon", "smart", checks=False), "10")
    assert (keeper.slipped_by, keeper.outcome, keeper.call()) == (True, None, None)
    assert "nobody is checking" in keeper.why(keeper.advance())
    assert keeper.position.board[0] < -1
    assert played(Referee(Nim(9), "Jon", "Bill", checks=False), "0 9").verdict.startswith("Bill")
    with pytest.raises(UnreadableMoveError):
        keeper.play("COW")
    with pytest.raises(IllegalMoveError):
        played(Referee(Nim(2), "Jon", "Bill"), "3")


def test_a_slow_move_loses_only_when_there_is_a_limit():
    referee = Referee(Nim(), "Jon", "Bill", time_limit=5)
    referee.play("1", seconds=5)
    referee.play("1", seconds=5.5)
    assert "Jon wins! Bill ran out of time" in referee.verdict
    assert (str(referee.position), referee.seconds_used(Seat.SECOND)) == ("20", 5.5)
    patient = referee.again(time_limit=None)
    patient.play("1", seconds=999)
    assert patient.outcome is None


def test_calling_ahead_and_advice():
    referee = Referee(Nim(9), "Jon", "Bill")
    assert (referee.call().sentence, referee.advice().moves) == (
        "With best play, Jon will win, 5 moves from now.",
        ["1"],
    )
    assert played(referee, "1").advice().moves == []
    assert Referee(NoughtsAndCrosses(), "Jon", "Bill").call().winner is None
    huge = Referee(Hexapawn(9, 9), "Jon", "Bill")
    assert (huge.call(), huge.advice().moves) == (None, [])


def test_taking_back_undoes_the_reply_and_the_result():
    referee = played(Referee(Nim(4), "Jon", "smart"), "1")
    referee.advance()
    assert referee.tally == {"Jon": 0, "smart": 1}
    assert [turn.move for turn in referee.take_back()] == ["1", "3"]
    assert (referee.tally, referee.take_back()) == ({"Jon": 0, "smart": 0}, [])


def test_the_tally_follows_the_players_through_swaps_and_new_rules():
    referee = played(Referee(Nim(3), "Jon", "Bill"), "3").again(Nim(5, "1-5", "loses"), swap=True)
    assert referee.side.name == "Bill"
    assert played(referee, "5").again().again().tally == {"Jon": 2, "Bill": 0}


def test_two_of_a_name_are_told_apart():
    assert list(Referee(Nim(), "smart", "SMART").tally) == ["smart 1", "smart 2"]


def test_a_handicap_binds_the_player_and_changes_who_wins():
    referee = Referee(Nim(1_000_001), Side("Jon", takes=(1, 2)), "smart")
    assert (referee.legal(), referee.call().winner) == (["1", "2"], Seat.SECOND)
    with pytest.raises(IllegalMoveError, match="1 or 2"):
        referee.play("3")
    stuck = played(Referee(Nim(2), "Jon", Side("Bill", takes=(2, 3))), "1")
    assert "Jon wins! Too few" in stuck.verdict


def test_advice_makes_the_most_of_a_head_start():
    referee = Referee(Nim(8), Side("Jon", head_start=1), "smart")
    while not referee.outcome:
        referee.play(referee.advice().moves[0]) if referee.side.person else referee.advance()
    assert [turn.seat for turn in referee.turns[:3]] == ["first", "first", "second"]
    assert referee.outcome.winner is Seat.FIRST
    second = played(Referee(Hexapawn(4, 4), "Jon", Side("Bill", head_start=2)), "a4-a3 b4-b3")
    assert second.side.name == "Jon"


def worth_to(seat, referee):
    """Found by playing out every way to spend the head start."""
    if referee.outcome or not referee.free_moves:
        return solve(referee.game, referee.position).value * (1 if referee.seat is seat else -1)
    return max(worth_to(seat, after) for after in each_next(referee).values())


def each_next(referee):
    so_far = [turn.move for turn in referee.turns]
    found = {move: referee.again() for move in referee.legal()}
    for move, again in found.items():
        for each in (*so_far, move):
            again.play(each)
    return found


@pytest.mark.parametrize("game", [Nim(9), Nim((2, 3), None, "loses"), Hexapawn(), Hexapawn(4, 3)])
@pytest.mark.parametrize("free", [1, 2, 3])
@pytest.mark.parametrize("seat", Seat)
def test_advice_on_a_head_start_is_what_trying_everything_finds(game, free, seat):
    sides = (Side(each.value, head_start=free * (each is seat)) for each in Seat)
    referee = Referee(game, *sides)
    worth = {move: worth_to(seat, after) for move, after in each_next(referee).items()}
    assert referee.advice().moves == [m for m in worth if worth[m] == max(worth.values()) >= 0]


def test_a_head_start_lists_the_game_once_for_the_advice_and_the_call(monkeypatch):
    listings, flatten = [], _listing.flatten
    monkeypatch.setattr(_listing, "flatten", lambda *args: listings.append(1) or flatten(*args))
    _foresight._free_move_values.cache_clear()
    referee = Referee(NoughtsAndCrosses(), "Jon", Side("Bill", head_start=3))
    assert len(referee.advice().moves) == 9 and referee.call().winner is Seat.SECOND
    assert len(listings) == 1
    assert "c3" in played(referee, "a1 b2").advice().moves


def test_a_head_start_has_one_budget_of_work(monkeypatch):
    game, searched = Hexapawn(5, 4), []
    moves = _pawns.PawnSolver._moves
    monkeypatch.setattr(_pawns, "MOST_VISITS", 500)
    monkeypatch.setattr(_pawns.PawnSolver, "_moves", lambda *a: searched.append(1) or moves(*a))
    referee = Referee(game, "Jon", Side("Bill", head_start=2))
    assert "too big" in referee.advice().sentence and referee.call() is None
    assert len(searched) <= 520
    _foresight._free_move_values.cache_clear()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Referee(Hexapawn(), "A", "B", checks=False),
        lambda: Referee(Hexapawn(), Side("A", takes=(1,)), "B"),
        lambda: Referee(Nim(), Side("A", takes=(4,)), "B"),
        lambda: Referee(Nim(2), Side("A", takes=(3,)), "B"),
        lambda: Referee(Nim(10**6, "any"), Side("A", takes=(3,)), "B"),
        lambda: Referee(Nim(), Side("A", head_start=1), Side("B", head_start=1)),
        lambda: Referee(Nim(), Side("A", head_start=1), Side("B", machine=True)),
        lambda: Referee(Nim(), TablePlayer({5: 4}), "B"),
        lambda: Referee(Nim(), " ", "B"),
        *(lambda bad=bad: Referee(Nim(), "A", "B", time_limit=bad) for bad in (0, "nan", "COW")),
    ],
)
def test_settings_that_make_no_sense_are_refused(make):
    with pytest.raises(MatchwitsError):
        make()


@given(small_games, st.sampled_from(list(PLAYERS)), st.integers(0, 2), st.integers(0, 99))
def test_a_referee_rebuilt_at_every_move_plays_the_same_game(game, name, head_start, seed):
    referee = Referee(game, Side("Jon", head_start=head_start), name, seed=seed)
    while not referee.outcome:
        rebuilt = Referee.from_data(json.loads(json.dumps(referee.to_data())))
        for each in (referee, rebuilt):
            each.play(each.legal()[-1], seconds=1.5) if each.side.person else each.advance()
        assert (rebuilt.turns, rebuilt.tally) == (referee.turns, referee.tally)


def test_version_1_still_opens():
    data = json.loads(STORED.read_text())
    referee = Referee.from_data(data)
    assert (str(referee.position), referee.tally) == ("4", {"Jon": 0, "table": 1})
    assert referee.to_data() == data


@pytest.mark.parametrize("junk", [None, "COW", -1, 1e999, [], [[]], [["1", "x"]], {}, {"kind": 1}])
def test_damaged_data_is_refused_or_still_sound(junk):
    data = json.loads(STORED.read_text())
    for parent in (data, data["game"], data["first"], data["second"]):
        for key, was in list(parent.items()):
            parent[key] = junk
            try:
                assert Referee.from_data(data).offer()
            except MatchwitsError as error:
                assert str(error)
            parent[key] = was
