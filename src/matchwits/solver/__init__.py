"""Who wins a game with best play, how, and how soon."""

from matchwits.solver._solve import Solution, solve
from matchwits.solver._solve import valuer as valuer

__all__ = ["Solution", "solve"]
