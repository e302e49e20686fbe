"""The whole lesson, with a teacher, a projector and several pupils. It needs the real server."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from browsing import LAPTOP, PHONE, QUIET, Tab, chromium_path, serving

SCHOOL = "classroom.test"  # not localhost, so that the pages are in an insecure context
STORED = Path(__file__).parents[1] / "fixtures" / "classroom-browser-v1.json"


@pytest.fixture(scope="module")
def school(chromium, tmp_path_factory):
    """A browser that takes a made-up name for loopback, and the server's address by that name."""
    rule = f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND"
    browser = chromium.browser_type.launch(
        executable_path=chromium_path(), args=[*QUIET, rule, "--no-proxy-server"]
    )
    with serving("--data", tmp_path_factory.mktemp("classes"), "--allow-host", SCHOOL) as address:
        yield browser, address.replace("127.0.0.1", SCHOOL)
    browser.close()


class Device(Tab):
    def go(self, path):
        self.page.goto(self.address + path)
        return self.settle()

    def shows(self, words, selector="#page"):
        self.page.locator(selector).get_by_text(words).first.wait_for()
        return self

    def join(self, code):
        self.go("join").page.fill("#code", code)
        return self.press("Enter")

    def open_class(self, *choices):
        for choice in choices:
            self.page.click(choice)
        self.page.click("#open")
        self.page.wait_for_selector("#class-code")
        return self.text("#class-code")

    def next_tap(self):
        """Follow the coach, if it has anything to say."""
        for selector in ("#start", ".hinted", ".move"):
            if self.page.query_selector(selector):
                return self.click(selector)
        raise AssertionError(self.text("#page"))

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    def expects(self, fault):
        # Chromium logs each refusal and each lost connection, and the stories have both.
        return re.match(r"Failed to load resource: .*(status of 40[034]|net::ERR_FAILED)", fault)


@pytest.fixture
def device(school):
    made = []

    def make(size=PHONE, **options):
        made.append(Device(*school, size, **options))
        made[-1].page.on("dialog", lambda question: question.accept())
        return made[-1]

    yield make
    for each in made:
        each.close()


def test_a_class_makes_one_machine_unbeatable(device):
    teacher = device(LAPTOP).go("")
    teacher.page.click("a[href=class]")
    teacher.page.click("#choose-ladder")
    teacher.page.click("summary")
    teacher.assert_accessible()
    teacher.page.fill("#field-pile", "COW")
    teacher.click("#open").shows("COW", "#error")
    teacher.page.fill("#field-pile", "5")
    teacher.page.click("#choose-nim")
    teacher.page.click("#choose-ladder")
    assert teacher.page.input_value("#field-pile") == "5"
    code = teacher.open_class()
    assert not teacher.page.evaluate("isSecureContext")

    link = teacher.page.get_attribute("#projector", "href")
    screen = device(LAPTOP).go(link).shows(code).shows(f"{SCHOOL}:")
    typist = device().join("wrong").shows("no class with that code", "#error")
    typist.assert_accessible()
    scanned = [device().go(link.replace("projector", "join")) for _ in range(2)]
    pupils = [typist.join(f"{code[:3]} {code[3:]}"), *scanned]
    names = [pupil.text("#who h1").removeprefix("You are ") for pupil in pupils]
    assert len(set(names)) == 3
    screen.shows(names[2]).assert_accessible()

    teacher.click("#paused")
    typist.shows("Paused")
    screen.shows("Paused")
    teacher.click("#paused")
    for pupil in pupils:
        pupil.reload()
    for turn in range(300):
        if "It is unbeatable" in pupils[turn % 3].next_tap().text("#progress"):
            break
    screen.shows("Unbeatable!").shows("multiple of 4").assert_accessible()
    eaters = screen.page.locator(".lost b").all_inner_texts()
    assert len(eaters) == 5
    assert set(eaters) <= set(names)
    assert screen.fits()

    teacher.reload().assert_accessible()
    rows = list(csv.DictReader(io.StringIO(teacher.download("#export-csv").decode())))
    assert [row["player"] for row in reversed(rows) if row["beads"]] == eaters
    assert teacher.download("#export-xlsx").startswith(b"PK")

    typist.go(f"teach?code={code}").shows("no key", "#error")
    teacher.click("#remote")
    private = teacher.page.get_attribute(".remote a", "href")
    phone = device().go(private.removeprefix(teacher.address))
    assert "#" not in phone.page.url
    assert private.partition("#")[2] not in screen.page.content() + scanned[0].page.content()
    phone.reload().click("#joining").click(f"[aria-label='Remove {names[1]}']").assert_accessible()
    scanned[0].shows("out of this class")
    screen.shows("Joining is closed")
    teacher.press("Escape").page.click("#delete")
    scanned[1].shows("That class has ended", "#error")


