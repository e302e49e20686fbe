"""The page as static files, with Python running in the visitor's browser."""

from matchwits.site._build import build_site
from matchwits.site._python import python_files

__all__ = ["build_site", "python_files"]
