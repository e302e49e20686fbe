import hashlib
from collections import Counter

import pytest

from matchwits import Hexapawn, Match, MatchwitsError, Nim, NoughtsAndCrosses, preset
from matchwits.errors import TooBigError
from matchwits.learning.colours import colour


def labels(machine):
    return [machine.box(name) for name in machine.boxes]


@pytest.mark.parametrize(
    ("name", "settings", "boxes", "beads"),
    [
        ("ladder", {}, 9, 24),
        ("chilli", {}, 9, 24),
        ("cups", {}, 9, 26),
        ("nim", {}, 21, 60),
        ("hexapawn", {}, 24, 55),
        ("hexapawn", {"layout": "all"}, 37, 90),
        ("hexapawn", {"layout": "folded"}, 19, 45),
        ("hexapawn", {"layout": "all", "seat": "first"}, 33, None),
        ("hexapawn", {"seat": "first"}, 18, None),
        ("menace", {}, 304, 1720),
        ("menace", {"rule": "sweets"}, 304, 1087),
        ("menace", {"seat": "second"}, 289, None),
    ],
)
def test_boxes_and_beads(name, settings, boxes, beads):
    found = preset(name, **settings).boxes
    assert len(found) == boxes
    assert beads in (None, sum(sum(box.values()) for box in found.values()))


@pytest.mark.parametrize(
    ("name", "colours"),
    [
        ("ladder", {"purple": 9, "red": 8, "green": 7}),
        ("hexapawn", {"red": 14, "green": 14, "orange": 14, "purple": 13}),
    ],
)
def test_the_lessons_shopping_lists(name, colours):
    assert Counter(bead.colour for box in labels(preset(name)) for bead in box.beads) == colours


@pytest.mark.parametrize(
    ("name", "counts"), [("hexapawn", [2, 11, 11]), ("menace", [1, 12, 108, 183])]
)
def test_boxes_move_by_move(name, counts):
    assert list(Counter(box.turn for box in labels(preset(name))).values()) == counts


def test_the_cups_are_numbered_2_to_10():
    assert [box.number for box in labels(preset("cups"))] == list(range(2, 11))


def test_canonical_forms_are_frozen():
    for game, name, canonical in [
        (Hexapawn(), "BBB/..W/WW.", "BBB/W../.WW"),
        (NoughtsAndCrosses(), ".../..O/..X", "XO./.../..."),
        (Nim("3,4,5"), "3,0,2", "0,2,3"),
    ]:
        assert str(game.canonical(game.position(name))) == canonical


def test_colour_order_is_frozen():
    assert " ".join(colour(n).name for n in range(13)) == (
        "purple red green orange blue yellow white chocolate silver magenta teal lime purple 2"
    )


@pytest.mark.parametrize(
    ("name", "settings", "digest"),
    [
        ("ladder", {}, "6dc47493933e"),
        ("cups", {}, "2a111951f440"),
        ("nim", {}, "88f4b23701dc"),
        ("nim", {"pile": "3,4,5", "take": "any"}, "064bce2474a7"),
        ("hexapawn", {}, "9e6a9900b1d1"),
        ("hexapawn", {"layout": "folded"}, "24b87f68914b"),
        ("hexapawn", {"layout": "all"}, "16ea3abc2889"),
        ("hexapawn", {"seat": "first"}, "dba4aad57ba3"),
        ("menace", {}, "bc88f65f3f54"),
        ("menace", {"seat": "second"}, "cc9f554e613e"),
        ("nim", {"board": "volcano"}, "335f7a95ba1e"),
    ],
)
def test_printed_kits_stay_right(name, settings, digest):
    """Box numbers, names, moves and colours are on paper in classrooms. They may never change."""
    printed = [
        (box.number, box.name, [(bead.move, bead.colour) for bead in box.beads])
        for box in labels(preset(name, **settings))
    ]
    assert hashlib.sha256(repr(printed).encode()).hexdigest()[:12] == digest


def test_a_right_hand_opening_mirrors_the_whole_game():
    machine = preset("hexapawn")
    machine.set_beads("BBB/W../.WW", {"b3-b2": 0, "c3-c2": 0})
    match = Match(machine)
    match.play("c1-c2")
    match.advance()
    assert match.moves == ["c1-c2", "b3xc2"]


@pytest.mark.parametrize("layout", ["gardner", "folded", "all"])
def test_black_on_a3_and_c2_does_not_resign(layout):
    boxes = preset("hexapawn", layout=layout).boxes
    found = [boxes[name] for name in ("B../.WB/...", "..B/BW./...") if name in boxes]
    assert found
    assert all(list(box.values()) == [1, 1, 1] for box in found)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("hexapawn", {"size": "9x9"}),
        ("hexapawn", {"size": "99999x3"}),
        ("nim", {"pile": 10**6}),
        ("nim", {"pile": "1000000,1000000", "take": "any"}),
    ],
)
def test_absurd_sizes_are_refused(name, settings):
    with pytest.raises(TooBigError):
        preset(name, **settings)


@pytest.mark.parametrize(
    "settings",
    [{"layout": "gardner"}, {"size": "4x4"}, {"colour": 1}, {"start_beads": "COW"}, {"keep": -1}],
)
def test_settings_that_do_not_fit_are_refused(settings):
    with pytest.raises(MatchwitsError):
        preset("ladder", **settings)
