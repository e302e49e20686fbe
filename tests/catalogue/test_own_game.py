"""Loading a game of one's own, and what its description makes of it."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path

import pytest

from matchwits import Hexapawn, Machine, Match, MatchwitsError, Nim, NoughtsAndCrosses, load, solve
from matchwits.catalogue import describe, presets
from matchwits.catalogue.own import load_game, names_a_game
from matchwits.draw import board
from matchwits.draw.boards import label, staged
from matchwits.games import Seat

CHOMP = Path(__file__).parents[2] / "examples" / "chomp.py"


@pytest.fixture
def chomp():
    return load_game(f"{CHOMP}:Chomp")


def altered(folder, old, new):
    source = CHOMP.read_text()
    assert old in source
    (folder / "mine.py").write_text(source.replace(old, new))
    return f"{folder / 'mine.py'}:Chomp", source[: source.index(old)].count("\n") + 1


def test_chomp_has_gales_answer_and_a_machine_learns_it(chomp):
    assert solve(chomp).best_moves == ["c2"]
    machine = Machine(chomp, seed=1)
    assert machine.train("coach", until_unbeatable=True).stopped == "unbeatable"
    assert machine.strategy().table["4/4/4"] == {"c2": 1}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("def turn(self, position):", "def turn(self, position)", "line {line}: SyntaxError"),
        ("from dataclasses", "from dataclases", "line {line}: ModuleNotFoundError"),
        ("from dataclasses", "raise SystemExit\nfrom dataclasses", "line {line}: SystemExit"),
        ("sum(bar) == 1", "1 / (sum(bar) - 1) < 0", "line {line}: ZeroDivisionError.*position"),
        ("sum(bar) == 1", "sum(bar) == 0", r"At 0/0/1: outcome\(\) must be None exactly"),
        ("def name(", "def called(", "still needs name"),
        ("rows: int = 3", "rows: int", "needs a default.*rows"),
        ("class Chomp(Game)", "class Chomp", "must inherit"),
        ("class Chomp(", "class Munch(", "nothing called “Chomp”. Try .*mine.py:Munch"),
        ("frozen=True", "frozen=False", r"Write @dataclass\(frozen=True\)"),
        ("    @property\n", "", "Write @property"),
        ("(self.columns,) * self.rows", "[self.columns] * self.rows", "tuples, not lists"),
        ("return position[1]", "return 0", "such as Seat.FIRST, not 0"),
        ("= left, turn.other", "= position", "the move b1 changes nothing"),
        ("return [*rows[:-1],", "return [*range(2),", r"At 4/4/4: marks\(\) must"),
        ("    rules = (", "    title = 7\n    rules = (", "title must give a string"),
        (
            "def marks(self, position)",
            "def tell(self, position)",
            r"def tell\(self, position, move",
        ),
        ("    rules = (", "    seat_name = 'AB'\n    rules = (", "seat_name must be a method"),
        ("    def name(", "    def canonical(self, p): pass\n    def name(", r"canonical\(\) must"),
        ('rows = ["#" *', 'rows = ["#" +', "line {line}: TypeError.*position"),
    ],
)
def test_a_faulty_file_is_told_by_its_line_or_position(tmp_path, old, new, told):
    name, line = altered(tmp_path, old, new)
    with pytest.raises(MatchwitsError, match=told.format(line=line)):
        load_game(name)


def test_a_forgotten_class_is_suggested():
    with pytest.raises(MatchwitsError, match=r"Say which game.*chomp\.py:Chomp"):
        load_game(str(CHOMP))


def test_what_counts_as_naming_a_game():
    assert names_a_game(r"C:\games\chomp.py:Chomp") and names_a_game(r"C:\games\chomp.py")
    assert not names_a_game(r"C:\games\chomp.json") and not names_a_game("hexapawn")


def test_a_ready_made_game_can_be_named_and_what_its_file_prints_is_set_aside(tmp_path, capsys):
    (tmp_path / "big.py").write_text(CHOMP.read_text() + "\nbig = Chomp(4, 5)\nprint('hello')")
    assert load_game(f"{tmp_path / 'big.py'}:big").rows == 4
    assert capsys.readouterr() == ("", "hello\n")


def test_marks_give_a_board_to_tap_and_labels(chomp):
    def words(drawing):
        return [each.text for each in ET.fromstring(drawing).iter() if each.text]

    assert words(board(chomp)).count("#") == 11
    squares = ET.fromstring(staged(chomp, chomp.start, live=True)).iterfind(".//*[@data-move]")
    assert {each.get("data-move") for each in squares} == set(chomp.legal(chomp.start))
    box = Machine(chomp).box("0/1/2")
    assert sorted(words(label(chomp, box, [1, 1]))) == ["#", "#", "P", "R", "X"]


def test_five_members_give_a_plain_picture(tmp_path):
    game = load_game(altered(tmp_path, "def marks(", "def unused(")[0])
    assert ">4/4/4<" in board(game) and not describe(game).pictured


def test_a_long_name_is_wrapped_to_stay_readable(tmp_path):
    source = altered(tmp_path, "def marks(", "def unused(")[0]
    file = Path(source.rpartition(":")[0])
    file.write_text(file.read_text().replace('"/".join(', '" squares and then ".join('))
    game = load_game(source)
    for drawing in board(game), label(game, Machine(game).box(game.name(game.start))):
        lines = [each for each in ET.fromstring(drawing).iter() if "squares" in (each.text or "")]
        assert len(lines) == 2 and min(float(each.get("font-size")) for each in lines) >= 20


def test_a_position_is_found_by_its_name(chomp):
    description = describe(chomp)
    assert description.position(" 0/1/2", Seat.SECOND) == ((2, 1, 0), Seat.SECOND)
    with pytest.raises(MatchwitsError, match="other player"):
        description.position("4/4/4", Seat.SECOND)
    with pytest.raises(MatchwitsError, match="such as 4/4/4"):
        description.position("9", None)


def test_a_saved_machine_needs_its_own_game(chomp, tmp_path):
    Machine(chomp).save(tmp_path / "m.json")
    with pytest.raises(MatchwitsError, match=r"“Chomp”.*--game"):
        load(tmp_path / "m.json")
    with pytest.raises(MatchwitsError, match="saved for “Chomp”, and does not fit"):
        load(tmp_path / "m.json", game=type(chomp)(2, 2))


def test_a_game_that_inherits_from_ours_is_not_taken_for_ours(tmp_path):
    @dataclass(frozen=True)
    class Misere(NoughtsAndCrosses):
        title = "Misère"

    class Odd(Nim):
        pass

    assert describe(Misere()).machine_title == "Misère"
    assert list(presets(Misere())) == ["own-misere", *presets()]
    grown = Machine(Odd(5)).changed(pile=7)
    grown.save(tmp_path / "odd.json")
    assert grown.game == load(tmp_path / "odd.json", game=Odd(5)).game == Odd(7) != Nim(7)


def test_a_child_is_told_to_tap_only_if_the_moves_are_on_the_board(chomp, tmp_path):
    assert describe(chomp).ask(Seat.FIRST) == "Tap a square."
    for change in (('moves[f"', 'moves[f"eat '), ("def marks(", "def unused(")):
        game = load_game(altered(tmp_path, *change)[0])
        assert describe(game).ask(Seat.FIRST) == "Choose your move."


def test_only_a_hexapawn_of_another_size_is_sent_to_the_3x3_board():
    class Mine(Hexapawn):
        pass

    assert describe(Mine()).easier(Seat.SECOND) is None
    assert describe(Mine(3, 4)).easier(Seat.SECOND).advice == "Play on the 3x3 board."


def test_a_machine_is_refused_once_its_game_has_another_winner(chomp, tmp_path):
    machine = Machine(chomp, seed=1)
    machine.train("random", 5)
    machine.save(tmp_path / "m.json")
    flipped = load_game(altered(tmp_path, "Outcome(turn.other,", "Outcome(turn,")[0])
    assert load(tmp_path / "m.json", game=chomp).games == 5
    with pytest.raises(MatchwitsError, match=r"rules have changed.*end differently"):
        load(tmp_path / "m.json", game=flipped)


def test_inherited_words_go_when_the_rules_change():
    class NoTwos(Nim):
        def takes_from(self, pile):
            return [take for take in super().takes_from(pile) if take != 2]

    class Same(Nim):
        pass

    assert (NoTwos().title, NoTwos().rules) == ("NoTwos", "")
    assert (Same().title, Same().rules) == ("Nim", Nim().rules)


def test_a_turned_move_is_explained():
    class Mine(NoughtsAndCrosses):
        pass

    machine, seen = Machine(Mine(), seed=1), set()
    for reply in ("a1", "a3", "c1", "c3", "b1", "b3"):
        _opened, drawn, moved = Match(machine).resume(["b2", reply]).advance()
        assert ("mirror image" in drawn.sentence) == (moved.move != drawn.bead.move)
        seen.add(drawn.turned)
    assert True in seen


def test_moves_that_are_not_squares_get_no_coordinates_and_are_listed(chomp, tmp_path):
    name, _line = altered(
        tmp_path, "{ascii_lowercase[column]}{row + 1}", "row {row} column {column}"
    )
    game = load_game(name)
    assert ">a<" in board(chomp) and ">a<" not in board(game)
    plain = type("Plain", (type(game),), {"marks": None})()
    box = Machine(plain).box("4/4/4")
    texts = ET.fromstring(label(plain, box, [1] * 11)).iterfind(".//{*}text")
    assert {each.get("font-size") for each in texts if each.text.startswith("row")} == {"20"}


def test_named_sides_are_told_to_the_child(chomp):
    class Named(type(chomp)):
        def seat_name(self, seat):
            return "Red"

    assert describe(chomp).ask(Seat.FIRST) == "Tap a square."
    assert describe(Named()).ask(Seat.FIRST) == "You are Red. Tap a square."