@pytest.mark.quick
def test_a_phone_that_loses_an_answer_or_reloads_carries_on(device):
    code = device(LAPTOP).go("class").open_class()
    pupil = device(has_touch=True, reduced_motion="no-preference").join(code)
    pupil.shows("The coach says").assert_accessible()
    lost = []

    def lose_the_first_answer(route):
        """The request is delivered, by the page's own fetch, and then reported as failed."""
        if lost or '"move"' not in route.request.post_data:
            return route.continue_()
        lost.append(route.request.post_data)
        send = "body => fetch('api/class/play?direct', {method: 'POST', body}).then(r => r.status)"
        assert pupil.page.evaluate(send, lost[0]) == 200
        return route.abort()

    pupil.page.route("**/api/class/play", lose_the_first_answer)
    pupil.page.tap("#square-a1")
    pupil.page.tap("#square-a2")
    pupil.shows("The machine opens")
    before = pupil.settle().text("#desk"), pupil.page.get_attribute(".board", "aria-label")
    assert (len(lost), pupil.text("#error")) == (1, "")
    assert pupil.fits()
    pupil.go("join")
    assert (pupil.text("#desk"), pupil.page.get_attribute(".board", "aria-label")) == before


def test_pairs_with_the_machine_from_the_lab_and_then_two_teletypes(device):
    teacher = device(LAPTOP).open("machine=nim&pile=5").go("class")
    code = teacher.open_class("#choose-nim", "#choose-pairs", "[name=from_lab]")
    screen = device(LAPTOP).go(f"projector?code={code}")
    cups, glass = device().join(code), device().join(code)
    cups.click("#cups").click("#tally-loss").click("#tally-win").click("#tally-win").click("#undo")
    cups.click("#claim").assert_accessible()
    while not glass.page.query_selector(".banner.over"):
        glass.page.focus("[data-autofocus]")
        glass.press("Enter")
    screen.shows("of 2 machines is unbeatable").shows("Shaded: the forecast")
    screen.page.wait_for_selector(".pair >> nth=1", state="attached")
    assert screen.text("#games") == "3"
    screen.assert_accessible()

    teacher.click("#reset-duel")
    cups.shows("Your turn")
    glass.shows("Wait for").assert_accessible()
    cups.click("[data-move='1']")
    glass.shows("Your turn").click("[data-move='2']")
    cups.shows("Your turn").click("[data-move='2']").shows("You won!")
    glass.shows("Play again")
    screen.shows("Won going first: 1.").assert_accessible()
    assert screen.fits()


def test_what_version_1_stored_in_a_browser_still_works(device):
    tab, stored = device().go("class"), json.loads(STORED.read_text())
    tab.page.evaluate("text => localStorage['matchwits:classroom'] = text", json.dumps(stored))
    tab.reload().shows("Ladder 111111").assert_accessible()
    with tab.page.expect_request("**/api/class/join") as asked:
        tab.go("join")
    assert asked.value.post_data_json == {"code": "111111", "token": stored["token"]}
    with tab.page.expect_request("**/api/class/teach") as asked:
        tab.go("teach?code=111111")
    assert asked.value.post_data_json["secret"] == stored["classes"]["111111"]["secret"]
