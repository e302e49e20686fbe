import pytest

from matchwits import MatchwitsError, Nim, preset


def test_a_count_can_be_typed_as_we_print_it():
    assert preset("ladder", seed=1).train("random", "1,000").games == 1000
    with pytest.raises(MatchwitsError, match="whole number"):
        preset("ladder").train("random", "1,5")


def test_in_a_pile_commas_still_separate():
    assert Nim("1,200").piles == (1, 200)
