"""A machine's beads as a CSV or xlsx sheet."""

from matchwits.sheets.counts import write_counts
from matchwits.sheets.read import read_counts

__all__ = ["read_counts", "write_counts"]
