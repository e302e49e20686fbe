import pytest
from fixtures.naive import endings, every_position, minimax, nim_moves, pawn_moves, takes
from hypothesis import given
from hypothesis import strategies as st

from matchwits import Hexapawn, Machine, MatchwitsError, Nim, NoughtsAndCrosses, solve
from matchwits.errors import TooBigError
from matchwits.games import Seat
from matchwits.games.handicap import HandicapNim


def answer(game, position):
    solution = solve(game, position)
    return solution.value, solution.distance, set(solution.best_moves)


def naive_nim(first, second, last):
    return minimax(nim_moves(first, second), lambda state: -1 if last == "wins" else 1)


@pytest.mark.parametrize(
    ("winner", "sizes"),
    [("first", "34 35 44 53 55"), ("second", "33 36 43 45 54")],
)
def test_who_wins_hexapawn(winner, sizes):
    assert {solve(Hexapawn(*size)).winner for size in sizes.split()} == {winner}


@pytest.mark.parametrize("size", [(3, 1), (4, 1), (3, 3), (3, 4), (4, 3), (5, 3), (7, 2), (4, 4)])
@pytest.mark.slow
def test_the_pawn_search_agrees_with_a_naive_model_everywhere(size):
    game, (moves, start) = Hexapawn(*size), pawn_moves(*size)
    naive, todo, seen = minimax(moves, lambda state: -1), [(game.start, start)], {start}
    for position, state in todo:
        for move, to in moves(state).items():
            if to not in seen:
                seen.add(to)
                todo.append((game.after(position, move), to))
    for position, state in todo[:: 1 + len(todo) // 4000]:
        assert answer(game, position) == naive(state), position


@given(takes, endings)
def test_one_pile_agrees_with_a_naive_model_far_past_the_first_repeat(takes, last):
    biggest = 150 if takes else 20
    game, naive = Nim(biggest, takes, last), naive_nim(takes, takes, last)
    for pile in range(biggest + 1):
        assert answer(game, game.at((pile,))) == naive(((pile,), 0))


@given(st.lists(st.integers(1, 4), min_size=1, max_size=2), takes, endings)
def test_several_piles_agree_with_a_naive_model(piles, takes, last):
    game, naive = Nim([*piles, 6], takes, last), naive_nim(takes, takes, last)
    for position in every_position(game)[::3]:
        assert answer(game, position) == naive((position.board, 0))


@given(takes, takes, endings)
def test_handicaps_agree_with_a_naive_model(first, second, last):
    every = range(1, 7)
    game = HandicapNim(Nim(40, every, last), first and tuple(first), second and tuple(second))
    naive = naive_nim(first or every, second or every, last)
    for pile in range(41):
        for who, seat in enumerate(Seat):
            value, _distance, best = naive(((pile,), who))
            solution = solve(game, game.at((pile,), seat))
            assert (solution.value, set(solution.best_moves)) == (value, best)


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (Nim(1_000_000), (-1, 500_000, {"1", "2", "3"})),
        (Nim(1_000_000, last="loses"), (1, 500_000, {"3"})),
        (Nim(1_000_000, "1,3,4"), (1, None, {"1"})),  # piles of 7k and 7k + 2 lose
        (Nim(1_000_000, "any", "loses"), (1, 2, {"999999"})),
    ],
)
def test_a_pile_of_a_million(game, expected):
    value, distance, best = answer(game, game.start)
    assert (value, distance if expected[1] else None, best) == expected


def test_noughts_and_crosses_is_a_draw_and_a_corner_needs_the_centre():
    game = NoughtsAndCrosses()
    assert (solve(game).winner, solve(game).distance, len(solve(game).best_moves)) == (None, 9, 9)
    assert solve(game, game.position("X../.../...")).best_moves == ["b2"]


def test_a_board_too_big_is_refused():
    with pytest.raises(TooBigError, match="5x5"):
        solve(Hexapawn(9, 9))


@pytest.mark.parametrize("thing", ["nim", Hexapawn, None])
@pytest.mark.parametrize("use", [solve, Machine])
def test_what_is_not_a_game_gets_a_clear_error(use, thing):
    with pytest.raises(MatchwitsError, match="is not a game"):
        use(thing)
