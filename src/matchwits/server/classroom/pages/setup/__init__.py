"""/class: opening a class."""
