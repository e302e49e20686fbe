"""A machine's beads as a CSV or xlsx sheet."""

from matchwits.sheets._counts import write_counts

__all__ = ["write_counts"]
