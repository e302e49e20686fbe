import pytest

from matchwits import Match, MatchwitsError, preset
from matchwits.audit import which_box


def games(machine):
    """Every game in which the machine is about to open a box, one for each position and box."""
    waiting, seen = [()], set()
    for moves in waiting:
        match = Match(machine).resume(moves)
        key = (match.position, match._node, moves[:1] == ("c1-c2",))
        if key not in seen:
            seen.add(key)
            waiting.extend((*moves, step.move) for step in match.steps())
            if match.box:
                yield match


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("hexapawn", {}),
        ("hexapawn", {"layout": "folded", "size": "3x4"}),
        ("hexapawn", {"layout": "all"}),
        ("menace", {}),
        ("nim", {"pile": "3,1,2"}),
        ("nim", {"board": "castle"}),
        ("cups", {}),
    ],
)
def test_it_finds_the_box_that_the_machine_itself_opens(name, changes):
    machine = preset(name, **changes)
    for match in games(machine):
        found = which_box(machine, machine.game.name(match.position))
        answer = found[-1] if match.moves[:1] == ["c1-c2"] else found[0]
        assert answer.box is match.box
        leads = {step.move: step.node for step in match.steps()}
        assert all(leads[answer.moves[bead.move]] == bead.node for bead in answer.box.beads)


def test_following_the_advice_gives_the_label():
    def clockwise(rows):
        return ["".join(column) for column in zip(*rows[::-1], strict=True)]

    machine, heard = preset("menace"), set()
    for match in games(machine):
        (answer,) = which_box(machine, match.position)
        rows, advice = str(match.position).split("/"), answer.advice
        if "left to right" in advice:
            rows = [row[::-1] for row in rows]
        if "top to bottom" in advice:
            rows.reverse()
        quarters = {" clockwise": 1, "half": 2, "anticlockwise": 3}
        for _turn in range(sum(n for word, n in quarters.items() if word in advice)):
            rows = clockwise(rows)
        assert "/".join(rows) == answer.box.name
        heard.add(advice)
    assert len(heard) == 8


def test_a_right_hand_opening_is_mirrored():
    (answer,) = which_box(preset("hexapawn"), "BBB/..W/WW.")
    assert (answer.box.number, answer.moves["b3xa2"]) == (1, "b3xc2")
    assert "mirror" in answer.advice


@pytest.mark.parametrize(
    ("name", "position", "why"),
    [
        ("menace", "XX./.../...", "No box shows this"),
        ("menace", "OOO/XX./X..", "game is over"),
        ("cups", "1", "only one move"),
        ("hexapawn", "BBB/.../WWW", "machine’s turn"),
    ],
)
def test_it_says_why_there_is_no_box(name, position, why):
    with pytest.raises(MatchwitsError, match=why):
        which_box(preset(name), position)
