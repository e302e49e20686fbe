import copy
import json
import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import PRESETS, MatchwitsError, preset
from matchwits.analysis import band, experiment, forecast, lesson_plan
from matchwits.analysis.forecasts import forecast_within
from matchwits.analysis.lesson import plan_with
from matchwits.analysis.rounding import share
from matchwits.analysis.stats import mean_interval, percent, wilson
from matchwits.learning.opponents import read_opponent
from matchwits.players import TablePlayer

# From a separate, naive model.
TABLE = [
    ("ladder", {"pile": 5}, "random", 22.0381, 5),
    ("ladder", {"pile": 5}, "perfect", 14.2312, 5),
    ("ladder", {}, "random", 69.2848, 14),
    ("ladder", {}, "perfect", 26.3233, 14),
    ("cups", {}, "random", 138.4059, 15),
    ("cups", {}, "perfect", 27.3384, 15),
    ("hexapawn", {}, "random", 129.6703, 11.4525),
    ("hexapawn", {}, "perfect", 98.3722, 10.5),
    ("hexapawn", {}, "coach", 23.1662, 10.5),
    ("hexapawn", {"layout": "folded"}, "random", 129.2534, 11.1728),
    ("hexapawn", {"layout": "folded"}, "coach", 22.8719, 10.25),
]


def simulated(machine, against, work=200_000):
    return forecast_within(machine, read_opponent(against), 0, work)


@pytest.mark.parametrize(("name", "changes", "against", "games", "losses"), TABLE)
@pytest.mark.slow
def test_exact_means_to_the_last_digit(name, changes, against, games, losses):
    ahead = forecast(preset(name, **changes), against, exact=True)
    assert ahead.method == "exact"
    assert ahead.expected_games == pytest.approx(games, abs=0.0000501)
    assert ahead.expected_losses == pytest.approx(losses, abs=0.0000501)
    # The curves are worked out apart from the means, and must add up to them.
    ns = range(ahead.horizon)
    assert sum(1 - ahead.chance_unbeatable(n) for n in ns) == pytest.approx(games, abs=0.001)
    assert sum(1 - ahead.win_rate(n + 1) for n in ns) == pytest.approx(losses, abs=0.001)
    assert ahead.chance_unbeatable(ahead.median - 1) < 0.5 <= ahead.chance_unbeatable(ahead.median)


@pytest.mark.parametrize(("name", "changes", "against", "games", "losses"), TABLE)
def test_training_takes_as_long_as_the_table_says(name, changes, against, games, losses):
    runs = [
        preset(name, seed=n, **changes).train(against, until_unbeatable=True) for n in range(80)
    ]
    for expected, found in ((games, [r.games for r in runs]), (losses, [r.losses for r in runs])):
        mean = sum(found) / 80
        standard_error = (sum((n - mean) ** 2 for n in found) / 79 / 80) ** 0.5
        assert abs(mean - expected) <= 3.5 * standard_error


def sweets_by_hand(pile, games):
    """Every game of the ladder against random, in fractions, sharing no code with the product."""

    def play(cups, left, last, chance):
        if not cups[left]:
            yield last, chance
        for take in cups[left]:
            share, rest = chance / len(cups[left]), left - take
            for reply in range(1, min(3, rest) + 1):
                if reply == rest:
                    yield (left, take), share / min(3, rest)
                else:
                    yield from play(cups, rest - reply, (left, take), share / min(3, rest))

    states = {tuple(tuple(range(1, min(3, n) + 1)) for n in range(pile + 1)): Fraction(1)}
    for _ in range(games):
        after, lost = defaultdict(Fraction), 0
        for cups, chance in states.items():
            after[cups] += chance
            for (cup, take), part in play(cups, pile, None, chance):
                eaten = tuple(t for t in cups[cup] if t != take)
                after[(*cups[:cup], eaten, *cups[cup + 1 :])] += part
                after[cups] -= part
                lost += part
        states = after
        safe = [p for cups, p in states.items() if not any(play(cups, pile, None, Fraction(1)))]
        yield 1 - lost, sum(safe)


@pytest.mark.parametrize("pile", [3, 5, 6])
def test_curves_match_games_worked_out_separately(pile):
    ahead = forecast(preset("ladder", pile=pile))
    for game, (win, unbeatable) in enumerate(sweets_by_hand(pile, 12), 1):
        assert ahead.win_rate(game) == pytest.approx(win, abs=1e-9)
        assert ahead.chance_unbeatable(game) == pytest.approx(unbeatable, abs=1e-9)


