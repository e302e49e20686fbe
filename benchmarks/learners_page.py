"""How long "Could cups learn chess?" takes in the static site, and whether the page stays alive.

The clock runs from the tap on the first screen until the page shows the weights winning 95% against
random. That counts only if the same learner also wins 95% of 400 other games, played in CPython.
"cold" taps as soon as the first screen appears; "warm" waits for Python to start.
The peer is the same race, up to the same point, in CPython with no page.

    python benchmarks/learners_page.py [--seeds 5] [--json]
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from matchwits import Hexapawn
from matchwits.analysis import measure
from matchwits.app.widgets.learner_race import LearnerRace
from matchwits.learners import FeatureWeights
from matchwits.site import build_site

GAME, GOAL, CHECKED = Hexapawn(8, 8), 0.95, 400
TAP = """(seed) => {
  const link = document.querySelector("a[href*='start=']");
  link.setAttribute("href", `${link.getAttribute("href")}&seed=${seed}`);
  const began = performance.now();
  let last = began;
  Object.assign(window, { frames_: [], stall: 0 });
  setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  }, 10);
  addEventListener("drawn", ({ detail }) => frames_.push([performance.now() - began, detail.tab]));
  link.click();
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


def really_wins(seed, games):
    learner = FeatureWeights(GAME, seed=seed)
    learner.train("self", games)
    return measure(learner, games=CHECKED, seed=12345).wins >= GOAL * CHECKED


def reached(frames, seed):
    """The seconds, and the games of training, when the goal was first shown truly."""
    refuted = set()
    for at, state in frames:
        for test in json.loads(state)["race"]["lanes"][-1]["curve"][-1:]:
            shown = test["wins"] >= GOAL * (test["wins"] + test["losses"])
            if shown and test["after"] not in refuted:
                if really_wins(seed, test["after"]):
                    return at / 1000, test["after"]
                refuted.add(test["after"])
    return float("inf"), 50


def peer(seed, games):
    began = time.process_time()
    race = LearnerRace.start(GAME, ["beads", "weights"], 50, "self", seed)
    while not any(test.after == games for test in race.lanes[-1].curve):
        race.advance(race.learners(None))
    return time.process_time() - began


def browser_cpu(browser):
    """The seconds used by every thread of every page: steadier than a clock on a busy computer."""
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(each["cpuTime"] for each in processes if each["type"] == "renderer")


def run(browser, address, seed, warm):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, service_workers="block")
    context.set_default_timeout(300_000)
    page = context.new_page()
    page.goto(address)
    if warm:
        page.wait_for_selector("html[data-python=ready]", state="attached")
    session = browser.new_browser_cdp_session()
    used, before, began = [], browser_cpu(session), time.perf_counter()
    page.evaluate(TAP, seed)
    while not page.query_selector("#adopt-weights"):
        time.sleep(0.1)
        used.append((time.perf_counter() - began, browser_cpu(session) - before))
    frames, stall = page.evaluate("[frames_, stall]")
    context.close()
    seconds, games = reached(frames, seed)
    # In a new process, since this one has positions in its caches.
    command = [sys.executable, __file__, "--peer", str(seed), str(games)]
    cpython = float(subprocess.run(command, capture_output=True, check=True).stdout)
    cpu = next((cpu for at, cpu in used if at >= seconds), float("inf"))
    return {
        "to_95_s": seconds,
        "to_95_cpu_s": cpu,
        "games_to_95": games,
        "cpython_cpu_s": cpython,
        "cpu_over_cpython": cpu / cpython,
        "whole_race_s": frames[-1][0] / 1000,
        "whole_race_cpu_s": used[-1][1],
        "longest_stall_ms": stall,
        "longest_between_frames_ms": max(b[0] - a[0] for a, b in pairwise(frames)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--peer", type=int, nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        print(peer(*options.peer))
        return
    figures = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder, "site"))
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path)
        address = f"http://127.0.0.1:{host.server_port}/site/"
        for start in ("warm", "cold"):
            seeds = range(1, options.seeds + 1)
            runs = [run(browser, address, seed, start == "warm") for seed in seeds]
            for name in runs[0]:
                values = [each[name] for each in runs]
                figures[f"{start}_{name}"] = {
                    "median": statistics.median(values),
                    "worst": max(values),
                }
        host.shutdown()
    lines = (f"{name:32}{f['median']:9.2f}{f['worst']:9.2f}" for name, f in figures.items())
    heading = f"{'':32}{'median':>9}{'worst':>9}"
    print(json.dumps(figures) if options.json else "\n".join([heading, *lines]))


if __name__ == "__main__":
    main()
