import base64
import re
import subprocess
import sys
from html import unescape

from reading_pdfs import MM, pages_of, words_in, words_on
from visiting import Visitor

STORED = (
    '{"version":1,"pairs":"4","paper":"letter","label":"matchbox","size":"",'
    '"colours":"pink,blue,gold","title":"Year 7","counters":true,"parts":["shopping","labels"]}'
)


def printed(reply):
    return base64.b64decode(reply["download"]["base64"])


def test_one_button_prints_for_fifteen_pairs(any_tab):
    tab = any_tab.open("machine=hexapawn&page=print")
    assert tab.text("#print") == "Print everything for 15 pairs"
    assert "210 red sweets" in tab.text("#shopping")
    assert tab.page.locator(".print-labels svg").count() == 24
    assert tab.page.is_visible("#part-floor") and not tab.page.is_visible("#field-colours")
    tab.assert_accessible()
    assert len(pages_of(tab.download("#print"))) == 3 + 15 * 4
    assert "63 pages" in tab.text("#printed")


def test_options_change_the_preview_and_the_kit_and_are_remembered(tab):
    tab.open("machine=ladder&page=print").click("#print-options summary")
    tab.page.fill("#field-colours", "pink")
    tab.press("Tab")
    assert "needs 3 colours" in tab.text("#preview")
    tab.page.fill("#field-colours", "pink, blue, gold")
    tab.click("#field-counters").click("#part-guide")
    tab.page.fill("#field-title", "#panic() <b> Zoë")
    tab.page.fill("#field-pairs", "2")  # and straight to the button, with no Tab
    words = words_in(tab.download("#print"))
    assert "18 pink counters" in words
    assert "#panic() <b> Zoë" in words
    assert "How to coach" not in words
    tab.assert_accessible()
    assert "#panic() <b> Zoë" in tab.reload().text("#preview")
    assert tab.text("#print") == "Print these parts for 2 pairs"
    assert len(pages_of(tab.download("#programming"))) == 2 + 2 * 2


def test_stored_choices_still_open():
    visitor = Visitor("machine=ladder&page=print", {"matchwits:state:print:ladder": STORED})
    assert "36 pink counters" in visitor.text()
    pages = pages_of(printed(visitor.do("print")))
    assert len(pages) == 1 + 4
    assert round(pages[0].mediabox.width / MM) == 216
    assert "Year 7" in words_on(pages[-1])


def test_bad_choices_and_huge_machines_are_refused():
    visitor = Visitor("machine=ladder&page=print")
    assert "from 1 to 100" in visitor.do("print", pairs="9999", paper="a4")["error"]
    visitor.open("machine=nim&pile=800&page=print")
    assert "matchwits kit" in visitor.text()
    assert "800 boxes" in visitor.do("print")["error"]


def test_looking_at_the_page_does_not_load_typst():
    look = (
        "import sys; from matchwits.app import handle;"
        "print('Shopping list' in handle({'query': 'page=print'})['regions']['page'],"
        " 'typst' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", look], text=True) == "True False\n"


def test_a_teacher_who_has_played_still_prints_new_machines():
    teacher = Visitor("machine=ladder&pile=5&seed=1")
    teacher.do("train", games=0)
    trained = teacher.machine
    teacher.open("machine=ladder&page=print")
    assert "holds 12 beads" in teacher.text()
    assert "holds 12 beads" in words_in(printed(teacher.do("print")))
    teacher.do("choose", pairs="1", paper="a4", part_shopping="on", beads="now")
    assert "holds 7 beads" in teacher.text("preview") and teacher.machine == trained


def test_every_tab_names_its_machine_and_offers_the_others(any_tab):
    for page in ("plan", "race", "print", "audit", "festival"):
        tab = any_tab.open(f"machine=ladder&pile=3&page={page}").click("#other-games summary")
        tab.click("#other-games a[href*=cups]")
        assert tab.text("h1") == "Nine cups" and f"page={page}" in tab.page.url
    tab.click("#other-games summary").assert_accessible()


def test_the_plan_s_pairs_carry_over():
    teacher = Visitor("machine=ladder&pile=5&page=plan")
    reply = teacher.do("adjust", minutes=40, pairs=8)
    teacher.open(unescape(re.search(r'href="\?(.*?)"', reply["regions"]["kit"])[1]))
    assert "Print everything for 8 pairs" in teacher.text() and "pairs" not in teacher.query


def test_a_link_can_ask_for_the_machine_as_it_is():
    teacher = Visitor("machine=ladder&pile=5&seed=1")
    teacher.do("train", games=0)
    for beads, held in (("now", 7), ("new", 12)):
        teacher.open(f"machine=ladder&page=print&beads={beads}")
        assert f"holds {held} beads" in teacher.text()
