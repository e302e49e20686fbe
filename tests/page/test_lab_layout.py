"""The lab's parts keep to their own room."""

import pytest


@pytest.mark.parametrize("size", [(1180, 820), (1024, 768), (1366, 768)], ids=str)
def test_the_chart_ends_above_look_back(new_tab, size):
    tab = new_tab({"width": size[0], "height": size[1]}).open("machine=hexapawn")
    chart, words, slider = (
        tab.page.locator(part).bounding_box() for part in (".score .chart", ".score p", "#scrubber")
    )
    assert chart["y"] == pytest.approx(words["y"] + words["height"], abs=1)
    assert chart["y"] + chart["height"] == pytest.approx(slider["y"], abs=1)
    assert chart["height"] > 100
    # WebKit takes a percentage here from the wrong box, which Chromium would never show.
    height = "chart => chart.computedStyleMap().get('height').toString()"
    assert "%" not in tab.page.eval_on_selector(".score .chart", height)
