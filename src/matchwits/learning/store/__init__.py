"""The machine file."""
