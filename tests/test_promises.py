"""Every release's promises are kept, and the comparison notices when one is not."""

import json

import click
import pytest

import matchwits
from matchwits.cli import main
from tools.promises.compare import PROMISED, SECTIONS, broken, takes_old_calls
from tools.promises.names import signature
from tools.promises.replies import keys

RELEASES = json.loads(PROMISED.read_text())


def faults(section):
    now = SECTIONS[section].survey()
    return [
        fault
        for promised in RELEASES.values()
        for fault in broken(section, promised.get(section, {}), now)
    ]


@pytest.mark.parametrize("section", SECTIONS)
def test_what_was_released_still_works(section):
    found = faults(section)
    assert not found, "\n".join(found)


def old(a, b=1, *, c=2): ...


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (lambda a, b=1, d=0, *, c=2, e=0: 0, []),
        (lambda a=0, b=1, c=2, **more: 0, []),
        (lambda z, b=1, *, c=2: 0, ["has lost a", "now demands z"]),
        (lambda a, d=0, b=1, *, c=2: 0, ["has moved b"]),
        (lambda a, *, b=1, c=2: 0, ["has moved b"]),
        (lambda a, /, b=1, *, c=2: 0, ["has moved a"]),
        (lambda a, b=3, *, c=2: 0, ["has changed b=1"]),
        (lambda a, b=1, *, c: 0, ["has changed c=2"]),
        (lambda a, b=1, *, c=2, d: 0, ["now demands d"]),
    ],
)
def test_a_signature_may_change_only_if_old_calls_still_work(new, expected):
    assert takes_old_calls(signature(old), signature(new)) == expected


def without_json(patch):
    command = main.get_command(click.Context(main), "solve")
    patch.setattr(command, "params", [p for p in command.params if "--json" not in p.opts])


def another_seed(patch):
    def preset(name, seed, **settings):
        return matchwits.preset(name, seed=seed + 1, **settings)

    patch.setattr("tools.promises.results.preset", preset)


BREAKS = [
    ("members", lambda p: p.delattr(matchwits.Match, "hint"), "matchwits.Match has lost hint"),
    ("members", lambda p: p.setattr(matchwits, "__all__", ["Nim"]), "matchwits has lost preset"),
    ("members", lambda p: p.delattr(matchwits.games.Game, "after"), "Hexapawn has lost after"),
    ("signatures", lambda p: p.setattr(matchwits, "load", lambda path: 0), "load has lost game"),
    ("constants", lambda p: p.setattr(matchwits, "PRESETS", ("nim",)), "matchwits.PRESETS was"),
    (
        "abstract",
        lambda p: p.setattr(matchwits.games.Game, "__abstractmethods__", {"marks"}),
        "Game now demands marks",
    ),
    ("commands", without_json, "solve has lost --json"),
    ("other results", another_seed, "menace: beads drawn was"),
]


@pytest.mark.parametrize(("section", "damage", "expected"), BREAKS, ids=[b[2] for b in BREAKS])
def test_a_broken_promise_is_noticed(monkeypatch, section, damage, expected):
    damage(monkeypatch)
    assert expected in "\n".join(faults(section))


def test_json_may_gain_keys_but_not_lose_or_change_them():
    def compared(reply):
        promised = {"show": sorted(keys({"games": 1, "mend": [{"box": "9"}]}))}
        return broken("command json", promised, {"show": sorted(keys(reply))})

    assert compared({"games": 2.5, "new": 0, "mend": [{"box": "1", "why": ""}]}) == []
    assert compared({"games": "1", "mend": [{"box": "9"}]}) == ["show has lost games: number"]
    assert compared({"games": 1, "mend": [{"name": "9"}]}) == ["show has lost mend[].box: text"]


def test_a_route_may_gain_methods_but_not_lose_them():
    promised = {"/api": ["POST"], "/join": ["GET"]}
    assert broken("routes", promised, {"/api": ["GET", "POST"], "/join": ["GET"], "/x": []}) == []
    assert broken("routes", promised, {"/api": ["PUT"]}) == ["/api has lost POST", "/join has gone"]
