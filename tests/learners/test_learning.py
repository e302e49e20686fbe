"""What the learners learn, beside the figures of a separate prototype."""

import pickle
from statistics import mean

import pytest
from fixtures.odd_games import Again, Coins, FirstTwoMoves
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import (
    BranchingBoard,
    Hexapawn,
    MatchwitsError,
    Nim,
    NoughtsAndCrosses,
    preset,
    solve,
)
from matchwits.analysis import is_unbeatable, measure
from matchwits.errors import IllegalMoveError, LearnerError, TooBigError
from matchwits.learners import LEARNERS, FeatureWeights, Matchboxes, Network, ValueTable
from matchwits.learners.file import dumps, loads
from matchwits.players import Referee, Side, TablePlayer, chance_of_winning

KINDS = list(LEARNERS.values())
every_kind = pytest.mark.parametrize("kind", KINDS, ids=list(LEARNERS))
GAMES = [
    Hexapawn(),
    Hexapawn(4, 1),
    Nim(9),
    Nim("2,3", "any", "loses"),
    NoughtsAndCrosses(),
    BranchingBoard.shipped("river"),
    Again(),
    Coins(),
    FirstTwoMoves(),
]


def trained(kind, game, games, against="self", seed=1, **more):
    learner = kind(game, seed=seed, **more)
    learner.train(against, games)
    return learner


def test_a_table_nudges_each_position_that_it_left_towards_the_one_after():
    table = ValueTable(Nim(5), step_size=0.5, discount=0.9, trace=0.25)
    table.learn_from(["1", "1", "3"], "first")
    assert table.memory == pytest.approx({"0": 0.5, "4": 0.5 * 0.9 * (0.25 * 1 + 0.75 * 0.5)})
    table.learn_from(["2", "3"], "first")
    assert table.memory["3"] == -0.5
    assert table.record == {"human": (1, 0, 1)}
    assert table.weights(table.game, table.game.start) == {"1": 1}


def test_a_game_that_stops_short_was_resigned_by_the_player_to_move():
    table = ValueTable(Nim(9), step_size=1)
    table.learn_from(["1"], "first")
    assert (table.memory, table.record["human"].wins) == ({"8": 1}, 1)
    with pytest.raises(IllegalMoveError, match="1, 2 or 3"):
        table.learn_from(["1", "7"], "first")
    assert table.games == 1


def test_an_experiment_does_not_spoil_the_scores_of_earlier_moves():
    table = trained(ValueTable, Nim(9), 2000, exploration=1, discount=1)
    assert [round(table.memory[str(pile)]) for pile in range(9)] == [1, -1, -1, -1] * 2 + [1]


def test_on_a_big_board_weights_learn_and_cups_do_not():
    game = Hexapawn(8, 8)
    weights = trained(FeatureWeights, game, 50)
    assert measure(weights, games=100).wins >= 95
    signs = {name: weight > 0 for name, weight in weights.memory.items() if abs(weight) > 0.15}
    assert signs == {
        "I have a free path": True,
        "You have a free path": False,
        "I have more pawns": True,
        "You can capture": False,
        "How far my leader has got": True,
        "How far your leader has got": False,
    }
    cups = trained(Matchboxes, game, 50, "random")
    assert len(cups.memory) > 800
    assert 30 <= measure(cups, games=100).wins <= 70


@pytest.mark.parametrize(
    ("kind", "game", "least"),
    [
        (ValueTable, NoughtsAndCrosses(), 0.95),
        (FeatureWeights, NoughtsAndCrosses(), 0.95),
        (Network, Nim(21), 0.99),
        (ValueTable, Again(), 0.99),
    ],
)
def test_a_thousand_games_against_random_are_enough(kind, game, least):
    learner = kind(game, seed=1)
    learner.train("random", 1000, seat="first")
    assert 1 - chance_of_winning(game, learner, "random", seat="second") >= least
    assert chance_of_winning(game, learner, "random") >= min(
        least, chance_of_winning(game, "perfect", "random")
    )


def test_a_table_learns_best_play_where_a_player_moves_twice():
    game = Again()
    table = trained(ValueTable, game, 1500)
    assert set(table.weights(game, game.start)) <= set(solve(game).best_moves)
    assert table.move_scores((2, game.turn(game.start)))["1-2"] == pytest.approx(-1, abs=0.01)


def test_without_exploration_a_table_gets_stuck():
    def unbeatable(exploration):
        game = NoughtsAndCrosses()
        tables = (
            trained(ValueTable, game, 5000, seed=n, exploration=exploration) for n in range(4)
        )
        return sum(is_unbeatable(table, "first") for table in tables)

    assert unbeatable(0) <= 1 and unbeatable(0.3) >= 3


