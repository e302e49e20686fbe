"""What the examiner hands back, for one program or for a class."""
