"""The whole lesson, with a teacher, a projector and several pupils. It needs the real server."""

import csv
import io
import json
import re
import time
from pathlib import Path

import pytest
from browsing import LAPTOP, PHONE, QUIET, Tab, chromium_path, serving

from matchwits import preset
from matchwits.server.classroom.school import MOST_CLASSES, School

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

    def double_tap(self, x, y):
        for _ in range(2):
            self.page.touchscreen.tap(x, y)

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
    phone.click(f"[aria-label='Let back in: {names[1]}']")
    scanned[0].shows("let you back in").shows(names[1]).assert_accessible()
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
    pupil.reload()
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


def test_a_tablet_from_last_week_is_asked_and_always_shows_its_class(device):
    teacher = device(LAPTOP)
    old = teacher.go("class").open_class("#choose-ladder")
    new = teacher.go("class").open_class()
    tablet = device().join(old).shows(f"Class {old}: Ladder")
    name = tablet.text("#who h1").removeprefix("You are ")
    tablet.go("join").shows(f"You were {name} in Ladder").assert_accessible()
    assert tablet.page.is_hidden("#desk")
    tablet.click("#return").shows(name, "#who").reload().shows(name, "#who")

    tablet.page.clock.set_system_time(time.time() + 7 * 24 * 3600)
    tablet.reload().shows("go back to your last class")  # as when the address is suggested
    tablet.page.fill("#code", new.translate(str.maketrans("0123456789", "O١٢٣٤５６７８９")))
    tablet.press("Enter").shows(f"Class {new}: Hexapawn")


def test_old_classes_are_listed_and_a_deleted_one_leaves_the_projector(device):
    teacher = device(LAPTOP, locale="en-GB")
    code = teacher.go("class").open_class("#choose-pairs")
    device().join(code).click("#cups").click("#tally-win")
    screen = device(LAPTOP).go(f"projector?code={code}").shows(code)
    teacher.go("class").shows("1 player · 1 game").assert_accessible()
    assert re.search(r"\d+ [A-Z][a-z]+ 20\d\d", teacher.text("#classes time"))
    teacher.click("#classes a").page.click("#delete")
    screen.shows("This class has ended").assert_accessible()
    assert not screen.page.query_selector(".qr, #class-code")


@pytest.mark.quick
def test_a_pair_can_go_back_and_neither_a_double_click_nor_a_second_tab_counts_twice(device):
    teacher = device(LAPTOP).go("class")
    code = teacher.open_class("#choose-pairs")
    pair = device(has_touch=True).join(code).click("#start").click("#back").click("#cups")
    for press in (pair.page.mouse.dblclick, pair.double_tap):
        box = pair.page.locator("#tally-win").bounding_box()
        press(box["x"] + 50, box["y"] + (20 if press == pair.double_tap else 90))
        pair.settle()
    assert pair.reload().text("#tally-win b") == "2"

    def only_presses(route):
        """This tab hears no news, as on a slow link."""
        if '"action"' in route.request.post_data:
            route.continue_()

    other = pair.context.new_page()
    other.route("**/api/class/play", only_presses)
    other.goto(pair.page.url)
    other.wait_for_selector("#page:not([data-busy]) #tally-win")
    pair.click("#tally-win")
    other.click("#tally-win")
    other.get_by_text("That did not count").wait_for()
    assert other.inner_text("#tally-win b") == "3"


def test_a_duellist_whose_partner_will_not_move_gets_another(device):
    code = device(LAPTOP).go("class").open_class("#choose-ladder", "#choose-duel")
    idler, waiter, spare = (device().join(code) for _ in range(3))
    waiter.shows("if they do not move for").assert_accessible()
    waiter.click("#leave").shows("Your new partner is").assert_accessible()  # once it is enabled
    idler.shows("could not wait any longer").shows("Are you still there?").assert_accessible()
    assert spare.text("#who h1").removeprefix("You are ") in waiter.text("#note")


def test_a_wait_shows_and_an_export_can_be_cancelled(device):
    teacher, held = device(LAPTOP).go("class"), []
    pupil = device().join(teacher.open_class("#choose-ladder"))
    pupil.page.route("**/api/class/play", lambda route: held.append(route))
    pupil.page.click("#start")
    pupil.shows("Working…", "#wait")
    held.clear()
    teacher.page.route("**/api/class/export", lambda route: held.append(route))
    for _ in range(3):
        teacher.page.click("#export-xlsx")
    teacher.shows("Working…", "#wait").click("#cancel-wait")
    assert (sum("export" in each.request.url for each in held), teacher.text("#wait")) == (1, "")


def test_a_teacher_who_chooses_the_rule_that_kills_is_told_at_once(device):
    teacher = device(LAPTOP).go("class").click("#choose-menace").click("summary")
    assert teacher.page.is_hidden("#deadly")
    teacher.page.select_option("#field-empty", "resign")
    teacher.shows("the machine can die").open_class()
    teacher.shows("This machine can die").assert_accessible()


def test_a_class_that_made_way_can_be_downloaded_by_its_teacher(school, tmp_path):
    full = School(tmp_path)
    old, *_rest = [
        full.open(preset("ladder"), "pairs", f"{n:032}") for n in range(MOST_CLASSES[False])
    ]
    full.store.run("UPDATE classes SET used = 1e9 WHERE code = ?", old.code)
    full.store.close()
    stored = {"version": 1, "classes": {old.code: {"secret": "0" * 32, "title": "Ladder"}}}
    with serving("--data", tmp_path, "--allow-host", SCHOOL) as address:
        teacher = Device(school[0], address.replace("127.0.0.1", SCHOOL), PHONE).go("class")
        teacher.page.evaluate(
            "text => localStorage['matchwits:classroom'] = text", json.dumps(stored)
        )
        teacher.open_class()
        [file] = (tmp_path / "saved-classes").iterdir()
        teacher.shows(str(file)).assert_accessible()
        teacher.go("class").shows(str(file)).page.click(f"#classes a[href$='{old.code}']")
        teacher.shows("This class has ended").shows(str(file)).assert_accessible()
        assert teacher.download("#export-zip") == file.read_bytes()
        teacher.close()


def test_what_version_1_stored_in_a_browser_still_works(device):
    tab, stored = device().go("class"), json.loads(STORED.read_text())
    tab.page.evaluate("text => localStorage['matchwits:classroom'] = text", json.dumps(stored))
    tab.reload().shows("Ladder 111111").assert_accessible()
    with tab.page.expect_request("**/api/class/join") as asked:
        tab.go("join")
    assert asked.value.post_data_json == {"code": "111111", "token": stored["token"], "ask": True}
    with tab.page.expect_request("**/api/class/teach") as asked:
        tab.go("teach?code=111111")
    assert asked.value.post_data_json["secret"] == stored["classes"]["111111"]["secret"]
