"""The race on the 8x8 board, in Pyodide. Its time is in benchmarks/learners_page.py."""

import pytest

from matchwits import Hexapawn
from matchwits.analysis import measure
from matchwits.learners import FeatureWeights
from matchwits.learners.file import loads


def test_weights_learn_the_big_board_and_cups_do_not(new_tab, site_address):
    tab = new_tab(at=site_address, service_workers="block")
    link = tab.open().page.locator("a", has_text="Could cups learn chess?")
    link.evaluate("(it) => it.setAttribute('href', it.getAttribute('href') + '&seed=1')")
    link.click()
    tab.page.wait_for_selector("#adopt-weights")
    assert "Weights won the race" in tab.settle().text("#narration")
    assert "Cups did no better than guessing" in tab.text("#narration")
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tab.click("#adopt-weights").page.wait_for_selector("#download")
    learner, twin = loads(tab.download("#download").decode()), FeatureWeights(Hexapawn(8, 8), 1)
    twin.train("self", 50)
    assert learner.memory == pytest.approx(twin.memory)
    assert measure(learner, games=60).wins >= 0.95 * 60
