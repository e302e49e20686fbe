"""`serve --game`: a game of one's own, in the server and in its workers."""

import asyncio
import base64
import json
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from matchwits.learning import Machine
from matchwits.learning.store.file import dumps
from matchwits.server import create_app
from matchwits.server._own_game import OwnGame
from matchwits.server._refusal import Refusal
from matchwits.server._workers import Workers

CHOMP = (Path(__file__).parents[2] / "examples" / "chomp.py").read_text()
UNRULY = """
    def tell(self, position, move, who):
        print("200 3", flush=True)
        if move == "c1" and who:
            raise SystemExit
        return input() if move == "b1" and who else f"{who} ate {move}."
"""


def written(file, source=CHOMP):
    file.write_text(source)
    return f"{file}:Chomp"


def serving(folder, game):
    app = create_app(data=folder, game=game)
    return TestClient(app, base_url="http://127.0.0.1:8642", client=("127.0.0.1", 50000))


@pytest.fixture(scope="module")
def unruly(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unruly")
    with serving(folder, written(folder / "chomp.py", CHOMP + UNRULY)) as client:
        yield client


def test_the_first_screen_and_the_lab_have_it(unruly):
    assert "machine=own-chomp" in unruly.get("/").text
    lab = unruly.post("/api", json={"query": "machine=own-chomp"}).json()
    assert json.loads(lab["machine"])["game"] == {"kind": "custom", "title": "Chomp"}


def test_a_fault_gets_its_line_and_printing_or_reading_breaks_nothing(unruly):
    def move(name):
        asked = {"query": "machine=own-chomp&seat=second", "action": "move", "args": {"move": name}}
        return unruly.post("/api", json=asked).json()

    last = (CHOMP + UNRULY).count("\n")
    assert move("b1")["error"].startswith(f"chomp.py, line {last}: EOFError")
    assert move("c1")["error"] == f"chomp.py, line {last - 1}: SystemExit."
    assert "ate d1" in str(move("d1")["regions"])


def test_nothing_that_is_sent_can_name_code(unruly, tmp_path):
    ran = tmp_path / "ran"
    other = written(tmp_path / "other.py", f"{CHOMP}\nopen({str(ran)!r}, 'w').close()\n")
    stored = json.loads(dumps(Machine(OwnGame.load(written(tmp_path / "chomp.py")).game)))
    stored["game"] |= {"title": other, "file": other}
    naming = [json.dumps(stored), json.dumps(stored | {"game": {"kind": other}})]
    for asked in (
        {"query": f"machine={other}"},
        {"query": f"machine=own-chomp&game={other}&board={other}", "game": other},
        *({"query": "machine=own-chomp", "machine": text} for text in naming),
    ):
        assert unruly.post("/api", json=asked).status_code == 200
    files = [{"file": base64.b64encode(text.encode()).decode()} for text in naming]
    for asked in ({"machine": other}, {"board": other}, *files):
        opened = unruly.post("/api/class/open", json={"secret": "s" * 32, **asked})
        assert opened.status_code in (200, 400)
    assert not ran.exists()


def test_a_worker_started_after_an_edit_never_plays_the_new_rules(tmp_path):
    file, lab = tmp_path / "chomp.py", b'{"query": "machine=own-chomp"}'
    own = OwnGame.load(written(file))

    async def story():
        workers = Workers(own=own)

        def visit(who):
            return workers.run("matchwits.server._worker:page", lab, who)

        try:
            await visit("a")
            written(file, CHOMP.replace("rows: int = 3", "rows: int = 2"))
            assert len(await asyncio.gather(*map(visit, "abc"))) == 3  # by the worker it has
            await workers.close()
            workers.start()
            for spoil in (file.touch, file.unlink):
                spoil()
                with pytest.raises(Refusal, match=r"^chomp\.py:Chomp has changed since"):
                    await visit("a")
            written(file)
            assert await visit("a")
        finally:
            await workers.close()

    asyncio.run(story())
