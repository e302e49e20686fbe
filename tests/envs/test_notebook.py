"""The notebook runs in a real kernel, with its answers, and what it says of its results is true."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "examples" / "matchboxes_to_networks.ipynb"

# Words from the notebook, and what must hold of its variables for them to be true.
CLAIMS = {
    "several times as many games": "max(games_needed) > 3 * min(games_needed)",
    "roughly a dozen losses": "7 <= min(losses_needed) and max(losses_needed) <= 17",
    "20 to 25 games": "20 <= np.mean([each.games for each in coached]) <= 25",
    "10 or 11 losses": "10 <= np.mean([each.losses for each in coached]) <= 11",
    "starts near 58%": "abs(q_curve[0] - 58) < 5",
    "climbs past 90%": "q_curve[-1] > 90",
    "In 300 games the table": "table_curve[stops.index(300)] > q_curve[stops.index(1000)]",
    '"Unbeatable" is true': "is_unbeatable(table, 'first') and is_unbeatable(table, 'second')",
    "the middle draws": "abs(replies['b2']) < 0.1",
    "a loss not quite -1": "all(-1 < replies[move] < -0.6 for move in replies.keys() - {'b2'})",
    "8, then 4, then 0": "np.cumsum([*map(int, nim.history)])[::2].tolist() == [1, 5, 9]",
    "Most of the explorers, and hardly any": "proved[0.3] >= 3 and proved[0] <= 1",
    "seven numbers beat thousands": "len(weights.memory) == 7 and len(boxes.memory) > 2000",
    "The weights win nearly every game": "big_curves['Feature weights'][-1] >= 95",
    "about 35% to 65%": "all(35 < wins < 65 for wins in big_curves['Boxes and beads'])",
    "have seen nearly everything": "known['3×3'] > 90",
    "nine positions in ten are new": "5 < known['8×8'] < 15",
    "Box 1 began with three moves": "len(preset('hexapawn').boxes['BBB/W../.WW']) == 3",
    "A free path is good for me": "weights.memory['I have a free path'] > 0.3",
    "bad if you have one": "weights.memory['You have a free path'] < -0.3",
    "or if you can capture": "weights.memory['You can capture'] < -0.3",
    "hardly matters": "abs(weights.memory['Moves you can make']) < 0.15",
    "a move that they are sure of": "blunder.score > 0.5 and careless_wins >= 36",
    "the weights still win nearly": "carried_over.wins >= 18",
    "about half of the time": "all(42 < right < 58 for right in exam['Boxes and beads'])",
    "about 80% within a hundred": "all(75 < right < 91 for right in exam['Feature weights'][1:])",
    "hundreds of games to catch up": "exam['Neural network'][1] < exam['Feature weights'][1]",
    "then overtakes": "exam['Neural network'][-1] > exam['Feature weights'][-1] + 3",
    "nearly always right for 1-3": "right['1-3'] > 0.9",
    "mostly wrong for 1-4": "right['1-4'] < 0.5",
    "to be much use yet": "race['Value table'][-1] < 65",
    "The other three all beat": "sorted(curve[-1] for curve in race.values())[1] > 80",
    "looked as good": "race['Rows'][-1] > race['Feature weights'][-1] - 4",
    "thrashes the table": "duels['Value table'] > 80",
    "loses most of its games": "duels['Feature weights'] == min(duels.values()) < 40",
    "gets a negative weight": "wary.memory['you can capture'] < 0",
    "wins more of its games": "wary_wins > duels['Feature weights']",
}


def test_it_is_stored_clean():
    notebook = nbformat.read(NOTEBOOK, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.language_info == {"name": "python"}
    for cell in notebook.cells:
        assert not (cell.metadata or cell.get("outputs") or cell.get("execution_count"))


@pytest.mark.slow
def test_it_runs_and_its_claims_are_true(tmp_path, monkeypatch):
    for folder in "IPYTHONDIR", "JUPYTER_DATA_DIR":  # not the user's own kernels and settings
        monkeypatch.setenv(folder, str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(NOTEBOOK, 4)
    words = "\n".join(cell.source for cell in notebook.cells)
    assert [claim for claim in CLAIMS if claim not in words] == []

    answers = re.findall(r"```python\n(.*?)```", words, re.DOTALL)
    check = f"print([claim for claim, true in {CLAIMS!r}.items() if not eval(true, globals())])"
    notebook.cells += map(nbformat.v4.new_code_cell, [*answers, check])
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs[-1].text == "[]\n"
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 9
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 3
    warned = [output.text for output in outputs if output.get("name") == "stderr"]
    assert not [text for text in warned if "font cache" not in text]
