"""A sheet of counts, read with nothing guessed: every colour in every box needs one number."""

import re
from collections import Counter
from itertools import groupby

from matchwits._files import FilePath, read_bytes
from matchwits._i18n import _, listed, ngettext, quoted, together
from matchwits.errors import MatchwitsError
from matchwits.learning import Bead, Machine
from matchwits.learning.layout import Layout
from matchwits.learning.learn import FULLEST_BOX
from matchwits.sheets._cells import whole
from matchwits.sheets._columns import Columns, Count
from matchwits.sheets._naming import Naming, box_words
from matchwits.sheets._rows import BIGGEST_FILE, read_tables
from matchwits.sheets.colours import Colours, colour_names

MOST_TOLD = 3  # problems in one message
Counts = dict[str, dict[str, int]]


def read_counts(machine: Machine, path: FilePath, *, colours: Colours = None) -> Counts:
    """What a .csv or .xlsx sheet says is in this machine's boxes: {box: {move: beads}}.

    Anything absent or ambiguous raises MatchwitsError, naming the row or the box.
    """
    return counts_from(machine, read_bytes(path, BIGGEST_FILE), str(path), colours=colours)


def counts_from(machine: Machine, data: bytes, source: str, *, colours: Colours = None) -> Counts:
    layout, names = machine.beads.layout, colour_names(machine, colours)
    try:
        counts = _counts(layout, names, _entries(data, layout, names))
    except MatchwitsError as error:
        raise type(error)(f"{source}: {error}") from None
    return {box.name: {b.move: counts[b.slot] for b in box.beads} for box in layout.boxes}


def _entries(data: bytes, layout: Layout, names: dict[int, str]) -> list[Count]:
    colours = {name.casefold() for name in names.values()}
    near_misses: list[str] = []

    def is_header(cells: list[str]) -> bool:
        lacking = Columns(cells, colours).lacking
        near_misses.extend(lacking if len(lacking) == 1 else ())
        return not lacking

    tables = read_tables(data, len(layout.beads), is_header)
    if not tables and near_misses:
        problem = _("There is no column headed {name}. A sheet needs “box”, “move” and “beads”.")
        raise MatchwitsError(problem.format(name=quoted(near_misses[0])))
    if not tables:
        raise MatchwitsError(
            _("No row has all the headings “box”, “move” and “beads”. Put them above the counts.")
        )
    return [e for head, *rows in tables for e in Columns(head.cells, colours).entries(rows)]


def _counts(layout: Layout, names: dict[int, str], entries: list[Count]) -> dict[int, int]:
    if not layout.boxes:
        return {}
    naming = Naming(layout, names, {entry.box for entry in entries if entry.box})
    said: dict[Bead, Count] = {}
    counts: dict[int, int] = {}
    faults: dict[str, str] = {}  # a fault that many rows share is told once, at the first
    for entry in entries:
        try:
            bead = naming.bead(entry)
            where = {"box": box_words(layout.holder(bead.slot)), "move": bead.move}
            if bead in said:
                problem = _("Box {box}, move {move} was counted in row {row}. Keep only one count.")
                raise MatchwitsError(problem.format(row=said[bead].row, **where))
            said[bead] = entry
            counts[bead.slot] = _count(entry.beads, where)
        except MatchwitsError as error:
            told = _("Row {row}: {problem}").format(row=entry.row, problem=error)
            faults.setdefault(str(error), told)
    if len(faults) > MOST_TOLD and not said:
        advice = _("No row fits this machine. Check that the sheet is for the same game.")
        raise MatchwitsError(f"{next(iter(faults.values()))} {advice}")
    if problems := [*faults.values()] or _clashes(said) or _absences(layout, counts):
        if more := len(problems[MOST_TOLD:]):
            tail = ngettext("There is {n:,} more problem.", "There are {n:,} more problems.", more)
            problems[MOST_TOLD:] = [tail.format(n=more)]
        raise MatchwitsError(" ".join(problems))
    return counts


def _count(text: str, where: dict[str, str]) -> int:
    plain = re.sub(r"(?<=\d) ?(bead|sweet|slip|counter)s?$", "", text.casefold())
    count = 0 if plain in ("none", "zero") else whole(plain)
    if count is not None and count <= FULLEST_BOX:
        return count
    if not text:
        problem = _("Box {box}, move {move} has no count. Write 0 if none are left.")
    elif count is not None:
        problem = _("Box {box}, move {move} has {text} beads, but a box holds at most {most:,}.")
    else:
        problem = _(
            "Box {box}, move {move} has {text} beads. Write a plain whole number, such as 0 or 2."
        )
    raise MatchwitsError(problem.format(text=quoted(text), most=FULLEST_BOX, **where))


def _clashes(said: dict[Bead, Count]) -> list[str]:
    """Beside a move, a colour may have any name, so long as it has that name all the way down."""
    both = {bead: entry for bead, entry in said.items() if entry.move and entry.colour}
    votes = Counter((bead.colour_index, entry.colour.casefold()) for bead, entry in both.items())
    usual = {index: name for (index, name), _n in reversed(votes.most_common())}
    problem = _("Row {row}: Move {move} is {usual} in this box, not {colour}. Put one right.")
    return [
        problem.format(row=e.row, move=bead.move, usual=name, colour=quoted(e.colour))
        for bead, e in both.items()
        if not (name := usual[bead.colour_index]).startswith(typed := e.colour.casefold())
        and not typed.startswith(name)
    ]


def _absences(layout: Layout, counts: dict[int, int]) -> list[str]:
    absent = (bead for bead in layout.beads if bead.slot not in counts)
    problems = []
    for index, group in groupby(absent, lambda bead: layout.box_of[bead.slot]):
        box, moves = layout.boxes[index], [bead.move for bead in group]
        problem = ngettext(
            "Box {box} has no count for move {moves}. Add it, with 0 if none are left.",
            "Box {box} has no count for moves {moves}. Add them, with 0 if none are left.",
            len(moves),
        )
        named = together(moves) if len(moves) < 10 else listed(moves)
        problems.append(problem.format(box=box_words(box), moves=named))
    return problems
