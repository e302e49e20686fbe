"""The learner file."""

import json
from pathlib import Path

import pytest
from fixtures.odd_games import Again, Coins
from hypothesis import given, settings
from hypothesis import strategies as st

import matchwits
from matchwits.errors import MachineFileError
from matchwits.learners import LEARNERS, Matchboxes, Network, ValueTable, load
from matchwits.learners.file import dumps, loads

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXTS = {name: (FIXTURES / f"learner-v1-{name}.json").read_text("utf-8") for name in LEARNERS}


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("beads", [1, 0, 0]),
        ("table", [0.7323, 0.0, 0.0]),
        ("weights", [0.4611, 0.372, 0.4148]),
        ("network", [-0.0106, 0.0, -0.0204]),
    ],
)
def test_version_1_opens_whole(name, scores):
    learner = load(FIXTURES / f"learner-v1-{name}.json")
    game = learner.game
    position = game.after(game.start, "a1-a2")
    assert (type(learner), game, learner.games) == (LEARNERS[name], matchwits.Hexapawn(), 30)
    assert [*learner.move_scores(position).values()] == pytest.approx(scores, abs=1e-4)
    assert learner.has_seen(position) and not learner.has_seen(game.position("B../.../..W"))
    assert json.loads(dumps(learner)) == json.loads(TEXTS[name])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_opens_after_another_program_has_saved_it(encoding, tmp_path):
    text = json.dumps(json.loads(TEXTS["network"]), indent=4, sort_keys=True)
    (tmp_path / "n.json").write_text(text, encoding, newline="\r\n")
    assert load(tmp_path / "n.json").memory == loads(TEXTS["network"]).memory


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(sorted(TEXTS)), st.data(), JSON)
def test_damage_is_refused_or_harmless(name, data, value):
    document = parent = json.loads(TEXTS[name])
    key = data.draw(st.sampled_from(sorted(document)))
    if isinstance(document[key], dict) and data.draw(st.booleans()):
        parent, key = document[key], data.draw(st.sampled_from(sorted(document[key])))
    parent[key] = value
    try:
        learner = loads(json.dumps(document), "x.json")
    except MachineFileError as error:
        assert str(error).startswith("x.json")
    else:
        assert loads(dumps(learner)).memory == learner.memory


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXTS["table"][:300], "cut short"),
        (TEXTS["table"].replace('"version": 1', '"version": 2'), "newer Matchwits"),
        (TEXTS["network"].replace('"hidden": 4', '"hidden": 5'), "“memory”"),
        ((FIXTURES / "machine-v1-nim.json").read_text("utf-8"), "holds a machine"),
        ("my essay", "not a Matchwits learner file"),
    ],
)
def test_a_save_never_overwrites_what_it_cannot_open(text, cause, tmp_path):
    (path := tmp_path / "x.json").write_text(text, "utf-8")
    with pytest.raises(MachineFileError, match=cause):
        load(path)
    with pytest.raises(MachineFileError, match="not been overwritten"):
        ValueTable(matchwits.Nim(9)).save(path)
    assert path.read_text("utf-8") == text


def test_a_learner_is_not_taken_for_a_machine(tmp_path):
    (path := tmp_path / "x.json").write_text(TEXTS["weights"], "utf-8")
    with pytest.raises(MachineFileError, match=r"holds a learner.*learners\.load"):
        matchwits.load(path)
    with pytest.raises(MachineFileError, match="not been overwritten"):
        matchwits.preset("ladder").save(path)
    with pytest.raises(MachineFileError, match="holds the learner “weights”"):
        load(path, learner=Network)


def test_a_game_and_a_rule_of_ones_own(tmp_path):
    cups = Matchboxes(Coins(), seed=1, rule=matchwits.Rule(win=2, start_beads=(3, 1)))
    cups.train(games=5)
    cups.save(tmp_path / "x.json")
    with pytest.raises(MachineFileError, match="--game"):
        load(tmp_path / "x.json")
    with pytest.raises(MachineFileError, match="“Coins”"):
        load(tmp_path / "x.json", game=Again())
    again = load(tmp_path / "x.json", game=cups.game)
    assert (again.rule, again.memory) == (cups.rule, cups.memory)