@pytest.mark.parametrize(
    ("name", "rule", "losses"), [("ladder", "sweets", 14), ("cups", "slips", 15)]
)
def test_growing_boxes_need_as_many_losses_as_a_full_set(name, rule, losses):
    cups = Matchboxes(preset(name).game, seed=1, rule=rule)
    assert cups.memory == {}
    assert cups.train("perfect", 300, seat="first").losses == losses
    assert is_unbeatable(cups, "first")


def test_growing_boxes_follow_michies_rule_and_share_mirror_images():
    cups = Matchboxes(NoughtsAndCrosses(), rule="michie")
    cups.learn_from(["a1", "a2", "b1", "b2", "c1"], "first")
    assert [sorted(box) for box in cups.memory.values()] == [
        [4, 4, 7],
        [3] * 6 + [6],
        [2] * 4 + [5],
    ]


def test_growing_boxes_go_on_learning_in_self_play_once_one_side_is_lost():
    cups = trained(Matchboxes, Hexapawn(), 600)
    assert not any(cups.move_scores(cups.game.start).values())
    assert is_unbeatable(cups, "second")


def test_the_coach_teaches_sooner_than_random_moves():
    def games_needed(against, seed):
        cups = Matchboxes(Hexapawn(), seed=seed)
        while not is_unbeatable(cups, "second"):
            cups.train(against, 1, seat="second")
        return cups.games

    coached, by_luck = (mean(games_needed(a, n) for n in range(5)) for a in ("coach", "random"))
    assert coached < by_luck / 2


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from(KINDS),
    st.sampled_from(GAMES),
    st.sampled_from(["self", "random", "perfect", "coach", "finisher"]),
    st.integers(0, 9),
    st.integers(0, 2**70),
)
def test_saving_copying_and_looking_change_nothing(kind, game, against, first, seed):
    whole = trained(kind, game, 9, against, seed)
    part = trained(kind, game, first, against, seed)
    measure(part, games=2)
    is_unbeatable(part, "first")
    for twin in (part.copy(), loads(dumps(part), game=game), pickle.loads(pickle.dumps(part))):
        assert twin.train(against, 9 - first).games == 9 - first
        assert dumps(twin) == dumps(whole)
    assert part.games == first


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(GAMES), st.integers(0, 99), *[st.floats(0.01, 1)] * 3)
def test_the_tables_quick_loop_learns_just_as_the_usual_one(
    game, seed, exploration, trace, discount
):
    given = {"exploration": exploration, "trace": trace, "discount": discount}
    quick = trained(ValueTable, game, 40, "random", seed, **given)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(ValueTable, "_practice")
        usual = trained(ValueTable, game, 40, "random", seed, **given)
    assert dumps(quick) == dumps(usual)


@every_kind
def test_it_can_be_refereed_and_can_train_a_machine(kind):
    game = Nim(9)
    learner = trained(kind, game, 400, "perfect")
    referee = Referee(game, learner, "random", seed=1)
    turn = referee.advance()
    assert (turn.move, referee.why(turn)[-1]) == ("1", ".")
    assert chance_of_winning(game, learner, "perfect") == 1
    machine = preset("ladder", seat="second", seed=1)
    assert machine.train(learner, 20).losses == 20
    assert learner.games == 400


def test_a_machine_meets_its_trainer_as_it_is_now():
    table, machine = (
        ValueTable(Nim(9), seed=1),
        preset("ladder", seat="second", rule="reward", seed=1),
    )
    wins = []

    def between(played):
        wins.append(machine.wins)
        table.train(games=500)

    machine.train(table, 300, progress=between)
    assert wins[0] == wins[-1] > 0


@every_kind
def test_it_keeps_to_a_handicap(kind):
    learner = trained(kind, Nim(9), 300)
    referee = Referee(Nim(9), Side("Slow", learner, takes=(2, 3)), "random", seed=1)
    assert referee.advance().move in ("2", "3")


@every_kind
def test_it_refuses_another_game(kind):
    with pytest.raises(MatchwitsError, match=r"for Hexapawn \(size 3x3\), and cannot play Nim"):
        chance_of_winning(Nim(5), kind(Hexapawn()), "random")
    with pytest.raises(MatchwitsError, match="cannot play"):
        kind(Hexapawn()).copy(Nim(5))


def test_weights_carry_over_to_another_board_and_a_table_does_not():
    bigger = trained(FeatureWeights, Hexapawn(5, 5), 100).copy(Hexapawn(7, 7))
    assert bigger.game == Hexapawn(7, 7) and measure(bigger, games=40).wins >= 36
    with pytest.raises(MatchwitsError, match="size 4x4"):
        ValueTable(Hexapawn()).copy(Hexapawn(4, 4))


