"""/teach: the teacher's controls."""
