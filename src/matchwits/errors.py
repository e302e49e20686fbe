"""What goes wrong when the input is at fault. Each message names the cause and the cure."""

__all__ = [
    "IllegalMoveError",
    "LearnerError",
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


class LearnerError(MatchwitsError):
    """A learner has diverged, or its code has raised an error or given nonsense."""


class MachineFileError(MatchwitsError):
    """A saved machine or learner is damaged, foreign or from a newer release."""
