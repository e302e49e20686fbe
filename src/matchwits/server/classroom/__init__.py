"""Classes: who is in them, the three ways to play, where they are kept and how they look."""
