"""What a game looks like: SVG for boards, labels and beads, and text for the terminal."""
