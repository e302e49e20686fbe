import csv
import json
import os
import signal
import socket
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits import PRESETS, RULES, MatchwitsError, Rule, preset
from matchwits.analysis import experiment, sweep, workers
from matchwits.analysis import experiments as _experiment
from matchwits.analysis._matchup import matchup_for
from matchwits.analysis._tally import Engine, run_batch
from matchwits.learning import loop
from matchwits.learning.learn import learn
from matchwits.learning.opponents import read_opponent
from matchwits.players import Player, TablePlayer


class Lopsided(Player):
    def weights(self, game, position):
        return {move: n % 3 + (n == 0) for n, move in enumerate(game.legal(position))}


@pytest.fixture(scope="module", params=["plain", "compiled"])
def engine(request):
    if request.param == "compiled":
        pytest.importorskip("numba")
    return request.param


def same_as_match(machine, against, games, seed, engine):
    matchup = matchup_for(machine, read_opponent(against))
    scratch = loop.Scratch.new(matchup)
    with patch.object(loop.Scratch, "new", return_value=scratch):
        run_batch(matchup, [games], seed, range(1), Engine(engine))
    found = experiment(machine, against, machines=1, games=games, seed=seed, engine=engine)
    machine.reseed(seed)
    run = machine.train(against, games)
    assert scratch.beads[: len(machine.beads.counts)] == machine.beads.counts
    assert (found.wins, found.draws, found.losses) == (run.wins, run.draws, run.losses)
    assert (found.unbeatable, found.dead) == (machine.unbeatable, machine.status.state == "dead")


@pytest.mark.parametrize("against", ["random", "perfect", "coach", "self", Lopsided()])
@pytest.mark.parametrize("name", PRESETS)
def test_machine_0_is_the_machine_that_train_makes(name, against, engine):
    for rule in RULES:
        same_as_match(preset(name, rule=rule), against, 40, 7, engine)


@settings(max_examples=120)
@given(
    game=st.sampled_from(
        [
            ("ladder", {}),
            ("nim", {"pile": "2,3", "take": "any", "last": "loses"}),
            ("nim", {"pile": 7, "take": "2,3"}),
            ("ladder", {"board": "river"}),
            ("hexapawn", {}),
            ("hexapawn", {"layout": "all"}),
        ]
    ),
    seat=st.sampled_from(["first", "second"]),
    rule=st.builds(
        Rule,
        win=st.integers(-1, 2),
        loss=st.integers(-2, 1),
        reach=st.integers(0, 2),
        gain_reach=st.integers(0, 2),
        keep=st.integers(0, 2),
        pass_back=st.booleans(),
        empty=st.sampled_from(["resign", "refill"]),
    ),
    against=st.sampled_from(["random", "coach", "self", "semi-smart"]),
    seed=st.integers(-5, 2**70),
    head_start=st.sampled_from([0, 10]),
)
def test_any_rule_plays_as_match_does(engine, game, seat, rule, against, seed, head_start):
    machine = preset(game[0], seat=seat, rule=rule, seed=1, **game[1])
    machine.train(against, head_start)
    same_as_match(machine, against, 40, seed, engine)


def test_a_table_player(engine):
    same_as_match(preset("ladder"), TablePlayer({3: 3, 6: 2}), 50, 1, engine)


@pytest.mark.parametrize("against", ["random", "coach", "self"])
def test_engines_and_batches_agree(against, engine, monkeypatch):
    def run(**how):
        machine = preset("menace", draw=-1)
        return experiment(machine, against, machines=12, games=300, seed=3, **how)

    expected = run(engine="plain")
    monkeypatch.setattr(_experiment, "BIGGEST_BATCH", 5)
    with ThreadPoolExecutor(2) as threads:
        assert run(engine=engine, executor=threads) == expected


def test_processes_agree(cli, engine):
    args = ("experiment", "hexapawn", "--machines", 30, "--seed", 5, "--json")
    assert cli(*args, "--jobs", 3, "--engine", engine).stdout == cli(*args, "--jobs", 1).stdout


def test_a_dask_cluster_agrees(cli):
    distributed = pytest.importorskip("distributed")
    args = ("experiment", "cups", "--against", "coach,self", "--seed", 5, "--json")
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, processes=False, protocol="tcp", **local) as cluster:
        assert cli(*args, "--scheduler", cluster.scheduler_address).stdout == cli(*args).stdout


