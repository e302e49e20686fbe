"""What goes wrong when the input is at fault. Each message names the cause and the cure."""

__all__ = [
    "IllegalMoveError",
    "MachineFileError",
    "MatchwitsError",
    "TooBigError",
    "UnreadableMoveError",
]


class MatchwitsError(ValueError):
    """Bad input. The message can be shown to a pupil as it is."""


class UnreadableMoveError(MatchwitsError):
    """The text is not a move at all, such as COW."""


class IllegalMoveError(MatchwitsError):
    """The text is a move, but the rules do not allow it here."""


class TooBigError(MatchwitsError):
    """The job is past one of the limits in docs/limits.md."""


class MachineFileError(MatchwitsError):
    """A saved machine is damaged, foreign or from a newer release."""
