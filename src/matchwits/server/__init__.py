"""Serves the page."""

from matchwits.server._app import create_app

__all__ = ["create_app"]