@settings(max_examples=40)
@given(
    pile=st.integers(3, 6),
    last=st.sampled_from(["wins", "loses"]),
    seat=st.sampled_from(["first", "second"]),
    loss=st.integers(-2, 0),
    reach=st.integers(0, 2),
    keep=st.integers(0, 2),
    pass_back=st.booleans(),
    start_beads=st.sampled_from(["1", "2,1"]),
    against=st.sampled_from(["random", "coach", "perfect", "smart", "finisher"]),
)
def test_the_chain_agrees_with_playing(against, **changes):
    machine = preset("nim", **changes)
    ahead = forecast(machine, against, exact=True)
    played = experiment(machine, against, machines=800, games=12, seed=1, engine="plain")
    assert ahead.method == "exact"
    assert played.unbeatable == pytest.approx(ahead.chance_unbeatable(12), abs=0.07)
    assert played.wins / 800 == pytest.approx(sum(map(ahead.win_rate, range(1, 13))), abs=0.4)


def test_draws_are_not_counted_as_wins():
    machine = preset("menace", rule="sweets")
    for name, beads in machine.boxes.items():  # one good bead in each box, and one bad one first
        box = machine.box(name)
        best = max(box.beads, key=lambda bead: machine.beads.layout.value[bead.node]).move
        if box.turn != 2:
            machine.set_beads(name, {move: int(move == best) for move in beads})
    ahead = forecast(machine, "perfect")
    assert ahead.long_run_win_rate == 0 == ahead.win_rate(1)


def test_a_simulation_gives_an_interval_that_holds_the_truth():
    ahead = simulated(preset("hexapawn"), "coach")
    assert ahead.method == "simulated" and f"{ahead.machines:,} machines" in ahead.how
    assert ahead.games_interval[0] < 23.1662 < ahead.games_interval[1]
    assert ahead.losses_interval[0] < 10.5 < ahead.losses_interval[1]
    low, high = ahead.chance_interval(30)
    assert low < forecast(preset("hexapawn"), "coach").chance_unbeatable(30) < high


def test_a_part_trained_machine_counts_from_now_and_is_left_alone():
    machine = preset("ladder", seed=2)
    machine.train("random", 15)
    before = copy.deepcopy((machine.boxes, machine.games, machine.random.state))
    ahead = forecast(machine)
    assert ahead.expected_losses == pytest.approx(14 - machine.losses)
    assert "more games" in ahead.sentence
    simulated(machine, "self", 5000), band(machine, "self", 5), experiment(machine, "self", games=5)
    assert (machine.boxes, machine.games, machine.random.state) == before
    assert machine.rival is None


def test_an_unbeatable_machine_needs_no_games():
    machine = preset("hexapawn", seed=1)
    machine.train("coach", until_unbeatable=True)
    for ahead in (forecast(machine), simulated(machine, "self")):
        assert (ahead.expected_games, ahead.median, ahead.chance_unbeatable(0)) == (0, 0, 1)


def test_from_a_lost_seat_it_gives_the_long_run_win_rate():
    ahead = forecast(preset("ladder", seat="second"))
    assert (ahead.expected_games, ahead.median, ahead.chance_ever) == (None, None, 0)
    assert ahead.long_run_win_rate == pytest.approx(2 / 3)  # it resigns when left with 8
    assert "never" in ahead.sentence and "67%" in ahead.sentence


def test_an_opponent_that_cannot_teach_everything():
    ahead = forecast(preset("ladder", pile=6), TablePlayer(dict.fromkeys(range(1, 7), 1)))
    assert ahead.method == "exact" and ahead.expected_games is None and ahead.chance_ever < 1
    assert ahead.long_run_win_rate == pytest.approx(1)


def test_unfinished_simulations_give_no_mean():
    ahead = simulated(preset("menace"), "random")
    assert ahead.expected_games is None and ahead.chance_ever is None
    assert f"{ahead.horizon:,} games" in ahead.sentence
    assert 0.6 < ahead.long_run_win_rate < 0.95


def test_forecasts_repeat():
    assert simulated(preset("nim"), "random", 30_000) == simulated(preset("nim"), "random", 30_000)


@pytest.mark.parametrize("name", PRESETS)
def test_band(name):
    points = band(preset(name), "random", 60)
    assert [game for game, *_ in points] == list(range(61))
    assert all(-game <= low <= middle <= high <= game for game, low, middle, high in points)
    assert points[-1][1] < points[-1][3]


def test_band_is_for_a_new_machine_and_bounded():
    trained = preset("ladder", seed=1)
    trained.train("perfect", 100)
    assert band(trained, "perfect", 120)[-1] == (120, 92, 92, 92)  # exactly 14 losses
    assert band(trained, "random", 0) == [(0, 0, 0, 0)]
    far = band(preset("menace"), "random", 10**9)
    assert len(far) <= 61 and 1000 < far[-1][0] < 10_000


def test_the_hexapawn_lesson_needs_the_coach():
    plan = lesson_plan(preset("hexapawn"), minutes=15, pairs=15)
    assert plan.games == 30 and plan.chance < 0.02 and plan.likely_pairs == (0, 0)
    coach, longer = plan.suggestions
    assert coach.against == "coach" and coach.chance == pytest.approx(0.85, abs=0.06)
    assert longer.chance >= 0.9 and 100 < longer.minutes < 120