def test_it_trains_against_any_player():
    table = ValueTable(Nim(4), seed=1, exploration=0)
    table.train(TablePlayer({1: 1, 2: 1, 3: 1}), 50, seat="first")
    assert table.weights(table.game, table.game.start).keys() <= {"1", "2"}
    other = trained(Network, Nim(4), 50)
    assert table.train(other, 5).games == table.record["network"].games == 5


def test_games_played_before_an_interruption_are_counted():
    def stop(played):
        assert table.games == played
        if played == 7:
            raise KeyboardInterrupt

    table = ValueTable(Nim(9), seed=1)
    with pytest.raises(KeyboardInterrupt):
        table.train("random", 100, progress=stop)
    assert dumps(table) == dumps(trained(ValueTable, Nim(9), 7, "random"))


@pytest.mark.parametrize("kind", [ValueTable, Matchboxes])
def test_a_full_memory_stops_growing_and_says_so(kind, monkeypatch):
    monkeypatch.setattr("matchwits.learners.trainee.MOST_LETTERS", 8000)
    monkeypatch.setattr("matchwits.learners.trainee.MOST_SEEN", 100)
    learner = kind(Hexapawn(4, 4), seed=1)
    assert learner.has_seen(learner.game.start) is False
    assert "memory is full" in learner.train("random", 100).sentence
    assert len(learner.memory) == 101
    assert loads(dumps(learner)).has_seen(learner.game.start) is None


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        (ValueTable, {"step_size": 0}, "step size must be a number above 0 and at most 1"),
        (ValueTable, {"step_size": 1.5}, "step size"),
        (FeatureWeights, {"discount": -0.1}, "discount must be a number from 0 to 1"),
        (Network, {"exploration": float("nan")}, "exploration"),
        (Network, {"trace": "lots"}, "trace .* not “lots”"),
        (Network, {"hidden": 0}, "hidden units"),
        (ValueTable, {"hidden": 4}, "no setting called “hidden”. It has step_size"),
        (Matchboxes, {"step_size": 0.1}, "It has rule"),
        (Matchboxes, {"rule": "kind"}, "sweets"),
        (ValueTable, {"seed": "x"}, "seed"),
    ],
)
def test_impossible_settings_are_named(kind, given, cause):
    with pytest.raises(MatchwitsError, match=cause):
        kind(Nim(9), **given)


@pytest.mark.parametrize("typed", ["0.25", " .25", "0,25", "25%", "25 %", "2.5e-1", 0.25])
def test_a_setting_is_read_as_it_is_typed(typed):
    assert ValueTable(Nim(9), exploration=typed).exploration == 0.25


def test_a_refused_adjustment_changes_nothing():
    network = trained(Network, Nim(9), 1)
    with pytest.raises(MatchwitsError, match="keeps its hidden units"):
        network.adjust(step_size=0.5, hidden=4)
    assert (network.step_size, network.hidden) == (0.05, 16)


@pytest.mark.parametrize("game", [Nim(100_000), Nim(1000, "any")])
def test_too_long_a_game_is_refused_at_once(game):
    with pytest.raises(TooBigError, match="Try a smaller"):
        ValueTable(game)


@pytest.mark.parametrize(("game", "step"), [(Hexapawn(5, 5), 1), (NoughtsAndCrosses(), 0.5)])
def test_a_network_that_overshoots_says_so(game, step):
    with pytest.raises(LearnerError, match=r"diverged.*smaller step size"):
        trained(Network, game, 500, step_size=step)


def test_slips_in_python_are_explained():
    table = trained(ValueTable, Nim(9), 20)
    assert table.move_scores("5") == table.move_scores(Nim(9).position("5"))
    with pytest.raises(MatchwitsError, match=r"machine\.train\(learner\)"):
        table.train(preset("ladder"), 1)
    table.exploration = 5
    for use in (dumps, lambda learner: learner.train(games=1)):
        with pytest.raises(MatchwitsError, match="exploration must be"):
            use(table)


def test_a_networks_nudge_follows_the_slope_of_its_error():
    network = Network(Hexapawn(), seed=1, step_size=0.01)
    position = network.game.after(network.game.start, "b1-b2")
    before = network.value(position)
    network.nudge(position, 1)
    assert before < network.value(position) < 1
    assert network.memory.keys() == {"always on", "output", *network.inputs(position)}
    assert network.influence(position).keys() == network.inputs(position).keys()
