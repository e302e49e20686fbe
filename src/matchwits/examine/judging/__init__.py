"""Plays against a program, and decides what is wrong with it."""
