"""/join: a pupil's device."""
