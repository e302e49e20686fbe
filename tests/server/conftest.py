import secrets

import pytest
from starlette.testclient import TestClient

from matchwits.server import create_app

HERE = "http://127.0.0.1:8642"


class Lesson:
    """A class, as its teacher's page sees it."""

    def __init__(self, client, **choice):
        self.client, self.secret = client, secrets.token_hex(16)
        opened = self.post("open", secret=self.secret, **choice)
        self.code, self.long_code = opened["code"], opened["long_code"]

    def post(self, name, status=200, **args):
        response = self.client.post(f"/api/class/{name}", json=args)
        assert response.status_code == status, response.text
        return response.json()

    def teach(self, action="", status=200, **args):
        return self.post("teach", status, code=self.code, secret=self.secret, action=action, **args)

    def export(self, kind, **args):
        asked = {"code": self.code, "secret": self.secret, "kind": kind} | args
        return self.client.post("/api/class/export", json=asked).raise_for_status().content

    def join(self):
        return Device(self)


class Device:
    def __init__(self, lesson):
        self.lesson, self.me = lesson, {"code": lesson.code, "token": secrets.token_hex(16)}
        self.view = lesson.post("join", **self.me)

    def do(self, action="", status=200, **args):
        asked = {"step": self.view["step"], "action": action} | args
        reply = self.lesson.post("play", status, **self.me, **asked)
        self.view = reply if status == 200 else self.view
        return reply

    def play_a_game(self):
        if self.do()["phase"] != "on":
            self.do("start")
        while self.view["phase"] == "on":
            self.do("move", move=self.view["hint"] or self.view["legal"][0])


@pytest.fixture(scope="session")
def open_class():
    return Lesson


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(data=tmp_path_factory.mktemp("classes"), hosts=["lab.school.test"])
    with TestClient(app, base_url=HERE, client=("127.0.0.1", 50000)) as started:
        yield started
