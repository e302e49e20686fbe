"""Saying no, with a status for programs and a sentence for people."""

from matchwits.errors import MatchwitsError


class Refusal(MatchwitsError):
    def __init__(self, status: int, sentence: str, for_guests: str = "") -> None:
        """`for_guests` is said to other devices instead, if the sentence names a folder."""
        super().__init__(sentence)
        self.status, self.for_guests = status, for_guests or sentence