def test_suggestions_do_what_they_say():
    machine = preset("ladder", seat="second")
    suggestions = lesson_plan(machine, "perfect").suggestions
    assert suggestions
    for each in suggestions:
        again = lesson_plan(machine.changed(**each.settings), each.against, minutes=each.minutes)
        assert again.chance == pytest.approx(each.chance, abs=0.06)


def test_a_lesson_that_fits_needs_no_help():
    plan = lesson_plan(preset("ladder", pile=5), "coach", minutes="20", pairs="8", pace="1,5")
    assert (plan.games, plan.likely_pairs, plan.suggestions) == (30, (8, 8), ())


@pytest.mark.parametrize(
    "bad", [{"minutes": 0}, {"minutes": "nan"}, {"pace": "fast"}, {"pairs": 0}, {"pace": 1e9}]
)
def test_bad_lessons(bad):
    with pytest.raises(MatchwitsError, match="must be"):
        lesson_plan(preset("ladder"), **bad)


def test_statistics():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert mean_interval(55, 385, 10) == pytest.approx((3.334, 7.666), abs=0.03)  # of 1 to 10
    shown = [percent(p) for p in (0, 1e-5, 0.005, 0.5, 0.996, 0.99999, 1)]
    assert shown == ["0%", "under 0.1%", "0.5%", "50%", "99.6%", "over 99.9%", "100%"]


def test_command(cli):
    text = cli("forecast", "ladder", "--pile", 5, "--minutes", 10, "--pairs", 12).stdout
    assert "22.0381" in text and "exactly" in text and "of the 12 pairs" in text
    facts = json.loads(cli("forecast", "ladder", "--pile", 5, "--games", 4, "--json").stdout)
    assert (facts["method"], round(facts["expected_games"], 4)) == ("exact", 22.0381)
    assert facts["after"]["chance_unbeatable"] == 0  # it has five beads to lose
    assert facts["by_game"][0]["game"] == 1


def test_exact_says_when_it_cannot_be(cli):
    result = cli("forecast", "ladder", "--rule", "reward", "--exact", "--json")
    assert json.loads(result.stdout)["method"] == "simulated"
    assert "no exact answer" in result.stderr and "adds beads" in result.stderr


@pytest.mark.parametrize("bad", [("--against", "cow"), ("--minutes", "-1"), ("--games", "x")])
def test_bad_input(cli, bad):
    result = cli("forecast", "ladder", *bad)
    assert result.exit_code == 2 and not result.stdout


def test_a_simulated_mean_is_said_roundly_and_only_the_change_is_offered(cli):
    text = cli("forecast", "hexapawn", "--minutes", 15).stdout
    assert "needs about 130 games" in text and "Add --exact" in text
    assert "\n    --against coach\n" in text


def test_one_minute_and_one_pair(cli):
    text = cli("forecast", "ladder", "--pile", 5, "--minutes", 1, "--pairs", 1).stdout
    assert "In 1 minute, " in text and "Then its chance is about" in text


@pytest.mark.parametrize("seed", range(4))
def test_simulated_figures_are_rounded_to_what_is_known(seed):
    ahead = forecast_within(preset("hexapawn"), read_opponent("random"), 0, 150_000, seed)
    plan = plan_with(ahead, preset("hexapawn"), read_opponent("random"), 15, 15, 2)
    games, losses, most = map(int, re.findall(r"about (\d+)", ahead.sentence))
    assert games in (120, 140) and losses in (11, 12) and most in (200, 250)
    longer = plan.suggestions[-1]
    assert longer.sentence == f"Allow about {longer.minutes} minutes."
    assert longer.minutes % 10 == 0 and longer.chance >= 0.9
    assert ahead.as_dict()["percentile_90"] == ahead.games_for(0.9) <= most


def test_exact_figures_are_not_rounded():
    plan = lesson_plan(preset("ladder"))
    assert plan.suggestions[-1].sentence == "Allow 51 minutes."
    assert "69 games" in plan.forecast.sentence and "ten, 102 will" in plan.forecast.sentence


def test_a_simulated_share_has_no_more_digits_than_its_machines_give():
    exact = forecast(preset("ladder", pile=3))
    few, many = (replace(exact, machines=n) for n in (60, 10_000))
    shown = [share(each, 0.834) for each in (few, many, exact)]
    assert shown == ["about 80%", "about 84%", "83%"]
    assert (share(few, 0), share(few, 1)) == ("under 7%", "over 93%")


def test_the_command_rounds_every_simulated_figure(cli):
    text = cli("forecast", "hexapawn", "--minutes", 15).stdout
    assert "Median games     about 110" in text and "90th percentile  about 220" in text
    assert "Allow about 110 minutes." in text and not re.search(r"\d\.\d", text)
