"""A label has to be enough to play from, with no colour to help."""

import math
import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchwits import preset, solve
from matchwits.kit._key import safe_beads
from matchwits.kit._labels import picture
from matchwits.kit.stock import Stock
from matchwits.learning.colours import initials

NAMES = st.lists(
    st.text("abglr ßé1", min_size=1, max_size=6).map(str.strip).filter(bool),
    min_size=1,
    max_size=14,
    unique_by=str.casefold,
)


@given(NAMES)
def test_no_two_colours_share_a_mark(names):
    assert len(set(initials(names))) == len(names)


def test_marks_are_the_ones_a_teacher_would_choose():
    assert initials(["red", "green", "grey", "blue", "black"]) == ["R", "Gn", "Gy", "Bu", "Ba"]


@pytest.mark.parametrize(
    "settings", [{}, {"layout": "all", "seat": "first"}, {"size": "3x4"}, {"size": "4x3"}]
)
def test_each_arrow_has_a_bead_of_its_own_clear_of_the_others(settings):
    machine = preset("hexapawn", **settings)
    stock = Stock(machine, None, counters=False)
    for box in machine.beads.layout.boxes:
        body = picture(stock, box.position, box.beads).body
        found = re.findall(r'translate\((\S+) (\S+)\) scale\((2[.\d]*)\)">.*?>(\w)</text>', body)
        assert [mark for *_place, mark in found] == [b.colour[0].upper() for b in box.beads]
        assert len({mark for *_place, mark in found}) == len(box.beads)
        for (x1, y1, scale, _a), (x2, y2, _scale, _b) in combinations(found, 2):
            apart = math.dist((float(x1), float(y1)), (float(x2), float(y2)))
            assert apart > 2 * 10 * float(scale)


@pytest.mark.parametrize("name", ["hexapawn", "menace", "cups"])
def test_the_keys_safe_beads_agree_with_the_solver(name):
    machine = preset(name)
    game, layout = machine.game, machine.beads.layout
    for box in layout.boxes:
        safe = [b for b in box.beads if solve(game, game.after(box.position, b.move)).value <= 0]
        assert safe_beads(layout, box) == safe


def test_the_handouts_way_of_turning_a_board_finds_its_box():
    """ "X, or else O, as early as can be", among the four turns and their mirror images."""
    boxes = preset("menace").boxes
    for name in preset("menace", layout="all").boxes:
        rows, ways = name.split("/"), []
        for _turn in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            ways += ["/".join(rows), "/".join(row[::-1] for row in rows)]
        assert min(ways, key=lambda way: ["XO./".index(cell) for cell in way]) in boxes
