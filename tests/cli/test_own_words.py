"""Commands speak of a machine in its own words, and say what a save leaves out."""

import pytest

from matchwits import load, preset
from matchwits.cli import saving


@pytest.mark.parametrize(
    "typed",
    ["red, yellow and pink", "red, yellow, and pink.", "red yellow and pink", "red., yellow, pink"],
)
def test_colours_may_be_typed_as_a_sentence(cli, tmp_path, typed):
    cli("kit", "ladder", "--colours", typed, "--save", tmp_path / "m.json")
    assert load(tmp_path / "m.json").design.kit.colours == ("red", "yellow", "pink")


@pytest.mark.parametrize("with_moves", [False, True])
def test_a_colour_that_a_sheet_gives_as_a_letter_is_a_mark(cli, tmp_path, with_moves):
    rows = ["label,colour,beads,move"]
    for box in preset("hexapawn").beads.layout.boxes:
        for bead in box.beads:
            letter = "RYPG"[bead.colour_index]
            rows.append(f"{box.number},{letter},{int(letter != 'Y')},{bead.move * with_moves}")
    (tmp_path / "counts.csv").write_text("\n".join(rows))
    said = cli("audit", "hexapawn", tmp_path / "counts.csv")
    assert "Put 1 bead marked Y back" in said.stdout and "R, Y, P and G" in said.stderr


def test_a_save_says_when_it_cuts_undo(cli, tmp_path, monkeypatch):
    path, train = tmp_path / "m.json", ["train", "ladder", "--games", "50", "--seed", "1", "--save"]
    assert "undo" not in cli(*train, tmp_path / "whole.json").stderr
    monkeypatch.setattr(saving, "BIGGEST_FILE", (tmp_path / "whole.json").stat().st_size // 2)
    said, left = cli(*train, path).stderr, len(load(path).log.entries)
    assert 0 < left < 50 and f"undo was cut from 50 games to {left}." in said


@pytest.mark.parametrize(
    "command",
    [
        "train {file} --last wins --games 1",
        "train {file} --last wins --games 1 --save {file}",
        "play ladder --first {file} --second random",
    ],
)
def test_slips_that_do_not_fit_are_not_called_beads(cli, tmp_path, command):
    path = tmp_path / "m.json"
    cli("train", "cups", "--games", "20", "--seed", "1", "--save", path)
    said = cli(*(word.format(file=path) for word in command.split())).stderr
    assert " slips " in said and "beads" not in said
