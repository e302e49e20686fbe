"""Saying no, with a status for programs and a sentence for people."""

from matchwits.errors import MatchwitsError


class Refusal(MatchwitsError):
    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status
