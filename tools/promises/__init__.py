"""What a release promises, and whether the installed Matchwits still keeps it."""
