import csv

import pytest
from reading_pdfs import pages_of, words_in

from matchwits import preset


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_kit_for_a_saved_machine(cli, folder):
    machine = preset("ladder", pile=5)
    machine.set_beads(5, {"1": 4})
    machine.save("mine.json")
    result = cli("kit", "mine.json", "--out", "k.pdf", "--pairs", 2, "--paper", "letter", "--floor")
    pdf = (folder / "k.pdf").read_bytes()
    assert result.exit_code == 0
    assert f"k.pdf: {len(pages_of(pdf))} pages" in result.stdout
    assert "16 purple sweets" in words_in(pdf)
    assert "Floor board" in words_in(pdf)


def test_the_counts_use_the_teachers_colours(cli, folder):
    assert cli("kit", "ladder", "--counts", "c.csv", "--colors", "pink,blue,gold").exit_code == 0
    with (folder / "c.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 24
    assert {row["colour"] for row in rows} == {"pink", "blue", "gold"}


def test_the_programming_kit_and_a_warning(cli, folder):
    result = cli("kit", "nim", "--programming", "--out", "p.pdf", "--title", "漢")
    assert "three weeks" in words_in((folder / "p.pdf").read_bytes())
    assert "empty boxes" in result.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("ladder", "--out kit.pdf"),
        ("ladder --out k.pdf --pairs many", "whole number"),
        ("ladder --out k.pdf --counts c.csv --colours red", "needs 3 colours"),
        ("ladder --out k.csv --counts k.csv", "different names"),
        ("ladder --out nowhere/k.pdf --only score", "Cannot write"),
        ("hexapawn --out k.pdf --programming", "kit nim --programming"),
        ("mine.json --out mine.json", "ends in .pdf"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(cli, folder, args, message):
    preset("ladder").save("mine.json")
    before = (folder / "mine.json").read_bytes()
    result = cli("kit", *args.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert [path.read_bytes() for path in folder.iterdir()] == [before]
