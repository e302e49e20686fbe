"""The command, with real processes. All traffic is on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2
import pytest

from matchwits.cli.commands import serve as _serve
from matchwits.server import network as _network
from matchwits.server import run as _run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@contextmanager
def server(folder, *options, env=None):
    command = [sys.executable, "-m", "matchwits", "--port", "0", "--data", folder, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield process, client
        finally:
            process.kill()


@posix
def test_the_browser_opens_nothing_is_stored_and_ctrl_c_is_quiet(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part"; mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o755)
    with server(tmp_path / "data", env=os.environ | {"BROWSER": str(browser)}) as (process, client):
        assert client.post("/api", json={}).json()["page"] == "home"
        assert client.get("/class").status_code == 200
        assert client.post("/api/class/watch", json={"code": "111111"}).status_code == 404
        for _ in range(600):
            if not opened.exists():
                time.sleep(0.05)
        assert opened.read_text().strip() == client.base_url
        with socket.create_connection(("127.0.0.1", client.base_url.port)) as stalled:
            stalled.sendall(b"POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)
    assert not (tmp_path / "data").exists()


def test_what_was_acknowledged_survives_a_kill(tmp_path, open_class):
    with server(tmp_path, "--no-browser") as (_process, client):
        lesson = open_class(client)
        pupil = lesson.join()
        for _ in range(5):
            pupil.play_a_game()
        pupil.do("start")
        step = pupil.view["step"]
        before, results = pupil.do("move", move="a1-a2"), lesson.export("csv")
        with server(tmp_path, "--no-browser") as (_second, other):
            refused = other.post("/api/class/watch", json={"code": lesson.code})
            assert "Stop the other Matchwits" in refused.json()["error"]
    with server(tmp_path, "--no-browser") as (_process, lesson.client):
        after = pupil.do("move", move="a1-a2", step=step)
        assert (after["done"], after["regions"]) == (False, before["regions"])
        assert lesson.export("csv") == results


@pytest.fixture
def bound(monkeypatch):
    """Stands in for the server: it notes what would have been listened on."""
    found = []

    def run(app, listener, when_ready):
        found.append(listener.getsockname())
        when_ready()

    monkeypatch.setattr(_run, "run", run)
    return found


def test_a_busy_port_is_stepped_round_unless_it_was_asked_for(cli, bound, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = cli("serve", "--no-browser", "--port", port)
        assert (refused.exit_code, bound) == (2, [])
        assert f"Port {port} is already in use" in refused.stderr
        monkeypatch.setattr(_network, "USUAL_PORT", port)
        said = cli("--no-browser").stdout
    [(host, other)] = bound
    assert (host, other != port) == ("127.0.0.1", True)
    assert f"http://127.0.0.1:{other}/" in said


@pytest.mark.parametrize("addresses", [["192.0.2.7", "192.0.2.8"], []])
def test_sharing_says_where_and_what(cli, bound, monkeypatch, addresses):
    monkeypatch.setattr(_serve, "own_addresses", lambda: addresses)
    said = cli("serve", "--no-browser", "--share", "--port", 0).stdout
    [(host, port)] = bound
    assert host == "0.0.0.0"
    assert "anyone on your network" in said
    assert ("on no network" in said) == (not addresses)
    assert all(f"http://{address}:{port}/join" in said for address in addresses)


def test_addresses_are_read_without_a_socket(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    assert not {"127.0.0.1", "0.0.0.0"} & set(_network.own_addresses())


def test_the_real_network_comes_before_virtual_ones():
    found = [
        ("lo", "127.0.0.1"),
        ("en5", "169.254.3.3"),
        ("docker0", "172.17.0.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        ("eth1", "10.0.0.4"),
        ("wlan0", "192.168.1.20"),
    ]
    ranked = _network.likeliest_first(found, ["wlan0"])
    assert ranked == ["192.168.1.20", "10.0.0.4", "172.17.0.1", "172.20.0.1", "169.254.3.3"]


@pytest.mark.parametrize("option", [("--allow-host", "http://lab:80"), ("--data", __file__)])
def test_a_bad_option_is_refused(cli, bound, option):
    assert (cli("serve", "--no-browser", *option).exit_code, bound) == (2, [])


def test_a_game_that_fails_to_load_stops_the_command_before_it_listens(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(_serve, "listen", None)
    (tmp_path / "bad.py").write_text("size = 3\nsize / 0\n")
    refused = cli("serve", "--game", f"{tmp_path / 'bad.py'}:Bad")
    assert (refused.exit_code, refused.stderr.count("\n")) == (2, 1)
    assert "bad.py, line 2: ZeroDivisionError" in refused.stderr
