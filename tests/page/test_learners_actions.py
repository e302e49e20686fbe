"""The Learners page and the race of learners, driven without a browser."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from visiting import Visitor

from matchwits import Hexapawn, Nim
from matchwits.analysis import find_blunder, is_unbeatable, unseen
from matchwits.app.core import learner_shelf
from matchwits.app.core.learner_shelf import Tested as Result
from matchwits.app.widgets.learner_race import Lane, LearnerRace
from matchwits.app.widgets.learner_verdict import verdict
from matchwits.catalogue.own import load_game
from matchwits.learners import LEARNERS, FeatureWeights, ValueTable, network
from matchwits.learners.file import dumps, loads

ROOT = Path(__file__).parents[2]
SMALL = "page=learners&game=hexapawn&size=4x4&seed=1"
NIM = "page=learners&game=nim&pile=9&seed=1"
FILES = "matchwits:learner:file:"


def files(visitor):
    packed = (text for key, text in visitor.storage.items() if key.startswith(FILES))
    return [zlib.decompress(base64.b64decode(text)).decode() for text in packed]


def games(visitor):
    return sorted(loads(text, game=visitor.game).games for text in files(visitor))


def trained(kind, game, count, against="self"):
    learner = kind(game, seed=1)
    learner.train(against, count)
    return learner


def badges(visitor, region="board"):
    pattern = r'data-for="([^"]*)">(?:<rect[^>]*>)+<text[^>]*>([^<]*)'
    return {move: float(score) for move, score in re.findall(pattern, visitor.regions[region])}


@pytest.mark.parametrize("kind", LEARNERS)
def test_training_in_pieces_gives_the_file_that_the_library_gives(kind):
    visitor = Visitor(f"{SMALL}&learner={kind}")
    assert files(visitor) == []  # looking stores nothing
    visitor.do("train", games=12)
    file = base64.b64decode(visitor.do("download")["download"]["base64"])
    assert json.loads(file) == json.loads(dumps(trained(LEARNERS[kind], Hexapawn(4, 4), 12)))


def test_the_board_and_the_bars_show_the_learners_own_numbers():
    visitor, learner = Visitor(SMALL), trained(FeatureWeights, Hexapawn(4, 4), 10)
    visitor.do("train", games=10)
    visitor.do("steps")
    visitor.do("move", move="b1-b2")
    position = learner.game.after(learner.game.start, "b1-b2")
    scores = learner.move_scores(position)
    assert badges(visitor) == {move: round(score, 2) for move, score in scores.items()}
    assert ("Seen before" in visitor.text("scores")) == learner.has_seen(position)
    parts = learner.parts(learner.game.after(position, max(scores, key=scores.get)))
    name = "How far my leader has got"
    assert f"{name} {learner.memory[name]:+.2f} {parts[name]:+.2f}" in visitor.text("mind")


def test_mirror_moves_show_the_beads_that_they_share():
    visitor = Visitor("page=learners&game=hexapawn&learner=beads")
    assert "a1-a2: 1 b1-b2: 1 c1-c2: 1" in visitor.text()


def test_it_learns_from_a_whole_game_against_a_person_and_only_once():
    visitor = Visitor("page=learners&game=nim&pile=3&learner=table")
    visitor.do("move", move="2")
    assert "It wins" in visitor.text("narration")
    visitor.do("move", move="1")
    expected = ValueTable(Nim(3))
    expected.learn_from(["2", "1"], "second")
    [stored] = map(loads, files(visitor))
    assert (stored.memory, stored.games) == (expected.memory, 1)


def test_sliders_change_the_stored_settings_and_bad_ones_change_nothing():
    visitor = Visitor(SMALL)
    visitor.do("adjust", exploration="0.45")
    visitor.do("adjust", step_size="0.2")
    assert "step size" in visitor.do("adjust", step_size="0")["error"]
    visitor.do("train", games=1)
    visitor.do("reset")
    assert {(loads(text).exploration, loads(text).step_size) for text in files(visitor)} == {
        (0.45, 0.2)
    }


def test_unbeatable_is_said_only_while_it_is_proved():
    visitor = Visitor(NIM)
    visitor.do("examine")
    assert "nbeatable" not in visitor.text("status") + visitor.text("dialog")
    visitor.do("train", games=60)
    [learner] = map(loads, files(visitor))
    assert [is_unbeatable(learner, seat) for seat in ("first", "second")] == [True, False]
    assert "Unbeatable going first" in visitor.text("status")
    assert "can undo that" in visitor.text("narration")
    visitor.once("train", games=10)
    visitor.once("keep-training")
    visitor.do("stop")
    assert "nbeatable" not in visitor.text("status") + visitor.text("narration")


def test_a_claim_is_not_kept_after_another_tab_has_trained_it():
    visitor = Visitor(NIM)
    visitor.do("train", games=60)
    other = Visitor(NIM, dict(visitor.storage))
    other.do("train", games=1)
    visitor.storage |= {key: text for key, text in other.storage.items() if ":learner:" in key}
    visitor.do("refresh")
    assert "nbeatable" not in visitor.text("status") + visitor.text("narration")


def test_its_trials_are_the_librarys_and_a_blunder_can_be_played_out():
    visitor = Visitor(SMALL)
    visitor.do("blunder")
    assert "not sure of anything" in visitor.text("narration")
    visitor.do("against", against="random")
    visitor.do("train", games=40)
    learner = trained(FeatureWeights, Hexapawn(4, 4), 40, "random")
    visitor.do("examine")
    assert unseen(learner).sentence in visitor.text("dialog")
    blunder = find_blunder(learner, seed=1)
    visitor.do("blunder")
    assert visitor.text("narration") == blunder.sentence
    assert badges(visitor)[blunder.move] == round(blunder.score, 2)
    visitor.do("step")
    visitor.do("move", move=blunder.reply)
    assert blunder.at_once and "You win!" in visitor.text("narration")


def test_reset_and_an_opened_file_keep_the_learner_that_was_there():
    visitor = Visitor(SMALL)
    visitor.do("train", games=3)
    [first] = files(visitor)
    visitor.do("reset")
    visitor.do("reset")
    visitor.do("train", games=2)
    visitor.upload(
        "open-file", "w.json", dumps(trained(FeatureWeights, Hexapawn(4, 4), 7)).encode()
    )
    assert games(visitor) == [2, 3, 7]
    visitor.open("page=shelf")
    links = re.findall(r'href="(\?page=learners[^"]*shelved[^"]*)"', visitor.regions["page"])
    for link in links:
        visitor.open(link.replace("&amp;", "&"))
        assert "The earlier learner is back" in visitor.text()
    assert len(links) == 2 and games(visitor) == [2, 3, 7] and first in files(visitor)


@pytest.mark.parametrize("start", ["page=shelf", "machine=ladder", SMALL])
def test_a_learner_file_goes_to_its_own_game_wherever_it_is_opened(start):
    visitor = Visitor(start)
    visitor.upload("open-file", "t.json", dumps(trained(ValueTable, Nim(7), 5)).encode())
    assert visitor.query == "page=learners&game=nim&pile=7&learner=table"
    assert "after 5 games" in visitor.text("status")


def test_other_files_get_a_clear_message():
    machine = (ROOT / "tests/fixtures/machine-v1-nim.json").read_bytes()
    students = json.loads(dumps(ValueTable(Nim(7)))) | {"learner": "own", "class": "Mine"}
    visitor = Visitor(SMALL)
    assert "My machines" in visitor.upload("open-file", "m.json", machine)["error"]
    error = visitor.upload("open-file", "s.json", json.dumps(students).encode())["error"]
    assert "learner of your own" in error
    assert "must be beads" in Visitor("page=learners&learner=examples/averages.py:X").text()
    visitor.open("page=shelf")
    visitor.upload("open-file", "m.json", machine)
    assert visitor.machine["boxes"] == json.loads(machine)["boxes"]


@pytest.mark.parametrize(
    ("limit", "words"), [("ROOM_FOR_ONE", "command line"), ("ROOM_FOR_ALL", "delete one")]
)
def test_training_stops_when_a_learner_has_filled_its_room(monkeypatch, limit, words):
    monkeypatch.setattr(learner_shelf, limit, 3000)
    visitor = Visitor(f"{SMALL}&learner=table")
    visitor.do("train", games=100)
    [count] = games(visitor)
    assert 0 < count < 100 and f"It trained for {count} games" in visitor.text("narration")
    assert words in visitor.text("narration")
    assert max(len(text) for key, text in visitor.storage.items() if FILES in key) <= 3000


def test_a_diverging_learner_says_so_and_keeps_what_it_had(monkeypatch):
    visitor = Visitor(f"{SMALL}&learner=network")
    visitor.do("train", games=2)
    before = files(visitor)
    monkeypatch.setattr(network, "BIGGEST", 0.1)
    visitor.do("train", games=10)
    assert "diverged" in visitor.text("narration")
    assert files(visitor) == before and "after 2 games" in visitor.text("status")


def test_a_network_that_a_big_step_ruins_can_be_brought_back():
    visitor = Visitor("page=learners&game=menace&learner=network&seed=1")
    visitor.do("train", games=20)
    [good] = files(visitor)
    for step in (0.5, 0.09, 1):
        visitor.do("adjust", step_size=step)
    visitor.do("train", games=100)
    assert "diverged" in visitor.text("narration") and "Bring back" in visitor.text("narration")
    assert len(files(visitor)) == 2 and good in files(visitor)
    visitor.do("bring-back", key=re.search(r'data-key="(\w+)"', visitor.regions["tools"])[1])
    assert "after 20 games" in visitor.text("status") and visitor.text("step_size") == "0.05"


def test_a_race_can_be_paused_and_ends_with_its_best_two_on_the_board():
    visitor = Visitor("page=learner_race&game=nim&games=50&learners=beads,table,weights,network")
    visitor.once("start", seed=1)
    for _piece in range(8):
        visitor.once("advance")
    shown = visitor.text("chart")
    assert "next" not in visitor.once("cancel") and "next" not in visitor.once("advance")
    assert visitor.text("chart") == shown and "Game 0 " not in shown and "just guessing" in shown
    visitor.do("resume")
    pair = re.search(r"Head to head: (\w+) \d+, (\w+)", visitor.text("narration")).groups()
    assert "Cups" not in pair and all(name in visitor.text("board") for name in pair)


def test_cups_tell_their_own_rule_for_an_empty_box():
    shown = Visitor(f"{SMALL}&learner=beads").text()
    assert "plays on by guessing" in shown and "resigns" not in shown


@pytest.mark.parametrize("part", ["file", "card"])
def test_what_is_damaged_is_put_away_and_can_be_saved_or_deleted(part):
    visitor = Visitor(SMALL)
    visitor.do("train", games=2)
    [key] = [key for key in visitor.storage if f":learner:{part}:" in key]
    visitor.storage[key] = "spoilt"
    visitor.open(SMALL)
    assert "It is kept in My machines" in visitor.text()
    visitor.do("train", games=1)
    [away] = [key.rpartition(":")[2] for key, text in visitor.storage.items() if text == "spoilt"]
    visitor.open("page=shelf")
    saved = base64.b64decode(visitor.do("download-learner", key=away)["download"]["base64"])
    assert saved == b"spoilt" if part == "file" else loads(saved.decode()).games == 2
    visitor.do("delete-learner", key=away)
    assert games(visitor) == [1]


def test_version_1_of_the_storage_opens():
    storage = json.loads((ROOT / "tests/fixtures/browser/learners-v1.json").read_text())
    visitor = Visitor("page=learners&game=nim&pile=9", storage)
    assert "after 20 games" in visitor.text() and "of 200 test games" in visitor.text()
    assert 'data-against="random" aria-pressed="true"' in visitor.regions["page"]
    visitor.do("bring-back", key=re.search(r'data-key="(\w+)"', visitor.regions["page"])[1])
    assert "after 10 games" in visitor.text("status")
    visitor.open("page=learner_race&game=nim&pile=9&games=50", returning=True)
    assert "Weights won the race" in visitor.text()


@pytest.mark.parametrize("kind", LEARNERS)
@pytest.mark.parametrize("game", ["own-chomp", "board", "ladder", "nim&pile=2,3&take=any"])
def test_every_learner_can_play_every_sort_of_game(game, kind):
    own = load_game(f"{ROOT}/examples/chomp.py:Chomp")
    visitor = Visitor(f"page=learners&game={game}&learner={kind}&seed=1", game=own)
    visitor.do("again", first="")
    assert "It says" in visitor.text("narration") or games(visitor) == [1]
    assert Visitor(visitor.query, game=own).query == visitor.query


def test_a_board_too_big_for_the_lab_leads_to_learners():
    link = "?page=learners&amp;game=hexapawn&amp;size=8x8"
    assert link in Visitor("machine=hexapawn&size=8x8").regions["page"]
    assert link in Visitor("machine=hexapawn").do("change", size="8x8", rule="sweets")["dialog"]
    too_big = Visitor("page=learners&game=hexapawn&size=26x26")
    assert "too big for this page" in too_big.text() and "Try it in" not in too_big.text()


def test_a_race_trains_as_the_library_does_and_its_runner_can_be_kept():
    visitor = Visitor(SMALL)
    visitor.do("train", games=2)
    visitor.open("page=learner_race&game=hexapawn&size=4x4&games=50&start=now&seed=1")
    assert "Weights won the race" in visitor.text("narration")
    assert "next" not in visitor.open(visitor.query, returning=True)  # Back does not race again
    visitor.do("adopt", kind="weights")
    assert "safe in My machines" in visitor.text() and games(visitor) == [2, 50]
    raced = max(map(loads, files(visitor)), key=lambda learner: learner.games)
    assert raced.memory == trained(FeatureWeights, Hexapawn(4, 4), 50).memory


def test_a_race_needs_two():
    visitor = Visitor("page=learner_race&game=nim")
    visitor.do("choose", kind="beads")
    assert "two learners" in visitor.do("start")["error"]


@pytest.mark.parametrize(
    ("cups", "weights", "said", "unsaid"),
    [
        ((54, 0, 46), (99, 0, 1), ["Weights won", "99%", "Cups did no better"], "close"),
        ((83, 0, 17), (95, 0, 5), ["Weights won"], "guessing"),
        ((90, 0, 10), (95, 0, 5), ["Too close to call between Weights and Cups"], "won"),
        ((95, 0, 5), (70, 0, 30), ["Cups won"], "guessing"),
        ((55, 0, 45), (30, 0, 70), ["none has shown"], "won"),
        ((45, 55, 0), (90, 10, 0), ["Weights won"], "guessing"),
        ((0, 100, 0), (0, 100, 0), ["none has shown"], "won"),
    ],
)
def test_the_verdict_allows_for_luck(cups, weights, said, unsaid):
    lanes = [Lane("beads", "", [Result(50, *cups)]), Lane("weights", "", [Result(50, *weights)])]
    told = verdict(LearnerRace(50, lanes=lanes))
    assert all(words in told for words in said) and unsaid not in told
