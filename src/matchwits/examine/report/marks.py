"""A class's marks, as one page to hand back and one table to keep."""

from importlib.resources import files
from typing import NamedTuple

from matchwits._i18n import _, translations
from matchwits.examine.report.result import STEPS, Report
from matchwits.games import Nim
from matchwits.sheets.write import Cell, table_bytes

COLUMNS = (
    *("file", "verdict", "step", "next_step", "findings", "pattern"),
    *("chance", "chance_low", "chance_high", "reason", "notes"),
)


class Marked(NamedTuple):
    file: str  # from the folder, with forward slashes
    report: Report

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(finding.kind for finding in self.report.findings))


def as_csv(marked: list[Marked]) -> bytes:
    rows: list[list[Cell]] = [[*COLUMNS]]
    for one in marked:
        report, chance = one.report, one.report.chance
        row: list[Cell] = [one.file, report.verdict, report.step, report.next_step]
        row += [" ".join(one.kinds), report.pattern.name if report.pattern else None]
        row += [f"{n:.4f}" for n in (chance.value, chance.low, chance.high)] if chance else [""] * 3
        rows.append([*row, report.reason, " ".join(report.notes)])
    return table_bytes(rows, "csv")


def as_html(marked: list[Marked], game: Nim, title: str) -> bytes:
    import jinja2

    pages = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.i18n"]
    )
    pages.install_gettext_translations(translations)  # type: ignore[attr-defined]
    template = files("matchwits.examine.report").joinpath("report.html").read_text(encoding="utf-8")
    page = pages.from_string(template).render(
        marked=marked, rules=rules_in_words(game), title=title, steps=STEPS
    )
    return page.encode(errors="replace")


def rules_in_words(game: Nim) -> str:
    return _("Start with {pile}.").format(pile=game.piles[0]) + " " + game.rules
