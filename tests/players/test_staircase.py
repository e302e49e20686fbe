import pytest
from fixtures.naive import endings, every_position, small_games, takes
from hypothesis import given
from hypothesis import strategies as st

from matchwits import Hexapawn, MatchwitsError, Nim, NoughtsAndCrosses
from matchwits.games.handicap import HandicapNim
from matchwits.players import PLAYERS, Player, TablePlayer, chance_of_winning, player


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("random", 0.500030, 0.499970),
        ("finisher", 0.750711, 0.749282),
        ("semi-smart", 0.898580, 0.897717),
        ("smart", 1, 0.998628),
    ],
)
def test_the_chance_of_beating_random(name, first, second):
    assert round(chance_of_winning(Nim(), name, "random"), 6) == first
    assert round(chance_of_winning(Nim(), "random", name, seat="second"), 6) == second


def test_two_random_players_at_noughts_and_crosses():
    first, second = (
        100 * chance_of_winning(NoughtsAndCrosses(), "random", "random", seat=seat)
        for seat in ("first", "second")
    )
    assert [round(n, 2) for n in (first, second, 100 - first - second)] == [58.49, 28.81, 12.70]


@pytest.mark.parametrize("pile", range(1, 22))
def test_each_player_knows_what_the_memo_says(pile):
    game = Nim(pile)
    guess, good = {str(n) for n in (1, 2, 3) if n <= pile}, {str(pile % 4)}
    expected = {
        "random": guess,
        "finisher": good if pile < 4 else guess,
        "semi-smart": good if pile < 8 and pile != 4 else guess,
        "smart": good if pile % 4 else {"1"},
        "remainder": good if pile % 4 else guess,
    }
    assert {name: set(player(name).weights(game, game.start)) for name in expected} == expected


@pytest.mark.parametrize("name", ["smart", "remainder", "perfect"])
def test_when_the_last_loses_they_leave_one_more_than_a_multiple_of_four(name):
    game = Nim(12, last="loses")
    assert player(name).weights(game, game.start) == {"3": 1}
    assert "one more than a multiple of 4" in player(name).why(game, game.start, "3")
    assert chance_of_winning(game, name, "random") == 1


def wins_within(game, position, seat, turns):
    if outcome := game.outcome(position):
        return outcome.winner is seat
    onward = game.moves(position).values()
    if game.turn(position) is not seat:
        return all(wins_within(game, after, seat, turns) for after in onward)
    return turns > 0 and any(wins_within(game, after, seat, turns - 1) for after in onward)


limits = takes.map(lambda some: some and tuple(some))
handicaps = st.builds(
    HandicapNim,
    st.builds(Nim, st.sampled_from([14, (3, 6)]), st.just("1-6"), endings),
    limits,
    limits,
)


@given(st.one_of(small_games, handicaps), st.sampled_from([("finisher", 1), ("semi-smart", 2)]))
def test_the_lookers_see_exactly_as_far_as_they_claim(game, looker):
    name, sight = looker
    for position in every_position(game):
        moves, seat = game.moves(position), game.turn(position)
        seen = (
            [move for move, after in moves.items() if wins_within(game, after, seat, turns)]
            for turns in range(sight)
        )
        if moves:
            expected = next(filter(None, seen), moves)
            assert set(player(name).weights(game, position)) == set(expected), position


@given(small_games, st.sampled_from(list(PLAYERS.values())))
def test_every_player_moves_legally_and_says_why(game, who):
    for position in every_position(game)[:20]:
        for move in who.weights(game, position) if game.legal(position) else ():
            assert move in game.legal(position)
            assert who.why(game, position, move).endswith(".")


@pytest.mark.parametrize(
    "text",
    [
        "with 5 take 1\nwith 6, take 2",
        "My table\n\npile,take\n5,1\n6,2\n,\n",
        '"pile";"take"\n"5";"1"\n6.0;2.0',
        "take,pile\n1,5\n2,6",
        "Take 1 from 5\nwith ６ take ２",
        "5 -> 1  # leaves 4\n6: 2",
    ],
)
def test_a_table_however_it_is_written(text):
    assert TablePlayer(text) == TablePlayer({5: 1, 6: 2})


def test_a_table_is_followed_and_is_random_elsewhere():
    table = TablePlayer({1: 1, 2: 2, 3: 3})
    assert round(chance_of_winning(Nim(), table, "random"), 6) == 0.750711
    assert table.why(Nim(), Nim().position("3"), "3") == "My table says: with 3, take 3."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 1\n6 COW", "Line 2"),
        ("5 1\n6 -1", "Line 2"),
        ("5 1.5", "Line 1"),
        ("5 1\n\n5 2", "Line 3"),
        ("", "no rows"),
        ("2 3", "with 2, take 3"),
        ("9 4", "with 9, take 4"),
    ],
)
def test_a_bad_table_is_refused(text, message):
    with pytest.raises(MatchwitsError, match=message):
        TablePlayer(text).check(Nim())


def test_a_table_only_plays_one_pile():
    with pytest.raises(MatchwitsError, match="one pile"):
        TablePlayer({1: 1}).check(Hexapawn())


def test_a_player_of_your_own_must_move_legally():
    class Greedy(Player):
        def weights(self, game, position):
            return {"3": 1}

    with pytest.raises(MatchwitsError, match="legal moves"):
        chance_of_winning(Nim(), Greedy(), "random")
