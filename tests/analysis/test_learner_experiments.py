"""Experiments on learners, from Python and from the command line."""

import csv
import json
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

from matchwits import Hexapawn, MatchwitsError, Nim
from matchwits.analysis import experiment, sweep
from matchwits.analysis.lanes import lanes_for
from matchwits.analysis.learner_runs import checkpoints
from matchwits.analysis.learner_summary import Career, summary
from matchwits.learners import FeatureWeights, Network, ValueTable
from matchwits.learning.log import Score

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = {"machines": 3, "games": 20, "seed": 1}
NOISY = """\
import random
from matchwits.learners import ValueTable
class Noisy(ValueTable):
    def value(self, position):
        print("thinking")
        return super().value(position) + random.random() / 10
"""


@pytest.fixture
def race(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, code=0):
        result = cli("experiment", *shlex.split(line), "--seed", 1)
        assert result.exit_code == code, result.output
        return result.stderr if code else json.loads(result.stdout) if "--json" in line else result

    return run


def test_the_first_learner_is_the_one_that_train_makes_and_tests_teach_nothing():
    learner = Network(Hexapawn(), seed=7)
    found = experiment(learner, "self", machines=1, games=40, seed=1, test_games=10)
    training = Network(Hexapawn(), seed=1).train(games=40)
    assert (found.wins, found.losses) == (training.wins, training.losses)
    assert learner.games == 0 and found.score_interval is None


def test_exploring_does_not_count_against_a_learner():
    learner = ValueTable(Nim(piles=(5,)), exploration=1)
    found = experiment(learner, "random", machines=3, games=300, seed=1, seat="first")
    assert found.wins < 0.7 * 900 and found.curve[0].win_rate < 0.7
    assert (found.win_rate, found.score, found.unbeatable) == (1, 100, 1)


def test_a_trained_learner_is_copied_and_can_go_to_another_board():
    learner = FeatureWeights(Hexapawn(5, 5), seed=1)
    learner.train(games=30)
    found = experiment(learner, machines=1, games=1, seed=1, size="7x7", test_games=20)
    assert found.curve[0].win_rate > 0.85 and found.game["size"] == "7x7"
    assert (found.unbeatable, learner.games) == (None, 30)
    with pytest.raises(MatchwitsError, match="another kind"):
        sweep(learner, {"learner": ["table"]})


def test_a_setting_goes_only_to_the_learners_that_have_it():
    vary = {"learner": ["beads", ValueTable], "step_size": [0.1, 0.5], "win": [2], "test_games": 5}
    found = sweep(ValueTable(Hexapawn()), vary, **SMALL)
    labels = ["beads", "table, step-size 0.1", "table, step-size 0.5"]
    assert [each.label for each in found] == labels
    assert (found[0].settings["rule"]["win"], found[2].settings["step_size"]) == (2, 0.5)
    with pytest.raises(MatchwitsError, match="no setting called “hidden”"):
        sweep(ValueTable(Hexapawn()), {"hidden": [3]})


def test_an_executor_and_a_class_that_cannot_be_sent_change_nothing():
    class Local(ValueTable):
        pass

    for learner in (Network(Hexapawn()), Local(Hexapawn())):
        with ThreadPoolExecutor(2) as threads:
            shared = experiment(learner, executor=threads, test_games=10, **SMALL)
        assert shared == experiment(learner, test_games=10, **SMALL)


def test_ctrl_c_keeps_the_learners_that_had_finished():
    def press(done, _total):
        if done == 2:
            raise KeyboardInterrupt

    learner = ValueTable(Hexapawn())
    found = experiment(learner, progress=press, **SMALL)
    assert (found.interrupted, found.machines) == (True, 2)
    assert found.curve == experiment(learner, **SMALL | {"machines": 2}).curve


def test_tests_come_before_during_and_after_training():
    assert checkpoints(100) == [0, 5, 10, 20, 50, 100]
    assert (checkpoints(1), checkpoints(105)) == ([0, 1], [0, 10, 20, 50, 105])


def test_an_interval_covers_both_the_learners_luck_and_the_tests():
    (lane,) = lanes_for(ValueTable(Hexapawn()), {"test_games": [50]})

    def found(*wins):
        careers = [Career(Score(), [Score(n, 0, 50 - n)], False) for n in wins]
        return summary(lane, careers, [0], 1, False)

    assert found(25, 25).win_interval == pytest.approx((0.404, 0.596), abs=0.001)  # Wilson's
    varied = found(10, 20, 30, 40, 25)
    assert varied.win_interval == pytest.approx((0.222, 0.778), abs=0.01)  # Student's
    assert varied.score_interval == pytest.approx((-55.5, 55.5), abs=2)
    assert (varied.curve[0].low, varied.curve[0].middle, varied.curve[0].high) == (-60, 0, 60)


def test_a_students_learner_and_game_give_the_same_in_any_number_of_processes(race):
    shutil.copy(EXAMPLES / "chomp.py", "chomp.py")
    Path("mine.py").write_text(NOISY)
    line = "chomp.py:Chomp --learner beads,network --learner mine.py:Noisy --against self,random"
    line += " --machines 2 --games 10 --test-games 6 --json"
    alone = race(f"{line} --jobs 1")
    assert race(f"{line} --jobs 2") == alone
    assert [each["learner"] for each in alone["results"][::2]] == ["beads", "network", "Noisy"]
    assert alone["wins"] + alone["draws"] + alone["losses"] == 6 * 2 * 10


def test_the_command_gives_what_the_library_does_with_sizes_to_suit_the_game(race):
    (told,) = race("hexapawn --learner table --machines 2 --json")["results"]
    found = experiment(ValueTable(Hexapawn()), "self", machines=2, games=500, seed=1)
    assert told == json.loads(json.dumps(found.as_dict()))
    (big,) = race("hexapawn --size 8x8 --learner beads --games 1 --machines 1 --json")["results"]
    assert (big["test_games"], big["unbeatable"]) == (20, None)


def test_the_tables_the_sheets_and_the_chart_agree(race, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    line = "menace --learner beads,weights --machines 3 --games 20 --test-games 30"
    last = race(f"{line} --json --csv a.xlsx")["results"][1]["curve"][-1]
    text = race(f"{line} --csv a.csv --svg a.svg").stdout
    assert "against itself" in text and "30 games against “random”" in text
    assert text.endswith("The winner is “weights”.\n") and f"{last['mean']:+.0f}" in text
    rows = list(csv.reader(Path("a.csv").read_text().splitlines()))
    assert float(rows[-1][rows[0].index("win_rate")]) == round(last["win_rate"], 6)
    book = list(load_workbook("a.xlsx").active.values)
    assert list(book[-1]) == ["weights", *map(float, rows[-1][1:])]
    words = "".join(ElementTree.parse("a.svg").getroot().itertext())
    assert "weights (3 learners)" in words and "Test games lost" in words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nim --yardstick perfect", "--yardstick is for a learner"),
        ("nim --learner table,weights --hidden 3", "--hidden does not apply"),
        ("nim --learner table --yardstick self", "must stay the same"),
        ("nim --learner table --engine compiled", "plain Python"),
        ("nim --learner table --test-games 0", "number of test games"),
        ("nim --learner table --machines 10001", "from 1 to 10,000"),
    ],
)
def test_bad_settings_are_refused(race, line, cause):
    assert cause in race(line, code=2)
