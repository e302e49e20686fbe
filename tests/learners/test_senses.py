"""The features and inputs that games give to learners."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchwits import Hexapawn, Nim, NoughtsAndCrosses
from matchwits.errors import LearnerError
from matchwits.learners import FeatureWeights, Network


def features(game, name, turn=None):
    found = FeatureWeights(game).features(game.position(name, turn))
    return {name: amount for name, amount in found.items() if amount}


def test_pawns():
    assert features(Hexapawn(5, 4), "B.../.B../W.../...W/.W..", "second") == {
        "I have a free path": 1,
        "I have more pawns": 0.5,
        "You can capture": 1,
        "How far my leader has got": 0.5,
        "How far your leader has got": 0.25,
        "Moves you can make": 0.75,
    }


@given(st.integers(3, 6), st.integers(1, 6), st.lists(st.integers(0, 99), max_size=30))
def test_pawns_look_the_same_to_both_sides(rows, columns, picks):
    game = Hexapawn(rows, columns)
    position = game.start
    for pick in picks:
        onward = [after for after in game.moves(position).values() if game.moves(after)]
        position = onward[pick % len(onward)] if onward else position
    swapped = position.board[::-1].translate(str.maketrans("WB", "BW"))
    other = game.at(swapped, position.turn.other)
    weights, network = FeatureWeights(game), Network(game)
    found = weights.features(position)
    assert found == weights.features(other) == weights.features(game.mirror(position))
    assert found["Moves you can make"] == len(game.moves(position)) / columns
    assert found["You can capture"] == any("x" in move for move in game.moves(position))
    assert network.inputs(position).keys() == network.inputs(other).keys()
    assert all(position.board[game.index(at)] != "." for at in network.inputs(position).values())


def test_noughts_and_nim():
    assert features(NoughtsAndCrosses(), "X.X/OX./..O") == {
        "I need one more for a row": 1,
        "I have two ways to win": 1,
        "I have the middle": 1,
        "I have more corners": 0.5,
    }
    assert [*features(Nim(21), "8")] == ["I leave an even number", "I leave a multiple of 4"]
    assert "The piles pair off in binary" in features(Nim("3,4,5", "any"), "1,4,5")
    assert [*Network(Nim(21)).inputs(Nim(21).position("5"))] == ["1 in pile a", "4 in pile a"]


def nim_with(found):
    return type("Mine", (Nim,), {"features": lambda self, position: found(position.board[0])})(9)


def test_a_game_supplies_its_own_features():
    weights = FeatureWeights(nim_with(lambda pile: {"Fours": pile % 4 == 0}), seed=1)
    weights.train(games=50)
    assert [*weights.memory] == ["Fours"] and weights.memory["Fours"] > 0.5


@pytest.mark.parametrize(
    ("found", "cause"),
    [
        (lambda pile: [1, 2], r"Mine.features\(\) must give a dict .* gave “\[1, 2\]”"),
        (lambda pile: {"Size": None}, "small numbers"),
        (lambda pile: {"Size": 1 / 0}, r"test_senses.py, line \d+\) raised ZeroDivisionError"),
        (lambda pile: {"Size": 1000}, "diverged"),
    ],
)
def test_bad_features_are_named(found, cause):
    with pytest.raises(LearnerError, match=cause):
        FeatureWeights(nim_with(found), seed=1, step_size=1).train(games=50)


def test_bad_features_of_a_subclass_are_named():
    kind = type("Listed", (FeatureWeights,), {"features": lambda self, position: [1]})
    with pytest.raises(LearnerError, match=r"Listed.features\(\) must give a dict"):
        kind(Nim(9)).train(games=1)


def test_a_subclass_may_add_a_feature_without_changing_other_learners():
    class More(FeatureWeights):
        def features(self, position):
            found = super().features(position)
            found["Always"] = 1
            return found

    more, usual = More(Nim(9), seed=1), FeatureWeights(Nim(9), seed=1)
    more.train(games=5)
    usual.train(games=5)
    assert more.memory.keys() - usual.memory.keys() == {"Always"}
