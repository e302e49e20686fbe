"""Finds and explains the mistakes in a Nim program, as Papert and Solomon's pupils did by hand.

>>> from matchwits.games import Nim
>>> report = examine_source('TO CHOOSE :PILE\\n10 OUTPUT 1\\nEND', "logo", Nim(21))
>>> report.verdict, report.findings[0].kind, report.findings[0].transcript
('faulty', 'missed-finish', 'CHOOSE(2) → 1')

`examine_source`, `examine_player` and `tabulate` work in this process, with a fixed allowance of
work. `examine_file` and `examine_command` start other processes, and are not a sandbox.
"""

from matchwits.examine.judging.players import WeightedPlayer, examine_player
from matchwits.examine.report.result import Chance, Finding, Pattern, Report
from matchwits.examine.targets import examine_command, examine_file, examine_source, tabulate

__all__ = [
    "Chance",
    "Finding",
    "Pattern",
    "Report",
    "WeightedPlayer",
    "examine_command",
    "examine_file",
    "examine_player",
    "examine_source",
    "tabulate",
]
