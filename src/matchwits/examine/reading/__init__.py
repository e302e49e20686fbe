"""Makes sense of a program's screens: its questions, its pile and its winner."""
