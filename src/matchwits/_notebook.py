"""Lets games and machines draw themselves in a notebook without importing `draw`."""

from collections.abc import Callable

# The package's __init__ puts the painter here, which keeps imports pointing downwards.
painters: list[Callable[[object], str]] = []


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return painters[-1](self)
