"""The one harness for a pupil's Python."""
