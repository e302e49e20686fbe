"""Reads what people type and what was stored. Each setting has one parser, here."""
