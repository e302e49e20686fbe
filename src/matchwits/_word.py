"""Enums that users see as plain words."""

from enum import StrEnum


class Word(StrEnum):
    """Equal to its text, and printed like it, so that `state == "unbeatable"` works."""

    def __repr__(self) -> str:
        return repr(self.value)
