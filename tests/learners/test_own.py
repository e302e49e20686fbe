"""A student's own learner."""

import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from matchwits import MatchwitsError, Nim, NoughtsAndCrosses
from matchwits.analysis import is_unbeatable
from matchwits.errors import LearnerError, MachineFileError
from matchwits.learners import LEARNERS, Learner, ValueTable, load
from matchwits.learners.kinds import make, open_kind
from matchwits.players import chance_of_winning

EXAMPLE = Path(__file__).parents[2] / "examples" / "averages.py"


def learner_with(**members):
    usual = {"value": lambda self, position: 0, "nudge": lambda self, position, target: None}
    return type("Mine", (Learner,), usual | members)


@pytest.mark.parametrize("name", [f"{EXAMPLE}:Averages", str(EXAMPLE)])
def test_two_methods_learn_and_are_saved(name, tmp_path):
    kind = open_kind(name)
    mine = kind(Nim(9), seed=1)
    mine.train(games=300)
    mine.save(tmp_path / "mine.json")
    again = load(tmp_path / "mine.json", learner=kind)
    assert (mine.name, again.memory) == ("Averages", mine.memory)
    assert is_unbeatable(again, "first")
    with pytest.raises(MachineFileError, match=r"of your own, “Averages”.*--learner"):
        load(tmp_path / "mine.json")


def test_a_table_of_ones_own_is_asked_and_learns_as_ours_does():
    class Counting(ValueTable):
        nudges = 0

        def nudge(self, position, target):
            self.nudges += 1
            super().nudge(position, target)

    mine, ours = Counting(Nim(9), seed=1), ValueTable(Nim(9), seed=1)
    assert mine.train(games=50) == ours.train(games=50)
    assert mine.memory == ours.memory and mine.nudges > 150


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"value": lambda self, position: None}, r"Mine.value\(\) gave “None” at \d"),
        ({"value": lambda self, position: "0.5"}, "gave the text “0.5”"),
        ({"value": lambda self, position: [1]}, "must return a number"),
        ({"value": lambda self, position: 1j}, "must return a number"),
        ({"value": lambda self, position: float("nan")}, "Mine has diverged.*“nan”"),
        ({"value": lambda self, position: -1e9}, "diverged"),
        ({"value": lambda self, position: {}[0]}, r"\(test_own.py, line \d+\) raised KeyError: 0"),
        ({"value": lambda self: 0}, r"Mine.value\(\) raised TypeError.*argument"),
        ({"nudge": lambda self, position, target: sys.exit()}, r"nudge\(\).* raised SystemExit"),
        ({"__init__": lambda self, game, seed: None}, r"super\(\).__init__\(game, seed\)"),
        ({"__init__": lambda self, game: None}, "must start like this"),
        ({"__init__": lambda self, game, seed: 1 / 0}, r"__init__\(\).*ZeroDivisionError"),
    ],
)
def test_a_fault_is_named(members, cause):
    with pytest.raises(LearnerError, match=cause):
        make(learner_with(**members), Nim(9), 1).train(games=3)


def test_a_fault_is_named_when_it_plays_too():
    mine = learner_with(value=lambda self, position: None)(Nim(9))
    with pytest.raises(LearnerError, match="gave “None”"):
        chance_of_winning(Nim(9), mine, "random")


def test_one_that_cannot_be_copied_says_so():
    mine = learner_with()(Nim(9))
    mine.log = (line for line in ())
    with pytest.raises(LearnerError, match=r"Mine.copy\(\) raised TypeError"):
        mine.copy()


def test_a_member_that_hides_one_of_ours_is_named():
    mine = learner_with()(Nim(9))
    mine.weights = [0.0]
    with pytest.raises(LearnerError, match=r"sets self\.weights"):
        mine.train(games=1)


def test_what_would_not_come_back_is_not_saved(tmp_path):
    class Aside(Learner):
        def __init__(self, game, seed=None):
            super().__init__(game, seed)
            self.scores = {}

        def value(self, position):
            return self.scores.get(position, 0)

        def nudge(self, position, target):
            self.scores[position] = target

    mine = Aside(NoughtsAndCrosses(), seed=1)
    mine.train(games=3)
    with pytest.raises(LearnerError, match=r"cannot hold self\.scores"):
        mine.save(tmp_path / "mine.json")
    for memory in ({mine.game.start: 1}, {1: 1}, {"a": {1}}, {"a": float("inf")}, []):
        mine.memory = memory
        with pytest.raises(LearnerError, match=r"keys are text, such as self\.key"):
            mine.save(tmp_path / "mine.json")
    assert not [*tmp_path.iterdir()]


def test_plain_attributes_are_saved_too(tmp_path):
    class Counts(Learner):
        def __init__(self, game, seed=None, power=1.0):
            super().__init__(game, seed)
            self.power, self.visits, self.tool = power, Counter(), object()

        def value(self, position):
            return self.memory.get(self.key(position), 0)

        def nudge(self, position, target):
            key, old = self.key(position), self.value(position)
            self.visits[key] += 1
            self.memory[key] = old + (target - old) / self.visits[key] ** self.power

    mine = Counts(NoughtsAndCrosses(), seed=1, power=0.7)
    mine.train(games=20)
    mine.save(path := tmp_path / "mine.json")
    again = load(path, learner=Counts)
    assert mine.train(games=20) == again.train(games=20)
    assert (again.power, again.visits, again.memory) == (0.7, mine.visits, mine.memory)
    with pytest.raises(MachineFileError, match=r"“Counts”.*If you have renamed it"):
        load(path, learner=learner_with())
    path.write_text(path.read_text().replace('"power"', '"train"'))
    with pytest.raises(MachineFileError, match="“attributes”"):
        load(path, learner=Counts)


def test_scores_that_are_down_to_chance_prove_nothing():
    luck = Random(1)
    mine = learner_with(value=lambda self, at: (at.board[0] % 4 == 0) + luck.random() / 9)(Nim(9))
    assert is_unbeatable(mine, "first") is None
    assert is_unbeatable(mine, "second") is False


def test_a_tuple_in_memory_comes_back_as_a_list(tmp_path):
    kind = learner_with()
    mine = kind(Nim(9))
    mine.memory["a"] = (1.5, 2)
    mine.save(tmp_path / "mine.json")
    assert load(tmp_path / "mine.json", learner=kind).memory == {"a": [1.5, 2]}


@pytest.mark.parametrize("name", ["table", " Table", "ValueTable", "value-table", "value_table"])
def test_ours_are_found_by_name(name):
    assert open_kind(name) is ValueTable is LEARNERS["table"]


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("class A(Learner):\n def value(s, p): pass", "A", "still needs nudge"),
        ("class A: pass", "A", "must be a class that inherits matchwits.learners.Learner"),
        ("class A(Learner): pass", "B", r"nothing called “B”. Try .*mine.py:A"),
        ("class A(Learner): pass\nclass B(A): pass", "", "Say which"),
        ("x = 1", "", "has no class"),
        ("\n1 / 0", "A", r"mine.py, line 3: ZeroDivisionError"),
        ("def", "A", r"mine.py, line 2: SyntaxError"),
    ],
)
def test_a_file_that_will_not_do_is_explained(source, name, cause, tmp_path):
    (tmp_path / "mine.py").write_text(f"from matchwits.learners import Learner\n{source}")
    with pytest.raises(MatchwitsError, match=cause):
        open_kind(f"{tmp_path / 'mine.py'}:{name}")
