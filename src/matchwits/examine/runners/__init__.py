"""Ways to run a program, each of which hands back the same `Screen`."""
