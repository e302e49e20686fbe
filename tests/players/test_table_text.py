"""A pupil's table, as pupils type one."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchwits import MatchwitsError, Nim
from matchwits.players import TablePlayer

ROWS = ((5, 1), (6, 2))
TABLES = ["with 5 take 1\nwith 6 take 2", "5,1\n6,2", "take,pile\n1,5\n2,6"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "title",
    [
        *("Year 7 group 2", "Class 7B", "7B", "7B group 2", "Y7 G2", "Class 7/2", "Group 2 of 7"),
        *("Ann's table 2024", "25/12/2026", "25 December 2026", "Name: Ann  Date: 3/4/26"),
        *("Nim with 21 sticks, take 1-3", "Take 1, 2 or 3", "Take one, two or three", "21 sticks"),
        *("Sam 10 Priya 11", "Year 7,,", "Game 2 round 1", "Our 2nd try", "Oak 7 Blue 2\nResults"),
        *("My moves, by Sam", "Our best moves, Sam and Jo", "What to take, and when"),
        *("Sticks on my move,Number", "Before my move,After", "Pick up from,Amount"),
        *("Best moves, Year 7", "Moves, the best\nResults", "Year 7, 2026", "Page 1 of 1"),
    ],
)
def test_a_title_is_not_a_row(title, table):
    assert TablePlayer(f"{title}\n{table}").rows == ROWS


@pytest.mark.parametrize(
    "row",
    [
        *("with 4 take any", "With 4, take anything.", "with 4 take", "take any from 4"),
        *("4,", "4", "4,?", "4;-", "4: guess", '"4",""', "4,n/a", "Group 3", "by Ann"),
        *("with 4 take any amount", "with 4 it doesn't matter", "level 4 take any"),
    ],
)
@pytest.mark.parametrize("table", ["{}\n5,1\n6,2", "5,1\n{}\n6,2", "pile,take\n5,1\n6,2\n{}"])
def test_a_row_may_leave_the_take_open(row, table):
    player = TablePlayer(table.format(row))
    assert player.rows == ROWS
    assert set(player.weights(Nim(), Nim().position("4"))) == {"1", "2", "3"}


@pytest.mark.parametrize("header", ["", "Pile (1-21),Take (1-3)\n"])
@pytest.mark.parametrize("row", ["with 4 take 1 or 2", "4: 1-2", '4,"1,2"', "4,1 or 2"])
def test_a_row_may_give_a_choice(header, row):
    player, four = TablePlayer(f"{header}{row}\n5,1"), Nim().position("4")
    assert set(player.weights(Nim(), four)) == {"1", "2"} and TablePlayer(player.text) == player
    assert player.why(Nim(), four, "2") == "My table says: with 4, take 1 or 2."


@pytest.mark.parametrize(
    "text",
    [
        "1. with 5 take 1\n2. with 6 take 2",
        "Rule 1: with 5 take 1 to leave 4\nwith six take two",
        "avec 5 prends 1\navec 6 je prends 2",
        "5 on the table, take 1\n6-2",
        "with 5 take 1, with 6 take 2",
        "row,sticks,take,leaves\n1,5,1,4\n2,6,2,4",
        "take,pile\n1,5\n,4\n2,6",
        "Taken,Pile\n1 when 5\n2,6",
        "pile,take\n5,1,6,2",
        "take,pile,take,pile\n1,5,2,6",
        "level 5 take 1, level 6 take 2",
        "block 5: 1, block 6: 2",
        "level 5 set 1\nlevel 6 set 2",
    ],
)
def test_other_numbers_and_words_do_not_confuse_a_row(text):
    assert TablePlayer(text).rows == ROWS


@pytest.mark.parametrize(
    "row",
    [
        *("level {} take {}", "on the table {} take {}", "round {} take {}", "row {} take {}"),
        *("{} on the table, {}", "block {}: {}", "player has {}: {}", "set {}, {}"),
    ],
)
@pytest.mark.parametrize("table", ["{0}\n{1}", "{0}\n6,2", "5,1\n{1}", "Year 7\n{0}\nby Ann\n6,2"])
def test_a_row_may_use_the_words_of_a_title(row, table):
    assert TablePlayer(table.format(row.format(5, 1), row.format(6, 2))).rows == ROWS


def test_a_row_may_take_all():
    assert TablePlayer("with 3 take all\nwith 2 take them all") == TablePlayer({3: 3, 2: 2})


def test_one_row_may_name_several_piles():
    assert TablePlayer("with 5, 9 or 13 take 1") == TablePlayer({5: 1, 9: 1, 13: 1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Oak 7 Blue 2\n5,1", "line 1 .* a title or a row"),
        ("with 4 take lots\n5,1", "Line 1"),
        ("pile,take\n,1\n5,1", "Line 2"),
        ("pile,take\nn/a,1\n5,1", "Line 2"),
        ("pile,take\n#REF!,1\n5,1", "Line 2"),
        ("5,1\nwith 5 take any", "Line 2 .* different"),
        ("with 5 take 3-1", "range"),
        ("level 4 take lots\n5,1", "Line 1"),
        ("5,1\nblock 6: two", "Line 2"),
        ("5,1\nround six take two", "Line 2"),
    ],
)
def test_a_doubtful_line_is_named(text, message):
    with pytest.raises(MatchwitsError, match=message):
        TablePlayer(text)


PIECES = ["5", "1", "21", " ", "\n", ",", ";", '"', "-", ".", ":", "\0", "٣", "#", "with ", " or "]


@given(st.lists(st.sampled_from([*PIECES, " take ", "pile,take\n", "any", "Year "]), max_size=12))
def test_any_text_is_refused_or_reads_back(pieces):
    player = None
    with suppress(MatchwitsError):
        player = TablePlayer("".join(pieces) + "\n99,3")
    assert player is None or TablePlayer(player.text) == player