def test_a_missing_scheduler(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        for address in (f"tcp://127.0.0.1:{ours.getsockname()[1]}", "", "nonsense://"):
            result = cli("experiment", "ladder", "--scheduler", address)
            assert result.exit_code == 2 and "No Dask scheduler" in result.stderr


def test_the_manual_s_match_against_perfect_play():
    machine = preset("menace", empty="refill")
    found = experiment(machine, "perfect", machines=1000, games=220, seed=1)
    assert round((3 * found.wins + found.draws - found.losses) / 1000) == 139


def test_percentiles_and_means_are_those_of_the_machines():
    machine, scores = preset("menace"), []
    for number in range(20):
        tally = run_batch(matchup_for(machine, read_opponent("random")), [50], 4, [number])
        scores.append(2 * tally.sums[loop.WINS] + tally.sums[loop.DRAWS] - 50)
    scores.sort()
    end = experiment(machine, machines=20, games=50, seed=4).curve[-1]
    assert (end.low, end.middle, end.high) == (scores[1], scores[9], scores[17])
    assert end.mean == sum(scores) / 20


def test_a_machine_that_never_learns_plays_as_a_random_player_does():
    machine = preset("menace", rule=Rule(loss=0), layout="all")
    found = experiment(machine, machines=4, games=10_000, seed=1)
    shares = [count / 40_000 for count in (found.wins, found.losses, found.draws)]
    assert shares == pytest.approx([0.5849, 0.2881, 0.1270], abs=0.008)


def test_sweep():
    vary = {"pile": [8, 9], "against": ["coach", "random"], "rule": ["sweets"]}
    found = sweep(preset("ladder"), vary, machines=10, games=200, seed=1)
    assert [each.label for each in found][:2] == ["pile 8, against coach", "pile 8, against random"]
    assert (found[0].dead, found[0].unbeatable) == (1, 0)
    assert (found[2].dead, found[2].unbeatable, found[2].losses) == (0, 1, 140)


def test_memory_does_not_grow_with_machines(monkeypatch):
    monkeypatch.setattr(_experiment, "BIGGEST_BATCH", 100)

    def peak(machines):
        tracemalloc.start()
        experiment(preset("ladder"), machines=machines, games=2, seed=1, engine="plain")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(3000) < peak(300) + 10_000


def test_an_interruption_keeps_the_first_machines(monkeypatch):
    def interrupt(done, total):
        if done == 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(_experiment, "BIGGEST_BATCH", 10)
    found = experiment(preset("ladder"), machines=100, seed=1, progress=interrupt)
    assert found.interrupted and found.machines == 20
    assert found.curve == experiment(preset("ladder"), machines=20, seed=1).curve


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_real_ctrl_c():
    script = (
        "from matchwits.cli import main; from matchwits.cli.terminal import screen;"
        "screen.SECONDS_BETWEEN_REPORTS = 0; main()"
    )
    args = "experiment menace --machines 100000000 --engine plain --jobs 2 --json"
    with subprocess.Popen(
        [sys.executable, "-c", script, *args.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert "Machines trained" in child.stderr.readline()
            os.killpg(child.pid, signal.SIGINT)
            out, err = child.communicate(timeout=60)
        finally:
            child.kill()
    facts = json.loads(out)
    assert child.returncode == 130 and "Traceback" not in err and facts["interrupted"]
    assert facts["wins"] + facts["draws"] + facts["losses"] == 100 * facts["machines"] > 0


def test_the_compiled_cache_follows_learn(monkeypatch):
    pytest.importorskip("numba")
    from matchwits.analysis._compiled import fingerprint

    seen = {fingerprint(), fingerprint()}
    monkeypatch.setitem(learn.__globals__, "FULLEST_BOX", 5)
    seen.add(fingerprint())
    code = learn.__code__
    monkeypatch.setattr(learn, "__code__", code.replace(co_consts=(*code.co_consts[:-1], 2)))
    seen.add(fingerprint())
    assert len(seen) == 3


def test_missing_extras_say_what_to_install(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "matchwits.analysis._compiled", raising=False)
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    for flags, extra in ((("--engine", "compiled"), "fast"), (("--scheduler", "unused"), "dask")):
        result = cli("experiment", "ladder", *flags)
        assert result.exit_code == 2 and f'pip install ".[{extra}]"' in result.stderr
    assert _experiment.choose_engine("auto", 10**12) == "plain"


def test_table_csv_and_chart(cli, tmp_path):
    sheet, chart = tmp_path / "a.csv", tmp_path / "a.svg"
    args = ("experiment", "ladder", "--pile", 5, "--pile", 8, "--rule", "sweets,slips", "--seed", 1)
    text = cli(*args, "--games", 20, "--csv", sheet, "--svg", chart).stdout
    facts = json.loads(cli(*args, "--games", 20, "--json").stdout)
    assert facts["wins"] + facts["draws"] + facts["losses"] == 4 * 100 * 20
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    ends = [(row["experiment"], float(row["mean"])) for row in rows if row["game"] == "20"]
    assert ends == [(each["label"], each["score"]) for each in facts["results"]]
    words = "".join(ElementTree.parse(chart).getroot().itertext())
    assert all(label in text and label in words for label, _score in ends)


@pytest.mark.parametrize(
    "bad",
    [
        ("--machines", 0),
        ("--games", "lots"),
        ("--jobs", 0),
        ("--rule", "sweets,cake"),
        ("--against", "random,"),
        ("--csv", "no/such/folder/a.csv"),
        ("--csv", "-", "--json"),
        ("--win", ",".join(map(str, range(70)))),
    ],
)
def test_bad_input(cli, bad):
    result = cli("experiment", "ladder", *bad)
    assert result.exit_code == 2 and not result.stdout


def test_the_saved_machine_is_never_written_over(cli, tmp_path):
    path = tmp_path / "machine.json"
    preset("ladder").save(path)
    before = path.read_bytes()
    assert cli("experiment", path, "--csv", path).exit_code == 2
    assert path.read_bytes() == before


def test_an_unknown_engine():
    with pytest.raises(MatchwitsError, match="plain"):
        experiment(preset("ladder"), engine="steam")


@pytest.mark.parametrize("option", ["--csv", "--svg"])
def test_a_file_of_another_kind_is_never_written_over(cli, tmp_path, option):
    other = tmp_path / "class-7.json"
    other.write_text("a term's work")
    refused = cli("experiment", "ladder", "--machines", 2, option, other)
    assert (refused.exit_code, other.read_text()) == (2, "a term's work")


def test_the_table_says_what_its_rows_share(cli):
    text = cli("experiment", "ladder", "--pile", "2,3", "--rule", "sweets,slips").stdout
    assert "starts from 2,3" in text and "opponent is “random”" in text
    assert "learn by the rule" not in text
