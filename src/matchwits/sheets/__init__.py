"""A machine's beads as a CSV or xlsx sheet."""

from matchwits.sheets._counts import write_counts
from matchwits.sheets._read import read_counts

__all__ = ["read_counts", "write_counts"]
