"""What a pupil is told when a program goes wrong."""

from matchwits.languages.text import _


class ProgramError(ValueError):
    """A mistake in a program. `str()` gives the message, the place and the hint, a line each.

    `line` counts the lines of the file from 1. It is None for a line typed at the prompt.
    `place` is a sentence that says where, such as "I WAS AT LINE 30 IN PLAY."
    """

    def __init__(
        self, message: str, hint: str = "", line: int | None = None, place: str = ""
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.line = line
        self.place = place

    def __str__(self) -> str:
        hint = self.hint and _("Hint: {hint}").format(hint=self.hint)
        return "\n".join(part for part in (self.message, self.place, hint) if part)
